//! Sets of facts. With `width` letters in play, the fact `cell * width + letter` says that a cell holds a letter.

use std::ops::{BitAnd, BitOr, BitOrAssign, Shl, Shr, Sub};

use num_bigint::BigUint;

use crate::lines::Lines;

/// A set of facts below `64 * N`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Facts<const N: usize>([u64; N]);

impl<const N: usize> Facts<N> {
    pub const NONE: Self = Facts([0; N]);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn has(&self, fact: usize) -> bool {
        self.0[fact / 64] >> (fact % 64) & 1 == 1
    }

    pub fn insert(&mut self, fact: usize) {
        self.0[fact / 64] |= 1 << (fact % 64);
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In increasing order.
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        let mut place = 0;
        std::iter::from_fn(move || {
            while *self.0.get(place)? == 0 {
                place += 1;
            }
            let bit = self.0[place].trailing_zeros() as usize;
            self.0[place] ^= 1 << bit;
            Some(64 * place + bit)
        })
    }

    /// Compares the sums of 2 to the power of each member.
    pub fn compare(self, other: Self) -> std::cmp::Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }

    /// Writes the even facts as the bits of one number, and the odd facts as those of another.
    pub fn write(self, out: &mut Lines) {
        for parity in 0..2 {
            match self.0.map(|word| even_bits(word >> parity))[..] {
                [only] => out.number(only),
                [low, high] => out.number(u64::from(high) << 32 | u64::from(low)),
                ref digits => out.number(BigUint::from_slice(digits)),
            };
        }
    }
}

/// The bits 0, 2, 4, … of a word, moved together.
fn even_bits(word: u64) -> u32 {
    let masks = [0x3333_3333_3333_3333, 0x0f0f_0f0f_0f0f_0f0f, 0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, u64::MAX];
    (0..).zip(masks).fold(word & 0x5555_5555_5555_5555, |bits, (step, mask)| (bits | bits >> (1 << step)) & mask) as u32
}

impl<const N: usize> FromIterator<usize> for Facts<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(facts: I) -> Self {
        let mut set = Self::NONE;
        facts.into_iter().for_each(|fact| set.insert(fact));
        set
    }
}

impl<const N: usize> FromIterator<Facts<N>> for Facts<N> {
    /// The union.
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl<const N: usize> BitOr for Facts<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Facts(std::array::from_fn(|place| self.0[place] | other.0[place]))
    }
}

impl<const N: usize> BitOrAssign for Facts<N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitAnd for Facts<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Facts(std::array::from_fn(|place| self.0[place] & other.0[place]))
    }
}

impl<const N: usize> Sub for Facts<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Facts(std::array::from_fn(|place| self.0[place] & !other.0[place]))
    }
}

impl<const N: usize> Shr<usize> for Facts<N> {
    type Output = Self;

    fn shr(self, distance: usize) -> Self {
        let word = |place: usize| u128::from(self.0.get(place + distance / 64).copied().unwrap_or(0));
        Facts(std::array::from_fn(|place| ((word(place + 1) << 64 | word(place)) >> (distance % 64)) as u64))
    }
}

impl<const N: usize> Shl<usize> for Facts<N> {
    type Output = Self;

    /// By fewer than 64 places.
    fn shl(self, distance: usize) -> Self {
        let below = |place: usize| u128::from(place.checked_sub(1).map_or(0, |lower| self.0[lower]));
        Facts(std::array::from_fn(|place| ((u128::from(self.0[place]) << 64 | below(place)) << distance >> 64) as u64))
    }
}
