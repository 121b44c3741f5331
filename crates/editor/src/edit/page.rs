//! The size of the page.

use inkloom_document::{Document, Edit, NodeKey};
use inkloom_geometry::number;
use kurbo::{Rect, Size};
use svgtypes::{Length, LengthUnit};

use super::Draft;
use crate::error::Result;

const DECIMALS: usize = 5;

/// Whether the file says how large its page is. If it doesn't, the page grows and shrinks with the artwork.
pub(crate) fn is_declared(document: &Document) -> bool {
    let root = &document[NodeKey::ROOT];
    root.attribute("viewBox").is_some() || root.attribute("width").is_some_and(|width| !width.contains('%'))
}

/// Makes the page `size` units large from its present top left corner. A unit stays as large as it was, in print too.
pub(crate) fn resize(draft: &mut Draft, size: Size) -> Result {
    let (root, page) = (&draft.document()[NodeKey::ROOT], draft.scene.page());
    let sides = [("width", size.width, page.width()), ("height", size.height, page.height())];
    let scaled = |(name, new, old): (&str, f64, f64)| {
        let text = root.attribute(name)?.trim();
        let length = text.parse::<Length>().ok().filter(|length| length.unit != LengthUnit::Percent)?;
        let unit = &text[text.trim_end_matches(char::is_alphabetic).len()..];
        Some(Edit::set(NodeKey::ROOT, name, number(length.number * new / old, DECIMALS) + unit))
    };
    let mut edits: Vec<_> = sides.into_iter().filter_map(scaled).collect();
    if root.attribute("viewBox").is_some() || edits.len() < sides.len() {
        let area = Rect::from_origin_size(page.origin(), size);
        edits.push(view_box(draft.to_world(NodeKey::ROOT).inverse().transform_rect_bbox(area)));
    }
    draft.apply(edits).map(drop)
}

/// Makes the page `size` pixels large, with one unit to a pixel.
pub(crate) fn set_pixels(draft: &mut Draft, size: Size) -> Result {
    let side = |name, length| Edit::set(NodeKey::ROOT, name, number(length, DECIMALS));
    draft.apply([view_box(size.to_rect()), side("width", size.width), side("height", size.height)]).map(drop)
}

fn view_box(area: Rect) -> Edit {
    let numbers = [area.x0, area.y0, area.width(), area.height()].map(|value| number(value, DECIMALS));
    Edit::set(NodeKey::ROOT, "viewBox", numbers.join(" "))
}
