//! Edits that sets draw both ends of, found by name: `bell` and `bell-off`, `bell` and `bell-filled`.

use rustc_hash::FxHashMap;

use super::{Corpus, Icon};
use crate::Style;

/// What is added to an icon, and the words by which names say so.
const ADDITIONS: [(&str, &[&str]); 22] = [
    ("slash", &["off", "slash", "disabled"]),
    ("plus", &["plus", "add"]),
    ("minus", &["minus", "subtract"]),
    ("check mark", &["check", "checkmark", "tick"]),
    ("cross", &["x", "xmark", "close", "dismiss"]),
    ("exclamation mark", &["alert", "exclamation", "warning"]),
    ("question mark", &["question"]),
    ("circle", &["circle"]),
    ("square", &["square"]),
    ("lock", &["lock"]),
    ("star", &["star"]),
    ("heart", &["heart"]),
    ("clock", &["clock", "time"]),
    ("gear", &["cog", "gear", "settings"]),
    ("magnifier", &["search"]),
    ("pencil", &["edit", "pen", "pencil"]),
    ("bolt", &["bolt"]),
    ("dollar sign", &["dollar"]),
    ("pin", &["pin", "marker"]),
    ("person", &["user", "person", "account"]),
    ("shield", &["shield"]),
    ("sparkle", &["sparkle", "sparkles"]),
];

/// Words by which names tell a solid icon from its outline. Either may have no such word.
const SOLID_WORDS: [&str; 4] = ["fill", "filled", "solid", "baseline"];
const OUTLINE_WORDS: [&str; 6] = ["", "line", "outline", "outlined", "regular", "stroke"];

/// What differs between the icons of a [`Pair`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// Something is added, such as a "slash" or a "plus".
    Add(&'static str),
    /// An outline becomes solid.
    Fill,
    /// An icon in one colour gets flat colours.
    Color,
}

impl Change {
    /// The instruction that asks for the change, and the one that undoes it.
    pub fn instructions(self) -> [String; 2] {
        match self {
            Self::Add(mark) => {
                let article = if mark.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                [format!("add {article} {mark}"), format!("remove the {mark}")]
            }
            Self::Fill => ["make it solid", "make it an outline"].map(str::to_owned),
            Self::Color => ["color it", "make it one color"].map(str::to_owned),
        }
    }
}

/// An icon before and after an edit. Both are of one family, and so of one split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    /// A position in [`Corpus::icons`].
    pub before: usize,
    /// Another.
    pub after: usize,
    /// What leads from the first to the second.
    pub change: Change,
}

impl Corpus {
    /// Every pair among the icons that were read.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut by_name = FxHashMap::<_, Vec<usize>>::default();
        let family = |icon: &Icon| self.sets[icon.set].family.as_str();
        for (number, icon) in self.icons.iter().enumerate() {
            by_name.entry((family(icon), icon.name.clone())).or_default().push(number);
        }
        let mut pairs = Vec::new();
        for (after, icon) in self.icons.iter().enumerate() {
            for (name, change) in origins(icon) {
                let namesakes = by_name.get(&(family(icon), name)).into_iter().flatten().copied();
                let fitting = namesakes.filter(|&before| fits(&self.icons[before], icon, change));
                pairs.extend(fitting.map(|before| Pair { before, after, change }));
            }
        }
        pairs
    }
}

/// The names that `icon` may have had before an edit, each with that edit.
fn origins(icon: &Icon) -> Vec<(String, Change)> {
    let words: Vec<_> = icon.name.split('-').collect();
    let replaced = |at: usize, length: usize, word: &str| {
        let mut words = [&words[..at], &[word], &words[at + length..]].concat();
        words.retain(|word| !word.is_empty());
        words.join("-")
    };
    let mut origins = Vec::new();
    // A name's first word is its subject: "star-off" is no "off" with a star.
    for (at, word) in words.iter().enumerate().skip(1) {
        let addition = ADDITIONS.iter().find(|(_, names)| names.contains(word));
        origins.extend(addition.map(|(mark, _)| (replaced(at, 1, ""), Change::Add(mark))));
    }
    match icon.style {
        Style::Outline => {}
        Style::Flat => origins.push((icon.name.clone(), Change::Color)),
        Style::Solid => {
            let marked = words.iter().rposition(|word| SOLID_WORDS.contains(word));
            let (at, length) = marked.map_or((words.len(), 0), |at| (at, 1));
            origins.extend(OUTLINE_WORDS.map(|word| (replaced(at, length, word), Change::Fill)));
        }
    }
    origins
}

/// Whether the measured styles bear out what the names suggest.
fn fits(before: &Icon, after: &Icon, change: Change) -> bool {
    match change {
        Change::Add(_) => before.set == after.set && before.style == after.style,
        Change::Fill => before.set == after.set && before.style == Style::Outline,
        Change::Color => before.style != Style::Flat,
    }
}
