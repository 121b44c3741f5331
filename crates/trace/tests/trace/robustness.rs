//! Pictures that are no icons.

use image::{Rgba, RgbaImage};
use inkloom_trace::MAX_SHAPES;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::pictures::*;

#[test]
fn a_plain_picture_of_any_shape_is_one_rectangle_and_a_clear_one_is_empty() {
    for (width, height) in [(1, 1), (1, 40), (5000, 2), (2101, 2099)] {
        let svg = traced(&RgbaImage::from_pixel(width, height, Rgba([0, 128, 128, 255]))).to_svg();
        assert!(
            svg.contains(&format!(
                "viewBox=\"0 0 {width} {height}\">\n  <rect fill=\"#008080\" x=\"0\" y=\"0\" width=\"{width}\" height=\"{height}\"/>\n</svg>"
            )),
            "{svg}"
        );
        assert_eq!(traced(&RgbaImage::new(width, height)).shapes, []);
    }
}

#[test]
fn a_picture_traced_at_a_smaller_size_keeps_its_coordinates() {
    let picture = RgbaImage::from_fn(2301, 2001, |x, y| Rgba([0, 0, 0, if x >= 701 && y >= 1000 { 255 } else { 0 }]));
    let drawing = traced(&picture);
    let bounds = drawing.shapes[0].outlines[0].to_chain().bounds();
    let misses = [bounds.x0 - 701.0, bounds.y0 - 1000.0, bounds.x1 - 2301.0, bounds.y1 - 2001.0];
    assert!(drawing.segment_count() == 4 && misses.iter().all(|miss| miss.abs() < 0.1), "{}", drawing.to_svg());
}

#[test]
fn a_photograph_is_posterized() {
    let picture = texture(320, 240);
    let drawing = traced(&picture);
    let likeness = psnr(&on_white(&draw(&drawing.to_svg(), 320)), &picture);
    assert!(likeness > 22.0 && drawing.shapes.len() < 600, "{likeness:.1} dB, {} shapes", drawing.shapes.len());
}

#[test]
fn the_number_of_shapes_is_bounded() {
    let dots = RgbaImage::from_fn(480, 480, |x, y| Rgba([0, 0, 0, if x % 6 < 3 && y % 6 < 3 { 255 } else { 0 }]));
    assert!((1..=MAX_SHAPES).contains(&traced(&dots).shapes.len()));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let picture = texture(300, 300);
    let on =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| traced(&picture));
    assert!(on(1) == on(5));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_mosaic_gives_unbroken_outlines_near_the_picture(
        (width, height, tile) in (1..30u32, 1..30u32, 1..6u32),
        inks in prop::collection::vec((any::<[u8; 3]>(), prop::sample::select(vec![0, 90, 255, 255])), 1..6),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 97),
    ) {
        let picture = RgbaImage::from_fn(width, height, |x, y| {
            let ([red, green, blue], alpha) = *choices[(y / tile * 31 + x / tile) as usize % choices.len()].get(&inks);
            Rgba([red, green, blue, alpha])
        });
        let near = kurbo::Rect::new(0.0, 0.0, f64::from(width), f64::from(height)).inflate(4.0, 4.0);
        for chain in traced(&picture).shapes.iter().flat_map(|shape| &shape.outlines).map(|outline| outline.to_chain()) {
            for (index, piece) in chain.pieces.iter().enumerate() {
                prop_assert!(chain.next(index).is_none_or(|next| piece.to.distance(chain.pieces[next].from) < 1e-5), "{:?}", chain);
                prop_assert!(piece.points(0.5).all(|point| near.contains(point)), "{:?}", piece);
            }
        }
    }
}
