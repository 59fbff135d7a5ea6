//! Signed positions as plain words, so that strategies need not know how a stage stores its positions.
//!
//! A *packed* position is the words of the set of each letter in play, the highest first, and then a word for its sign.
//! Invariant: all packed positions of a stage have one length, and as lists they are in the order of positions and signs.

use super::planes::Planes;
use super::staged::Setting;
use crate::rulesets::Word;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sign {
    Plus,
    Minus,
    /// The position is its own negative.
    Either,
}

impl Sign {
    /// The sign of a packed position.
    pub fn of(packed: &[u64]) -> Sign {
        match packed.last() {
            Some(0) => Sign::Plus,
            Some(1) => Sign::Minus,
            _ => Sign::Either,
        }
    }

    /// Gives a packed position the opposite sign.
    pub fn reverse(packed: &mut [u64]) {
        if let Some(sign @ (0 | 1)) = packed.last_mut() {
            *sign ^= 1;
        }
    }
}

/// How the positions of one stage are packed.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    letters: usize,
    /// The words of one set.
    limbs: usize,
}

impl Packing {
    pub fn new(setting: &Setting) -> Packing {
        Packing { letters: setting.in_play.len(), limbs: setting.ground.board.len().div_ceil(64) }
    }

    /// The length of a packed position.
    pub fn width(self) -> usize {
        self.letters * self.limbs + 1
    }

    /// The number of cells in a set.
    pub fn count<B: Word>(self, cells: B) -> usize {
        (0..self.limbs).map(|place| cells.limb(place).count_ones() as usize).sum()
    }

    /// Appends a position with its sign.
    pub fn pack<P: Planes>(self, position: &P, sign: Sign, words: &mut Vec<u64>) {
        for plane in position.as_ref().iter().take(self.letters) {
            (0..self.limbs).rev().for_each(|place| words.push(plane.limb(place)));
        }
        words.push(sign as u64);
    }

    /// The position without its sign.
    pub fn unpack<P: Planes>(self, packed: &[u64]) -> P {
        let (mut position, mut words) = (P::void(self.letters), packed.iter());
        for plane in position.as_mut().iter_mut().take(self.letters) {
            (0..self.limbs).rev().zip(&mut words).for_each(|(place, &limb)| plane.add_limb(place, limb));
        }
        position
    }
}
