use inkloom_duet::Guide;
use inkloom_duet::tokens::{GRID, Reader, Token, UnexpectedToken, VOCABULARY, Verb, decode, encode};
use inkloom_library::drawing::{Geometry, Gradient, Paint, Segment, Shape, Stroke};
use inkloom_library::{Color, Drawing, Library};
use kurbo::{Cap, Join, ParamCurve, ParamCurveNearest, Point, Rect, Size, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::overlap;

fn point() -> impl Strategy<Value = Point> {
    (64.0..128.0, 64.0..128.0).prop_map(Point::from)
}

fn geometry() -> impl Strategy<Value = Geometry> {
    let radii = prop_oneof![(2.0..30.0).prop_map(Vec2::splat), (15.0..30.0, 15.0..30.0).prop_map(Vec2::from)];
    let arc = (radii.clone(), any::<(bool, bool)>(), point());
    let segment = prop_oneof![
        point().prop_map(Segment::Line),
        (point(), point()).prop_map(|(control, to)| Segment::Quadratic(control, to)),
        (point(), point(), point()).prop_map(|(first, second, to)| Segment::Cubic(first, second, to)),
        arc.prop_map(|(radii, (large, sweep), to)| Segment::Arc { radii, rotation: 0.0, large, sweep, to }),
    ];
    let contour = (point(), prop::collection::vec(segment, 1..5), any::<bool>()).prop_map(|(start, rest, closed)| {
        [Segment::Move(start)].into_iter().chain(rest).chain(closed.then_some(Segment::Close)).collect::<Vec<_>>()
    });
    prop_oneof![
        4 => prop::collection::vec(contour, 1..3).prop_map(|contours| Geometry::Path(contours.concat())),
        1 => (point(), radii).prop_map(|(center, radii)| Geometry::Ellipse(center, radii)),
        1 => (point(), 0.0..60.0).prop_map(|(center, radius)| {
            Geometry::Rectangle(Rect::from_center_size(center, (122.0, 120.0)), radius)
        }),
    ]
}

/// Paint with a stroke, so that an open contour stays open, and with values that tokens state exactly.
fn paint() -> impl Strategy<Value = Paint> {
    let color = || prop::array::uniform3(0..16u8).prop_map(|levels| Color(levels.map(|level| level * 17)));
    let cap = prop::sample::select(&[Cap::Butt, Cap::Round, Cap::Square][..]);
    let join = prop::sample::select(&[Join::Miter, Join::Round, Join::Bevel][..]);
    let stroke = (color(), 1..48u8, cap, join);
    let ends = prop::array::uniform2(point().prop_map(Point::round));
    let gradient =
        (any::<bool>(), ends, color()).prop_map(|(is_radial, ends, last)| Gradient { is_radial, ends, last });
    let fill = prop::option::of((color(), any::<bool>(), prop::option::of(gradient)));
    (fill, stroke, 1..=5u8).prop_map(|(fill, stroke, fifths)| Paint {
        fill: fill.map(|(color, ..)| color),
        even_odd: fill.is_some_and(|(_, even_odd, _)| even_odd),
        gradient: fill.and_then(|(.., gradient)| gradient),
        stroke: Some(Stroke { color: stroke.0, width: stroke.1.into(), cap: stroke.2, join: stroke.3 }),
        opacity: 20 * fifths,
    })
}

/// The farthest that `from` strays from `to`.
fn distance(from: &Geometry, to: &Geometry) -> f64 {
    let (from, to) = (from.to_path(), to.to_path());
    let points = from.segments().flat_map(|segment| (0..=6).map(move |step| segment.eval(f64::from(step) / 6.0)));
    let gap = |point| to.segments().map(|segment| segment.nearest(point, 0.01).distance_sq).fold(f64::MAX, f64::min);
    points.map(gap).fold(0.0, f64::max).sqrt()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_round_trip_keeps_paint_and_moves_outlines_by_little(geometry in geometry(), paint in paint()) {
        let shape = Shape::new(geometry, paint);
        let drawing = Drawing { size: Size::new(GRID as f64, GRID as f64), decimals: 2, shapes: vec![shape.clone()] };
        let [back] = &decode(&encode(&drawing)).unwrap().shapes[..] else { panic!("one shape went in") };
        prop_assert_eq!(back.paint, paint);
        let strayed = distance(&shape.geometry, &back.geometry).max(distance(&back.geometry, &shape.geometry));
        prop_assert!(strayed < 2.0, "{strayed} units: {:?}", back.geometry);
    }

    #[test]
    fn a_round_trip_keeps_groups(groups in prop::collection::vec(0..3u16, 1..9), geometry in geometry(), paint in paint()) {
        let shapes = groups.into_iter().map(|group| Shape { geometry: geometry.clone(), paint, group }).collect();
        let drawing = Drawing { size: Size::new(GRID as f64, GRID as f64), decimals: 2, shapes };
        let runs = |drawing: &Drawing| drawing.runs().map(|run| (run[0].group == 0, run.len())).collect::<Vec<_>>();
        prop_assert_eq!(runs(&decode(&encode(&drawing)).unwrap()), runs(&drawing));
    }

    #[test]
    fn whatever_the_grammar_allows_is_a_drawing(choices in prop::collection::vec(any::<prop::sample::Index>(), 120)) {
        let mut reader = Reader::default();
        for choice in choices {
            let allowed: Vec<_> = (0..VOCABULARY).filter_map(Token::from_id).filter(|&next| reader.allows(next)).collect();
            prop_assert_eq!(allowed.is_empty(), reader.is_finished());
            if !allowed.is_empty() {
                reader.push(*choice.get(&allowed)).unwrap();
            }
        }
        let drawing = reader.drawing();
        prop_assert!(drawing.shapes.iter().all(|shape| shape.geometry.to_path().is_finite()));
        prop_assert!(decode(&encode(&drawing)).is_ok() || encode(&drawing).len() == 1);
    }
}

#[test]
fn real_icons_look_the_same_after_a_round_trip() {
    let library = Library::embedded();
    let mut overlaps: Vec<f32> = (0..library.icon_count())
        .step_by(library.icon_count() / 300)
        .map(|number| library.icon(number).unwrap().drawing)
        .map(|drawing| overlap(&Guide::of(&drawing), &Guide::of(&decode(&encode(&drawing)).unwrap())))
        .collect();
    overlaps.sort_by(f32::total_cmp);
    let (worst, median) = (overlaps[0], overlaps[overlaps.len() / 2]);
    assert!(worst > 0.75 && median > 0.96, "worst {worst}, median {median}");
}

#[test]
fn numbers_and_tokens_correspond() {
    assert!((0..VOCABULARY).all(|id| Token::from_id(id).is_none_or(|token| token.id() == id)));
}

#[test]
fn a_move_must_draw_something() {
    let moved = [Token::Verb(Verb::Move), Token::Cell(3), Token::Place(4)];
    let tokens = [&[Token::Verb(Verb::Fill)], &moved[..], &moved[..]].concat();
    assert_eq!(decode(&tokens), Err(UnexpectedToken(Token::Verb(Verb::Move))));
}
