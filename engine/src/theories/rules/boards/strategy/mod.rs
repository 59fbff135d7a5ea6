//! Who wins a sum of positions on one stage, and the strategy that proves it. `docs/format/strategies.md` fixes the
//! states and the order of their moves.
//!
//! | Job | Files |
//! |---|---|
//! | States | `state`, `moves`, `values`, `keys` |
//! | The search | `tasks`, `arena`, `winning`, `table`, `busy`, `checkpoint`, `guessing` |
//! | Which move to try | `glance`, `outline`, `ordering`, `patterns` |
//! | Giving up moves | `cuts`, `cutter` |
//! | The proof | `proof`, `prover`, `listing`, `ending` |

mod arena;
mod busy;
mod checkpoint;
mod cuts;
mod cutter;
mod ending;
mod glance;
mod guessing;
mod keys;
mod listing;
mod moves;
mod ordering;
mod outline;
mod patterns;
mod proof;
mod prover;
mod state;
mod table;
mod tasks;
mod values;
mod winning;

use std::path::Path;

pub(crate) use table::Fact;
pub(super) use tasks::find;

use super::shape::Cell;
use crate::theories::short::{Atom, Node, Side, Tables};

/// Each cell that is not void, with its plane.
pub(crate) type Letters = Vec<(Cell, u8)>;

/// Positions and values, each with whether it is subtracted.
pub(crate) struct Sum {
    pub positions: Vec<(Letters, bool)>,
    pub values: Vec<(Node, bool)>,
}

impl Sum {
    pub fn has_only_nimbers(&self, tables: &Tables) -> bool {
        self.values.iter().all(|&(value, _)| tables.as_atom(value).and_then(Atom::as_nimber).is_some())
    }
}

/// A player who moves first, and the moves that can be named: each the place of a position, with its follower.
pub(crate) type Start = (Side, Vec<(usize, Letters)>);

pub(crate) enum Goal {
    /// Whether each player wins, and by which move.
    Winners(Vec<Start>),
    /// The value of the sum, if it is simple.
    Value,
    /// Nothing is searched. Which of each player's moves would a search try?
    Prospects(Vec<Start>),
}

/// What a search knows before it starts, and where it keeps what it learns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Knowledge<'a> {
    pub checkpoint: Option<&'a Path>,
    /// The lost states of an earlier proof, and up to how many cells it valued its parts.
    pub lost: &'a [Fact],
    pub valued: Option<u32>,
}

pub(crate) struct Task<'a> {
    pub sum: Sum,
    pub goal: Goal,
    /// No strategy is sought unless some part has at least so many cells.
    pub least_cells: u32,
    /// Other sums, each with a player and whether she wins it moving first.
    pub lemmas: Vec<(Sum, Side, bool)>,
    pub known: Knowledge<'a>,
    pub is_proved: bool,
}

/// What has been found for one player who moves first.
pub(crate) struct Found {
    pub first: Side,
    /// In prospects, whether she is known to win.
    pub wins: bool,
    /// Places among the moves that were offered: of one that wins if there is any, or of all that a search would try.
    pub openings: Vec<usize>,
    pub digits: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Strategies {
    pub goals: Vec<Found>,
    /// What the goals subtract from the sum.
    pub value: Option<Atom>,
    /// Parts of at most so many cells were replaced by their values.
    pub valued: u32,
    /// The parts whose values the proofs use.
    pub parts: Vec<Letters>,
    /// The places of the lemmas that they use.
    pub lemmas: Vec<usize>,
}
