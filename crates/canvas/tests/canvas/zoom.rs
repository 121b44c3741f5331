//! Edges at every zoom, against the exact area that a shape covers.

use image::{Rgba, RgbaImage};
use inkloom_canvas::{Frame, Theme};
use kurbo::{Affine, BezPath, ParamCurve, Point, Shape};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::{Tolerance, WHITE, assert_alike, by_resvg, frame, icon, offscreen, shot};

const SIDE: u32 = 32;

/// Black on white, by testing 16 × 16 points of each pixel.
fn exactly(covers: impl Fn(Point) -> bool) -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let place = |pixel: u32, step: u32| f64::from(pixel) + (f64::from(step) + 0.5) / 16.0;
        let covered = (0..256).filter(|step| covers(Point::new(place(x, step % 16), place(y, step / 16)))).count();
        let grey = 255 - covered.min(255) as u8;
        Rgba([grey, grey, grey, 255])
    })
}

#[test]
fn a_curved_edge_is_within_a_tenth_of_a_pixel_at_any_zoom() {
    let data = "M2 22C2 6 10 2 22 2V22Z";
    let (_, scene) = icon(&format!(r#"<path d="{data}"/>"#));
    let outline = BezPath::from_svg(data).unwrap();
    let on_edge = outline.segments().next().unwrap().eval(0.43);
    for zoom in [5.0, 37.0, 256.0, 3_000.0, 100_000.0] {
        let view = Affine::scale(zoom).then_translate((Point::new(16.0, 16.0) - Affine::scale(zoom) * on_edge).round());
        // This many device pixels to a CSS pixel keep the grid away.
        let got = shot(&Frame { pixel_ratio: zoom, ..frame(&scene, view, [SIDE; 2]) });
        let wanted = exactly(|point| outline.contains(view.inverse() * point));
        assert_alike(&got, &wanted, Tolerance { worst: 26, mean: 0.5 }, &format!("at {zoom}x"));
    }
}

#[test]
fn a_round_cap_is_round_at_any_zoom() {
    let (_, scene) = icon(r#"<path d="M12 12H20" stroke="black" stroke-width="10" stroke-linecap="round"/>"#);
    for zoom in [8.0, 256.0, 2_000.0] {
        let view = Affine::scale(zoom).then_translate((16.0 - 9.0 * zoom, 16.0 - 8.0 * zoom).into());
        let got = shot(&Frame { pixel_ratio: zoom, ..frame(&scene, view, [SIDE; 2]) });
        let wanted = exactly(|point| (view.inverse() * point).distance(Point::new(12.0, 12.0)) < 5.0);
        assert_alike(&got, &wanted, Tolerance { worst: 26, mean: 0.5 }, &format!("at {zoom}x"));
    }
}

#[test]
fn geometry_that_reaches_far_out_of_view_is_placed_exactly() {
    let (_, scene) = icon(r#"<path d="M-1073741824 -536870912 1073741824 536870912H-1073741824Z"/>"#);
    let got = offscreen().render(&scene, Some(SIDE)).unwrap();
    let on_white =
        RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba([0, 1, 2, 3].map(|at| if at == 3 { 255 } else { !got[(x, y)][3] })));
    assert_alike(
        &on_white,
        &exactly(|point| point.y > point.x / 2.0),
        Tolerance { worst: 16, mean: 0.5 },
        "a huge triangle",
    );
}

#[test]
fn a_page_a_few_pixels_wide_keeps_its_ink() {
    let (_, scene) = icon(r#"<circle cx="12" cy="12" r="10"/>"#);
    for width in [2, 3, 7] {
        let image = offscreen().render(&scene, Some(width)).unwrap();
        let share = image.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>() / f64::from(width * width);
        assert!((share - std::f64::consts::PI * 100.0 / 576.0).abs() < 0.03, "{share} at {width} pixels");
    }
}

#[test]
fn a_hairline_is_unbroken_even_in_a_rough_frame() {
    let (_, scene) = icon(r#"<path d="M0 10 24 13" stroke="black" stroke-width=".1"/>"#);
    let theme = Theme { backdrop: WHITE, ..Theme::default() };
    let offscreen = offscreen();
    let rough = Frame { at_rest: false, theme, ..frame(&scene, Affine::IDENTITY, [24; 2]) };
    let (image, _) = offscreen.capture(&mut offscreen.canvas(), &rough).unwrap();
    for x in 0..24 {
        let ink: u32 = (0..24).map(|y| u32::from(255 - image[(x, y)][0])).sum();
        assert!((18..=34).contains(&ink), "column {x} has {ink} of ink");
    }
}

/// Points on a coarse grid make the coincident edges and repeated points that trouble a tessellator.
#[test]
fn tangled_paths_match_resvg() {
    let mut random = StdRng::seed_from_u64(7);
    for _ in 0..60 {
        let mut data = String::from("M12 12");
        for _ in 0..random.random_range(2..14) {
            let (command, numbers) = [("L", 2), ("L", 2), ("Q", 4), ("C", 6), ("zM", 2)][random.random_range(0..5)];
            data += command;
            data.extend((0..numbers).map(|_| format!(" {}", random.random_range(0..7) * 4)));
        }
        let rule = ["nonzero", "evenodd"][random.random_range(0..2)];
        let body = format!(
            r#"<path d="{data}" fill-rule="{rule}" stroke="red" stroke-opacity=".5" stroke-linejoin="round"/>"#
        );
        let (document, scene) = icon(&body);
        let got = offscreen().render(&scene, Some(72)).unwrap();
        assert_alike(&got, &by_resvg(&document, 3.0, [72; 2]), Tolerance { worst: 110, mean: 4.0 }, &body);
    }
}

#[test]
fn hairlines_that_crowd_together_add_up() {
    let lines: String = (0..40).map(|line| format!("M0 {}H24", 4.0 + 0.4 * f64::from(line))).collect();
    let (_, scene) = icon(&format!(r#"<path d="{lines}" stroke="black" stroke-width=".4"/>"#));
    assert_eq!(offscreen().render(&scene, None).unwrap()[(12, 12)][3], 255);
}

#[test]
fn a_pattern_inside_a_mask_survives_a_deep_zoom() {
    let (_, scene) = icon(
        r#"<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse"><rect width="10" height="20" fill="white"/></pattern>
        <mask id="m"><rect width="24" height="24" fill="url(#p)"/></mask><rect width="24" height="24" mask="url(#m)"/>"#,
    );
    let zoom = 10_000.0;
    let at = |x: f64| Affine::scale(zoom).pre_translate((-x, -5.0).into());
    let greys = [5.0, 15.0].map(|x| shot(&Frame { pixel_ratio: zoom, ..frame(&scene, at(x), [SIDE; 2]) })[(16, 16)][0]);
    assert_eq!(greys, [0, 255]);
}
