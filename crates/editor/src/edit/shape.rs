//! New shapes, and new outlines for old ones.

use inkloom_document::{Edit, NodeKey};
use inkloom_geometry::{number, path_data};
use kurbo::{Affine, BezPath, Rect};

use super::Draft;
use super::reshape::{Strokes, reshape_each};
use super::style::{self, Inheritance};
use crate::error::Result;

/// A new rectangle's or ellipse's fill, which shows on a white page and under black lines.
const NEW_FILL: &str = "#d9d9d9";

/// The attributes that give basic shapes their geometry.
const GEOMETRY: [&str; 14] =
    ["x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2", "points"];

/// A shape to add, in the world.
pub(crate) enum NewShape {
    Rectangle(Rect),
    Ellipse(Rect),
    Path(BezPath),
}

/// Adds `shape` on top in `parent`.
pub(crate) fn add(draft: &mut Draft, parent: NodeKey, shape: &NewShape) -> Result<NodeKey> {
    let decimals = draft.grid().decimals(Affine::IDENTITY);
    let filled = |name: &str, lengths: &[(&str, f64)]| {
        let attributes = lengths.iter().map(|&(name, value)| format!(r#" {name}="{}""#, number(value, decimals)));
        format!(r#"<{name}{} fill="{NEW_FILL}"/>"#, attributes.collect::<String>())
    };
    let markup = match shape {
        NewShape::Rectangle(area) => {
            filled("rect", &[("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())])
        }
        NewShape::Ellipse(area) => {
            let (center, radii) = (area.center(), area.size() / 2.0);
            if draft.grid().tidy(radii.width - radii.height) == 0.0 {
                filled("circle", &[("cx", center.x), ("cy", center.y), ("r", radii.width)])
            } else {
                filled("ellipse", &[("cx", center.x), ("cy", center.y), ("rx", radii.width), ("ry", radii.height)])
            }
        }
        NewShape::Path(path) => format!(
            r##"<path d="{}" fill="none" stroke="#000000" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"/>"##,
            path_data(path, decimals),
            number(draft.grid().stroke_width(), decimals),
        ),
    };
    let key = draft.add(Edit::Insert { parent, before: None, markup })?;
    Inheritance::initial().keep(draft, key, &Inheritance::from(draft.document(), parent))?;
    reshape_each(draft, &[(key, draft.to_world(parent).inverse())], Strokes::Scale)?;
    Ok(key)
}

/// Gives a shape another outline, in its own space. A basic shape becomes a path, and keeps all else that it has.
pub(crate) fn set_outline(draft: &mut Draft, key: NodeKey, outline: &BezPath) -> Result {
    if draft.document()[key].name() != "path" {
        style::keeping_own(draft, &[key], Edit::Rename { node: key, name: "path".to_owned() })?;
        draft.apply(GEOMETRY.map(|name| Edit::unset(key, name)))?;
    }
    let decimals = draft.grid().decimals(draft.to_world(key));
    draft.edit(Edit::set(key, "d", path_data(outline, decimals)))
}
