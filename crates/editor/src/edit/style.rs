//! Inherited style, and keeping a layer's look when an edit would change what it inherits or which rules match it.

use inkloom_document::{Document, Edit, NodeKey};

use super::Draft;
use crate::error::Result;

/// The inherited properties that change how a layer looks, each with its initial value.
const INHERITED: [(&str, &str); 25] = [
    ("color", "black"),
    ("fill", "black"),
    ("fill-opacity", "1"),
    ("fill-rule", "nonzero"),
    ("stroke", "none"),
    ("stroke-width", "1"),
    ("stroke-opacity", "1"),
    ("stroke-linecap", "butt"),
    ("stroke-linejoin", "miter"),
    ("stroke-miterlimit", "4"),
    ("stroke-dasharray", "none"),
    ("stroke-dashoffset", "0"),
    ("paint-order", "normal"),
    ("marker-start", "none"),
    ("marker-mid", "none"),
    ("marker-end", "none"),
    ("shape-rendering", "auto"),
    ("visibility", "visible"),
    ("font-family", "serif"),
    ("font-size", "12"),
    ("font-style", "normal"),
    ("font-weight", "normal"),
    ("letter-spacing", "normal"),
    ("word-spacing", "normal"),
    ("text-anchor", "start"),
];

/// These work in the layer's own space, so they stay behind when its coordinates change.
const EFFECTS: [&str; 3] = ["clip-path", "mask", "filter"];

/// The other properties that change how a layer looks.
const NOT_INHERITED: [&str; 6] = ["display", "marker", "mix-blend-mode", "opacity", "transform", "transform-origin"];

/// The value that `key` has for an inherited property, unless that is the initial one by default.
pub(crate) fn inherited<'a>(document: &'a Document, key: NodeKey, property: &str) -> Option<&'a str> {
    document.lineage(key).find_map(|key| own(document, key, property))
}

fn own<'a>(document: &'a Document, key: NodeKey, property: &str) -> Option<&'a str> {
    document.style(key, property).map(str::trim).filter(|&value| value != "inherit")
}

pub(crate) fn has_effect(document: &Document, key: NodeKey) -> bool {
    EFFECTS.iter().any(|effect| own(document, key, effect).is_some_and(|value| value != "none"))
}

/// From 0 to 1.
pub(crate) fn opacity(document: &Document, key: NodeKey) -> f64 {
    let value = own(document, key, "opacity").and_then(|text| text.parse::<svgtypes::Length>().ok());
    let whole = |unit| if unit == svgtypes::LengthUnit::Percent { 100.0 } else { 1.0 };
    value.map_or(1.0, |value| (value.number / whole(value.unit)).clamp(0.0, 1.0))
}

/// All that a container hands down to its layers.
pub(crate) struct Inheritance([String; INHERITED.len()]);

impl Inheritance {
    pub fn from(document: &Document, container: NodeKey) -> Self {
        Self(
            INHERITED.map(|(property, initial)| inherited(document, container, property).unwrap_or(initial).to_owned()),
        )
    }

    /// What a layer has when nothing is handed down.
    pub fn initial() -> Self {
        Self(INHERITED.map(|(_, initial)| initial.to_owned()))
    }

    /// Makes `key`, which is handed `actual`, look as if it were handed `self`.
    pub fn keep(&self, draft: &mut Draft, key: NodeKey, actual: &Self) -> Result {
        let document = draft.document();
        let values =
            INHERITED.iter().zip(self.0.iter().zip(&actual.0)).filter(|(_, (wanted, actual))| wanted != actual);
        let lost: Vec<_> = values.filter(|((property, _), _)| matters(document, key, property)).collect();
        lost.into_iter().try_for_each(|((property, _), (wanted, _))| draft.set_style(key, property, wanted))
    }
}

/// Whether `key` takes `property` from above, and could make use of it.
fn matters(document: &Document, key: NodeKey, property: &str) -> bool {
    let is_for_text = property.starts_with("font-") || property.ends_with("-spacing") || property == "text-anchor";
    let may_have_text = || document.subtree(key).any(|inner| matches!(document[inner].name(), "text" | "use"));
    own(document, key, property).is_none() && (!is_for_text || may_have_text())
}

/// Applies an edit that may change which CSS rules match `keys`, and gives them the styles that they would lose.
pub(super) fn keeping_own(draft: &mut Draft, keys: &[NodeKey], edit: Edit) -> Result {
    let properties = || INHERITED.iter().map(|(property, _)| *property).chain(EFFECTS).chain(NOT_INHERITED);
    let pairs = keys.iter().flat_map(|&key| properties().map(move |property| (key, property)));
    let styled = |(key, property)| Some((key, property, own(draft.document(), key, property)?.to_owned()));
    let before: Vec<_> = pairs.filter_map(styled).collect();
    draft.edit(edit)?;
    for (key, property, value) in before {
        if own(draft.document(), key, property) != Some(&value) {
            draft.set_style(key, property, &value)?;
        }
    }
    Ok(())
}
