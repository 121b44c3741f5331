use std::f64::consts::FRAC_PI_2;

use inkloom_geometry::{Bend, Chain, Piece};
use kurbo::{BezPath, ParamCurveNearest, Point};

use crate::apart;

fn curves() -> impl Iterator<Item = Piece> {
    let arcs = [0.001, -0.7, FRAC_PI_2, FRAC_PI_2 - 0.004, -2.3].map(Bend::Arc);
    let others = [Bend::Straight, Bend::Cubic(Point::new(40.0, -70.0), Point::new(150.0, 90.0))];
    arcs.into_iter().chain(others).map(|bend| Piece {
        from: Point::new(3.144, 7.0),
        to: Point::new(203.0, 41.337),
        bend,
    })
}

/// `piece` closed by two lines.
fn closed(piece: Piece) -> Chain {
    let far = Point::new(100.0, 500.0);
    Chain::closed(vec![piece, Piece::line(piece.to, far), Piece::line(far, piece.from)])
}

#[test]
fn path_data_draws_the_same_curve_even_near_a_half_circle() {
    for contour in curves().map(closed) {
        let data = contour.path_data(2);
        // kurbo follows the arcs that it reads to a tenth of a unit.
        let distance = apart(&BezPath::from_svg(&data).unwrap(), &contour.to_path(1e-3));
        assert!(distance < 0.12, "{data} is {distance} away");
    }
}

#[test]
fn points_lie_on_the_curve_in_both_directions() {
    for piece in curves() {
        let path = closed(piece).to_path(1e-4);
        for point in piece.points(10.0).chain(piece.reversed().points(10.0)) {
            assert!(path.segments().any(|segment| segment.nearest(point, 1e-6).distance_sq < 1e-6), "{piece:?}");
        }
    }
}

#[test]
fn an_extended_piece_still_passes_through_its_old_end() {
    for piece in curves() {
        let longer = piece.extended(3.0);
        assert!((2.0..3.2).contains(&longer.to.distance(piece.to)), "{longer:?}");
        let path = closed(longer).to_path(1e-4);
        assert!(path.segments().any(|segment| segment.nearest(piece.to, 1e-6).distance_sq < 1e-6), "{piece:?}");
    }
}
