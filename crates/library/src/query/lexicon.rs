//! What icon designers know and word vectors do not: that a bin means "delete", and a cog "settings".

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::singulars;

/// Words in the longest entry.
pub(super) const LONGEST_PHRASE: usize = 4;

/// What a synonym counts for, against the prompt's own word.
const SYNONYM: f32 = 0.97;
/// What each further picture of an idea loses against the one before.
const NEXT_PICTURE: f32 = 0.025;
/// What an idea's own word counts for where it has pictures: icons named after an idea are a mixed bag.
const PICTURED_IDEA: f32 = 0.93;

#[derive(Default)]
struct Entry {
    synonyms: Vec<&'static str>,
    pictures: Vec<&'static str>,
}

static ENTRIES: LazyLock<FxHashMap<&str, Entry>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<_, Entry>::default();
    let lines = include_str!("../../../../assets/library/lexicon.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (names, pictures) = line.split_once(" > ").unwrap_or((line, ""));
        for name in names.split(" = ") {
            let entry = entries.entry(name).or_default();
            entry.synonyms.extend(names.split(" = ").filter(|&other| other != name));
            entry.pictures.extend(pictures.split(", ").filter(|picture| !picture.is_empty()));
        }
    }
    entries
});

fn entry(phrase: &str) -> Option<(&'static str, &'static Entry)> {
    let find = |key: &str| ENTRIES.get_key_value(key).map(|(key, entry)| (*key, entry));
    find(phrase).or_else(|| singulars(phrase).find_map(|singular| find(&singular)))
}

/// Whether the lexicon has an entry for `phrase`, whose words are parted by single spaces.
pub(crate) fn contains(phrase: &str) -> bool {
    entry(phrase).is_some()
}

/// What `phrase` itself counts for, and the other phrases that may stand for it, each with what it counts for.
pub(crate) fn readings(phrase: &str) -> (f32, Vec<(String, f32)>) {
    let Some((key, entry)) = entry(phrase) else { return (1.0, Vec::new()) };
    let own = if entry.pictures.is_empty() { 1.0 } else { PICTURED_IDEA };
    let mut others: Vec<_> = entry.synonyms.iter().map(|&synonym| (synonym, own * SYNONYM)).collect();
    for (rank, &picture) in entry.pictures.iter().enumerate() {
        let weight = 1.0 - NEXT_PICTURE * rank as f32;
        others.push((picture, weight));
        // The synonyms of an idea are further ideas, not further names for the picture.
        let thing = ENTRIES.get(picture).filter(|entry| entry.pictures.is_empty());
        others.extend(thing.into_iter().flat_map(|thing| &thing.synonyms).map(|&name| (name, weight * SYNONYM)));
    }
    // "speech bubbles" asks for "chats" before "chat". In a name of several words the first is usually the thing.
    let in_number = |other: &str| match other.split_once(' ') {
        _ if key == phrase => other.to_owned(),
        Some((first, rest)) => format!("{first}s {rest}"),
        None => format!("{other}s"),
    };
    (own, others.into_iter().map(|(other, weight)| (in_number(other), weight)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_written_as_prompts_are_read() {
        for (name, entry) in ENTRIES.iter() {
            assert!(name.split(' ').count() <= LONGEST_PHRASE, "{name}");
            for phrase in entry.pictures.iter().chain([name]) {
                assert_eq!(crate::split_words(phrase).join(" "), *phrase);
            }
        }
    }
}
