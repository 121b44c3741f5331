//! Groups icons by what they show, and pools what all sets say of each subject.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use inkloom_library::pack::{Phrase, Subject};
use inkloom_library::split_words;

use super::select::Member;
use crate::icons::iconify::Collection;
use crate::icons::names;
use crate::icons::sources::SOURCES;
use crate::icons::tags::Tags;

/// How surely each kind of phrase names a subject, where its own label is 1.
const SHORT_CODE: f32 = 0.95;
const ALIAS: f32 = 0.82;
const PHRASE_TAG: f32 = 0.72;

/// The strength of a tag that one, two, or three and more sets agree on.
const TAG_STRENGTHS: [f32; 3] = [0.62, 0.72, 0.78];
/// Emoji have one list of tags, written with more care than most.
const EMOJI_TAG: f32 = 0.7;

#[derive(Default)]
struct Pool {
    phrases: BTreeMap<Vec<String>, f32>,
    /// The sets that give each tag.
    tags: BTreeMap<String, BTreeSet<usize>>,
}

impl Pool {
    fn add_phrase(&mut self, text: &str, strength: f32) {
        let best = self.phrases.entry(split_words(text)).or_default();
        *best = best.max(strength);
    }

    fn add_tags(&mut self, tags: Option<&Vec<String>>, set: usize) {
        for tag in tags.into_iter().flatten() {
            match &split_words(tag)[..] {
                [word] => drop(self.tags.entry(word.clone()).or_default().insert(set)),
                _ => self.add_phrase(tag, PHRASE_TAG),
            }
        }
    }

    fn into_subject(self, label: &str, is_emoji: bool) -> Subject {
        let name = split_words(label);
        let strength =
            |sets: usize| if is_emoji { EMOJI_TAG } else { TAG_STRENGTHS[sets.min(TAG_STRENGTHS.len()) - 1] };
        let tags = self.tags.into_iter().filter(|(word, _)| !name.contains(word));
        let tags = tags.map(|(word, sets)| (word, strength(sets.len()))).collect();
        // An alias that is only part of the name would pass "bell off" for a bell.
        let aliases = self.phrases.into_iter().filter(|(words, strength)| {
            *words != name
                && !words.is_empty()
                && (*strength == SHORT_CODE || !words.iter().all(|word| name.contains(word)))
        });
        let aliases: Vec<_> = aliases.map(|(words, strength)| Phrase { words, strength }).collect();
        Subject { phrases: std::iter::once(Phrase { words: name, strength: 1.0 }).chain(aliases).collect(), tags }
    }
}

/// The subjects, and for each member the position of its own. An emoji's subject is apart from an interface icon's of
/// the same label, since one "mouse" eats cheese and the other clicks.
pub fn describe(members: &[Member], collections: &[Collection], tags: &Tags) -> (Vec<Subject>, Vec<usize>) {
    let key = |member: &Member| (member.icon.label.text.clone(), member.is_emoji());
    let mut aliases = HashMap::<_, Vec<_>>::new();
    for (set, collection) in collections.iter().enumerate() {
        for (alias, name) in collection.aliases() {
            aliases.entry((set, name)).or_default().extend(names::label(&SOURCES[set], collection, alias));
        }
    }

    let mut pools = BTreeMap::<_, Pool>::new();
    for member @ Member { set, icon, other_labels } in members {
        let pool = pools.entry(key(member)).or_default();
        let own_aliases = aliases.get(&(*set, icon.name.as_str())).into_iter().flatten().map(|label| &label.text);
        own_aliases.chain(other_labels).for_each(|alias| pool.add_phrase(alias, ALIAS));
        pool.add_tags(tags.by_set.get(SOURCES[*set].id).and_then(|table| table.get(&icon.name)), *set);
        if member.is_emoji() {
            pool.add_tags(tags.emoji_tags.get(&icon.label.text), *set);
            let codes = tags.emoji_aliases.get(&icon.label.text).into_iter().flatten();
            codes.for_each(|code| pool.add_phrase(code.trim_end_matches('2'), SHORT_CODE));
        }
    }
    let numbers: HashMap<_, _> = pools.keys().cloned().zip(0..).collect();
    let subjects = pools.into_iter().map(|((label, is_emoji), pool)| pool.into_subject(&label, is_emoji));
    (subjects.collect(), members.iter().map(|member| numbers[&key(member)]).collect())
}

/// Tells whether a word alone is the name of a subject.
pub fn is_drawn(subjects: &[Subject]) -> impl Fn(&str) -> bool {
    let names = subjects.iter().flat_map(|subject| &subject.phrases).filter(|phrase| phrase.strength >= SHORT_CODE);
    let words: HashSet<_> = names.filter(|name| name.words.len() == 1).map(|name| name.words[0].as_str()).collect();
    move |word| words.contains(word)
}
