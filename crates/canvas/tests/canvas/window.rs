//! The page, the grid, the guides and the overlay.

use image::{Rgba, RgbaImage};
use inkloom_canvas::{CanvasError, Drawn, Figure, Frame, GuideView, Mark, Pen, Theme};
use inkloom_document::{GuideId, guide_markup};
use kurbo::{Affine, Circle, Line, Rect, Shape};

use crate::support::{BLACK, WHITE, by_resvg, distance, frame, icon, offscreen, settle, shot};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// `body` at four pixels to the unit, with `pixels` as a guide over the whole page.
fn with_guide(body: &str, pixels: &RgbaImage, guide_view: GuideView) -> RgbaImage {
    let id = GuideId::from("guide".to_owned());
    let (document, scene) = icon(&(guide_markup(&id, Rect::new(0.0, 0.0, 24.0, 24.0)) + body));
    let guides: Vec<_> = scene.guides(&document).collect();
    let offscreen = offscreen();
    let mut canvas = offscreen.canvas();
    canvas.set_guide(id, pixels.width(), pixels.height(), pixels).unwrap();
    settle(
        &offscreen,
        &mut canvas,
        &Frame { guides: &guides, guide_view, ..frame(&scene, Affine::scale(4.0), [96; 2]) },
    )
}

/// One black mark on a white window of 64 pixels.
fn marked(figure: Figure, is_filled: bool, pixel_ratio: f64) -> RgbaImage {
    let (_, scene) = icon("");
    let stroke = (!is_filled).then_some(Pen { color: BLACK, width: 1.0 });
    let overlay = [Mark { figure, fill: is_filled.then_some(BLACK), stroke }];
    shot(&Frame { overlay: &overlay, pixel_ratio, ..frame(&scene, Affine::scale(4.0), [64; 2]) })
}

/// The black in an image, in pixels.
fn ink(image: &RgbaImage) -> f64 {
    image.pixels().map(|pixel| f64::from(255 - pixel[0]) / 255.0).sum()
}

