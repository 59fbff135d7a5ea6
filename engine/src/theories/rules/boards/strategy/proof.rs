//! Writes a strategy depth first, as the numbers that the checker will read on the same way through the states.

use gameproof_certificates::records::strategy::DIGITS;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cutter::Pieces;
use super::keys::{Key, mixed};
use super::moves::Move;
use super::state::{Part, State};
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

pub(super) struct Prover<'s, 'a, B> {
    scout: Scout<'s, 'a, B>,
    lost: FxHashSet<Key>,
    /// The states that lemmas decide, each with its lemma and whether a proof has met it.
    pub lemmas: FxHashMap<Key, (usize, bool)>,
    pub used: UsedParts<B>,
    digits: Vec<u8>,
    /// The state whose move is being answered.
    parent: Key,
}

/// The parts whose values the proofs use.
pub(super) struct UsedParts<B>(pub FxHashSet<Planes<B>>);

/// How a state is shown to be won.
enum Reply {
    Move(Move),
    /// Its one open part equals this nimber.
    Nimber(u32),
}

impl<B: Word> UsedParts<B> {
    pub fn note(&mut self, part: &[B]) {
        if !self.0.contains(part) {
            self.0.insert(Planes::from_slice(part));
        }
    }
}

impl<'s, 'a, B: Word> Prover<'s, 'a, B> {
    pub fn new(scout: Scout<'s, 'a, B>, lemmas: &[Fact]) -> Self {
        lemmas.iter().for_each(|&fact| scout.arena.table.insert(Fact { work: Work::NONE, ..fact }));
        let lemmas = lemmas.iter().enumerate().map(|(place, fact)| (fact.key, (place, false))).collect();
        let (lost, used, digits, parent) = Default::default();
        Prover { scout, lost, lemmas, used: UsedParts(used), digits, parent }
    }

    /// The proof that a state is won, or lost.
    pub fn digits(&mut self, state: State<'a, B>, is_won: bool) -> Result<Vec<u8>> {
        self.prove(state, is_won, &[]).map(|()| std::mem::take(&mut self.digits))
    }

    fn write(&mut self, mut number: usize) {
        while number >= 32 {
            self.digits.push(DIGITS[32 + number % 32]);
            number /= 32;
        }
        self.digits.push(DIGITS[number]);
    }

    /// `cuts` has the pieces of each open part, if they have been chosen.
    fn prove(&mut self, mut state: State<'a, B>, is_won: bool, cuts: &[Pieces<B>]) -> Result<()> {
        let key = state.key();
        if state.at_sight().is_some() || !is_won && self.lost.contains(&key) {
            return Ok(());
        }
        if let Some((_, is_met)) = self.lemmas.get_mut(&key) {
            *is_met = true;
            return Ok(());
        }
        state.parts.sort_unstable();
        state.values.sort_unstable_by_key(|value| value.digest());
        stacker::maybe_grow(1 << 19, 16 << 20, || self.prove_anew(&state, key, is_won, cuts))?;
        if !is_won {
            self.lost.insert(key);
            self.scout.arena.table.insert(Fact { key, is_won, work: Work::NONE });
        }
        Ok(())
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
            return self.moves(state).into_iter().try_for_each(|one| self.prove_after(state, key, one, true));
        }
        match self.reply(state, key)? {
            Reply::Move(one) => {
                self.write(MOVES + self.place_of(state, one));
                self.prove_after(state, key, one, false)
            }
            Reply::Nimber(size) => self.prove_by_nimber(state, 0, size.into(), true),
        }
    }

    fn prove_after(&mut self, state: &State<'a, B>, key: Key, one: Move, is_won: bool) -> Result<()> {
        let next = self.scout.arena.after(&mut self.scout.worker, state, one, &mut |part| self.used.note(part))?;
        self.scout.worker.tick(64)?;
        self.parent = key;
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
        self.scout.arena.add_pieces(&mut self.scout.worker, &mut rest, part, pieces, &mut |it| self.used.note(it))?;
        self.prove(rest, is_won, &cuts[1..])
    }

    /// A reply that needs no more proof if there is any, and otherwise the one that took the least search.
    fn reply(&mut self, state: &State<'a, B>, key: Key) -> Result<Reply> {
        // The nimber of a part cannot serve in its own proof.
        let is_usable = |fact: &Fact| fact.key != key && fact.key != self.parent && state.parts.len() == 1;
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
                .winning_move(state, key)?
                .map(Reply::Move)
                .ok_or_else(|| Error::new(ErrorKind::Rejected, "the search contradicts itself; please report it")),
        }
    }

    /// The positions after Left's moves in a part, with their twins sorted.
    fn followers(&self, part: &Part<B>, mut visit: impl FnMut(Planes<B>, u32, u8)) {
        let search = self.scout.arena.search;
        for (number, family) in search.families.of(part.sign.player(Side::Left)) {
            for (anchor, mut follower) in search.families.play(family, &part.planes) {
                search.images.sort_twins(&mut follower);
                visit(follower, number, anchor as u8);
            }
        }
    }

    /// The moves of a state whose lists are sorted, in the order of the format.
    fn moves(&self, state: &State<'a, B>) -> Vec<Move> {
        let (mut moves, mut followers) = (Vec::with_capacity(32), Vec::with_capacity(32));
        for (place, part) in state.different_parts() {
            self.followers(part, |it, family, anchor| followers.push((it, Move::Part { place, family, anchor })));
            followers.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            followers.dedup_by(|a, b| a.0 == b.0);
            moves.extend(followers.drain(..).map(|(_, one)| one));
        }
        for (place, value) in state.different_values() {
            let options = value.left_options(&self.scout.worker).len() as u32;
            moves.extend((0..options).map(|option| Move::Value { place, option }));
        }
        moves.extend((0..).zip(state.atom.options()).map(|(option, _)| Move::Atom { option }));
        moves
    }

    /// The place of a move in that list. For most moves, it is quicker to count those before it than to sort them.
    fn place_of(&self, state: &State<'a, B>, one: Move) -> usize {
        let Move::Part { place, family, anchor } = one else {
            return self.moves(state).iter().take_while(|&&other| other != one).count();
        };
        let own = self.scout.arena.follower(&state.parts[usize::from(place)], family, anchor);
        let mut earlier = smallvec::SmallVec::<[(u16, u64); 64]>::new();
        for (other, part) in state.different_parts().take_while(|&(other, _)| other <= place) {
            self.followers(part, |it, _, _| {
                earlier.extend((other < place || it < own).then(|| (other, mixed(&it)[0])))
            });
        }
        earlier.sort_unstable();
        earlier.dedup();
        earlier.len()
    }
}
