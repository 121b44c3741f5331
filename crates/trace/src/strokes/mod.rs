//! Finds the regions that were drawn as strokes, and their centre lines.
//!
//! Opposite edges at one distance give a `width`. The edges, moved inwards by half of it, leave `trails`, which `link`
//! joins into lines. `recover` fits those, and keeps them if a `proof` shows that they cover what the region does.

mod link;
mod proof;
mod recover;
mod trails;
mod width;

use inkloom_geometry::{Bend, Chain, Form, Outline, Piece, Primitive};
use kurbo::{Cap, Join, Point};
use rayon::prelude::*;

use self::recover::{Leeway, dot, recover};
use self::width::Width;
use crate::drawing::{Paint, Shape, Stroke};
use crate::job::Lines;
use crate::outline::Outliner;
use crate::regions::Crack;
use crate::segment::Ink;

/// The least share of a region's boundary that must have an edge across from it at one width.
const TWO_SIDED: f64 = 0.3;

/// The thinnest stroke, in pixels. The edges of a thinner one say too little.
const THINNEST: f64 = 0.6;

/// What is known of one painted region.
#[derive(Default)]
pub(crate) struct Finding {
    /// The strokes that draw it, if any do.
    pub strokes: Vec<Shape>,
    /// Its rings as they would be drawn with nothing over them, if they were fitted on the way.
    pub rings: Vec<Outline>,
    width: Option<Width>,
}

impl Finding {
    fn stroke(&self) -> Option<&Stroke> {
        self.strokes.first()?.stroke.as_ref()
    }

    fn whole(&self) -> Option<&Primitive> {
        if let [ring] = &self.rings[..] { ring.primitive() } else { None }
    }

    fn length(&self) -> f64 {
        self.rings.iter().map(|ring| ring.to_chain().length()).sum()
    }
}

/// A finding for each region.
pub(crate) fn find(outliner: &Outliner, lines: Lines) -> Vec<Finding> {
    let finder = Finder { outliner, is_loose: lines == Lines::Strokes };
    let (regions, stack) = (outliner.regions(), outliner.stack);
    let is_tried = |region: usize| lines != Lines::Fills && stack.paint(region).is_some() && finder.stands_out(region);
    let first = |region: usize| if is_tried(region) { finder.by_its_own_width(region) } else { Finding::default() };
    let mut findings: Vec<Finding> = (0..regions.list.len()).into_par_iter().map(first).collect();
    if !finder.is_loose {
        drop_odd_ones(&mut findings, |region| regions.list[region].ink);
    }

    // Dots, bars and tight knots say little of their width, and take that of the longest line of their ink.
    let mut longest: [Option<(f64, Stroke)>; 256] = std::array::from_fn(|_| None);
    for (finding, region) in findings.iter().zip(&regions.list) {
        let best = &mut longest[usize::from(region.ink)];
        if let Some(stroke) = finding.stroke().filter(|_| best.as_ref().is_none_or(|best| finding.length() > best.0)) {
            *best = Some((finding.length(), stroke.clone()));
        }
    }
    findings
        .par_iter_mut()
        .enumerate()
        .filter(|(region, finding)| is_tried(*region) && finding.strokes.is_empty())
        .for_each(|(region, finding)| {
            if let Some((_, model)) = &longest[usize::from(regions.list[region].ink)] {
                finder.like(region, model, finding);
            }
        });
    findings
}

/// Letters are nearly strokes, and a few pass for them. Where most of an ink's thin regions are not strokes, those with
/// square ends aren't either.
fn drop_odd_ones(findings: &mut [Finding], ink_of: impl Fn(usize) -> Ink) {
    let mut balance = [0.0; 256];
    for (region, finding) in
        findings.iter().enumerate().filter(|(_, finding)| finding.width.is_some() && finding.whole().is_none())
    {
        balance[usize::from(ink_of(region))] += finding.length() * if finding.strokes.is_empty() { -1.0 } else { 1.0 };
    }
    for (region, finding) in findings.iter_mut().enumerate() {
        let mut lines = finding
            .strokes
            .iter()
            .filter(|shape| !shape.outlines[0].is_closed())
            .filter_map(|shape| shape.stroke.as_ref());
        if balance[usize::from(ink_of(region))] < 0.0 && !lines.any(|stroke| stroke.cap == Cap::Round) {
            finding.strokes.clear();
        }
    }
}

struct Finder<'a> {
    outliner: &'a Outliner<'a>,
    is_loose: bool,
}

