//! States: sums in which Left is to move.
//!
//! Invariant: both lists of a state are sorted, and neither holds a member together with its opposite.

use gameproof_certificates::{Budget, Fault};

use super::fixed::SmallAtom;
use super::listed::{Addend, Listed, Listing};
use crate::rules::{Meter, Parts, Played, Sign};
use crate::short::{Game, Steps};

#[derive(Default)]
pub(super) struct State {
    pub atom: SmallAtom,
    pub values: Vec<Listed>,
    /// The open parts, packed, one after the other.
    pub parts: Vec<u64>,
}

impl State {
    /// Becomes a copy, in the lists that it has.
    pub fn copy(&mut self, other: &State) {
        self.atom = other.atom;
        self.values.clone_from(&other.values);
        self.parts.clone_from(&other.parts);
    }
}

/// All that it takes to change the states of one strategy.
pub(super) struct Arena<'a> {
    pub stage: Box<dyn Played + 'a>,
    pub steps: &'a mut Steps,
    pub listing: &'a mut Listing,
    pub meter: Meter<'a>,
    /// A part of at most so many cells is added as its value.
    pub valued: usize,
    /// The length of a packed position.
    pub width: usize,
    parts: Parts,
    has_used_bounds: bool,
}

impl<'a> Arena<'a> {
    pub fn new(
        stage: Box<dyn Played + 'a>,
        steps: &'a mut Steps,
        listing: &'a mut Listing,
        valued: usize,
        budget: &'a Budget,
    ) -> Self {
        Arena {
            width: stage.width(),
            stage,
            steps,
            listing,
            meter: Meter::new(budget),
            valued,
            parts: Parts::default(),
            has_used_bounds: false,
        }
    }

    /// An atom is added by parts. Any other value removes one copy of its negative, or else is inserted.
    pub fn add_value(&mut self, state: &mut State, game: Game, is_negative: bool) -> Result<(), Fault> {
        match self.listing.addend(game, is_negative, self.steps)? {
            Addend::Atom(atom) => state.atom = state.atom.plus(atom)?,
            Addend::Other(value) => {
                self.meter.step(8 + state.values.len())?;
                let listing = &*self.listing;
                if let Some(place) = state.values.iter().position(|&other| other == listing[value].negative) {
                    state.values.remove(place);
                } else {
                    let place = state.values.partition_point(|&other| listing[other].digest < listing[value].digest);
                    state.values.insert(place, value);
                }
            }
        }
        Ok(())
    }

    /// Adds the parts of a packed position: those with at most `valued` cells as values, and the others as open parts.
    pub fn add_position(&mut self, state: &mut State, position: &[u64], valued: usize) -> Result<(), Fault> {
        self.parts.open.clear();
        self.stage.parts(position, valued, self.steps, &mut self.meter, &mut self.parts)?;
        while let Some((game, is_negative)) = self.parts.valued.pop() {
            self.add_value(state, game, is_negative)?;
        }
        for part in self.parts.open.chunks_exact_mut(self.width) {
            self.meter.step(state.parts.len())?;
            add_open_part(&mut state.parts, part);
        }
        Ok(())
    }

    /// Moves the open part at a claimed place out of the state, into `part`.
    pub fn take_part(&self, state: &mut State, place: usize, part: &mut Vec<u64>) -> Result<(), Fault> {
        ensure!(place < state.parts.len() / self.width, "choice", "there is no open part {place}");
        part.clear();
        part.extend(state.parts.drain(place * self.width..(place + 1) * self.width));
        Ok(())
    }

    /// The parts keep their order, since no position occurs with both `+` and `-`.
    pub fn negate(&self, state: &mut State) {
        state.atom = state.atom.negative();
        state.values.iter_mut().for_each(|value| *value = self.listing[*value].negative);
        state.values.sort_unstable_by_key(|&value| &self.listing[value].digest);
        state.parts.chunks_exact_mut(self.width).for_each(Sign::reverse);
    }

    /// Whether the state is won, if it is settled at sight (the theorem `stop-bounds`).
    pub fn settled(&mut self, state: &State) -> Option<bool> {
        if !state.parts.is_empty() {
            return None;
        }
        if state.values.is_empty() {
            return Some(!state.atom.is_at_most_zero());
        }
        let number = i128::from(state.atom.number);
        let (mut mean, mut left_stop, mut temperature) = (number, number, 0);
        for facts in state.values.iter().map(|&value| &self.listing[value]) {
            mean += i128::from(facts.mean);
            left_stop += i128::from(facts.left_stop);
            temperature = temperature.max(i128::from(facts.temperature));
        }
        let is_settled = mean > 0 || mean + temperature < 0 || left_stop < 0;
        if is_settled && !std::mem::replace(&mut self.has_used_bounds, true) {
            self.steps.values.theorems.insert("stop-bounds");
        }
        is_settled.then_some(mean > 0)
    }
}

/// A part removes one copy of the same position with the opposite sign, or else is inserted.
fn add_open_part(parts: &mut Vec<u64>, part: &mut [u64]) {
    let width = part.len();
    Sign::reverse(part);
    let opposite = parts.chunks_exact(width).position(|other| other == part);
    Sign::reverse(part);
    if let Some(place) = opposite {
        parts.drain(place * width..(place + 1) * width);
    } else {
        let place = parts.chunks_exact(width).take_while(|other| **other < *part).count();
        parts.extend_from_slice(part);
        parts[place * width..].rotate_right(width);
    }
}
