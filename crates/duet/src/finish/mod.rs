//! From the pen's paths to a finished drawing: fitted to a picture, and tidied as far as that picture allows.
//!
//! `simplify` drops what the picture does not need. `fit` then moves every number of the `figure`, first freely and
//! then under each kind of `rules`. A kind is kept only if the drawing stays near the `target`.

mod chain;
mod figure;
mod fit;
mod rules;
mod simplify;
mod target;
mod traced;

use inkloom_library::{Color, Drawing};

use self::figure::Figure;
use self::fit::fit;
use self::target::{Picture, Target};
pub use self::traced::traced;
use crate::Guide;

/// Units along a side of a finished drawing: the usual icon grid.
pub const SIDE: f64 = 24.0;

/// How a kind of picture is followed.
#[derive(Clone, Copy)]
struct Trust {
    /// How firmly each number stays where the pen put it, in pixels of edge that would pull as hard.
    loyalty: f64,
    /// The misfit that each kind of rule may add, in pixels of the picture.
    slack: f32,
    /// Decimal places of the result.
    decimals: u8,
}

/// A painted guide is blotchy, and the pen often knows better.
const PAINTED: Trust = Trust { loyalty: 2.0, slack: 0.03, decimals: 2 };
const GIVEN: Trust = Trust { loyalty: 0.0, slack: 0.02, decimals: 3 };

/// A drawing on a square of [`SIDE`] units, and how well it matches its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    /// The shapes.
    pub drawing: Drawing,
    /// The area of wrong ink for each length of the picture's edges, in a guide's pixels.
    pub misfit: f32,
}

/// Finishes drawings of one picture.
pub struct Finisher {
    /// The picture at a guide's size, and then at each double of that up to its own.
    levels: Vec<Target>,
    trust: Trust,
}

impl Finisher {
    /// For a guide that the model painted.
    pub fn painted(guide: &Guide) -> Self {
        Self { trust: PAINTED, ..Self::given(guide.pixels()) }
    }

    /// For a square of premultiplied RGBA, whose side is a guide's times a power of two.
    pub fn given(pixels: &[[u8; 4]]) -> Self {
        let smaller = |picture: &Picture| (picture.side > Guide::SIDE).then(|| picture.halved());
        let mut levels: Vec<_> = std::iter::successors(Some(Picture::new(pixels)), smaller).map(Target::new).collect();
        levels.reverse();
        Self { levels, trust: GIVEN }
    }

    /// `drawing` as it is.
    pub fn measure(&self, drawing: &Drawing) -> Finished {
        let drawing = drawing.clone().on_square(SIDE);
        Finished { misfit: self.sharpest().misfit(&drawing), drawing }
    }

    /// `drawing` pruned, and roughly fitted at a guide's size. That is quick, and tells whether it is worth finishing.
    pub fn rough(&self, drawing: &Drawing) -> Finished {
        let (mut drawing, coarsest) = (drawing.clone().on_square(SIDE), &self.levels[0]);
        simplify::simplify(&mut drawing);
        if drawing.colors().any(|color| color != Color::BLACK) {
            self.sharpest().match_colors(&mut drawing);
        }
        simplify::prune(&mut drawing, coarsest);
        let (figure, misfit) = fit(&Figure::new(&drawing), &[], coarsest, self.trust.loyalty);
        Finished { drawing: figure.drawing(fit::FINE), misfit }
    }

    /// Fits a [`rough`](Self::rough) drawing to the picture at its full size, and tidies it.
    pub fn polish(&self, rough: &Finished) -> Finished {
        let (Trust { loyalty, slack, decimals }, target) = (self.trust, self.sharpest());
        let (mut figure, mut misfit) = (Figure::new(&rough.drawing), rough.misfit);
        for level in &self.levels[1..] {
            (figure, misfit) = fit(&figure, &[], level, loyalty);
        }
        let (side, mut kept) = (target.picture.side, Vec::new());
        for find in rules::FINDERS {
            let found = find(&figure, SIDE / side as f64);
            if found.is_empty() {
                continue;
            }
            let rules = [&kept[..], &found].concat();
            let (tidier, after) = fit(&figure, &rules, target, loyalty);
            if after < misfit + slack * Guide::SIDE as f32 / side as f32 {
                (figure, misfit, kept) = (tidier, after, rules);
            }
        }
        self.measure(&figure.drawing(decimals))
    }

    /// Both steps.
    pub fn finish(&self, drawing: &Drawing) -> Finished {
        self.polish(&self.rough(drawing))
    }

    fn sharpest(&self) -> &Target {
        &self.levels[self.levels.len() - 1]
    }
}
