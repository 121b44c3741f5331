//! Things made from the scene, kept for as long as what they were made from and within a budget.

use std::any::Any;
use std::collections::hash_map::Entry as Slot;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

/// Something whose memory counts against a cache's budget.
pub trait Weigh {
    fn bytes(&self) -> usize;
}

struct Entry<V> {
    /// Tells when the origin is gone, and until then keeps its address from being used again.
    origin: Weak<dyn Any + Send + Sync>,
    last_used: u64,
    value: V,
}

impl<V: Weigh> Entry<V> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.value.bytes()
    }
}

/// Values keyed on the identity of an `Arc` in the scene, and on a number that tells its variants apart.
pub struct Cache<V> {
    entries: FxHashMap<(usize, u32), Entry<V>>,
    budget: usize,
    bytes: usize,
    /// The size at which the next sweep is due, so that sweeps cost a constant share of making the values.
    sweep_at: usize,
    frame: u64,
}

impl<V: Weigh> Cache<V> {
    /// A cache that keeps `budget` bytes, or what one frame uses if that is more, and an eighth more between sweeps.
    pub fn new(budget: usize) -> Self {
        Self { entries: FxHashMap::default(), budget, bytes: 0, sweep_at: 0, frame: 0 }
    }

    /// The value for a `variant` of `origin`, made anew unless the one that is kept `serves`.
    pub fn get<T: Any + Send + Sync>(
        &mut self,
        origin: &Arc<T>,
        variant: u32,
        serves: impl FnOnce(&V) -> bool,
        make: impl FnOnce() -> V,
    ) -> &V {
        let create = || Entry { origin: Arc::downgrade(origin) as Weak<T>, last_used: 0, value: make() };
        let (entry, is_new) = match self.entries.entry((Arc::as_ptr(origin).addr(), variant)) {
            Slot::Occupied(slot) if serves(&slot.get().value) => (slot.into_mut(), false),
            Slot::Occupied(mut slot) => {
                self.bytes -= slot.insert(create()).bytes();
                (slot.into_mut(), true)
            }
            Slot::Vacant(slot) => (slot.insert(create()), true),
        };
        if is_new {
            self.bytes += entry.bytes();
        }
        entry.last_used = self.frame;
        &entry.value
    }

    /// Drops what has left the scene and then, if over budget, what was used longest ago.
    pub fn end_frame(&mut self) {
        if self.bytes > self.sweep_at {
            let alive = self.entries.values().filter(|entry| entry.origin.strong_count() > 0);
            let mut uses: Vec<_> = alive.map(|entry| (entry.last_used, entry.bytes())).collect();
            uses.sort_unstable_by_key(|&(last_used, _)| std::cmp::Reverse(last_used));
            let mut total = 0;
            let excess = uses.iter().find(|(_, bytes)| {
                total += bytes;
                total > self.budget
            });
            let oldest_kept = excess.map_or(0, |(last_used, _)| (last_used + 1).min(self.frame));
            self.entries.retain(|_, entry| entry.origin.strong_count() > 0 && entry.last_used >= oldest_kept);
            self.bytes = self.entries.values().map(Entry::bytes).sum();
            self.sweep_at = self.bytes + self.bytes.max(self.budget) / 8;
        }
        self.frame += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Weigh for Vec<u8> {
        fn bytes(&self) -> usize {
            self.len()
        }
    }

    /// Whether the value had to be made.
    fn misses(cache: &mut Cache<Vec<u8>>, origin: &Arc<u32>) -> bool {
        let mut missed = false;
        let make = || {
            missed = true;
            vec![0; 1000]
        };
        cache.get(origin, 0, |_| true, make);
        missed
    }

    #[test]
    fn keeps_the_most_recently_used_within_the_budget() {
        let mut cache = Cache::new(10_000);
        let origins: Vec<_> = (0..100).map(Arc::new).collect();
        for origin in &origins {
            misses(&mut cache, &origins[0]);
            misses(&mut cache, origin);
            cache.end_frame();
            assert!(cache.bytes <= 11_250);
        }
        assert_eq!([0, 99, 50].map(|index| misses(&mut cache, &origins[index])), [false, false, true]);
    }

    #[test]
    fn keeps_all_that_one_frame_uses() {
        let mut cache = Cache::new(10_000);
        let origins: Vec<_> = (0..100).map(Arc::new).collect();
        assert!(origins.iter().all(|origin| misses(&mut cache, origin)));
        cache.end_frame();
        assert!(!origins.iter().any(|origin| misses(&mut cache, origin)));
    }

    #[test]
    fn drops_what_has_left_the_scene() {
        let mut cache = Cache::new(10_000);
        misses(&mut cache, &Arc::new(0));
        cache.end_frame();
        assert_eq!(cache.bytes, 0);
    }
}
