//! The display list: what of a scene is in view, placed on the plane, with a layer only where one is needed.

use std::sync::Arc;

use inkloom_document::scene::{Clip, Content, Group, Item};
use inkloom_document::usvg::{self, BlendMode, PaintOrder};
use kurbo::{Affine, PathEl, Rect};

use super::coverage::Part;
use super::shapes::PlacedPart;

/// How far past its bounds an item may paint, in pixels: a hairline is widened, and its mitres with it.
const BLEED: f64 = 2.0;

/// One thing to draw.
pub struct Node<'a> {
    /// The whole pixels of the plane that it may touch.
    pub bounds: Rect,
    pub opacity: f32,
    pub kind: Kind<'a>,
}

/// What a node draws. Transforms lead to the plane.
pub enum Kind<'a> {
    Shape(PlacedPart<'a>),
    Image(&'a usvg::Image, Affine),
    /// A group with a filter or a mask. The transform starts from its children's space.
    Effect(&'a Arc<usvg::Node>, Affine),
    /// Nodes drawn apart, and then put onto what is under them as one.
    Layer(Vec<Node<'a>>, BlendMode),
    /// Nodes drawn apart, outside which everything so far in the layer is erased.
    Clip(Vec<Node<'a>>),
}

/// The whole pixels that `item` may touch. `to_plane` starts from the space that it is in.
pub fn reach(item: &Item, to_plane: Affine) -> Option<Rect> {
    Some(to_plane.transform_rect_bbox(item.bounds?).inflate(BLEED, BLEED).expand()).filter(Rect::is_finite)
}

/// Whether two areas share a pixel.
pub fn meet(first: Rect, second: Rect) -> bool {
    first.x0 < second.x1 && second.x0 < first.x1 && first.y0 < second.y1 && second.y0 < first.y1
}

/// How deeply layers and clips are nested in `nodes`.
pub fn depth(nodes: &[Node]) -> usize {
    let depths = nodes.iter().map(|node| match &node.kind {
        Kind::Layer(inner, _) | Kind::Clip(inner) => 1 + depth(inner),
        _ => 0,
    });
    depths.max().unwrap_or(0)
}

/// What `root` draws in any of `areas`, back to front.
pub fn list<'a>(root: &'a Item, to_plane: Affine, areas: &[Rect]) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    if let Some(hull) = hull(areas.iter().copied()) {
        Lister { areas, hull }.item(root, to_plane, &mut nodes);
    }
    nodes
}

fn hull(areas: impl Iterator<Item = Rect>) -> Option<Rect> {
    areas.reduce(|all, next| all.union(next))
}

fn bounds_of(nodes: &[Node]) -> Option<Rect> {
    hull(nodes.iter().map(|node| node.bounds))
}

struct Lister<'a> {
    areas: &'a [Rect],
    hull: Rect,
}

impl Lister<'_> {
    fn item<'a>(&self, item: &'a Item, outer: Affine, nodes: &mut Vec<Node<'a>>) {
        let is_wanted = |bounds: &Rect| self.areas.iter().any(|&area| meet(area, *bounds));
        let Some(bounds) = reach(item, outer).filter(is_wanted) else { return };
        let transform = outer * item.transform;
        if !transform.determinant().is_normal() {
            return;
        }
        let node = |kind| Node { bounds, opacity: 1.0, kind };
        match &*item.content {
            Content::Shape(shape) if shape.path.is_visible() => {
                let parts = match shape.path.paint_order() {
                    PaintOrder::FillAndStroke => [Part::Fill, Part::Stroke],
                    PaintOrder::StrokeAndFill => [Part::Stroke, Part::Fill],
                };
                let placed = parts.map(|part| PlacedPart { content: &item.content, shape, part, transform });
                nodes.extend(placed.into_iter().filter(|part| part.paint().is_some()).map(Kind::Shape).map(node));
            }
            Content::Image(image) if image.is_visible() => nodes.push(node(Kind::Image(image, transform))),
            // An effect's picture already has the group's opacity and clip.
            Content::Group(Group { effect: Some(effect), blend_mode, .. }) => {
                add_layer(vec![node(Kind::Effect(effect, transform))], 1.0, *blend_mode, nodes);
            }
            Content::Group(group) if group.is_plain() => self.children(group, transform, nodes),
            Content::Group(group) => {
                let mut inner = Vec::new();
                self.children(group, transform, &mut inner);
                self.clip(group.clip.as_deref(), transform, &mut inner);
                add_layer(inner, group.opacity, group.blend_mode, nodes);
            }
            _ => {}
        }
    }

    fn children<'a>(&self, group: &'a Group, transform: Affine, nodes: &mut Vec<Node<'a>>) {
        // Most children of a large group are far away, and this test spares them a transform.
        let near = transform.inverse().transform_rect_bbox(self.hull.inflate(BLEED, BLEED));
        for child in group.children.iter().filter(|child| child.bounds.is_some_and(|bounds| bounds.overlaps(near))) {
            self.item(child, transform, nodes);
        }
    }

    /// Ends `nodes`, the contents of a layer, with `clip` and the clips on it.
    fn clip<'a>(&self, clip: Option<&'a Clip>, transform: Affine, nodes: &mut Vec<Node<'a>>) {
        for clip in std::iter::successors(clip, |clip| clip.clip.as_deref()) {
            let Some(bounds) = bounds_of(nodes) else { return };
            let mut shapes = Vec::new();
            self.item(&clip.shapes, transform, &mut shapes);
            if shapes.is_empty() {
                nodes.clear();
            } else if !shapes.iter().any(|shape| encloses(shape, bounds.intersect(self.hull))) {
                nodes.push(Node { bounds, opacity: 1.0, kind: Kind::Clip(shapes) });
            }
        }
    }
}

