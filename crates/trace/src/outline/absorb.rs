//! Finds the covers that a shape lies wholly beneath. Shading and stripes end flush with the silhouette of what they
//! are on, so that shape's outline is the silhouette.

use super::Outliner;
use crate::regions::Crack;
use crate::stack::{Across, Junctions};

/// The smoothness from which a boundary runs straight through a junction.
const STRAIGHT_ON: f64 = 0.55;

/// The most rounds, each of which can add one stripe at each end.
const ROUNDS: usize = 6;

impl Outliner<'_> {
    /// The rings of `own` with the covers that are flush with it.
    pub(super) fn silhouette(
        &self,
        own: usize,
        junctions: &Junctions,
        is_stroke: &(impl Fn(usize) -> bool + ?Sized),
    ) -> Vec<Vec<Crack>> {
        let (regions, mut members) = (self.regions(), vec![own]);
        let mut rings = regions.list[own].rings.clone();
        for _ in 0..ROUNDS {
            let (mut flush, mut sticks_out) = (Vec::new(), Vec::new());
            for ring in &rings {
                let runs = regions.runs(ring);
                for (before, after) in runs.iter().zip(runs.iter().cycle().skip(1)) {
                    let sides = [before, after].map(|run| regions.at(run[0].outside()));
                    let (cover, ground) = match sides.map(|other| self.stack.across(own, other)) {
                        [Across::Cover, Across::Lower | Across::Frame] => (sides[0], sides[1]),
                        [Across::Lower | Across::Frame, Across::Cover] => (sides[1], sides[0]),
                        _ => continue,
                    };
                    let smoothness = |region| junctions.smoothness(after[0].start(), region);
                    if smoothness(ground) > STRAIGHT_ON {
                        flush.extend(cover.filter(|&cover| !is_stroke(cover) && self.hides_fringe(own, cover, ground)));
                    } else if smoothness(cover) > STRAIGHT_ON {
                        sticks_out.extend(cover);
                    }
                }
            }
            flush.retain(|cover| !sticks_out.contains(cover) && self.is_mostly_on(*cover, &members));
            if flush.is_empty() {
                break;
            }
            members.extend(flush);
            members.sort_unstable();
            members.dedup();
            rings = regions.rings_round(&members);
        }
        rings
    }

    /// Where two shapes share an edge, a renderer tints it with the lower one. That is no halo if the two are alike.
    fn hides_fringe(&self, own: usize, cover: usize, ground: Option<usize>) -> bool {
        let color = |region: usize| self.regions().list[region].color;
        ground.is_none_or(|ground| color(own).error(color(cover)) < color(cover).error(color(ground)))
    }

    /// Whether following the far side of `cover` is not much more work than following the near one.
    fn is_mostly_on(&self, cover: usize, members: &[usize]) -> bool {
        /// How many times longer the far side may be.
        const LONGER: usize = 3;
        let ring = &self.regions().list[cover].rings[0];
        let shared = ring
            .iter()
            .filter(|crack| self.regions().at(crack.outside()).is_some_and(|other| members.contains(&other)))
            .count();
        ring.len() - shared <= LONGER * shared
    }
}
