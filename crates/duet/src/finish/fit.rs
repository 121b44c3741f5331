//! Moves a figure's numbers until its picture matches a target, by Gauss-Newton steps.
//!
//! Moving an edge along its normal changes the picture by the contrast across it. So what the picture lacks around a
//! point of an edge, measured in that contrast, is how far the edge must move there. A hidden edge has no contrast, and
//! asks for nothing.

use inkloom_geometry::least_squares::{Block, Skyline};
use kurbo::{Cap, Point, Vec2};

use super::chain::turn;
use super::figure::{Figure, Part, Run};
use super::target::{Picture, Target};

/// Steps of one fit. Each moves an edge by up to a pixel or so.
const STEPS: usize = 4;
/// Decimal places of the drawings that are only measured.
pub const FINE: u8 = 4;
/// The change in a number by which a slope is measured.
const NUDGE: f64 = 1e-5;
/// The most numbers of one part with its stroke's width, and of two parts.
const PART_NUMBERS: usize = 9;
const RULE_NUMBERS: usize = 16;

// Weights are in pixels of visible edge that would pull as hard.
/// How a number resists each step, which keeps nodes from sliding along their curves.
const DAMPING: f64 = 0.4;
/// How a rule holds numbers, and how it holds a radian of heading.
const NUMBER_RULE: f64 = 1e6;
const HEADING_RULE: f64 = 3e3;

/// The start (0) or the end (1) of a part.
#[derive(Clone, Copy, Debug)]
pub struct Tip(pub Part, pub usize);

impl Tip {
    pub fn heading(&self, numbers: &[f64]) -> f64 {
        self.0.piece(numbers).map_or(0.0, |piece| piece.headings()[self.1])
    }
}

/// Something that a fit must make true.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// A number has this value.
    At(usize, f64),
    /// Two numbers are equal.
    Same(usize, usize),
    /// Two numbers lie either side of this value.
    Opposite(usize, usize, f64),
    /// A curve has this heading at one end.
    Heading(Tip, f64),
    /// One part runs into the next with no corner.
    Smooth(Part, Part),
}

impl Rule {
    /// How far it is from true.
    pub fn error(&self, numbers: &[f64]) -> f64 {
        match *self {
            Self::At(place, value) => numbers[place] - value,
            Self::Same(first, second) => numbers[first] - numbers[second],
            Self::Opposite(first, second, middle) => numbers[first] + numbers[second] - 2.0 * middle,
            Self::Heading(tip, heading) => turn(heading, tip.heading(numbers)),
            Self::Smooth(before, after) => turn(Tip(before, 1).heading(numbers), Tip(after, 0).heading(numbers)),
        }
    }

    fn add_to(&self, equations: &mut Skyline, numbers: &mut [f64]) {
        let (places, weight): ([_; RULE_NUMBERS], _) = match *self {
            Self::At(place, _) => (places([], [place]), NUMBER_RULE),
            Self::Same(first, second) | Self::Opposite(first, second, _) => (places([], [first, second]), NUMBER_RULE),
            Self::Heading(Tip(part, _), _) => (places([part], []), HEADING_RULE),
            Self::Smooth(before, after) => (places([before, after], []), HEADING_RULE),
        };
        let mut block = Block::default();
        block.add(self.error(numbers), &slopes(&places, numbers, |numbers| self.error(numbers)), weight);
        equations.add(&block, &places);
    }
}

/// `figure` as near to `target` as `rules` allow, and its misfit. `loyalty` holds each number to where it began.
pub fn fit(figure: &Figure, rules: &[Rule], target: &Target, loyalty: f64) -> (Figure, f32) {
    let draw = |figure: &Figure| Picture::of(&figure.drawing(FINE), target.picture.side);
    let (mut moved, mut drawn) = (figure.clone(), draw(figure));
    let mut best = (figure.clone(), if rules.is_empty() { target.misfit_of(&drawn) } else { f32::INFINITY });
    for step in 0..STEPS {
        let mut equations = Skyline::new(vec![0; figure.numbers.len()]);
        for (place, (now, first)) in moved.numbers.iter().zip(&figure.numbers).enumerate() {
            equations.add_single(place, 0.0, DAMPING);
            equations.add_single(place, now - first, loyalty);
        }
        let pull = Pull { drawn: &drawn, wanted: &target.picture, scale: drawn.side as f64 / figure.size.width };
        for run in &figure.runs {
            let cap = figure.paints[run.shape].0.stroke.map_or(Cap::Butt, |stroke| stroke.cap);
            pull.on_run(run, cap, &mut moved.numbers, &mut equations);
        }
        rules.iter().for_each(|rule| rule.add_to(&mut equations, &mut moved.numbers));
        let Some(changes) = equations.solve() else { break };
        moved.numbers.iter_mut().zip(changes).for_each(|(number, change)| *number += change);
        drawn = draw(&moved);
        // A rule of headings is not met in one step.
        let misfit = target.misfit_of(&drawn);
        if misfit < best.1 && (step > 0 || rules.is_empty()) {
            best = (moved.clone(), misfit);
        }
    }
    best
}

