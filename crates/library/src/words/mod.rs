//! Words: how text is cut into them, how they are stored, and what they mean.

mod vectors;
mod vocabulary;

pub use vectors::WordVectors;
pub(crate) use vocabulary::Vocabulary;

/// Nouns whose plural is a different thing from their singular, and words that only look plural.
const NOT_PLURAL: &[&str] = &[
    "glasses", "news", "shorts", "pants", "scales", "lens", "gas", "bus", "canvas", "mars", "atlas", "plus", "minus",
    "physics", "customs", "goods", "arms", "trunks", "tights", "fries", "chips", "darts", "checkers", "his", "its",
];

/// Plurals that no ending explains, or that one explains wrongly.
const IRREGULAR: &[(&str, &str)] = &[
    ("cacti", "cactus"),
    ("children", "child"),
    ("feet", "foot"),
    ("geese", "goose"),
    ("leaves", "leaf"),
    ("men", "man"),
    ("mice", "mouse"),
    ("octopi", "octopus"),
    ("oxen", "ox"),
    ("teeth", "tooth"),
    ("women", "woman"),
];

/// Plural endings, each with the ending of its singular, in the order in which they are tried.
const ENDINGS: &[(&str, &str)] = &[
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("sses", "ss"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("s", ""),
    ("es", ""),
];

/// The words of `text`, in lower-case ASCII. Accents and possessives go, and an emoji becomes its name.
///
/// Words in other scripts are left out: spelt in Latin letters, they would only pass for English words by chance.
pub fn split_words(text: &str) -> Vec<String> {
    let is_latin = |letter: char| matches!(letter, 'A'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' | 'ﬀ'..='ﬆ' | 'Ａ'..='ｚ');
    let latin = text.replace(|letter: char| letter.is_alphabetic() && !is_latin(letter), " ");
    let plain = deunicode::deunicode(&latin).to_ascii_lowercase();
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '\'');
    let words = words.map(|word| word.strip_suffix("'s").unwrap_or(word).replace('\'', ""));
    words.filter(|word| !word.is_empty()).collect()
}

/// What the singular of `word` could be, if it is a plural, with the likeliest first. The caller keeps one it knows.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    let irregular = IRREGULAR.iter().find(|(plural, _)| *plural == word).map(|(_, one)| (*one).to_owned());
    let may_be_plural = irregular.is_none() && word.len() > 3 && !word.ends_with("ss") && !NOT_PLURAL.contains(&word);
    let endings = ENDINGS.iter().filter(move |_| may_be_plural);
    irregular
        .into_iter()
        .chain(endings.filter_map(move |(plural, one)| Some(format!("{}{one}", word.strip_suffix(plural)?))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_plain_words() {
        assert_eq!(split_words("  Chef’s CAFÉ-crème, 4K 🚀 ракета"), ["chef", "cafe", "creme", "4k", "rocket"]);
    }

    #[test]
    fn plurals_offer_their_singular() {
        for (plural, singular) in [("berries", "berry"), ("knives", "knife"), ("boxes", "box"), ("mice", "mouse")] {
            assert!(singulars(plural).any(|word| word == singular), "{plural}");
        }
        assert_eq!(singulars("glasses").chain(singulars("compass")).count(), 0);
    }
}
