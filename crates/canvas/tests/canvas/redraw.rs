//! A canvas that has shown other frames must show what a new one would.

use image::RgbaImage;
use inkloom_canvas::{Drawn, Figure, Frame, Mark};
use inkloom_document::{Disk, Document, Edit, NodeKey, Scene};
use kurbo::{Affine, Rect};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{BLACK, Tolerance, assert_alike, drawing, frame, icon, offscreen, settle};

const SIZE: [u32; 2] = [300, 140];

/// Patches start at other pixels than tiles do, so rounding may move an edge across a sample or two: of 4, or of 64.
const ROUGH: Tolerance = Tolerance { worst: 130, mean: 0.02 };
const REFINED: Tolerance = Tolerance { worst: 12, mean: 0.02 };

const PLAIN: &str = r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
    <clipPath id="c"><circle cx="200" cy="70" r="60"/></clipPath>
    <rect x="20" y="20" width="250" height="40" fill="url(#g)"/>
    <path d="M30 120 60 70 90 120" fill="none" stroke="teal" stroke-width="9"/>
    <g opacity=".6" clip-path="url(#c)"><circle cx="230" cy="60" r="40" fill="gold"/><rect x="150" y="50" width="90" height="70"/></g>
    <circle cx="120" cy="60" r="30" fill="aqua" style="mix-blend-mode:multiply"/>
    <g transform="rotate(10)"><path d="M100 100h190" stroke="black" stroke-width=".3"/><circle cx="260" cy="60" r="9"/></g>"#;

const EFFECTS: &str = r#"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>
    <pattern id="p" width="7" height="7" patternUnits="userSpaceOnUse"><circle cx="3" cy="3" r="2"/></pattern>
    <circle cx="250" cy="100" r="25" fill="red" filter="url(#f)"/><rect x="10" y="70" width="70" height="50" fill="url(#p)"/>"#;

/// Drags, edits, removes or reorders a layer, or pans.
fn change_something(random: &mut StdRng, document: &mut Document, scene: &mut Scene, view: &mut Affine) {
    let layers: Vec<_> = document.subtree(NodeKey::ROOT).skip(1).filter(|&key| scene.item(key).is_some()).collect();
    let node = *layers.choose(random).unwrap();
    let shift = (random.random_range(-40.0..40.0), random.random_range(-25.0..25.0));
    let set = |name: &str, value: String| Edit::SetAttribute { node, name: name.into(), value: Some(value) };
    let edit = match random.random_range(0..9) {
        0..3 => return scene.set_transforms(document, [(node, Affine::translate(shift))]),
        3 | 4 => return *view = view.with_translation((shift.0 * 3.0, shift.1 * 3.0).into()),
        5 => set("opacity", format!("{:.2}", random.random_range(0.3..1.0))),
        6 => Edit::Move { node, parent: NodeKey::ROOT, before: None },
        7 if layers.len() > 8 => Edit::Remove { node },
        _ => Edit::Copy { node, parent: NodeKey::ROOT, before: None },
    };
    document.draft([edit]).unwrap();
    document.commit("Change");
    let touched = document.take_touched();
    scene.refresh(document, touched, &Disk::default()).unwrap();
}

#[test]
fn every_rough_frame_equals_a_full_redraw() {
    let (mut document, mut scene) = drawing(300, 140, PLAIN);
    let (mut random, mut view) = (StdRng::seed_from_u64(1), Affine::IDENTITY);
    let offscreen = offscreen();
    let (mut canvas, mut reference) = (offscreen.canvas(), offscreen.canvas());
    for step in 0..40 {
        let rough = Frame { at_rest: false, ..frame(&scene, view, SIZE) };
        // A window of another size starts from nothing, and this spares compiling the shaders each time.
        let _ = offscreen.capture(&mut reference, &Frame { size: [1, 1], ..rough }).unwrap();
        let [got, wanted] = [&mut canvas, &mut reference].map(|canvas| offscreen.capture(canvas, &rough).unwrap().0);
        assert_alike(&got, &wanted, ROUGH, &format!("step {step}"));
        change_something(&mut random, &mut document, &mut scene, &mut view);
    }
}

