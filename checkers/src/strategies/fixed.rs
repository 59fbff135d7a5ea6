//! Numbers and atoms in single words, with 2^-30 as the unit of numbers.
//!
//! Invariant: the atom of a state is within the limit `strategy_bits`, so no sum of two overflows.

use gameproof_certificates::{Exceeded, Fault};

use crate::short::{Atom, Dyadic};

const BITS: u64 = 30;
const ONE: i64 = 1 << BITS;

/// A number as a count of units.
pub(super) fn units(number: &Dyadic) -> Result<i64, Fault> {
    confirm_bits(number.exponent)?;
    confirm_bits(number.numerator.bits().saturating_sub(number.exponent))?;
    Ok(i64::try_from(number.floor_scaled(BITS)).unwrap_or(0))
}

fn confirm_bits(bits: u64) -> Result<(), Fault> {
    Ok(Exceeded::check("strategy_bits", BITS, bits)?)
}

/// `number + ups·↑ + *star`, with the number in units. Its rules are part of the theorem `atoms`.
#[derive(Clone, Copy, Default)]
pub(super) struct SmallAtom {
    pub number: i64,
    pub ups: i64,
    pub star: u64,
}

impl SmallAtom {
    pub fn new(atom: &Atom) -> Result<SmallAtom, Fault> {
        SmallAtom { number: units(&atom.number)?, ups: atom.ups, star: atom.star }.within_limit()
    }

    pub fn nimber(star: usize) -> Result<SmallAtom, Fault> {
        SmallAtom { number: 0, ups: 0, star: star as u64 }.within_limit()
    }

    pub fn within_limit(self) -> Result<SmallAtom, Fault> {
        let sizes = self.number.unsigned_abs() >> BITS | self.ups.unsigned_abs() | self.star;
        confirm_bits((u64::BITS - sizes.leading_zeros()).into()).map(|()| self)
    }

    /// Atoms add by parts.
    pub fn plus(self, other: SmallAtom) -> Result<SmallAtom, Fault> {
        let (number, ups) = (self.number + other.number, self.ups + other.ups);
        SmallAtom { number, ups, star: self.star ^ other.star }.within_limit()
    }

    pub fn negative(self) -> SmallAtom {
        SmallAtom { number: -self.number, ups: -self.ups, star: self.star }
    }

    /// The number decides, unless it is 0. Then only `↓*` and the nimbers other than 0 are confused with 0, as is `↑*`.
    pub fn is_at_most_zero(self) -> bool {
        match (self.number, self.ups) {
            (0, 0) => self.star == 0,
            (0, -1) => self.star != 1,
            (0, ups) => ups < 0,
            (number, _) => number < 0,
        }
    }

    /// Left's canonical option at this place, in increasing order of their nimbers.
    pub fn left_option(self, place: usize) -> Option<SmallAtom> {
        let (with, place) = (|ups, star| SmallAtom { number: self.number, ups, star }, place as u64);
        match (self.ups, self.star) {
            (0, 0) => self.option_of_number().filter(|_| place == 0),
            (0, star) => (place < star).then(|| with(0, place)),
            (1, 1) => (place < 2).then(|| with(0, place)),
            (1.., _) | (-1, 1) => (place == 0).then(|| with(0, 0)),
            (ups, star) => (place == 0).then(|| with(ups + 1, star ^ 1)),
        }
    }

    /// `n + 1 = {n|}`, and `m/2^k = {(m-1)/2^k | (m+1)/2^k}` for odd m. No other integer has a Left option.
    fn option_of_number(self) -> Option<SmallAtom> {
        let step = if self.number % ONE == 0 { ONE } else { 1 << self.number.trailing_zeros() };
        (step < ONE || self.number > 0).then(|| SmallAtom { number: self.number - step, ..self })
    }

    /// Different atoms have different words, and those of common atoms are small.
    pub fn words(self) -> [u64; 2] {
        let folded = |signed: i64| signed.unsigned_abs() << 1 | u64::from(signed < 0);
        [folded(self.number), folded(self.ups) << BITS | self.star]
    }

    /// The atom that has these words.
    pub fn from_words([number, others]: [u64; 2]) -> SmallAtom {
        let signed = |folded: u64| (folded >> 1).cast_signed() * if folded & 1 == 1 { -1 } else { 1 };
        SmallAtom { number: signed(number), ups: signed(others >> BITS), star: others % (1 << BITS) }
    }
}
