//! The picture's inks, and grouping them into fewer colours.

use std::ops::Index;

use kurbo::Point;

use crate::color::{Color, Space, Tally};
use crate::drawing::{Paint, Rgba};
use crate::grid::Cell;
use crate::job::Swatch;
use crate::ramp::Ramp;

/// A place in the [`Palette`].
pub(crate) type Ink = u8;

/// Transparency, which every palette starts with.
pub(crate) const CLEAR: Ink = 0;

/// Marks a pixel that has no ink yet.
pub(super) const UNKNOWN: Ink = Ink::MAX;

/// Indexing gives an ink's colour, or its mean one if it is shaded.
pub(crate) struct Palette {
    colors: Vec<Color>,
    ramps: Vec<Option<Ramp<Color>>>,
}

impl Index<Ink> for Palette {
    type Output = Color;
    #[inline]
    fn index(&self, ink: Ink) -> &Color {
        &self.colors[usize::from(ink)]
    }
}

impl Palette {
    pub fn new(colors: impl Iterator<Item = Color>) -> Self {
        let colors: Vec<Color> = [Color::default()].into_iter().chain(colors).collect();
        Self { ramps: vec![None; colors.len()], colors }
    }

    /// The colour of `ink` in one pixel.
    #[inline]
    pub fn at(&self, ink: Ink, [x, y]: Cell) -> Color {
        let ramp = self.ramps[usize::from(ink)].as_ref();
        ramp.map_or(self[ink], |ramp| ramp.at(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)))
    }

    pub fn is_flat(&self, ink: Ink) -> bool {
        self.ramps[usize::from(ink)].is_none()
    }

    pub fn inks(&self) -> impl Iterator<Item = Ink> + use<> {
        0..self.colors.len() as Ink
    }

    /// The nearest flat ink.
    pub(super) fn nearest(&self, color: Color) -> Ink {
        self.inks()
            .filter(|&ink| self.is_flat(ink))
            .min_by(|&a, &b| self[a].error(color).total_cmp(&self[b].error(color)))
            .unwrap_or(CLEAR)
    }

    /// A new ink, or the nearest one if there is no room for more.
    pub(super) fn add(&mut self, color: Color, ramp: Option<Ramp<Color>>) -> Ink {
        if self.colors.len() == usize::from(UNKNOWN) {
            return self.nearest(color);
        }
        self.colors.push(color);
        self.ramps.push(ramp);
        (self.colors.len() - 1) as Ink
    }

    /// For each ink, the ink that stands for all that are painted alike, and their paint. Flat inks that cover these
    /// `areas` are put in at most `most` groups, and each of those takes the nearest of `swatches`, if there are any.
    pub fn paints(&self, areas: &[usize], most: usize, swatches: &[Swatch], space: Space) -> Vec<(Ink, Paint)> {
        let paint = |(ink, color): (Ink, Color)| {
            if let Some(ramp) = &self.ramps[usize::from(ink)] {
                return Paint::Gradient(ramp.map(|color| space.rgba(color)));
            }
            let own = space.rgba(color);
            let with_alpha = |[red, green, blue]: [u8; 3]| Rgba { red, green, blue, ..own };
            let distance = |swatch: &&Swatch| space.color(with_alpha(swatch.found)).error(color);
            let nearest = swatches.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            Paint::Flat(nearest.map_or(own, |swatch| with_alpha(swatch.paint)))
        };
        let paints: Vec<Paint> = self.reduced(areas, most).into_iter().map(paint).collect();
        let chief = |paint: &Paint| {
            self.inks()
                .filter(|&ink| paints[usize::from(ink)] == *paint)
                .max_by_key(|&ink| (ink == CLEAR, areas[usize::from(ink)]))
        };
        paints.iter().map(|paint| (chief(paint).unwrap_or(CLEAR), paint.clone())).collect()
    }

    /// For each ink, the ink that stands for its group and the group's colour, when inks that cover these `areas` are
    /// put in at most `most` groups. Transparency stays apart.
    fn reduced(&self, areas: &[usize], most: usize) -> Vec<(Ink, Color)> {
        let area = |ink: Ink| areas[usize::from(ink)];
        let used: Vec<Ink> = self.inks().filter(|&ink| ink != CLEAR && area(ink) > 0 && self.is_flat(ink)).collect();
        let tally = |&ink: &Ink| Tally::of(self[ink], area(ink) as f64);
        let mut reduced: Vec<(Ink, Color)> = self.inks().map(|ink| (ink, self[ink])).collect();
        for (tally, members) in merge(used.iter().map(tally).collect(), most) {
            let members = members.iter().map(|&member| used[member]);
            let Some(chief) = members.clone().max_by_key(|&ink| area(ink)) else { continue };
            // A logo's own colour shouldn't be tinted by the few pixels that join it.
            let color = if 2.0 * area(chief) as f64 > tally.count { self[chief] } else { tally.mean() };
            members.for_each(|ink| reduced[usize::from(ink)] = (chief, color));
        }
        reduced
    }
}

/// Merges the pair that adds the least error until at most `most` groups are left. Each comes with its members.
pub(super) fn merge(tallies: Vec<Tally>, most: usize) -> Vec<(Tally, Vec<usize>)> {
    let mut groups: Vec<_> = tallies.into_iter().enumerate().map(|(index, tally)| (tally, vec![index])).collect();
    if groups.len() <= most {
        return groups;
    }
    let partner = |groups: &[(Tally, Vec<usize>)], own: usize| {
        let others = groups.iter().enumerate().filter(|(other, group)| *other != own && !group.1.is_empty());
        let costs = others.map(|(other, group)| (groups[own].0.merging_error(&group.0), other));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| !groups[own].1.is_empty())
    };
    let mut partners: Vec<_> = (0..groups.len()).map(|own| partner(&groups, own)).collect();
    for _ in most..groups.len() {
        let pairs = partners.iter().enumerate().filter_map(|(own, partner)| Some((own, (*partner)?)));
        let Some((kept, (_, gone))) = pairs.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
        let (tally, members) = std::mem::take(&mut groups[gone]);
        groups[kept].0.add(tally.mean(), tally.count);
        groups[kept].1.extend(members);
        // A merged group is never a cheaper partner than the better of its halves was, so other choices stand.
        for (own, choice) in partners.iter_mut().enumerate() {
            if own == gone || choice.is_some_and(|(_, other)| other == kept || other == gone) {
                *choice = partner(&groups, own);
            }
        }
    }
    groups.retain(|(_, members)| !members.is_empty());
    groups
}
