//! Connected areas of one paint, and the pixel sides that run round each.

use std::ops::Range;

use kurbo::Point;
use rustc_hash::FxHashSet;

use crate::color::{Color, Space};
use crate::drawing::Paint;
use crate::grid::{Cell, Grid, Part, walk};
use crate::job::Options;
use crate::segment::{CLEAR, Ink, Segmentation};

/// The most colours in a drawing, unless the caller asks for another number. Only a photograph has more.
const USUAL_MOST_COLORS: usize = 64;

/// A side of a pixel that lies on its region's boundary.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// The area inside a ring, in pixels. A hole's is negative.
pub(crate) fn enclosed_area(ring: &[Crack]) -> i64 {
    ring.iter().map(|crack| i64::from(crack.start()[0] * crack.outward[0])).sum()
}

/// Where each of `cracks` starts.
pub(crate) fn corner_points(cracks: &[Crack]) -> impl Iterator<Item = Point> + '_ {
    cracks.iter().map(|crack| crack.start().map(f64::from)).map(|[x, y]| Point::new(x, y))
}

pub(crate) struct Region {
    /// The ink that stands for all of this paint's.
    pub ink: Ink,
    /// Its mean colour in the picture.
    pub color: Color,
    pub paint: Paint,
    pub area: usize,
    /// The outer boundary, then each hole's.
    pub rings: Vec<Vec<Crack>>,
    /// The regions that it touches, each once.
    pub neighbours: Vec<usize>,
}

impl Region {
    /// In pixel sides.
    fn boundary_length(&self) -> usize {
        self.rings.iter().map(Vec::len).sum()
    }

    /// Its width if it is a line. A boundary is about a fifth shorter than its pixel sides.
    pub fn thickness(&self) -> f64 {
        2.5 * self.area as f64 / self.boundary_length() as f64
    }
}

pub(crate) struct Regions {
    pub list: Vec<Region>,
    /// The ink that everything else lies on.
    pub background: Ink,
    /// Each pixel's place in `list`.
    owners: Grid<u32>,
}

impl Regions {
    /// The regions of `segmentation` when its inks are grouped as `options` ask.
    pub fn new(Segmentation { palette, inks }: &Segmentation, space: Space, options: &Options) -> Self {
        let mut areas = [0; 256];
        inks.values.chunk_by(|a, b| a == b).for_each(|run| areas[usize::from(run[0])] += run.len());
        let paints = palette.paints(&areas, options.colors.unwrap_or(USUAL_MOST_COLORS), &options.palette, space);
        let parts = inks.map(|ink| paints[usize::from(ink)].0).parts(|_| true);
        let mut owners = inks.filled(0);
        for (owner, part) in parts.iter().enumerate() {
            part.runs.iter().for_each(|run| owners.values[run.clone()].fill(owner as u32));
        }
        let mut followed = inks.filled(false);
        let region = |part: &Part| {
            let (ink, paint) = paints[usize::from(inks[part.first()])].clone();
            let rings = rings(part, &owners, &mut followed);
            Region {
                ink,
                color: palette[ink],
                paint,
                area: part.area,
                neighbours: across(rings.iter().flatten(), &owners),
                rings,
            }
        };
        let regions = Self { list: parts.iter().map(region).collect(), background: CLEAR, owners };
        Self { background: regions.background(), ..regions }
    }

    /// The ink in most of the picture's corners, and then along most of its frame. Artwork often fills a picture's
    /// sides and seldom its corners.
    fn background(&self) -> Ink {
        let mut claims = [(0, 0); 256];
        for region in &self.list {
            let on_frame = region.rings[0].iter().filter(|crack| self.at(crack.outside()).is_none());
            let corners = on_frame.clone().filter(|crack| self.at(walk(crack.inside, crack.onward(), 1)).is_none());
            let claim = &mut claims[usize::from(region.ink)];
            *claim = (claim.0 + corners.count(), claim.1 + on_frame.count());
        }
        (0..=Ink::MAX).max_by_key(|&ink| claims[usize::from(ink)]).unwrap_or(CLEAR)
    }

