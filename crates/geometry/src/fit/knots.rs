//! The places where a node may go, and a short stand-in for the samples between them.

use kurbo::{Line, ParamCurveNearest, Vec2};

use super::Sample;

/// How many deviations the samples may stray from the polyline through the knots.
const STRAY: f64 = 2.2;

/// The most samples between two knots. It keeps the search for knots linear on spirals and long meanders.
const LONGEST_GAP: usize = 4096;

/// How many averaged samples stand for those between two knots: enough to show a bulge or an S.
const STAND_INS: usize = 3;

/// About the most samples that stand for a long span. A single piece needs no more.
const MOST_IN_A_SPAN: usize = 32;

/// A knot's share of its weight at the end of a span. It may be a corner, and blur pulls a corner's sample off both of its sides.
const KNOT_TRUST: f64 = 0.2;

/// Samples boiled down to knots and a few averages between each two.
pub(super) struct Knots {
    /// Each knot's position among the original samples.
    pub originals: Vec<usize>,
    /// Each knot's position in `condensed`.
    places: Vec<usize>,
    condensed: Vec<Sample>,
    /// The span last asked for.
    span: Vec<Sample>,
}

impl Knots {
    /// Knots at both ends of `samples` and wherever they bend, by Douglas and Peucker's rule.
    pub fn new(samples: &[Sample]) -> Self {
        let mut originals = vec![0];
        let mut pending: Vec<usize> = (1..samples.len()).rev().step_by(LONGEST_GAP).collect();
        while let (Some(&start), Some(&end)) = (originals.last(), pending.last()) {
            match furthest(&samples[start..=end]) {
                Some(offset) => pending.push(start + offset),
                None => originals.extend(pending.pop()),
            }
        }

        let (mut condensed, mut places) = (vec![samples[0]], vec![0]);
        for pair in originals.windows(2) {
            let between = &samples[pair[0] + 1..pair[1]];
            condensed.extend(between.chunks(between.len().div_ceil(STAND_INS).max(1)).map(average));
            places.push(condensed.len());
            condensed.push(samples[pair[1]]);
        }
        Self { originals, places, condensed, span: Vec::new() }
    }

    /// What stands for the samples from knot `start` to knot `end`, both included.
    pub fn between(&mut self, start: usize, end: usize) -> &[Sample] {
        self.span.clear();
        let all = &self.condensed[self.places[start]..=self.places[end]];
        // The stride is odd, so that it doesn't fall on knots alone, which are the samples that stray most.
        let (inner, stride) = (&all[1..all.len() - 1], (all.len() / MOST_IN_A_SPAN) | 1);
        let standing_for =
            |run: &[Sample]| Sample { weight: run.iter().map(|sample| sample.weight).sum(), ..run[run.len() / 2] };
        self.span
            .extend([all[0]].into_iter().chain(inner.chunks(stride).map(standing_for)).chain([all[all.len() - 1]]));
        for end in [0, self.span.len() - 1] {
            self.span[end].weight *= KNOT_TRUST;
        }
        &self.span
    }

    /// Makes the fits pass close to the first or the last sample.
    pub fn pin(&mut self, pinned: [bool; 2]) {
        /// The weight of a pinned end, as a multiple of the heaviest sample's.
        const PIN: f64 = 4.0 / KNOT_TRUST;
        let heaviest = self.condensed.iter().map(|sample| sample.weight).fold(0.0, f64::max);
        for (pinned, place) in pinned.into_iter().zip([0, self.condensed.len() - 1]) {
            if pinned {
                self.condensed[place].weight = PIN * heaviest;
            }
        }
    }
}

/// The sample that is furthest from the chord, if any strays from it by more than its uncertainty allows.
fn furthest(samples: &[Sample]) -> Option<usize> {
    let chord = Line::new(samples[0].point, samples[samples.len() - 1].point);
    let (mut strays, mut furthest) = (false, (0.0, 0));
    for (index, sample) in samples.iter().enumerate().take(samples.len() - 1).skip(1) {
        let squared = chord.nearest(sample.point, 0.0).distance_sq;
        strays |= squared * sample.weight > STRAY * STRAY;
        if squared > furthest.0 {
            furthest = (squared, index);
        }
    }
    strays.then_some(furthest.1)
}

/// One sample with the weight of all `samples`, at their weighted mean.
pub(super) fn average(samples: &[Sample]) -> Sample {
    let weight: f64 = samples.iter().map(|sample| sample.weight).sum();
    let sum = samples.iter().fold(Vec2::ZERO, |sum, sample| sum + sample.weight * sample.point.to_vec2());
    Sample { point: (sum / weight).to_point(), weight }
}
