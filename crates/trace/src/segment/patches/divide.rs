//! Divides a patch that no one gradient explains.

use rayon::prelude::*;

use super::{DIVIDING_PRICE, FEWEST, Fit, Reader, center};
use crate::color::{Color, Tally, median};
use crate::grid::{Cell, Grid, walk, window};
use crate::ramp::Ramp;
use crate::segment::shading::{self, Dab};

impl Reader<'_> {
    /// The parts of a patch between its faint edges. Across one, colour changes unevenly, as no gradient does.
    pub(super) fn between_creases(&self, pixels: &[u32]) -> Vec<Vec<u32>> {
        /// The second difference, in levels, that rounding can't make, and what each level of noise adds.
        const CREASE: [f32; 2] = [2.2, 0.5];
        let mut mask = Mask::new(self.colors, pixels);
        let limit = (CREASE[0] + CREASE[1] * self.noise).powi(2);
        for cell in pixels.iter().map(|&pixel| self.colors.cell(pixel as usize)) {
            let bend = |step| {
                let [before, own, after] = [-1, 0, 1].map(|steps| self.colors.get(walk(cell, step, steps)));
                Some((before? + after?).error(own? * 2.0))
            };
            if [[1, 0], [0, 1]].into_iter().filter_map(bend).any(|bend| bend > limit) {
                // A margin closes the gaps where the two sides happen to be alike.
                window(cell, 1).for_each(|near| mask.set(near, Side::Neither));
            }
        }
        mask.parts(Side::Main, FEWEST)
    }

    /// The pixels that the gradient with most of them explains, and then each connected part of the others. That
    /// gradient is the best of one flat colour and those that grow from a few spots.
    pub(super) fn apart_from_the_main(&self, pixels: &[u32], dabs: &[Dab], whole: &Fit) -> Vec<Vec<u32>> {
        /// The error, in levels, at which the edge between two parts would begin to show.
        const SHOWS: f32 = 1.4;
        const SEEDS: usize = 6;
        let limit = SHOWS * SHOWS + 4.0 * self.floor;
        let explained = |ramp: &Ramp<Color>| {
            dabs.iter().copied().filter(|&(point, color)| ramp.at(point).error(color) < limit).collect::<Vec<_>>()
        };
        let grown = |seed: Vec<Dab>| {
            let support =
                Some(explained(&shading::fit(&seed, self.floor)?.0)).filter(|support| support.len() >= FEWEST)?;
            shading::fit(&support, self.floor).map(|(ramp, _)| ramp)
        };
        let least = |count: usize, key: &dyn Fn(&Dab) -> f64| {
            let mut dabs = dabs.to_vec();
            dabs.sort_by(|a, b| key(a).total_cmp(&key(b)));
            dabs.truncate(count.max(FEWEST));
            dabs
        };
        let spots = (0..SEEDS).map(|seed| dabs[(2 * seed + 1) * dabs.len() / (2 * SEEDS)].0);
        let mut seeds: Vec<_> = spots.map(|spot| least(dabs.len() / SEEDS, &|dab| dab.0.distance(spot))).collect();
        seeds.push(least(dabs.len() / 2, &|dab| whole.0.at(dab.0).error(dab.1).into()));
        let usual = median(&dabs.iter().map(|dab| dab.1).collect::<Vec<_>>()).unwrap_or_default();
        let flat = Ramp { stops: vec![(0.0, usual), (1.0, usual)], ..whole.0 };
        // A gradient can bend to a few more pixels than the flat colour that they really are.
        let fitted = seeds
            .into_par_iter()
            .filter_map(grown)
            .map(|ramp| (explained(&ramp).len(), ramp))
            .max_by_key(|found| found.0);
        let main =
            fitted.filter(|(support, _)| 10 * support > 11 * explained(&flat).len()).map_or(flat, |(_, ramp)| ramp);

        let (mut mask, cells) =
            (Mask::new(self.colors, pixels), pixels.iter().map(|&pixel| self.colors.cell(pixel as usize)));
        let mut misses = mask.sides.filled(Color::default());
        cells.clone().for_each(|cell| {
            misses.set(mask.local(cell), self.colors.get(cell).unwrap_or_default() - main.at(center(cell)));
        });
        for cell in cells {
            // Rounding would fray the edge of a single pixel's error.
            let near = window(mask.local(cell), 1)
                .filter(|&near| mask.sides.get(near).is_some_and(|side| side != Side::Neither));
            if near.filter_map(|near| misses.get(near)).collect::<Tally>().mean().error(Color::default()) > limit {
                mask.set(cell, Side::Other);
            }
        }
        let is_worth = |part: &Vec<u32>| {
            let cells = part.iter().map(|&pixel| mask.local(self.colors.cell(pixel as usize)));
            cells.filter_map(|cell| misses.get(cell)).map(|miss| miss.dot(miss) - limit).sum::<f32>()
                > DIVIDING_PRICE / 4.0
        };
        let others: Vec<Vec<u32>> = mask.parts(Side::Other, FEWEST).into_iter().filter(is_worth).collect();
        let mut is_taken = mask.sides.filled(false);
        others.iter().flatten().for_each(|&pixel| is_taken.set(mask.local(self.colors.cell(pixel as usize)), true));
        let rest = pixels
            .iter()
            .copied()
            .filter(|&pixel| is_taken.get(mask.local(self.colors.cell(pixel as usize))) == Some(false));
        [rest.collect::<Vec<_>>()].into_iter().filter(|rest| !rest.is_empty()).chain(others).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Neither,
    Main,
    Other,
}

/// A side for each pixel in the box round a patch. The patch's own start on the main one.
struct Mask<'a> {
    colors: &'a Grid<Color>,
    corner: Cell,
    sides: Grid<Side>,
}

impl<'a> Mask<'a> {
    fn new(colors: &'a Grid<Color>, pixels: &[u32]) -> Self {
        let cells = || pixels.iter().map(|&pixel| colors.cell(pixel as usize));
        let corner = [0, 1].map(|axis| cells().map(|cell| cell[axis]).min().unwrap_or(0));
        let [width, height] =
            [0, 1].map(|axis| cells().map(|cell| cell[axis] - corner[axis]).max().unwrap_or(0) as usize + 1);
        let mut mask = Self { colors, corner, sides: Grid::new(width, height, Side::Neither) };
        cells().for_each(|cell| mask.set(cell, Side::Main));
        mask
    }

    fn local(&self, cell: Cell) -> Cell {
        walk(cell, self.corner, -1)
    }

    fn set(&mut self, cell: Cell, side: Side) {
        self.sides.set(self.local(cell), side);
    }

    /// The picture's pixels in each connected part of `side` that has at least `fewest`.
    fn parts(&self, side: Side, fewest: usize) -> Vec<Vec<u32>> {
        let whole = |position: usize| {
            self.colors.position(walk(self.sides.cell(position), self.corner, 1)).map(|position| position as u32)
        };
        let parts = self.sides.parts(|other| other == side).into_iter().filter(|part| part.area >= fewest);
        parts.map(|part| part.pixels().filter_map(whole).collect()).collect()
    }
}
