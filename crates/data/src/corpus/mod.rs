//! Builds the corpus that models train on.
//!
//! Each of the [`sets`] is cleaned as for the library, put on the [`grid`], and rid of logos and [`duplicates`].
//! [`subjects`] then describes and weighs what is left. Cleaning and the grid are cached, set by set.

mod duplicates;
mod grid;
mod sets;
mod subjects;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use inkloom_library::corpus::{Change, Corpus, Icon, Kind, Set, Split};
use inkloom_library::{Drawing, Style};
use rayon::prelude::*;

use crate::cache::{self, Cache};
use crate::icons::brands::{self, Brands};
use crate::icons::iconify::{self, Collection};
use crate::icons::sources::SOURCES;
use crate::icons::tags::Tags;
use crate::words::Dictionary;
use crate::{icons, library};
use duplicates::{Seen, Thumbnail};
use sets::{Member, SETS};

/// Part of the key of cached drawings. Raise it with any change to `grid::fit` or to a `Thumbnail`.
const REVISION: u32 = 1;

/// Fewer icons than this mean that a step has gone wrong.
const MIN_ICONS: usize = 150_000;

/// Logos that pass the library's rules in the corpus's further sets. Model-labelled, from the names that were left.
const STRAY_LOGOS: &str = "affinity after-effects bing bit-coin bitcoin browser-edge btc creative-commons \
    document-sketch document-word doge eth file-outlook file-teams fluent ibm ie ie9 illustrator ms-word opera php qq \
    social vue xd xrp xtz";

/// Builds the corpus in `out`, in place of any that is there.
pub fn build(cache: &Cache, out: &Path) -> Result<()> {
    Collection::unpack(cache, SETS.iter().map(|set| set.id))?;
    let dictionary = Dictionary::load(cache)?;
    let brands = Brands::new(cache, &dictionary, &Collection::load_all(cache, SOURCES.iter().map(|set| set.id))?)?;

    let mut corpus = Corpus::default();
    let (mut seen, mut names, mut numbers) = (Seen::default(), Vec::new(), HashMap::new());
    for (set, member) in SETS.iter().enumerate() {
        let collection = Collection::load(cache, member.id)?;
        let credit = library::icon_set(cache, &member.source(), &collection)?;
        corpus.sets.push(Set { credit, family: member.family.to_owned(), split: member.split() });

        let candidates = candidates(cache, member, &collection, &brands)?;
        let (listed, fit, before) = (collection.names().count(), candidates.len(), corpus.icons.len());
        for (icons::Icon { name, label, style, drawing }, thumbnail) in candidates {
            if seen.admit(&label.text, style, &thumbnail) {
                let subject = *numbers.entry(label.text).or_insert_with_key(|text| {
                    names.push(text.clone());
                    names.len() - 1
                });
                corpus.icons.push(Icon { name, set, subject, style, weight: 1.0, drawing });
            }
        }
        let kept = corpus.icons.len() - before;
        eprintln!("{:28}{listed:6} listed,{fit:6} clean and no logo,{kept:6} distinct", member.id);
    }
    corpus.subjects = subjects::describe(names, &corpus.icons, &Tags::load(cache)?, &dictionary);
    subjects::weigh(&mut corpus.icons, &corpus.subjects);
    summarize(&corpus);
    write(&corpus, out)?;
    ensure!(corpus.icons.len() >= MIN_ICONS, "the corpus has fewer than {MIN_ICONS} icons");
    Ok(())
}

/// The icons of a set that are in one of our styles and no logo, on the grid.
fn candidates(
    cache: &Cache,
    member: &Member,
    collection: &Collection,
    brands: &Brands,
) -> Result<Vec<(icons::Icon, Thumbnail)>> {
    let (source, marked) = (member.source(), brands::marked_logos(collection));
    let mut icons = icons::prepare(cache, &source, collection)?;
    icons.retain_mut(|icon| {
        let Some(label) = member.label(collection, &icon.name) else { return false };
        icon.label = label;
        let is_in_style = match icon.style {
            Style::Flat => collection.info.palette,
            Style::Outline | Style::Solid => icon.drawing.shapes.iter().all(|shape| shape.paint.opacity == 100),
        };
        let is_logo = marked.contains(icon.name.as_str())
            || brands.is_logo(&source, &icon.label.text)
            || brands::mentions(&icon.label.text, STRAY_LOGOS);
        is_in_style && !is_logo
    });

    let key = format!("grid-{REVISION}-{}-{}-{}", icons::REVISION, iconify::PACKAGE.stem(), member.id);
    let mut known: BTreeMap<String, Option<(Vec<u8>, Thumbnail)>> = cache.load(&key).unwrap_or_default();
    let fit = |icon: &icons::Icon| {
        let fitted = grid::fit(&icon.drawing, icon.style);
        (icon.name.clone(), fitted.map(|drawing| (drawing.encode(), Thumbnail::of(&drawing))))
    };
    let fitted: Vec<_> = icons.par_iter().filter(|icon| !known.contains_key(&icon.name)).map(fit).collect();
    if !fitted.is_empty() {
        known.extend(fitted);
        cache.store(&key, &known)?;
    }
    let kept = icons.into_iter().filter_map(|icon| Some((known.remove(&icon.name)??, icon)));
    kept.map(|((bytes, thumbnail), icon)| {
        let drawing = Drawing::decode(&bytes).context(icons::DAMAGED)?;
        Ok((icons::Icon { drawing, ..icon }, thumbnail))
    })
    .collect()
}

/// Writes beside `out` and then swaps, so that a reader never mixes two builds.
fn write(corpus: &Corpus, out: &Path) -> Result<()> {
    let partial = out.with_added_extension("partial");
    remove(&partial)?;
    let mut total = 0;
    for file in corpus.files() {
        let (name, bytes) = file?;
        total += bytes.len();
        cache::write(&partial.join(name), &bytes)?;
    }
    remove(out)?;
    fs::rename(&partial, out).with_context(|| format!("cannot write {}", out.display()))?;
    eprintln!("{total} bytes in {}", out.display());
    Ok(())
}

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}

fn summarize(corpus: &Corpus) {
    eprintln!("{} icons of {} subjects from {} sets", corpus.icons.len(), corpus.subjects.len(), corpus.sets.len());
    let total: f32 = corpus.icons.iter().map(|icon| icon.weight).sum();
    let row = |name: String, is_counted: &dyn Fn(&Icon) -> bool| {
        let counted = || corpus.icons.iter().filter(|icon| is_counted(icon));
        let share = 100.0 * counted().map(|icon| icon.weight).sum::<f32>() / total;
        eprintln!("{name:28}{:7} icons,{share:5.1}% of the weight", counted().count());
    };
    for split in [Split::Train, Split::HeldOut] {
        for style in Style::ALL {
            row(format!("{split:?}, {style}"), &|icon| corpus.split(icon) == split && icon.style == style);
        }
    }
    for kind in [Kind::Thing, Kind::Idea, Kind::Glyph] {
        row(format!("{kind:?}"), &|icon| corpus.subjects[icon.subject].kind == kind);
    }
    row("With tags".to_owned(), &|icon| !corpus.subjects[icon.subject].tags.is_empty());
    row("With a decimal".to_owned(), &|icon| icon.drawing.decimals > 0);
    let pairs = corpus.pairs();
    let count = |change| pairs.iter().filter(|pair| pair.change == change).count();
    eprintln!("{} editing pairs: {} fill, {} colour", pairs.len(), count(Change::Fill), count(Change::Color));
}
