//! Reads the records `strategy`, `goal` and `lemma`, and keeps what the goals have proved.

use gameproof_certificates::records::Record;
use gameproof_certificates::records::short::TermRow;
use gameproof_certificates::records::strategy as records;
use gameproof_certificates::{Exceeded, Fault, Reader};

use super::choices::Choices;
use super::known::Key;
use super::listed::Listing;
use super::premises::Premises;
use super::proof::{self, Proved, Wanted};
use super::state::{Arena, State};
use crate::rules::{Sign, StageNumber};
use crate::short::Game;
use crate::side::Side;
use crate::terms::{Evaluation, Terms};

const MAX_SUMMANDS: u64 = 4_096;

/// The goals that have been proved.
pub(crate) struct Goals {
    /// In their order.
    all: Vec<Goal>,
    pub(super) strategy: Option<Strategy>,
}

/// That a player, moving first, wins or loses a sum.
pub(crate) struct Goal {
    plus: Vec<TermRow>,
    minus: Vec<TermRow>,
    less: Vec<Game>,
    first: Side,
    pub wins: bool,
    /// A position among the summands, and its cells after a winning move.
    pub opening: Option<(TermRow, String)>,
}

/// What the goals share.
pub(super) struct Strategy {
    pub stage: StageNumber,
    valued: usize,
    pub listing: Listing,
    pub proved: Proved,
}

/// A summand as it is added.
enum Summand {
    /// The cells of the stage that it fills, each with its letter.
    Position(Vec<(usize, u8)>),
    Value(Game),
}

impl Goals {
    /// Confirms values, steps and goals up to a record of the type `Next`, which it returns too.
    pub fn read_until<Next: Record>(evaluation: &mut Evaluation, reader: &mut Reader) -> Result<(Goals, Next), Fault> {
        Ok((Goals::read(evaluation, &Premises::default(), reader)?, reader.record()?))
    }

    /// Confirms the values, steps, goals and lemmas that come next.
    pub fn read(evaluation: &mut Evaluation, premises: &Premises, reader: &mut Reader) -> Result<Goals, Fault> {
        let (mut goals, mut strategy) = (Vec::new(), None);
        loop {
            evaluation.read(reader)?;
            let line = reader.line()?;
            match (line.tag(), &mut strategy) {
                (records::Strategy::TAG, None) => strategy = Some(Strategy::read(&line.parse()?, evaluation)?),
                (records::Goal::TAG, Some(strategy)) => {
                    let goal = Goal::read(line.parse()?, evaluation)?;
                    strategy.confirm(&goal, evaluation, Choices::new(reader))?;
                    goals.push(goal);
                }
                (records::Lemma::TAG, Some(strategy)) => strategy.add_lemma(&line.parse()?, premises, evaluation)?,
                _ => {
                    reader.put_back();
                    return Ok(Goals { all: goals, strategy });
                }
            }
        }
    }

    /// The first goal about this sum and this player.
    pub fn find(&self, plus: &[TermRow], minus: &[TermRow], less: &[Game], first: Side) -> Option<&Goal> {
        self.all
            .iter()
            .find(|goal| goal.plus == plus && goal.minus == minus && goal.less == less && goal.first == first)
    }

    /// Whether Left wins this sum moving first, and whether Right does, if goals say both.
    pub fn first_player_wins(&self, plus: &[TermRow], minus: &[TermRow], less: &[Game]) -> Option<[bool; 2]> {
        let [left, right] = Side::BOTH.map(|first| self.find(plus, minus, less, first));
        Some([left?.wins, right?.wins])
    }
}

/// The player whom a record names.
pub(crate) fn player(name: &str) -> Result<Side, Fault> {
    match name {
        "left" => Ok(Side::Left),
        "right" => Ok(Side::Right),
        _ => Err(Fault::broken("spelling", "the player is neither `left` nor `right`")),
    }
}

impl Goal {
    /// Looks up the rows of a goal. It is not yet proved.
    fn read(record: records::Goal, evaluation: &Evaluation) -> Result<Goal, Fault> {
        let records::Goal { plus, minus, less, first, wins, mut opening } = record;
        plus.iter().chain(&minus).try_for_each(|&term| evaluation.terms.digest(term).map(drop))?;
        let less = less.iter().map(|&row| evaluation.steps.values.at(row)).collect::<Result<_, _>>()?;
        ensure!(opening.len() <= usize::from(wins), "opening", "only a goal that is won has an opening, and only one");
        Ok(Goal { plus, minus, less, first: player(&first)?, wins, opening: opening.pop() })
    }

    /// Opens each chain and each negative, from left to right. Gives each summand, and whether it is subtracted.
    fn summands(&self, terms: &Terms) -> Result<Vec<(TermRow, bool)>, Fault> {
        let roots = self.plus.iter().map(|&term| (term, false)).chain(self.minus.iter().map(|&term| (term, true)));
        let (mut pending, mut summands, mut count) = (Vec::from_iter(roots.rev()), Vec::new(), 0);
        while let Some((term, is_negative)) = pending.pop() {
            count += 1;
            Exceeded::check("summands", MAX_SUMMANDS, count + pending.len() as u64)?;
            match terms.opened(term) {
                Some((parts, negates)) => {
                    pending.extend(parts.iter().rev().map(|&part| (part, is_negative != negates)))
                }
                None => summands.push((term, is_negative)),
            }
        }
        Ok(summands)
    }
}

