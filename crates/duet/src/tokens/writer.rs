//! From a drawing to its tokens, with each curve as the simplest kind that matches it.

use std::f64::consts::PI;

use inkloom_library::drawing::{Geometry, Segment, Shape, with_starts};
use inkloom_library::{Color, Drawing};
use kurbo::{
    Affine, Arc, CubicBez, Line, ParamCurve, ParamCurveNearest, PathSeg, Point, QuadBez, Shape as _, SvgArc, Vec2,
};

use super::curves::circle_through;
use super::{CAPS, GRID, JOINS, LENGTHS, LEVELS, Spot, Token, Verb};

/// How far a simpler curve may stray from the one that it replaces, in units. Rounding a point strays as far.
const TOLERANCE: f64 = 0.5;
/// Radians past which an arc is halved: the nearer its ends, the more their rounding swings its circle.
const WIDEST_ARC: f64 = 1.05 * PI;
/// Where along a curve it is compared with a simpler one.
const PROBES: [f64; 5] = [0.12, 0.3, 0.5, 0.7, 0.88];

/// The tokens of `drawing`, centred on the square canvas. Points outside the canvas move to its edge.
pub fn encode(drawing: &Drawing) -> Vec<Token> {
    let scale = GRID as f64 / drawing.side();
    let margin = (Vec2::splat(drawing.side()) - drawing.size.to_vec2()) / 2.0;
    let mut writer = Writer { tokens: Vec::new(), scale, to_grid: Affine::translate(margin).then_scale(scale) };
    drawing.runs().for_each(|run| writer.run(run));
    writer.tokens.push(Token::Verb(Verb::End));
    writer.tokens
}

struct Writer {
    tokens: Vec<Token>,
    scale: f64,
    to_grid: Affine,
}

/// A verb and its points.
type Command = (Verb, Vec<Spot>);

impl Writer {
    fn run(&mut self, shapes: &[Shape]) {
        let start = self.tokens.len();
        shapes.iter().for_each(|shape| self.shape(shape));
        if shapes[0].group != 0 && self.tokens.len() > start {
            self.tokens.insert(start, Token::Verb(Verb::Group));
            self.tokens.push(Token::Verb(Verb::Ungroup));
        }
    }

    fn shape(&mut self, Shape { geometry, paint, .. }: &Shape) {
        let start = self.tokens.len();
        let fill = if paint.even_odd { Verb::EvenOdd } else { Verb::Fill };
        self.tokens.extend(paint.fill.map(|_| Token::Verb(fill)));
        if let Some(stroke) = paint.stroke {
            let width = (f64::from(stroke.width) * self.scale).round().clamp(1.0, (LENGTHS - 1) as f64);
            let cap = CAPS.iter().position(|&cap| cap == stroke.cap).unwrap_or_default();
            let join = JOINS.iter().position(|&join| join == stroke.join).unwrap_or_default();
            let ends = (cap * JOINS.len() + join) as u8;
            self.tokens.extend([Token::Verb(Verb::Stroke), Token::Length(width as u8), Token::Ends(ends)]);
        }
        let header = self.tokens.len();
        self.geometry(geometry, paint.stroke.is_some());
        if header == start || self.tokens.len() == header {
            return self.tokens.truncate(start);
        }
        let level = |value: u8, full: f32| Token::Level((f32::from(value) / full * (LEVELS - 1) as f32).round() as u8);
        if paint.opacity < 100 {
            self.tokens.extend([Token::Verb(Verb::Opacity), level(paint.opacity, 100.0)]);
        }
        if let Some(gradient) = paint.gradient {
            self.command(if gradient.is_radial { Verb::Radial } else { Verb::Linear }, gradient.ends);
        }
        for color in paint.colors() {
            match color {
                Color::BLACK => self.tokens.push(Token::Verb(Verb::Ink)),
                Color(channels) => self.tokens.extend(channels.map(|channel| level(channel, 255.0))),
            }
        }
    }

    fn command(&mut self, verb: Verb, points: [Point; 2]) {
        self.tokens.push(Token::Verb(verb));
        self.tokens.extend(points.into_iter().flat_map(|point| Spot::nearest(self.to_grid * point).tokens()));
    }

    fn geometry(&mut self, geometry: &Geometry, is_stroked: bool) {
        match *geometry {
            Geometry::Ellipse(center, Vec2 { x, y }) if x == y => {
                self.command(Verb::Circle, [center - (x, 0.0), center + (x, 0.0)]);
            }
            Geometry::Ellipse(center, Vec2 { x, y }) => {
                self.command(Verb::Ellipse, [center - (x, 0.0), center - (0.0, y)]);
            }
            Geometry::Rectangle(rect, radius) if (radius * self.scale).round() < LENGTHS as f64 => {
                self.command(Verb::Rectangle, [rect.origin(), Point::new(rect.x1, rect.y1)]);
                self.tokens.push(Token::Length((radius * self.scale).round() as u8));
            }
            Geometry::Rectangle(rect, _) => {
                let start = Spot::nearest(
                    self.to_grid * geometry.to_path().segments().next().map_or(rect.origin(), |first| first.start()),
                );
                self.contour(start, self.commands(geometry.to_path().segments()), true, is_stroked);
            }
            Geometry::Path(ref segments) => {
                let steps: Vec<_> = with_starts(segments).collect();
                let continues = |before: &(Point, Segment), after: &(Point, Segment)| {
                    before.1 != Segment::Close && !matches!(after.1, Segment::Move(_))
                };
                for contour in steps.chunk_by(continues) {
                    let start = if let (_, Segment::Move(to)) = contour[0] { to } else { contour[0].0 };
                    let commands = contour.iter().flat_map(|&(from, segment)| self.segment(from, segment)).collect();
                    let is_closed = !is_stroked || contour.last().is_some_and(|(_, last)| *last == Segment::Close);
                    self.contour(Spot::nearest(self.to_grid * start), commands, is_closed, is_stroked);
                }
            }
        }
    }

