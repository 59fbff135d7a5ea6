//! All that the threads of one search share.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Task;
use super::busy::Busy;
use super::checkpoint::Checkpoint;
use super::cutter::Cuts;
use super::glance::{Glance, glance_for};
use super::patterns::Patterns;
use super::state::State;
use super::table::{Fact, Table};
use super::values::Values;
use super::winning::Scout;
use crate::foundation::Result;
use crate::foundation::memo::locked;
use crate::theories::rules::boards::search::Search;
use crate::theories::rulesets::Word;
use crate::theories::short::Tables;

// The cells of the parts that are replaced by their values. The more of them a game can afford to value, the simpler its
// values stay: those of a game in which a player can give up moves are mostly numbers and switches.
const VALUED_WITH_CUTS: u32 = 14;
const VALUED_NIMBERS: u32 = 12;
const VALUED: u32 = 8;
const LARGEST_VALUED: u32 = 24;

/// About how many states are searched for each that is lost.
const STATES_PER_LOSS: u64 = 8;

pub(super) struct Arena<'a, B> {
    pub search: &'a Search<B>,
    pub tables: &'a Tables,
    pub values: &'a Values,
    pub cuts: Cuts<B>,
    pub table: Table,
    pub busy: Busy,
    pub checkpoint: Option<Checkpoint>,
    pub patterns: Patterns<B>,
    pub glance: Glance<B>,
    /// A part of at most so many cells is replaced by its value.
    pub valued: u32,
    /// The size of the sum at the start.
    pub cells: u32,
    /// Whether large pieces are so often more than one part that a glance must split them.
    pub splits_exactly: AtomicBool,
    pub is_over: AtomicBool,
}

impl<'a, B: Word> Arena<'a, B> {
    /// `sizes` has the cells of each part at the start, in increasing order.
    pub fn new(
        search: &'a Search<B>,
        tables: &'a Tables,
        values: &'a Values,
        sizes: &[u32],
        task @ Task { sum, known, .. }: &Task,
    ) -> Result<Arena<'a, B>> {
        let (setting, cuts) = (&search.setting, Cuts::new(&search.setting.ground));
        let usual = match (setting.is_impartial, cuts.is_empty()) {
            (true, _) => VALUED_NIMBERS,
            (false, true) => VALUED,
            (false, false) => VALUED_WITH_CUTS,
        };
        // To play in many parts at once is far more work than to value each, unless they are large.
        let others = sizes.iter().rev().skip(1).copied().find(|&size| size <= LARGEST_VALUED);
        let table = Table::new(setting.is_impartial && sum.has_only_nimbers(tables), &tables.budget);
        let restore = |lost: &[Fact]| table.report(STATES_PER_LOSS * lost.len() as u64, lost, &tables.budget);
        known.lost.chunks(1 << 10).try_for_each(restore)?;
        Ok(Arena {
            checkpoint: known.checkpoint.map(|path| Checkpoint::open(path, setting, task, restore)).transpose()?,
            patterns: Patterns::new(&setting.ground, &search.families),
            glance: glance_for(setting.in_play.len()),
            valued: known.valued.unwrap_or(usual.max(others.unwrap_or(0))),
            cells: sizes.iter().sum(),
            splits_exactly: setting.ground.has_conditions.into(),
            busy: Busy::new(),
            is_over: false.into(),
            search,
            tables,
            values,
            cuts,
            table,
        })
    }

    /// In an impartial game, all open parts but the largest are replaced by their nimbers, the smallest first.
    pub fn part_to_fold(&self, state: &State<B>) -> Option<usize> {
        let smallest = || (0..state.parts.len()).min_by_key(|&place| (state.parts[place].cells(), &state.parts[place]));
        (self.search.setting.is_impartial && state.parts.len() > 1).then(smallest).flatten()
    }

    /// Whether a state is won, if that needs no search.
    pub fn recall(&self, state: &State<B>) -> Option<bool> {
        state.at_sight().or_else(|| Some(self.table.get(state.key())?.is_won))
    }

    /// Runs one search on every thread, until the first has an answer.
    pub fn together<T: Send>(&self, search: &(dyn Fn(&mut Scout<'_, 'a, B>) -> Result<T> + Sync)) -> Result<T> {
        let first = Mutex::new(None);
        self.tables.on_all_threads(|worker| {
            let mut scout = Scout::new(self, worker.like(self.tables));
            let outcome = search(&mut scout);
            locked(&first).get_or_insert(outcome);
            self.is_over.store(true, Relaxed);
            scout.report()
        })?;
        self.is_over.store(false, Relaxed);
        locked(&first).take().expect("a thread has ended")
    }
}
