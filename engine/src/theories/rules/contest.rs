//! A sum of positions, as a strategy plays it: those that fit one stage stay open, and all others must be valued.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use gameproof_certificates::Budget;
use gameproof_checkers::LostState;
use rustc_hash::FxHashMap;

use super::boards::{Fact, Letters, Placement, Shape, Start, Strategies, Sum, Task, stays_whole};
use super::book::Game;
use super::ruleset::Ruleset;
use super::searches::{HasStrategy, Searches};
use crate::foundation::Result;
use crate::foundation::memo::locked;
use crate::theories::short::{Node, Side, Tables};

/// Strategies are searched for on boards of up to so many cells.
const MOST_CELLS: usize = 128;

/// A part of fewer cells than these is valued about as quickly as it is played, and so is a narrower board, which falls
/// into few different parts.
const LARGE: u32 = 29;
const NARROWEST: usize = 4;
/// Past so many cells, the search for a value decides whether to refuse a board at once.
const IN_REACH: usize = 64;

/// In a game that stays whole, a part of so many cells has very many followers. But each state of a strategy must be
/// split, which takes too long if more letters are in play.
const LARGE_AND_WHOLE: u32 = 14;
const FEW_LETTERS: usize = 3;

/// A summand that is a position, and whether it is subtracted.
pub(crate) type Signed<'a> = (&'a Ruleset, &'a str, bool);

/// A first move: the place of its summand, and the cells after it.
pub(crate) type Opening = (usize, String);

/// What is asked of a sum, where its value would answer too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strength {
    Outcome,
    Value,
}

/// The stage of the largest position of a sum.
pub(crate) struct Contest {
    /// Where each board of its ruleset lies, if it fits.
    placements: FxHashMap<Shape, Arc<Placement>>,
    ruleset: Ruleset,
    stage: Arc<Placement>,
}

/// The states that a certificate proves lost, by the name of their ruleset and their board.
#[derive(Default)]
pub(crate) struct LostStates(Vec<([String; 2], usize, Vec<Fact>)>);

/// The largest position that can have a stage, with its rules and its board.
fn largest<'a>(positions: &[Signed<'a>]) -> Option<(Signed<'a>, Game, Shape)> {
    let boards = positions.iter().filter_map(|&it| Some((it, it.0.on_board()?, Shape::of(it.1).0)));
    boards.filter(|(.., shape)| shape.len() <= MOST_CELLS).max_by_key(|(.., shape)| shape.len())
}

impl Contest {
    /// The size of a part from which a strategy is likely to be quicker than values, if it ever is for these positions.
    pub fn threshold(positions: &[Signed], strength: Strength, budget: &Budget) -> Result<Option<u32>> {
        let Some((_, game, shape)) = largest(positions) else { return Ok(None) };
        let is_at_least = |cells: u32| shape.len() >= cells as usize;
        let is_alone = positions.len() == 1 && !game.is_impartial() && is_at_least(LARGE_AND_WHOLE);
        if is_alone && stays_whole(&game, &shape, FEW_LETTERS, budget)? {
            return Ok(Some(LARGE_AND_WHOLE));
        }
        let is_wide = shape.columns.min(shape.rows()) >= NARROWEST && shape.is_rectangle();
        let is_apt = is_wide && (strength == Strength::Outcome || game.is_impartial());
        Ok((is_apt && is_at_least(LARGE) && shape.len() <= IN_REACH).then_some(LARGE))
    }

    /// It must be the first use of these tables. `None` if no position can have a stage.
    pub fn new(positions: &[Signed], tables: &Tables) -> Result<Option<Contest>> {
        let Some(((ruleset, cells, _), game, _)) = largest(positions) else { return Ok(None) };
        tables.kept::<HasStrategy>().0.store(true, Relaxed);
        let searches = Searches::of(tables);
        let (mut stages, mut placements) = (locked(&searches.stages), FxHashMap::default());
        let stage = stages.place(&game, cells, &tables.budget)?;
        for &(_, cells, _) in positions.iter().filter(|it| it.0 == ruleset) {
            placements.extend(stages.embed(&game, cells, &tables.budget)?.map(|it| (Shape::of(cells).0, it)));
        }
        Ok(Some(Contest { placements, ruleset: ruleset.clone(), stage }))
    }

    /// A position as it lies on the stage, if it is open.
    pub fn staged(&self, ruleset: &Ruleset, cells: &str) -> Option<Letters> {
        let (shape, letters) = Some(cells).filter(|_| *ruleset == self.ruleset).map(Shape::of)?;
        Some(self.placements.get(&shape)?.staged(&letters))
    }

    /// `values` has all that is not open. A position that is not is empty here, so that all keep their places.
    pub fn sum(&self, positions: &[Signed], values: Vec<(Node, bool)>) -> Sum {
        let staged =
            |&(ruleset, cells, is_negated): &Signed| (self.staged(ruleset, cells).unwrap_or_default(), is_negated);
        Sum { positions: positions.iter().map(staged).collect(), values }
    }

    /// The moves of `first` in the open positions at these places, as texts and as they lie on the stage.
    pub fn openings(
        &self,
        positions: &[Signed],
        places: &[usize],
        first: Side,
        budget: &Budget,
    ) -> Result<(Vec<Opening>, Start)> {
        let (mut openings, mut staged) = (Vec::new(), Vec::new());
        for &place in places {
            let (ruleset, cells, is_negated) = positions[place];
            let Some(game) = self.staged(ruleset, cells).and(ruleset.on_board()) else { continue };
            let mover = if is_negated { first.opponent() } else { first };
            for (_, follower) in Ruleset::Written(game).followers(cells, mover, budget)?.into_iter().flatten() {
                staged.push((place, self.staged(ruleset, &follower).unwrap_or_default()));
                openings.push((place, follower));
            }
        }
        Ok((openings, (first, staged)))
    }

    pub fn play(&self, task: &Task, tables: &Tables) -> Result<Option<Strategies>> {
        self.stage.strategies(tables, task)
    }

    /// Finds the steps for the parts that strategies use as values.
    pub fn value_parts(&self, strategies: &Strategies, tables: &Tables) -> Result<()> {
        tables.on_all_threads(|worker| {
            worker.order(strategies.parts.len()).try_for_each(|place| {
                let value = self.stage.value_of_part(worker, &strategies.parts[place])?;
                worker.negative(value).map(drop)
            })
        })
    }
}

impl LostStates {
    pub fn add(&mut self, state: &LostState) {
        let stage = [state.stage.0, state.stage.1];
        if self.0.last().is_none_or(|(latest, ..)| *latest != stage) {
            self.0.push((stage.map(String::from), Shape::of(state.stage.1).0.len(), Vec::new()));
        }
        self.0.last_mut().into_iter().for_each(|(_, cells, facts)| facts.push(Fact::of_lost(state, *cells)));
    }

    /// Keeps only those on the stage that these positions get.
    pub fn restrict(&mut self, positions: &[Signed]) {
        let own = largest(positions).map(|((ruleset, ..), _, shape)| (ruleset.name(), shape));
        self.0.retain(|([name, cells], ..)| own == Some((name, Shape::of(cells).0)));
        while self.0.len() > 1 {
            let (.., facts) = self.0.swap_remove(1);
            self.0[0].2.extend(facts);
        }
    }

    pub fn facts(&self) -> &[Fact] {
        self.0.first().map_or(&[], |(.., facts)| facts)
    }
}
