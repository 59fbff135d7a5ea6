//! A strategy with its goals, as a kind uses them.

use gameproof_certificates::Fault;
use gameproof_certificates::records::short::{TermRow, ValueRow};
use gameproof_certificates::records::strategy::Goal;
use rustc_hash::FxHashMap;

use crate::lines::Lines;

/// By a rule text, the shape of an expression and a player: whether a premise says that she wins moving first.
pub(crate) type Premises = FxHashMap<(Option<String>, String, String), bool>;

#[derive(Default)]
pub(crate) struct Play {
    /// The lines `strategy`, `heat`, `lemma` and `lost`.
    pub lines: Lines,
    /// The term of each lemma, and whether Right moves first.
    pub lemmas: Vec<(TermRow, bool)>,
    /// Each with its line `goal`.
    pub goals: Vec<(Goal, Lines)>,
}

/// The players whom `left`, `right` or `both` asks about.
pub(crate) fn players(first: &str) -> impl Iterator<Item = &'static str> {
    ["left", "right"].into_iter().filter(move |player| [*player, "both"].contains(&first))
}

impl Play {
    /// Writes the first goal for each of these players about the terms `plus`, less those of `minus` and the values `less`.
    pub fn write_goals(
        &self,
        [plus, minus]: [&[TermRow]; 2],
        less: &[ValueRow],
        first: &str,
        out: &mut Lines,
    ) -> Result<(), Fault> {
        for player in players(first) {
            let is_wanted =
                |goal: &Goal| goal.plus == plus && goal.minus == minus && goal.less == less && goal.first == player;
            let missing = || Fault::broken("missing-step", format!("no goal says whether {player} wins moving first"));
            out.append(self.goals.iter().find(|(goal, _)| is_wanted(goal)).ok_or_else(missing)?.1.clone());
        }
        Ok(())
    }
}
