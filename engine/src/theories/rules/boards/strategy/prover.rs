//! One thread's part in a proof: the numbers for one lost state, up to the lost states that its replies lead to.

use std::sync::atomic::Ordering::Relaxed;

use gameproof_certificates::records::strategy::DIGITS;
use rustc_hash::FxHashSet;

use super::cutter::Pieces;
use super::keys::Key;
use super::moves::Move;
use super::proof::{Claim, Proof, Script};
use super::state::State;
use super::table::{Fact, Work};
use super::winning::Scout;
use crate::foundation::{Error, ErrorKind, Result};
use crate::theories::rules::boards::planes::{Planes, occupied};
use crate::theories::rulesets::Word;
use crate::theories::short::Side;

const CUT: usize = 0;
const NIMBER: usize = 1;
const MOVES: usize = 2;
const CELLS_PER_NUMBER: usize = 5;

/// The parts whose values a proof uses.
pub(super) type UsedParts<B> = FxHashSet<Planes<B>>;

pub(super) struct Prover<'s, 'a, B> {
    scout: Scout<'s, 'a, B>,
    proof: &'s Proof<'a, B>,
    pub used: UsedParts<B>,
    script: Script,
    /// The lost state that the script is for.
    subject: Option<Key>,
}

/// How a state is shown to be won.
enum Reply {
    Move(Move),
    /// Its one open part equals this nimber.
    Nimber(u32),
}

pub(super) fn note<B: Word>(used: &mut UsedParts<B>, part: &[B]) {
    if !used.contains(part) {
        used.insert(Planes::from_slice(part));
    }
}

impl<'s, 'a, B: Word> Prover<'s, 'a, B> {
    pub fn new(scout: Scout<'s, 'a, B>, proof: &'s Proof<'a, B>) -> Self {
        Prover { scout, proof, used: UsedParts::default(), script: Script::default(), subject: None }
    }

    /// The script that shows the state of a goal to be won, or lost.
    pub fn script_of_goal(&mut self, state: State<'a, B>, is_won: bool) -> Result<Script> {
        self.prove(state, is_won, &[]).map(|()| std::mem::take(&mut self.script))
    }

    pub fn script_of_claim(&mut self, Claim { state, cuts, .. }: &Claim<'a, B>) -> Result<Script> {
        let key = *self.subject.insert(state.key());
        self.prove_anew(state, key, false, cuts).map(|()| std::mem::take(&mut self.script))
    }

    fn write(&mut self, mut number: usize) {
        while number >= 32 {
            self.script.push_digit(DIGITS[32 + number % 32]);
            number /= 32;
        }
        self.script.push_digit(DIGITS[number]);
    }

    /// `cuts` has the pieces of each open part, if they have been chosen.
    fn prove(&mut self, mut state: State<'a, B>, is_won: bool, cuts: &[Pieces<B>]) -> Result<()> {
        if state.at_sight().is_some() {
            return Ok(());
        }
        let (key, arena) = (state.key(), self.scout.arena);
        if let Some((_, is_met)) = self.proof.lemmas.get(&key) {
            is_met.store(true, Relaxed);
            return Ok(());
        }
        state.parts.sort_unstable();
        state.values.sort_unstable_by_key(|value| value.digest());
        if is_won {
            return self.prove_anew(&state, key, is_won, cuts);
        }
        // Other replies will prefer this state, since it needs no more proof.
        arena.table.insert(Fact { key, is_won, work: Work::NONE });
        self.proof.claim(key, state, cuts, &arena.tables.budget).map(|number| self.script.push_claim(number))
    }

    fn prove_anew(&mut self, state: &State<'a, B>, key: Key, is_won: bool, cuts: &[Pieces<B>]) -> Result<()> {
        if !cuts.is_empty() {
            return self.prove_by_cuts(state, cuts, is_won);
        }
        if let Some(place) = self.scout.arena.part_to_fold(state) {
            let size = self.scout.nimber(&State::of_couple(&state.parts[place], 0))?;
            return self.prove_by_nimber(state, place, size, is_won);
        }
        if let Some(cuts) = self.scout.winning_cuts(state, if is_won { Side::Left } else { Side::Right })? {
            return self.prove_by_cuts(state, &cuts, is_won);
        }
        if !is_won {
            self.write(MOVES);
            return self.scout.moves(state).into_iter().try_for_each(|one| self.prove_after(state, one, true));
        }
        match self.reply(state, key)? {
            Reply::Move(one) => {
                self.write(MOVES + self.scout.place_of(state, one));
                self.prove_after(state, one, false)
            }
            Reply::Nimber(size) => self.prove_by_nimber(state, 0, size.into(), true),
        }
    }

    fn prove_after(&mut self, state: &State<'a, B>, one: Move, is_won: bool) -> Result<()> {
        let next =
            self.scout.arena.after(&mut self.scout.worker, state, one, &mut |part| note(&mut self.used, part))?;
        self.scout.worker.tick(64)?;
        self.prove(next, is_won, &[])
    }

    fn prove_by_nimber(&mut self, state: &State<'a, B>, place: usize, size: u64, is_won: bool) -> Result<()> {
        let mut rest = state.without_part(place);
        [NIMBER, place, size as usize].into_iter().for_each(|number| self.write(number));
        rest.atom.star ^= size;
        self.prove(State::of_couple(&state.parts[place], size), false, &[])?;
        self.prove(rest, is_won, &[])
    }

    /// Cuts the first part. The others follow in states of their own, which the checker may know, or will remember.
    fn prove_by_cuts(&mut self, state: &State<'a, B>, cuts: &[Pieces<B>], is_won: bool) -> Result<()> {
        let (part, pieces, mut rest) = (&state.parts[0], &cuts[0], state.without_part(0));
        [CUT, 0, pieces.len() - 1].into_iter().for_each(|number| self.write(number));
        let mut left = Vec::new();
        occupied(&part.planes).for_each_cell(|cell| left.push(cell));
        for piece in &pieces[..pieces.len() - 1] {
            for group in left.chunks(CELLS_PER_NUMBER) {
                self.write(group.iter().rev().fold(0, |bits, &cell| 2 * bits + usize::from(piece.has(cell))));
            }
            left.retain(|&cell| !piece.has(cell));
        }
        self.scout
            .arena
            .add_pieces(&mut self.scout.worker, &mut rest, part, pieces, &mut |it| note(&mut self.used, it))?;
        self.prove(rest, is_won, &cuts[1..])
    }

    /// A reply that needs no more proof if there is any, and otherwise the one that took the least search.
    fn reply(&mut self, state: &State<'a, B>, key: Key) -> Result<Reply> {
        // The nimber of a part cannot serve in its own proof.
        let is_usable = |fact: &Fact| fact.key != key && Some(fact.key) != self.subject && state.parts.len() == 1;
        let by_nimber = self.scout.arena.table.get(key).filter(is_usable);
        let mut best = by_nimber.map(|fact| (fact.work, Reply::Nimber(fact.key.star)));
        if best.as_ref().is_none_or(|(work, _)| *work > Work::NONE) {
            let by_move = self.scout.glance(state, Work::NONE)?.map(|(work, one)| (work, Reply::Move(one)));
            self.scout.candidates.clear();
            best = by_move.into_iter().chain(best).min_by_key(|(work, _)| *work);
        }
        match best {
            Some((_, reply)) => Ok(reply),
            None => self
                .scout
                .winning_move(state)?
                .map(Reply::Move)
                .ok_or_else(|| Error::new(ErrorKind::Rejected, "the search contradicts itself; please report it")),
        }
    }
}
