//! What the editor shows over the artwork. It says what is where, and leaves colours and sizes to whoever draws it.

use inkloom_document::NodeKey;
use inkloom_geometry::{Node, Side, Subpath};
use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use crate::edit::transform::is_upright;
use crate::frame::Frame;
use crate::gesture::{Draw, Gesture, Motion};
use crate::target::{CORNERS, EditedShape, SIDES, Target};
use crate::{Editor, Tool, pick};

/// With more layers selected than this, their outlines would hide the artwork, and only their frame is shown.
const MOST_OUTLINES: usize = 300;
/// A side of the frame that is shorter than this on screen has no room for a grip of its own.
const SHORTEST_GRIPPED_SIDE: f64 = 32.0;

/// One piece of the overlay, in CSS pixels on the canvas.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// The outline of what a click would select.
    Hovered(BezPath),
    /// The outline of something selected or about to be drawn, or a turned frame.
    Outline(BezPath),
    /// An upright frame.
    Box(Rect),
    /// The area that is being dragged out to select.
    Marquee(Rect),
    /// A corner or a side of the frame, which scales it.
    Grip(Point),
    /// A node of a path.
    Node {
        /// Where it is.
        at: Point,
        /// Whether it is selected.
        selected: bool,
    },
    /// A node's handle.
    Handle {
        /// Where the node is.
        node: Point,
        /// Where the handle ends.
        end: Point,
    },
}

impl Editor {
    /// What to draw over the scene, back to front.
    pub fn overlay(&self) -> Vec<Cue> {
        let mut cues: Vec<_> =
            self.hovered_layer().and_then(|key| self.outline(key)).map(Cue::Hovered).into_iter().collect();
        match (&self.gesture, self.tool) {
            // A move is judged by eye, so nothing covers it.
            (Some(Gesture::Transform(transform)), _) if transform.motion == Motion::Move => {}
            (Some(Gesture::Transform(_)), _) => self.show_frame(&mut cues),
            (Some(Gesture::Nodes(drag)), _) => self.show_nodes(&drag.shape, &mut cues),
            (Some(Gesture::Draw(Draw { area: Some(area), .. })), _) => {
                cues.push(Cue::Box(self.view().transform_rect_bbox(*area)));
            }
            (_, Tool::Pen) => self.show_pen(&mut cues),
            _ => self.show_selection(&mut cues),
        }
        if let Some(Gesture::Marquee(marquee)) = &self.gesture {
            cues.push(Cue::Marquee(self.view().transform_rect_bbox(marquee.area(self))));
        }
        cues
    }

    fn hovered_layer(&self) -> Option<NodeKey> {
        let on_canvas = match self.target {
            Target::Leaf(leaf) if self.gesture.is_none() && self.drawing.is_layer(leaf) => {
                Some(self.clicked_layer(leaf))
            }
            _ => None,
        };
        let key = on_canvas.or(self.hovered_row.filter(|&key| self.drawing.is_layer(key)));
        key.filter(|&key| !self.selection.contains(key))
    }

    /// A shape's own outline, or the frame of any other layer.
    fn outline(&self, key: NodeKey) -> Option<BezPath> {
        match pick::outline_of(&self.drawing, key) {
            Some((outline, to_world)) => Some((self.view() * to_world) * outline),
            None => {
                Frame::of(&self.drawing, &[key]).map(|frame| (self.view() * frame.to_world) * frame.area.to_path(0.0))
            }
        }
    }

    fn show_selection(&self, cues: &mut Vec<Cue>) {
        if let Some(shape) = self.edited_shape() {
            return self.show_nodes(&shape, cues);
        }
        let is_just_frame = self.selection.only().is_some() && self.selection.only_shape(self.document()).is_none();
        if self.selected().len() <= MOST_OUTLINES && !is_just_frame {
            cues.extend(self.selected().iter().filter_map(|&key| self.outline(key)).map(Cue::Outline));
        }
        self.show_frame(cues);
    }

    fn show_frame(&self, cues: &mut Vec<Cue>) {
        let Some(frame) = self.selection_box.frame else { return };
        let to_screen = self.view() * frame.to_world;
        cues.push(if is_upright(to_screen) {
            Cue::Box(to_screen.transform_rect_bbox(frame.area))
        } else {
            Cue::Outline(to_screen * frame.area.to_path(0.0))
        });
        if self.tool == Tool::Select && !self.selection_box.is_locked {
            let size = frame.area.size() * self.viewport.zoom();
            let has_room = |side: &Vec2| {
                size.min_side() > 0.0 && if side.x == 0.0 { size.width } else { size.height } >= SHORTEST_GRIPPED_SIDE
            };
            let grips = CORNERS.into_iter().chain(SIDES.into_iter().filter(has_room));
            cues.extend(grips.map(|place| Cue::Grip(to_screen * frame.point(place))));
        }
    }

    fn show_nodes(&self, EditedShape { path, to_world, .. }: &EditedShape, cues: &mut Vec<Cue>) {
        let to_screen = self.view() * *to_world;
        cues.push(Cue::Outline(to_screen * path.to_path()));
        cues.extend(self.shown_handles(path).filter_map(|(index, side, _)| handle(path.get(index)?, side, to_screen)));
        let nodes = path.nodes().map(|(index, node)| (to_screen * node.point, self.selection.nodes.contains(&index)));
        let in_view = nodes.filter(|&(at, _)| self.viewport.area().contains(at));
        cues.extend(in_view.map(|(at, selected)| Cue::Node { at, selected }));
    }

    /// The path so far, with the segment that the next click would add.
    fn show_pen(&self, cues: &mut Vec<Cue>) {
        let (view, mut ahead) = (self.view(), self.pen.clone());
        let is_aiming = self.gesture.is_none() && self.pointer.is_over_canvas && !self.pointer.is_space_held;
        if is_aiming && self.would_close_path() {
            ahead.closed = true;
        } else if is_aiming {
            ahead.nodes.push(Node::corner(self.pen_point()));
        }
        let Subpath { nodes, closed } = &self.pen;
        cues.extend((ahead.nodes.len() > 1).then(|| Cue::Outline(view * ahead.to_path())));
        let current = if *closed { 0 } else { nodes.len().saturating_sub(1) };
        let sides = nodes.get(current).into_iter().flat_map(|node| [(node, Side::Before), (node, Side::After)]);
        cues.extend(sides.filter_map(|(node, side)| handle(node, side, view)));
        let node = |(index, node): (usize, &Node)| Cue::Node {
            at: view * node.point,
            selected: index == current && self.is_drawing_path(),
        };
        cues.extend(ahead.nodes.iter().enumerate().map(node));
    }
}

fn handle(node: &Node, side: Side, to_screen: Affine) -> Option<Cue> {
    Some(Cue::Handle { node: to_screen * node.point, end: to_screen * node.handle(side)? })
}
