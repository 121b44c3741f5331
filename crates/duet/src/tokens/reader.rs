//! The grammar: which tokens may come next, and the drawing that they make.

use inkloom_library::drawing::{Geometry, Gradient, Paint, Segment, Shape, Stroke};
use inkloom_library::{Color, Drawing};
use kurbo::{Rect, Size, Vec2};

use super::curves::{arc_through, cubic_through, quadratic_through};
use super::{CAPS, GRID, JOINS, LEVELS, PLACES, Spot, Token, Verb};

/// Decimal places of the control points and radii that are derived from points on the grid.
const DECIMALS: u8 = 2;

/// What the grammar expects next. The order is part of the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Shape,
    StrokeOrGeometry,
    Width,
    Ends,
    Geometry,
    Cell,
    Place,
    Radius,
    FirstSegment,
    Segment,
    Contour,
    Color,
    Opacity,
    Green,
    Blue,
    Nothing,
}

impl Slot {
    pub const COUNT: usize = Self::Nothing as usize + 1;
}

/// A token that the grammar does not allow where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} cannot come next")]
pub struct UnexpectedToken(pub Token);

/// The drawing that `tokens` state, on a canvas of [`GRID`] units.
pub fn decode(tokens: &[Token]) -> Result<Drawing, UnexpectedToken> {
    let mut reader = Reader::default();
    tokens.iter().try_for_each(|&token| reader.push(token).map(drop))?;
    Ok(reader.drawing())
}

/// Reads tokens one at a time.
#[derive(Clone, Debug)]
pub struct Reader {
    shapes: Vec<Shape>,
    /// The shape being read. Its colours are black until they come.
    shape: Shape,
    /// How many of its colours have come.
    colors: usize,
    channels: [u8; 3],
    pub(crate) slot: Slot,
    /// The last verb that takes points, and those that have come.
    pub(crate) verb: Verb,
    pub(crate) spots: Vec<Spot>,
    /// Where the last segment ended.
    from: Spot,
    /// The start of the contour.
    pub(crate) home: Spot,
    /// The last whole point.
    pub(crate) pen: Spot,
    /// The pen, or the centre of the cell that has just been named.
    pub(crate) focus: Spot,
    cell: u8,
}

impl Default for Reader {
    fn default() -> Self {
        let center = Spot([GRID / 2; 2]);
        Self {
            shapes: Vec::new(),
            shape: empty_shape(0),
            colors: 0,
            channels: [0; 3],
            slot: Slot::Shape,
            verb: Verb::Move,
            spots: Vec::new(),
            from: center,
            home: center,
            pen: center,
            focus: center,
            cell: 0,
        }
    }
}

fn empty_shape(group: u16) -> Shape {
    Shape { geometry: Geometry::Path(Vec::new()), paint: Paint::NONE, group }
}

impl Reader {
    /// Whether the drawing has ended.
    pub fn is_finished(&self) -> bool {
        self.slot == Slot::Nothing
    }

    /// Whether the drawing so far shows what is meant: no point is half given, and no filled contour is open.
    pub(crate) fn is_presentable(&self) -> bool {
        matches!(self.slot, Slot::Shape | Slot::Contour)
            || (self.slot == Slot::Segment && self.shape.paint.fill.is_none())
    }

    /// The width of the stroke being drawn, in units; zero for a fill.
    pub(crate) fn stroke_width(&self) -> f32 {
        self.shape.paint.stroke.map_or(0.0, |stroke| stroke.width)
    }

