//! What a search reads of every icon, in a few flat lists.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::words::Vocabulary;
use crate::{IconSet, Style};

/// A word's number in [`Index::words`].
pub(crate) type WordId = u16;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Index {
    pub sets: Vec<IconSet>,
    /// Every word of a phrase or a tag.
    pub words: Vocabulary,
    /// The words of every name and alias, subject after subject.
    pub phrases: Lists<WordId>,
    /// For each subject, how surely each of its phrases names it, in 255ths. Positions are those of `phrases`.
    pub phrase_strengths: Lists<u8>,
    /// For each subject, single words that are said of it.
    pub tags: Lists<WordId>,
    /// How surely each tag describes its subject, in 255ths.
    pub tag_strengths: Vec<u8>,
    /// Nouns that name no icon, such as "sparrow".
    pub kinds: Vocabulary,
    /// For each of `kinds`, the word for what it is a kind of, such as "bird", and how well that stands in, in 255ths.
    pub broader: Vec<(WordId, u8)>,
    pub icons: Vec<Entry>,
    /// For each block of drawings, the number of the icon after its last, and the byte at which it ends.
    pub blocks: Vec<(u32, u32)>,
}

/// One icon, without its name and drawing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub subject: u16,
    pub set: u8,
    pub style: Style,
    /// Whether it is drawn with strokes, whose width can change.
    pub stroked: bool,
    /// In 255ths.
    pub quality: u8,
}

/// A fraction from 0 to 1, in 255ths.
pub(crate) fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0).round() as u8
}

pub(crate) fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// Many short lists in one allocation. They are stored by their lengths, which compress better than offsets.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(Vec<u32>, Vec<T>)", into = "(Vec<u32>, Vec<T>)")]
pub(crate) struct Lists<T: Clone> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Clone> Lists<T> {
    pub fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The positions of a list's items among all items.
    pub fn positions(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.positions(list)]
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T: Clone> From<(Vec<u32>, Vec<T>)> for Lists<T> {
    fn from((lengths, items): (Vec<u32>, Vec<T>)) -> Self {
        let ends = lengths.into_iter().scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        Self { starts: std::iter::once(0).chain(ends).collect(), items }
    }
}

impl<T: Clone> From<Lists<T>> for (Vec<u32>, Vec<T>) {
    fn from(lists: Lists<T>) -> Self {
        (lists.starts.windows(2).map(|pair| pair[1] - pair[0]).collect(), lists.items)
    }
}
