//! The search for who wins a state: depth first, with the most promising move first, on all threads at once.

use std::sync::atomic::Ordering::Relaxed;

use gameproof_certificates::Exceeded;

use super::arena::Arena;
use super::busy::Attempt;
use super::cutter::Worths;
use super::glance::Candidate;
use super::keys::Key;
use super::moves::Move;
use super::outline::Outlines;
use super::state::State;
use super::table::{Fact, Work};
use crate::foundation::{Error, Result};
use crate::theories::rulesets::Word;
use crate::theories::short::{Side, Worker};

/// No game on a board of a few words that ends is likely to last longer.
const LONGEST_PLAY: u64 = 20_000;

const STATES_PER_REPORT: u64 = 1 << 10;
const STATES_PER_LOOK_BACK: u64 = 1 << 5;
const RESTARTS: [u64; 3] = [1 << 11, 1 << 13, 1 << 15];

/// One thread of a search.
pub(super) struct Scout<'s, 'a, B> {
    pub arena: &'s Arena<'a, B>,
    pub worker: Worker<'s>,
    pub outlines: Outlines<B>,
    pub worths: Worths,
    /// The moves of all states on the way to the present one.
    pub candidates: Vec<Candidate>,
    /// The states that it has found lost since its last report.
    lost: Vec<Fact>,
    states: u64,
    /// It gives up after about so many.
    pub most_states: u64,
    /// The states that a glance gave a wrong key.
    misjudged: u64,
    /// The states on the way to the present one.
    path: Vec<Key>,
    /// The place in `path` of a state that another thread has decided, with whether it is won.
    overtaken: Option<(usize, bool)>,
}

impl<'s, 'a, B: Word> Scout<'s, 'a, B> {
    pub fn new(arena: &'s Arena<'a, B>, worker: Worker<'s>) -> Self {
        let (outlines, (candidates, lost)) = (Outlines::new(arena.cells), Default::default());
        Scout {
            arena,
            worker,
            outlines,
            worths: arena.cuts.worths(arena.cells),
            candidates,
            lost,
            states: 0,
            most_states: u64::MAX,
            misjudged: 0,
            path: Vec::new(),
            overtaken: None,
        }
    }

    pub fn is_won(&mut self, state: &State<'a, B>) -> Result<bool> {
        self.arena.recall(state).map_or_else(|| self.search_anew(state, state.key(), Attempt::First), Ok)
    }

    /// The first moves matter most, and are chosen before the patterns have learned anything. So where nothing else guides
    /// the search, it starts again a few times.
    pub fn is_won_at_start(&mut self, state: &State<'a, B>) -> Result<bool> {
        let is_unguided = self.arena.cuts.is_empty() && !self.arena.search.setting.is_impartial;
        for most_states in RESTARTS.into_iter().filter(|_| is_unguided) {
            self.most_states = most_states;
            match self.is_won(state) {
                Err(error) if error.exceeded().is_some_and(|limit| limit.resource == "strategy_states") => {}
                outcome => return outcome.inspect(|_| self.most_states = u64::MAX),
            }
        }
        self.most_states = u64::MAX;
        self.is_won(state)
    }

    /// The n for which an impartial state equals `*n`.
    pub fn nimber(&mut self, state: &State<'a, B>) -> Result<u64> {
        let (mut couple, mut size) = (state.clone(), 0);
        while self.is_won(&couple)? {
            size += 1;
            couple.atom.star = state.atom.star ^ size;
        }
        Ok(size)
    }

    /// Hands the latest lost states to those who keep them.
    pub fn report(&mut self) -> Result<()> {
        let Arena { table, checkpoint, tables, .. } = self.arena;
        checkpoint.iter().try_for_each(|checkpoint| checkpoint.save(&self.lost))?;
        table.report(STATES_PER_REPORT, &self.lost, &tables.budget).map(|()| self.lost.clear())
    }

    fn search_anew(&mut self, state: &State<'a, B>, key: Key, attempt: Attempt) -> Result<bool> {
        let (Arena { table, busy, .. }, before) = (self.arena, self.states);
        self.count_state()?;
        let is_shared = busy.attempt(key).is_some();
        if !is_shared {
            busy.set(key, Some(attempt));
        }
        self.path.push(key);
        let is_won = stacker::maybe_grow(1 << 19, 16 << 20, || self.decide(state, is_shared));
        self.path.pop();
        busy.set(key, None);
        if let Some((_, is_won)) = self.overtaken.take_if(|(place, _)| *place == self.path.len()) {
            return Ok(is_won);
        }
        let fact = Fact { key, is_won: is_won?, work: Work::of(self.states - before) };
        table.insert(fact);
        self.lost.extend((!fact.is_won).then_some(fact));
        Ok(fact.is_won)
    }

