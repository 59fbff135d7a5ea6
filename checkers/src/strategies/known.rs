//! Sets of states. A large proof spends nearly all its memory here, so each state is a short string of bytes.
//!
//! Invariant: different states of a stage have different keys, and no key begins with another. Whole keys are compared,
//! so the hash function affects speed alone.

use std::hash::BuildHasher;

use gameproof_certificates::{Budget, Exceeded, Fault};

use super::fixed::SmallAtom;
use super::listed::Listed;
use super::state::State;
use crate::table::Seed;

/// The low bits of a slot hold one more than the start of its key, and the others are those of the key's hash.
const START: u64 = (1 << 40) - 1;

/// A state as a list of words: the lengths of its two lists, its atom, its values and its parts. Each word is spelled as
/// a count of bytes and then those bytes, the lowest first, without the zeros at its top.
#[derive(Default)]
pub(super) struct Key(Vec<u8>);

impl Key {
    pub fn spell(&mut self, state: &State) {
        let [number, others] = state.atom.words();
        self.0.clear();
        [state.values.len() as u64, state.parts.len() as u64, number, others]
            .into_iter()
            .for_each(|word| self.push(word));
        state.values.iter().for_each(|value| self.push(value.0.into()));
        state.parts.iter().for_each(|&word| self.push(word));
    }

    #[inline]
    fn push(&mut self, word: u64) {
        let zeros = (word.leading_zeros() / 8).to_le_bytes()[0];
        let mut bytes = [8 - zeros; 9];
        bytes[1..].copy_from_slice(&word.to_le_bytes());
        self.0.extend_from_slice(&bytes);
        self.0.truncate(self.0.len() - usize::from(zeros));
    }
}

/// The keys one after the other, and a table with linear probing that points to them.
#[derive(Default)]
pub(super) struct States {
    keys: Vec<u8>,
    /// A power of two of them, or none. At least a quarter are free, which is 0.
    slots: Vec<u64>,
    count: usize,
    seed: Seed,
}

impl States {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn contains(&self, Key(key): &Key) -> bool {
        !self.is_empty() && self.vacancy(key).is_none()
    }

    pub fn insert(&mut self, Key(key): &Key, budget: &Budget) -> Result<(), Fault> {
        if 4 * self.count >= 3 * self.slots.len() {
            self.grow(budget)?;
        }
        Exceeded::check("memory_bytes", START - 1, self.keys.len() as u64)?;
        if let Some((place, hash)) = self.vacancy(key) {
            self.slots[place] = hash | (self.keys.len() as u64 + 1);
            self.keys.extend_from_slice(key);
            self.count += 1;
        }
        Ok(())
    }

    /// The states, in the order in which they were inserted.
    pub fn iter(&self) -> impl Iterator<Item = State> {
        let mut keys = &self.keys[..];
        (0..self.count).map(move |_| {
            let mut word = || next_word(&mut keys);
            let (values, parts, atom) = (word(), word(), SmallAtom::from_words([word(), word()]));
            let values = (0..values).map(|_| Listed(u32::try_from(word()).unwrap_or(0))).collect();
            State { atom, values, parts: (0..parts).map(|_| word()).collect() }
        })
    }

    /// The free slot for a key and the high bits of its hash, unless the key is there.
    #[inline]
    fn vacancy(&self, key: &[u8]) -> Option<(usize, u64)> {
        let (hash, last) = (self.seed.hash_one(key), self.slots.len() - 1);
        let mut place = index(hash & last as u64);
        while let slot @ 1.. = self.slots[place] {
            if slot ^ hash <= START && self.keys[index(slot & START) - 1..].starts_with(key) {
                return None;
            }
            place = (place + 1) & last;
        }
        Some((place, hash & !START))
    }

    /// The table is made anew from the keys, so the old one need not be held beside it.
    fn grow(&mut self, budget: &Budget) -> Result<(), Fault> {
        let slots = (2 * self.slots.len()).max(16);
        budget.room_for::<u64>(slots / 2)?;
        self.slots = Vec::new();
        self.slots = vec![0; slots];
        let mut rest = &self.keys[..];
        for done in 0..self.count {
            if done % 1024 == 1023 {
                budget.step(32 * 1024)?;
            }
            let start = self.keys.len() - rest.len();
            for _ in 0..next_word(&mut rest) + next_word(&mut rest) + 2 {
                rest = &rest[1 + usize::from(rest[0])..];
            }
            if let Some((place, hash)) = self.vacancy(&self.keys[start..self.keys.len() - rest.len()]) {
                self.slots[place] = hash | (start as u64 + 1);
            }
        }
        Ok(())
    }
}

/// Takes a word off the front of a key.
fn next_word(key: &mut &[u8]) -> u64 {
    let bytes;
    (bytes, *key) = key[1..].split_at(key[0].into());
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// A place in a list that is in memory.
fn index(place: u64) -> usize {
    usize::try_from(place).unwrap_or(usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(n: u32) -> State {
        let number = (i64::from(n % 7) - 3) << (n % 58);
        let atom = SmallAtom { number, ups: i64::from(n % 5) - 2, star: (n % 3).into() };
        let parts = (0..n % 4).map(|_| 0).chain([u64::from(n).rotate_left(n), n.into()]).collect();
        State { atom, values: (0..n % 3).map(|place| Listed(place * n)).collect(), parts }
    }

    #[test]
    fn a_set_holds_just_the_states_that_were_inserted_and_gives_them_back() {
        let (mut states, mut key, budget) = (States::default(), Key::default(), Budget::default());
        for n in (0..20_000).step_by(2).chain([0, 19_998]) {
            key.spell(&state(n));
            states.insert(&key, &budget).unwrap();
        }
        for n in 0..20_000 {
            key.spell(&state(n));
            assert_eq!(states.contains(&key), n % 2 == 0);
        }
        let fields = |State { atom, values, parts }| (atom.number, atom.ups, atom.star, values, parts);
        assert!(states.iter().map(fields).eq((0..20_000).step_by(2).map(state).map(fields)));
    }
}