impl Finder<'_> {
    /// Whether most of a region's boundary is an edge that one would notice. A band of shading is even, but no line.
    fn stands_out(&self, region: usize) -> bool {
        /// In levels.
        const FAINTEST: f32 = 22.0;
        let (regions, own) = (self.outliner.regions(), &self.outliner.regions().list[region]);
        let across = own.rings[0].iter().filter_map(|crack| regions.at(crack.outside()));
        4 * across.filter(|&other| regions.list[other].color.error(own.color) < FAINTEST * FAINTEST).count()
            < own.rings[0].len()
    }

    /// A region's rings as points, and how exact they are.
    fn survey(&self, region: usize) -> (Vec<Vec<Point>>, Leeway) {
        let rings: Vec<_> =
            self.outliner.regions().list[region].rings.iter().map(|ring| self.outliner.gauge.samples(ring)).collect();
        let mut weights: Vec<f64> = rings.iter().flatten().map(|sample| sample.weight).collect();
        let middle = weights.len() / 2;
        let doubt = weights.select_nth_unstable_by(middle, f64::total_cmp).1.sqrt().recip();
        let leeway = Leeway { doubt: doubt.max(0.05), price: self.outliner.price, is_loose: self.is_loose };
        (rings.iter().map(|ring| ring.iter().map(|sample| sample.point).collect()).collect(), leeway)
    }

    fn by_its_own_width(&self, region: usize) -> Finding {
        /// The most that an edge may be in doubt, as a share of the width.
        const VAGUEST: f64 = 0.25;
        let (rings, leeway) = self.survey(region);
        let is_even =
            |width: &Width| width.share > TWO_SIDED && width.pixels > THINNEST && leeway.doubt < VAGUEST * width.pixels;
        let Some(width) = width::commonest(&rings, leeway.unevenness()).filter(is_even) else {
            return Finding::default();
        };
        let mut finding = Finding { rings: self.outliner.bare_rings(region), width: Some(width), strokes: Vec::new() };
        let is_pill = |whole: &Primitive| {
            whole.corner_radius() > 0.45 * width.pixels && whole.half.x.max(whole.half.y) > 0.75 * width.pixels
        };
        if finding
            .whole()
            .is_none_or(|whole| is_pill(whole) || self.is_loose && matches!(whole.form, Form::Rectangle(_)))
        {
            finding.strokes = self.recovered(region, &finding.rings, width.pixels, leeway).unwrap_or_default();
        }
        // One straight line with square ends is a rectangle, unless there are others like it.
        if let ([bar], false) = (&finding.strokes[..], self.is_loose)
            && bar.stroke.as_ref().is_some_and(|stroke| stroke.cap == Cap::Butt)
            && matches!(bar.outlines[0].to_chain().pieces[..], [Piece { bend: Bend::Straight, .. }])
        {
            finding.strokes.clear();
        }
        finding
    }

    /// Tries a region as strokes like `model`.
    fn like(&self, region: usize, model: &Stroke, finding: &mut Finding) {
        /// How much thicker than the stroke a region may be on average, where lines run together.
        const THICKEST: f64 = 1.5;
        let (leeway, own) = (self.survey(region).1, &self.outliner.regions().list[region]);
        let [share, pixels] = leeway.unevenness();
        let is_as_wide = |width: f64| (width - model.width).abs() < share * model.width + pixels;
        if !(0.3..THICKEST).contains(&(own.thickness() / model.width)) {
            return;
        }
        if finding.rings.is_empty() {
            finding.rings = self.outliner.bare_rings(region);
        }
        finding.strokes = match finding.whole() {
            Some(&Primitive { form: Form::Circle | Form::Ellipse, center, half, .. })
                if is_as_wide(2.0 * half.x) && is_as_wide(2.0 * half.y) && model.cap == Cap::Round =>
            {
                let stroke = Stroke { width: half.x + half.y, join: Join::Round, ..model.clone() };
                vec![Shape::stroked(vec![Outline::Chain(dot(center))], stroke)]
            }
            Some(whole) if model.cap == Cap::Round || !is_as_wide(2.0 * whole.half.x.min(whole.half.y)) => return,
            None if model.cap == Cap::Round && finding.width.is_some_and(|own| is_as_wide(own.pixels)) => return,
            _ => self.recovered(region, &finding.rings, model.width, leeway).unwrap_or_default(),
        };
    }

    /// The strokes that draw `rings`, in the region's paint, if they are the simpler way to draw it.
    fn recovered(&self, region: usize, rings: &[Outline], width: f64, leeway: Leeway) -> Option<Vec<Shape>> {
        let boundary: Vec<Chain> = rings.iter().map(|ring| ring.to_chain().into_owned()).collect();
        let mut shapes = recover(&boundary, width, leeway)?;
        let is_simpler =
            shapes.iter().map(Shape::segment_count).sum::<usize>() < rings.iter().map(Outline::segment_count).sum();
        if !self.is_loose && (!is_simpler || self.is_border(region, width)) {
            return None;
        }
        let paint = self.outliner.stack.paint(region)?;
        for shape in &mut shapes {
            shape
                .fill
                .iter_mut()
                .chain(shape.stroke.iter_mut().map(|stroke| &mut stroke.paint))
                .for_each(|own| own.clone_from(paint));
        }
        if paint.is_opaque() { Some(shapes) } else { as_one(shapes, paint) }
    }

    /// Whether a ring is what shows of a shape beneath a smaller one. An outline is thin, or darker than what it goes round.
    fn is_border(&self, region: usize, width: f64) -> bool {
        /// In levels, and as a share of the ring's length.
        const DARKER: f32 = 50.0;
        const THIN: f64 = 1.0 / 45.0;
        let (regions, stack) = (self.outliner.regions(), self.outliner.stack);
        let (own, holes) = (&regions.list[region], &regions.list[region].rings[1..]);
        let is_plain = |hole: &Vec<Crack>| {
            stack.hides_hole(regions, region, hole)
                && regions
                    .across(hole)
                    .iter()
                    .all(|&inner| regions.list[inner].color.lightness() < own.color.lightness() + DARKER)
        };
        !holes.is_empty() && holes.iter().all(is_plain) && width > THIN * own.rings[0].len() as f64
    }
}

/// Translucent strokes as one element, so that they are no darker where they cross.
fn as_one(shapes: Vec<Shape>, paint: &Paint) -> Option<Vec<Shape>> {
    let stroke = shapes.iter().find(|shape| !shape.outlines[0].is_closed()).or(shapes.first())?.stroke.clone()?;
    let is_plain = shapes.iter().all(|shape| shape.fill.is_none());
    let outlines = shapes.into_iter().flat_map(|shape| shape.outlines).collect();
    is_plain.then(|| vec![Shape::stroked(outlines, Stroke { paint: paint.clone(), ..stroke })])
}
