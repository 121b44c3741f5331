//! The editor's state, and the way from a message to whatever handles it.

use inkloom_document::{Change, Document, NodeKey, Resources, Scene};
use inkloom_geometry::Subpath;
use kurbo::{Affine, Insets, Point, Size, Vec2};
use rustc_hash::FxHashMap;

use crate::assist::Assist;
use crate::drawing::Drawing;
use crate::edit::{Draft, page};
use crate::error::{EditorError, Result};
use crate::frame::Frame;
use crate::gesture::Gesture;
use crate::grid::{Grid, Step};
use crate::panels::Panels;
use crate::selection::{Generations, Selection};
use crate::target::Target;
use crate::viewport::Viewport;
use crate::{Message, Modifiers, Property, Tool, layer};

/// No screen is this large. Past it, a message's arithmetic could overflow.
const FARTHEST_PIXEL: f64 = 1e9;

/// One open document, with the tools that work on it.
pub struct Editor {
    pub(crate) drawing: Drawing,
    pub(crate) viewport: Viewport,
    pub(crate) selection: Selection,
    pub(crate) selection_box: SelectionBox,
    pub(crate) tool: Tool,
    pub(crate) pointer: Pointer,
    /// What a press would take hold of.
    pub(crate) target: Target,
    /// The layer whose row in the panel is under the pointer.
    pub(crate) hovered_row: Option<NodeKey>,
    /// What the button that is down is doing.
    pub(crate) gesture: Option<Gesture>,
    /// The path that the pen is drawing, in the world. It has no nodes when there is none.
    pub(crate) pen: Subpath,
    /// The inspector's live edit.
    pub(crate) scrub: Option<Property>,
    pub(crate) assist: Assist,
    pub(crate) panels: Panels,
    /// For each undo step, by the state that it made, the selection on its far side from the present.
    selections: FxHashMap<u32, Vec<NodeKey>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    /// In CSS pixels.
    pub at: Point,
    pub is_over_canvas: bool,
    pub modifiers: Modifiers,
    pub is_space_held: bool,
}

/// The selection's frame, which is costly to find for many layers and so is kept.
#[derive(Default)]
pub(crate) struct SelectionBox {
    pub frame: Option<Frame>,
    /// Whether a selected layer is locked, so that the canvas offers no way to move it.
    pub is_locked: bool,
    found_for: Option<Generations>,
}

impl Editor {
    /// The text of a new document: an empty icon.
    pub const BLANK: &str =
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"24\" height=\"24\" viewBox=\"0 0 24 24\">\n</svg>\n";

    /// An editor for the document in `text`, with its page fitted in the view.
    pub fn open(text: &str, resources: Box<dyn Resources>) -> Result<Self> {
        let drawing = Drawing::open(text, resources)?;
        Ok(Self {
            viewport: Viewport::new(drawing.scene().page()),
            panels: Panels::new(&drawing),
            drawing,
            selection: Selection::default(),
            selection_box: SelectionBox::default(),
            tool: Tool::default(),
            pointer: Pointer::default(),
            target: Target::Nothing,
            hovered_row: None,
            gesture: None,
            pen: Subpath::default(),
            scrub: None,
            assist: Assist::default(),
            selections: FxHashMap::default(),
        })
    }

    /// Opens another document in the same window. On failure, nothing changes.
    pub fn replace_document(&mut self, text: &str, resources: Box<dyn Resources>) -> Result {
        let old = std::mem::replace(self, Self::open(text, resources)?);
        self.panels.layers.window = old.panels.layers.window;
        self.viewport = old.viewport;
        self.viewport.set_page(self.drawing.scene().page());
        self.viewport.fit_page();
        Ok(())
    }

    /// Draws the same document with other fonts and linked images.
    pub fn set_resources(&mut self, resources: Box<dyn Resources>) -> Result {
        self.drawing.set_resources(resources)?;
        self.settle()
    }

    /// Gives the size of the canvas, in CSS pixels. A page that was fitted stays fitted.
    pub fn resize(&mut self, size: Size) {
        if size.is_finite() && size.min_side() > 0.0 {
            self.viewport.resize(size);
        }
    }

    /// The document, with any unfinished gesture and any preview in it.
    pub fn document(&self) -> &Document {
        self.drawing.document()
    }

    /// What to draw.
    pub fn scene(&self) -> &Scene {
        self.drawing.scene()
    }

    /// From the scene's world to CSS pixels on the canvas.
    pub fn view(&self) -> Affine {
        self.viewport.transform()
    }

    /// The selected layers.
    pub fn selected(&self) -> &[NodeKey] {
        self.selection.keys()
    }