    /// Whether `token` may come next. Until the drawing ends, some token may.
    pub fn allows(&self, token: Token) -> bool {
        use Slot::*;
        let (slot, may_color) = (self.slot, matches!(self.slot, Segment | Contour | Color));
        let Paint { fill, opacity, gradient, .. } = self.shape.paint;
        let (may_blend, group) = (may_color && self.colors == 0 && gradient.is_none(), self.shape.group);
        match token {
            _ if Token::from_id(token.id()) != Some(token) => false,
            Token::Cell(_) => slot == Cell,
            Token::Place(_) => slot == Place,
            Token::Length(length) => slot == Radius || (slot == Width && length > 0),
            Token::Level(_) => may_color || matches!(slot, Opacity | Green | Blue),
            Token::Ends(_) => slot == Ends,
            Token::Verb(verb) => match verb {
                Verb::Fill | Verb::EvenOdd => slot == Shape,
                Verb::Stroke => matches!(slot, Shape | StrokeOrGeometry),
                Verb::Circle | Verb::Ellipse | Verb::Rectangle => matches!(slot, StrokeOrGeometry | Geometry),
                Verb::Move => matches!(slot, StrokeOrGeometry | Geometry | Segment | Contour),
                Verb::Line | Verb::Arc | Verb::Quadratic | Verb::Cubic => matches!(slot, FirstSegment | Segment),
                Verb::Close => slot == Segment,
                Verb::Home => slot == Cell && self.verb.is_segment() && self.spots.len() + 1 == self.verb.points(),
                Verb::Ink => may_color,
                Verb::Opacity => may_blend && opacity == 100,
                Verb::Linear | Verb::Radial => may_blend && fill.is_some(),
                Verb::Group => slot == Shape && group == 0,
                Verb::Ungroup => {
                    slot == Shape && group != 0 && self.shapes.last().is_some_and(|last| last.group == group)
                }
                Verb::End => slot == Shape && group == 0 && !self.shapes.is_empty(),
                Verb::Begin => false,
            },
        }
    }

    /// Takes the next token, and gives the outline that it completes, if any: one segment, or a whole primitive.
    pub fn push(&mut self, token: Token) -> Result<Option<Geometry>, UnexpectedToken> {
        if !self.allows(token) {
            return Err(UnexpectedToken(token));
        }
        let (paint, mut drawn) = (&mut self.shape.paint, None);
        self.slot = match (token, self.slot) {
            (Token::Verb(verb @ (Verb::Fill | Verb::EvenOdd)), _) => {
                (paint.fill, paint.even_odd) = (Some(Color::BLACK), verb == Verb::EvenOdd);
                Slot::StrokeOrGeometry
            }
            (Token::Verb(Verb::Stroke), _) => Slot::Width,
            (Token::Length(width), Slot::Width) => {
                paint.stroke = Some(Stroke { color: Color::BLACK, width: width.into(), cap: CAPS[0], join: JOINS[0] });
                Slot::Ends
            }
            (Token::Ends(ends), _) => {
                let (cap, join) = (CAPS[usize::from(ends) / JOINS.len()], JOINS[usize::from(ends) % JOINS.len()]);
                paint.stroke = paint.stroke.map(|stroke| Stroke { cap, join, ..stroke });
                Slot::Geometry
            }
            (Token::Cell(cell), _) => {
                (self.cell, self.focus) = (cell, Spot::new(cell, (PLACES / 2 * PLACES + PLACES / 2) as u8));
                Slot::Place
            }
            (Token::Place(place), _) => self.point(Spot::new(self.cell, place), &mut drawn),
            (Token::Verb(verb @ (Verb::Home | Verb::Close)), _) => {
                if verb == Verb::Home {
                    self.point(self.home, &mut drawn);
                } else {
                    drawn = Some(piece(self.from, Segment::Line(self.home.point())));
                    (self.pen, self.focus) = (self.home, self.home);
                }
                self.extend(Segment::Close);
                Slot::Contour
            }
            (Token::Length(radius), _) => {
                let rect = Rect::from_points(self.spots[0].point(), self.spots[1].point());
                let radius = f64::from(radius).min(rect.size().min_side() / 2.0);
                self.primitive(Geometry::Rectangle(rect, radius), &mut drawn)
            }
            (Token::Verb(Verb::Opacity), _) => Slot::Opacity,
            (Token::Level(level), Slot::Opacity) => {
                paint.opacity = (f32::from(level) * 100.0 / (LEVELS - 1) as f32).round().min(99.0) as u8;
                Slot::Color
            }
            (Token::Level(level), slot) => {
                self.channels = [self.channels[1], self.channels[2], level * (255 / (LEVELS - 1)) as u8];
                match slot {
                    Slot::Green => Slot::Blue,
                    Slot::Blue => self.color(Color(self.channels)),
                    _ => Slot::Green,
                }
            }
            (Token::Verb(Verb::Ink), _) => self.color(Color::BLACK),
            (Token::Verb(verb @ (Verb::Group | Verb::Ungroup)), _) => {
                // Counting shapes gives each group a number of its own.
                self.shape.group = if verb == Verb::Group { (self.shapes.len() % 0xffff) as u16 + 1 } else { 0 };
                Slot::Shape
            }
            (Token::Verb(Verb::End), _) => Slot::Nothing,
            (Token::Verb(verb), _) => {
                self.verb = verb;
                self.spots.clear();
                Slot::Cell
            }
        };
        Ok(drawn)
    }

