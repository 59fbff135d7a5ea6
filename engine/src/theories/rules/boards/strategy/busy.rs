//! The states that threads are searching, by which they divide the work without a plan.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::keys::Key;

const SLOTS: usize = 1 << 12;

/// A lossy table of keys, each with a bit for its `Attempt`.
pub(super) struct Busy(Box<[AtomicU64]>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attempt {
    /// The first move that is tried is likely to be the only one that is needed, so other threads should help with it.
    First,
    /// After a failure, it is likely that all moves must be tried, so other threads should take others.
    Later,
}

impl Busy {
    pub fn new() -> Busy {
        Busy((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    fn mark(&self, key: Key) -> (&AtomicU64, u64) {
        let [place, tag] = key.without_small_star();
        (&self.0[place as usize % SLOTS], (tag ^ u64::from(key.star)) << 1)
    }

    pub fn attempt(&self, key: Key) -> Option<Attempt> {
        let (slot, mark) = self.mark(key);
        [Attempt::First, Attempt::Later].get((slot.load(Relaxed) ^ mark) as usize).copied()
    }

    pub fn set(&self, key: Key, attempt: Option<Attempt>) {
        let (slot, mark) = self.mark(key);
        slot.store(attempt.map_or(0, |attempt| mark | attempt as u64), Relaxed);
    }
}
