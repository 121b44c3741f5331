//! Fits sampled outlines whose truth is known, and measures the results with kurbo.

mod fitting;
mod pieces;
mod slopes;

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, ParamCurveNearest, Point};

/// Points along `path`, about one unit apart and never on a node, as a picture's would be.
fn along(path: &BezPath) -> Vec<Point> {
    let on_segment = |segment: kurbo::PathSeg| {
        let length = segment.arclen(1e-6);
        let count = length.round();
        (0..count as usize)
            .map(move |step| segment.eval(segment.inv_arclen((step as f64 + 0.5) / count * length, 1e-6)))
    };
    path.segments().flat_map(on_segment).collect()
}

/// The furthest that either path strays from the other.
fn apart(a: &BezPath, b: &BezPath) -> f64 {
    let distance = |point: Point, path: &BezPath| {
        path.segments().map(|segment| segment.nearest(point, 1e-6).distance_sq).fold(f64::MAX, f64::min).sqrt()
    };
    let stray = |from: &BezPath, to: &BezPath| {
        let nodes = from.segments().map(|segment| segment.end());
        along(from).into_iter().chain(nodes).map(|point| distance(point, to)).fold(0.0, f64::max)
    };
    stray(a, b).max(stray(b, a))
}
