//! The conclusions of the premises that have ended. Nothing else of a premise outlives it.

use gameproof_certificates::{Budget, Digest, Fault};

use crate::side::Side;
use crate::table;
use crate::table::Table;

/// By the digest of a term, which covers the rules of its games, and a player: whether she wins it moving first.
#[derive(Default)]
pub(crate) struct Premises(Table<(Digest, usize), bool>);

impl Premises {
    /// Takes only what has been proved.
    pub fn add(&mut self, term: Digest, first: Side, wins: bool, budget: &Budget) -> Result<(), Fault> {
        table::insert_first(&mut self.0, (term, first as usize), wins, budget)
    }

    pub(super) fn wins(&self, term: Digest, first: Side) -> Result<bool, Fault> {
        let missing = || format!("no premise says whether {first:?} wins this term moving first");
        self.0.get(&(term, first as usize)).copied().ok_or_else(|| Fault::broken("missing-step", missing()))
    }
}
