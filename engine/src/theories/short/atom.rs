//! The values `x + n·↑ + *m`, which are stored as three numbers however deep their trees are.

use std::fmt;

use gameproof_certificates::{Exceeded, records::short};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use super::{Dyadic, Relation, Side};
use crate::foundation::{Error, Result};

/// The most bits in a count of ups or the size of a nimber.
const COUNT_BITS: u64 = 62;
/// The most bits in a numerator or a denominator: any such number has at most 100,000 digits.
const NUMBER_BITS: u64 = 332_192;
/// The largest nimber whose options are listed.
pub(super) const EXPANDED_NIMBER: u64 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub number: Dyadic,
    pub ups: i64,
    pub star: u64,
}

impl From<Dyadic> for Atom {
    fn from(number: Dyadic) -> Atom {
        Atom { number, ..Atom::default() }
    }
}

impl Atom {
    /// The atom with these parts, if they are within the limits. `star` is not negative.
    pub fn new(number: Dyadic, ups: &BigInt, star: &BigInt) -> Result<Atom> {
        Exceeded::check("number_bits", NUMBER_BITS, number.bits())?;
        Exceeded::check("count_bits", COUNT_BITS, ups.bits().max(star.bits()))?;
        Ok(Atom { number, ups: ups.to_i64().unwrap_or_default(), star: star.to_u64().unwrap_or_default() })
    }

    pub fn of_record(short::Atom { number, ups, star }: &short::Atom) -> Result<Atom> {
        let malformed = |_| Error::input("expected an integer, and for a nimber one that is not negative");
        Atom::new(
            number.parse()?,
            &ups.parse().map_err(malformed)?,
            &star.parse::<BigUint>().map_err(malformed)?.into(),
        )
    }

    pub fn nimber(star: u64) -> Atom {
        Atom { star, ..Atom::default() }
    }

    /// The same number with other ups and another nimber.
    pub fn with(&self, ups: i64, star: u64) -> Atom {
        Atom { number: self.number.clone(), ups, star }
    }

    pub fn is_number(&self) -> bool {
        (self.ups, self.star) == (0, 0)
    }

    /// The size of the nim heap that the atom is, if it is one.
    pub fn as_nimber(&self) -> Option<u64> {
        (self.number.is_zero() && self.ups == 0).then_some(self.star)
    }

    /// A nimber that is no subposition of any of these atoms, which hold none past `star | 1`.
    pub fn remote_star<'a>(atoms: impl Iterator<Item = &'a Atom>) -> Atom {
        Atom::nimber(atoms.map(|atom| (atom.star | 1) + 1).max().unwrap_or(2))
    }

    pub fn plus(&self, other: &Atom) -> Result<Atom> {
        Atom::new(&self.number + &other.number, &(self.ups + other.ups).into(), &(self.star ^ other.star).into())
    }

    pub fn times(&self, copies: &BigInt) -> Result<Atom> {
        let star = self.star * u64::from(copies.bit(0));
        Atom::new(&self.number * &Dyadic::new(copies.clone(), 0), &(copies * self.ups), &star.into())
    }

    pub fn negative(&self) -> Atom {
        Atom { number: -&self.number, ups: -self.ups, star: self.star }
    }

    /// How `ups·↑ + *star` compares with 0.
    pub fn sign(ups: i64, star: u64) -> Relation {
        match (ups, star) {
            (0, 0) => Relation::Equal,
            (0, _) | (-1 | 1, 1) => Relation::Fuzzy,
            (1.., _) => Relation::Greater,
            _ => Relation::Less,
        }
    }

    /// One side's options in the canonical form.
    pub fn options(&self, side: Side) -> Result<Vec<Atom>> {
        if side == Side::Right && self.ups == 0 || self.ups < 0 {
            return Ok(self.negative().options_without_downs(side.opponent())?.iter().map(Atom::negative).collect());
        }
        self.options_without_downs(side)
    }

    /// Right's options are asked for only if there are ups.
    fn options_without_downs(&self, side: Side) -> Result<Vec<Atom>> {
        Ok(match (side, self.ups, self.star) {
            (_, 0, 0) if self.number.is_integer() && !self.number.top().is_positive() => Vec::new(),
            (_, 0, 0) => vec![Dyadic::new(self.number.top() - 1, self.number.places()).into()],
            (_, 0, star) => {
                Exceeded::check("expanded_nimber", EXPANDED_NIMBER, star)?;
                (0..star).map(|smaller| self.with(0, smaller)).collect()
            }
            (Side::Left, 1, 1) => vec![self.with(0, 0), self.with(0, 1)],
            (Side::Left, ..) | (Side::Right, 1, 1) => vec![self.with(0, 0)],
            (Side::Right, ups, star) => vec![self.with(ups - 1, star ^ 1)],
        })
    }

    /// The nimber that is left when Right has taken away all the ups, or Left all the downs.
    pub fn last_star(&self) -> u64 {
        self.star ^ (self.ups & 1) as u64
    }

    pub fn birthday(&self) -> BigInt {
        let passes_up_star = self.ups != 0 && self.last_star() == 0;
        self.number.birthday() + self.ups.unsigned_abs() + self.last_star() + u8::from(passes_up_star)
    }

    pub fn record(&self) -> short::Atom {
        short::Atom { number: self.number.to_string(), ups: self.ups.to_string(), star: self.star.to_string() }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.number.is_zero() || self.is_number() {
            write!(out, "{}", self.number)?;
        }
        let arrow = if self.ups < 0 { "v" } else { "^" };
        match self.ups.unsigned_abs() {
            few @ 0..=2 => out.write_str(&arrow.repeat(few as usize))?,
            // `2^10` would pass for a power.
            many if self.ups > 0 && !self.number.is_zero() => write!(out, "+^{many}")?,
            many => write!(out, "{arrow}{many}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => out.write_str("*"),
            star => write!(out, "*{star}"),
        }
    }
}
