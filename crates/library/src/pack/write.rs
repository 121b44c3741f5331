//! Turns prepared icons into a pack.

use std::collections::BTreeMap;

use super::index::Lists;
use super::{Entry, Index, PackError, WordId, compress, to_byte, write_container};
use crate::words::Vocabulary;
use crate::{Drawing, IconSet, Style};

/// Bytes of drawings in a block. Larger blocks compress better, and a search unpacks one for each icon it looks at.
const BLOCK_BYTES: usize = 24 * 1024;

/// Everything in a pack.
#[derive(Debug, Default)]
pub struct Contents {
    /// The sets that the icons come from.
    pub sets: Vec<IconSet>,
    /// What the icons show.
    pub subjects: Vec<Subject>,
    /// The icons. Those that share parts compress best side by side.
    pub icons: Vec<Icon>,
    /// For nouns that name no icon, a broader word that does, and from 0 to 1 how well it stands in.
    pub kinds: BTreeMap<String, (String, f32)>,
}

/// What some icons show, and the words that lead to it.
#[derive(Debug)]
pub struct Subject {
    /// Its name first, then its aliases.
    pub phrases: Vec<Phrase>,
    /// Single words that are said of it, each with a strength from 0 to 1.
    pub tags: Vec<(String, f32)>,
}

/// A name for a subject.
#[derive(Debug)]
pub struct Phrase {
    /// Its words, as [`split_words`](crate::split_words) gives them.
    pub words: Vec<String>,
    /// How surely it names the subject, from 0 to 1.
    pub strength: f32,
}

/// One icon on its way into a pack.
#[derive(Debug)]
pub struct Icon {
    /// Its name in its set.
    pub name: String,
    /// The position of its set in [`Contents::sets`].
    pub set: usize,
    /// The position of its subject in [`Contents::subjects`].
    pub subject: usize,
    /// How it is drawn.
    pub style: Style,
    /// From 0 to 1: decides among icons that match a prompt equally.
    pub quality: f32,
    /// Its shapes.
    pub drawing: Drawing,
}

impl Contents {
    /// The bytes that [`Library::open`](crate::Library::open) reads.
    pub fn encode(&self) -> Result<Vec<u8>, PackError> {
        let mut index = self.index()?;
        let (mut body, mut block, mut block_bytes) = (Vec::new(), Vec::new(), 0);
        for (icon, end) in self.icons.iter().zip(1..) {
            let drawing = icon.drawing.encode();
            block_bytes += drawing.len();
            block.push((&icon.name, drawing));
            if block_bytes >= BLOCK_BYTES || end as usize == self.icons.len() {
                body.extend(compress(&std::mem::take(&mut block))?);
                index.blocks.push((end, body.len() as u32));
                block_bytes = 0;
            }
        }
        write_container(&index, &body)
    }

    fn index(&self) -> Result<Index, PackError> {
        let phrase_words = self.subjects.iter().flat_map(|subject| &subject.phrases).flat_map(|phrase| &phrase.words);
        let tags = || self.subjects.iter().flat_map(|subject| &subject.tags);
        let words = phrase_words.chain(tags().chain(self.kinds.values()).map(|(word, _)| word));
        let words = Vocabulary::new(words.map(String::as_str));
        WordId::try_from(words.len()).map_err(|_| PackError::TooMany("words"))?;
        let id = |word: &String| words.find(word).expect("the vocabulary was made of these words") as WordId;

        let (mut phrases, mut phrase_strengths, mut tag_words) = (Lists::new(), Lists::new(), Lists::new());
        for subject in &self.subjects {
            subject.phrases.iter().for_each(|phrase| phrases.push(phrase.words.iter().map(id)));
            phrase_strengths.push(subject.phrases.iter().map(|phrase| to_byte(phrase.strength)));
            tag_words.push(subject.tags.iter().map(|(word, _)| id(word)));
        }
        Ok(Index {
            sets: self.sets.clone(),
            phrases,
            phrase_strengths,
            tags: tag_words,
            tag_strengths: tags().map(|&(_, strength)| to_byte(strength)).collect(),
            kinds: Vocabulary::new(self.kinds.keys().map(String::as_str)),
            broader: self.kinds.values().map(|(word, strength)| (id(word), to_byte(*strength))).collect(),
            icons: self.icons.iter().map(Icon::entry).collect::<Result<_, _>>()?,
            blocks: Vec::new(),
            words,
        })
    }
}

impl Icon {
    fn entry(&self) -> Result<Entry, PackError> {
        Ok(Entry {
            subject: self.subject.try_into().map_err(|_| PackError::TooMany("subjects"))?,
            set: self.set.try_into().map_err(|_| PackError::TooMany("sets"))?,
            style: self.style,
            stroked: self.drawing.stroke_width().is_some(),
            quality: to_byte(self.quality),
        })
    }
}
