//! States, with their items in the order that the verified checker has them in. What is added goes to the front, and
//! cancels the first item that is its negative.

use gameproof_certificates::Fault;
use gameproof_certificates::records::short::ValueRow;

use super::values::{Addend, Atom, Values};
use crate::boards::{Facts, Motion};
use crate::lines::Lines;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Item<const N: usize> {
    Value(ValueRow),
    /// With whether its negative is meant.
    Part(Facts<N>, bool),
}

/// How a part in the kernel file differs from the open parts of the certificate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Settled,
    /// It has yet to be split and turned.
    Whole,
    /// It is its own negative by this motion. Its sign is to be `+`, and two of it are to cancel.
    OwnNegative(Motion),
}

#[derive(Clone, Default)]
pub(crate) struct State<const N: usize> {
    pub atom: Atom,
    pub items: Vec<(Item<N>, Status)>,
}

/// Equal states have one key.
pub(crate) type Key<const N: usize> = (Atom, Box<[Item<N>]>);

impl<const N: usize> State<N> {
    pub fn key(&self) -> Key<N> {
        let mut items = Box::from_iter(self.items.iter().map(|&(item, _)| item));
        items.sort_unstable();
        (self.atom, items)
    }

    pub fn place_of(&self, item: Item<N>) -> Option<usize> {
        self.items.iter().position(|&(other, _)| other == item)
    }

    /// The state without the item at this place. The checker takes out the first that equals it.
    pub fn without(&self, place: usize) -> State<N> {
        let (mut rest, first) = (self.clone(), self.place_of(self.items[place].0).unwrap_or(place));
        rest.items.swap(first, place);
        rest.items.remove(first);
        rest
    }

    pub fn add(
        &mut self,
        (item, status): (Item<N>, Status),
        is_negative: bool,
        values: &mut Values,
    ) -> Result<(), Fault> {
        let mut pair = match item {
            Item::Part(facts, sign) => [item, Item::Part(facts, !sign)],
            Item::Value(row) => match values.addend(row)? {
                Addend::Atom(atom) => return self.atom.plus(atom, is_negative).map(|sum| self.atom = sum),
                Addend::Other(hot) => [item, Item::Value(hot.negative)],
            },
        };
        pair.rotate_left(is_negative.into());
        match self.place_of(pair[1]) {
            Some(place) => _ = self.items.remove(place),
            None => self.items.insert(0, (pair[0], status)),
        }
        Ok(())
    }

    pub fn negative(&self, values: &mut Values) -> Result<State<N>, Fault> {
        let mut negative =
            State { atom: Atom::default().plus(self.atom, true)?, items: Vec::with_capacity(self.items.len()) };
        self.items.iter().try_for_each(|&item| negative.add(item, true, values)).map(|()| negative)
    }

    /// Whether the certificate takes it to be settled at sight. The checker sees for itself which way.
    pub fn is_settled(&self, values: &mut Values) -> Result<bool, Fault> {
        let (mut mean, mut left_stop, mut temperature) =
            (i128::from(self.atom.number), i128::from(self.atom.number), 0);
        for &(item, _) in &self.items {
            let Item::Value(row) = item else { return Ok(false) };
            if let Addend::Other(hot) = values.addend(row)? {
                (mean, left_stop) = (mean + i128::from(hot.mean), left_stop + i128::from(hot.left_stop));
                temperature = temperature.max(i128::from(hot.temperature));
            }
        }
        Ok(self.items.is_empty() || mean > 0 || mean + temperature < 0 || left_stop < 0)
    }

    pub fn write(&self, out: &mut Lines) {
        self.atom.write(out);
        out.number(self.items.len());
        for (item, _) in &self.items {
            match *item {
                Item::Value(row) => _ = out.number(0).number(row),
                Item::Part(facts, is_negative) => facts.write(out.number(1 + u8::from(is_negative))),
            }
        }
    }
}
