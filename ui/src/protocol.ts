// Generated from the Rust types. To update: INKLOOM_UPDATE_PROTOCOL=1 cargo xtask test

/**
 * A drawing from the assist, to be shown or placed.
 */
export type Artwork = { 
/**
 * A standalone SVG document.
 */
svg: string, 
/**
 * The name of the group that it becomes.
 */
name: string, 
/**
 * The guide that it traces. With none, it is fitted to the page.
 */
guide: NodeKey | null, 
/**
 * The square guide that a model painted for it. This shows under a preview, and is not placed.
 */
painting: GuideId | null, };

/**
 * The selection's place, in the page's units. Strokes aren't counted.
 */
export type Bounds = { 
/**
 * From the page's left to the left-most corner of the selection's box.
 */
x: number, 
/**
 * From the page's top to the top-most corner of the selection's box.
 */
y: number, 
/**
 * Along the selection's own axis.
 */
width: number, 
/**
 * Along the selection's own axis.
 */
height: number, 
/**
 * Degrees anticlockwise.
 */
rotation: number, };

/**
 * A pointer's button.
 */
export type Button = "left" | "middle" | "right";

/**
 * A drawing that a job proposes.
 */
export type Candidate = { 
/**
 * Counts from 0 within the job, in order of arrival.
 */
id: number, 
/**
 * A standalone SVG with a view box.
 */
svg: string, 
/**
 * What it shows, fit to name a layer.
 */
name: string, 
/**
 * What made it.
 */
origin: Origin, 
/**
 * How well it answers the request, from 0 to 1. Comparable only within the job.
 */
score: number, 
/**
 * Milliseconds from the job's start until this was ready.
 */
ms: number, 
/**
 * The guide that was painted for it.
 */
painting: Painting | null, };

/**
 * The end of a stroke.
 */
export type Cap = "butt" | "round" | "square";

/**
 * Something that a menu item, a button or a shortcut does.
 */
export type Command = "selectTool" | "nodesTool" | "rectangleTool" | "ellipseTool" | "penTool" | "handTool" | "undo" | "redo" | "delete" | "selectAll" | "duplicate" | "group" | "ungroup" | "bringToFront" | "bringForward" | "sendBackward" | "sendToBack" | "fitToGuide" | "nudgeLeft" | "nudgeRight" | "nudgeUp" | "nudgeDown" | "nudgeLeftFar" | "nudgeRightFar" | "nudgeUpFar" | "nudgeDownFar" | "escape" | "enter" | "zoomIn" | "zoomOut" | "zoomToActualSize" | "zoomToFit" | "zoomToSelection";

/**
 * A row of the table.
 */
export type CommandInfo = { 
/**
 * The command.
 */
id: Command, 
/**
 * Its name in a menu.
 */
label: string, 
/**
 * The keys that run it. A menu shows the first.
 */
shortcuts: Array<Shortcut>, };

/**
 * An icon set and its licence.
 */
export type Credit = { 
/**
 * The set's id, as its shapes carry it: `lucide`.
 */
set: string, 
/**
 * The set's name: `Lucide`.
 */
name: string, 
/**
 * The SPDX name of its licence: `ISC`.
 */
license: string, };

/**
 * A cursor. All but `rotate`, `pen` and `pen-close` are CSS's own.
 */
export type Cursor = "default" | "move" | "crosshair" | "grab" | "grabbing" | "ew-resize" | "ns-resize" | "nwse-resize" | "nesw-resize" | "rotate" | "pen" | "pen-close";

/**
 * The document as a whole.
 */
export type DocumentState = { 
/**
 * Names the place in the history. There is unsaved work if it differs from its value at the last save.
 */
state: number, 
/**
 * What Undo would undo.
 */
undo: string | null, 
/**
 * What Redo would do.
 */
redo: string | null, 
/**
 * Whether there is no layer, and nothing is being drawn or previewed.
 */
empty: boolean, 
/**
 * The page's width, in its own units.
 */
pageWidth: number, 
/**
 * The page's height, in its own units.
 */
pageHeight: number, 
/**
 * What isn't shown as the file has it.
 */
warnings: Array<string>, 
/**
 * Whether a linked image was refused for being outside the document's folder.
 */
hasOutsideLinks: boolean, 
/**
 * Every guide in the document, hidden or not.
 */
guides: Array<GuideInfo>, 
/**
 * The icon sets that shapes came from.
 */
creditedSets: Array<string>, };

/**
 * Where a dragged row lands, as the panel shows it.
 */
export type DropPlace = "above" | "below" | "inside";

/**
 * One message from a running job.
 */
