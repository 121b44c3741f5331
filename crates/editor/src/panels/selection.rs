//! The selection as the inspector shows it. Paints come from the scene, so they are what is really drawn.

use std::collections::BTreeSet;

use inkloom_document::usvg::{self, LineCap, LineJoin, Paint};
use inkloom_document::{Document, Kind, NodeKey};

use super::state::{Bounds, GuideInfo, PaintState, SelectionState, ShapeCredit};
use crate::drawing::Drawing;
use crate::edit::paint::hex;
use crate::edit::style;
use crate::grid::{Grid, round, scale_of};
use crate::selection::Selection;
use crate::{Cap, Editor, Join, layer, pick};

const OPACITY_DECIMALS: usize = 3;

impl Editor {
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let (frame, page) = (self.selection_box.frame?, self.scene().page());
        let corner = frame.extent().origin() - page.origin();
        let [x, y, width, height] =
            [corner.x, corner.y, frame.area.width(), frame.area.height()].map(|length| self.grid().tidy(length));
        Some(Bounds { x, y, width, height, rotation: frame.rotation() })
    }
}

/// All but the bounds, which change with every frame of a drag while this doesn't.
pub(super) fn appearance(drawing: &Drawing, selection: &Selection) -> SelectionState {
    let (document, scene, keys) = (drawing.document(), drawing.scene(), selection.keys());
    let leaves: Vec<_> = layer::leaves(document, keys).filter(|&key| !drawing.is_drafted(key)).collect();
    let paths = || {
        let items = leaves.iter().filter_map(|&key| Some((key, scene.item(key)?)));
        items.flat_map(|(key, item)| {
            // Any further shapes of a shape are its markers.
            let count = if document[key].kind() == Kind::Shape { 1 } else { usize::MAX };
            pick::shapes(item).take(count).map(move |shape| (key, &shape.path))
        })
    };
    let strokes = || paths().filter_map(|(key, path)| Some((key, path.stroke()?)));
    let width = |(key, stroke): (NodeKey, &usvg::Stroke)| {
        Grid::new(scene.page()).tidy(f64::from(stroke.width().get()) * scale_of(scene.world_transform(document, key)))
    };
    let credited = leaves.iter().filter_map(|&key| {
        Some((document[key].attribute("inkloom:set")?, document[key].attribute("inkloom:license").unwrap_or_default()))
    });
    let credit = |(set, license): (&str, &str)| ShapeCredit { set: set.to_owned(), license: license.to_owned() };
    SelectionState {
        count: keys.len() as u32,
        name: match keys {
            [] => String::new(),
            [only] => layer::name(document, *only),
            _ => format!("{} layers", keys.len()),
        },
        kind: common(keys.iter().map(|&key| layer::kind(&document[key]))),
        bounds: None,
        fill: paint_state(paths().map(|(_, path)| path.fill().map(|fill| (fill.paint(), fill.opacity().get())))),
        stroke: paint_state(
            paths().map(|(_, path)| path.stroke().map(|stroke| (stroke.paint(), stroke.opacity().get()))),
        ),
        stroke_width: common(strokes().map(width)),
        cap: common(strokes().map(|(_, stroke)| stroke.linecap().into())),
        join: common(strokes().map(|(_, stroke)| stroke.linejoin().into())),
        opacity: common(keys.iter().map(|&key| style::opacity(document, key))),
        credits: credited.collect::<BTreeSet<_>>().into_iter().map(credit).collect(),
        guide: selection.only().and_then(|only| guide_of(document, only)),
    }
}

/// The guide that `key` is, holds, or is a trace of.
fn guide_of(document: &Document, key: NodeKey) -> Option<GuideInfo> {
    let is_group = document[key].kind() == Kind::Container;
    let around = document[key].parent().filter(|&parent| is_group && parent != NodeKey::ROOT);
    let key = layer::guide_in(document, key).or_else(|| layer::guide_in(document, around?)).unwrap_or(key);
    Some(GuideInfo { key, id: document[key].guide_id()? })
}

/// The value that all have, if there are any and they agree.
fn common<Value: PartialEq>(mut values: impl Iterator<Item = Value>) -> Option<Value> {
    values.next().filter(|first| values.all(|value| value == *first))
}

fn paint_state<'a>(mut paints: impl Iterator<Item = Option<(&'a Paint, f32)>>) -> Option<PaintState> {
    let describe = |paint: Option<(&Paint, f32)>| match paint {
        None => PaintState::None,
        Some((Paint::Color(color), opacity)) => PaintState::Color {
            color: hex(color.red, color.green, color.blue),
            opacity: round(opacity.into(), OPACITY_DECIMALS),
        },
        Some((Paint::LinearGradient(_) | Paint::RadialGradient(_), _)) => PaintState::Gradient,
        Some((Paint::Pattern(_), _)) => PaintState::Pattern,
    };
    let first = paints.next()?;
    let state = describe(first);
    Some(if paints.all(|paint| paint == first || describe(paint) == state) { state } else { PaintState::Mixed })
}

impl From<LineCap> for Cap {
    fn from(cap: LineCap) -> Self {
        match cap {
            LineCap::Butt => Self::Butt,
            LineCap::Round => Self::Round,
            LineCap::Square => Self::Square,
        }
    }
}

impl From<LineJoin> for Join {
    fn from(join: LineJoin) -> Self {
        match join {
            LineJoin::Miter | LineJoin::MiterClip => Self::Miter,
            LineJoin::Round => Self::Round,
            LineJoin::Bevel => Self::Bevel,
        }
    }
}
