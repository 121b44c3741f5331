//! What is under the pointer for the tool in hand. It decides the cursor, the hover outline and what a press does.

use inkloom_document::NodeKey;
use inkloom_geometry::{NodeIndex, NodePath, Side};
use kurbo::{Affine, Point, Vec2};

use crate::frame::Frame;
use crate::{Editor, Tool, pick};

/// By how many CSS pixels the pointer may miss a fill or a stroke.
const PAINT_SLACK: f64 = 3.0;
/// How near it must be to a node, a handle or a corner of the selection, in CSS pixels.
pub(crate) const POINT_REACH: f64 = 7.0;
/// How near it must be to a side of the selection, in CSS pixels.
const SIDE_REACH: f64 = 4.0;
/// How far outside a corner it rotates, in CSS pixels.
const ROTATE_REACH: f64 = 24.0;
/// Inside a selection that is narrower than this on screen, a drag always moves it.
const SMALL_SELECTION: f64 = 24.0;

/// The places of a frame's corners and sides, as [`Frame::point`] takes them.
pub(crate) const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];
pub(crate) const SIDES: [Vec2; 4] =
    [Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Nothing,
    /// A corner or a side of the selection's frame.
    Grip(Vec2),
    /// Just outside a corner of the selection's frame.
    Turn,
    /// A layer that isn't a group.
    Leaf(NodeKey),
    /// A node of the shape that is being edited, or one of its handles.
    Node(NodeIndex, Option<Side>),
}

/// The shape whose nodes are being edited.
pub(crate) struct EditedShape {
    pub key: NodeKey,
    pub path: NodePath,
    pub to_world: Affine,
}

impl Editor {
    pub(crate) fn find_target(&self) -> Target {
        let control = match self.tool {
            _ if !self.pointer.is_over_canvas || self.pointer.is_space_held => return Target::Nothing,
            Tool::Select => self.movable_frame().and_then(|frame| self.frame_control(&frame)),
            Tool::Nodes => self.edited_shape().and_then(|shape| self.node_control(&shape)),
            _ => return Target::Nothing,
        };
        control.or_else(|| self.leaf_under_pointer().map(Target::Leaf)).unwrap_or(Target::Nothing)
    }

    pub(crate) fn leaf_under_pointer(&self) -> Option<NodeKey> {
        pick::leaf_at(&self.drawing, self.pointer_in_world(), PAINT_SLACK / self.viewport.zoom())
    }

    /// The selection's frame, unless it is locked.
    pub(crate) fn movable_frame(&self) -> Option<Frame> {
        self.selection_box.frame.filter(|_| !self.selection_box.is_locked)
    }

    pub(crate) fn edited_shape(&self) -> Option<EditedShape> {
        let key = self.selection.only_shape(self.document()).filter(|_| self.tool == Tool::Nodes)?;
        let (outline, to_world) = pick::outline_of(&self.drawing, key).filter(|_| !self.selection_box.is_locked)?;
        to_world.inverse().is_finite().then(|| EditedShape { key, path: NodePath::new(outline), to_world })
    }

    /// The handles that show: those of the selected nodes, and the facing ones of their neighbours.
    pub(crate) fn shown_handles<'a>(
        &'a self,
        path: &'a NodePath,
    ) -> impl Iterator<Item = (NodeIndex, Side, Point)> + 'a {
        let sides = self.selection.nodes.iter().flat_map(|&index| [(index, Side::Before), (index, Side::After)]);
        let with_facing = sides.flat_map(|(index, side)| {
            let other = path.neighbour(index, side).filter(|other| !self.selection.nodes.contains(other));
            std::iter::once((index, side)).chain(other.map(|other| (other, side.opposite())))
        });
        with_facing.filter_map(|(index, side)| Some((index, side, path.get(index)?.handle(side)?)))
    }

    fn node_control(&self, shape: &EditedShape) -> Option<Target> {
        let to_screen = self.view() * shape.to_world;
        let nodes = shape.path.nodes().map(|(index, node)| (Target::Node(index, None), node.point));
        let handles = self.shown_handles(&shape.path).map(|(index, side, end)| (Target::Node(index, Some(side)), end));
        let distances = nodes.chain(handles).map(|(target, at)| (target, (to_screen * at).distance(self.pointer.at)));
        let nearest = distances.min_by(|left, right| left.1.total_cmp(&right.1));
        nearest.filter(|&(_, distance)| distance <= POINT_REACH).map(|(target, _)| target)
    }

    fn frame_control(&self, frame: &Frame) -> Option<Target> {
        // In CSS pixels along the frame's axes: the pointer from the centre, and how far it is outside each pair of sides.
        let at = (frame.to_world.inverse() * self.pointer_in_world() - frame.area.center()) * self.viewport.zoom();
        let size = frame.area.size() * self.viewport.zoom();
        let outside = Vec2::new(at.x.abs() - size.width / 2.0, at.y.abs() - size.height / 2.0);
        let is_inside = outside.x.max(outside.y) <= 0.0;
        let corner = Vec2::new(at.x.signum(), at.y.signum());
        // A side can be taken from within only where that leaves room to take hold of the layer itself.
        let is_on_side = |across: f64, along: f64, extent: f64| {
            along <= 0.0 && across.abs() <= SIDE_REACH && extent > 0.0 && (across > 0.0 || extent >= SMALL_SELECTION)
        };
        if is_inside && size.max_side() < SMALL_SELECTION {
            None
        } else if outside.length() <= POINT_REACH {
            Some(Target::Grip(corner))
        } else if is_on_side(outside.x, outside.y, size.width) {
            Some(Target::Grip(Vec2::new(corner.x, 0.0)))
        } else if is_on_side(outside.y, outside.x, size.height) {
            Some(Target::Grip(Vec2::new(0.0, corner.y)))
        } else {
            let is_beyond_corner = !is_inside && outside.x.min(outside.y) > -POINT_REACH;
            (is_beyond_corner && outside.length() <= ROTATE_REACH).then_some(Target::Turn)
        }
    }
}