/// Adds `inner` to `nodes` as a layer, or as it is where that looks the same.
fn add_layer<'a>(mut inner: Vec<Node<'a>>, opacity: f32, mode: BlendMode, nodes: &mut Vec<Node<'a>>) {
    let Some(mut bounds) = bounds_of(&inner).filter(|_| opacity > 0.0) else { return };
    let mut needs_layer = mode != BlendMode::Normal || (opacity < 1.0 && inner.len() > 1);
    for node in &inner {
        match &node.kind {
            Kind::Clip(shapes) => {
                (bounds, needs_layer) = (bounds.intersect(bounds_of(shapes).unwrap_or_default()), true);
            }
            Kind::Layer(_, mode) => needs_layer |= *mode != BlendMode::Normal,
            _ => {}
        }
    }
    if !needs_layer {
        inner.iter_mut().for_each(|node| node.opacity *= opacity);
        nodes.append(&mut inner);
    } else if !bounds.is_zero_area() {
        nodes.push(Node { bounds, opacity, kind: Kind::Layer(inner, mode) });
    }
}

/// Whether `node` is an upright rectangle around `area`. Exporters clip each frame to one, mostly to no effect.
fn encloses(node: &Node, area: Rect) -> bool {
    let Kind::Shape(PlacedPart { shape, part: Part::Fill, transform, .. }) = node.kind else { return false };
    let [PathEl::MoveTo(a), PathEl::LineTo(b), PathEl::LineTo(c), PathEl::LineTo(d), ref rest @ ..] =
        *shape.outline.elements()
    else {
        return false;
    };
    let is_closed = rest.iter().all(|element| [PathEl::ClosePath, PathEl::LineTo(a)].contains(element));
    let [a, b, c, d] = [a, b, c, d].map(|corner| transform * corner);
    let is_upright = (a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x) || (a.x, b.y, c.x, d.y) == (b.x, c.y, d.x, a.y);
    is_closed && is_upright && Rect::from_points(a, c).contains_rect(area)
}
