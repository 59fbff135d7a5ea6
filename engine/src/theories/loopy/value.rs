//! The question `loopy`: the outcome of a partizan loopy game, whether it is a stopper, and its sides.

use gameproof_certificates::records::loopy::{LoopyClaim, LoopyResult, Sides};
use gameproof_certificates::{Budget, Claim, Writer};
use serde::Serialize;
use serde_json::json;

use super::contest::{Bias, Verdict, test};
use super::game::Term;
use super::plot::Plot;
use super::plotting::{Plotted, plot_terms};
use super::stopper::alternating_cycle;
use super::{LoopyGame, print, sides};
use crate::foundation::{Job, Meter, OptionalWriter, Question, Result, Solution};

/// The work allowed for finding the sides, and again for proving them. The outcome does not depend on it.
const SIDE_STEPS: u64 = 400_000_000;
/// A game without known sides is printed as its graph, up to this many positions and moves.
const PRINTED_SIZE: usize = 10_000;

/// Who wins this loopy game, and which stoppers are its onside and its offside?
///
/// ```
/// use gameproof_engine::{Settings, answer, loopy::LoopyValue};
///
/// let output = answer(&LoopyValue::new("on + hot".parse()?), &Settings::default())?.output;
/// assert_eq!((output.outcome.as_str(), output.value.unwrap().as_str()), ("LD", "on & hot"));
/// # Ok::<(), gameproof_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LoopyValue(LoopyGame);

/// The answer to [`LoopyValue`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LoopyValueOutput {
    /// An equal game that reads back: a name, a stopper or `s & t`. Without sides it is the game's own graph, if that
    /// is one graph and small.
    pub value: Option<String>,
    /// `onside & offside`, if both were found.
    pub sides: Option<String>,
    /// A stopper that equals the game when Left is awarded the draws, if one was found. There need not be one.
    pub onside: Option<String>,
    /// The same when Right is awarded the draws.
    pub offside: Option<String>,
    /// Whether the search for a side stopped at its limit.
    pub side_limit_reached: bool,
    /// Who wins if Left starts, and who if Right starts: two letters from `L`, `R` and `D`.
    pub outcome: String,
    /// `L`, `R`, `N`, `P` or `D`, for the five outcomes that have a name.
    pub class: Option<String>,
    /// The number of positions in the game's graph. A game with `&` has no one graph.
    pub positions: Option<u64>,
    /// Whether that graph is a stopper.
    pub stopper: Option<bool>,
    /// If the game is just a named graph and no stopper, a cycle on which the players alternate and Left starts.
    pub cycle: Option<Vec<String>>,
}

impl LoopyValue {
    /// The question about `game`.
    pub fn new(game: LoopyGame) -> LoopyValue {
        LoopyValue(game)
    }

    /// The texts of the onside and the offside, as far as they are found, and whether the search reached its limit.
    fn find_sides(&self, job: &Job) -> Result<([Option<String>; 2], bool)> {
        let budget = &job.budget;
        let (rows, tables) = plot_terms(&self.0.terms, job, &mut None)?;
        let game = &rows[self.0.root as usize];
        let meter = side_meter(budget);
        let summands = self.0.summands();
        let search = |bias| {
            let plots: Vec<&Plot> = summands.iter().map(|&row| rows[row as usize].plot(bias)).collect();
            let found = sides::side_of_sum(&plots, bias, &tables, &meter);
            meter.unless_spent(found)
        };
        let text = |side: &Option<Plot>| side.as_ref().map(|plot| print::print(plot, &tables)).transpose();

        let Some(onside) = search(Bias::Onside)? else { return Ok(([None, None], true)) };
        let onside_text = text(&onside)?;
        if let Some(plot) = game.only_plot()
            && alternating_cycle(plot, budget, &mut None)?.is_none()
        {
            return Ok(([onside_text.clone(), onside_text], false));
        }
        let Some(offside) = search(Bias::Offside)? else { return Ok(([onside_text, None], true)) };
        // Two equal graphs may be numbered differently, and should still print as one game.
        let are_equal = match (&onside, &offside) {
            (Some(s), Some(t)) => {
                let verdict = Verdict::new(t, s, Bias::Onside, &meter);
                meter.unless_spent(verdict)?.is_some_and(|verdict| verdict.holds)
            }
            _ => false,
        };
        let offside_text = if are_equal { onside_text.clone() } else { text(&offside)? };
        Ok(([onside_text, offside_text], false))
    }
}

