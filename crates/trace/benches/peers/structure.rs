//! How often a trace has the artist's strokes, primitives, gradients and hidden parts.

use image::RgbaImage;
use inkloom_geometry::{Outline, Primitive};
use inkloom_library::Drawing;
use inkloom_library::drawing::Geometry;
use inkloom_trace::{Paint, Shape};
use kurbo::Shape as _;
use rayon::prelude::*;

use crate::pictures::*;

/// The side at which icons are traced, and at which single shapes are compared, in pixels.
const TRACED: u32 = 384;
const COMPARED: u32 = 128;

/// The difference in any channel, in levels, from which two pixels are not the same colour.
const DIFFERENT: u8 = 24;

pub fn report(strokes: &[Drawing], flat: &[Drawing], shaded: &[Drawing]) {
    let traces =
        |icons: &[Drawing]| icons.par_iter().map(|icon| traced(&draw(&icon.to_svg(None), TRACED))).collect::<Vec<_>>();
    let (stroke_traces, flat_traces) = (traces(strokes), traces(flat));
    // A dot or a ring too small to have a hole is a filled circle, and nothing tells which.
    let is_line =
        |shape: &Shape| shape.stroke.is_some() || shape.outlines.iter().all(|outline| outline.primitive().is_some());
    say("stroke icons that come back as strokes", stroke_traces.iter().map(|trace| trace.shapes.iter().all(is_line)));

    let is_shaded = |trace: &inkloom_trace::Drawing| {
        let paints: Vec<&Paint> = trace.shapes.iter().flat_map(Shape::paints).collect();
        let ramps = paints.iter().filter_map(|paint| if let Paint::Gradient(ramp) = paint { Some(ramp) } else { None });
        ramps.count() > 0
    };
    let with_likeness = |(icon, trace): (&Drawing, &inkloom_trace::Drawing)| {
        is_shaded(trace) && likeness(trace, &icon.to_svg(None)) > 38.0
    };
    say("gradients that come back as gradients", shaded.iter().zip(&traces(shaded)).map(with_likeness));

    let pairs = strokes.par_iter().zip(&stroke_traces).chain(flat.par_iter().zip(&flat_traces));
    let layered: Vec<Layered> = pairs.map(|(icon, trace)| Layered::new(icon, trace)).collect();
    say("visible circles and rectangles that come back as elements", layered.iter().flat_map(Layered::primitives));
    let lifts: Vec<f64> = layered[strokes.len()..].par_iter().filter_map(Layered::lifted).collect();
    println!(
        "structure, pixels that are right under a lifted top shape: {:.0}%",
        100.0 * lifts.iter().sum::<f64>() / lifts.len() as f64
    );
    say("flat icons in which nine in ten of those are", lifts.iter().map(|&share| share >= 0.9));
}

fn say(what: &str, outcomes: impl Iterator<Item = bool>) {
    let outcomes: Vec<bool> = outcomes.collect();
    println!("structure, {what}: {} of {}", outcomes.iter().filter(|&&is_met| is_met).count(), outcomes.len());
}

type Mask = Vec<bool>;

fn overlap(left: &Mask, right: &Mask) -> usize {
    left.iter().zip(right).filter(|(left, right)| **left && **right).count()
}

fn area(mask: &Mask) -> usize {
    overlap(mask, mask)
}

/// Where each shape is, and where it shows.
fn masks(pictures: impl DoubleEndedIterator<Item = RgbaImage>) -> Vec<[Mask; 2]> {
    let mut is_covered = vec![false; (COMPARED * COMPARED) as usize];
    let from_top = pictures.rev().map(|picture| {
        let whole: Mask = picture.pixels().map(|pixel| pixel[3] > 127).collect();
        let showing = whole
            .iter()
            .zip(&mut is_covered)
            .map(|(&is_in, is_covered)| is_in && !std::mem::replace(is_covered, true))
            .collect();
        [whole, showing]
    });
    let mut masks: Vec<_> = from_top.collect();
    masks.reverse();
    masks
}

