//! Pictures that have been shrunk, enlarged, photographed or drawn pixel by pixel.

use image::imageops::{FilterType, blur, resize};
use image::{Rgba, RgbaImage};
use inkloom_trace::{Lines, Options, trace};

use crate::pictures::*;

#[test]
fn a_tiny_line_icon_comes_back_as_strokes() {
    for (size, floor) in [(24, 25.0), (32, 27.0), (48, 31.0)] {
        let drawing = traced(&draw(PADLOCK, size));
        let likeness = likeness(&drawing, PADLOCK);
        assert!(
            likeness > floor && drawing.shapes.iter().any(|shape| shape.stroke.is_some()),
            "{likeness:.1} dB at {size} px"
        );
    }
}

#[test]
fn an_enlargement_is_traced_as_the_small_picture_that_it_was() {
    let small = on_white(&draw(PADLOCK, 48));
    for filter in [FilterType::Nearest, FilterType::Triangle, FilterType::Lanczos3] {
        let drawing = traced(&resize(&small, 400, 400, filter));
        let likeness = likeness(&drawing, PADLOCK);
        assert!(
            drawing.palette().len() == 2 && drawing.segment_count() < 45 && likeness > 25.0,
            "{filter:?}, {likeness:.1} dB: {}",
            drawing.to_svg()
        );
    }
}

#[test]
fn pixel_art_keeps_every_pixel_at_any_enlargement() {
    let rows = [
        "...aaaa...",
        "..abbbba..",
        ".abbccbba.",
        "abbcbbcbba",
        "abbbbbbbba",
        ".abcbbcba.",
        "..abccba..",
        "...aaaa...",
    ];
    let sprite = RgbaImage::from_fn(10, 8, |x, y| match rows[y as usize].as_bytes()[x as usize] {
        b'a' => Rgba([40, 20, 60, 255]),
        b'b' => Rgba([250, 200, 40, 255]),
        b'c' => Rgba([220, 40, 40, 255]),
        _ => Rgba([0; 4]),
    });
    for (width, height) in [(10, 8), (80, 64), (95, 76)] {
        let picture = resize(&sprite, width, height, FilterType::Nearest);
        let drawing = traced(&picture);
        assert!(drawing.shapes.len() == 3 && draw(&drawing.to_svg(), width) == picture, "{}", drawing.to_svg());
    }
}

#[test]
fn a_photograph_of_a_drawing_loses_its_shadow_and_keeps_one_ink() {
    let original = PADLOCK.replace("1.5\" stroke-linecap", "0.3\" stroke-linecap");
    let ink = blur(&on_white(&draw(&original, 600)), 1.0);
    let photograph = RgbaImage::from_fn(600, 600, |x, y| {
        let (light, pressure) = (1.0 - 0.4 * (x + y) as f32 / 1200.0, 0.85 + 0.15 * (y as f32 / 30.0).sin());
        let left = 1.0 - pressure * (1.0 - f32::from(ink[(x, y)][0]) / 255.0);
        let [red, green, blue] = [240.0, 234.0, 220.0].map(|paper| (paper * light * left) as u8 + grain(x, y));
        Rgba([red, green, blue, 255])
    });
    assert_eq!(traced(&photograph).palette().len(), 2);
    let options = Options { lines: Lines::Strokes, remove_background: true, ..Options::default() };
    let drawing = trace(&photograph, &options, &()).unwrap();
    let likeness = likeness(&drawing, &original);
    assert!(
        drawing.shapes.iter().all(|shape| shape.fill.is_none()) && drawing.segment_count() < 25 && likeness > 25.0,
        "{likeness:.1} dB: {}",
        drawing.to_svg()
    );
}

#[test]
fn letters_share_their_baseline_their_stems_and_their_repeats() {
    let letters = [
        "h4v-20h10v-4h-14z",
        "h4v-10h8v10h4v-24h-4v10h-8v-10h-4z",
        "h14v-4h-10v-20h-4z",
        "h4v-10h8v10h4v-24h-4v10h-8v-10h-4z",
    ];
    let path = |(at, letter): (usize, &&str)| format!(r#"<path d="M{} 60{letter}"/>"#, 5.3 + 22.17 * at as f64);
    let picture = compressed(&draw(&svg(&letters.iter().enumerate().map(path).collect::<String>()), 333));
    let options = Options { remove_background: true, lines: Lines::Fills, ..Options::default() };
    let mut chains: Vec<_> = trace(&picture, &options, &())
        .unwrap()
        .shapes
        .iter()
        .map(|shape| shape.outlines[0].to_chain().into_owned())
        .collect();
    chains.sort_by(|a, b| a.bounds().x0.total_cmp(&b.bounds().x0));
    let stem = |chain: &inkloom_geometry::Chain| {
        let xs = chain.pieces.iter().map(|piece| piece.from.x - chain.bounds().x0);
        xs.filter(|&x| x > 1.0).fold(f64::MAX, f64::min)
    };
    for chain in &chains[1..] {
        assert!(
            (chain.bounds().y1 - chains[0].bounds().y1).abs() < 0.006 && (stem(chain) - stem(&chains[0])).abs() < 0.02,
            "{chains:?}"
        );
    }
    assert!((chains[1].length() - chains[3].length()).abs() < 1e-6);
}
