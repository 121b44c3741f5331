//! From an icon's name in its set to the words for what it shows.

use inkloom_library::split_words;

use super::iconify::Collection;
use super::sources::{Naming, Source};

/// Last words that give a drawing's style.
const STYLE_ENDINGS: [&str; 6] = ["outline", "outlined", "fill", "filled", "solid", "line"];
/// Words that only tell one drawing of a subject from another.
const VARIANT_MARKS: [&str; 4] = ["alt", "alt2", "alt3", "variant"];
/// How IconPark numbers its drawings of a subject. Other sets use digits.
const NUMBERS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
/// Words after which a number is part of the picture.
const COUNTED: &str = "number numeric digit dice circle square rectangle hexagon pentagon heading header h hour \
                       clock keycap card columns rows level battery gear speed counter looks filter repeat plus minus";

/// Map symbols for temples that would be taken for a symbol of hate among the results for "cross" or "temple".
const UNWANTED: [&str; 2] = ["swastika", "sauvastika"];

/// What an icon shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// Its words, parted by single spaces.
    pub text: String,
    /// Whether the set offers it as an alternative to its main drawing of the subject.
    pub is_variant: bool,
}

/// The label of an icon; or none if it is skipped, or repeats another of its set in a different skin tone.
pub fn label(source: &Source, collection: &Collection, name: &str) -> Option<Label> {
    let repeats = |ending: &&str| name.strip_suffix(ending).is_some_and(|_| !is_own_subject(collection, name));
    if source.skipped_endings.iter().any(repeats) || source.naming == Naming::Emoji && has_skin_tone(collection, name) {
        return None;
    }
    let in_category = |category: &&str| collection.categories[*category].iter().any(|member| member == name);
    if source.skipped_categories.iter().any(in_category) || UNWANTED.iter().any(|word| name.contains(word)) {
        return None;
    }
    let mut words = split_words(name);
    if source.naming == Naming::Emoji {
        return Some(Label { text: words.join(" "), is_variant: false });
    }
    // "line" is a style only in the sets that pair it with "fill". Elsewhere it is drawn: "chart-line".
    let has_filled_twin = name.strip_suffix("-line").is_some_and(|stem| collection.contains(&format!("{stem}-fill")));
    let is_style =
        |word: &str| STYLE_ENDINGS.contains(&word) && (word != "line" || has_filled_twin && is_paired(collection));
    if words.len() > 1 {
        words.pop_if(|word| is_style(word));
    }
    let length = words.len();
    words.retain(|word| length == 1 || !VARIANT_MARKS.contains(&word.as_str()));
    let serial = match words.as_slice() {
        [.., subject, last]
            if !COUNTED.split(' ').any(|word| word == subject) || last.starts_with('0') && last.len() == 2 =>
        {
            last.parse()
                .ok()
                .or_else(|| NUMBERS.iter().position(|number| number == last && source.id.starts_with("icon-park")))
                .filter(|serial| (1..10).contains(serial))
        }
        _ => None,
    };
    let is_variant = words.len() < length || serial.is_some_and(|serial| serial > 1);
    words.pop_if(|_| serial.is_some());
    Some(Label { text: words.join(" "), is_variant })
}

/// Whether a name such as "traffic-light" only happens to end like a weight: it then has weights of its own.
pub fn is_own_subject(collection: &Collection, name: &str) -> bool {
    collection.contains(&format!("{name}-duotone"))
}

/// Whether the set ends every name with its style.
fn is_paired(collection: &Collection) -> bool {
    collection.names().take(8).all(|name| name.ends_with("-line") || name.ends_with("-fill"))
}

fn has_skin_tone(collection: &Collection, name: &str) -> bool {
    let is_toned = |ending: &&str| {
        name.strip_suffix(ending).is_some_and(|stem| collection.contains(&format!("{stem}-medium-dark")))
    };
    name.contains("skin-tone") || ["-light", "-medium-light", "-medium", "-medium-dark", "-dark"].iter().any(is_toned)
}

#[cfg(test)]
mod tests {
    use super::super::sources::SOURCES;
    use super::*;

    /// The label of each name in a set with just those icons, with a star for a variant and nothing for a skipped one.
    fn labels(set: &str, names: &str) -> Vec<String> {
        let collection = Collection::of_names(&names.split(' ').collect::<Vec<_>>());
        let source = SOURCES.iter().find(|source| source.id == set).unwrap();
        let written = |label: Label| label.text + if label.is_variant { "*" } else { "" };
        names.split(' ').map(|name| label(source, &collection, name).map(written).unwrap_or_default()).collect()
    }

    #[test]
    fn styles_and_serial_numbers_are_not_part_of_a_subject() {
        assert_eq!(labels("tabler", "bell-filled home-2 dice-3 chart-line"), ["bell", "home*", "dice 3", "chart line"]);
        assert_eq!(labels("mingcute", "home-1-line home-1-fill"), ["home", "home"]);
        assert_eq!(labels("mdi", "key-variant-outline"), ["key*"]);
        assert_eq!(labels("icon-park", "church-two"), ["church*"]);
    }

    #[test]
    fn weights_and_skin_tones_are_skipped() {
        assert_eq!(labels("ph", "star-four star-four-thin"), ["star four", ""]);
        assert_eq!(
            labels("fluent-emoji-flat", "ear ear-light ear-medium-dark traffic-light"),
            ["ear", "", "", "traffic light"]
        );
    }
}
