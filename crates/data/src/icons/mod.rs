//! From an Iconify set to clean drawings, each checked against its source and measured.

pub mod brands;
pub mod iconify;
mod measure;
pub mod names;
mod normalize;
mod path;
pub mod sources;
pub mod tags;

use anyhow::{Context, Result};
use inkloom_library::{Drawing, Style};
use rayon::prelude::*;

use crate::cache::Cache;
use iconify::Collection;
use sources::Source;

/// Part of the key of cached drawings. Raise it with any change to what `prepare` returns.
const REVISION: u32 = 1;

/// The most lines, arcs and curves that are still pleasant to edit.
const MAX_SEGMENTS: usize = 600;

/// The fewest steps across an icon to which its coordinates are rounded.
const MIN_GRID: f64 = 800.0;

/// An icon that is fit to ship.
pub struct Icon {
    /// Its name in its set.
    pub name: String,
    /// The words for what it shows.
    pub label: names::Label,
    pub style: Style,
    pub drawing: Drawing,
}

/// The icons of `source` that survive [`clean`], in order of name. Logos are still among them.
pub fn prepare(cache: &Cache, source: &Source, collection: &Collection) -> Result<Vec<Icon>> {
    let key = format!("drawings-{REVISION}-{}-{}", iconify::PACKAGE.stem(), source.id);
    let mut known: std::collections::BTreeMap<String, Option<(Style, Vec<u8>)>> = cache.load(&key).unwrap_or_default();
    let labelled: Vec<_> =
        collection.names().filter_map(|name| Some((name, names::label(source, collection, name)?))).collect();
    let unknown = labelled.par_iter().filter(|(name, _)| !known.contains_key(*name));
    let encode = |(style, drawing): (Style, Drawing)| (style, drawing.encode());
    let cleaned: Vec<_> =
        unknown.map(|&(name, _)| (name.to_owned(), clean(&collection.svg(name)).map(encode))).collect();
    if !cleaned.is_empty() {
        known.extend(cleaned);
        cache.store(&key, &known)?;
    }
    let kept = labelled.into_iter().filter_map(|(name, label)| Some((name, label, known[name].as_ref()?)));
    kept.map(|(name, label, (style, bytes))| {
        let drawing =
            Drawing::decode(bytes).context("a cached drawing is damaged: remove the cache's results folder")?;
        Ok(Icon { name: name.to_owned(), label, style: *style, drawing })
    })
    .collect()
}

/// `svg` in normal form, with its style; or nothing if it is blank, animated, too intricate, or looks different so.
///
/// The normal form ignores whatever it cannot hold, such as clips, masks and dashes. Comparing pictures then tells
/// whether that mattered.
pub fn clean(svg: &str) -> Option<(Style, Drawing)> {
    let document = roxmltree::Document::parse(svg).ok()?;
    let mut exact = normalize::normalize(&document).filter(|drawing| drawing.segment_count() <= MAX_SEGMENTS)?;
    let original = measure::Picture::of_svg(&document)?;
    let coarsest = (MIN_GRID / exact.side()).log10().ceil().max(0.0) as u8;
    // Rounding the ends of a nearly full arc can move it far, and one more decimal usually settles it.
    (coarsest..=coarsest + 1).find_map(|decimals| {
        exact.decimals = decimals;
        let drawing = Drawing::decode(&exact.encode())?;
        let picture = measure::Picture::of_drawing(&drawing);
        let style = picture.style(&drawing)?;
        picture.matches(&original, style).then_some((style, drawing))
    })
}
