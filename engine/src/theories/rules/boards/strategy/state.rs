//! A sum with Left to move.

use std::ops::Add;

use smallvec::{SmallVec, smallvec};

use super::keys::{Key, mixed};
use super::values::{Addend, SmallAtom, Value};
use crate::foundation::Result;
use crate::theories::rules::boards::planes::{Planes, occupied};
use crate::theories::rulesets::Word;
use crate::theories::short::Side;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Sign {
    Plus,
    Minus,
    /// The part is its own negative.
    Either,
}

impl Sign {
    pub fn opposite(self) -> Sign {
        [Sign::Minus, Sign::Plus, Sign::Either][self as usize]
    }

    /// Whose moves in the position are those of a player in the part.
    pub fn player(self, side: Side) -> Side {
        if self == Sign::Minus { side.opponent() } else { side }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part<B> {
    pub planes: Planes<B>,
    pub sign: Sign,
}

impl<B: Word> Clone for Part<B> {
    #[inline]
    fn clone(&self) -> Self {
        Part { planes: Planes::from_slice(&self.planes), sign: self.sign }
    }
}

impl<B: Word> Part<B> {
    pub fn cells(&self) -> u32 {
        occupied(&self.planes).count()
    }

    pub fn key(&self, is_negated: bool) -> Key {
        Key::of(mixed(self.planes.iter()), self.sign == if is_negated { Sign::Plus } else { Sign::Minus })
    }
}

/// Its lists are in any order.
pub(super) struct State<'a, B> {
    pub atom: SmallAtom,
    pub values: SmallVec<[Value<'a>; 4]>,
    pub parts: SmallVec<[Part<B>; 2]>,
}

impl<B: Word> Clone for State<'_, B> {
    #[inline]
    fn clone(&self) -> Self {
        State { atom: self.atom, values: SmallVec::from_slice(&self.values), parts: self.parts.clone() }
    }
}

impl<'a, B: Word> State<'a, B> {
    pub fn zero() -> Self {
        State { atom: SmallAtom::default(), values: SmallVec::new(), parts: SmallVec::new() }
    }

    /// The state of one part and a nimber.
    pub fn of_couple(part: &Part<B>, star: u64) -> Self {
        State {
            atom: SmallAtom { star, ..SmallAtom::default() },
            values: SmallVec::new(),
            parts: smallvec![part.clone()],
        }
    }

    /// The first of each set of equal parts, with its place.
    pub fn different_parts(&self) -> impl Iterator<Item = (u16, &Part<B>)> {
        (0..).zip(&self.parts).filter(|&(place, part)| !self.parts[..usize::from(place)].contains(part))
    }

    pub fn different_values(&self) -> impl Iterator<Item = (u16, Value<'a>)> {
        let is_first = |&(place, value): &(u16, Value)| {
            self.values[..usize::from(place)].iter().all(|it| it.node() != value.node())
        };
        (0..).zip(self.values.iter().copied()).filter(is_first)
    }

    #[inline]
    pub fn negate(&mut self) {
        self.atom = self.atom.negative();
        self.values.iter_mut().for_each(|value| *value = value.negative());
        self.parts.iter_mut().for_each(|part| part.sign = part.sign.opposite());
    }

    pub fn negated(mut self) -> Self {
        self.negate();
        self
    }

    #[inline]
    pub fn add(&mut self, addend: Addend<'a>) -> Result<()> {
        match addend {
            Addend::Atom(atom) => self.atom = self.atom.plus(atom)?,
            Addend::Value(value) => match self.values.iter().position(|it| it.node() == value.negative().node()) {
                Some(place) => drop(self.values.swap_remove(place)),
                None => self.values.push(value),
            },
        }
        Ok(())
    }

    #[inline]
    pub fn add_part(&mut self, part: Part<B>) {
        match self.parts.iter().position(|it| it.sign == part.sign.opposite() && it.planes == part.planes) {
            Some(place) => drop(self.parts.swap_remove(place)),
            None => self.parts.push(part),
        }
    }

    pub fn without_part(&self, place: usize) -> Self {
        let mut rest = self.clone();
        rest.parts.remove(place);
        rest
    }

    #[inline]
    pub fn key(&self) -> Key {
        let parts = self.parts.iter().map(|part| part.key(false));
        parts.chain(self.values.iter().map(|value| value.key())).fold(Key::of_atom(self.atom), Key::add)
    }

    /// The number plus the means of the values.
    pub fn mean(&self) -> i128 {
        self.values.iter().fold(self.atom.number.into(), |sum, value| sum + i128::from(value.mean()))
    }

    pub fn temperature(&self) -> i128 {
        self.values.iter().map(|value| value.temperature()).max().unwrap_or(0).into()
    }

    /// Whether it is won, if that can be seen at once.
    #[inline]
    pub fn at_sight(&self) -> Option<bool> {
        if !self.parts.is_empty() {
            return None;
        }
        if self.values.is_empty() {
            return Some(self.atom.is_won());
        }
        let stop = self.values.iter().fold(self.atom.number.into(), |sum: i128, it| sum + i128::from(it.left_stop()));
        let mean = self.mean();
        (mean > 0 || stop < 0 || mean + self.temperature() < 0).then_some(mean > 0)
    }
}
