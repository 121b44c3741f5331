//! What a model was trained on, small enough to ship: enough to tell that a new drawing repeats a training icon.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Corpus, Split};
use crate::Drawing;
use crate::drawing::Appearance;
use crate::pack::{PackError, read_container, write_container};

/// The most bits in which the fingerprint of a near copy differs from its original's: a likeness of about 0.96.
const NEAR_COPY: u32 = 12;

/// An icon's fingerprint, and then the number of its set.
type Record = [u8; size_of::<u128>() + 1];

#[derive(Debug, Serialize, Deserialize)]
struct Index {
    sets: Vec<String>,
    /// Each subject's name, and how many records are its own.
    subjects: Vec<(String, u32)>,
}

/// A fingerprint of each training icon of a corpus, by subject.
#[derive(Debug)]
pub struct Fingerprints<'a> {
    index: Index,
    records: &'a [Record],
}

impl<'a> Fingerprints<'a> {
    /// The file for the training icons of `corpus`.
    pub fn encode(corpus: &Corpus) -> Result<Vec<u8>, PackError> {
        let mut subjects = BTreeMap::<&str, Vec<u8>>::new();
        for icon in corpus.icons.iter().filter(|icon| corpus.split(icon) == Split::Train) {
            let records = subjects.entry(&corpus.subjects[icon.subject].name).or_default();
            records.extend(Appearance::of(&icon.drawing).fingerprint().to_le_bytes());
            records.push(u8::try_from(icon.set).map_err(|_| PackError::TooMany("sets"))?);
        }
        let count = |records: &[u8]| (records.len() / size_of::<Record>()) as u32;
        let index = Index {
            sets: corpus.sets.iter().map(|set| set.credit.id.clone()).collect(),
            subjects: subjects.iter().map(|(&name, records)| (name.to_owned(), count(records))).collect(),
        };
        write_container(&index, &subjects.into_values().flatten().collect::<Vec<_>>())
    }

    /// Opens what [`encode`](Self::encode) wrote.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        let (index, records): (Index, _) = read_container(bytes)?;
        let (records, count) = (records.as_chunks().0, index.subjects.iter().map(|&(_, count)| count as usize).sum());
        if records.len() == count { Ok(Self { index, records }) } else { Err(PackError::Inconsistent) }
    }

    /// The id of the set whose icon `drawing` nearly copies, among the subjects that have any of `words`.
    pub fn original_of(&self, drawing: &Drawing, words: &[impl AsRef<str>]) -> Option<&str> {
        let own = Appearance::of(drawing).fingerprint();
        let mut rest = self.records;
        let related = self.index.subjects.iter().filter_map(|(name, count)| {
            let records = rest.split_off(..*count as usize)?;
            name.split(' ').any(|word| words.iter().any(|wanted| wanted.as_ref() == word)).then_some(records)
        });
        let distance = |&[bits @ .., set]: &Record| ((u128::from_le_bytes(bits) ^ own).count_ones(), set);
        let (_, set) = related.flatten().map(distance).min().filter(|&(distance, _)| distance <= NEAR_COPY)?;
        self.index.sets.get(usize::from(set)).map(String::as_str)
    }
}
