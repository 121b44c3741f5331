//! What each subject is, and how often training should see each icon.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use inkloom_library::corpus::{Icon, Kind, Subject};
use inkloom_library::{Style, split_words};

use super::sets::SETS;
use crate::icons::tags::Tags;
use crate::words::Dictionary;

/// The most tags of a subject.
const MAX_TAGS: usize = 6;

/// Words that make a subject a glyph, though some also name things.
const GLYPH_WORDS: &str = "arrow arrows chevron chevrons caret angle corner letter letters number numeric digit alpha \
    alphabet keycap align alignment justify distribute border borders layout format text sort indent heading header \
    currency math panel sidebar column columns row rows line lines dots ellipsis square circle rectangle triangle \
    hexagon pentagon octagon rhombus button japanese zodiac transform flip rotate skip";

/// Words that name a thing in the dictionary, and in an icon's name rarely do.
const NOT_THINGS: &str = "list view page link data model filter menu select selection set control frame grid layer \
    stack network signal index cache queue pipeline token agent node tab toggle switch share search check cross \
    block step log run level field form input output source content mark point slash top bottom left right center \
    copy crop forward help font hash path";

/// Things whose commonest senses in the dictionary are not things. Model-labelled, from the subjects of most sets.
const THINGS: &str = "atom badge calendar campfire cash certificate city cloudy club coin coins cpu cube database \
    diamond dna drop droplet eyedropper file film fingerprint fire flame gamepad gift handshake lifebuoy lightning \
    mail medal money newspaper passport people pyramid rain receipt scale scroll signpost smartphone smile snow stamp \
    sunrise sunset tag thunderstorm ticket trash tv wrench";

/// The weight of a thing, an idea and a glyph.
const KIND_WEIGHTS: [f32; 3] = [1.0, 0.45, 0.12];
/// The number of families at which a subject is as common as any. Fewer lower its weight by the root of their share.
const COMMON: f32 = 12.0;
/// What each word after the first leaves of a subject's weight: "bell" matters more than "bell plus outline".
const WORD_WEIGHT: f32 = 0.75;
/// The weight of an icon in one colour against one in flat colour, of which there are few.
const ONE_COLOR_WEIGHT: f32 = 0.6;
/// Few families draw in colour, so there a subject counts as drawn by this many more.
const FLAT_HEAD_START: f32 = 3.0;
/// A family's `n` drawings of a subject in one style are mostly weights and sizes. Each gets `n` to this power.
const REPEAT_POWER: f32 = -0.7;

/// The subjects called `names`, which `icons` refer to by position.
pub fn describe(names: Vec<String>, icons: &[Icon], tags: &Tags, dictionary: &Dictionary) -> Vec<Subject> {
    let mut families = vec![BTreeSet::new(); names.len()];
    let mut lists = vec![BTreeMap::new(); names.len()];
    for icon in icons {
        let set = &SETS[icon.set];
        families[icon.subject].insert(set.family);
        if let Some(list) = tags.by_set.get(set.id).and_then(|table| table.get(&icon.name)) {
            lists[icon.subject].entry(set.id).or_insert(list);
        }
    }
    let subjects = names.into_iter().zip(families).zip(lists).map(|((name, families), lists)| {
        let emoji = [&tags.emoji_aliases, &tags.emoji_tags].into_iter().filter_map(|table| table.get(&name));
        let tags = agreed_tags(&name, lists.into_values().chain(emoji));
        let kind = kind(&name, |word| dictionary.is_concrete(word));
        Subject { name, tags, kind, families: families.len() as u16 }
    });
    subjects.collect()
}

/// The tags that most lists have, and among equals those that come early in one.
fn agreed_tags<'a>(name: &str, lists: impl Iterator<Item = &'a Vec<String>>) -> Vec<String> {
    let mut votes = BTreeMap::<String, (usize, usize)>::new();
    for (place, tag) in lists.flat_map(|list| list.iter().enumerate()) {
        // Short codes number their repeats: "dog2".
        let words = split_words(tag.trim_end_matches('2'));
        if !words.iter().all(|word| name.split(' ').any(|own| own == word)) {
            let (count, first) = votes.entry(words.join(" ")).or_insert((0, place));
            (*count, *first) = (*count + 1, place.min(*first));
        }
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_by_key(|&(_, (count, first))| (Reverse(count), first));
    votes.into_iter().take(MAX_TAGS).map(|(tag, _)| tag).collect()
}

/// The first telling word decides, since names begin with their main subject: "calendar arrow down" is a thing.
fn kind(name: &str, is_concrete: impl Fn(&str) -> bool) -> Kind {
    let among = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
    let told = name.split(' ').find_map(|word| match word {
        _ if among(GLYPH_WORDS, word) => Some(Kind::Glyph),
        _ if among(THINGS, word) => Some(Kind::Thing),
        _ if word.len() > 2 && is_concrete(word) && !among(NOT_THINGS, word) => Some(Kind::Thing),
        _ => None,
    });
    let is_lettering = name.split(' ').all(|word| word.len() <= 2 || word.contains(|letter: char| letter.is_numeric()));
    told.unwrap_or(if is_lettering { Kind::Glyph } else { Kind::Idea })
}

/// Gives each icon its weight.
pub fn weigh(icons: &mut [Icon], subjects: &[Subject]) {
    let group = |icon: &Icon| (icon.subject, SETS[icon.set].family, icon.style);
    let mut repeats = HashMap::<_, f32>::new();
    icons.iter().for_each(|icon| *repeats.entry(group(icon)).or_default() += 1.0);
    for icon in icons {
        let subject = &subjects[icon.subject];
        let (style, head_start) =
            if icon.style == Style::Flat { (1.0, FLAT_HEAD_START) } else { (ONE_COLOR_WEIGHT, 0.0) };
        icon.weight = KIND_WEIGHTS[subject.kind as usize]
            * ((f32::from(subject.families) + head_start) / COMMON).min(1.0).sqrt()
            * WORD_WEIGHT.powi(subject.name.matches(' ').count() as i32)
            * repeats[&group(icon)].powf(REPEAT_POWER)
            * SETS[icon.set].quality
            * style;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_telling_word_decides_the_kind() {
        let kind = |name| kind(name, |word| ["calendar", "arrow", "apple", "filter"].contains(&word));
        assert_eq!(["red apple", "calendar arrow down"].map(kind), [Kind::Thing; 2]);
        assert_eq!(["arrow down", "4k", "h 1"].map(kind), [Kind::Glyph; 3]);
        assert_eq!(["undo", "filter off"].map(kind), [Kind::Idea; 2]);
    }

    #[test]
    fn tags_are_ranked_by_agreement_and_add_to_the_name() {
        let lists = [["Alarm", "bell", "sound"], ["ringer", "sound", "school_bell"]];
        let lists = lists.map(|list| list.map(str::to_owned).to_vec());
        assert_eq!(agreed_tags("bell", lists.iter()), ["sound", "alarm", "ringer", "school bell"]);
    }
}
