//! The picture's inks, and grouping them into fewer colours.

use std::ops::Index;

use crate::color::{Color, Tally};

/// A place in the [`Palette`].
pub(crate) type Ink = u8;

/// Transparency, which every palette starts with.
pub(crate) const CLEAR: Ink = 0;

/// Marks a pixel that has no ink yet.
pub(super) const UNKNOWN: Ink = Ink::MAX;

pub(crate) struct Palette(Vec<Color>);

impl Index<Ink> for Palette {
    type Output = Color;
    #[inline]
    fn index(&self, ink: Ink) -> &Color {
        &self.0[usize::from(ink)]
    }
}

impl Palette {
    pub(super) fn new(colors: impl Iterator<Item = Color>) -> Self {
        Self([Color::default()].into_iter().chain(colors).collect())
    }

    pub fn inks(&self) -> impl Iterator<Item = Ink> + use<> {
        0..self.0.len() as Ink
    }

    pub(super) fn nearest(&self, color: Color) -> Ink {
        self.inks().min_by(|&a, &b| self[a].error(color).total_cmp(&self[b].error(color))).unwrap_or(CLEAR)
    }

    /// A new ink, or the nearest one if there is no room for more.
    pub(super) fn add(&mut self, color: Color) -> Ink {
        if self.0.len() == usize::from(UNKNOWN) {
            return self.nearest(color);
        }
        self.0.push(color);
        (self.0.len() - 1) as Ink
    }

    /// For each ink, the ink that stands for its group and the group's colour, when inks that cover these `areas` are
    /// put in at most `most` groups. Transparency stays apart.
    pub fn reduced(&self, areas: &[usize], most: usize) -> Vec<(Ink, Color)> {
        let area = |ink: Ink| areas[usize::from(ink)];
        let used: Vec<Ink> = self.inks().filter(|&ink| ink != CLEAR && area(ink) > 0).collect();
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
