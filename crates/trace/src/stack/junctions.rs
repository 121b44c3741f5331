//! How each region's boundary turns where three regions meet. The one that goes straight on is in front.

use inkloom_geometry::turn;
use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::outline::Gauge;
use crate::regions::Crack;

/// The turn, in radians, at which a boundary is about a third as likely to be one smooth edge.
const SMOOTH: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Junctions(FxHashMap<(Cell, usize), f64>);

impl Junctions {
    pub fn new(gauge: &Gauge) -> Self {
        /// The pixel sides that give a direction in a picture of the usual size, and in the smallest.
        const SPAN: [f32; 2] = [9.0, 4.0];
        let span = (SPAN[0] * gauge.picture.relative_size().sqrt()).max(SPAN[1]) as usize;
        let mut turns = FxHashMap::default();
        for (number, region) in gauge.regions.list.iter().enumerate() {
            for ring in &region.rings {
                let (count, span) = (ring.len(), span.min(ring.len() / 3).max(2));
                let across = |at: usize| gauge.regions.at(ring[at % count].outside());
                for at in (count..2 * count).filter(|&at| across(at) != across(at - 1)) {
                    let around: Vec<Crack> = (at - span..at + span).map(|at| ring[at % count]).collect();
                    // The two nearest pixels hold three inks, and place no edge.
                    let (points, near) = (gauge.samples(&around), usize::from(span > 3));
                    let heading = |from: usize, to: usize| (points[to].point - points[from].point).atan2();
                    let turn = turn(heading(0, span - 1 - near), heading(span + near, 2 * span - 1));
                    turns.insert((ring[at % count].start(), number), turn);
                }
            }
        }
        Self(turns)
    }

    /// From 0 to 1, how smoothly the boundary of `region` runs through `corner`. The frame always does.
    pub fn smoothness(&self, corner: Cell, region: Option<usize>) -> f64 {
        let Some(region) = region else { return 1.0 };
        self.0.get(&(corner, region)).map_or(0.0, |turn| (-(turn / SMOOTH).powi(2)).exp())
    }
}
