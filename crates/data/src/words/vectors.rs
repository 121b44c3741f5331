//! Distils MiniLM into one small vector a word: each word is embedded alone, then projected and quantized.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use inkloom_library::{WordVectors, singulars};
use inkloom_neural::{Cancel, Device, MiniLm, Store};
use serde::Deserialize;

use super::Dictionary;
use super::projection::Projection;
use crate::cache::Cache;

const EMBEDDINGS_KEY: &str = "minilm-word-embeddings";

/// MiniLM's tokens are in order of frequency. Those before this one are kept whatever the dictionary says, for the
/// sake of words such as "the", "its" and "could".
const FREQUENT_TOKENS: u32 = 4000;

/// What a designer says to an editor, and a general vocabulary may lack.
const DESIGN_WORDS: &str = "recolor recolour colorize colourise desaturate saturate lighten darken brighten thicken \
    enlarge shrink resize rescale upscale downscale rotate flip mirror duplicate realign recenter centre simplify \
    sharpen unround symmetric symmetrical opacity transparency translucent monochrome grayscale greyscale unfilled \
    clockwise counterclockwise anticlockwise horizontally vertically diagonally leftmost rightmost topmost bottommost \
    thinner thicker rounder bolder narrower skinnier fatter tinier paler duller artboard subpath bezier pixel px \
    nudge tilt skew";

#[derive(Deserialize)]
struct Tokenizer {
    model: TokenizerModel,
}

#[derive(Deserialize)]
struct TokenizerModel {
    vocab: BTreeMap<String, u32>,
}

/// The file of word vectors for a general vocabulary and for `icon_words`.
pub fn distil<'a>(
    cache: &Cache,
    dictionary: &Dictionary,
    icon_words: impl Iterator<Item = &'a str>,
) -> Result<Vec<u8>> {
    let store = Store::from_environment()?;
    store.download(MiniLm::NAME, &Cancel::default(), |_| {})?;
    let mut words = general_vocabulary(&store, dictionary)?;
    words.extend(icon_words.filter(|word| is_alphabetic(word)).map(str::to_owned));

    let mut embeddings: BTreeMap<String, Vec<f32>> = cache.load(EMBEDDINGS_KEY).unwrap_or_default();
    let missing: Vec<&str> = words.iter().map(String::as_str).filter(|word| !embeddings.contains_key(*word)).collect();
    if !missing.is_empty() {
        eprintln!("embedding {} words", missing.len());
        let vectors = MiniLm::load(&store, &Device::Auto)?.embed(&missing)?;
        embeddings.extend(missing.into_iter().map(str::to_owned).zip(vectors));
        cache.store(EMBEDDINGS_KEY, &embeddings)?;
    }

    let originals: Vec<&[f32]> = words.iter().map(|word| &embeddings[word][..]).collect();
    let projection = Projection::fit(&originals, WordVectors::DIMENSIONS);
    let project =
        |(word, original): (&String, &&[f32])| Ok((word.clone(), projection.project(original)[..].try_into()?));
    Ok(WordVectors::encode(&words.iter().zip(&originals).map(project).collect::<Result<_>>()?)?)
}

/// MiniLM's whole-word tokens that the dictionary knows, common verbs and adjectives, and [`DESIGN_WORDS`].
fn general_vocabulary(store: &Store, dictionary: &Dictionary) -> Result<BTreeSet<String>> {
    let path = store.folder().join(MiniLm::NAME).join("tokenizer.json");
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let tokens = serde_json::from_str::<Tokenizer>(&text)?.model.vocab;
    let is_wanted = |word: &str, number: u32| {
        let shares_a_singular = !dictionary.has_base_form(word) && singulars(word).any(|one| tokens.contains_key(&one));
        is_alphabetic(word)
            && (number < FREQUENT_TOKENS
                || dictionary.has_proper_noun(word)
                || dictionary.knows(word) && !shares_a_singular)
    };
    let tokens = tokens.iter().filter(|(word, number)| is_wanted(word, **number)).map(|(word, _)| word.as_str());
    Ok(tokens.chain(dictionary.common_words()).chain(DESIGN_WORDS.split_whitespace()).map(str::to_owned).collect())
}

fn is_alphabetic(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
}
