//! The hash of a state. It is the sum of the hashes of its components, so that a follower's is found without the follower.
//!
//! Invariant: a key depends on no table of this run, so that it can be saved.

use std::hash::{Hash, Hasher};
use std::ops::Add;

use gameproof_certificates::Digest;

use super::values::SmallAtom;

// The keys of the smallest number and of up, and two constants that stir a word.
const NUMBER: [u64; 2] = [0x6a09_e667_f3bc_c909, 0xb2fb_1366_ea95_7d3f];
const UP: [u64; 2] = [0xbb67_ae85_84ca_a73b, 0x2574_2d70_78b8_3b89];
const STIRRING: [u64; 2] = [0x3c6e_f372_fe94_f82b, 0xe739_80c0_b9db_9069];

/// The key of a component's negative is the negative of its key, unless it is its own negative.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub sum: [u64; 2],
    pub star: u32,
}

#[inline(always)]
fn folded_product(word: u64, factor: u64) -> u64 {
    let product = u128::from(word) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

struct Mixer([u64; 2]);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        for (half, factor) in self.0.iter_mut().zip([0x9e37_79b9_7f4a_7c15_u64, 0xd6e8_feb8_6659_fd93]) {
            *half = folded_product(*half ^ word, factor);
        }
    }

    #[inline(always)]
    fn write_u128(&mut self, words: u128) {
        self.write_u64(words as u64);
        self.write_u64((words >> 64) as u64);
    }

    fn finish(&self) -> u64 {
        self.0[0]
    }
}

/// 128 well mixed bits.
#[inline(always)]
pub(super) fn mixed(words: impl IntoIterator<Item = impl Hash>) -> [u64; 2] {
    let mut mixer = Mixer([0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344]);
    words.into_iter().for_each(|word| word.hash(&mut mixer));
    mixer.write_u64(0);
    mixer.0
}

impl Key {
    #[inline(always)]
    pub fn of(hash: [u64; 2], is_negated: bool) -> Key {
        Key { sum: hash.map(|half| std::hint::select_unpredictable(is_negated, half.wrapping_neg(), half)), star: 0 }
    }

    #[inline]
    pub fn of_atom(atom: SmallAtom) -> Key {
        let times = |count: i64, unit: u64| count.cast_unsigned().wrapping_mul(unit);
        let half = |half: usize| times(atom.number, NUMBER[half]).wrapping_add(times(atom.ups, UP[half]));
        Key { sum: [half(0), half(1)], star: atom.star as u32 }
    }

    /// That of a value, from its digest and the digest of its negative.
    pub fn of_value([own, negative]: [Digest; 2]) -> Key {
        Key::of(mixed([own.min(negative)]), negative < own)
    }

    pub fn with_star(self, star: u32) -> Key {
        Key { star, ..self }
    }

    /// A hash of all but the lowest byte of the nimber.
    #[inline(always)]
    pub fn without_small_star(self) -> [u64; 2] {
        self.sum.map(|half| folded_product(half ^ u64::from(self.star >> 8) ^ STIRRING[0], STIRRING[1]))
    }
}

impl Add for Key {
    type Output = Key;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "nimbers add by XOR")]
    fn add(self, other: Key) -> Key {
        Key { sum: [0, 1].map(|half| self.sum[half].wrapping_add(other.sum[half])), star: self.star ^ other.star }
    }
}
