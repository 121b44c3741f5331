//! Moving, scaling and rotating the selection.
//!
//! While the pointer moves, only the transforms of the scene's items change. The document is edited once, at the end.

use inkloom_document::NodeKey;
use kurbo::{Affine, Point, Vec2};

use crate::edit::reshape::{Strokes, reshape};
use crate::edit::{Draft, arrange};
use crate::error::Result;
use crate::frame::Frame;
use crate::grid::{Step, constrain};
use crate::{Editor, layer};

/// The most shapes that can be resolved anew for each frame of a drag.
const MOST_SHAPES_DRAFTED: usize = 300;

/// The degrees that a rotation snaps to: with Shift, by itself, and with Ctrl.
const COARSE_TURN: f64 = 15.0;
const PLAIN_TURN: f64 = 1.0;
const FINE_TURN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    Move,
    /// By a corner or a side, as [`Frame::point`] takes it.
    Scale(Vec2),
    Rotate,
}

pub(crate) struct Transform {
    pub motion: Motion,
    origin: Point,
    frame: Frame,
    /// Back to front.
    keys: Vec<NodeKey>,
    /// The items to move, or nothing if each frame is drafted.
    items: Vec<MovedItem>,
    /// What was last shown: the change, whether copies stayed behind, and the drawing's generation then.
    shown: (Affine, bool, u64),
}

struct MovedItem {
    key: NodeKey,
    transform: Affine,
    parent_to_world: Affine,
}

impl Transform {
    pub fn begin(editor: &Editor, origin: Point, motion: Motion) -> Option<Self> {
        let (document, scene, frame) = (editor.document(), editor.scene(), editor.movable_frame()?);
        let keys = editor.selection.in_paint_order(document);
        let moved = |&key: &NodeKey| {
            let parent_to_world = scene.world_transform(document, layer::parent(document, key));
            Some(MovedItem { key, transform: scene.item(key)?.transform, parent_to_world })
        };
        let items =
            if is_drafted(editor, &keys, motion) { Vec::new() } else { keys.iter().filter_map(moved).collect() };
        Some(Self { motion, origin, frame, keys, items, shown: (Affine::IDENTITY, false, editor.drawing.generation()) })
    }

    pub fn drag(&mut self, editor: &mut Editor) -> Result {
        let (change, copies, generation) = (self.change(editor), self.copies(editor), editor.drawing.generation());
        if self.shown == (change, copies, generation) {
            return Ok(());
        }
        // The copies stand still while the originals move, which looks the same as the other way round.
        if self.items.is_empty() {
            editor
                .drawing
                .show(|draft| self.copy(draft, copies).and_then(|_| self.reshape(draft, &self.keys, change)))?;
        } else {
            if (self.shown.1, self.shown.2) != (copies, generation) {
                editor.drawing.show(|draft| self.copy(draft, copies).map(drop))?;
            }
            let moved =
                |item: &MovedItem| item.parent_to_world.inverse() * change * item.parent_to_world * item.transform;
            editor.drawing.set_transforms(self.items.iter().map(|item| (item.key, moved(item))));
        }
        self.shown = (change, copies, editor.drawing.generation());
        editor.selection_box.frame = Some(self.changed_frame(change));
        Ok(())
    }

    pub fn finish(self, editor: &mut Editor) -> Result {
        let (change, copies, _) = self.shown;
        let label = match self.motion {
            Motion::Move if copies => "Duplicate",
            Motion::Move => "Move",
            Motion::Scale(_) => "Resize",
            Motion::Rotate => "Rotate",
        };
        self.put_back(editor);
        editor.commit_and_select(label, |draft| {
            let keys = self.copy(draft, copies)?;
            self.reshape(draft, &keys, change).map(|()| keys)
        })
    }

    /// Gives the scene's items, and the frame, the places that the document has for them.
    pub fn put_back(&self, editor: &mut Editor) {
        editor.drawing.set_transforms(self.items.iter().map(|item| (item.key, item.transform)));
        editor.selection_box.frame = Some(self.frame);
    }

    fn copies(&self, editor: &Editor) -> bool {
        self.motion == Motion::Move && editor.pointer.modifiers.alt
    }

