//! The image tokenizer: each patch of a guide becomes the nearest of a fixed list, found by k-means.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::Guide;
use crate::guide::{PATCH_PIXELS, Patch};

/// Rounds of k-means. Later ones lower the error by under a per cent.
const ROUNDS: usize = 12;
/// Patches for each code that the fit looks at, at most.
const PATCHES_A_CODE: usize = 250;

const BLANK: Patch = [0; size_of::<Patch>()];

/// A patch's position in a [`Codebook`].
pub type Code = u16;

/// The patches that guides are painted with: blank, solid black, the rest of the black ones, then those with colour.
#[derive(Clone, Debug)]
pub struct Codebook {
    patches: Vec<Patch>,
    ink: Search,
    color: Search,
}

impl Codebook {
    /// Fits `ink_codes` patches of black ink and `color_codes` of colour to `guides`, which come in random order.
    pub fn fit(guides: &[Guide], ink_codes: usize, color_codes: usize) -> Self {
        let mut solid = BLANK;
        solid[..PATCH_PIXELS].fill(u8::MAX);
        let varied = guides.iter().flat_map(Guide::patches).filter(|patch| ![BLANK, solid].contains(patch));
        let (ink, color): (Vec<_>, Vec<_>) = varied.partition(is_ink);
        Self::new([k_means(&ink, &[BLANK, solid], ink_codes), k_means(&color, &[], color_codes)].concat(), ink_codes)
    }

    pub(crate) fn new(patches: Vec<Patch>, ink_codes: usize) -> Self {
        let (ink, color) = patches.split_at(ink_codes);
        Self { ink: Search::new(ink), color: Search::new(color), patches }
    }

    pub(crate) fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The code of each patch of `guide`, row by row.
    pub fn encode(&self, guide: &Guide) -> Vec<Code> {
        let mut scores = Vec::new();
        let code = |patch: Patch| match patch {
            _ if patch == BLANK => 0,
            _ if is_ink(&patch) => self.ink.nearest(&patch, &mut scores),
            _ => self.ink.squares.len() + self.color.nearest(&patch, &mut scores),
        };
        guide.patches().map(code).map(|code| code as Code).collect()
    }

    /// The picture that `codes` paint. It is blank after the last of them.
    pub fn decode(&self, codes: &[Code]) -> Guide {
        Guide::from_patches(codes.iter().map(|&code| &self.patches[usize::from(code)]))
    }
}

fn is_ink(patch: &Patch) -> bool {
    patch[PATCH_PIXELS..] == BLANK[PATCH_PIXELS..]
}

/// Patches laid out so that a search runs down whole columns, which the compiler turns into vector instructions.
#[derive(Clone, Debug)]
struct Search {
    squares: Vec<i32>,
    /// For each number of a patch, twice its value in every patch.
    columns: Vec<Vec<i32>>,
}

impl Search {
    fn new(patches: &[Patch]) -> Self {
        let squares = patches.iter().map(|patch| patch.iter().map(|&value| i32::from(value).pow(2)).sum());
        let column = |index: usize| patches.iter().map(|patch| 2 * i32::from(patch[index])).collect();
        Self { squares: squares.collect(), columns: (0..BLANK.len()).map(column).collect() }
    }

    fn nearest(&self, patch: &Patch, scores: &mut Vec<i32>) -> usize {
        scores.clone_from(&self.squares);
        for (&value, column) in patch.iter().zip(&self.columns).filter(|(value, _)| **value > 0) {
            scores.iter_mut().zip(column).for_each(|(score, other)| *score -= i32::from(value) * other);
        }
        let least = scores.iter().copied().fold(i32::MAX, i32::min);
        scores.iter().position(|&score| score == least).unwrap_or_default()
    }
}

/// `count` patches that stand for `samples`, starting with `fixed`, which do not move.
fn k_means(samples: &[Patch], fixed: &[Patch], count: usize) -> Vec<Patch> {
    let samples = &samples[..samples.len().min(count * PATCHES_A_CODE)];
    // Starting from patches that differ at a glance, and from many pictures, leaves few codes that are twins.
    let mut seen = HashSet::new();
    let spread = (0..PATCHES_A_CODE).flat_map(|start| samples.iter().skip(start).step_by(PATCHES_A_CODE));
    let distinct =
        fixed.iter().chain(spread).filter(|patch| seen.insert(patch.map(|value| value.saturating_add(16) / 32)));
    let mut means: Vec<Patch> = distinct.take(count).copied().collect();
    means.resize(count, BLANK);
    for _ in 0..ROUNDS {
        let search = Search::new(&means);
        let nearest: Vec<_> =
            samples.par_iter().map_init(Vec::new, |scores, patch| search.nearest(patch, scores)).collect();
        let mut totals = vec![(0, BLANK.map(u32::from)); count];
        for (patch, code) in samples.iter().zip(nearest) {
            let (members, sums) = &mut totals[code];
            *members += 1;
            sums.iter_mut().zip(patch).for_each(|(sum, &value)| *sum += u32::from(value));
        }
        for (mean, (members, sums)) in means.iter_mut().zip(totals).skip(fixed.len()).filter(|(_, total)| total.0 > 0) {
            *mean = sums.map(|sum| ((sum + members / 2) / members) as u8);
        }
    }
    means
}
