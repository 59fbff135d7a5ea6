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

#[cfg(test)]
mod tests {
    use gameproof_certificates::{Budget, Cause};

    use crate::{check, check_winner};

    /// Right loses a vertical domino, and Left loses a horizontal one less 1.
    const CERTIFICATE: &str = r##"{"gameproof":{"version":1,"kind":"winner"}}
{"premises":{"count":1}}
{"board":{"ruleset":"domineering","cells":".|."}}
{"claim":{"term":0,"first":"right"}}
{"stage":{"ruleset":"domineering","cells":".|.","columns":1,"up":false,"left":false}}
{"strategy":{"valued":0}}
{"goal":{"plus":[0],"minus":[],"less":[],"first":"right","wins":false,"opening":[]}}
{"choices":{"digits":"C"}}
{"result":{"wins":[false]}}
{"board":{"ruleset":"domineering","cells":"#.."}}
{"literal":{"number":"-1","ups":"0","star":"0"}}
{"chain":{"summands":[0,1]}}
{"claim":{"term":2,"first":"left"}}
{"atom":{"number":"-1","ups":"0","star":"0"}}
{"stage":{"ruleset":"domineering","cells":"...","columns":3,"up":false,"left":false}}
{"evaluate":{"term":1,"value":0}}
{"strategy":{"valued":0}}
{"goal":{"plus":[2],"minus":[],"less":[],"first":"left","wins":false,"opening":[]}}
{"choices":{"digits":"C"}}
{"result":{"wins":[false]}}
"##;

    #[test]
    fn the_lost_states_of_each_part_are_shown() {
        let (mut shown, budget) = (Vec::new(), Budget::default());
        let accepted = check_winner(CERTIFICATE.as_bytes(), &budget, &mut |state| {
            shown.push(format!("{} {} {:?}", state.stage.1, state.number >> 30, state.parts));
        });
        assert_eq!(accepted.unwrap(), check(CERTIFICATE.as_bytes(), &budget).unwrap());
        assert_eq!(shown, [".|. 0 [([3], true)]", "... -1 [([6], false)]"]);
    }

    #[test]
    fn another_kind_is_a_fault() {
        let fault = check_winner(CERTIFICATE.replace("winner", "eval").as_bytes(), &Budget::default(), &mut |_| ());
        assert_eq!(fault.unwrap_err().cause(), &Cause::Broken("kind"));
    }
}
