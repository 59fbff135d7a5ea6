//! The moves of a state, in their order.

use std::ops::Range;

use gameproof_certificates::Fault;

use super::state::{Arena, State};
use crate::short::Game;

/// Some of the moves in the open parts and the values of a state. Those in its atom follow them, and may be too many to list.
#[derive(Default)]
pub(super) struct Moves {
    /// The place of the first that is listed.
    first: usize,
    list: Vec<Move>,
    followers: Vec<u64>,
    /// How many moves the parts and the values have, if that is less than the end of the places that were wanted.
    count: usize,
}

#[derive(Clone, Copy)]
struct Move {
    /// Where the open part starts among the words of the state's parts, or the place of the value.
    from: usize,
    to: Follower,
}

#[derive(Clone, Copy)]
enum Follower {
    /// Where it starts among the words of the followers.
    Position(usize),
    Value(Game),
}

impl Moves {
    /// Lists the moves of a state at the wanted places. Of equal parts or values, only the first is moved in.
    pub fn list(&mut self, wanted: Range<usize>, state: &State, arena: &mut Arena) -> Result<(), Fault> {
        let (width, mut previous) = (arena.width, None);
        // The wanted places, counted from the move after so many.
        let after = |count: usize| wanted.start.saturating_sub(count)..wanted.end.saturating_sub(count);
        (self.first, self.count) = (wanted.start, 0);
        self.list.clear();
        self.followers.clear();
        for (place, part) in state.parts.chunks_exact(width).enumerate() {
            if self.count < wanted.end && previous.replace(part) != Some(part) {
                let mut start = self.followers.len();
                self.count += arena.stage.followers(part, after(self.count), &mut arena.meter, &mut self.followers)?;
                while start < self.followers.len() {
                    self.list.push(Move { from: place * width, to: Follower::Position(start) });
                    start += width;
                }
            }
        }
        let mut previous = None;
        for (from, &value) in state.values.iter().enumerate() {
            if previous.replace(value) != Some(value) {
                let (options, places) = (&arena.listing[value].left_options, after(self.count));
                arena.meter.step(options.len())?;
                let chosen = options.iter().take(places.end).skip(places.start);
                self.list.extend(chosen.map(|&option| Move { from, to: Follower::Value(option) }));
                self.count += options.len();
            }
        }
        Ok(())
    }

    /// Makes the move at a wanted place in the state whose moves these are. Returns whether there is such a move.
    ///
    /// A move takes the thing out of the state, adds what it has become, and negates the state.
    pub fn make(&self, place: usize, state: &mut State, arena: &mut Arena) -> Result<bool, Fault> {
        match self.list.get(place - self.first) {
            Some(&Move { from, to: Follower::Position(start) }) => {
                state.parts.drain(from..from + arena.width);
                arena.add_position(state, &self.followers[start..start + arena.width], arena.valued)?;
            }
            Some(&Move { from, to: Follower::Value(option) }) => {
                state.values.remove(from);
                arena.add_value(state, option, false)?;
            }
            None => match state.atom.left_option(place - self.count) {
                Some(option) => state.atom = option.within_limit()?,
                None => return Ok(false),
            },
        }
        arena.negate(state);
        Ok(true)
    }
}