#[test]
fn the_page_lies_on_the_backdrop_and_artwork_reaches_past_it() {
    let (_, scene) = icon(r#"<rect x="-8" y="2" width="12" height="4" fill="red"/>"#);
    let image = shot(&frame(&scene, Affine::translate((20.3, 19.8)), [64; 2]));
    let backdrop = Theme::default().backdrop;
    assert_eq!(
        [(2, 2), (20, 40), (12, 22), (23, 25), (24, 25)].map(|place| image[place].0),
        [backdrop, WHITE, RED, RED, WHITE]
    );
    assert!(image[(19, 40)][0] < backdrop[0], "the page has an edge");
}

#[test]
fn a_grid_of_whole_units_appears_when_zoomed_in() {
    let (_, scene) = icon("");
    let lines = |zoom: f64| {
        let image = shot(&frame(&scene, Affine::scale(zoom).then_translate((-3.0, 0.0).into()), [64; 2]));
        (0..64).filter(|&x| image[(x, 5)].0 != WHITE).collect::<Vec<_>>()
    };
    assert_eq!(lines(4.0), [0; 0]);
    assert_eq!(lines(20.0), [17, 37, 57]);
}

const BAR: &str = r#"<rect y="8" width="24" height="8" fill="blue"/>"#;

#[test]
fn a_guide_shows_faintly_under_the_paths() {
    let image = with_guide(BAR, &RgbaImage::from_pixel(8, 8, Rgba(RED)), GuideView::Under { opacity: 0.5 });
    assert!(distance(image[(48, 10)].0, [255, 127, 127, 255]) <= 1);
    assert_eq!(image[(48, 48)].0, BLUE);
}

#[test]
fn a_split_has_the_guide_on_the_left_and_the_paths_on_the_right() {
    let split = |position| with_guide(BAR, &RgbaImage::from_pixel(8, 8, Rgba(RED)), GuideView::Split { position });
    let image = split(0.25);
    assert_eq!(
        [(20, 48), (24, 48), (28, 48), (28, 10)].map(|place| image[place].0),
        [RED, Theme::default().accent, BLUE, WHITE]
    );
    assert_eq!([0.0, 1.0].map(|position| split(position)[(48, 48)].0), [BLUE, RED]);
}

#[test]
fn the_difference_is_hot_only_where_the_paths_would_not_rasterize_to_the_guide() {
    let disc = r#"<circle cx="8" cy="8" r="6.3"/>"#;
    let guide = by_resvg(&icon(&format!(r#"{disc}<rect x="18" y="2" width="4" height="4"/>"#)).0, 1.0, [24; 2]);
    let image =
        with_guide(&format!(r#"{disc}<rect x="2" y="18" width="4" height="4"/>"#), &guide, GuideView::Difference);
    let [missing, extra] = [Rect::new(72.0, 8.0, 88.0, 24.0), Rect::new(8.0, 72.0, 24.0, 88.0)];
    for (x, y, pixel) in image.enumerate_pixels() {
        let is_wrong = [missing, extra].iter().any(|area| area.contains((f64::from(x), f64::from(y))));
        assert_eq!(pixel[0] > 160, is_wrong, "at {x}, {y}");
    }
}

#[test]
fn a_guide_wider_than_any_texture_is_scaled_down() {
    let wide = RgbaImage::from_fn(40_001, 2, |x, _| Rgba(if x < 20_000 { RED } else { BLUE }));
    let image = with_guide("", &wide, GuideView::Under { opacity: 1.0 });
    assert_eq!([45, 50].map(|x| image[(x, 48)].0), [RED, BLUE]);
}

#[test]
fn a_guide_of_the_wrong_length_is_refused() {
    let (mut canvas, id) = (offscreen().canvas(), GuideId::from("guide".to_owned()));
    for (side, bytes) in [(2, 15), (2, 20), (0, 0)] {
        assert!(matches!(
            canvas.set_guide(id.clone(), side, side, &vec![0; bytes]),
            Err(CanvasError::GuideSize { .. })
        ));
    }
    assert!(!canvas.has_guide(&id));
}

#[test]
fn a_view_that_is_no_transform_draws_nothing() {
    let (_, scene) = icon(BAR);
    let offscreen = offscreen();
    for view in [Affine::scale(0.0), Affine::scale(f64::NAN), Affine::translate((f64::INFINITY, 0.0))] {
        let (image, drawn) = offscreen.capture(&mut offscreen.canvas(), &frame(&scene, view, [8; 2])).unwrap();
        assert_eq!((image[(4, 4)].0, drawn), ([0; 4], Drawn::Refined));
    }
}

#[test]
fn level_and_upright_marks_are_crisp() {
    let rect = Rect::new(5.3, 6.6, 25.4, 21.7);
    for ratio in [1.0, 2.0] {
        for figure in [Figure::Rect(rect), Figure::Path(rect.to_path(0.1))] {
            let image = marked(figure, false, ratio);
            assert!(image.pixels().all(|pixel| [BLACK, WHITE].contains(&pixel.0)));
            assert_eq!(ink(&image), 70.0 * ratio * ratio);
        }
    }
}

#[test]
fn curved_marks_have_the_ink_of_their_geometry() {
    let disc = Circle::new((30.2, 31.7), 12.0);
    let cases = [
        (Figure::Disc(disc), true, disc.area()),
        (Figure::Disc(disc), false, disc.perimeter(0.1)),
        (Figure::Path(disc.to_path(0.01)), false, disc.perimeter(0.1)),
    ];
    for (figure, is_filled, area) in cases {
        let image = marked(figure, is_filled, 1.0);
        assert!((ink(&image) / area - 1.0).abs() < 0.03, "{} for {area}", ink(&image));
    }
}

#[test]
fn a_line_from_far_outside_the_window_crosses_it_in_place() {
    let image = marked(Figure::Line(Line::new((-1e9, -1e9), (1e9, 1e9))), false, 1.0);
    assert!((0..64).all(|step| image[(step, step)][0] < 8));
    assert!((ink(&image) / (64.0 * 2f64.sqrt()) - 1.0).abs() < 0.15);
}

#[test]
fn a_guide_finer_than_the_window_shows_no_heat_where_it_matches() {
    let disc = r#"<circle cx="11" cy="12" r="8.3"/>"#;
    let guide = by_resvg(&icon(disc).0, 333.0 / 24.0, [333; 2]);
    let hottest = |body| with_guide(body, &guide, GuideView::Difference).pixels().map(|pixel| pixel[0]).max().unwrap();
    assert!(hottest(disc) < 90, "{}", hottest(disc));
    assert!(hottest(r#"<circle cx="12" cy="12" r="8.3"/>"#) > 200);
}