export type Event = { "kind": "progress", 
/**
 * What it is doing.
 */
stage: Stage, 
/**
 * How much of that stage is done, from 0 to 1.
 */
fraction: number, } | { "kind": "guide" } & Guide | { "kind": "sketch", 
/**
 * Which of the drawings in progress it is, from 0. It replaces the last sketch with that number.
 */
slot: number, 
/**
 * As much of its guide as has been painted.
 */
painting: Painting, 
/**
 * The paths so far, as a standalone SVG whose page is the guide. At first it has none.
 */
svg: string, } | { "kind": "preview", 
/**
 * A standalone SVG.
 */
svg: string, } | { "kind": "palette", 
/**
 * In sRGB.
 */
colors: Array<[number, number, number]>, } | { "kind": "fitted", 
/**
 * As many shapes as were given, in the same order.
 */
sketch: unknown, } | { "kind": "candidate" } & Candidate | { "kind": "ranking", 
/**
 * Best first.
 */
ranks: Array<Rank>, } | { "kind": "notice", 
/**
 * What it is about, so that a caller can offer the remedy.
 */
topic: Topic, 
/**
 * One line to show.
 */
message: string, } | { "kind": "done" } | { "kind": "cancelled" } | { "kind": "failed", 
/**
 * The cause, in one line.
 */
message: string, };

/**
 * Shapes to be settled onto a guide, and sent back as [`Message::Fitted`](crate::Message::Fitted).
 */
export type FitRequest = { 
/**
 * The guide's pixels.
 */
guide: GuideId, 
/**
 * The shapes.
 */
sketch: unknown, };

/**
 * Asks for drawings of what a prompt describes.
 */
export type Generate = { 
/**
 * What to draw, in at most [`MAX_PROMPT_CHARS`] characters. It may name a style and colours.
 */
prompt: string, 
/**
 * Overrides any style that the prompt names.
 */
style: Style | null, 
/**
 * Where the drawings come from.
 */
source: Source, 
/**
 * How many different drawings, from 1 to [`MAX_COUNT`].
 */
count: number, };

/**
 * A guide image. Only its size is serialized: the pixels travel apart, as binary.
 */
export type Guide = { 
/**
 * Its width in pixels.
 */
width: number, 
/**
 * Its height in pixels.
 */
height: number, };

/**
 * Names the pixels of a guide by their content.
 */
export type GuideId = string;

/**
 * A guide in the document.
 */
export type GuideInfo = { 
/**
 * Its element, which [`Artwork::guide`](crate::Artwork::guide) takes.
 */
key: NodeKey, 
/**
 * Its pixels.
 */
id: GuideId, };

/**
 * How guides and paths are shown together.
 */
export type GuideView = { "kind": "under", 
/**
 * From 0 to 1.
 */
opacity: number, } | { "kind": "split", 
/**
 * From 0 at the viewport's left edge to 1 at its right.
 */
position: number, } | { "kind": "difference" };

/**
 * A file that the designer has handed to the app.
 */
export type Incoming = { path: string, name: string, 
/**
 * A drawing opens as the document. Anything else is taken for a picture to vectorize.
 */
isDrawing: boolean, };

/**
 * A job as the page asks for it. Pictures are named by their guides, as their pixels are here already.
 */
export type JobRequest = { "kind": "generate" } & Generate | { "kind": "vectorize", guide: GuideId, options: TraceOptions, } | { "kind": "fit", guide: GuideId, sketch: unknown, } | { "kind": "downloadEncoders" };

/**
 * The corner of a stroke.
 */
export type Join = "miter" | "round" | "bevel";

/**
 * What is done to a row of the layers panel.
 */
export type LayerAction = { "kind": "select", modifiers: Modifiers, } | { "kind": "expand", expanded: boolean, } | { "kind": "rename", name: string, } | { "kind": "hide", hidden: boolean, } | { "kind": "lock", locked: boolean, } | { "kind": "drop", target: NodeKey, place: DropPlace, };

/**
 * What a layer is.
 */
export type LayerKind = "group" | "path" | "rectangle" | "ellipse" | "line" | "text" | "image" | "instance" | "guide";

/**
 * A row of the layers panel.
 */
export type LayerRow = { 
/**
 * The layer.
 */
key: NodeKey, 
/**
 * How many groups it is in.
 */
depth: number, 
/**
 * Its name, or a plain word for what it is.
 */
name: string, 
/**
 * What it is.
 */
kind: LayerKind, 
/**
 * Whether the layer itself is hidden.
 */
hidden: boolean, 
/**
 * Whether the layer itself is locked.
 */
locked: boolean, 
/**
 * Whether it is selected.
 */
selected: boolean, 
/**
 * Whether a group's row is open. `null` for a row that has nothing in it.
 */
expanded: boolean | null, 
/**
 * Its main colour, as `#rrggbb`.
 */
swatch: string | null, };

