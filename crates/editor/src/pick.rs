//! What lies under a point or touches a rectangle. Items' bounds rule out nearly everything; the rest is exact.

use inkloom_document::scene::{Clip, Content, Item, Shape};
use inkloom_document::usvg::{self, FillRule, LineCap, LineJoin};
use inkloom_document::{Kind, NodeKey};
use kurbo::{
    Affine, BezPath, Line, ParamCurve, ParamCurveNearest, PathEl, Point, Rect, Shape as _, Stroke, StrokeOpts,
};

use crate::drawing::Drawing;
use crate::grid::scale_of;
use crate::layer;

/// Distances and stroke outlines are worked out to this part of the slack.
const ACCURACY: f64 = 0.1;

/// A point, with how far it may miss by, in one item's space.
#[derive(Clone, Copy)]
struct Probe {
    at: Point,
    slack: f64,
}

impl Probe {
    fn inside(self, transform: Affine) -> Self {
        Self { at: transform.inverse() * self.at, slack: self.slack / scale_of(transform) }
    }

    fn reaches(self, area: Rect, by: f64) -> bool {
        area.inflate(self.slack + by, self.slack + by).contains(self.at)
    }

    /// Whether `outline` passes within `by` of the probe's reach.
    fn nears(self, outline: &BezPath, by: f64) -> bool {
        let near = outline.segments().filter(|segment| self.reaches(segment.bounding_box(), by));
        let mut distances = near.map(|segment| segment.nearest(self.at, ACCURACY * self.slack).distance_sq);
        distances.any(|squared| squared <= (self.slack + by).powi(2))
    }
}

/// The top-most layer that isn't a group and is painted within `slack` of `at`, or failing that the top-most guide.
pub(crate) fn leaf_at(drawing: &Drawing, at: Point, slack: f64) -> Option<NodeKey> {
    let mut picker = Picker { drawing, guide: None };
    picker.pick(drawing.scene().root(), NodeKey::ROOT, Probe { at, slack }).or(picker.guide)
}

struct Picker<'a> {
    drawing: &'a Drawing,
    guide: Option<NodeKey>,
}

impl Picker<'_> {
    fn pick(&mut self, item: &Item, owner: NodeKey, probe: Probe) -> Option<NodeKey> {
        let is_open = |key| is_pickable(self.drawing, key);
        if !item.bounds.is_some_and(|area| probe.reaches(area, 0.0)) || !item.key.is_none_or(is_open) {
            return None;
        }
        let (owner, probe) = (item.key.unwrap_or(owner), probe.inside(item.transform));
        let covers_probe = || item.content.painted_area().is_some_and(|area| probe.reaches(area, 0.0));
        let is_hit = match &*item.content {
            Content::Group(group) if group.clip.as_ref().is_some_and(|clip| !shows(clip, probe.at)) => false,
            Content::Group(group) if self.drawing.document()[owner].kind() == Kind::Text => {
                // The gaps between letters are part of the text.
                !group.children.is_empty() && covers_probe()
            }
            Content::Group(group) => {
                return group.children.iter().rev().find_map(|child| self.pick(child, owner, probe));
            }
            Content::Shape(shape) => is_painted_at(shape, probe),
            Content::Image(image) => image.is_visible() && covers_probe(),
            Content::Guide { .. } => {
                self.guide = self.guide.or(covers_probe().then_some(owner));
                false
            }
        };
        (is_hit && owner != NodeKey::ROOT).then_some(owner)
    }
}

fn is_pickable(drawing: &Drawing, key: NodeKey) -> bool {
    !drawing.is_drafted(key) && !layer::is_locked(drawing.document(), key)
}

fn shows(clip: &Clip, at: Point) -> bool {
    fills(&clip.shapes, at) && clip.clip.as_ref().is_none_or(|further| shows(further, at))
}

fn fills(item: &Item, at: Point) -> bool {
    let at = item.transform.inverse() * at;
    match &*item.content {
        Content::Group(group) => {
            group.clip.as_ref().is_none_or(|clip| shows(clip, at))
                && group.children.iter().any(|child| fills(child, at))
        }
        Content::Shape(shape) => {
            encloses(&shape.outline, shape.path.fill().map(usvg::Fill::rule).unwrap_or_default(), at)
        }
        _ => false,
    }
}

fn is_painted_at(shape: &Shape, probe: Probe) -> bool {
    let Shape { outline, path } = shape;
    let in_fill = |fill: &usvg::Fill| encloses(outline, fill.rule(), probe.at) || probe.nears(outline, 0.0);
    let on_stroke = |stroke| is_on_stroke(outline, stroke, probe);
    path.is_visible() && (path.fill().is_some_and(in_fill) || path.stroke().is_some_and(on_stroke))
}

