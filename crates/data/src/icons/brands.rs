//! Finds logos, which general icon sets include and often do not mark. An open licence does not cover a trademark.

use std::collections::HashSet;

use anyhow::Result;

use super::iconify::Collection;
use super::names;
use super::sources::{Naming, SOURCES, Source};
use crate::cache::Cache;
use crate::words::Dictionary;

/// Sets made of logos. Only their names are read.
const LOGO_SETS: [&str; 5] = ["simple-icons", "logos", "bxl", "fa6-brands", "cib"];

/// Trademarks and characters that the sets of logos lack, or that pass for ordinary words. Model-labelled, from
/// the names that the other rules let through.
const TRADEMARKS: &str = "brand logo adb adobe airdrop amazon android apk aurebesh bbc bnb chrome chromium copilot \
    death-star discord duo excel file-word flutter glyphs google gpt hangout hololens imo invader invaders kindle \
    klingon lego mcp michelin mickey microsoft mistral mitre mollie nintendo olympic olympics pac-man pacman \
    playstation pokeball pokemon powerpoint slack spider-man telegram tetris threads tinder triforce twitter upi viber \
    windows wps xbox yahoo";

/// Things that a curated set draws, and that in a mixed set begin the name of a logo: "apple music".
const NAMESAKES: [&str; 5] = ["apple", "gemini", "meta", "mac", "nest"];

/// Words that only frame a logo: "facebook-circle".
const FRAMES: [&str; 7] = ["circle", "square", "rectangle", "box", "tag", "new", "old"];

pub struct Brands<'a> {
    dictionary: &'a Dictionary,
    /// The names of brands, without spaces.
    names: HashSet<String>,
    /// Labels that curated sets and emoji give to drawings that are not logos, without spaces.
    things: HashSet<String>,
    /// The words of those labels.
    thing_words: HashSet<String>,
    /// The words of the sets that have no logos at all.
    safe_words: HashSet<String>,
}

impl<'a> Brands<'a> {
    /// `collections` are those of [`SOURCES`], in order.
    pub fn new(cache: &Cache, dictionary: &'a Dictionary, collections: &[Collection]) -> Result<Self> {
        let logo_sets = Collection::load_all(cache, LOGO_SETS.into_iter())?;
        let names = logo_sets.iter().flat_map(Collection::names).map(|name| name.replace('-', "")).collect();
        let [things, thing_words, safe_words] = Default::default();
        let mut brands = Self { dictionary, names, things, thing_words, safe_words };
        for (source, collection) in SOURCES.iter().zip(collections) {
            let marked = marked_logos(collection);
            for name in collection.names() {
                let Some(label) = names::label(source, collection, name) else { continue };
                let words = label.text.split(' ');
                if marked.contains(name) {
                    brands.names.insert(words.filter(|&word| word != "brand" && word != "logo").collect());
                } else if source.naming != Naming::Mixed {
                    brands.things.insert(words.clone().collect());
                    brands.thing_words.extend(words.clone().map(str::to_owned));
                    if source.id == "lucide" || source.naming == Naming::Emoji {
                        brands.safe_words.extend(words.map(str::to_owned));
                    }
                }
            }
        }
        Ok(brands)
    }

    /// Whether an icon that its set does not mark is a logo all the same. In doubt it is one: things have other icons.
    pub fn is_logo(&self, source: &Source, label: &str) -> bool {
        let words = || label.split(' ');

        let is_plain = |word: &str| word.len() <= 3 || self.dictionary.knows(word) || self.safe_words.contains(word);
        if mentions(label, TRADEMARKS) || words().any(|word| !is_plain(word) && self.names.contains(word)) {
            return true;
        }
        let is_brand = |name: String| self.names.contains(&name) && !self.things.contains(&name);
        let is_obscure = |word: &str| !is_plain(word) && !self.thing_words.contains(word);
        source.naming == Naming::Mixed
            && (is_brand(words().collect())
                || is_brand(words().filter(|word| !FRAMES.contains(word)).collect())
                || words().take(1).any(|word| NAMESAKES.contains(&word))
                || words().any(is_obscure))
    }
}

/// Whether `label` contains one of `marks`, which are parted by spaces and have hyphens between their own words.
pub fn mentions(label: &str, marks: &str) -> bool {
    let name = format!("-{}-", label.replace(' ', "-"));
    marks.split(' ').any(|mark| name.contains(&format!("-{mark}-")))
}

/// The names of the icons that a set itself calls logos.
pub fn marked_logos(collection: &Collection) -> HashSet<&str> {
    let categories = collection.categories.iter().filter(|(name, _)| name.contains("Brand") || name.contains("Logo"));
    let named =
        collection.names().filter(|name| name.starts_with("brand-") || name.split('-').any(|word| word == "logo"));
    categories.flat_map(|(_, names)| names).map(String::as_str).chain(named).collect()
}