impl Strategy {
    fn read(record: &records::Strategy, evaluation: &Evaluation) -> Result<Strategy, Fault> {
        let stage = evaluation.positions.stages.for_strategy(&evaluation.steps.values.budget)?;
        Ok(Strategy { stage, valued: record.valued as usize, listing: Listing::new(), proved: Proved::default() })
    }

    fn confirm(&mut self, goal: &Goal, evaluation: &mut Evaluation, choices: Choices) -> Result<(), Fault> {
        self.with_state(goal, evaluation, |wanted, arena, proved| proof::confirm(wanted, arena, proved, choices))
    }

    /// The state of a lemma equals its term or the negative of that, so it is won or lost as the premise says.
    fn add_lemma(
        &mut self,
        lemma: &records::Lemma,
        premises: &Premises,
        evaluation: &mut Evaluation,
    ) -> Result<(), Fault> {
        let (digest, first) = (evaluation.terms.digest(lemma.term)?, player(&lemma.first)?);
        let wins = premises.wins(digest, first)?;
        let goal = Goal { plus: vec![lemma.term], minus: Vec::new(), less: Vec::new(), first, wins, opening: None };
        self.with_state(&goal, evaluation, |(state, wanted), arena, proved| {
            let (mut key, known) =
                (Key::default(), if wanted == Wanted::Won { &mut proved.won } else { &mut proved.lost });
            key.spell(&state);
            known.insert(&key, &arena.steps.values.budget)
        })
    }

    /// The state of a goal must be won or lost as it says. After an opening, the opponent must lose moving first.
    fn with_state(
        &mut self,
        goal: &Goal,
        evaluation: &mut Evaluation,
        work: impl FnOnce((State, Wanted), &mut Arena, &mut Proved) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let summands = self.summands_after_opening(goal, evaluation)?;
        let (stage, budget) = (evaluation.positions.stages.played(self.stage), evaluation.steps.values.budget.clone());
        let mut arena = Arena::new(stage, &mut evaluation.steps, &mut self.listing, self.valued, &budget);
        let mut state = State::default();
        arena.steps.values.theorems.insert("substitution");
        for (summand, is_negative) in summands {
            match summand {
                Summand::Value(game) => arena.add_value(&mut state, game, is_negative)?,
                Summand::Position(contents) => {
                    let position = arena.stage.packed(&contents, if is_negative { Sign::Minus } else { Sign::Plus });
                    arena.add_position(&mut state, &position, self.valued)?;
                    arena.steps.values.theorems.insert("rewrite-parts");
                    arena.steps.values.theorems.extend(arena.stage.is_impartial().then_some("sprague-grundy"));
                }
            }
        }
        let (mover, wanted) = match goal.opening {
            Some(_) => (goal.first.opponent(), Wanted::Lost),
            None => (goal.first, if goal.wins { Wanted::Won } else { Wanted::Lost }),
        };
        if mover == Side::Right {
            arena.negate(&mut state);
        }
        work((state, wanted), &mut arena, &mut self.proved)?;
        arena.meter.report()
    }

    /// All that a goal adds up, each with whether it is subtracted. The opening, if there is one, has been played.
    fn summands_after_opening(&self, goal: &Goal, evaluation: &Evaluation) -> Result<Vec<(Summand, bool)>, Fault> {
        let (terms, stages, budget) =
            (&evaluation.terms, &evaluation.positions.stages, &evaluation.steps.values.budget);
        let (mut summands, mut opening) = (Vec::new(), goal.opening.as_ref());
        budget.step(MAX_SUMMANDS)?;
        for (term, is_negative) in goal.summands(terms)? {
            let (ruleset, cells) = terms.board(term).unwrap_or_default();
            budget.step(64 + 8 * cells.len() as u64)?;
            let mut contents = stages.contents(self.stage, ruleset, cells);
            if let Some((_, after)) = opening.filter(|(moved, _)| *moved == term && contents.is_some()) {
                let mover = if is_negative { goal.first.opponent() } else { goal.first };
                if stages.is_follower(&(ruleset.into(), cells.into()), mover, after, budget)? {
                    (contents, opening) = (stages.contents(self.stage, ruleset, after), None);
                    ensure!(contents.is_some(), "opening", "the opening leaves the stage");
                }
            }
            summands.push(match contents {
                Some(contents) => (Summand::Position(contents), is_negative),
                None => (Summand::Value(evaluation.value_of(term)?), is_negative),
            });
        }
        ensure!(opening.is_none(), "opening", "the opening is no move of its player in a position of the sum");
        summands.extend(goal.less.iter().map(|&game| (Summand::Value(game), true)));
        Ok(summands)
    }
}
