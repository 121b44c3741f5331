//! Guides: rasters that the editor shows with the paths, and that other programs ignore.
//!
//! In the file a guide is `<inkloom:guide pixels="ID" x y width height>` around a base64 PNG. In an open document
//! the element is empty and its [`SvgFile`](crate::SvgFile) holds the pixels, so edits and undo never copy them.

use inkloom_geometry::number;
use kurbo::Rect;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Document, Element, Kind, NodeKey, escape};

/// Names the pixels of a guide by their content.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ts_rs::TS)]
pub struct GuideId(String);

impl GuideId {
    pub(crate) fn of(png: &[u8]) -> Self {
        Self(Sha256::digest(png)[..8].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl From<String> for GuideId {
    fn from(id: String) -> Self {
        Self(id)
    }
}

/// The element that shows the pixels `id` in `area`. Like a shape, it may be given a `transform` and `display`.
pub fn guide_markup(id: &GuideId, area: Rect) -> String {
    let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(|value| number(value, 6));
    format!(r#"<inkloom:guide pixels="{}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#, escape(&id.0))
}

impl Element {
    /// The pixels that this element shows, if it is a guide.
    pub fn guide_id(&self) -> Option<GuideId> {
        self.attribute("pixels").filter(|_| self.kind() == Kind::Guide).map(|id| GuideId(id.to_owned()))
    }
}

impl Document {
    /// Every guide in the document, hidden or not.
    pub fn guides(&self) -> impl Iterator<Item = (NodeKey, GuideId)> + '_ {
        self.subtree(NodeKey::ROOT).filter_map(|key| Some((key, self[key].guide_id()?)))
    }
}
