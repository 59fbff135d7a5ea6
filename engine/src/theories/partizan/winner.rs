//! The question `winner`: who wins, without the value.

use gameproof_certificates::records::strategy::{WinnerClaim, WinnerResult};
use gameproof_certificates::{Claim, Writer};
use serde_json::json;

use super::evaluation::Evaluation;
use super::goals::{Difference, Wanted};
use super::{Lemma, Position};
use crate::foundation::{Job, OptionalWriter, Question, Result, Solution};
use crate::theories::short::{Node, Outcome, Side};
use crate::theories::terms::{Expression, TermId};

/// Who wins this game? For positions on a board that is far less work than their value.
///
/// ```
/// use gameproof_engine::{Settings, answer, short::{Outcome, Side, Winner}};
///
/// let output = answer(&Winner::new("domineering(6,6)".parse()?), &Settings::default())?.output;
/// assert_eq!((output.outcome, output.winning_moves.len()), (Some(Outcome::N), 2));
/// let question = Winner::new("clobber(2,3)".parse()?).with_first(Side::Left);
/// assert_eq!(answer(&question, &Settings::default())?.output.wins, Some(false));
/// # Ok::<(), gameproof_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Winner {
    pub(super) expression: Expression,
    first: Option<Side>,
    pub(super) lemmas: Vec<Lemma>,
}

/// The answer to [`Winner`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct WinnerOutput {
    /// Who wins, unless only one player was asked about.
    pub outcome: Option<Outcome>,
    /// Whether that one player wins moving first.
    pub wins: Option<bool>,
    /// A winning first move of each player who has one in a position that the strategy plays.
    pub winning_moves: Vec<WinningMove>,
}

/// A first move in one summand, after which the opponent loses the whole sum.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct WinningMove {
    /// `left` or `right`.
    pub player: &'static str,
    /// The ruleset of the summand.
    pub ruleset: String,
    /// The cells of the summand.
    pub before: String,
    /// Its cells after the move.
    pub cells: String,
    #[serde(skip)]
    pub(crate) position: Position,
}

impl Winner {
    /// The question about `expression`, whoever moves first.
    pub fn new(expression: Expression) -> Winner {
        Winner { expression, first: None, lemmas: Vec::new() }
    }

    /// Asks only whether this player wins moving first. That is another claim.
    #[must_use]
    pub fn with_first(self, first: Side) -> Winner {
        Winner { first: Some(first), ..self }
    }

    /// Lets the search use these proofs about later positions. Those that it needs become parts of its certificate.
    #[must_use]
    pub fn with_lemmas(self, lemmas: Vec<Lemma>) -> Winner {
        Winner { lemmas, ..self }
    }

    pub(super) fn firsts(&self) -> Vec<Side> {
        self.first.map_or(Side::BOTH.to_vec(), |first| vec![first])
    }

    fn winning_move(&self, player: Side, (term, cells): (TermId, String)) -> Result<WinningMove> {
        let position = Position::new(&self.expression.terms().expression(term))?;
        let (ruleset, before) = (position.ruleset().to_string(), position.cells().to_string());
        Ok(WinningMove { player: player.name(), ruleset, before, cells, position })
    }
}

impl Question for Winner {
    type Output = WinnerOutput;
    const UNCHECKED: &'static [&'static str] = &[];

    fn claim(&self) -> Claim {
        Claim::new("winner", json!({"first": self.first.map_or("both", Side::name), "term": self.expression.digest()}))
    }

    fn solve(&self, job: &Job, mut proof: Option<&mut Writer>) -> Result<Solution<WinnerOutput>> {
        let (term, firsts) = (self.expression.root(), self.firsts());
        let claim = WinnerClaim { term, first: self.first.map_or("both", Side::name).to_string() };
        let (sum, mut winning_moves) = (Difference::new(&self.expression, None, &self.lemmas, job), Vec::new());
        let wins: Vec<bool> = if let Some(goals) = sum.decide(Wanted::Winners(&firsts), job, proof.is_some())? {
            proof.with(|writer| sum.write(&goals, &claim, job, writer).map(drop))?;
            for (&first, opening) in firsts.iter().zip(goals.openings) {
                let opening = opening.into_iter().next();
                winning_moves.extend(opening.map(|opening| self.winning_move(first, opening)).transpose()?);
            }
            goals.strategies.goals.iter().map(|goal| goal.wins).collect()
        } else {
            let evaluation = Evaluation::new(&[&self.expression], job)?;
            proof.with(|writer| evaluation.write(writer, &claim, &[]).map(drop))?;
            let loses = |&first: &Side| evaluation.tables.worker().le_for(first, evaluation.value(term), Node::ZERO);
            firsts.iter().map(|first| Ok(!loses(first)?)).collect::<Result<_>>()?
        };
        proof.write(&WinnerResult { wins: wins.clone() })?;
        let (outcome, wins) = match wins[..] {
            [left, right] => (Some(Outcome::of(left, right)), None),
            _ => (None, wins.first().copied()),
        };
        let result = if outcome.is_some() { json!({"outcome": outcome}) } else { json!({"wins": wins}) };
        Ok(Solution { output: WinnerOutput { outcome, wins, winning_moves }, result })
    }
}
