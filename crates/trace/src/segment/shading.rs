//! Finds the linear or radial gradient that shades a patch.
//!
//! The gradient's geometry is found first, under many even stops, so that any run of colours can guide it. Then stops
//! are added one at a time where they remove most error, and all numbers move together by Levenberg-Marquardt steps.

use inkloom_geometry::least_squares::{Block, Skyline};
use kurbo::{Affine, Point, Vec2};

use crate::color::{Color, Tally};
use crate::ramp::{Ramp, Sweep};

/// Even stops under which the geometry is found, and the most that a gradient keeps.
const EVEN_STOPS: usize = 9;
const MOST_STOPS: usize = 7;

/// The mean squared error, in levels, that rounding to bytes leaves.
pub(super) const ROUNDING: f32 = 0.12;

/// A further parameter must bring the error under this share of what it was.
const WORTH: f32 = 0.8;

/// How far the end stops reach past the samples, in pixels: to the edge of the shape.
const MARGIN: f64 = 3.0;

/// A pixel's centre and colour.
pub(super) type Dab = (Point, Color);

/// The gradient nearest to `dabs`, and its mean squared error. One within `floor` of them is not improved on.
pub(super) fn fit(dabs: &[Dab], floor: f32) -> Option<(Ramp<Color>, f32)> {
    let middle = dabs.iter().fold(Vec2::ZERO, |sum, dab| sum + dab.0.to_vec2()) / dabs.len() as f64;
    let size = dabs.iter().map(|dab| (dab.0.to_vec2() - middle).length()).fold(1.0, f64::max);
    let to_unit = Affine::scale(size.recip()) * Affine::translate(-middle);
    let dabs: Vec<Dab> = dabs.iter().map(|&(point, color)| (to_unit * point, color)).collect();

    let [slope, round, oval] = guesses(&dabs);
    let settled = |guess: Option<Model>| Some(guess?.find_geometry(&dabs));
    let better = |simpler: Model, richer: Option<Model>| {
        let is_hopeful = |richer: &Model| richer.error < 4.0 * simpler.error + 1.0;
        let richer = richer.filter(is_hopeful).map(|richer| richer.find_stops(&dabs, floor));
        richer.filter(|richer| richer.error < WORTH * simpler.error - floor / 4.0).unwrap_or(simpler)
    };
    let mut model = settled(slope)?.find_stops(&dabs, floor);
    if model.error > floor {
        let round = settled(round);
        model = better(model, round.clone());
        if model.error > floor {
            let ovals = [round.map(|round| Model { freedoms: 4, ..round }), oval].into_iter().filter_map(settled);
            model = better(model, ovals.min_by(|a, b| a.error.total_cmp(&b.error)));
        }
    }
    let ramp = model.finished(&dabs, MARGIN / size);
    Some((Ramp { to_unit: ramp.to_unit * to_unit, ..ramp }, model.error))
}

#[derive(Clone)]
struct Model {
    /// A linear gradient's angle. A radial one's centre, stretch and shear.
    geometry: [f64; 4],
    /// How many of those are free: 1 for a linear gradient, 2 for a round one and 4 for an oval one.
    freedoms: usize,
    /// With positions that may be any number.
    stops: Vec<(f32, Color)>,
    error: f32,
}

/// A linear, a round and an oval gradient, from polynomials fitted to the colour's main axis.
fn guesses(dabs: &[Dab]) -> [Option<Model>; 3] {
    const HELD: f64 = 1e30;
    /// How far off a centre may be, in the patch's radii, and how far from round an oval.
    const LIMITS: [f64; 2] = [4.0, 0.7];
    let mean = dabs.iter().map(|dab| dab.1).collect::<Tally>().mean();
    let axis = crate::color::main_axis(dabs.iter().map(|dab| dab.1 - mean));
    let polynomial = |terms: usize| {
        let mut block = Block::default();
        for &(Point { x, y }, color) in dabs {
            block.add(
                -f64::from((color - mean).dot(axis)),
                &[1.0, x, y, x * x + y * y, x * x - y * y, 2.0 * x * y],
                1.0,
            );
        }
        block.solve(std::array::from_fn(|term| if term < terms { 1e-6 } else { HELD })).map(|solved| solved.0)
    };
    let model = |geometry: [f64; 4], freedoms| {
        geometry.iter().all(|value| value.is_finite()).then_some(Model {
            geometry,
            freedoms,
            stops: Vec::new(),
            error: f32::MAX,
        })
    };
    let radial = |terms: usize, freedoms: usize| {
        let [_, x, y, bowl, stretch, shear] = polynomial(terms)?;
        let (stretch, shear) = (stretch / bowl, shear / bowl);
        let tame = (LIMITS[1] / stretch.hypot(shear)).min(1.0);
        let (stretch, shear) = (stretch * tame, shear * tame);
        let center = Vec2::new((1.0 - stretch) * x - shear * y, (1.0 + stretch) * y - shear * x)
            / (-2.0 * bowl * (1.0 - stretch * stretch - shear * shear));
        let center = center * (LIMITS[0] / center.length()).min(1.0);
        model([center.x, center.y, stretch / 2.0, shear / 2.0], freedoms)
    };
    [polynomial(3).and_then(|[_, x, y, ..]| model([y.atan2(x), 0.0, 0.0, 0.0], 1)), radial(4, 2), radial(6, 4)]
}

