//! A strategy with its goals, as a kind uses them.

use gameproof_certificates::Fault;
use gameproof_certificates::records::short::{TermRow, ValueRow};
use gameproof_certificates::records::strategy::Goal;

use crate::lines::Lines;

#[derive(Default)]
pub(crate) struct Play {
    /// The lines `strategy`, `heat` and `lost`.
    pub lines: Lines,
    /// Each with its line `goal`.
    pub goals: Vec<(Goal, Lines)>,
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
        for player in ["left", "right"].into_iter().filter(|player| [*player, "both"].contains(&first)) {
            let is_wanted =
                |goal: &Goal| goal.plus == plus && goal.minus == minus && goal.less == less && goal.first == player;
            let missing = || Fault::broken("missing-step", format!("no goal says whether {player} wins moving first"));
            out.append(self.goals.iter().find(|(goal, _)| is_wanted(goal)).ok_or_else(missing)?.1.clone());
        }
        Ok(())
    }
}
