//! The positions of games from rule texts. The certificate says which positions have which values. The kernel file must
//! also say how each follower is split and turned, so that is found again here, as `docs/format/rules.md` prescribes.

mod facts;
mod maps;
mod parts;
mod routes;
mod stage;
mod system;

use gameproof_certificates::records::Record;
use gameproof_certificates::records::rules as records;
use gameproof_certificates::records::short::{Board, Position};
use gameproof_certificates::{Budget, Fault, Line};
use gameproof_engine::staging::{StatedRules, StatedTerm, restaged};
use gameproof_engine::{Certificate, Error};

use crate::lines::Lines;
use crate::terms::{Term, Terms};
use crate::uncovered;
pub(crate) use facts::Facts;
pub(crate) use maps::Motion;
pub(crate) use parts::Ties;
pub(crate) use routes::{End, Route};
pub(crate) use stage::{Stage, Staged};
pub(crate) use system::{Rewrite, System};

/// The records that belong to the last `stage` before them.
pub(crate) const OF_STAGE: [&str; 5] =
    [records::Symmetry::TAG, records::Twins::TAG, records::Embedding::TAG, records::Staged::TAG, records::Image::TAG];

pub(crate) struct Boards {
    rules: StatedRules,
    heaps: Lines,
    stages: Vec<Box<dyn Staged>>,
    /// The stage of the strategy. In the kernel file it comes last.
    played: Option<Box<dyn Staged>>,
}

/// The engine reads a little less than the format allows, so what it refuses need not be false.
pub(crate) fn refused(error: Error) -> Fault {
    let uncovered = || Fault::gave_up(format!("the verified checker does not cover what the engine refuses: {error}"));
    error.exceeded().map_or_else(uncovered, |limit| limit.clone().into())
}

impl Boards {
    pub fn new(text: Option<&str>, terms: &Terms) -> Result<Boards, Fault> {
        let rules = StatedRules(text.map(str::parse).transpose().map_err(refused)?);
        let is_hackenbush = |term: &Term| matches!(term, Term::Board(board) if board.ruleset == "hackenbush");
        if terms.rows.iter().any(is_hackenbush) && !rules.supplies("hackenbush") {
            return Err(uncovered("the ruleset", "hackenbush"));
        }
        Ok(Boards { rules, heaps: Lines::default(), stages: Vec::new(), played: None })
    }

    /// Takes a `position` step. Returns false if it is of a built-in game, whose own parts and images are not verified.
    pub fn position(&mut self, Position { ruleset, cells, value }: Position) -> Result<bool, Fault> {
        if !self.rules.supplies(&ruleset) {
            return Ok(false);
        }
        let numbers = cells.split(',').map(str::parse).collect::<Result<Vec<u64>, _>>();
        let numbers = numbers.map_err(|_| Fault::broken("board", "a heap is not a natural number"))?;
        self.heaps.line("heap").number(value).numbers(numbers).text(&ruleset).map(|()| true)
    }

    /// Another certificate that evaluates all these terms, and has a stage for each built-in game.
    pub fn restaged(&self, terms: &Terms, budget: &Budget) -> Result<Certificate, Fault> {
        let stated = terms.rows.iter().map(|term| match term {
            Term::Literal(atom) => StatedTerm::Literal(atom),
            Term::Braces(braces) => StatedTerm::Braces(braces),
            Term::Chain(summands) => StatedTerm::Chain(summands),
            Term::Switch(options) => StatedTerm::Switch(options),
            Term::Board(board) => StatedTerm::Board(board),
            Term::Apply(apply) => StatedTerm::Apply(apply),
        });
        restaged(&self.rules, &Vec::from_iter(stated), budget).map_err(refused)
    }

    pub fn start_stage(&mut self, record: &records::Stage, budget: &Budget) -> Result<&mut dyn Staged, Fault> {
        let listing = self.rules.listing(&record.ruleset, &record.cells, budget).map_err(refused)?;
        Ok(&mut **self.stages.push_mut(stage::start(record, &listing)?))
    }

    /// Takes one of the records [`OF_STAGE`].
    pub fn record(&mut self, line: &Line) -> Result<(), Fault> {
        self.stages.last_mut().ok_or_else(|| line.unexpected())?.record(line)
    }

    /// The stage of the strategy, which is the last one before the first call.
    pub fn played_stage(&mut self) -> Result<&mut dyn Staged, Fault> {
        self.played = self.played.take().or_else(|| self.stages.pop());
        let stage =
            self.played.as_mut().ok_or_else(|| Fault::broken("order", "no stage stands before the strategy"))?;
        Ok(stage.as_mut())
    }

    /// Gives its value to a position on a stage. One of a built-in game that has no parts needs no step in a certificate,
    /// and so may have no stage yet.
    fn value(&mut self, position: &Board, budget: &Budget) -> Result<(), Fault> {
        for stage in self.stages.iter_mut().chain(&mut self.played) {
            if stage.value(position)? {
                return Ok(());
            }
        }
        if !self.rules.supplies(&position.ruleset) {
            let (ruleset, cells) = (position.ruleset.clone(), position.cells.clone());
            let record = records::Stage { ruleset, cells, columns: 1, up: false, left: false };
            self.start_stage(&record, budget)?.value(position)?;
        }
        Ok(())
    }

    /// Writes all lines about positions, with the values of those that the certificate evaluates.
    pub fn write(mut self, terms: &Terms, budget: &Budget, out: &mut Lines) -> Result<(), Fault> {
        for term in terms.values.keys().filter_map(|&row| terms.rows.get(row as usize)) {
            if let Term::Board(position) = term {
                self.value(position, budget)?;
            }
        }
        out.append(self.heaps);
        self.stages.iter_mut().chain(&mut self.played).for_each(|stage| out.append(stage.take_lines()));
        Ok(())
    }
}