/**
 * The part of the layers panel that is in view.
 */
export type LayersState = { 
/**
 * How many rows there are in all, not counting those inside closed groups.
 */
total: number, 
/**
 * The position of the first of `rows`.
 */
start: number, 
/**
 * The rows asked for with [`Message::ShowLayers`](crate::Message::ShowLayers), top-most first.
 */
rows: Array<LayerRow>, 
/**
 * The position of the first selected row, to scroll to when it changes.
 */
firstSelected: number | null, };

/**
 * How lines are drawn.
 */
export type Lines = "auto" | "strokes" | "fills";

/**
 * One thing that the designer, or a job of theirs, did.
 */
export type Message = { "kind": "pointerDown", x: number, y: number, button: Button, modifiers: Modifiers, clicks: number, } | { "kind": "pointerMove", x: number, y: number, modifiers: Modifiers, } | { "kind": "pointerUp", x: number, y: number, modifiers: Modifiers, } | { "kind": "pointerLeave" } | { "kind": "pointerCancel" } | { "kind": "modifiers", modifiers: Modifiers, } | { "kind": "space", held: boolean, } | { "kind": "pan", dx: number, dy: number, } | { "kind": "zoom", x: number, y: number, factor: number, } | { "kind": "covered", top: number, right: number, bottom: number, left: number, } | { "kind": "command", command: Command, } | { "kind": "showLayers", start: number, count: number, } | { "kind": "layer", key: NodeKey, action: LayerAction, } | { "kind": "hoverLayer", key: NodeKey | null, } | { "kind": "set", property: Property, live: boolean, } | { "kind": "addGuide", id: GuideId, width: number, height: number, name: string, } | { "kind": "preview", candidate: Artwork | null, } | { "kind": "place", candidate: Artwork, } | { "kind": "fitted", sketch: unknown, };

/**
 * The modifier keys that are down.
 */
export type Modifiers = { 
/**
 * Shift.
 */
shift: boolean, 
/**
 * Alt, or Option.
 */
alt: boolean, 
/**
 * Ctrl, or Command on macOS.
 */
ctrl: boolean, };

/**
 * Names an element for as long as its document is open, through deletion and undo. Never written to the file.
 *
 * Two documents read from the same text, and given the same changes, have the same keys.
 */
export type NodeKey = number;

/**
 * What made a candidate.
 */
export type Origin = { "kind": "library", 
/**
 * Every set that gave it shapes.
 */
credits: Array<Credit>, } | { "kind": "trace" } | { "kind": "duet", 
/**
 * Whether the tracer drew the paths over the model's guide, because it did better than the model's pen.
 */
traced: boolean, 
/**
 * The set of a training icon that it nearly copies, if it does.
 */
credits: Array<Credit>, };

/**
 * A fill or a stroke.
 */
export type PaintState = { "kind": "none" } | { "kind": "color", 
/**
 * As `#rrggbb`.
 */
color: string, 
/**
 * From 0 to 1.
 */
opacity: number, } | { "kind": "gradient" } | { "kind": "pattern" } | { "kind": "mixed" };

/**
 * A small, square guide that a model painted. It is serialized as its rows of straight RGBA, in base64.
 */
export type Painting = string;

/**
 * What the clipboard held.
 */
export type Pasted = { "kind": "files", "value": Array<Incoming> } | { "kind": "picture", "value": Picture } | { "kind": "nothing" };

/**
 * A picture that is ready to be added as a guide.
 */
export type Picture = { id: GuideId, width: number, height: number, };

/**
 * A value in the inspector. Lengths are in the page's units and opacities run from 0 to 1.
 */
export type Property = { "kind": "x", "value": number } | { "kind": "y", "value": number } | { "kind": "width", "value": number } | { "kind": "height", "value": number } | { "kind": "rotation", "value": number } | { "kind": "fill", "value": string | null } | { "kind": "fillOpacity", "value": number } | { "kind": "stroke", "value": string | null } | { "kind": "strokeOpacity", "value": number } | { "kind": "strokeWidth", "value": number } | { "kind": "cap", "value": Cap } | { "kind": "join", "value": Join } | { "kind": "opacity", "value": number } | { "kind": "pageWidth", "value": number } | { "kind": "pageHeight", "value": number };

/**
 * A candidate's place in a ranking.
 */
export type Rank = { 
/**
 * The candidate's [`id`](Candidate::id).
 */
id: number, 
/**
 * Its new [`score`](Candidate::score).
 */
score: number, };

/**
 * What the inspector shows. Where the selected layers differ, or have no such value, it is `null`.
 */
