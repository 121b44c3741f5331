//! A sorted list of words in one allocation, so that it loads at once.

use serde::{Deserialize, Serialize};

/// Words in byte order. A word's place in the list is its number.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Vocabulary {
    /// Each word, followed by a line feed.
    text: String,
    starts: Vec<u32>,
}

impl Vocabulary {
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let sorted: std::collections::BTreeSet<_> = words.into_iter().collect();
        sorted.into_iter().flat_map(|word| [word, "\n"]).collect::<String>().into()
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn word(&self, number: usize) -> &str {
        &self.text[self.starts[number] as usize..self.starts[number + 1] as usize - 1]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|number| self.word(number))
    }

    pub fn find(&self, word: &str) -> Option<usize> {
        let word_at = |start: u32| self.text[start as usize..].lines().next().unwrap_or_default();
        self.starts[..self.len()].binary_search_by(|&start| word_at(start).cmp(word)).ok()
    }

    /// The number of `word`'s singular, if it is a plural.
    pub fn find_singular(&self, word: &str) -> Option<usize> {
        super::singulars(word).find_map(|singular| self.find(&singular))
    }

    /// The number of `word`, or else of its singular.
    pub fn find_any_form(&self, word: &str) -> Option<usize> {
        self.find(word).or_else(|| self.find_singular(word))
    }
}

impl From<String> for Vocabulary {
    fn from(text: String) -> Self {
        let ends = text.bytes().zip(1..).filter(|&(byte, _)| byte == b'\n').map(|(_, end)| end);
        Self { starts: std::iter::once(0).chain(ends).collect(), text }
    }
}

impl From<Vocabulary> for String {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.text
    }
}