    /// The copies if there are to be any, and else the originals.
    fn copy(&self, draft: &mut Draft, copies: bool) -> Result<Vec<NodeKey>> {
        if copies { arrange::duplicate(draft, &self.keys) } else { Ok(self.keys.clone()) }
    }

    fn reshape(&self, draft: &mut Draft, keys: &[NodeKey], change: Affine) -> Result {
        reshape(
            draft,
            keys,
            change,
            if matches!(self.motion, Motion::Scale(_)) { Strokes::Keep } else { Strokes::Scale },
        )
    }

    fn changed_frame(&self, change: Affine) -> Frame {
        let Frame { to_world, area } = self.frame;
        match self.motion {
            Motion::Scale(_) => {
                Frame { to_world, area: (to_world.inverse() * change * to_world).transform_rect_bbox(area) }
            }
            Motion::Move | Motion::Rotate => Frame { to_world: change * to_world, area },
        }
    }

    /// The transform of the world that the gesture has come to.
    fn change(&self, editor: &Editor) -> Affine {
        let (at, modifiers) = (editor.pointer_in_world(), editor.pointer.modifiers);
        match self.motion {
            // The distance snaps, not the place, so that artwork which was on the grid stays on it.
            Motion::Move if modifiers.shift => {
                Affine::translate(editor.step().snap_vector(constrain(at - self.origin)))
            }
            Motion::Move => Affine::translate(editor.step().snap_vector(at - self.origin)),
            Motion::Scale(grip) => self.scaling(editor, grip),
            Motion::Rotate => {
                let (center, start) = (self.frame.center(), self.frame.rotation());
                let turned = ((self.origin - center).atan2() - (at - center).atan2()).to_degrees();
                let step = if modifiers.shift {
                    COARSE_TURN
                } else if modifiers.ctrl {
                    FINE_TURN
                } else {
                    PLAIN_TURN
                };
                self.frame.turning_to(Step(step).snap(start + turned))
            }
        }
    }

    fn scaling(&self, editor: &Editor, grip: Vec2) -> Affine {
        let (frame, modifiers, step) = (&self.frame, editor.pointer.modifiers, editor.step());
        let (held, fixed) = (frame.point(grip), frame.point(if modifiers.alt { Vec2::ZERO } else { -grip }));
        let from_world = frame.to_world.inverse();
        let dragged = held + (from_world * editor.pointer_in_world() - from_world * self.origin);
        // An upright side lands on the grid. A turned one can't, so its length snaps instead.
        let reach =
            if frame.rotation() == 0.0 { step.snap_point(dragged) - fixed } else { step.snap_vector(dragged - fixed) };
        let factor = |new: f64, old: f64| {
            (old != 0.0).then(|| if new.abs() < step.0 / 2.0 { step.0 / old.abs() } else { new / old })
        };
        let before = Vec2::new((held.x - fixed.x) * grip.x.abs(), (held.y - fixed.y) * grip.y.abs());
        let (x, y) = (factor(reach.x, before.x), factor(reach.y, before.y));
        let even = x.into_iter().chain(y).map(f64::abs).reduce(f64::max).filter(|_| modifiers.shift);
        let [x, y] = [x, y].map(|own| own.unwrap_or(1.0)).map(|own| even.map_or(own, |even| even.copysign(own)));
        frame.scaling(Vec2::new(x, y), fixed)
    }
}

/// Whether each frame must draft the real edit. A transform can't show a stroke that keeps its width, nor the linked
/// copies of a layer; where drafting those would be too slow, they catch up when the drag ends.
fn is_drafted(editor: &Editor, keys: &[NodeKey], motion: Motion) -> bool {
    let (document, scene) = (editor.document(), editor.scene());
    let is_small = |keys: &[NodeKey]| layer::leaves(document, keys).nth(MOST_SHAPES_DRAFTED).is_none();
    let has_effect = |key| scene.item(key).and_then(|item| item.group()).is_some_and(|group| group.effect.is_some());
    if keys.iter().all(|&key| scene.can_move_alone(document, key)) {
        matches!(motion, Motion::Scale(_)) && is_small(keys)
    } else {
        // Inside a filter or a mask, a transform shows nothing at all.
        is_small(&[NodeKey::ROOT]) || editor.selection.entered().any(has_effect)
    }
}
