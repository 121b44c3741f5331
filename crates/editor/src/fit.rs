//! "Fit to guide": hands the selected shapes to a job, and takes them back settled onto the guide's edges.

use inkloom_document::usvg::{FillRule, LineCap, LineJoin};
use inkloom_document::{Edit, Kind, NodeKey};
use inkloom_geometry::{Chain, Form, Outline, Primitive, Sketch, Sketched, number};
use kurbo::{Affine, BezPath, Cap, Join, Shape as _};

use crate::assist::text_hash;
use crate::edit::coordinates::{area_of, plain_length};
use crate::edit::transform::{even_scale, is_upright};
use crate::edit::{Draft, shape};
use crate::error::{EditorError, Result};
use crate::grid::scale_of;
use crate::{Command, Editor, FitRequest, GuideInfo, layer, pick};

/// A shape that is with the job.
pub(crate) struct Sent {
    key: NodeKey,
    /// Takes its own space to the sketch's.
    to_sketch: Affine,
    /// The hash of its text, to tell whether it was edited meanwhile.
    text: u64,
}

impl Editor {
    /// The topmost guide that lies under the selection, if that holds shapes and no guide.
    pub(crate) fn guide_to_fit(&self) -> Option<GuideInfo> {
        let (document, extent) = (self.document(), self.movable_frame()?.extent());
        let is_under = |guide: &&GuideInfo| {
            let area = document.get(guide.key).and_then(area_of);
            area.is_some_and(|area| {
                self.scene().world_transform(document, guide.key).transform_rect_bbox(area).overlaps(extent)
            })
        };
        let guide = self.panels.guides().iter().rfind(is_under)?;
        let kinds = || layer::leaves(document, self.selected()).map(|key| document[key].kind());
        (kinds().any(|kind| kind == Kind::Shape) && kinds().all(|kind| kind != Kind::Guide)).then(|| guide.clone())
    }

    pub(crate) fn request_fit(&mut self) -> Result {
        self.conclude()?;
        self.measure_selection();
        let (document, Some(guide)) = (self.document(), self.guide_to_fit()) else { return Ok(()) };
        let area = area_of(&document[guide.key]).ok_or(EditorError::GuideDeleted)?;
        let from_world =
            Affine::translate(-area.origin().to_vec2()) * self.scene().world_transform(document, guide.key).inverse();
        let mut leaves: Vec<NodeKey> = Vec::new();
        for key in self.selection.in_paint_order(document) {
            leaves.extend(
                document
                    .subtree(key)
                    .filter(|&key| document[key].kind() == Kind::Shape && !layer::is_locked(document, key)),
            );
        }
        let (sent, shapes) = leaves.into_iter().filter_map(|key| self.sketched(key, from_world)).unzip();
        self.assist.fitting = sent;
        self.panels.fit = Some(FitRequest { guide: guide.id, sketch: Sketch { size: area.size(), shapes } });
        Ok(())
    }

    fn sketched(&self, key: NodeKey, from_world: Affine) -> Option<(Sent, Sketched)> {
        let (outline, to_world) = pick::outline_of(&self.drawing, key)?;
        let (path, to_sketch) = (&pick::shapes(self.scene().item(key)?).next()?.path, from_world * to_world);
        let outlines =
            match self.primitive(key, outline).filter(|_| is_upright(to_sketch) && even_scale(to_sketch).is_some()) {
                Some(whole) => vec![Outline::Primitive(whole.transformed(to_sketch))],
                None => Chain::from_path(&(to_sketch * outline.clone())).into_iter().map(Outline::Chain).collect(),
            };
        let stroke = path.stroke().map(|stroke| {
            let cap = match stroke.linecap() {
                LineCap::Butt => Cap::Butt,
                LineCap::Round => Cap::Round,
                LineCap::Square => Cap::Square,
            };
            let join = match stroke.linejoin() {
                LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
                LineJoin::Round => Join::Round,
                LineJoin::Bevel => Join::Bevel,
            };
            (f64::from(stroke.width().get()) * scale_of(to_sketch), cap, join)
        });
        let is_even_odd = path.fill().is_some_and(|fill| fill.rule() == FillRule::EvenOdd);
        let sketched = Sketched { outlines, is_filled: path.fill().is_some(), is_even_odd, stroke };
        to_sketch
            .inverse()
            .is_finite()
            .then(|| (Sent { key, to_sketch, text: text_hash(self.document(), key) }, sketched))
    }

    /// The circle, ellipse or rectangle that an element with this outline is.
    fn primitive(&self, key: NodeKey, outline: &BezPath) -> Option<Primitive> {
        let (element, bounds) = (&self.document()[key], outline.bounding_box());
        let upright = Primitive::rectangle(bounds, 0.0);
        match (element.name(), ["rx", "ry"].map(|name| element.attribute(name))) {
            ("circle", _) => Some(Primitive::circle(bounds.center(), upright.half.x)),
            ("ellipse", _) => Some(Primitive { form: Form::Ellipse, ..upright }),
            ("rect", [across, None]) => Some(Primitive::rectangle(
                bounds,
                across.map_or(Some(0.0), plain_length)?.min(bounds.size().min_side() / 2.0),
            )),
            _ => None,
        }
    }

    /// Gives the shapes that were sent their fitted outlines, as one undo step.
    pub(crate) fn take_fit(&mut self, sketch: &Sketch) -> Result {
        self.conclude()?;
        let (sent, document) = (std::mem::take(&mut self.assist.fitting), self.document());
        let is_untouched = |sent: &Sent| document.get(sent.key).is_some() && text_hash(document, sent.key) == sent.text;
        if sent.len() != sketch.shapes.len() || !sent.iter().all(is_untouched) {
            return Err(EditorError::ChangedMeanwhile);
        }
        self.selection.nodes.clear();
        self.commit(Command::FitToGuide.label(), |draft| {
            sent.iter().zip(&sketch.shapes).try_for_each(|(sent, fitted)| reshape(draft, sent, fitted))
        })
    }
}

fn reshape(draft: &mut Draft, &Sent { key, to_sketch, .. }: &Sent, fitted: &Sketched) -> Result {
    /// How closely arcs are followed, in the sketch's units.
    const TOLERANCE: f64 = 1e-3;
    let (back, decimals) = (to_sketch.inverse(), draft.grid().decimals(draft.to_world(key)));
    if let Some((width, ..)) = fitted.stroke {
        draft.set_style(key, "stroke-width", &number(width * scale_of(back), decimals))?;
    }
    let [Outline::Primitive(whole)] = &fitted.outlines[..] else {
        let path: BezPath = fitted.outlines.iter().flat_map(|outline| outline.to_chain().to_path(TOLERANCE)).collect();
        return shape::set_outline(draft, key, &(back * path));
    };
    let Primitive { form, center, half, .. } = whole.transformed(back);
    let lengths = match form {
        Form::Rectangle(radius) => {
            let corners = (radius > 0.0 || draft.document()[key].attribute("rx").is_some()).then_some(("rx", radius));
            let sides =
                [("x", center.x - half.x), ("y", center.y - half.y), ("width", 2.0 * half.x), ("height", 2.0 * half.y)];
            sides.into_iter().chain(corners).collect()
        }
        Form::Ellipse => vec![("cx", center.x), ("cy", center.y), ("rx", half.x), ("ry", half.y)],
        Form::Circle | Form::Polygon(_) => vec![("cx", center.x), ("cy", center.y), ("r", half.x)],
    };
    draft.apply(lengths.into_iter().map(|(name, value)| Edit::set(key, name, number(value, decimals)))).map(drop)
}