    fn segment(&self, from: Point, segment: Segment) -> Vec<Command> {
        let curve = match segment {
            Segment::Move(_) | Segment::Close => return Vec::new(),
            Segment::Line(to) => Line::new(from, to).into(),
            Segment::Quadratic(control, to) => QuadBez::new(from, control, to).into(),
            Segment::Cubic(first, second, to) => CubicBez::new(from, first, second, to).into(),
            Segment::Arc { radii, rotation, large: large_arc, sweep, to } => {
                let arc = SvgArc { from, to, radii, x_rotation: rotation.to_radians(), large_arc, sweep };
                match Arc::from_svg_arc(&arc) {
                    Some(arc) if radii.x == radii.y => return self.circular(arc),
                    Some(arc) => return self.commands(arc.path_segments(TOLERANCE / self.scale / 2.0)),
                    None => Line::new(from, to).into(),
                }
            }
        };
        self.commands([curve])
    }

    fn circular(&self, arc: Arc) -> Vec<Command> {
        let pieces = if arc.sweep_angle.abs() > WIDEST_ARC { 2 } else { 1 };
        let at = |halves: u8| {
            let angle = arc.x_rotation + arc.start_angle + arc.sweep_angle * f64::from(halves) / f64::from(2 * pieces);
            self.to_grid * (arc.center + Vec2::from_angle(angle) * arc.radii.x)
        };
        let piece = |piece: u8| match [0, 1, 2].map(|half| at(2 * piece + half)) {
            [from, middle, to] if middle.distance(from.midpoint(to)) < TOLERANCE => command(Verb::Line, &[to]),
            [_, middle, to] => command(Verb::Arc, &[middle, to]),
        };
        (0..pieces).map(piece).collect()
    }

    fn commands(&self, curves: impl IntoIterator<Item = PathSeg>) -> Vec<Command> {
        curves.into_iter().map(|curve| simplest(self.to_grid * curve)).collect()
    }

    /// Writes a contour without the segments that rounding has shrunk to nothing. A stroked dot keeps one.
    fn contour(&mut self, start: Spot, mut commands: Vec<Command>, is_closed: bool, is_stroked: bool) {
        let (is_drawn, mut pen) = (!commands.is_empty() || is_closed, start);
        commands.retain(|(_, spots)| {
            let moves = spots.iter().any(|&spot| spot != pen);
            pen = spots[spots.len() - 1];
            moves
        });
        if is_closed && commands.last().is_some_and(|(verb, spots)| *verb == Verb::Line && spots[0] == start) {
            commands.pop();
        }
        if commands.is_empty() {
            if !(is_stroked && is_drawn) {
                return;
            }
            commands.push((Verb::Line, vec![start]));
        }
        let ends_home = commands.last().is_some_and(|(verb, spots)| *verb != Verb::Line && spots.ends_with(&[start]));
        for (verb, spots) in [(Verb::Move, vec![start])].into_iter().chain(commands) {
            self.tokens.push(Token::Verb(verb));
            self.tokens.extend(spots.into_iter().flat_map(Spot::tokens));
        }
        if is_closed {
            self.tokens.truncate(self.tokens.len() - if ends_home { 2 } else { 0 });
            self.tokens.push(Token::Verb(if ends_home { Verb::Home } else { Verb::Close }));
        }
    }
}

fn command(verb: Verb, points: &[Point]) -> Command {
    (verb, points.iter().copied().map(Spot::nearest).collect())
}

/// A line, an arc or a Bézier for a curve on the grid.
fn simplest(curve: PathSeg) -> Command {
    let (from, middle, to) = (curve.start(), curve.eval(0.5), curve.end());
    let is_within = |distance: &dyn Fn(Point) -> f64| PROBES.iter().all(|&at| distance(curve.eval(at)) < TOLERANCE);
    if is_within(&|point| Line::new(from, to).nearest(point, 0.0).distance_sq.sqrt()) {
        return command(Verb::Line, &[to]);
    }
    // An arc's rounding stays small only if it is under half a turn and its middle point is near its middle.
    let is_steady =
        (from - middle).dot(to - middle) <= 0.0 && (0.5..2.0).contains(&(from.distance(middle) / to.distance(middle)));
    let circle = circle_through(from, middle, to).filter(|_| is_steady);
    if circle.is_some_and(|circle| is_within(&|point| (point.distance(circle.center) - circle.radius).abs())) {
        return command(Verb::Arc, &[middle, to]);
    }
    match curve {
        PathSeg::Quad(_) => command(Verb::Quadratic, &[middle, to]),
        _ => command(Verb::Cubic, &[curve.eval(1.0 / 3.0), curve.eval(2.0 / 3.0), to]),
    }
}
