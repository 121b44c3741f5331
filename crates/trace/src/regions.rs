//! Connected areas of one paint, and the pixel sides that run round each.

use crate::color::Color;
use crate::grid::{Cell, Grid, Part, walk};
use crate::segment::{Ink, Segmentation};

/// The most colours in a drawing, unless the caller asks for another number. Only a photograph has more.
pub(crate) const USUAL_MOST_COLORS: usize = 64;

/// A side of a pixel that lies on its region's boundary.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crack {
    pub inside: Cell,
    /// The step from that pixel across the boundary.
    pub outward: Cell,
}

impl Crack {
    pub fn outside(self) -> Cell {
        walk(self.inside, self.outward, 1)
    }

    /// The same side, as the region across it has it.
    pub fn flipped(self) -> Self {
        Self { inside: self.outside(), outward: self.outward.map(|step| -step) }
    }

    /// The direction of travel, which is clockwise round a region and the other way round a hole.
    pub fn onward(self) -> Cell {
        [-self.outward[1], self.outward[0]]
    }

    /// The pixel corner where it starts, named by the pixel whose top left corner that is.
    pub fn start(self) -> Cell {
        std::array::from_fn(|axis| self.inside[axis] + (1 + self.outward[axis] - self.onward()[axis]) / 2)
    }
}

pub(crate) struct Region {
    /// The ink that stands for all of this paint's.
    pub ink: Ink,
    pub color: Color,
    /// The outer boundary, then each hole's.
    pub rings: Vec<Vec<Crack>>,
    /// The regions that it touches, each once.
    pub neighbours: Vec<usize>,
}

pub(crate) struct Regions {
    pub list: Vec<Region>,
    /// Each pixel's place in `list`.
    owners: Grid<u32>,
}

impl Regions {
    /// The regions of `segmentation` when its inks are grouped into at most `most_colors`.
    pub fn new(Segmentation { palette, inks }: &Segmentation, most_colors: usize) -> Self {
        let mut areas = [0; 256];
        inks.values.chunk_by(|a, b| a == b).for_each(|run| areas[usize::from(run[0])] += run.len());
        let paints = palette.reduced(&areas, most_colors);
        let parts = inks.map(|ink| paints[usize::from(ink)].0).parts(|_| true);
        let mut owners = inks.filled(0);
        for (owner, part) in parts.iter().enumerate() {
            part.runs.iter().for_each(|run| owners.values[run.clone()].fill(owner as u32));
        }
        let mut followed = inks.filled(false);
        let region = |part: &Part| {
            let (ink, color) = paints[usize::from(inks[part.first()])];
            let rings = rings(part, &owners, &mut followed);
            Region { ink, color, neighbours: across(rings.iter().flatten(), &owners), rings }
        };
        Self { list: parts.iter().map(region).collect(), owners }
    }

    /// The region that holds `cell`, if it is in the picture.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<usize> {
        self.owners.get(cell).map(|owner| owner as usize)
    }

    /// The regions across `ring`, each once.
    pub fn across(&self, ring: &[Crack]) -> Vec<usize> {
        across(ring.iter(), &self.owners)
    }

    /// The length of all boundaries, counted from both sides.
    pub fn boundary_length(&self) -> usize {
        self.list.iter().flat_map(|region| &region.rings).map(Vec::len).sum()
    }
}

fn across<'a>(cracks: impl Iterator<Item = &'a Crack>, owners: &Grid<u32>) -> Vec<usize> {
    let mut others: Vec<usize> = cracks.filter_map(|crack| Some(owners.get(crack.outside())? as usize)).collect();
    others.sort_unstable();
    others.dedup();
    others
}

/// Follows each boundary of `part`. Every ring has a pixel's top side in it, and `followed` marks those seen.
fn rings(part: &Part, owners: &Grid<u32>, followed: &mut Grid<bool>) -> Vec<Vec<Crack>> {
    const UP: Cell = [0, -1];
    let owner = owners[part.first()];
    let is_own = |cell: Cell| owners.get(cell) == Some(owner);
    let next = |crack: &Crack| {
        let ahead = walk(crack.inside, crack.onward(), 1);
        let round_the_corner = walk(ahead, crack.outward, 1);
        match (is_own(ahead), is_own(round_the_corner)) {
            (false, _) => Crack { inside: crack.inside, outward: crack.onward() },
            (true, false) => Crack { inside: ahead, outward: crack.outward },
            (true, true) => Crack { inside: round_the_corner, outward: crack.onward().map(|step| -step) },
        }
    };
    let mut rings = Vec::new();
    for position in part.runs.iter().flat_map(Clone::clone) {
        if (position >= owners.width && owners[position - owners.width] == owner) || followed[position] {
            continue;
        }
        let first = Crack { inside: owners.cell(position), outward: UP };
        let ring: Vec<Crack> =
            std::iter::successors(Some(first), |crack| Some(next(crack)).filter(|&next| next != first)).collect();
        for top in ring.iter().filter(|crack| crack.outward == UP).filter_map(|crack| owners.position(crack.inside)) {
            followed[top] = true;
        }
        rings.push(ring);
    }
    rings
}