export type SelectionState = { 
/**
 * How many layers are selected.
 */
count: number, 
/**
 * The name of the one layer, or how many there are.
 */
name: string, 
/**
 * What the layers are.
 */
kind: LayerKind | null, 
/**
 * Where the selection is.
 */
bounds: Bounds | null, 
/**
 * The fill of its shapes. `null` if it holds none.
 */
fill: PaintState | null, 
/**
 * The stroke of its shapes. `null` if it holds none.
 */
stroke: PaintState | null, 
/**
 * The width of the strokes, as it appears on the page.
 */
strokeWidth: number | null, 
/**
 * The ends of the strokes.
 */
cap: Cap | null, 
/**
 * The corners of the strokes.
 */
join: Join | null, 
/**
 * From 0 to 1.
 */
opacity: number | null, 
/**
 * The icon sets that its shapes came from.
 */
credits: Array<ShapeCredit>, 
/**
 * The guide that is selected, or that the one selected group holds or is a trace of.
 */
guide: GuideInfo | null, };

/**
 * Where shapes came from.
 */
export type ShapeCredit = { 
/**
 * The icon set.
 */
set: string, 
/**
 * Its licence.
 */
license: string, };

/**
 * A key with its modifiers.
 */
export type Shortcut = { 
/**
 * A capital letter, a digit, a sign, or a name as `KeyboardEvent.key` has it.
 */
key: string, 
/**
 * What is held with it.
 */
modifiers: Modifiers, };

/**
 * Where drawings for a prompt come from.
 */
export type Source = "auto" | "library" | "duet";

/**
 * A part of a job that takes long enough to show.
 */
export type Stage = "downloading" | "tracing" | "drawing" | "ranking";

/**
 * The state of the tools and the view.
 */
export type Status = { 
/**
 * The tool in hand.
 */
tool: Tool, 
/**
 * The cursor over the canvas.
 */
cursor: Cursor, 
/**
 * One line on what the pointer and the modifiers would do now.
 */
hint: string, 
/**
 * CSS pixels to one unit of the page: 1 is 100%.
 */
zoom: number, 
/**
 * The commands that can be run now.
 */
enabled: Array<Command>, };

/**
 * How an icon is drawn, as measured from its picture.
 */
export type Style = "outline" | "solid" | "flat";

/**
 * One colour of a chosen palette.
 */
export type Swatch = { 
/**
 * The colour in the picture.
 */
found: [number, number, number], 
/**
 * What it is painted as.
 */
paint: [number, number, number], };

/**
 * What is about to be written.
 */
export type Target = "save" | "saveAs" | "png";

/**
 * The colours of the window around and under the artwork.
 */
export type Theme = { 
/**
 * Around the page.
 */
backdrop: [number, number, number, number], 
/**
 * The page.
 */
page: [number, number, number, number], 
/**
 * The line of a split view.
 */
accent: [number, number, number, number], };

/**
 * A tool.
 */
export type Tool = "select" | "nodes" | "rectangle" | "ellipse" | "pen" | "hand";

/**
 * What a notice is about.
 */
export type Topic = "nothingClose" | "encodersMissing" | "rankingFailed" | "unfaithful";

/**
 * Choices for [`trace`](crate::trace). The defaults suit any picture.
 */
export type TraceOptions = { 
/**
 * From -1, for the fewest shapes and nodes, to 1, for the closest match.
 */
detail: number, 
/**
 * The most colours to use, the background's included and transparency not. `None` finds the picture's own, and
 * its gradients.
 */
colors: number | null, 
/**
 * If there are any, every flat colour is painted as the nearest of these says.
 */
palette: Array<Swatch>, 
/**
 * How lines are drawn.
 */
lines: Lines, 
/**
 * Leaves out the colour that fills most of the picture's border, wherever it appears: holes in letters stay holes.
 */
removeBackground: boolean, 
/**
 * Makes shapes meet edge to edge with no overlaps and no strokes, as a cutting machine needs them.
 */
cutOut: boolean, };

/**
 * What has changed since the last update. A state that hasn't changed is `null`.
 */
export type Update = { 
/**
 * The toolbar, the cursor and the menus.
 */
status: Status | null, 
/**
 * The document as a whole.
 */
document: DocumentState | null, 
/**
 * The layers panel.
 */
layers: LayersState | null, 
/**
 * The inspector.
 */
selection: SelectionState | null, 
/**
 * Why operations were refused, in words for the designer. Each is reported once.
 */
errors: Array<string>, 
/**
 * The guides that [`Message::AddGuide`](crate::Message::AddGuide) has added. Each is reported once.
 */
addedGuides: Array<GuideInfo>, 
/**
 * What [`Command::FitToGuide`] asks of a job. It is reported once.
 */
fit: FitRequest | null, };

/**
 * A file that was saved or exported.
 */
export type Written = { name: string, 
/**
 * The name of the licence notices beside it, if it holds library shapes.
 */
notices: string | null, };
