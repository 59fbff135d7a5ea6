//! Finds a simple value by comparisons alone, each of which bounds it on one side. No follower needs an exact value.

use super::state::State;
use super::values::{Addend, ONE, SmallAtom};
use super::winning::Scout;
use crate::foundation::Result;
use crate::theories::rulesets::Word;

/// Each guess costs a search, and a value that is close to a number but none would make them go on for ever.
const FINEST: i64 = ONE / 8;
const LARGEST: i64 = 64 * ONE;

/// This bounds what the guesses can waste, at some seconds, where the values of all followers are the quicker way.
const MOST_STATES: u64 = 1 << 21;

impl<'a, B: Word> Scout<'_, 'a, B> {
    /// The value of a state, if it is impartial, or a simple number with or without a star.
    pub fn simple_value(&mut self, state: &State<'a, B>) -> Result<Option<SmallAtom>> {
        let mut guess = SmallAtom::default();
        if self.arena.search.setting.is_impartial {
            return Ok(Some(SmallAtom { star: self.nimber(state)?, ..guess }));
        }
        self.most_states = MOST_STATES;
        // The guesses go down the tree of numbers, each the simplest that the earlier answers allow.
        let (mut step, mut direction) = (ONE, 0);
        while step >= FINEST && guess.number.abs() <= LARGEST {
            let mut difference = state.clone();
            difference.add(Addend::Atom(guess.negative()))?;
            let towards = match [self.is_won(&difference)?, self.is_won(&difference.negated())?] {
                [false, false] => return Ok(Some(guess)),
                _ if guess.star > 0 => break,
                [true, true] => {
                    guess.star = 1;
                    continue;
                }
                [is_greater, _] => 2 * i64::from(is_greater) - 1,
            };
            step = if step < ONE || towards == -direction { step / 2 } else { ONE };
            (guess.number, direction) = (guess.number + towards * step, towards);
        }
        Ok(None)
    }
}
