//! What the panels show. The user interface draws these and works nothing out for itself.

use inkloom_document::{GuideId, NodeKey};
use inkloom_geometry::Sketch;
use serde::Serialize;
use ts_rs::TS;

use crate::{Cap, Command, Join};

/// What has changed since the last update. A state that hasn't changed is `null`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    /// The toolbar, the cursor and the menus.
    pub status: Option<Status>,
    /// The document as a whole.
    pub document: Option<DocumentState>,
    /// The layers panel.
    pub layers: Option<LayersState>,
    /// The inspector.
    pub selection: Option<SelectionState>,
    /// Why operations were refused, in words for the designer. Each is reported once.
    pub errors: Vec<String>,
    /// The guides that [`Message::AddGuide`](crate::Message::AddGuide) has added. Each is reported once.
    pub added_guides: Vec<GuideInfo>,
    /// What [`Command::FitToGuide`] asks of a job. It is reported once.
    pub fit: Option<FitRequest>,
}

/// Shapes to be settled onto a guide, and sent back as [`Message::Fitted`](crate::Message::Fitted).
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FitRequest {
    /// The guide's pixels.
    pub guide: GuideId,
    /// The shapes.
    #[ts(type = "unknown")]
    pub sketch: Sketch,
}

/// The state of the tools and the view.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The tool in hand.
    pub tool: Tool,
    /// The cursor over the canvas.
    pub cursor: Cursor,
    /// One line on what the pointer and the modifiers would do now.
    pub hint: &'static str,
    /// CSS pixels to one unit of the page: 1 is 100%.
    pub zoom: f64,
    /// The commands that can be run now.
    pub enabled: Vec<Command>,
}

/// A tool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    /// Selects, moves, scales and rotates layers.
    #[default]
    Select,
    /// Edits a shape's nodes and handles.
    Nodes,
    /// Draws rectangles.
    Rectangle,
    /// Draws ellipses.
    Ellipse,
    /// Draws paths, node by node.
    Pen,
    /// Pans.
    Hand,
}

/// A cursor. All but `rotate`, `pen` and `pen-close` are CSS's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Cursor {
    /// The arrow.
    Default,
    /// Over a node or a handle.
    Move,
    /// Drawing a shape.
    Crosshair,
    /// Ready to pan.
    Grab,
    /// Panning.
    Grabbing,
    /// Scaling to the left or right.
    EwResize,
    /// Scaling up or down.
    NsResize,
    /// Scaling to the top left or bottom right.
    NwseResize,
    /// Scaling to the top right or bottom left.
    NeswResize,
    /// Just outside a corner of the selection.
    Rotate,
    /// The pen.
    Pen,
    /// The pen, over the node that closes its path.
    PenClose,
}

/// The document as a whole.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DocumentState {
    /// Names the place in the history. There is unsaved work if it differs from its value at the last save.
    pub state: u32,
    /// What Undo would undo.
    pub undo: Option<String>,
    /// What Redo would do.
    pub redo: Option<String>,
    /// Whether there is no layer, and nothing is being drawn or previewed.
    pub empty: bool,
    /// The page's width, in its own units.
    pub page_width: f64,
    /// The page's height, in its own units.
    pub page_height: f64,
    /// What isn't shown as the file has it.
    pub warnings: Vec<String>,
    /// Whether a linked image was refused for being outside the document's folder.
    pub has_outside_links: bool,
    /// Every guide in the document, hidden or not.
    pub guides: Vec<GuideInfo>,
    /// The icon sets that shapes came from.
    pub credited_sets: Vec<String>,
}

/// A guide in the document.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct GuideInfo {
    /// Its element, which [`Artwork::guide`](crate::Artwork::guide) takes.
    pub key: NodeKey,
    /// Its pixels.
    pub id: GuideId,
}

/// The part of the layers panel that is in view.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LayersState {
    /// How many rows there are in all, not counting those inside closed groups.
    pub total: u32,
    /// The position of the first of `rows`.
    pub start: u32,
    /// The rows asked for with [`Message::ShowLayers`](crate::Message::ShowLayers), top-most first.
    pub rows: Vec<LayerRow>,
    /// The position of the first selected row, to scroll to when it changes.
    pub first_selected: Option<u32>,
}

/// A row of the layers panel.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LayerRow {
    /// The layer.
    pub key: NodeKey,
    /// How many groups it is in.
    pub depth: u32,
    /// Its name, or a plain word for what it is.
    pub name: String,
    /// What it is.
    pub kind: LayerKind,
    /// Whether the layer itself is hidden.
    pub hidden: bool,
    /// Whether the layer itself is locked.
    pub locked: bool,
    /// Whether it is selected.
    pub selected: bool,
    /// Whether a group's row is open. `null` for a row that has nothing in it.
    pub expanded: Option<bool>,
    /// Its main colour, as `#rrggbb`.
    pub swatch: Option<String>,
}

/// What a layer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LayerKind {
    /// Other layers.
    Group,
    /// A path, a polygon or a polyline.
    Path,
    /// A rectangle.
    Rectangle,
    /// An ellipse or a circle.
    Ellipse,
    /// A straight line.
    Line,
    /// Text.
    Text,
    /// An image that is part of the artwork.
    Image,
    /// A copy of something else, or a nested drawing.
    Instance,
    /// A raster that only the editor shows.
    Guide,
}

/// What the inspector shows. Where the selected layers differ, or have no such value, it is `null`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SelectionState {
    /// How many layers are selected.
    pub count: u32,
    /// The name of the one layer, or how many there are.
    pub name: String,
    /// What the layers are.
    pub kind: Option<LayerKind>,
    /// Where the selection is.
    pub bounds: Option<Bounds>,
    /// The fill of its shapes. `null` if it holds none.
    pub fill: Option<PaintState>,
    /// The stroke of its shapes. `null` if it holds none.
    pub stroke: Option<PaintState>,
    /// The width of the strokes, as it appears on the page.
    pub stroke_width: Option<f64>,
    /// The ends of the strokes.
    pub cap: Option<Cap>,
    /// The corners of the strokes.
    pub join: Option<Join>,
    /// From 0 to 1.
    pub opacity: Option<f64>,
    /// The icon sets that its shapes came from.
    pub credits: Vec<ShapeCredit>,
    /// The guide that is selected, or that the one selected group holds or is a trace of.
    pub guide: Option<GuideInfo>,
}

/// The selection's place, in the page's units. Strokes aren't counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Bounds {
    /// From the page's left to the left-most corner of the selection's box.
    pub x: f64,
    /// From the page's top to the top-most corner of the selection's box.
    pub y: f64,
    /// Along the selection's own axis.
    pub width: f64,
    /// Along the selection's own axis.
    pub height: f64,
    /// Degrees anticlockwise.
    pub rotation: f64,
}

/// A fill or a stroke.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PaintState {
    /// Not painted.
    None,
    /// One colour.
    Color {
        /// As `#rrggbb`.
        color: String,
        /// From 0 to 1.
        opacity: f64,
    },
    /// A linear or radial gradient.
    Gradient,
    /// A pattern.
    Pattern,
    /// The shapes differ.
    Mixed,
}

/// Where shapes came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
pub struct ShapeCredit {
    /// The icon set.
    pub set: String,
    /// Its licence.
    pub license: String,
}
