//! The box around some layers, which turns with a single layer.

use inkloom_document::NodeKey;
use inkloom_document::scene::{Content, Item, to_rect};
use kurbo::{Affine, Point, Rect, Shape, Vec2};

use crate::drawing::Drawing;
use crate::edit::transform::is_upright;
use crate::grid::{Grid, round};
use crate::layer;

/// The tight bounds of some layers' geometry, without their strokes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// From the frame's own space to the world. It turns and moves, and never scales.
    pub to_world: Affine,
    pub area: Rect,
}

impl Frame {
    /// `None` if none of the layers is drawn.
    pub fn of(drawing: &Drawing, keys: &[NodeKey]) -> Option<Self> {
        let (document, scene) = (drawing.document(), drawing.scene());
        let angle = if let [only] = keys { angle_of(scene.world_transform(document, *only)) } else { 0.0 };
        let to_world = Affine::rotate(angle);
        let areas = keys.iter().filter_map(|&key| {
            let parent = scene.world_transform(document, layer::parent(document, key));
            bounds(scene.item(key)?, to_world.inverse() * parent)
        });
        let area = areas.reduce(|all, next| all.union(next))?;
        // About its own centre, a turned frame has the same round numbers as it would have upright.
        let center = to_world * area.center();
        let Rect { x0, y0, x1, y1 } = Rect::from_center_size(center, area.size());
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|side| Grid::new(scene.page()).tidy(side));
        let area = Rect::new(x0, y0, x1, y1);
        Some(Self { to_world: Affine::rotate_about(angle, area.center()), area })
    }

    /// Degrees anticlockwise, from just over -180 to 180.
    pub fn rotation(&self) -> f64 {
        let degrees = round(-angle_of(self.to_world).to_degrees(), 3);
        if degrees == -180.0 { 180.0 } else { degrees }
    }

    pub fn center(&self) -> Point {
        self.to_world * self.area.center()
    }

    /// The upright box around the frame, in the world.
    pub fn extent(&self) -> Rect {
        self.to_world.transform_rect_bbox(self.area)
    }

    /// A point in the frame's own space, from (-1, -1) at its top left to (1, 1) at its bottom right.
    pub fn point(&self, place: Vec2) -> Point {
        self.area.center() + Vec2::new(place.x * self.area.width(), place.y * self.area.height()) / 2.0
    }

    /// The change of the world that turns the frame about its centre, to a [`rotation`](Self::rotation) of `degrees`.
    pub fn turning_to(&self, degrees: f64) -> Affine {
        Affine::rotate_about((self.rotation() - degrees).to_radians(), self.center())
    }

    /// The change of the world that scales along the frame's axes, away from its top left corner.
    pub fn stretching(&self, x: f64, y: f64) -> Affine {
        self.scaling(Vec2::new(x, y), self.area.origin())
    }

    /// The change of the world that scales along the frame's axes, about `fixed` in its own space.
    pub fn scaling(&self, factors: Vec2, fixed: Point) -> Affine {
        let around = self.to_world.pre_translate(fixed.to_vec2());
        around * Affine::scale_non_uniform(factors.x, factors.y) * around.inverse()
    }
}

/// How far `transform` turns. A mirror image counts as whichever flip needs the least turning.
fn angle_of(transform: Affine) -> f64 {
    let [a, b, ..] = transform.as_coeffs();
    let angle = if transform.determinant() < 0.0 { (b / a).atan() } else { b.atan2(a) };
    if angle.is_finite() { angle } else { 0.0 }
}

/// The bounds of what `item` shows, in the space that `from_parent` leads to.
fn bounds(item: &Item, from_parent: Affine) -> Option<Rect> {
    let transform = from_parent * item.transform;
    match &*item.content {
        Content::Group(group) => {
            let areas = group.children.iter().filter_map(|child| bounds(child, transform));
            let area = areas.reduce(|all, next| all.union(next))?;
            let clip = group.clip.as_ref().and_then(|clip| bounds(&clip.shapes, transform));
            Some(clip.filter(|clip| clip.overlaps(area)).map_or(area, |clip| clip.intersect(area)))
        }
        Content::Shape(shape) => Some(match shape.path.bounding_box() {
            Some(area) if is_upright(transform) => transform.transform_rect_bbox(to_rect(area)),
            _ => (transform * &shape.outline).bounding_box(),
        }),
        other => other.painted_area().map(|area| transform.transform_rect_bbox(area)),
    }
}
