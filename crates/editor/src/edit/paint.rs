//! Fills, strokes and opacity. Each shape gets its own value, so a class or a gradient that others share never changes.

use inkloom_document::{Kind, NodeKey};
use inkloom_geometry::number;

use super::{Draft, style};
use crate::error::{EditorError, Result};
use crate::grid::scale_of;
use crate::layer;

const OPACITY_DECIMALS: usize = 3;

pub(crate) fn hex(red: u8, green: u8, blue: u8) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Sets `property`, which is `fill` or `stroke`, to a CSS colour or to none.
pub(crate) fn set_color(draft: &mut Draft, keys: &[NodeKey], property: &str, color: Option<&str>) -> Result {
    let text = color.unwrap_or("none").trim();
    let (value, alpha) = match svgtypes::Paint::from_str(text) {
        Ok(svgtypes::Paint::None | svgtypes::Paint::CurrentColor) => (text.to_owned(), u8::MAX),
        Ok(svgtypes::Paint::Color(color)) => (hex(color.red, color.green, color.blue), color.alpha),
        _ => return Err(EditorError::NotAColor(text.to_owned())),
    };
    for key in painted(draft, keys, property) {
        let is_first_stroke = property == "stroke" && value != "none" && !is_stroked(draft, key);
        if is_first_stroke && style::inherited(draft.document(), key, "stroke-width").is_none() {
            set_width(draft, key, draft.grid().stroke_width())?;
        }
        draft.set_style(key, property, &value)?;
    }
    if alpha < u8::MAX {
        set_paint_opacity(draft, keys, &format!("{property}-opacity"), f64::from(alpha) / 255.0)?;
    }
    Ok(())
}

/// Sets `fill-opacity` or `stroke-opacity`.
pub(crate) fn set_paint_opacity(draft: &mut Draft, keys: &[NodeKey], property: &str, opacity: f64) -> Result {
    painted(draft, keys, property).into_iter().try_for_each(|key| {
        let is_handed_down =
            style::inherited(draft.document(), layer::parent(draft.document(), key), property).is_some();
        match number(opacity.clamp(0.0, 1.0), OPACITY_DECIMALS) {
            opaque if opaque == "1" && !is_handed_down => draft.clear_style(key, property, &opaque),
            value => draft.set_style(key, property, &value),
        }
    })
}

/// Sets the opacity of one layer as a whole.
pub(crate) fn set_opacity(draft: &mut Draft, key: NodeKey, opacity: f64) -> Result {
    match number(opacity.clamp(0.0, 1.0), OPACITY_DECIMALS) {
        opaque if opaque == "1" => draft.clear_style(key, "opacity", &opaque),
        value => draft.set_style(key, "opacity", &value),
    }
}

/// Makes the strokes that there are `width` wide in the world.
pub(crate) fn set_stroke_width(draft: &mut Draft, keys: &[NodeKey], width: f64) -> Result {
    stroked(draft, keys, "stroke-width").into_iter().try_for_each(|key| set_width(draft, key, width))
}

/// Sets a property of the strokes that there are.
pub(crate) fn set_stroke_style(draft: &mut Draft, keys: &[NodeKey], property: &str, value: &str) -> Result {
    stroked(draft, keys, property).into_iter().try_for_each(|key| draft.set_style(key, property, value))
}

fn set_width(draft: &mut Draft, key: NodeKey, width: f64) -> Result {
    let to_world = draft.to_world(key);
    match width / scale_of(to_world) {
        own if own.is_finite() => draft.set_style(key, "stroke-width", &number(own, draft.grid().decimals(to_world))),
        _ => Ok(()),
    }
}

/// The elements in `keys` that take paint, with any parts of them, such as spans of text, that set `property` anew.
fn painted(draft: &Draft, keys: &[NodeKey], property: &str) -> Vec<NodeKey> {
    let document = draft.document();
    let takes_paint = |&key: &NodeKey| matches!(document[key].kind(), Kind::Shape | Kind::Text | Kind::Instance);
    let overrides = move |&part: &NodeKey| document[part].name() == "tspan" && document.style(part, property).is_some();
    let with_parts = |key| std::iter::once(key).chain(document.subtree(key).skip(1).filter(overrides));
    layer::leaves(document, keys).filter(takes_paint).flat_map(with_parts).collect()
}

fn stroked(draft: &Draft, keys: &[NodeKey], property: &str) -> Vec<NodeKey> {
    // What an instance shows may have a stroke of its own that takes the rest of its style from the instance.
    let may_be_stroked = |&key: &NodeKey| is_stroked(draft, key) || draft.document()[key].kind() == Kind::Instance;
    painted(draft, keys, property).into_iter().filter(may_be_stroked).collect()
}

fn is_stroked(draft: &Draft, key: NodeKey) -> bool {
    style::inherited(draft.document(), key, "stroke").is_some_and(|paint| paint != "none")
}