    /// The changes since the last call. A copy of the document that replays them has the same text and keys.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.drawing.take_changes()
    }

    /// Handles a message. If it is refused, the document stays as it was and the next update says why.
    pub fn send(&mut self, message: Message) {
        let outcomes = [self.handle(message), self.settle()];
        self.panels.errors.extend(outcomes.iter().filter_map(|outcome| Some(outcome.as_ref().err()?.to_string())));
        if !self.is_busy() {
            std::mem::take(&mut self.assist.waiting).into_iter().for_each(|message| self.send(message));
        }
    }

    fn handle(&mut self, message: Message) -> Result {
        if message.numbers().iter().any(|number| !(..=FARTHEST_PIXEL).contains(&number.abs())) {
            return Err(EditorError::OutOfRange("a position is missing or out of range"));
        }
        match message {
            Message::PointerDown { x, y, button, modifiers, clicks } => {
                self.point_at(x, y, modifiers);
                return self.press(button, clicks);
            }
            Message::PointerMove { x, y, modifiers } => self.point_at(x, y, modifiers),
            Message::PointerUp { x, y, modifiers } => {
                self.point_at(x, y, modifiers);
                return self.release();
            }
            Message::PointerLeave => self.pointer.is_over_canvas = false,
            Message::PointerCancel => return self.cancel_gesture(),
            Message::Modifiers { modifiers } => self.pointer.modifiers = modifiers,
            Message::Space { held } => self.pointer.is_space_held = held,
            Message::Pan { dx, dy } => self.viewport.pan(-Vec2::new(dx, dy)),
            Message::Zoom { x, y, factor } => self.viewport.zoom_about(self.viewport.zoom() * factor, Point::new(x, y)),
            Message::Covered { top, right, bottom, left } => {
                self.viewport.cover(Insets::new(left, top, right, bottom));
                // The drawing mustn't jump under the designer's hand.
                if self.gesture.is_none() && !self.is_drawing_path() {
                    self.viewport.follow();
                }
            }
            Message::Command { command } => return self.run(command),
            Message::ShowLayers { start, count } => self.panels.layers.window = (start, count),
            Message::Layer { key, action } => return self.act_on_layer(key, action),
            Message::HoverLayer { key } => self.hovered_row = key,
            Message::Set { property, live } => return self.set_property(property, live),
            Message::Preview { candidate } => return self.preview(candidate),
            Message::AddGuide { .. } | Message::Place { .. } | Message::Fitted { .. } if self.is_busy() => {
                self.assist.waiting.push(message);
            }
            Message::AddGuide { id, width, height, name } => return self.add_guide(id, width, height, &name),
            Message::Place { candidate } => return self.place(&candidate),
            Message::Fitted { sketch } => return self.take_fit(&sketch),
        }
        self.drag()
    }

    fn point_at(&mut self, x: f64, y: f64, modifiers: Modifiers) {
        self.pointer = Pointer { at: Point::new(x, y), is_over_canvas: true, modifiers, ..self.pointer };
    }

    /// Brings up to date all that follows from the document, the selection and the pointer.
    fn settle(&mut self) -> Result {
        let previewed = self.restore_preview();
        if self.viewport.set_page(self.scene().page()) && page::is_declared(self.document()) {
            self.viewport.fit_page();
        }
        // A transform keeps the frame up to date itself.
        if !matches!(self.gesture, Some(Gesture::Transform(_))) {
            self.measure_selection();
        }
        if self.gesture.is_none() {
            self.target = self.find_target();
        }
        previewed
    }

    pub(crate) fn measure_selection(&mut self) {
        let found_for = Some(self.selection.generations(&self.drawing));
        if self.selection_box.found_for != found_for {
            let (document, keys) = (self.document(), self.selected());
            let is_locked =
                keys.iter().copied().chain(self.selection.entered()).any(|key| layer::is_locked(document, key));
            self.selection_box = SelectionBox { frame: Frame::of(&self.drawing, keys), is_locked, found_for };
        }
    }

    /// Whether a drag or a scrub is under way, which was worked out from the document as it was when it began.
    fn is_busy(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| !matches!(gesture, Gesture::Pan { .. })) || self.scrub.is_some()
    }

    pub(crate) fn is_drawing_path(&self) -> bool {
        !self.pen.nodes.is_empty()
    }

    /// Ends whatever is unfinished, before something else edits the document: a drag is dropped and the rest is kept.
    pub(crate) fn conclude(&mut self) -> Result {
        self.cancel_gesture()?;
        self.finish_scrub()?;
        self.finish_path()
    }

    /// Drafts again whatever is unfinished, after something else has replaced the draft.
    pub(crate) fn show_unfinished(&mut self) -> Result {
        self.show_scrub()?;
        self.show_path()?;
        self.drag()
    }

    /// Makes `edit` one undo step, and selects the layers that it returns.
    pub(crate) fn commit_and_select(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Draft) -> Result<Vec<NodeKey>>,
    ) -> Result {
        let (state, before) = (self.document().state(), self.selected().to_vec());
        let after = self.drawing.commit(label, edit)?;
        if self.document().state() != state {
            self.selections.insert(self.document().state(), before);
        }
        self.select(after);
        Ok(())
    }

    /// Makes `edit` one undo step.
    pub(crate) fn commit(&mut self, label: &str, edit: impl FnOnce(&mut Draft) -> Result) -> Result {
        let selected = self.selected().to_vec();
        self.commit_and_select(label, |draft| edit(draft).map(|()| selected))
    }

    /// Undoes or redoes a step, and brings back the selection that went with that.
    pub(crate) fn travel(&mut self, change: Change) -> Result {
        let before = self.document().state();
        self.drawing.travel(change)?;
        let step = before.max(self.document().state());
        let restored = self.selections.insert(step, self.selected().to_vec());
        self.select(restored.unwrap_or_default());
        Ok(())
    }

    pub(crate) fn select(&mut self, keys: impl IntoIterator<Item = NodeKey>) {
        self.selection.set(&self.drawing, keys);
    }

    pub(crate) fn grid(&self) -> Grid {
        Grid::new(self.scene().page())
    }

    /// What drags snap to. Ctrl frees them from all but short numbers.
    pub(crate) fn step(&self) -> Step {
        self.grid().step(self.viewport.zoom(), self.pointer.modifiers.ctrl)
    }

    /// Where the pointer is in the world.
    pub(crate) fn pointer_in_world(&self) -> Point {
        self.viewport.to_world(self.pointer.at)
    }
}
