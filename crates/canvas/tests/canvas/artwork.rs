//! One feature of SVG at a time, with resvg as the oracle.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::{Rgba, RgbaImage};
use inkloom_canvas::CanvasError;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::{Tolerance, assert_alike, by_resvg, drawing, icon, offscreen};

/// resvg measures coverage on four rows of a pixel and flattens curves more coarsely, so edges differ somewhat.
const EDGES: Tolerance = Tolerance { worst: 96, mean: 1.2 };

#[track_caller]
fn matches_resvg(body: &str) {
    let (document, scene) = icon(body);
    let (got, wanted) = (offscreen().render(&scene, Some(96)).unwrap(), by_resvg(&document, 4.0, [96, 96]));
    assert!(wanted.pixels().any(|pixel| pixel[3] > 0), "there is nothing to compare in {body}");
    assert_alike(&got, &wanted, EDGES, body);
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", BASE64.encode(bytes))
}

fn png_url(image: &RgbaImage) -> String {
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    data_url("png", file.get_ref())
}

#[test]
fn both_fill_rules_handle_a_path_that_crosses_itself() {
    for rule in ["nonzero", "evenodd"] {
        matches_resvg(&format!(r#"<path d="M12 1 19 22 1 9H23L5 22ZM2 2h5v5h-5zM3 3v3h3v-3z" fill-rule="{rule}"/>"#));
    }
}

#[test]
fn strokes_have_every_cap_and_join() {
    for (cap, join) in [("butt", "miter"), ("round", "round"), ("square", "bevel"), ("butt", "miter-clip")] {
        let style =
            format!(r#"stroke-width="3" stroke-linecap="{cap}" stroke-linejoin="{join}" stroke-miterlimit="2""#);
        matches_resvg(&format!(r#"<path d="M3 20 6 6 10 20H16V8Q20 2 21 9" fill="none" stroke="navy" {style}/>"#));
    }
}

#[test]
fn a_subpath_of_no_length_is_a_dot() {
    for cap in ["round", "square"] {
        matches_resvg(&format!(r#"<path d="M6 6h0M16 16z" stroke="black" stroke-width="6" stroke-linecap="{cap}"/>"#));
    }
}

#[test]
fn a_translucent_stroke_blends_once_where_it_crosses_itself() {
    matches_resvg(r#"<path d="M3 3 21 21V3L3 21" fill="none" stroke="red" stroke-width="4" stroke-opacity=".5"/>"#);
}

#[test]
fn dashes_follow_their_offset_around_a_curve() {
    let dashes = r#"stroke-dasharray="5 3 0 3" stroke-dashoffset="-2" stroke-linecap="round""#;
    matches_resvg(&format!(r#"<circle cx="12" cy="12" r="9" fill="none" stroke="black" stroke-width="2" {dashes}/>"#));
}

#[test]
fn a_stroke_is_skewed_with_its_shape_and_can_lie_under_the_fill() {
    let style = r#"fill="gold" stroke="teal" stroke-width="4" paint-order="stroke""#;
    matches_resvg(&format!(
        r#"<rect x="2" y="8" width="8" height="20" {style} transform="matrix(1.3 .2 .3 .6 0 0)"/>"#
    ));
}

#[test]
fn gradients_spread_in_all_three_ways() {
    let stops = r#"<stop stop-color="red"/><stop offset=".5" stop-color="lime" stop-opacity=".3"/><stop offset="1" stop-color="red"/>"#;
    let shapes = [("linear", r#"x1=".3" x2=".6" y2=".2""#), ("radial", r#"r=".3" fx=".4" fy=".45" fr=".05""#)];
    for spread in ["pad", "reflect", "repeat"] {
        for (kind, shape) in shapes {
            let gradient =
                format!(r#"<{kind}Gradient id="g" spreadMethod="{spread}" {shape}>{stops}</{kind}Gradient>"#);
            matches_resvg(&format!(r#"{gradient}<rect y="2" width="24" height="18" fill="url(#g)"/>"#));
        }
    }
}

#[test]
fn a_gradient_may_have_more_stops_than_a_row_of_the_paint_table() {
    let stop =
        |index: u32| format!(r#"<stop offset="{}" stop-color="hsl({index} 80% 50%)"/>"#, f64::from(index) / 700.0);
    let stops: String = (0..=700).map(stop).collect();
    matches_resvg(&format!(
        r#"<linearGradient id="g">{stops}</linearGradient><path d="M0 0H24V24H0Z" fill="url(#g)"/>"#
    ));
}

#[test]
fn a_gradient_can_be_mixed_in_linear_light() {
    matches_resvg(
        r#"<linearGradient id="g" color-interpolation="linearRGB"><stop stop-color="red"/><stop offset="1" stop-color="lime"/>
        </linearGradient><rect width="24" height="24" fill="url(#g)"/>"#,
    );
}

#[test]
fn clips_nest_and_are_clipped_in_turn() {
    matches_resvg(
        r#"<clipPath id="a"><rect x="3" width="14" height="24"/></clipPath>
        <clipPath id="b" clip-path="url(#a)"><circle cx="12" cy="12" r="11"/></clipPath>
        <clipPath id="c"><path d="M0 0H24V8H0ZM6 2h4v4H6z" clip-rule="evenodd"/><path d="M0 24 24 8V24Z"/></clipPath>
        <g clip-path="url(#b)"><rect width="24" height="24" fill="gold"/><rect width="24" height="24" clip-path="url(#c)"/></g>"#,
    );
}

#[test]
fn a_group_fades_as_a_whole() {
    matches_resvg(
        r#"<g opacity=".6"><circle cx="9" cy="9" r="8" fill="red"/>
        <rect x="9" y="9" width="12" height="12" fill="blue" stroke="lime" stroke-width="3" opacity=".5"/></g>"#,
    );
}

#[test]
fn layers_nest_deeper_than_are_supersampled() {
    let open = r#"<g opacity=".98"><rect width="4" height="4"/>"#.repeat(30);
    matches_resvg(&format!(r#"{open}<rect x="6" y="6" width="12" height="12" fill="red"/>{}"#, "</g>".repeat(30)));
}

#[test]
fn blend_modes_mix_with_what_is_under_them() {
    let modes = "multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion \
        hue saturation color luminosity plus-lighter";
    for mode in modes.split(' ') {
        matches_resvg(&format!(
            r##"<rect width="16" height="12" fill="#d84"/><rect y="12" width="16" height="12" fill="#269" opacity=".7"/>
            <rect x="4" y="2" width="18" height="20" fill="#5b9" opacity=".9" style="mix-blend-mode:{mode}"/>"##
        ));
    }
}

#[test]
fn an_isolated_group_keeps_its_blending_to_itself() {
    matches_resvg(
        r#"<rect width="24" height="12" fill="red"/><g style="isolation:isolate"><rect x="12" width="12" height="24" fill="gold"/>
        <rect x="6" y="6" width="12" height="12" fill="aqua" style="mix-blend-mode:multiply"/></g>"#,
    );
}

#[test]
fn filters_and_masks_land_in_place_inside_transformed_groups() {
    matches_resvg(
        r#"<filter id="f" width="2" height="2"><feDropShadow dx="1" dy="1" stdDeviation=".7"/></filter>
        <mask id="m"><circle cx="5" cy="5" r="5" fill="silver"/></mask><rect y="8" width="24" height="8" fill="aqua"/>
        <g transform="translate(2 1)"><rect width="5" height="5" fill="red" filter="url(#f)" transform="scale(2)"/>
        <rect width="9" height="9" fill="gold" mask="url(#m)" transform="translate(10 9)" style="mix-blend-mode:multiply"/></g>"#,
    );
}

#[test]
fn a_pattern_repeats() {
    matches_resvg(
        r#"<pattern id="p" x="1" width="6" height="4" patternUnits="userSpaceOnUse"><circle cx="3" cy="2" r="1.5" fill="red"/></pattern>
        <circle cx="12" cy="12" r="11" fill="url(#p)"/>"#,
    );
}

#[test]
fn an_enlarged_image_is_smooth_or_pixelated_as_asked() {
    let url =
        png_url(&RgbaImage::from_fn(4, 4, |x, y| Rgba([x as u8 * 80, (x ^ y) as u8 * 80, 0, 255 - y as u8 * 60])));
    for rendering in ["optimizeQuality", "optimizeSpeed"] {
        matches_resvg(&format!(
            r#"<image x="2" y="4" width="16" height="16" href="{url}" image-rendering="{rendering}"/>"#
        ));
    }
}

#[test]
fn a_reduced_image_is_averaged() {
    let url = png_url(&RgbaImage::from_fn(501, 501, |x, _| Rgba([if x % 2 == 0 { 0 } else { 255 }, 0, 0, 255])));
    let (_, scene) = icon(&format!(r#"<image width="24" height="24" href="{url}"/>"#));
    let even = RgbaImage::from_pixel(24, 24, Rgba([128, 0, 0, 255]));
    assert_alike(&offscreen().render(&scene, None).unwrap(), &even, Tolerance { worst: 8, mean: 2.0 }, "stripes");
}

#[test]
fn an_svg_in_an_image_is_drawn_as_paths() {
    let inner =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="teal"/></svg>"#;
    matches_resvg(&format!(
        r#"<image x="2" width="20" height="24" href="{}"/>"#,
        data_url("svg+xml", inner.as_bytes())
    ));
}

#[test]
fn text_is_drawn_from_its_outlines() {
    matches_resvg(r#"<text x="1" y="17" font-family="sans-serif" font-size="16" fill="navy">Ag</text>"#);
}

#[test]
fn an_image_larger_than_a_sheet_has_no_seams() {
    let (document, scene) =
        drawing(2200, 10, r#"<path d="M0 1 2200 3V9H0Z" fill="teal" opacity=".5" stroke="red" stroke-width="2"/>"#);
    let got = offscreen().render(&scene, None).unwrap();
    assert_alike(&got, &by_resvg(&document, 1.0, [2200, 10]), Tolerance { worst: 32, mean: 3.0 }, "a long strip");
}

#[test]
fn the_height_rounds_up_and_impossible_sizes_are_refused() {
    let (_, scene) = drawing(30, 10, "");
    assert_eq!(offscreen().render(&scene, Some(100)).unwrap().dimensions(), (100, 34));
    for width in [0, 1_000_000] {
        assert!(matches!(offscreen().render(&scene, Some(width)), Err(CanvasError::ImageSize { .. })));
    }
}

/// A line that crosses itself about a million times.
fn scribble() -> String {
    let mut random = StdRng::seed_from_u64(3);
    (0..3000).map(|_| format!(" {:.2} {:.2}", random.random_range(3.0..21.0), random.random_range(3.0..21.0))).collect()
}

#[test]
fn a_scribble_too_tangled_to_tessellate_is_still_blended_once() {
    let style = r#"fill="none" stroke="red" stroke-opacity=".5" stroke-linejoin="round""#;
    matches_resvg(&format!(
        r#"<rect width="9" height="24"/><path d="M{}" {style}/><rect width="24" height="5"/>"#,
        scribble()
    ));
}

#[test]
fn both_fill_rules_hold_for_a_path_too_tangled_to_tessellate() {
    let rings: String =
        (0..402).map(|ring| format!("M{0} {0}H{1}V{1}H{0}Z", 2 + 3 * (ring % 2), 22 - 3 * (ring % 2))).collect();
    for rule in ["nonzero", "evenodd"] {
        matches_resvg(&format!(r#"<path d="{rings}M0 9H24V12L12 15 0 12Z" fill-rule="{rule}" fill="teal"/>"#));
    }
}

#[test]
fn dashes_finer_than_a_pixel_blend_into_a_tint() {
    let (_, scene) = icon(r#"<path d="M0 12H24" stroke="black" stroke-width="4" stroke-dasharray=".00001 .00003"/>"#);
    assert_eq!(offscreen().render(&scene, None).unwrap()[(12, 12)].0, [0, 0, 0, 64]);
}

#[test]
fn a_radial_gradient_between_equal_circles_is_a_step() {
    let (_, scene) = icon(
        r#"<radialGradient id="g" fr=".5"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></radialGradient>
        <rect width="24" height="24" fill="url(#g)"/>"#,
    );
    let image = offscreen().render(&scene, None).unwrap();
    assert_eq!(
        [(12, 12), (1, 12), (1, 1)].map(|place| image[place].0),
        [[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255]]
    );
}