impl Model {
    fn ramp(&self) -> Ramp<Color> {
        let [x, y, stretch, shear] = self.geometry;
        let (sweep, to_unit) = match self.freedoms {
            1 => (Sweep::Linear, Affine::rotate(-x)),
            _ => (
                Sweep::Radial,
                Affine::new([1.0 + stretch, shear, shear, 1.0 - stretch, 0.0, 0.0]) * Affine::translate((-x, -y)),
            ),
        };
        Ramp { sweep, to_unit, stops: self.stops.clone() }
    }

    /// How the position of `point` along `ramp` changes with the geometry.
    fn position_slopes(&self, ramp: &Ramp<Color>, point: Point) -> [f64; 4] {
        let [x, y, stretch, shear] = self.geometry;
        let (unit, from) = ((ramp.to_unit * point).to_vec2(), point - Point::new(x, y));
        if self.freedoms == 1 {
            return [unit.y, 0.0, 0.0, 0.0];
        }
        let out = unit / (unit.length() + 1e-9);
        let by_center = [(1.0 + stretch) * out.x + shear * out.y, shear * out.x + (1.0 - stretch) * out.y];
        [-by_center[0], -by_center[1], out.x * from.x - out.y * from.y, out.x * from.y + out.y * from.x]
    }

    fn range(&self, dabs: &[Dab]) -> [f32; 2] {
        let ramp = self.ramp();
        dabs.iter()
            .map(|dab| ramp.position(dab.0))
            .fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at), high.max(at)])
    }

    /// The model after one step, in which `moves` says whether the geometry and the stops' positions are free.
    fn stepped(&self, dabs: &[Dab], moves: [bool; 2], damping: f64) -> Option<Self> {
        let (ramp, count) = (self.ramp(), self.stops.len());
        let mut blocks: Vec<[Block<8>; 4]> = (1..count).map(|_| Default::default()).collect();
        for &(point, color) in dabs {
            let ((stop, share), [a, b, c, d]) =
                (ramp.between(ramp.position(point)), self.position_slopes(&ramp, point));
            let [(start, from), (end, to)] = [self.stops[stop], self.stops[stop + 1]];
            let rate = if share > 0.0 && share < 1.0 { (to - from) * (end - start).recip() } else { Color::default() };
            let (miss, late, early) = (from + (to - from) * share - color, f64::from(share), f64::from(1.0 - share));
            for (channel, block) in blocks[stop].iter_mut().enumerate() {
                let rate = f64::from(rate.0[channel]);
                let slopes = [rate * a, rate * b, rate * c, rate * d, -rate * early, -rate * late, early, late];
                block.add(miss.0[channel].into(), &slopes, 1.0);
            }
        }
        // Each stop's position and four levels, then the geometry.
        let mut equations = Skyline::new(
            (0..5 * count + 4).map(|row| if row < 5 * count { (row / 5).saturating_sub(1) * 5 } else { 0 }).collect(),
        );
        for (stop, channel, block) in blocks
            .iter()
            .enumerate()
            .flat_map(|(stop, blocks)| (0..4).map(move |channel| (stop, channel, &blocks[channel])))
        {
            let places = std::array::from_fn(|unknown| match unknown {
                0..4 => (moves[0] && unknown < self.freedoms).then_some(5 * count + unknown),
                4 | 5 => moves[1].then_some(5 * (stop + unknown - 4)),
                _ => Some(5 * (stop + unknown - 6) + 1 + channel),
            });
            equations.add(block, &places);
        }
        for place in 0..5 * count + 4 {
            let is_level = place < 5 * count && place % 5 > 0;
            equations.add_single(place, 0.0, if is_level { 1e-3 } else { damping * dabs.len() as f64 });
        }
        let step = equations.solve()?;
        let mut moved = self.clone();
        (0..4).for_each(|unknown| moved.geometry[unknown] += step[5 * count + unknown]);
        for ((position, color), step) in moved.stops.iter_mut().zip(step.as_chunks::<5>().0) {
            *position += step[0] as f32;
            *color += Color(std::array::from_fn(|channel| step[channel + 1] as f32));
        }
        let ramp = moved.ramp();
        moved.error = dabs.iter().map(|&(point, color)| ramp.at(point).error(color)).sum::<f32>() / dabs.len() as f32;
        let is_sound =
            moved.stops.is_sorted_by(|a, b| a.0 + 1e-3 < b.0) && moved.geometry[2].hypot(moved.geometry[3]) < 0.9;
        (is_sound && moved.error.is_finite()).then_some(moved)
    }

    /// The same geometry with `count` even stops over all of `dabs`, in the colours that suit them.
    fn with_even_stops(&self, dabs: &[Dab], count: usize) -> Option<Self> {
        let [low, high] = self.range(dabs);
        let stops = (0..count).map(|stop| (low + (high - low) * stop as f32 / (count - 1) as f32, dabs[0].1)).collect();
        Self { stops, ..*self }.stepped(dabs, [false; 2], 1.0)
    }

    /// Takes steps, each made by `step` with some damping, until they stop helping.
    fn descend(mut self, steps: usize, step: impl Fn(&Self, f64) -> Option<Self>) -> Self {
        let mut damping = 0.05;
        for _ in 0..steps {
            match step(&self, damping).filter(|next| next.error < self.error) {
                Some(next) if next.error > 0.98 * self.error => return next,
                Some(next) => (self, damping) = (next, damping / 4.0),
                None if damping > 50.0 => break,
                None => damping *= 16.0,
            }
        }
        self
    }

    fn find_geometry(self, dabs: &[Dab]) -> Self {
        let count = EVEN_STOPS.min(dabs.len() / 8).max(2);
        let start = self.with_even_stops(dabs, count).unwrap_or(self);
        start.descend(12, |model, damping| {
            Some(model)
                .filter(|model| !model.stops.is_empty())?
                .stepped(dabs, [true, false], damping)?
                .with_even_stops(dabs, count)
        })
    }

    fn find_stops(self, dabs: &[Dab], floor: f32) -> Self {
        let polished = |model: Self| model.descend(6, |model, damping| model.stepped(dabs, [true; 2], damping));
        let Some(mut best) = self.with_even_stops(dabs, 2).map(polished) else { return self };
        let mut latest = best.clone();
        while latest.stops.len() < MOST_STOPS && best.error > floor.min(self.error * 1.1) {
            let Some(richer) = latest.with_another_stop(dabs).map(polished) else { break };
            latest = richer;
            if latest.error < WORTH * best.error {
                best = latest.clone();
            } else if best.error < 1.2 * self.error {
                break;
            }
        }
        best
    }

    /// With a stop where the colours stray most from the present ones.
    fn with_another_stop(&self, dabs: &[Dab]) -> Option<Self> {
        const BINS: usize = 24;
        let (ramp, [low, high], mut misses) = (self.ramp(), self.range(dabs), [Tally::default(); BINS]);
        let bin_width = (high - low) / BINS as f32;
        for &(point, color) in dabs {
            misses[(((ramp.position(point) - low) / bin_width) as usize).min(BINS - 1)]
                .add(color - ramp.at(point), 1.0);
        }
        let position = |bin: usize| low + (bin as f32 + 0.5) * bin_width;
        let is_free = |bin: &usize| self.stops.iter().all(|stop| (stop.0 - position(*bin)).abs() > 0.6 * bin_width);
        let strays = |bin: &usize| misses[*bin].mean().error(Color::default()) * (misses[*bin].count as f32).sqrt();
        let position = position((0..BINS).filter(is_free).max_by(|a, b| strays(a).total_cmp(&strays(b)))?);
        let (stop, share) = ramp.between(position);
        let mut richer = self.clone();
        let color = self.stops[stop].1 * (1.0 - share) + self.stops[stop + 1].1 * share;
        richer.stops.insert(self.stops.partition_point(|stop| stop.0 < position), (position, color));
        richer.stepped(dabs, [false; 2], 1.0)
    }

    /// The gradient with its stops between 0 and 1. An end that is level is dropped, and one that the samples reach
    /// is carried on for `margin`.
    fn finished(&self, dabs: &[Dab], margin: f64) -> Ramp<Color> {
        /// Stops this close, in levels, are one colour.
        const SAME: f32 = 1.0;
        let (mut ramp, range) = (self.ramp(), self.range(dabs));
        let least = if ramp.sweep == Sweep::Radial { 0.0 } else { f32::MIN };
        for (reached, margin) in range.into_iter().zip([-margin as f32, margin as f32]) {
            if ramp.stops.len() > 2 && ramp.stops[0].1.error(ramp.stops[1].1) < SAME * SAME {
                ramp.stops.remove(0);
            }
            let [(end, color), (next, next_color)] = [ramp.stops[0], ramp.stops[1]];
            if (reached - end) / margin < 0.5 {
                let further = (reached + margin).max(least);
                let share = Some((further - next) / (end - next)).filter(|share| *share > 0.0).unwrap_or(1.0).min(1.5);
                ramp.stops[0] = (next + share * (end - next), next_color + (color - next_color) * share);
            }
            ramp.stops.reverse();
        }
        let (start, end) =
            (if ramp.sweep == Sweep::Radial { 0.0 } else { ramp.stops[0].0 }, ramp.stops[ramp.stops.len() - 1].0);
        ramp.stops.iter_mut().for_each(|stop| stop.0 = ((stop.0 - start) / (end - start)).max(0.0));
        ramp.to_unit =
            Affine::scale(f64::from(end - start).recip()) * Affine::translate((-f64::from(start), 0.0)) * ramp.to_unit;
        ramp
    }
}
