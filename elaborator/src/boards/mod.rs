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
    /// The positions of the claim that no stage has valued yet.
    pending: Vec<Board>,
    heaps: Lines,
    earlier_stages: Lines,
    stage: Option<Box<dyn Staged>>,
    played: Option<Box<dyn Staged>>,
}

/// The engine reads a little less than the format allows, so what it refuses need not be false.
pub(crate) fn refused(error: Error) -> Fault {
    error
        .exceeded()
        .map_or_else(|| Fault::gave_up(format!("it cannot be elaborated: {error}")), |limit| limit.clone().into())
}

impl Boards {
    pub fn new(text: Option<&str>, terms: &Terms) -> Result<Boards, Fault> {
        let rules = StatedRules(text.map(str::parse).transpose().map_err(refused)?);
        let mut pending = Vec::new();
        for term in &terms.rows {
            match term {
                Term::Board(board) if board.ruleset == "hackenbush" && !rules.supplies(&board.ruleset) => {
                    return Err(uncovered("the ruleset", &board.ruleset));
                }
                Term::Board(Board { ruleset, cells }) => {
                    pending.push(Board { ruleset: ruleset.clone(), cells: cells.clone() })
                }
                _ => {}
            }
        }
        Ok(Boards {
            rules,
            pending,
            heaps: Lines::default(),
            earlier_stages: Lines::default(),
            stage: None,
            played: None,
        })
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

    pub fn start_stage(&mut self, record: &records::Stage, budget: &Budget) -> Result<(), Fault> {
        self.end_stage()?;
        let listing = self.rules.listing(&record.ruleset, &record.cells, budget).map_err(refused)?;
        self.stage = Some(stage::start(record, &listing)?);
        Ok(())
    }

    /// Takes one of the records [`OF_STAGE`].
    pub fn record(&mut self, line: &Line) -> Result<(), Fault> {
        self.stage.as_mut().ok_or_else(|| line.unexpected())?.record(line)
    }

    /// The stage of the strategy: the last one before the first call. In the kernel file it comes last of all.
    pub fn played_stage(&mut self) -> Result<&mut dyn Staged, Fault> {
        self.played = self.played.take().or_else(|| self.stage.take());
        Ok(self.played.as_deref_mut().ok_or_else(|| Fault::broken("order", "no stage stands before the strategy"))?)
    }

    fn end_stage(&mut self) -> Result<(), Fault> {
        let Some(stage) = &mut self.stage else { return Ok(()) };
        for position in std::mem::take(&mut self.pending) {
            if !stage.value(&position)? {
                self.pending.push(position);
            }
        }
        self.earlier_stages.append(stage.take_lines());
        Ok(())
    }

    pub fn write(mut self, out: &mut Lines) -> Result<(), Fault> {
        self.end_stage()?;
        self.stage = self.played.take();
        self.end_stage()?;
        out.append(self.heaps);
        out.append(self.earlier_stages);
        Ok(())
    }
}