/// The gaps of a dashed line count as part of it.
fn is_on_stroke(outline: &BezPath, stroke: &usvg::Stroke, probe: Probe) -> bool {
    let width = f64::from(stroke.width().get());
    let cap = match stroke.linecap() {
        LineCap::Butt => kurbo::Cap::Butt,
        LineCap::Round => kurbo::Cap::Round,
        LineCap::Square => kurbo::Cap::Square,
    };
    let join = match stroke.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => kurbo::Join::Miter,
        LineJoin::Round => kurbo::Join::Round,
        LineJoin::Bevel => kurbo::Join::Bevel,
    };
    // Caps and joins make no difference where they are round, or smaller than the slack.
    if (cap, join) == (kurbo::Cap::Round, kurbo::Join::Round) || width / 2.0 <= probe.slack {
        return probe.nears(outline, width / 2.0);
    }
    let limit = f64::from(stroke.miterlimit().get());
    let style = Stroke::new(width).with_caps(cap).with_join(join).with_miter_limit(limit);
    probe.nears(outline, limit.max(std::f64::consts::SQRT_2) * width / 2.0) && {
        let painted = kurbo::stroke(outline, &style, &StrokeOpts::default(), ACCURACY * probe.slack);
        encloses(&painted, FillRule::NonZero, probe.at) || probe.nears(&painted, 0.0)
    }
}

fn encloses(outline: &BezPath, rule: FillRule, at: Point) -> bool {
    // A fill closes open subpaths, and kurbo's winding number doesn't.
    let closed = |subpath: &[PathEl]| subpath.iter().copied().chain([PathEl::ClosePath]).collect::<BezPath>();
    let winding: i32 = outline.subpaths().map(|subpath| closed(subpath).winding(at)).sum();
    if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
}

/// The layers whose outlines reach into `area`, looking inside each group that `opens`. Guides are left out.
pub(crate) fn layers_touching(drawing: &Drawing, area: Rect, opens: impl Fn(NodeKey) -> bool) -> Vec<NodeKey> {
    let (document, scene) = (drawing.document(), drawing.scene());
    let (mut found, mut groups) = (Vec::new(), vec![NodeKey::ROOT]);
    while let Some(group) = groups.pop() {
        let to_world = scene.world_transform(document, group);
        for key in drawing.layers(group) {
            let Some(item) = scene.item(key).filter(|item| overlaps(item, to_world, area)) else { continue };
            if !is_pickable(drawing, key) {
                continue;
            } else if document[key].kind() == Kind::Container && opens(key) {
                groups.push(key);
            } else if touches(item, to_world, area) {
                found.push(key);
            }
        }
    }
    found
}

fn overlaps(item: &Item, to_world: Affine, area: Rect) -> bool {
    item.bounds.is_some_and(|bounds| to_world.transform_rect_bbox(bounds).overlaps(area))
}

fn touches(item: &Item, from_parent: Affine, area: Rect) -> bool {
    let to_world = from_parent * item.transform;
    let edges = || area.path_segments(0.0).map(|edge| Line::new(edge.start(), edge.end()));
    overlaps(item, from_parent, area)
        && match &*item.content {
            Content::Group(group) => {
                group.clip.as_ref().is_none_or(|clip| overlaps(&clip.shapes, to_world, area))
                    && group.children.iter().any(|child| touches(child, to_world, area))
            }
            Content::Shape(shape) => shape.outline.segments().map(|segment| to_world * segment).any(|segment| {
                area.contains(segment.start()) || edges().any(|edge| !segment.intersect_line(edge).is_empty())
            }),
            Content::Image(_) => true,
            Content::Guide { .. } => false,
        }
}

/// The shapes that `item` draws, back to front.
pub(crate) fn shapes(item: &Item) -> impl Iterator<Item = &Shape> {
    let (mut first, mut pending) = (Some(item), Vec::new());
    let items = std::iter::from_fn(move || {
        let next: &Item = first.take().or_else(|| pending.pop())?;
        pending.extend(next.children().iter().rev().map(|child| &**child));
        Some(next)
    });
    items.filter_map(|item| if let Content::Shape(shape) = &*item.content { Some(shape) } else { None })
}

/// The geometry of a shape element, apart from its markers, and the transform from there to the world.
pub(crate) fn outline_of(drawing: &Drawing, key: NodeKey) -> Option<(&BezPath, Affine)> {
    let (document, scene) = (drawing.document(), drawing.scene());
    let item = scene.item(key).filter(|_| document[key].kind() == Kind::Shape)?;
    let own = shapes(item).find(|shape| !shape.path.id().is_empty()).or_else(|| shapes(item).next())?;
    Some((&own.outline, scene.world_transform(document, key)))
}
