//! Drawings as tokens.
//!
//! Every point lies on the curve, where the guide shows it, and is two tokens: a cell of the guide, then a place in it.
//!
//! ```text
//! drawing  = (shape | Group shape+ Ungroup)+ End
//! shape    = (fill | stroke | fill stroke) geometry [Opacity Level] [gradient] color+
//! gradient = (Linear | Radial) point point     its colour comes after those of the fill and the stroke
//! fill     = Fill | EvenOdd
//! stroke   = Stroke Length Ends
//! geometry = Circle point point                a diameter
//!          | Ellipse point point               its left and top
//!          | Rectangle point point Length      opposite corners, and their radius
//!          | (Move point segment+ [Close])+
//! segment  = Line end | Arc point end | Quadratic point end | Cubic point point end      middles and thirds
//! end      = point | Home                      Home is the contour's start, and closes it
//! point    = Cell Place
//! color    = Ink | Level Level Level
//! ```
//!
//! A polygon is a contour of lines.

mod curves;
mod reader;
mod writer;

use kurbo::{Cap, Join, Point};

pub(crate) use reader::Slot;
pub use reader::{Reader, UnexpectedToken, decode};
pub use writer::encode;

/// Cells along a side of the canvas.
pub const CELLS: usize = 12;
/// Places along a side of a cell.
pub const PLACES: usize = 16;
/// Units along a side of the canvas: eight to each unit of the usual 24-unit icon grid.
pub const GRID: usize = CELLS * PLACES;
/// How many tokens there are. Those past [`Verb`]'s are spare.
pub const VOCABULARY: usize = 512;

/// Stroke widths and corner radii are fewer units than this.
pub(crate) const LENGTHS: usize = 48;
/// Levels of a colour's channel, or of opacity.
const LEVELS: usize = 16;
const CAPS: [Cap; 3] = [Cap::Butt, Cap::Round, Cap::Square];
const JOINS: [Join; 3] = [Join::Miter, Join::Round, Join::Bevel];

const FIRST_PLACE: usize = CELLS * CELLS;
const FIRST_LENGTH: usize = FIRST_PLACE + PLACES * PLACES;
const FIRST_LEVEL: usize = FIRST_LENGTH + LENGTHS;
const FIRST_ENDS: usize = FIRST_LEVEL + LEVELS;
const FIRST_VERB: usize = FIRST_ENDS + CAPS.len() * JOINS.len();

/// A token that carries no number. The module's grammar says what each means. Their order is part of the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the grammar defines them")]
pub enum Verb {
    Move,
    Line,
    Arc,
    Quadratic,
    Cubic,
    Circle,
    Ellipse,
    Rectangle,
    Close,
    Home,
    Fill,
    EvenOdd,
    Stroke,
    Ink,
    Opacity,
    End,
    /// What the model reads before the first token. It is never written.
    Begin,
    Linear,
    Radial,
    Group,
    Ungroup,
}

impl Verb {
    const ALL: [Self; 21] = {
        use Verb::*;
        [
            Move, Line, Arc, Quadratic, Cubic, Circle, Ellipse, Rectangle, Close, Home, Fill, EvenOdd, Stroke, Ink,
            Opacity, End, Begin, Linear, Radial, Group, Ungroup,
        ]
    };

    /// How many points follow the verb.
    fn points(self) -> usize {
        match self {
            Self::Move | Self::Line => 1,
            Self::Arc | Self::Quadratic | Self::Circle | Self::Ellipse | Self::Rectangle => 2,
            Self::Linear | Self::Radial => 2,
            Self::Cubic => 3,
            _ => 0,
        }
    }

    fn is_segment(self) -> bool {
        matches!(self, Self::Line | Self::Arc | Self::Quadratic | Self::Cubic)
    }
}

/// One step of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// A cell of the canvas, counted row by row.
    Cell(u8),
    /// A place in that cell, counted row by row.
    Place(u8),
    /// A stroke's width or a corner's radius, in units.
    Length(u8),
    /// A colour's channel or an opacity, in fifteenths.
    Level(u8),
    /// A stroke's cap and join.
    Ends(u8),
    /// Any other token.
    Verb(Verb),
}

impl Token {
    /// Its number, under [`VOCABULARY`]. Cells come first.
    pub fn id(self) -> usize {
        match self {
            Self::Cell(cell) => cell.into(),
            Self::Place(place) => FIRST_PLACE + usize::from(place),
            Self::Length(length) => FIRST_LENGTH + usize::from(length),
            Self::Level(level) => FIRST_LEVEL + usize::from(level),
            Self::Ends(ends) => FIRST_ENDS + usize::from(ends),
            Self::Verb(verb) => FIRST_VERB + verb as usize,
        }
    }

    /// The token with this number; `None` for a spare one.
    pub fn from_id(id: usize) -> Option<Self> {
        Some(match id {
            ..FIRST_PLACE => Self::Cell(id as u8),
            FIRST_PLACE..FIRST_LENGTH => Self::Place((id - FIRST_PLACE) as u8),
            FIRST_LENGTH..FIRST_LEVEL => Self::Length((id - FIRST_LENGTH) as u8),
            FIRST_LEVEL..FIRST_ENDS => Self::Level((id - FIRST_LEVEL) as u8),
            FIRST_ENDS..FIRST_VERB => Self::Ends((id - FIRST_ENDS) as u8),
            _ => Self::Verb(*Verb::ALL.get(id - FIRST_VERB)?),
        })
    }
}

/// A point of the grid, as its column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(pub [usize; 2]);

impl Spot {
    fn nearest(point: Point) -> Self {
        Self([point.x, point.y].map(|value| (value.round() as usize).min(GRID - 1)))
    }

    fn new(cell: u8, place: u8) -> Self {
        let (cell, place) = (usize::from(cell), usize::from(place));
        Self([cell % CELLS * PLACES + place % PLACES, cell / CELLS * PLACES + place / PLACES])
    }

    fn tokens(self) -> [Token; 2] {
        let ([column, row], [x, y]) = (self.cell(), self.place());
        [Token::Cell((row * CELLS + column) as u8), Token::Place((y * PLACES + x) as u8)]
    }

    fn point(self) -> Point {
        Point::new(self.0[0] as f64, self.0[1] as f64)
    }

    pub fn cell(self) -> [usize; 2] {
        self.0.map(|value| value / PLACES)
    }

    pub fn place(self) -> [usize; 2] {
        self.0.map(|value| value % PLACES)
    }
}
