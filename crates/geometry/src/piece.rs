//! The lines, circular arcs and cubics that fitted outlines are made of.

use kurbo::{Arc, BezPath, CubicBez, ParamCurve, Point, SvgArc, Vec2};

use crate::number;

/// Decimal places of an arc's radius. Near a half turn, an error in the radius moves the arc a thousand times as far.
const RADIUS_DECIMALS: i32 = 4;

/// How a [`Piece`] gets from one end to the other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bend {
    /// A line.
    Straight,
    /// A circular arc, given by half the angle that it turns through, in radians. Positive turns from +x towards +y.
    Arc(f64),
    /// A cubic Bézier, given by its two handles.
    Cubic(Point, Point),
}

/// One segment of an outline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Piece {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// Its shape in between.
    pub bend: Bend,
}

impl Piece {
    /// The line between two points.
    pub fn line(from: Point, to: Point) -> Self {
        Self { from, to, bend: Bend::Straight }
    }

    /// The same curve, travelled the other way.
    pub fn reversed(self) -> Self {
        let bend = match self.bend {
            Bend::Straight => Bend::Straight,
            Bend::Arc(half_turn) => Bend::Arc(-half_turn),
            Bend::Cubic(first, second) => Bend::Cubic(second, first),
        };
        Self { from: self.to, to: self.from, bend }
    }

    /// The same curve with every point passed through `map`, which must keep angles: a shift or an even scale.
    pub fn mapped(self, map: impl Fn(Point) -> Point) -> Self {
        let bend = match self.bend {
            Bend::Cubic(first, second) => Bend::Cubic(map(first), map(second)),
            round => round,
        };
        Self { from: map(self.from), to: map(self.to), bend }
    }

    /// The same curve, carried on past its end by about `distance`, which should be short beside its length.
    pub fn extended(self, distance: f64) -> Self {
        /// The most that a curve grows, as a share of itself. Further out, an extrapolated bend soon goes astray.
        const MOST: f64 = 0.2;
        let onward = |turn: f64| Vec2::from_angle(self.headings()[1] + turn);
        match self.bend {
            Bend::Straight => Self { to: self.to + distance * onward(0.0), ..self },
            Bend::Arc(half_turn) => {
                let share = (distance / self.length()).min(MOST);
                let to = self.to + share * self.length() * onward(share * half_turn);
                Self { to, bend: Bend::Arc(half_turn * (1.0 + share)), ..self }
            }
            Bend::Cubic(first, second) => {
                // Past a short handle the curve speeds up, so the speed at the end alone would overshoot.
                let speed = f64::max(3.0 * second.distance(self.to), self.length());
                let share = (distance / speed).min(MOST);
                let longer = CubicBez::new(self.from, first, second, self.to).subsegment(0.0..1.0 + share);
                Self { to: longer.p3, bend: Bend::Cubic(longer.p1, longer.p2), ..self }
            }
        }
    }

    /// The directions of travel at the start and at the end, in radians.
    pub fn headings(&self) -> [f64; 2] {
        let chord = || (self.to - self.from).atan2();
        match self.bend {
            Bend::Straight => [chord(); 2],
            Bend::Arc(half_turn) => [chord() - half_turn, chord() + half_turn],
            Bend::Cubic(first, second) => [(first - self.from).atan2(), (self.to - second).atan2()],
        }
    }

    /// The point at `t`, from 0 at the start to 1 at the end.
    pub fn point(&self, t: f64) -> Point {
        match self.bend {
            Bend::Arc(half_turn) if half_turn != 0.0 => {
                let chord = (self.to - self.from) * ((t * half_turn).sin() / half_turn.sin());
                let (sine, cosine) = ((t - 1.0) * half_turn).sin_cos();
                self.from + cosine * chord + sine * chord.turn_90()
            }
            Bend::Cubic(first, second) => CubicBez::new(self.from, first, second, self.to).eval(t),
            _ => self.from.lerp(self.to, t),
        }
    }