/// An icon and its trace, shape by shape.
struct Layered<'a> {
    icon: &'a Drawing,
    trace: &'a inkloom_trace::Drawing,
    drawn: Vec<[Mask; 2]>,
    found: Vec<[Mask; 2]>,
}

impl<'a> Layered<'a> {
    fn new(icon: &'a Drawing, trace: &'a inkloom_trace::Drawing) -> Self {
        let bare = Self { icon, trace, drawn: Vec::new(), found: Vec::new() };
        let drawn = masks((0..icon.shapes.len()).map(|only| bare.original(|shape| shape == only)));
        Self { drawn, found: masks((0..trace.shapes.len()).map(|only| bare.traced(|shape| shape == only))), ..bare }
    }

    fn original(&self, keeps: impl Fn(usize) -> bool) -> RgbaImage {
        let shapes = self.icon.shapes.iter().enumerate().filter(|(at, _)| keeps(*at)).map(|(_, shape)| shape.clone());
        draw(&Drawing { shapes: shapes.collect(), ..*self.icon }.to_svg(None), COMPARED)
    }

    fn traced(&self, keeps: impl Fn(usize) -> bool) -> RgbaImage {
        let shapes = self.trace.shapes.iter().enumerate().filter(|(at, _)| keeps(*at)).map(|(_, shape)| shape.clone());
        draw(&inkloom_trace::Drawing { shapes: shapes.collect(), ..*self.trace }.to_svg(), COMPARED)
    }

    /// For each circle, ellipse or rectangle of which most shows, and alters the picture, whether the trace has
    /// one with its outline or its ink.
    fn primitives(&self) -> Vec<bool> {
        let whole = on_white(&self.original(|_| true));
        let is_visible = |&shape: &usize| {
            let changed = differing(&on_white(&self.original(|other| other != shape)), &whole);
            let area = area(&self.drawn[shape][0]);
            !matches!(self.icon.shapes[shape].geometry, Geometry::Path(_))
                && area >= 12
                && 10 * self::area(&changed) > 7 * area
        };
        let is_found = |shape: usize| {
            let (drawn, scale) = (&self.drawn[shape][0], f64::from(TRACED) / self.icon.side());
            let bounds = self.icon.shapes[shape].geometry.to_path().bounding_box().scale_from_origin(scale);
            let covers_the_same =
                |found: &Mask| 100 * overlap(drawn, found) > 85 * (area(drawn) + area(found) - overlap(drawn, found));
            let has_its_outline = |whole: &Primitive| {
                whole.center.distance(bounds.center()) + (2.0 * whole.half - bounds.size().to_vec2()).length() < 1.5
            };
            self.trace.shapes.iter().zip(&self.found).any(|(shape, [found, _])| match &shape.outlines[..] {
                [Outline::Primitive(whole)] => covers_the_same(found) || has_its_outline(whole),
                _ => false,
            })
        };
        (0..self.drawn.len()).filter(is_visible).map(is_found).collect()
    }

    /// The share of the pixels under the artist's top shape that are right once it is lifted off both drawings, if
    /// it lies on other shapes. The trace loses each shape that mostly shows where that one is.
    fn lifted(&self) -> Option<f64> {
        let top = &self.drawn.last()?[0];
        let beneath = self.original(|shape| shape + 1 < self.drawn.len());
        let is_on_something: Mask = beneath.pixels().map(|pixel| pixel[3] > 127).collect();
        let left = self.traced(|shape| 2 * overlap(&self.found[shape][1], top) <= area(&self.found[shape][1]));
        let wrong = overlap(&differing(&on_white(&beneath), &on_white(&left)), top);
        (area(top) >= 20 && 10 * overlap(&is_on_something, top) > area(top))
            .then(|| 1.0 - wrong as f64 / area(top) as f64)
    }
}

fn differing(left: &RgbaImage, right: &RgbaImage) -> Mask {
    left.pixels()
        .zip(right.pixels())
        .map(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) >= DIFFERENT))
        .collect()
}
