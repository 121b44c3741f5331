//! Word vectors at four bits a dimension, read where they lie in the binary.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Vocabulary;
use crate::pack::{self, PackError};

/// A row holds two dimensions a byte, then the square of its length.
const CODE_BYTES: usize = WordVectors::DIMENSIONS / 2;
const ROW_BYTES: usize = CODE_BYTES + size_of::<u16>();

/// The step between levels, in standard deviations: the best for 16 even levels on a normal distribution.
const LEVEL_STEP: f32 = 0.335;

static EMBEDDED: LazyLock<WordVectors<'static>> = LazyLock::new(|| {
    let bytes = include_bytes!("../../../../assets/library/words.pack");
    WordVectors::open(bytes).expect("the embedded word vectors are tested")
});

/// A vector of length one for each word of a general English vocabulary. Words of like meaning point the same way.
#[derive(Debug)]
pub struct WordVectors<'a> {
    words: Vocabulary,
    rows: &'a [[u8; ROW_BYTES]],
}

/// One word's vector, unpacked for comparing with many others.
pub(crate) struct Probe {
    low: [i16; CODE_BYTES],
    high: [i16; CODE_BYTES],
    length: f32,
}

impl<'a> WordVectors<'a> {
    /// Numbers in each vector.
    pub const DIMENSIONS: usize = 192;

    /// The vectors that are built into the program.
    pub fn embedded() -> &'static WordVectors<'static> {
        &EMBEDDED
    }

    /// Opens what [`WordVectors::encode`] wrote.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        let (words, rows): (Vocabulary, _) = pack::read_container(bytes)?;
        match rows.as_chunks() {
            (rows, []) if rows.len() == words.len() => Ok(Self { words, rows }),
            _ => Err(PackError::Inconsistent),
        }
    }

    /// Quantizes `vectors`, whose dimensions should vary about equally around zero.
    pub fn encode(vectors: &BTreeMap<String, [f32; WordVectors::DIMENSIONS]>) -> Result<Vec<u8>, PackError> {
        let mut rows = Vec::with_capacity(vectors.len() * ROW_BYTES);
        for vector in vectors.values() {
            let deviation = (vector.iter().map(|value| value * value).sum::<f32>() / vector.len() as f32).sqrt();
            let codes = vector.map(|value| (value / (deviation * LEVEL_STEP) + 7.5).round().clamp(0.0, 15.0) as u8);
            let (low, high) = codes.split_at(CODE_BYTES);
            rows.extend(low.iter().zip(high).map(|(low, high)| low | high << 4));
            rows.extend(codes.iter().map(|&code| level(code).pow(2) as u16).sum::<u16>().to_le_bytes());
        }
        pack::write_container(&Vocabulary::new(vectors.keys().map(String::as_str)), &rows)
    }

    /// The vocabulary, in byte order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter()
    }

    /// The vector of a word as [`split_words`](crate::split_words) gives it. A plural may share its singular's.
    pub fn get(&self, word: &str) -> Option<[f32; WordVectors::DIMENSIONS]> {
        let Probe { low, high, length } = self.probe(word)?;
        Some(std::array::from_fn(|at| {
            f32::from(if at < CODE_BYTES { low[at] } else { high[at - CODE_BYTES] }) / length
        }))
    }

    /// The cosine of two words' vectors: near 0 for unrelated words, and near 1 for words that mean the same.
    pub fn similarity(&self, left: &str, right: &str) -> Option<f32> {
        Some(self.cosine(&self.probe(left)?, self.words.find_any_form(right)?))
    }

    pub(crate) fn probe(&self, word: &str) -> Option<Probe> {
        let row = &self.rows[self.words.find_any_form(word)?];
        let unpack = |shift: u8| std::array::from_fn(|at| level(row[at] >> shift & 15));
        Some(Probe { low: unpack(0), high: unpack(4), length: length(row) })
    }

    pub(crate) fn cosine(&self, probe: &Probe, row: usize) -> f32 {
        let row = &self.rows[row];
        // Sixteen-bit lanes vectorize on every processor. Each half is at most 96 * 15 * 15, so neither overflows.
        let half = |values: &[i16; CODE_BYTES], shift: u8| {
            values.iter().zip(row).map(|(value, byte)| value * level(byte >> shift & 15)).sum::<i16>()
        };
        (f32::from(half(&probe.low, 0)) + f32::from(half(&probe.high, 4))) / (probe.length * length(row))
    }

    /// The row of each word of `other` that has one of its own.
    pub(crate) fn rows_of(&self, other: &Vocabulary) -> Vec<Option<u32>> {
        let mut own = self.words.iter().zip(0..).peekable();
        let row_of = |word: &str| {
            while own.next_if(|&(candidate, _)| candidate < word).is_some() {}
            own.next_if(|&(candidate, _)| candidate == word).map(|(_, row)| row)
        };
        other.iter().map(row_of).collect()
    }
}

/// What a four-bit code stands for, in half steps.
fn level(code: u8) -> i16 {
    2 * i16::from(code) - 15
}

fn length(row: &[u8; ROW_BYTES]) -> f32 {
    f32::from(u16::from_le_bytes([row[CODE_BYTES], row[CODE_BYTES + 1]])).sqrt()
}
