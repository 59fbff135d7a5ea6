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
use stage::Staged;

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
}

/// What the engine refuses is past one of its limits, or breaks this rule.
pub(crate) fn refused(rule: &'static str) -> impl Fn(Error) -> Fault {
    move |error| error.exceeded().map_or_else(|| Fault::broken(rule, error.to_string()), |limit| limit.clone().into())
}

impl Boards {
    pub fn new(text: Option<&str>, terms: &Terms) -> Result<Boards, Fault> {
        let rules = StatedRules(text.map(str::parse).transpose().map_err(refused("rules"))?);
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
        Ok(Boards { rules, pending, heaps: Lines::default(), earlier_stages: Lines::default(), stage: None })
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
        restaged(&self.rules, &Vec::from_iter(stated), budget).map_err(refused("board"))
    }

    pub fn start_stage(&mut self, record: &records::Stage, budget: &Budget) -> Result<(), Fault> {
        self.end_stage()?;
        let listing = self.rules.listing(&record.ruleset, &record.cells, budget).map_err(refused("board"))?;
        self.stage = Some(stage::start(record, &listing)?);
        Ok(())
    }

    /// Takes one of the records [`OF_STAGE`].
    pub fn record(&mut self, line: &Line) -> Result<(), Fault> {
        self.stage.as_mut().ok_or_else(|| line.unexpected())?.record(line)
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
        out.append(self.heaps);
        out.append(self.earlier_stages);
        Ok(())
    }
}