impl Question for LoopyValue {
    type Output = LoopyValueOutput;
    const UNCHECKED: &'static [&'static str] = &["value", "sides", "onside", "offside", "side_limit_reached"];

    fn claim(&self) -> Claim {
        Claim::new("loopy", json!({"term": self.0.digest()}))
    }

    fn solve(&self, job: &Job, mut proof: Option<&mut Writer>) -> Result<Solution<LoopyValueOutput>> {
        let (budget, proof) = (&job.budget, &mut proof);
        // The search has an account of its own, since all that it builds is freed. What is proved is the printed text
        // of each side, read back.
        let search = Job { limits: job.limits.clone(), budget: budget.next_stage(), checkpoint: None };
        let (mut texts, mut side_limit_reached) = self.find_sides(&search)?;
        let (mut terms, mut side_rows) = (self.0.terms.clone(), [None; 2]);
        for (row, text) in side_rows.iter_mut().zip(&texts) {
            *row = text.as_ref().map(|text| text.parse().map(|side| terms.include(&side))).transpose()?;
        }
        let (rows, tables) = plot_terms(&terms, job, proof)?;
        let game = &rows[self.0.root as usize];
        proof.write(&LoopyClaim { term: self.0.root })?;
        let outcome = outcome(game, budget, proof)?;
        let cycle = game.only_plot().map(|plot| alternating_cycle(plot, budget, proof)).transpose()?;

        let (meter, mut witnesses) = (side_meter(budget), Vec::new());
        for (place, bias) in Bias::BOTH.into_iter().enumerate() {
            let Some(row) = side_rows[place] else { continue };
            let (plot, side) = (game.plot(bias), rows[row as usize].plot(bias));
            let both_ways = Verdict::new(plot, side, bias, &meter)
                .and_then(|first| Ok([first, Verdict::new(side, plot, bias, &meter)?]));
            match meter.unless_spent(both_ways)? {
                Some(verdicts) => witnesses.push((side, verdicts)),
                None => (side_rows[place], texts[place], side_limit_reached) = (None, None, true),
            }
        }
        let [onside, offside] = side_rows.map(Vec::from_iter);
        proof.write(&Sides { onside, offside })?;
        for (side, verdicts) in witnesses {
            alternating_cycle(side, budget, proof)?;
            verdicts.iter().try_for_each(|verdict| verdict.write(proof))?;
        }
        proof.write(&LoopyResult { outcome: outcome.clone() })?;

        let [onside, offside] = texts;
        let both = onside.as_ref().zip(offside.as_ref());
        let small = game.only_plot().filter(|plot| plot.len() + plot.move_count() <= PRINTED_SIZE);
        let output = LoopyValueOutput {
            value: match both {
                Some((s, t)) => Some(print::sided(s, t)),
                None => small.map(|plot| print::print(plot, &tables)).transpose()?,
            },
            sides: both.map(|(s, t)| format!("{s} & {t}")),
            onside,
            offside,
            side_limit_reached,
            class: class(&outcome).map(String::from),
            outcome,
            positions: game.only_plot().map(|plot| plot.len() as u64),
            stopper: cycle.as_ref().map(Option::is_none),
            cycle: match (&terms.rows[self.0.root as usize], cycle.flatten()) {
                (Term::Graph(graph), Some(cycle)) => {
                    Some(cycle.iter().map(|&vertex| graph.name(game.vertices[vertex as usize]).to_string()).collect())
                }
                _ => None,
            },
        };
        Ok(Solution { result: json!({"outcome": output.outcome}), output })
    }
}

fn side_meter(budget: &Budget) -> Meter<'_> {
    Meter::new(budget, "side_steps", SIDE_STEPS)
}

/// Against 0, the four tests ask whether the second player survives, and whether she wins.
fn outcome(game: &Plotted, budget: &Budget, proof: &mut Option<&mut Writer>) -> Result<String> {
    let zero = Plot::zero(budget)?;
    let (onside, offside) = (game.plot(Bias::Onside), game.plot(Bias::Offside));
    let left_survives = test(onside, &zero, Bias::Onside, budget, proof)?;
    let left_wins = test(offside, &zero, Bias::Offside, budget, proof)?;
    let right_wins = test(&zero, onside, Bias::Onside, budget, proof)?;
    let right_survives = test(&zero, offside, Bias::Offside, budget, proof)?;
    let letter = |wins, survives, letters: [char; 3]| letters[usize::from(wins) + usize::from(survives)];
    let letters =
        [letter(right_wins, right_survives, ['L', 'D', 'R']), letter(left_wins, left_survives, ['R', 'D', 'L'])];
    Ok(String::from_iter(letters))
}

fn class(outcome: &str) -> Option<&str> {
    match outcome {
        "LR" => Some("N"),
        "RL" => Some("P"),
        "LL" | "RR" | "DD" => Some(&outcome[..1]),
        _ => None,
    }
}
