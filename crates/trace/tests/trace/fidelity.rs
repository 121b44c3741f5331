//! How closely, and with how few segments, a trace gives back the drawing.

use image::{Rgba, RgbaImage};

use crate::pictures::*;

/// Traces the drawing in four forms. Each must reach its PSNR within the count of segments.
#[track_caller]
fn assert_recovered(original: &str, floors: [f64; 4], most_segments: usize) {
    let picture = draw(original, 384);
    let forms = [on_white(&picture), compressed(&picture), on_white(&draw(original, 96)), picture];
    for ((name, form), floor) in ["clean", "JPEG", "small", "alpha"].into_iter().zip(forms).zip(floors) {
        let drawing = traced(&form);
        let (likeness, segments) = (likeness(&drawing, original), drawing.segment_count());
        assert!(likeness >= floor && segments <= most_segments, "{name}: {likeness:.1} dB, {segments} segments");
    }
}

#[test]
fn flat_colours_are_recovered() {
    assert_recovered(LIGHTHOUSE, [44.0, 40.0, 33.0, 44.0], 62);
}

#[test]
fn line_art_is_recovered() {
    assert_recovered(PADLOCK, [44.0, 42.0, 35.0, 44.0], 22);
}

#[test]
fn shading_is_recovered() {
    assert_recovered(PLUM, [46.0, 40.0, 38.0, 46.0], 14);
}

#[test]
fn lines_with_no_pure_pixel_keep_their_course_and_weight() {
    for width in [0.5, 0.8, 1.0, 1.5] {
        let ring = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96">
            <circle cx="48.2" cy="47.7" r="30" fill="none" stroke="black" stroke-width="{width}"/></svg>"#
        );
        let picture = on_white(&draw(&ring, 96));
        let drawing = traced(&picture);
        assert!(drawing.shapes.len() == 2 && drawing.segment_count() <= 12, "width {width}: {}", drawing.to_svg());
        let likeness = psnr(&on_white(&draw(&drawing.to_svg(), 96)), &picture);
        assert!(likeness > 35.0, "width {width}: {likeness:.1} dB");
    }
}

#[test]
fn a_staircase_is_smoothed_back_into_its_curve() {
    let mut picture = on_white(&draw(PADLOCK, 384));
    picture.pixels_mut().for_each(|pixel| *pixel = Rgba(if pixel[0] < 136 { [17, 17, 17, 255] } else { [255; 4] }));
    let drawing = traced(&picture);
    assert!(drawing.segment_count() <= 42, "{} segments", drawing.segment_count());
    assert!(likeness(&drawing, PADLOCK) > psnr(&picture, &on_white(&draw(PADLOCK, 384))));
}

#[test]
fn white_and_translucent_artwork_keep_their_colour_and_alpha() {
    let recoloured = |change: fn([u8; 4]) -> [u8; 4]| {
        let mut picture: RgbaImage = draw(LIGHTHOUSE, 192);
        picture.pixels_mut().for_each(|pixel| pixel.0 = change(pixel.0));
        picture
    };
    let white = recoloured(|[.., alpha]| [255, 255, 255, alpha]);
    let translucent = recoloured(|[red, green, blue, alpha]| [red, green, blue, alpha / 2]);
    for picture in [white, translucent] {
        let result = draw(&traced(&picture).to_svg(), 192);
        for grey in [0, 255] {
            let likeness = psnr(&on_grey(&result, grey), &on_grey(&picture, grey));
            assert!(likeness > 38.0, "{likeness:.1} dB on grey {grey}");
        }
    }
}
