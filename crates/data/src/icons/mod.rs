//! From an Iconify set to clean drawings, each checked against its source and measured.

pub mod brands;
pub mod iconify;
pub mod measure;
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
pub const REVISION: u32 = 3;

pub const DAMAGED: &str = "a cached drawing is damaged: remove the cache's results folder";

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
        let drawing = Drawing::decode(bytes).context(DAMAGED)?;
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
        let style = drawing.style()?;
        measure::Picture::of_drawing(&drawing).matches(&original, style).then_some((style, drawing))
    })
}

#[cfg(test)]
mod tests {
    use inkloom_library::Color;
    use inkloom_library::drawing::{Geometry, Segment};

    use super::*;

    fn clean_body(body: &str) -> Option<(Style, Drawing)> {
        clean(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>"#))
    }

    #[test]
    fn groups_references_and_invisible_boxes_go_and_primitives_stay() {
        let (_, drawing) = clean_body(
            r##"<defs><circle id="dot" cx="4" cy="4" r="2"/>
              <clipPath id="all"><path d="M0 0h24v24H0z"/></clipPath></defs>
            <g fill="none" clip-path="url(#all)"><path d="M0 0h24v24H0z"/>
              <g stroke="currentColor"><use href="#dot" transform="translate(2) scale(2)"/>
                <path d="M2 20a4 4 0 018 0"/></g>
            </g>"##,
        )
        .unwrap();
        let [circle, arch] = &drawing.shapes[..] else { panic!("{drawing:?}") };
        assert_eq!(circle.geometry, Geometry::Ellipse((10.0, 8.0).into(), (4.0, 4.0).into()));
        assert_eq!(circle.paint.stroke.map(|stroke| (stroke.color, stroke.width)), Some((Color::BLACK, 2.0)));
        assert!(matches!(&arch.geometry, Geometry::Path(segments) if matches!(segments[1], Segment::Arc { .. })));
    }

    #[test]
    fn every_path_command_keeps_its_picture() {
        assert!(clean_body(r#"<path d="m2 12q2-8 5-4t5-2c2-4 4 0 5 2s4 0 5 4v6h-6l-2 4zl1 9h4Z"/>"#).is_some());
    }

    #[test]
    fn style_is_measured_from_the_picture() {
        for (body, style) in [
            (r#"<path fill-rule="evenodd" d="M3 3h18v18H3zM5 5h14v14H5z"/>"#, Style::Outline),
            (r#"<path fill-rule="evenodd" d="M3 3h18v18H3zM9 9h6v6H9z"/>"#, Style::Solid),
            (r#"<circle cx="12" cy="12" r="9" fill="tomato"/>"#, Style::Flat),
        ] {
            assert_eq!(clean_body(body).map(|(style, _)| style), Some(style), "{body}");
        }
    }

    #[test]
    fn a_gentle_gradient_becomes_its_mean_and_a_bold_one_is_refused() {
        let shaded = |to: &str| {
            clean_body(&format!(
                r##"<linearGradient id="g"><stop stop-color="#c00000"/>
                  <stop offset="1" stop-color="{to}"/></linearGradient>
                <rect width="20" height="20" fill="url(#g)"/>"##
            ))
        };
        assert_eq!(shaded("#e00000").unwrap().1.shapes[0].paint.fill, Some(Color::from_hex(0xd00000)));
        assert_eq!(shaded("#0000ff"), None);
    }

    #[test]
    fn what_cannot_be_kept_faithfully_is_refused() {
        let intricate = format!(r#"<path d="M2 2{}V22H2z"/>"#, "l.02 1l.02-1".repeat(301));
        for body in [
            "",
            r##"<circle cx="12" cy="12" r="9" fill="#fff"/>"##,
            r#"<circle cx="12" cy="12" r="9"><animate attributeName="r" to="2" dur="1s"/></circle>"#,
            r#"<path d="M2 12h20" stroke="black" stroke-width="2" stroke-dasharray="3"/>"#,
            r##"<clipPath id="half"><path d="M0 0h12v24H0z"/></clipPath>
                <circle cx="12" cy="12" r="9" clip-path="url(#half)"/>"##,
            r##"<g id="loop"><use href="#loop"/></g>"##,
            &intricate,
        ] {
            assert_eq!(clean_body(body), None, "{body}");
        }
    }
}