    /// The drawing so far. A shape that is not finished has the segments that are, in black.
    pub fn drawing(&self) -> Drawing {
        let mut last = self.shape.clone();
        if let Geometry::Path(segments) = &mut last.geometry {
            segments.pop_if(|segment| matches!(segment, Segment::Move(_)));
        }
        let last = (last.geometry != Geometry::Path(Vec::new())).then_some(last);
        let shapes = self.shapes.iter().cloned().chain(last).collect();
        Drawing { size: Size::new(GRID as f64, GRID as f64), decimals: DECIMALS, shapes }
    }

    fn point(&mut self, spot: Spot, drawn: &mut Option<Geometry>) -> Slot {
        self.spots.push(spot);
        (self.pen, self.focus) = (spot, spot);
        if self.spots.len() < self.verb.points() {
            return Slot::Cell;
        }
        let (from, first, to) = (self.from.point(), self.spots[0].point(), spot.point());
        let segment = match self.verb {
            Verb::Rectangle => return Slot::Radius,
            Verb::Linear | Verb::Radial => {
                let is_radial = self.verb == Verb::Radial;
                self.shape.paint.gradient = Some(Gradient { is_radial, ends: [first, to], last: Color::BLACK });
                return Slot::Color;
            }
            Verb::Circle => {
                let radii = Vec2::splat(first.distance(to) / 2.0);
                return self.primitive(Geometry::Ellipse(first.midpoint(to), radii), drawn);
            }
            Verb::Ellipse => {
                let radii = Vec2::new((to.x - first.x).abs(), (to.y - first.y).abs());
                return self.primitive(Geometry::Ellipse((to.x, first.y).into(), radii), drawn);
            }
            Verb::Move => {
                (self.from, self.home) = (spot, spot);
                self.extend(Segment::Move(to));
                return Slot::FirstSegment;
            }
            Verb::Arc => arc_through(from, first, to),
            Verb::Quadratic => quadratic_through(from, first, to),
            Verb::Cubic => cubic_through(from, first, self.spots[1].point(), to),
            _ => Segment::Line(to),
        };
        *drawn = Some(piece(self.from, segment));
        self.from = spot;
        self.extend(segment);
        Slot::Segment
    }

    fn extend(&mut self, segment: Segment) {
        if let Geometry::Path(segments) = &mut self.shape.geometry {
            segments.push(segment);
        }
    }

    fn primitive(&mut self, geometry: Geometry, drawn: &mut Option<Geometry>) -> Slot {
        *drawn = Some(geometry.clone());
        self.shape.geometry = geometry;
        Slot::Color
    }

    fn color(&mut self, color: Color) -> Slot {
        self.shape.paint.colors_mut().nth(self.colors).into_iter().for_each(|ink| *ink = color);
        self.colors += 1;
        if self.colors < self.shape.paint.colors().count() {
            return Slot::Color;
        }
        self.colors = 0;
        let next = empty_shape(self.shape.group);
        self.shapes.push(std::mem::replace(&mut self.shape, next));
        Slot::Shape
    }
}

fn piece(from: Spot, segment: Segment) -> Geometry {
    Geometry::Path(vec![Segment::Move(from.point()), segment])
}