    /// Points along the curve, `spacing` apart on average, from its start to just short of its end.
    pub fn points(self, spacing: f64) -> impl Iterator<Item = Point> {
        let count = (self.length() / spacing).ceil();
        (0..count as usize).map(move |step| self.point(step as f64 / count))
    }

    /// The length along the curve: exact for lines and arcs, and to a few percent for a cubic without loops.
    pub fn length(&self) -> f64 {
        let chord = (self.to - self.from).length();
        match self.bend {
            Bend::Arc(half_turn) if half_turn != 0.0 => chord * half_turn / half_turn.sin(),
            Bend::Cubic(..) => {
                let points: [Point; 9] = std::array::from_fn(|step| self.point(step as f64 / 8.0));
                points.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
            }
            _ => chord,
        }
    }

    /// The arc between the ends that turns through twice `half_turn`, as SVG states it.
    pub fn svg_arc(&self, half_turn: f64) -> SvgArc {
        SvgArc {
            from: self.from,
            to: self.to,
            radii: Vec2::splat(self.from.distance(self.to) / (2.0 * half_turn.sin().abs())),
            x_rotation: 0.0,
            large_arc: half_turn.abs() > std::f64::consts::FRAC_PI_2,
            sweep: half_turn > 0.0,
        }
    }
}

/// A closed outline: each piece starts where the one before it ends, and the last ends where the first starts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contour(pub Vec<Piece>);

impl Contour {
    /// The outline in Béziers, with arcs followed to within `tolerance`.
    pub fn to_path(&self, tolerance: f64) -> BezPath {
        let mut path = BezPath::new();
        let Some(first) = self.0.first() else { return path };
        path.move_to(first.from);
        for piece in &self.0 {
            let arc = match piece.bend {
                Bend::Arc(half_turn) if half_turn != 0.0 => Arc::from_svg_arc(&piece.svg_arc(half_turn)),
                _ => None,
            };
            match (piece.bend, arc) {
                (_, Some(arc)) => path.extend(arc.append_iter(tolerance)),
                (Bend::Cubic(first, second), _) => path.curve_to(first, second, piece.to),
                _ => path.line_to(piece.to),
            }
        }
        path.close_path();
        path
    }

    /// The outline as SVG path data in absolute commands, one for each piece, rounded to `decimals` places.
    pub fn path_data(&self, decimals: usize) -> String {
        let unit = 10f64.powi(decimals as i32);
        let text = |value: f64| number(value, decimals);
        let pair = |point: Point| format!("{} {}", text(point.x), text(point.y));
        let mut data = String::new();
        for (index, piece) in self.0.iter().enumerate() {
            // Rounding comes first, so that an arc's radius suits the ends as they are written.
            let piece = piece.mapped(|point| ((point.to_vec2() * unit).round() / unit).to_point());
            if index == 0 {
                data += &format!("M{}", pair(piece.from));
            }
            data += &match piece.bend {
                Bend::Cubic(first, second) => format!("C{} {} {}", pair(first), pair(second), pair(piece.to)),
                Bend::Arc(half_turn) if half_turn.abs() * piece.from.distance(piece.to) * unit > 1.0 => {
                    let arc = piece.svg_arc(half_turn);
                    // SVG grows a radius that is too small until it fits, so rounding down keeps a half circle exact.
                    let step = 10f64.powi(RADIUS_DECIMALS);
                    let radius = number((arc.radii.x * step).floor() / step, RADIUS_DECIMALS as usize);
                    format!("A{radius} {radius} 0 {} {} {}", u8::from(arc.large_arc), u8::from(arc.sweep), pair(arc.to))
                }
                _ if index + 1 == self.0.len() || piece.from == piece.to => continue,
                _ if piece.from.y == piece.to.y => format!("H{}", text(piece.to.x)),
                _ if piece.from.x == piece.to.x => format!("V{}", text(piece.to.y)),
                _ => format!("L{}", pair(piece.to)),
            };
        }
        if !data.is_empty() {
            data.push('Z');
        }
        data
    }
}
