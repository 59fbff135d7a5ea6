//! Shows the states that a strategy has proved lost, for playing by it. No verdict depends on this file.

use gameproof_certificates::Digest;

use super::goals::Goals;
use super::state::State;
use crate::rules::Sign;
use crate::terms::Evaluation;

/// A sum that Left loses moving first.
pub struct LostState<'a> {
    /// The ruleset and the cells of the `stage` record.
    pub stage: (&'a str, &'a str),
    /// The number of the atom, in units of 2^-30.
    pub number: i64,
    /// The ups of the atom.
    pub ups: i64,
    /// The nimber of the atom.
    pub star: u64,
    /// The digest of each value, and then that of its negative.
    pub values: Vec<[Digest; 2]>,
    /// Each open part, and whether its sign is `-`. A part has the words of each letter in play, the highest first.
    pub parts: Vec<(&'a [u64], bool)>,
}

impl Goals {
    /// Visits each state that was proved lost, by choices or by a lemma.
    pub fn show_lost(&self, evaluation: &Evaluation, visit: &mut dyn FnMut(&LostState)) {
        let Some(strategy) = &self.strategy else { return };
        let (stages, listing) = (&evaluation.positions.stages, &strategy.listing);
        let (stage, width) = (stages.name(strategy.stage), stages.played(strategy.stage).width());
        for State { atom, values, parts } in strategy.proved.lost.iter() {
            let values =
                values.iter().map(|&value| [value, listing[value].negative].map(|value| listing[value].digest));
            let parts = parts.chunks_exact(width).map(|part| (&part[..width - 1], Sign::of(part) == Sign::Minus));
            let (values, parts) = (values.collect(), parts.collect());
            visit(&LostState { stage, number: atom.number, ups: atom.ups, star: atom.star, values, parts });
        }
    }
}
