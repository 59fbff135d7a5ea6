//! A strategy as a graph of lost states, each with the script that answers its moves.
//!
//! All threads write scripts, in any order. The digits then follow depth first, as the checker will read them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};

use gameproof_certificates::Budget;
use rustc_hash::FxHashMap;

use super::arena::Arena;
use super::cutter::Pieces;
use super::keys::Key;
use super::prover::{Prover, UsedParts};
use super::state::State;
use super::table::{Fact, Work};
use super::winning::Scout;
use crate::foundation::memo::locked;
use crate::foundation::{Memo, Result};
use crate::theories::rulesets::Word;

/// No digit is this byte. Four bytes with the number of a claim follow it.
const CLAIM: u8 = 0;

/// Digits, and the places at which the proofs of lost states go.
#[derive(Default)]
pub(super) struct Script(Vec<u8>);

/// A lost state that needs a script.
pub(super) struct Claim<'a, B> {
    number: u32,
    pub state: State<'a, B>,
    pub cuts: Vec<Pieces<B>>,
}

pub(super) struct Proof<'a, B> {
    /// The states that lemmas decide, each with its lemma and whether a script has met it.
    pub lemmas: FxHashMap<Key, (usize, AtomicBool)>,
    /// For each lost state, whether it has been claimed, and its script.
    scripts: Memo<Key, (AtomicBool, OnceLock<Script>)>,
    agenda: Mutex<Agenda<'a, B>>,
    has_changed: Condvar,
}

struct Agenda<'a, B> {
    waiting: Vec<Claim<'a, B>>,
    /// The claims that have no script yet, or `None` after a failure.
    unfinished: Option<usize>,
}

impl Script {
    pub fn push_digit(&mut self, digit: u8) {
        self.0.push(digit);
    }

    pub fn push_claim(&mut self, number: u32) {
        self.0.extend([CLAIM].into_iter().chain(number.to_le_bytes()));
    }
}

impl<'a, B: Word> Proof<'a, B> {
    /// The digits that show each of some states to be won or lost, the places of the lemmas that they use, and the parts.
    pub fn of(
        arena: &Arena<'a, B>,
        goals: Vec<(State<'a, B>, bool)>,
        lemmas: &[Fact],
        used: &mut UsedParts<B>,
    ) -> Result<(Vec<Vec<u8>>, Vec<usize>)> {
        lemmas.iter().for_each(|&fact| arena.table.insert(Fact { work: Work::NONE, ..fact }));
        let proof = Proof {
            lemmas: lemmas.iter().enumerate().map(|(place, fact)| (fact.key, (place, false.into()))).collect(),
            scripts: Memo::default(),
            agenda: Mutex::new(Agenda { waiting: Vec::new(), unfinished: Some(0) }),
            has_changed: Condvar::new(),
        };
        let mut first = Prover::new(Scout::new(arena, arena.tables.worker()), &proof);
        let scripts = goals.into_iter().map(|(state, is_won)| first.script_of_goal(state, is_won));
        let (scripts, outcomes) = (scripts.collect::<Result<Vec<_>>>()?, Mutex::new(Vec::new()));
        arena.tables.on_all_threads(|worker| {
            let mut prover = Prover::new(Scout::new(arena, worker.like(arena.tables)), &proof);
            let outcome = proof.work_off(&mut prover);
            locked(&outcomes).push(outcome.map(|()| prover.used));
            Ok(())
        })?;
        used.extend(first.used);
        locked(&outcomes).drain(..).try_for_each(|outcome| outcome.map(|parts| used.extend(parts)))?;
        let mut is_written = vec![false; proof.scripts.count()];
        let mut met = Vec::from_iter(proof.lemmas.values().filter(|(_, is_met)| is_met.load(Relaxed)).map(|it| it.0));
        met.sort_unstable();
        Ok((scripts.iter().map(|script| proof.digits(script, &mut is_written)).collect(), met))
    }

    /// The number of a lost state. The first to ask puts it on the agenda.
    pub fn claim(&self, key: Key, state: State<'a, B>, cuts: &[Pieces<B>], budget: &Budget) -> Result<u32> {
        let number = self.scripts.insert(key, Default::default(), budget)?;
        if !self.scripts.entry(number).1.0.swap(true, Relaxed) {
            let mut agenda = locked(&self.agenda);
            agenda.waiting.push(Claim { number, state, cuts: cuts.into() });
            agenda.unfinished = agenda.unfinished.map(|count| count + 1);
        }
        Ok(number)
    }

    fn work_off(&self, prover: &mut Prover<'_, 'a, B>) -> Result<()> {
        loop {
            let is_idle = |agenda: &mut Agenda<B>| agenda.waiting.is_empty() && agenda.unfinished > Some(0);
            let waited = self.has_changed.wait_while(locked(&self.agenda), is_idle);
            let mut agenda = waited.unwrap_or_else(PoisonError::into_inner);
            let Some(claim) = agenda.unfinished.and_then(|_| agenda.waiting.pop()) else { return Ok(()) };
            drop(agenda);
            let script = prover.script_of_claim(&claim).map(|it| drop(self.scripts.entry(claim.number).1.1.set(it)));
            let mut agenda = locked(&self.agenda);
            agenda.unfinished = agenda.unfinished.filter(|_| script.is_ok()).map(|count| count - 1);
            self.has_changed.notify_all();
            script?;
        }
    }

    /// A script, with the proof of each lost state at the first place that needs it.
    fn digits(&self, script: &Script, is_written: &mut [bool]) -> Vec<u8> {
        let (mut digits, mut pending) = (Vec::new(), vec![&script.0[..]]);
        while let Some(rest) = pending.pop() {
            let (own, rest) = rest.split_at(rest.iter().position(|&byte| byte == CLAIM).unwrap_or(rest.len()));
            digits.extend(own);
            if let [CLAIM, a, b, c, d, rest @ ..] = rest {
                let number = u32::from_le_bytes([*a, *b, *c, *d]);
                let is_new = !std::mem::replace(&mut is_written[number as usize], true);
                pending.push(rest);
                pending.extend(self.scripts.entry(number).1.1.get().filter(|_| is_new).map(|script| &script.0[..]));
            }
        }
        digits
    }
}
