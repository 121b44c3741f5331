//! The icons that models train on: their format, captions and editing pairs.
//!
//! A corpus is a folder: an index of sets and subjects, and shards of icons in order of falling weight. The index and
//! any first few shards are a corpus too, so a short run or a small bundle takes the best icons by reading less.
//! `cargo xtask data corpus` builds it.

mod captions;
mod fingerprints;
mod pairs;
mod shards;

use serde::{Deserialize, Serialize};

pub use captions::Detail;
pub use fingerprints::Fingerprints;
pub use pairs::{Change, Pair};
pub use shards::CorpusError;

use crate::{Drawing, Style};

/// The side of every drawing's square view box. The grids of 16, 20, 24, 32 and 48 units that icons are drawn on all
/// divide it, so most coordinates are exact as whole numbers.
pub const GRID: f64 = 480.0;

/// Icons to train and test on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corpus {
    /// Where the icons come from.
    pub sets: Vec<Set>,
    /// What they show. Opening only some shards leaves some subjects without icons.
    pub subjects: Vec<Subject>,
    /// The icons of both splits.
    pub icons: Vec<Icon>,
}

/// What an icon may be used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Split {
    /// Training.
    Train,
    /// Testing only.
    HeldOut,
}

/// An icon set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Set {
    /// Its credit and licence.
    pub credit: crate::IconSet,
    /// The name that it shares with its sister sets, which have the same makers or the same origin.
    pub family: String,
    /// The split of its whole family.
    pub split: Split,
}

/// What sort of picture a subject asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// Something that can be seen, such as an umbrella.
    Thing,
    /// An action or a notion, such as "share".
    Idea,
    /// An arrow, a letter, a bare figure or a layout mark.
    Glyph,
}

/// What some icons show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// Its words in lower case, parted by single spaces.
    pub name: String,
    /// Other words and phrases for it, with those that most sets agree on first.
    pub tags: Vec<String>,
    /// What sort of picture it is.
    pub kind: Kind,
    /// How many families of sets draw it.
    pub families: u16,
}

/// One icon.
#[derive(Clone, Debug, PartialEq)]
pub struct Icon {
    /// Its name in its set.
    pub name: String,
    /// Its position in [`Corpus::sets`].
    pub set: usize,
    /// Its position in [`Corpus::subjects`].
    pub subject: usize,
    /// How it is drawn, as measured. Outline and solid icons are opaque and black.
    pub style: Style,
    /// How often to sample it, relative to other icons: over 0 and at most 1. It is stored in steps of 4%.
    pub weight: f32,
    /// Its shapes, on a square of [`GRID`] units.
    pub drawing: Drawing,
}

impl Corpus {
    /// Whether `icon` is for training or for tests.
    pub fn split(&self, icon: &Icon) -> Split {
        self.sets[icon.set].split
    }

    /// The numbers of the subjects that are things, from the one that most families of sets draw.
    pub fn common_things(&self) -> Vec<usize> {
        let mut things: Vec<_> = (0..self.subjects.len()).filter(|&at| self.subjects[at].kind == Kind::Thing).collect();
        things.sort_by_key(|&at| (std::cmp::Reverse(self.subjects[at].families), &self.subjects[at].name));
        things
    }
}
