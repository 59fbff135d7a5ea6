//! How positions enter a state, and the states that its moves lead to.

use super::arena::Arena;
use super::state::{Part, Sign, State};
use super::{Letters, Sum};
use crate::foundation::Result;
use crate::theories::rules::boards::images::Least;
use crate::theories::rules::boards::planes::{Planes, occupied};
use crate::theories::rulesets::Word;
use crate::theories::short::{Side, Worker};

/// One of Left's moves, by the place of its component in the state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Part { place: u16, family: u32, anchor: u8 },
    Value { place: u16, option: u32 },
    Atom { option: u32 },
}

/// Told of each part whose value is used.
pub(super) type Used<'u, B> = &'u mut dyn FnMut(&[B]);

impl<'a, B: Word> Arena<'a, B> {
    /// A sum as a state, perhaps with one of its positions replaced by a follower.
    pub fn state_of(
        &self,
        worker: &mut Worker,
        sum: &Sum,
        opening: Option<&(usize, Letters)>,
        mover: Side,
        used: Used<B>,
    ) -> Result<State<'a, B>> {
        let mut state = State::zero();
        for (place, (letters, is_negated)) in sum.positions.iter().enumerate() {
            let letters = opening.filter(|(moved, _)| *moved == place).map_or(letters, |(_, follower)| follower);
            let position = self.search.position(&mut letters.iter().copied());
            self.add_position(worker, &mut state, &position, *is_negated, self.valued, used)?;
        }
        for &(node, is_negated) in &sum.values {
            state.add(self.values.addend(worker, node)?.negated_if(is_negated))?;
        }
        Ok(if mover == Side::Left { state } else { state.negated() })
    }

    /// Adds a position whose twins are sorted. Its parts of at most `valued` cells are added as values.
    #[inline]
    pub fn add_position(
        &self,
        worker: &mut Worker,
        state: &mut State<'a, B>,
        position: &[B],
        is_negated: bool,
        valued: u32,
        used: Used<B>,
    ) -> Result<()> {
        let (search, mut outcome) = (self.search, Ok(()));
        search.families.parts(position, |mut planes| {
            let Least { exchanges, is_own_negative, .. } = search.images.make_any_least(&mut planes);
            let is_negated = is_negated != exchanges;
            if occupied(&planes).count() > valued {
                let is_either = search.setting.is_impartial || is_own_negative;
                let sign = if is_either { Sign::Either } else { [Sign::Plus, Sign::Minus][usize::from(is_negated)] };
                state.add_part(Part { planes, sign });
            } else if outcome.is_ok() {
                used(&planes);
                let addend =
                    search.part(worker, &planes, false, None, None).and_then(|it| self.values.addend(worker, it));
                outcome = addend.and_then(|addend| state.add(addend.negated_if(is_negated)));
            }
        });
        outcome
    }

    /// The position after a move in a part, with its twins sorted.
    pub fn follower(&self, part: &Part<B>, family: u32, anchor: u8) -> Planes<B> {
        let mut follower = self.search.families.all[family as usize].applied(&part.planes, anchor.into());
        self.search.images.sort_twins(&mut follower);
        follower
    }

    /// The state after one of Left's moves.
    pub fn after(&self, worker: &mut Worker, state: &State<'a, B>, one: Move, used: Used<B>) -> Result<State<'a, B>> {
        let mut next = state.clone();
        match one {
            Move::Part { place, family, anchor } => {
                let part = next.parts.remove(place.into());
                let follower = self.follower(&part, family, anchor);
                self.add_position(worker, &mut next, &follower, part.sign == Sign::Minus, self.valued, used)?;
            }
            Move::Value { place, option } => {
                let option = next.values.remove(place.into()).left_options(worker)[option as usize];
                next.add(self.values.addend(worker, option)?)?;
            }
            Move::Atom { option } => next.atom = state.atom.options().nth(option as usize).unwrap_or_default(),
        }
        Ok(next.negated())
    }
}
