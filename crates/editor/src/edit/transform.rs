//! Reading an element's transform, wherever the file keeps it, and writing the shortest one that says the same.

use inkloom_document::{Edit, NodeKey};
use inkloom_geometry::number;
use kurbo::{Affine, Point, Vec2};
use svgtypes::{Length, LengthUnit, TransformOrigin};

use super::Draft;
use crate::grid::round;

/// Coefficients this close count as equal. The scene's `f32`s and six written decimals are both well within it.
const TOLERANCE: f64 = 1e-5;
/// Of a factor near 1. Across the page, the last is worth a fiftieth of a coordinate's last.
const FACTOR_DECIMALS: usize = 6;
const ANGLE_DECIMALS: usize = 4;
/// Under this many degrees, a rotation's centre is so far away that a matrix says it more exactly.
const SMALLEST_ROTATION: f64 = 0.5;

pub(crate) fn is_close(left: f64, right: f64) -> bool {
    (left - right).abs() <= TOLERANCE * left.abs().max(right.abs()).max(1.0)
}

/// Whether level lines stay level, and upright ones upright.
pub(crate) fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    b.abs().max(c.abs()) <= TOLERANCE * a.abs().max(d.abs())
}

/// The factor of a transform that only enlarges evenly and moves.
pub(crate) fn even_scale(transform: Affine) -> Option<f64> {
    let [a, _, _, d, ..] = transform.as_coeffs();
    (is_upright(transform) && a > 0.0 && is_close(d / a, 1.0)).then_some(a)
}

pub(crate) fn is_translation(transform: Affine) -> bool {
    even_scale(transform).is_some_and(|scale| is_close(scale, 1.0))
}

/// The degrees and the centre of a transform that only turns.
pub(crate) fn as_rotation(transform: Affine) -> Option<(f64, Point)> {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    let degrees = b.atan2(a).to_degrees();
    let is_rigid = is_close(a, d) && is_close(b, -c) && is_close(a.hypot(b), 1.0);
    // The centre is the one point that stays where it is.
    let center = Affine::new([1.0 - a, -b, -c, 1.0 - d, 0.0, 0.0]).inverse() * Point::new(e, f);
    (is_rigid && degrees.abs() >= SMALLEST_ROTATION).then_some((degrees, center))
}

impl Draft<'_> {
    /// The transform that `key` gives itself, about its `transform-origin`.
    pub fn own_transform(&self, key: NodeKey) -> Affine {
        let written = self.document.style(key, "transform").and_then(|text| text.parse().ok());
        written.map_or(Affine::IDENTITY, |svgtypes::Transform { a, b, c, d, e, f }| {
            let origin = self.transform_origin(key);
            Affine::new([a, b, c, d, e, f]).pre_translate(-origin).then_translate(origin)
        })
    }

    /// From the space inside `key` to the world. Unlike the scene, this knows hidden layers and the draft's edits.
    pub fn to_world(&self, key: NodeKey) -> Affine {
        let layers = self.document.lineage(key).filter(|&key| key != NodeKey::ROOT);
        let to_root = layers.fold(Affine::IDENTITY, |inner, key| self.own_transform(key) * inner);
        self.scene.world_transform(self.document, NodeKey::ROOT) * to_root
    }

    /// The edit that makes [`own_transform`](Self::own_transform) `transform`, with lengths to `decimals` places.
    pub fn transform_edit(&self, key: NodeKey, transform: Affine, decimals: usize) -> Edit {
        let origin = self.transform_origin(key);
        let transform = transform.pre_translate(origin).then_translate(-origin);
        // CSS wants units and commas in all but a matrix, and other renderers refuse the units.
        match self.document.style_edit(key, "transform", &matrix(transform, decimals, ",")) {
            Edit::SetAttribute { node, name, .. } if name == "transform" => {
                Edit::SetAttribute { node, name, value: transform_text(transform, decimals) }
            }
            in_style => in_style,
        }
    }

    fn transform_origin(&self, key: NodeKey) -> Vec2 {
        let written = self.document.style(key, "transform-origin").and_then(|text| text.parse().ok());
        let page = self.scene.page();
        let resolve = |length: Length, whole: f64| match length.unit {
            LengthUnit::Percent => length.number * whole / 100.0,
            _ => length.number,
        };
        written.map_or(Vec2::ZERO, |TransformOrigin { x_offset, y_offset, .. }| {
            Vec2::new(resolve(x_offset, page.width()), resolve(y_offset, page.height()))
        })
    }
}

/// A `transform` attribute, or `None` for one that would do nothing.
pub(crate) fn transform_text(transform: Affine, decimals: usize) -> Option<String> {
    let pair = |Point { x, y }| format!("{} {}", number(x, decimals), number(y, decimals));
    if let Some((degrees, center)) = as_rotation(transform) {
        return Some(format!("rotate({} {})", number(degrees, ANGLE_DECIMALS), pair(center)));
    }
    if !is_upright(transform) {
        return Some(matrix(transform, decimals, " "));
    }
    let [a, _, _, d, e, f] = transform.as_coeffs();
    let moves = round(e, decimals) != 0.0 || round(f, decimals) != 0.0;
    let translation = moves.then(|| format!("translate({})", pair(Point::new(e, f))));
    let scale =
        (!is_translation(transform)).then(|| match [a, d].map(|factor| number(factor, factor_decimals(transform))) {
            [x, y] if x == y => format!("scale({x})"),
            [x, y] => format!("scale({x} {y})"),
        });
    translation.into_iter().chain(scale).reduce(|translation, scale| format!("{translation} {scale}"))
}

fn matrix(transform: Affine, decimals: usize, separator: &str) -> String {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    let factors = [a, b, c, d].map(|factor| number(factor, factor_decimals(transform))).join(separator);
    format!("matrix({factors}{separator}{}{separator}{})", number(e, decimals), number(f, decimals))
}

/// A transform that shrinks a lot needs more decimals for the same number of digits.
fn factor_decimals(transform: Affine) -> usize {
    FACTOR_DECIMALS + (-transform.spectral_norm().log10()).clamp(0.0, 12.0) as usize
}
