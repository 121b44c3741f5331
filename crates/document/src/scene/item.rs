//! What a scene is made of: a persistent tree, in which an edit replaces only the items on its way to the root.
//!
//! Paints, strokes and images are usvg's own resolved types, with every unit in the item's own space.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};
use usvg::tiny_skia_path::{self, PathSegment};

use crate::{GuideId, NodeKey};

/// Something drawn. While its `Arc` is the same, so is everything about it.
#[derive(Clone, Debug)]
pub struct Item {
    /// The element that this item draws. The inner parts of text, `<use>` and markers have none.
    pub key: Option<NodeKey>,
    /// From the content's space to the parent's.
    pub transform: Affine,
    /// All that the item may paint, strokes and filters included, in the parent's space. `None` if that is nothing.
    pub bounds: Option<Rect>,
    /// What is drawn. Moving an item keeps this `Arc`, so caches of meshes and textures can be keyed on it.
    pub content: Arc<Content>,
}

/// What an [`Item`] draws.
#[derive(Debug)]
pub enum Content {
    /// Other items.
    Group(Group),
    /// A filled or stroked path, which may be invisible. Text is a group of these.
    Shape(Shape),
    /// A raster, covering the rectangle from the origin to its size. An SVG in an `<image>` is a group.
    Image(Box<usvg::Image>),
    /// A guide, which isn't part of the artwork: see [`Scene::guides`](super::Scene::guides).
    Guide {
        /// Its pixels.
        id: GuideId,
        /// Where they are.
        area: Rect,
    },
}

/// A path with its paints.
#[derive(Debug)]
pub struct Shape {
    /// The geometry, with basic shapes and arcs turned into Béziers.
    pub outline: BezPath,
    /// The fill, the stroke and their order. Its `abs_transform` and absolute boxes go stale: use the items'.
    pub path: usvg::Path,
}

/// Items drawn back to front, and what happens to them as a whole.
#[derive(Clone, Debug)]
pub struct Group {
    /// The items.
    pub children: Vec<Arc<Item>>,
    /// From 0 to 1.
    pub opacity: f32,
    /// How the group mixes with what is under it.
    pub blend_mode: usvg::BlendMode,
    /// Whether blend modes inside the group see only the group.
    pub isolate: bool,
    /// The clip, in the children's space.
    pub clip: Option<Arc<Clip>>,
    /// Set when the group has a filter or a mask: the whole group as usvg has it, with its children, opacity, clip,
    /// blend mode and the transform that it had then. `children` remain, for picking.
    pub effect: Option<Arc<usvg::Node>>,
}

impl Group {
    /// A group that does nothing to its children.
    pub fn plain(children: Vec<Arc<Item>>) -> Self {
        Self { children, opacity: 1.0, blend_mode: usvg::BlendMode::Normal, isolate: false, clip: None, effect: None }
    }

    /// Whether the group does nothing to its children.
    pub fn is_plain(&self) -> bool {
        self.opacity == 1.0
            && self.blend_mode == usvg::BlendMode::Normal
            && !self.isolate
            && self.clip.is_none()
            && self.effect.is_none()
    }
}

/// The union of some shapes' fills, each of which may be clipped in turn.
#[derive(Debug)]
pub struct Clip {
    /// The shapes, in the space of what they clip.
    pub shapes: Arc<Item>,
    /// A further clip on the same content, in the same space.
    pub clip: Option<Arc<Clip>>,
}

impl Item {
    pub(super) fn new(key: Option<NodeKey>, transform: Affine, content: Arc<Content>) -> Self {
        let bounds = content.painted_area().map(|area| transform.transform_rect_bbox(area));
        Self { key, transform, bounds, content }
    }

    /// The items inside this one.
    pub fn children(&self) -> &[Arc<Item>] {
        self.group().map_or(&[], |group| &group.children)
    }

    /// The content, if it is a group.
    pub fn group(&self) -> Option<&Group> {
        if let Content::Group(group) = &*self.content { Some(group) } else { None }
    }
}

impl Shape {
    /// usvg's box of a stroke is up to a quarter of a unit short along curves, and leaves out the caps of dashes.
    /// Both show when zoomed in, so it is trusted only for mitres.
    fn painted_area(&self) -> Option<Rect> {
        let filled = to_rect(self.path.bounding_box()?);
        let Some(stroke) = self.path.stroke() else { return Some(filled) };
        let corner = if stroke.linecap() == usvg::LineCap::Square { std::f64::consts::SQRT_2 } else { 1.0 };
        let reach = f64::from(stroke.width().get()) / 2.0 * corner;
        let has_mitres = matches!(stroke.linejoin(), usvg::LineJoin::Miter | usvg::LineJoin::MiterClip);
        let mitred = has_mitres.then(|| self.path.stroke_bounding_box()).flatten().map_or(filled, to_rect);
        Some(filled.inflate(reach, reach).union(mitred))
    }
}

impl Content {
    /// All that this may paint, in its own space. Clips aren't taken off.
    pub fn painted_area(&self) -> Option<Rect> {
        match self {
            Self::Group(group) => match group.effect.as_deref() {
                Some(usvg::Node::Group(effect)) => effect.layer_bounding_box().map(|area| to_rect(area.to_rect())),
                _ => group.children.iter().filter_map(|child| child.bounds).reduce(|all, next| all.union(next)),
            },
            Self::Shape(shape) => shape.painted_area(),
            Self::Image(image) => Some(Rect::new(0.0, 0.0, image.size().width().into(), image.size().height().into())),
            Self::Guide { area, .. } => Some(*area),
        }
    }
}

/// usvg's transform as kurbo's.
pub fn to_affine(transform: usvg::Transform) -> Affine {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

/// usvg's rectangle as kurbo's.
pub fn to_rect(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

/// usvg's path as kurbo's.
pub fn to_outline(path: &tiny_skia_path::Path) -> BezPath {
    let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let mut outline = BezPath::with_capacity(path.len());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => outline.move_to(point(to)),
            PathSegment::LineTo(to) => outline.line_to(point(to)),
            PathSegment::QuadTo(control, to) => outline.quad_to(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => outline.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => outline.close_path(),
        }
    }
    outline
}
