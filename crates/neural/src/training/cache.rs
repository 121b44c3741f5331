//! What a decoder remembers of the places that it has seen.

use candle_core::{Result, Tensor};

/// Places by which a layer's memory grows when it is full.
const GROWTH: usize = 160;

/// The axis of the places, in `[sequence, head, place, head width]`.
const PLACE: usize = 2;

/// The keys and values of the places that a [`Decoder`](super::Decoder) has seen.
#[derive(Default)]
pub struct Cache {
    pub(super) places: usize,
    /// For each layer, its keys and its values, with room for more.
    layers: Vec<[Tensor; 2]>,
}

impl Cache {
    /// How many places have been seen.
    pub fn places(&self) -> usize {
        self.places
    }

    /// Forgets all but the first `places`, so that sampling can take another way from there.
    pub fn rewind(&mut self, places: usize) {
        self.places = self.places.min(places);
        if places == 0 {
            self.layers.clear();
        }
    }

    /// Puts a layer's new keys and values after those of the places seen, and gives them all. Layers come in order.
    pub(super) fn extend(&mut self, layer: usize, new: [Tensor; 2]) -> Result<[Tensor; 2]> {
        let (seen, needed) = (self.places, self.places + new[0].dim(PLACE)?);
        if layer == self.layers.len() {
            self.layers.push(new.clone());
        }
        let write = |kept: &mut Tensor, new: &Tensor| {
            if seen == 0 || kept.dim(PLACE)? < needed {
                let (sequences, heads, _, width) = new.dims4()?;
                let shape = (sequences, heads, needed.next_multiple_of(GROWTH), width);
                let larger = Tensor::zeros(shape, new.dtype(), new.device())?;
                larger.slice_set(kept, PLACE, 0)?;
                *kept = larger;
            }
            kept.slice_set(new, PLACE, seen)?;
            kept.narrow(PLACE, 0, needed)
        };
        let [keys, values] = &mut self.layers[layer];
        Ok([write(keys, &new[0])?, write(values, &new[1])?])
    }
}
