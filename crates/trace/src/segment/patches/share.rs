//! Finds the patches that are one gradient.

use super::{DABS, FEWEST, Fit, MOST_SHADED, Reader, Reading, Swatch, mean_error};
use crate::color::Color;
use crate::ramp::Ramp;
use crate::segment::shading::{self, Dab};

impl Reader<'_> {
    /// Gives one gradient to the swatches that one explains, such as a sky on both sides of a mast.
    pub(super) fn share_gradients(&self, readings: &mut [Reading]) {
        /// How far a gradient may be from another swatch, in levels, for the two to be fitted together, and how often.
        const NEAR: f32 = 40.0;
        const MOST_TRIES: usize = 12;
        let mut swatches: Vec<&mut Swatch> = readings
            .iter_mut()
            .filter_map(|reading| if let Reading::Painted(swatch) = reading { Some(swatch) } else { None })
            .collect();
        swatches.sort_by_key(|swatch| std::cmp::Reverse(swatch.pixels.len()));
        let (mut shared, mut tries) = (Vec::<(Ramp<Color>, Vec<Dab>, Vec<usize>)>::new(), 0);
        for (number, swatch) in
            swatches.iter().enumerate().take(4 * MOST_SHADED).filter(|(_, swatch)| swatch.pixels.len() >= FEWEST / 2)
        {
            let dabs = if shared.is_empty() && swatch.ramp.is_none() { Vec::new() } else { self.dabs(&swatch.pixels) };
            let own =
                mean_error(&dabs, |point| swatch.ramp.as_ref().map_or(swatch.tally.mean(), |ramp| ramp.at(point)));
            // A flat colour is taken for a part of a gradient only if that explains it better.
            let allowed = if swatch.ramp.is_some() { 1.3 * own + self.floor } else { 0.7 * own - self.floor / 2.0 };
            let joined = shared.iter_mut().any(|(ramp, others, members)| {
                let error = mean_error(&dabs, |point| ramp.at(point));
                if error >= allowed {
                    if swatch.ramp.is_none() || error > NEAR * NEAR || tries == MOST_TRIES {
                        return false;
                    }
                    tries += 1;
                    let (before, both) = (mean_error(others, |point| ramp.at(point)), [&others[..], &dabs].concat());
                    let both: Vec<Dab> = both.iter().step_by(both.len().div_ceil(DABS)).copied().collect();
                    let suits = |(new, _): &Fit| {
                        mean_error(&dabs, |point| new.at(point)) < allowed
                            && mean_error(others, |point| new.at(point)) < 1.3 * before + self.floor
                    };
                    let Some((new, _)) = shading::fit(&both, self.floor).filter(suits) else { return false };
                    (*ramp, *others) = (new, both);
                }
                members.push(number);
                true
            });
            shared.extend(swatch.ramp.clone().filter(|_| !joined).map(|ramp| (ramp, dabs, vec![number])));
        }
        for (ramp, _, members) in shared {
            let others: Vec<u32> =
                members[1..].iter().flat_map(|&member| std::mem::take(&mut swatches[member].pixels)).collect();
            members.iter().for_each(|&member| swatches[member].ramp = Some(ramp.clone()));
            swatches[members[0]].pixels.extend(others);
        }
    }
}