/// What a target asks of the edges of a picture.
struct Pull<'a> {
    drawn: &'a Picture,
    wanted: &'a Picture,
    /// Pixels in a unit.
    scale: f64,
}

/// A point of a visible edge: `reach` stroke widths from a part's point at `t`, along `normal`.
struct Probe {
    t: f64,
    normal: Vec2,
    reach: f64,
    /// The length of edge that it stands for, in units.
    length: f64,
}

impl Pull<'_> {
    fn on_run(&self, run: &Run, cap: Cap, numbers: &mut [f64], equations: &mut Skyline) {
        for (index, part) in run.parts.iter().enumerate() {
            let mut probes = self.along(part, run.width.is_some(), numbers);
            if let Some(width) = run.width.filter(|_| !run.is_closed) {
                let ends = [(index == 0).then_some(0), (index + 1 == run.parts.len()).then_some(1)];
                probes.extend(ends.into_iter().flatten().map(|end| {
                    let onward = Vec2::from_angle(Tip(*part, end).heading(numbers));
                    let (normal, reach) = (if end == 0 { -onward } else { onward }, f64::from(cap != Cap::Butt) / 2.0);
                    Probe { t: end as f64, normal, reach, length: numbers[width].abs() }
                }));
            }
            let (places, mut block) = (places::<PART_NUMBERS>([*part], run.width), Block::default());
            for Probe { t, normal, reach, length } in probes {
                let edge = |numbers: &[f64]| {
                    part.at(t, numbers) + normal * reach * run.width.map_or(0.0, |width| numbers[width])
                };
                if let Some((shift, contrast)) = self.shift(edge(numbers), normal) {
                    let slopes = slopes(&places, numbers, |numbers| edge(numbers).to_vec2().dot(normal));
                    block.add(-shift, &slopes, contrast * length * self.scale);
                }
            }
            equations.add(&block, &places);
        }
    }

    /// Probes about a pixel apart, on both edges of a stroke.
    fn along(&self, part: &Part, is_stroked: bool, numbers: &[f64]) -> Vec<Probe> {
        /// The most on a part, which bounds the work if a fit goes astray.
        const MOST: f64 = 400.0;
        let count = (part.length(numbers) * self.scale).ceil().clamp(2.0, MOST);
        let count = if matches!(part, Part::Rectangle(..)) { (count / 4.0).ceil() * 8.0 } else { count };
        let reaches: &[f64] = if is_stroked { &[-0.5, 0.5] } else { &[0.0] };
        let probes = (0..count as usize).flat_map(|step| {
            let [before, t, after] = [0.0, 0.5, 1.0].map(|offset| (step as f64 + offset) / count);
            let chord = part.at(after, numbers) - part.at(before, numbers);
            reaches.iter().map(move |&reach| Probe {
                t,
                normal: chord.normalize().turn_90(),
                reach,
                length: chord.hypot(),
            })
        });
        probes.filter(|probe| probe.normal.is_finite()).collect()
    }

    /// How far the edge at `point` should move along `normal`, in units, and the square of its contrast.
    fn shift(&self, point: Point, normal: Vec2) -> Option<(f64, f64)> {
        /// The squared contrast under which an edge does not show, and the farthest shift that is believed, in pixels.
        const FAINTEST: f32 = 0.003;
        const FARTHEST: f32 = 1.5;
        let at =
            |picture: &Picture, pixels: f64| picture.at((point.to_vec2() * self.scale + normal * pixels).to_point());
        let (behind, ahead) = (at(self.drawn, -1.0), at(self.drawn, 1.0));
        let along_contrast = |color: [f32; 4]| (0..4).map(|at| color[at] * (behind[at] - ahead[at])).sum::<f32>();
        let contrast = along_contrast(behind) - along_contrast(ahead);
        let lack = |pixels| along_contrast(at(self.wanted, pixels)) - along_contrast(at(self.drawn, pixels));
        (contrast > FAINTEST).then(|| {
            let pixels = ((lack(-0.5) + lack(0.5)) / contrast).clamp(-FARTHEST, FARTHEST);
            (f64::from(pixels) / self.scale, f64::from(contrast))
        })
    }
}

/// The places of the numbers of `parts` and of `others`, each once.
fn places<const N: usize>(
    parts: impl IntoIterator<Item = Part>,
    others: impl IntoIterator<Item = usize>,
) -> [Option<usize>; N] {
    let mut all = Vec::from_iter(others);
    for part in parts {
        let (nodes, lengths) = part.places();
        all.extend(nodes.as_flattened().iter().chain(lengths));
    }
    all.sort_unstable();
    all.dedup();
    std::array::from_fn(|index| all.get(index).copied())
}

/// How `measure` changes with the number at each of `places`.
fn slopes<const N: usize>(
    places: &[Option<usize>; N],
    numbers: &mut [f64],
    measure: impl Fn(&[f64]) -> f64,
) -> [f64; N] {
    let unmoved = measure(numbers);
    places.map(|place| {
        place.map_or(0.0, |place| {
            let before = numbers[place];
            numbers[place] += NUDGE;
            let moved = measure(numbers);
            numbers[place] = before;
            (moved - unmoved) / NUDGE
        })
    })
}
