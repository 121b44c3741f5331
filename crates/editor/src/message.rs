//! Everything that a user interface can tell the editor. Positions are CSS pixels from the canvas's top left corner.

use inkloom_document::{GuideId, NodeKey};
use inkloom_geometry::Sketch;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Command;

/// One thing that the designer, or a job of theirs, did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Message {
    /// A button went down. `clicks` is 2 for the second press of a double click.
    PointerDown { x: f64, y: f64, button: Button, modifiers: Modifiers, clicks: u32 },
    /// The pointer moved, with or without a button down.
    PointerMove { x: f64, y: f64, modifiers: Modifiers },
    /// The button came up.
    PointerUp { x: f64, y: f64, modifiers: Modifiers },
    /// The pointer left the canvas.
    PointerLeave,
    /// The system took the pointer away, which cancels a drag.
    PointerCancel,
    /// A modifier key went down or came up.
    Modifiers { modifiers: Modifiers },
    /// The space bar, which pans with any tool, went down or came up.
    Space { held: bool },
    /// Scrolls as a wheel does: positive values move the drawing left and up.
    Pan { dx: f64, dy: f64 },
    /// Multiplies the zoom by `factor`, keeping the drawing still under a point.
    Zoom { x: f64, y: f64, factor: f64 },
    /// How much of each side of the canvas is covered by floating bars, which fitting keeps clear of.
    Covered { top: f64, right: f64, bottom: f64, left: f64 },
    /// Runs a command, unless it is disabled.
    Command { command: Command },
    /// Which rows the layers panel has room for.
    ShowLayers { start: u32, count: u32 },
    /// Something done to a row of the layers panel.
    Layer { key: NodeKey, action: LayerAction },
    /// Outlines a layer on the canvas while the pointer is over its row.
    HoverLayer { key: Option<NodeKey> },
    /// An edit in the inspector. While `live`, as during a scrub, it only shows; the last one must not be live, and
    /// makes them all one undo step. [`Command::Escape`] takes a live edit back.
    Set { property: Property, live: bool },
    /// Adds a group called `name` that holds a guide of `width` by `height` pixels, and selects it.
    /// [`Update::added_guides`](crate::Update::added_guides) reports its key.
    AddGuide { id: GuideId, width: u32, height: u32, name: String },
    /// Shows a candidate in place, outside the history, until the next `Preview` or `Place`.
    Preview { candidate: Option<Artwork> },
    /// Lands a candidate as one undo step, and selects it. During a drag or a scrub it waits for that to end.
    Place { candidate: Artwork },
    /// The shapes of [`Update::fit`](crate::Update::fit), settled onto their guide. It waits as `Place` does.
    Fitted {
        #[ts(type = "unknown")]
        sketch: Sketch,
    },
}

impl Message {
    /// The positions and distances in the message, which JavaScript could have made `NaN`.
    pub(crate) fn numbers(&self) -> Vec<f64> {
        match *self {
            Self::PointerDown { x, y, .. } | Self::PointerMove { x, y, .. } | Self::PointerUp { x, y, .. } => {
                vec![x, y]
            }
            Self::Pan { dx, dy } => vec![dx, dy],
            Self::Zoom { x, y, factor } => vec![x, y, factor],
            Self::Covered { top, right, bottom, left } => vec![top, right, bottom, left],
            _ => Vec::new(),
        }
    }
}

/// A pointer's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Button {
    /// Uses the tool.
    Left,
    /// Pans.
    Middle,
    /// Selects what a context menu would be about.
    Right,
}

/// The modifier keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Alt, or Option.
    pub alt: bool,
    /// Ctrl, or Command on macOS.
    pub ctrl: bool,
}

/// What is done to a row of the layers panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum LayerAction {
    /// A click: Ctrl adds or removes the row, and Shift selects a run of rows.
    Select { modifiers: Modifiers },
    /// Opens or closes a group's row.
    Expand { expanded: bool },
    /// Names the layer. An empty name gives it back its plain one.
    Rename { name: String },
    /// Hides or shows the layer.
    Hide { hidden: bool },
    /// A locked layer can't be picked on the canvas.
    Lock { locked: bool },
    /// The row was dragged to `target`. If it is selected, the whole selection goes with it.
    Drop { target: NodeKey, place: DropPlace },
}

/// Where a dragged row lands, as the panel shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DropPlace {
    /// Just in front of the target.
    Above,
    /// Just behind the target.
    Below,
    /// On top, inside the target, which is a group.
    Inside,
}

/// A value in the inspector. Lengths are in the page's units and opacities run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Property {
    /// The left of the selection's bounds, from the page's left.
    X(f64),
    /// The top of the selection's bounds, from the page's top.
    Y(f64),
    /// The selection's width, along its own axis.
    Width(f64),
    /// The selection's height, along its own axis.
    Height(f64),
    /// Degrees anticlockwise, about the selection's centre.
    Rotation(f64),
    /// A CSS colour, `none`, or `null` for `none`.
    Fill(Option<String>),
    /// The fill's opacity.
    FillOpacity(f64),
    /// A CSS colour, `none`, or `null` for `none`.
    Stroke(Option<String>),
    /// The stroke's opacity.
    StrokeOpacity(f64),
    /// The stroke's width, as it appears on the page.
    StrokeWidth(f64),
    /// The ends of open strokes.
    Cap(Cap),
    /// The corners of strokes.
    Join(Join),
    /// The opacity of each selected layer as a whole.
    Opacity(f64),
    /// The page's width. The artwork stays where it is.
    PageWidth(f64),
    /// The page's height.
    PageHeight(f64),
}

/// The end of a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Cap {
    /// Cut off at the node.
    Butt,
    /// A half circle.
    Round,
    /// A half square.
    Square,
}

/// The corner of a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Join {
    /// Pointed.
    Miter,
    /// Rounded.
    Round,
    /// Cut off.
    Bevel,
}

/// A drawing from the assist, to be shown or placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Artwork {
    /// A standalone SVG document.
    pub svg: String,
    /// The name of the group that it becomes.
    pub name: String,
    /// The guide that it traces. With none, it is fitted to the page.
    pub guide: Option<NodeKey>,
    /// The square guide that a model painted for it. This shows under a preview, and is not placed.
    pub painting: Option<GuideId>,
}