    /// The thickness, in pixels, of the regions that have the thinner half of all boundary. The background has none.
    pub fn thickness(&self) -> f64 {
        let shapes = self.list.iter().filter(|region| region.ink != self.background);
        let mut sizes: Vec<(f64, usize)> =
            shapes.map(|region| (region.thickness(), region.boundary_length())).collect();
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut rest = sizes.iter().map(|size| size.1).sum::<usize>() / 2;
        let is_middle = |size: &&(f64, usize)| {
            rest = rest.saturating_sub(size.1);
            rest == 0
        };
        sizes.iter().find(is_middle).map_or(f64::MAX, |size| size.0)
    }

    /// The picture's width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.owners.width, self.owners.height]
    }

    /// The region of each of `pixels`, which are places in reading order.
    pub fn owners(&self, pixels: Range<usize>) -> impl Iterator<Item = usize> {
        self.owners.values[pixels].iter().map(|&owner| owner as usize)
    }

    /// `ring` cut wherever the region across it changes.
    pub fn runs(&self, ring: &[Crack]) -> Vec<Vec<Crack>> {
        let is_same = |a: &Crack, b: &Crack| self.at(a.outside()) == self.at(b.outside());
        let first = ring.array_windows().position(|[a, b]| !is_same(a, b)).map_or(0, |at| at + 1);
        [&ring[first..], &ring[..first]].concat().chunk_by(is_same).map(<[Crack]>::to_vec).collect()
    }

    /// The rings round `members` taken as one region.
    pub fn rings_round(&self, members: &[usize]) -> Vec<Vec<Crack>> {
        let is_own = |cell: Cell| self.at(cell).is_some_and(|region| members.contains(&region));
        let (mut rings, mut followed) = (Vec::new(), FxHashSet::default());
        for &crack in members.iter().flat_map(|&member| &self.list[member].rings).flatten() {
            if !is_own(crack.outside()) && !followed.contains(&crack) {
                let ring = follow(crack, is_own);
                followed.extend(ring.iter().copied());
                rings.push(ring);
            }
        }
        rings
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
        self.list.iter().map(Region::boundary_length).sum()
    }
}

fn across<'a>(cracks: impl Iterator<Item = &'a Crack>, owners: &Grid<u32>) -> Vec<usize> {
    let mut others: Vec<usize> = cracks.filter_map(|crack| Some(owners.get(crack.outside())? as usize)).collect();
    others.sort_unstable();
    others.dedup();
    others
}

/// The ring that `first` is part of.
fn follow(first: Crack, is_own: impl Fn(Cell) -> bool) -> Vec<Crack> {
    let next = |crack: &Crack| {
        let ahead = walk(crack.inside, crack.onward(), 1);
        let round_the_corner = walk(ahead, crack.outward, 1);
        match (is_own(ahead), is_own(round_the_corner)) {
            (false, _) => Crack { inside: crack.inside, outward: crack.onward() },
            (true, false) => Crack { inside: ahead, outward: crack.outward },
            (true, true) => Crack { inside: round_the_corner, outward: crack.onward().map(|step| -step) },
        }
    };
    std::iter::successors(Some(first), |crack| Some(next(crack)).filter(|&next| next != first)).collect()
}

/// Follows each boundary of `part`. Every ring has a pixel's top side in it, and `followed` marks those seen.
fn rings(part: &Part, owners: &Grid<u32>, followed: &mut Grid<bool>) -> Vec<Vec<Crack>> {
    const UP: Cell = [0, -1];
    let (owner, mut rings) = (owners[part.first()], Vec::new());
    for position in part.runs.iter().flat_map(Clone::clone) {
        if (position >= owners.width && owners[position - owners.width] == owner) || followed[position] {
            continue;
        }
        let ring = follow(Crack { inside: owners.cell(position), outward: UP }, |cell| owners.get(cell) == Some(owner));
        for top in ring.iter().filter(|crack| crack.outward == UP).filter_map(|crack| owners.position(crack.inside)) {
            followed[top] = true;
        }
        rings.push(ring);
    }
    rings
}
