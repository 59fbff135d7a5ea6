//! The moves of a state. The certificate has each different move once, in an order of its own. The kernel file has one
//! for each rewrite and each option, in the order of the items.

use gameproof_certificates::Fault;
use gameproof_certificates::records::short::ValueRow;

use super::proof::{Prover, no_choice, step};
use super::state::{Item, State, Status};
use crate::boards::Facts;
use crate::lines::Lines;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Follower<const N: usize> {
    Value(ValueRow),
    /// With its twins sorted, and with whether its negative is meant.
    Position(Facts<N>, bool),
}

/// A move in an item.
pub(super) struct Move<const N: usize> {
    pub place: usize,
    /// The place of the rewrite or of the option.
    pub number: usize,
    /// The start of the route, which sorts the twins.
    pub sorting: Lines,
    pub follower: Follower<N>,
}

impl<const N: usize> Prover<'_, N> {
    pub fn moves_in_part(&mut self, place: usize, part: Facts<N>, is_negative: bool) -> Vec<Move<N>> {
        let moves = self.stage.system.followers(is_negative.into(), part).into_iter().map(|(number, after)| {
            let mut sorting = Lines::default();
            let sorted = self.stage.maps.sort_twins(&self.stage.system, after, &mut sorting);
            Move { place, number, sorting, follower: Follower::Position(sorted, is_negative) }
        });
        moves.collect()
    }

    /// The moves in the items, in the order of the certificate, with those that are one there side by side.
    fn moves(&mut self, state: &State<N>) -> Result<Vec<Move<N>>, Fault> {
        let (mut moves, is_first) = (Vec::new(), |place: usize| state.place_of(state.items[place].0) == Some(place));
        for (place, part, is_negative) in self.open_parts(state).into_iter().filter(|part| is_first(part.0)) {
            let mut own = self.moves_in_part(place, part, is_negative);
            let facts =
                |one: &Move<N>| if let Follower::Position(facts, _) = one.follower { facts } else { Facts::NONE };
            own.sort_by(|a, b| self.stage.system.compare(facts(a), facts(b)));
            moves.append(&mut own);
        }
        let mut in_values = Vec::new();
        for (place, &(item, _)) in state.items.iter().enumerate().filter(|&(place, _)| is_first(place)) {
            let Item::Value(row) = item else { continue };
            for (number, option) in self.values.left_options(row)?.into_iter().enumerate() {
                let one = Move { place, number, sorting: Lines::default(), follower: Follower::Value(option) };
                in_values.push(([row, option].map(|row| self.values.digest(row)), one));
            }
        }
        in_values.sort_by_key(|&(digests, _)| digests);
        moves.extend(in_values.into_iter().map(|(_, one)| one));
        Ok(moves)
    }

    /// Writes what follows the sorting of twins: the route, and the proof of the state after the move.
    fn make(&mut self, state: &State<N>, one: &Move<N>, wins: bool, out: &mut Lines) -> Result<(), Fault> {
        let mut next = state.without(one.place);
        match one.follower {
            Follower::Value(option) => next.add((Item::Value(option), Status::Settled), false, self.values)?,
            Follower::Position(facts, sign) => {
                self.add_position(&mut next, (facts, sign), self.strategy.valued, out)?
            }
        }
        self.hand_over(&next, wins, out)
    }

    /// After a move that wins, or that does not, it is the opponent's turn.
    fn hand_over(&mut self, state: &State<N>, wins: bool, out: &mut Lines) -> Result<(), Fault> {
        let negative = state.negative(self.values)?;
        self.prove(negative, !wins, out)
    }

    pub fn win_by(&mut self, state: &State<N>, one: &Move<N>, out: &mut Lines) -> Result<(), Fault> {
        out.numbers([step::MOVE, one.place, one.number]).append(one.sorting.clone());
        self.make(state, one, true, out)
    }

    /// Left wins by the move at this place in the certificate's order.
    pub fn win(&mut self, state: &State<N>, place: usize, out: &mut Lines) -> Result<(), Fault> {
        let mut moves = self.moves(state)?;
        moves.dedup_by(|a, b| is_same(a, b));
        if let Some(one) = moves.get(place) {
            return self.win_by(state, one, out);
        }
        let option = place - moves.len();
        let atom = state.atom.left_option(option as u64).ok_or_else(|| no_choice("move", place))?;
        self.hand_over(&State { atom, items: state.items.clone() }, true, out.numbers([step::MOVE_IN_ATOM, option]))
    }

    /// No move of Left wins.
    pub fn refute(&mut self, state: &State<N>, out: &mut Lines) -> Result<(), Fault> {
        let (moves, mut answers) = (self.moves(state)?, Vec::new());
        for same in moves.chunk_by(is_same) {
            let mut answer = Lines::default();
            self.make(state, &same[0], false, &mut answer)?;
            answers.extend(same.iter().zip(std::iter::repeat_n(answer, same.len())));
        }
        answers.sort_by_key(|(one, _)| (one.place, one.number));
        out.number(step::EVERY_MOVE);
        for (one, answer) in answers {
            out.append(one.sorting.clone());
            out.append(answer);
        }
        for atom in (0..).map_while(|place| state.atom.left_option(place)) {
            self.hand_over(&State { atom, items: state.items.clone() }, false, out)?;
        }
        Ok(())
    }
}

fn is_same<const N: usize>(a: &Move<N>, b: &Move<N>) -> bool {
    a.place == b.place && a.follower == b.follower
}