#[test]
fn refining_leaves_no_trace_of_earlier_frames() {
    let (mut document, mut scene) = drawing(300, 140, &format!("{PLAIN}{EFFECTS}"));
    let mut random = StdRng::seed_from_u64(2);
    let offscreen = offscreen();
    let mut canvas = offscreen.canvas();
    for zoom in [0.4, 1.1, 1.1] {
        let mut view = Affine::scale(zoom);
        for step in 0..12 {
            change_something(&mut random, &mut document, &mut scene, &mut view);
            let _ = offscreen.capture(&mut canvas, &Frame { at_rest: step == 6, ..frame(&scene, view, SIZE) }).unwrap();
        }
        let last = frame(&scene, view, SIZE);
        let wanted = settle(&offscreen, &mut offscreen.canvas(), &last);
        assert_alike(&settle(&offscreen, &mut canvas, &last), &wanted, REFINED, &format!("at {zoom}x"));
    }
}

#[test]
fn a_long_pan_reuses_the_cache_without_showing_what_it_held() {
    let (_, scene) = drawing(300, 140, PLAIN);
    let offscreen = offscreen();
    let mut canvas = offscreen.canvas();
    let at = |x: f64| Frame {
        at_rest: false,
        ..frame(&scene, Affine::scale(5.0).then_translate((x, -0.3 * x - 400.0).into()), SIZE)
    };
    for x in (0..12).map(|step| f64::from(step) * -97.0) {
        let _ = offscreen.capture(&mut canvas, &at(x)).unwrap();
    }
    let [got, wanted] =
        [canvas, offscreen.canvas()].map(|mut canvas| offscreen.capture(&mut canvas, &at(-700.0)).unwrap().0);
    assert_alike(&got, &wanted, ROUGH, "after the pan");
}

#[test]
fn only_a_change_to_the_artwork_makes_a_refined_frame_rough() {
    let (document, mut scene) = icon(r#"<circle cx="12" cy="12" r="8"/>"#);
    let offscreen = offscreen();
    let mut canvas = offscreen.canvas();
    let view = Affine::scale(2.0);
    settle(&offscreen, &mut canvas, &frame(&scene, view, [64; 2]));
    let overlay = [Mark { figure: Figure::Rect(Rect::new(5.0, 5.0, 30.0, 30.0)), fill: Some(BLACK), stroke: None }];
    let mut draw = |scene: &Scene, view| {
        offscreen
            .capture(&mut canvas, &Frame { at_rest: false, overlay: &overlay, ..frame(scene, view, [64; 2]) })
            .unwrap()
            .1
    };
    assert_eq!(draw(&scene, view), Drawn::Refined);
    assert_eq!(draw(&scene, view.then_translate((-7.3, -2.0).into())), Drawn::Refined);
    scene.set_transforms(&document, document[NodeKey::ROOT].children().map(|key| (key, Affine::translate((1.0, 0.0)))));
    assert_eq!(draw(&scene, view), Drawn::Rough);
}

#[test]
fn a_heavy_drawing_is_stretched_while_zooming_and_redrawn_at_rest() {
    let layers = r#"<rect x="2" y="2" width="1" height="1" stroke="red" opacity=".5"/>"#.repeat(500);
    let (_, scene) = icon(&format!(r#"{layers}<rect x="12" y="12" width="8" height="8"/>"#));
    let offscreen = offscreen();
    let mut canvas = offscreen.canvas();
    let at = |zoom, shift: f64| {
        let view = Affine::scale(zoom).then_translate((shift, shift).into());
        Frame { at_rest: false, ..frame(&scene, view, [48; 2]) }
    };
    let _ = offscreen.capture(&mut canvas, &at(1.0, 9.0)).unwrap();
    let (stretched, drawn) = offscreen.capture(&mut canvas, &at(4.0, -40.0)).unwrap();
    let across_the_edge = |image: &RgbaImage| [5, 7, 8, 10].map(|x| image[(x, 20)][0]);
    assert_eq!(drawn, Drawn::Rough);
    assert!(matches!(across_the_edge(&stretched), [255, 129..=254, 1..=127, 0]), "{:?}", across_the_edge(&stretched));
    assert_eq!(across_the_edge(&settle(&offscreen, &mut canvas, &at(4.0, -40.0))), [255, 255, 0, 0]);
}
