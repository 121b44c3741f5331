//! Writes a transform into one element's own coordinates: `x` and `width`, `cx` and `r`, `points` or `d`.
//!
//! This is geometry alone. Whether the element's paint would look the same is for [`reshape`](super::reshape) to say.

use inkloom_document::{Edit, Element, NodeKey};
use inkloom_geometry::number;
use kurbo::{Affine, Point, Rect, Vec2};
use svgtypes::{Length, LengthUnit, PointsParser};

use super::path_text;
use super::transform::{even_scale, is_close, is_translation, is_upright};
use crate::grid::round;

/// A move keeps whatever decimals the file had, up to this many.
const KEPT_DECIMALS: usize = 8;

/// A number in user units. Percentages and other units aren't ours to rewrite.
pub(crate) fn plain_length(text: &str) -> Option<f64> {
    let length: Length = text.trim().parse().ok()?;
    matches!(length.unit, LengthUnit::None | LengthUnit::Px).then_some(length.number)
}

/// The area of an element that has `x`, `y`, `width` and `height`.
pub(crate) fn area_of(element: &Element) -> Option<Rect> {
    let [x, y] = ["x", "y"].map(|name| element.attribute(name).map_or(Some(0.0), plain_length));
    let [width, height] = ["width", "height"].map(|name| element.attribute(name).and_then(plain_length));
    Some(Rect::from_origin_size((x?, y?), (width?, height?)))
}

/// One element's coordinates on their way through a transform.
pub(super) struct Rewrite<'a> {
    key: NodeKey,
    element: &'a Element,
    map: Affine,
    decimals: usize,
    edits: Vec<Edit>,
}

impl<'a> Rewrite<'a> {
    pub fn new(key: NodeKey, element: &'a Element, map: Affine, decimals: usize) -> Self {
        let Vec2 { x, y } = map.translation();
        let moved = (Affine::translate((round(x, decimals), round(y, decimals))), decimals.max(KEPT_DECIMALS));
        let (map, decimals) = if is_translation(map) { moved } else { (map, decimals) };
        Self { key, element, map, decimals, edits: Vec::new() }
    }

    /// The edits, or `None` if this kind of element can't say what the transform does.
    pub fn edits(mut self, keeps_corners: bool) -> Option<Vec<Edit>> {
        let [a, _, _, d, ..] = self.map.as_coeffs();
        let (factors, is_even) = (Vec2::new(a.abs(), d.abs()), even_scale(self.map).is_some());
        let is_unflipped = a > 0.0 && d > 0.0;
        let stretches = self.element.attribute("preserveAspectRatio") == Some("none");
        match self.element.name() {
            "path" => {
                let data = path_text::transformed(self.element.attribute("d")?, self.map, self.decimals)?;
                self.edits.push(Edit::set(self.key, "d", data));
            }
            "polygon" | "polyline" => {
                let points = PointsParser::from(self.element.attribute("points")?).map(|at| self.map * Point::from(at));
                let pair = |Point { x, y }| format!("{},{}", number(x, self.decimals), number(y, self.decimals));
                self.edits.push(Edit::set(self.key, "points", points.map(pair).collect::<Vec<_>>().join(" ")));
            }
            "line" => self.point("x1", "y1").and(self.point("x2", "y2"))?,
            _ if !is_upright(self.map) => return None,
            "circle" => self.point("cx", "cy").and(self.radius(factors))?,
            "ellipse" => self.point("cx", "cy").and(self.radii(factors))?,
            "rect" if keeps_corners => self.area()?,
            "rect" => self.area().and(self.radii(factors))?,
            // The letters of a span may have places of their own.
            "text" if self.element.children().next().is_some() => return None,
            "text" | "use" | "image" | "svg" if is_translation(self.map) => self.point("x", "y")?,
            "inkloom:guide" if is_unflipped => self.area()?,
            "image" if is_even || (stretches && is_unflipped) => self.area()?,
            "svg" if is_even && self.element.attribute("viewBox").is_some() => self.area()?,
            _ => return None,
        }
        Some(self.edits)
    }

    fn get(&self, name: &str) -> Option<f64> {
        self.element.attribute(name).map_or(Some(0.0), plain_length)
    }

    fn put(&mut self, name: &str, value: f64) {
        if self.get(name) != Some(round(value, self.decimals)) {
            self.edits.push(Edit::set(self.key, name, number(value, self.decimals)));
        }
    }

    fn point(&mut self, x: &str, y: &str) -> Option<()> {
        let point = self.map * Point::new(self.get(x)?, self.get(y)?);
        self.put(x, point.x);
        self.put(y, point.y);
        Some(())
    }

    fn area(&mut self) -> Option<()> {
        let area = self.map.transform_rect_bbox(area_of(self.element)?);
        for (name, value) in [("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())] {
            self.put(name, value);
        }
        Some(())
    }

    /// A circle that is scaled unevenly becomes an ellipse.
    fn radius(&mut self, factors: Vec2) -> Option<()> {
        let radii = factors * self.get("r")?;
        if is_close(factors.x, factors.y) {
            self.put("r", radii.x);
        } else {
            self.edits
                .extend([Edit::Rename { node: self.key, name: "ellipse".to_owned() }, Edit::unset(self.key, "r")]);
            self.put("rx", radii.x);
            self.put("ry", radii.y);
        }
        Some(())
    }

    /// Either radius stands for both if the other is missing.
    fn radii(&mut self, factors: Vec2) -> Option<()> {
        let [x, y] = ["rx", "ry"].map(|name| self.element.attribute(name));
        for (name, own, other, factor) in [("rx", x, y, factors.x), ("ry", y, x, factors.y)] {
            if let Some(radius) = own.or(other.filter(|_| !is_close(factors.x, factors.y))) {
                self.put(name, plain_length(radius)? * factor);
            }
        }
        Some(())
    }
}
