//! The bounded table of the states that have been decided. It knows a state only by a hash, so a collision could
//! mislead the search, but never the checker.

use std::hint::select_unpredictable;
use std::ops::Add;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use gameproof_certificates::Budget;
use gameproof_checkers::LostState;

use super::keys::{Key, mixed};
use super::values::SmallAtom;
use crate::foundation::Result;
use crate::foundation::memo::locked;

const EMPTY: u64 = 1;
const FIRST_SLOTS: usize = 1 << 14;
const GROWTH: usize = 8;
const BUCKET: usize = 4;

/// Each slot has 48 bits of a key, a byte of its nimber, the work that the state took, and whether it is won. States
/// that differ only in their nimbers share a bucket.
///
/// A short search should not pay for a large table. So when one fills up, a larger one takes over, as far as memory
/// allows. It inherits the lost states, from which the won ones follow at a glance.
pub(super) struct Table {
    generations: [OnceLock<Box<[AtomicU64]>>; 9],
    current: AtomicUsize,
    most_slots: usize,
    /// Whether every state is impartial, values and all.
    is_impartial: bool,
    /// About how many states have been entered, and those that the next generation will inherit.
    heritage: Mutex<(u64, Vec<Fact>)>,
}

/// A state that has been decided.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    pub(super) key: Key,
    pub(super) is_won: bool,
    pub(super) work: Work,
}

/// Twice the logarithm of the states that it took to decide one, in seven bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Work(pub u8);

impl Fact {
    /// A state that the checker has found lost, on a stage of so many cells.
    pub fn of_lost(state: &LostState, cells: usize) -> Fact {
        let of_part = |&(words, is_negated): &(&[u64], bool)| {
            Key::of(mixed(words.chunks(cells.div_ceil(64)).flat_map(|plane| plane.iter().rev())), is_negated)
        };
        let atom = Key::of_atom(SmallAtom { number: state.number, ups: state.ups, star: state.star });
        let keys = state.parts.iter().map(of_part).chain(state.values.iter().copied().map(Key::of_value));
        Fact { key: keys.fold(atom, Key::add), is_won: false, work: Work::MOST }
    }
}

impl Work {
    /// The state needs no proof, or no more.
    pub const NONE: Work = Work(1);
    pub const MOST: Work = Work(127);

    pub const fn of(states: u64) -> Work {
        Work(if states == 0 { 1 } else { 2 + states.saturating_mul(states).ilog2() as u8 })
    }
}

/// Every slot is written, since a page that is first read and then written costs two faults.
fn slots(count: usize) -> Box<[AtomicU64]> {
    (0..count).map(|_| AtomicU64::new(EMPTY)).collect()
}

impl Table {
    pub fn new(is_impartial: bool, budget: &Budget) -> Table {
        let most_slots = 1 << (budget.max_memory() / 32).clamp(1 << 10, 1 << 36).ilog2();
        let (generations, current, heritage) = Default::default();
        let table = Table { generations, current, most_slots, is_impartial, heritage };
        table.generations[0].get_or_init(|| slots(most_slots.min(FIRST_SLOTS)));
        table
    }

    /// Hears that so many more states have been entered, of which these must outlast a growth.
    pub fn report(&self, states: u64, lasting: &[Fact], budget: &Budget) -> Result<()> {
        let (entered, facts) = &mut *locked(&self.heritage);
        let (generation, size) = (self.current.load(Relaxed), self.slots().len());
        // The table may have grown since they were entered.
        lasting.iter().filter(|fact| self.get(fact.key).is_none()).for_each(|&fact| self.insert(fact));
        if size == self.most_slots {
            *facts = Vec::new();
            return Ok(());
        }
        *entered += states;
        facts.extend(lasting);
        if *entered > size as u64 / 2 {
            let larger = self.most_slots.min(GROWTH * size);
            budget.room_for::<AtomicU64>(larger)?;
            let larger = self.generations[generation + 1].get_or_init(|| slots(larger));
            facts.iter().for_each(|&fact| self.insert_into(larger, fact));
            self.current.store(generation + 1, Release);
        }
        Ok(())
    }

    #[inline]
    fn slots(&self) -> &[AtomicU64] {
        self.generations[self.current.load(Acquire)].get().expect("a generation is made before it is used")
    }

    /// The bucket of a key, and the bits of a slot that name the state.
    #[inline(always)]
    fn bucket(slots: &[AtomicU64], key: Key) -> (&[AtomicU64; BUCKET], u64) {
        let [place, tag] = key.without_small_star();
        let bucket = slots[place as usize & (slots.len() - BUCKET)..].first_chunk().expect("a bucket is whole");
        (bucket, tag >> 16 << 16 | u64::from(key.star as u8) << 8)
    }

    /// Brings the buckets of some keys into the processor's cache, with all their misses side by side.
    #[inline]
    pub fn fetch(&self, keys: impl Iterator<Item = Key>) {
        let slots = self.slots();
        std::hint::black_box(keys.fold(0, |all, key| all | Table::bucket(slots, key).0[0].load(Relaxed)));
    }

    /// The fact that decides a state. An impartial one is won if it is lost with another nimber, and then gets that key.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Fact> {
        let ((bucket, name), mut found) = (Table::bucket(self.slots(), key), 0);
        for slot in bucket.iter().map(|slot| slot.load(Relaxed)) {
            found = select_unpredictable((slot ^ name) >> self.ignored_bits(slot & 1 == 1) == 0, slot, found);
        }
        let star = key.star & !255 | u32::from((found >> 8) as u8);
        let is_won = found & 1 == 1 || star != key.star;
        (found != 0).then_some(Fact { key: key.with_star(star), is_won, work: Work(found as u8 >> 1) })
    }

    #[inline(always)]
    fn ignored_bits(&self, is_won: bool) -> u32 {
        if self.is_impartial & !is_won { 16 } else { 8 }
    }

    /// Takes the place of the state of its bucket that was the least work.
    pub fn insert(&self, fact: Fact) {
        self.insert_into(self.slots(), fact);
    }

    fn insert_into(&self, slots: &[AtomicU64], Fact { key, is_won, work }: Fact) {
        let (bucket, name) = Table::bucket(slots, key);
        let is_other = |slot: &u64| (slot ^ name) >> self.ignored_bits(is_won) != 0;
        let least = bucket.iter().min_by_key(|slot| Some(slot.load(Relaxed)).filter(is_other).map(|slot| slot as u8));
        least.unwrap_or(&bucket[0]).store(name | u64::from(work.0) << 1 | u64::from(is_won), Relaxed);
    }
}