    /// Fails at a limit, or to leave work that another thread has made needless.
    fn count_state(&mut self) -> Result<()> {
        self.states += 1;
        Exceeded::check("strategy_depth", LONGEST_PLAY, self.path.len() as u64)?;
        if self.states.is_multiple_of(STATES_PER_REPORT) {
            self.report()?;
            Exceeded::check("strategy_states", self.most_states, self.states)?;
        }
        if self.states.is_multiple_of(STATES_PER_LOOK_BACK) {
            let decided = |(place, &key): (usize, &Key)| Some((place, self.arena.table.get(key)?.is_won));
            self.overtaken = self.path.iter().enumerate().find_map(decided);
            if self.overtaken.is_some() || self.arena.is_over.load(Relaxed) {
                return Err(Error::input("another thread has found the answer"));
            }
        }
        Ok(())
    }

    /// `is_shared` if another thread is searching the state too.
    fn decide(&mut self, state: &State<'a, B>, is_shared: bool) -> Result<bool> {
        if let Some(place) = self.arena.part_to_fold(state) {
            let mut rest = state.without_part(place);
            rest.atom.star ^= self.nimber(&State::of_couple(&state.parts[place], 0))?;
            return self.is_won(&rest);
        }
        for winner in Side::BOTH {
            if self.winning_cuts(state, winner)?.is_some() {
                return Ok(winner == Side::Left);
            }
        }
        Ok(self.search_moves(state, is_shared)?.is_some())
    }

    pub fn winning_move(&mut self, state: &State<'a, B>) -> Result<Option<Move>> {
        self.search_moves(state, true)
    }

    fn search_moves(&mut self, state: &State<'a, B>, is_shared: bool) -> Result<Option<Move>> {
        let start = self.candidates.len();
        let found = match self.glance(state, Work::MOST)? {
            Some((_, known)) => Ok(Some(known)),
            None => self.order(state, start).and_then(|()| self.first_winning(state, start, is_shared)),
        };
        self.candidates.truncate(start);
        found
    }

    /// Tries the candidates from `start` on.
    fn first_winning(&mut self, state: &State<'a, B>, start: usize, is_shared: bool) -> Result<Option<Move>> {
        let (busy, end, mut next) = (&self.arena.busy, self.candidates.len(), start);
        // The patterns have learned since the other thread chose its move, so this one might choose another.
        let others = self.candidates[start..].iter().take_while(|_| is_shared).map(|it| busy.attempt(it.next.key));
        let mut attempt = Attempt::First;
        match others.enumerate().find_map(|(place, other)| Some((place, other?))) {
            Some((place, Attempt::First)) => self.candidates[start..=start + place].rotate_right(1),
            Some((_, Attempt::Later)) => attempt = Attempt::Later,
            None => {}
        }
        while let Some(&candidate) = self.candidates.get(next) {
            next += 1;
            // A state that another thread is searching goes to the end of the list, once.
            if attempt == Attempt::Later && next <= end && busy.attempt(candidate.next.key).is_some() {
                self.candidates.push(candidate);
            } else if !self.is_won_after(state, &candidate, std::mem::replace(&mut attempt, Attempt::Later))? {
                let (earlier, later) = self.candidates[start..].split_at(next - start);
                self.arena.patterns.learn(&candidate, &earlier[..earlier.len() - 1], later);
                return Ok(Some(candidate.one));
            }
        }
        Ok(None)
    }

    fn is_won_after(&mut self, state: &State<'a, B>, candidate: &Candidate, attempt: Attempt) -> Result<bool> {
        let (arena, guessed) = (self.arena, candidate.next.key);
        if let Some(fact) = arena.table.get(guessed) {
            return Ok(fact.is_won);
        }
        let follower = arena.after(&mut self.worker, state, candidate.one, &mut |_| ())?;
        let key = follower.key();
        if let Some(is_won) = follower.at_sight() {
            arena.table.insert(Fact { key, is_won, work: Work::NONE });
            return Ok(is_won);
        }
        if key == guessed {
            return self.search_anew(&follower, key, attempt);
        }
        self.misjudged += 1;
        if self.misjudged > 64 + self.states / 8 {
            arena.splits_exactly.store(true, Relaxed);
        }
        self.is_won(&follower)
    }
}
