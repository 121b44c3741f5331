use inkloom_geometry::{Bend, Chain, Ends, Piece, Sample, fit};
use kurbo::{Affine, BezPath, Circle, Point, Shape, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{along, apart};

const DEVIATION: f64 = 0.05;
const PRICE: f64 = 14.0;

/// Samples of `path`, each moved by up to the deviation in a fixed, irregular way.
fn measured(path: &BezPath) -> Vec<Sample> {
    let jitter = |index: usize| DEVIATION * Vec2::from_angle((index * index) as f64 * 2.4);
    along(path).into_iter().enumerate().map(|(index, point)| Sample::new(point + jitter(index), DEVIATION)).collect()
}

fn letters(pieces: &[Piece]) -> String {
    let letter = |piece: &Piece| match piece.bend {
        Bend::Straight => 'L',
        Bend::Arc(_) => 'A',
        Bend::Cubic(..) => 'C',
    };
    let mut letters: Vec<char> = pieces.iter().map(letter).collect();
    letters.sort_unstable();
    letters.into_iter().collect()
}

/// Fits the outline at many rotations. Each must give the same kinds of piece, within `tolerance` of the truth.
#[track_caller]
fn assert_recovered(truth: &BezPath, kinds: &str, tolerance: f64) {
    for step in 0..12 {
        let truth = Affine::rotate(f64::from(step) * 0.55) * truth.clone();
        let pieces = fit(&measured(&truth), Ends::Closed, PRICE);
        assert_eq!(letters(&pieces), kinds, "at rotation {step}");
        let distance = apart(&Chain::closed(pieces).to_path(1e-3), &truth);
        assert!(distance < tolerance, "{distance} from the truth at rotation {step}");
    }
}

fn path(data: &str) -> BezPath {
    BezPath::from_svg(data).expect("the test's path data is valid")
}

#[test]
fn corners_are_found_although_no_sample_lies_on_one() {
    assert_recovered(&path("M0 0L60 4L20 30Z"), "LLL", 0.1);
}

#[test]
fn a_circle_is_two_half_circles() {
    assert_recovered(&Circle::new((5.0, 9.0), 24.0).to_path(1e-4), "AA", 0.02);
}

#[test]
fn a_rounded_rectangle_is_four_lines_and_four_arcs() {
    assert_recovered(&kurbo::RoundedRect::new(0.0, 0.0, 90.0, 60.0, 14.0).to_path(1e-4), "AAAALLLL", 0.1);
}

#[test]
fn a_free_curve_is_one_cubic() {
    assert_recovered(&path("M0 0C40 -50 70 0 120 -30L60 50Z"), "CLL", 0.15);
}

#[test]
fn both_sides_of_a_hair_are_kept() {
    let pieces = fit(&measured(&path("M0 0Q30 20 60 0Q30 21.6 0 0Z")), Ends::Closed, PRICE);
    let area = Chain::closed(pieces).to_path(1e-3).area().abs();
    assert!((area - 32.0).abs() < 4.0, "area {area}");
}

#[test]
fn level_lines_are_exactly_level_and_join_their_arcs_smoothly() {
    let pieces = fit(&measured(&path("M10 0H70A10 10 0 0 1 70 20H10A10 10 0 0 1 10 0Z")), Ends::Closed, PRICE);
    assert_eq!(letters(&pieces), "AALL");
    for (piece, next) in pieces.iter().zip(pieces.iter().cycle().skip(1)) {
        assert!(piece.bend != Bend::Straight || piece.from.y == piece.to.y, "{piece:?}");
        assert!((next.headings()[0] - piece.headings()[1]).sin().abs() < 0.005, "{piece:?} then {next:?}");
    }
}

#[test]
fn a_higher_price_buys_fewer_pieces() {
    let wave = |x: i32| Sample::new(Point::new(f64::from(x), 0.4 * (f64::from(x) / 8.0).sin()), DEVIATION);
    let samples: Vec<Sample> = (0..200).map(wave).collect();
    let count = |price: f64| fit(&samples, Ends::Open { pinned: [false; 2] }, price).len();
    assert!(count(2.0) > 3);
    assert_eq!(count(2000.0), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_walk_gives_an_unbroken_chain_that_stays_near_it(
        steps in prop::collection::vec((-1.5..1.5f64, 0.0..1.2f64, 0.02..0.5f64), 3..80),
        is_closed: bool,
    ) {
        let (mut point, mut heading) = (Point::ZERO, 0.0);
        let mut samples = Vec::new();
        for (turn, length, deviation) in steps {
            heading += turn;
            point += length * Vec2::from_angle(heading);
            samples.push(Sample::new(point, deviation));
        }
        let pieces = fit(&samples, if is_closed { Ends::Closed } else { Ends::Open { pinned: [true; 2] } }, PRICE);

        prop_assert!(pieces.windows(2).all(|pair| pair[0].to == pair[1].from));
        let ends = (pieces[0].from, pieces[pieces.len() - 1].to);
        prop_assert_eq!(ends, if is_closed { (ends.1, ends.0) } else { (samples[0].point, point) });
        let bounds = samples.iter().fold(kurbo::Rect::from_points(point, point), |bounds, s| bounds.union_pt(s.point));
        let margin = 4.0 + bounds.size().max_side() / 2.0;
        prop_assert!(pieces.iter().flat_map(|piece| piece.points(1.0)).all(|p| bounds.inflate(margin, margin).contains(p)));
    }
}
