//! The proof that a state is won or lost. It is read depth first, with a stack of its own.
//!
//! Invariant: a state enters the table of lost states only when its proof has ended, so no proof leans on itself.

use gameproof_certificates::Fault;

use super::choices::Choices;
use super::fixed::SmallAtom;
use super::known::{Key, States};
use super::moves::Moves;
use super::state::{Arena, State};
use crate::side::Side;

/// The states that need no further proof.
#[derive(Default)]
pub(super) struct Proved {
    pub lost: States,
    /// Only lemmas add to these.
    pub won: States,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Won,
    Lost,
}

/// What is left to do for a state once the proofs above it on the stack have ended.
#[derive(Clone, Copy, Default)]
enum Rest {
    /// It is lost.
    #[default]
    Nothing,
    /// It is lost if the states after its moves from this place on are won.
    Moves(usize),
    /// Its whole proof.
    Proof(Wanted),
}

#[derive(Default)]
struct Frame {
    state: State,
    /// That of the state, if it is to be lost.
    key: Key,
    moves: Moves,
    rest: Rest,
}

struct Proof<'a, 'b, 'c, 'd> {
    arena: &'a mut Arena<'b>,
    proved: &'a mut Proved,
    choices: Choices<'c, 'd>,
    /// The state whose proof comes next.
    state: State,
    /// The first `depth` frames are the stack. The others are kept for their lists.
    frames: Vec<Frame>,
    depth: usize,
    moves: Moves,
    key: Key,
    /// Room for a part that is cut, and for its pieces.
    part: Vec<u64>,
    pieces: Vec<u64>,
}

/// Confirms that a state is won or lost, by all of the choices.
pub(super) fn confirm(
    (state, wanted): (State, Wanted),
    arena: &mut Arena,
    proved: &mut Proved,
    choices: Choices,
) -> Result<(), Fault> {
    let (frames, moves, key, part, pieces) = Default::default();
    let mut proof = Proof { arena, proved, choices, state, frames, depth: 0, moves, key, part, pieces };
    let mut next = Some(wanted);
    while let Some(wanted) = next {
        next = match proof.begin(wanted)? {
            None => proof.resume()?,
            further => further,
        };
    }
    proof.choices.finish()
}

impl Proof<'_, '_, '_, '_> {
    /// Begins the proof of the state. If that leads at once to another state, says what is wanted of that one.
    fn begin(&mut self, wanted: Wanted) -> Result<Option<Wanted>, Fault> {
        self.arena.meter.step(64 + 16 * self.state.values.len() + self.state.parts.len())?;
        if let Some(is_won) = self.arena.settled(&self.state) {
            ensure!(is_won == (wanted == Wanted::Won), "strategy", "the strategy ends in a sum that its player loses");
            return Ok(None);
        }
        let known = if wanted == Wanted::Won { &self.proved.won } else { &self.proved.lost };
        if wanted == Wanted::Lost || !known.is_empty() {
            self.key.spell(&self.state);
            if known.contains(&self.key) {
                return Ok(None);
            }
        }
        if wanted == Wanted::Lost {
            self.push(Rest::Nothing);
            std::mem::swap(&mut self.frames[self.depth - 1].key, &mut self.key);
        }
        match (self.choices.number()?, wanted) {
            (0, _) => self.give_up_moves(wanted).map(|()| Some(wanted)),
            (1, _) => self.replace_by_nimber(wanted).map(|()| Some(Wanted::Lost)),
            (2, Wanted::Lost) => self.try_every_move().map(|()| None),
            (number, Wanted::Won) => self.make_move(number - 2).map(|()| Some(Wanted::Lost)),
            (number, Wanted::Lost) => Err(Fault::broken("choice", format!("{number} proves no state lost"))),
        }
    }

    /// Goes on where a proof has ended. Says what is wanted of the next state, unless the stack is empty.
    fn resume(&mut self) -> Result<Option<Wanted>, Fault> {
        while let Some(Frame { state, key, moves, rest }) = self.frames[..self.depth].last_mut() {
            self.state.copy(state);
            match *rest {
                Rest::Proof(wanted) => {
                    self.depth -= 1;
                    return Ok(Some(wanted));
                }
                Rest::Moves(place) if moves.make(place, &mut self.state, self.arena)? => {
                    *rest = Rest::Moves(place + 1);
                    return Ok(Some(Wanted::Won));
                }
                Rest::Moves(_) | Rest::Nothing => {
                    self.depth -= 1;
                    self.proved.lost.insert(key, &self.arena.steps.values.budget)?;
                }
            }
        }
        Ok(None)
    }

    /// Puts a copy of the state on the stack.
    fn push(&mut self, rest: Rest) {
        if self.depth == self.frames.len() {
            self.frames.push(Frame::default());
        }
        self.frames[self.depth].state.copy(&self.state);
        self.frames[self.depth].rest = rest;
        self.depth += 1;
    }

    /// The number 0. The part is taken out, and each piece is added with all its parts valued (the theorem `giving-up`).
    fn give_up_moves(&mut self, wanted: Wanted) -> Result<(), Fault> {
        self.arena.take_part(&mut self.state, self.choices.number()?, &mut self.part)?;
        let winner = if wanted == Wanted::Won { Side::Left } else { Side::Right };
        self.pieces.clear();
        self.arena.stage.pieces(
            &self.part,
            &mut || self.choices.number(),
            winner,
            &mut self.arena.meter,
            &mut self.pieces,
        )?;
        self.arena.steps.values.theorems.insert("giving-up");
        self.pieces
            .chunks_exact(self.part.len())
            .try_for_each(|piece| self.arena.add_position(&mut self.state, piece, usize::MAX))
    }

    /// The number 1. An impartial part equals `*n` if the state of the two is lost. That is proved first.
    fn replace_by_nimber(&mut self, wanted: Wanted) -> Result<(), Fault> {
        ensure!(self.arena.stage.is_impartial(), "strategy", "a part is replaced by a nimber in a partizan game");
        self.arena.take_part(&mut self.state, self.choices.number()?, &mut self.part)?;
        let nimber = SmallAtom::nimber(self.choices.number()?)?;
        self.state.atom = self.state.atom.plus(nimber)?;
        self.push(Rest::Proof(wanted));
        self.state.atom = nimber;
        self.state.values.clear();
        self.state.parts.clone_from(&self.part);
        Ok(())
    }

    /// The number 2, in a state that is to be lost. That state is on top of the stack.
    fn try_every_move(&mut self) -> Result<(), Fault> {
        let Frame { state, moves, rest, .. } = &mut self.frames[self.depth - 1];
        *rest = Rest::Moves(0);
        moves.list(0..usize::MAX, state, self.arena)
    }

    /// The number 2 + `place`, in a state that is to be won.
    fn make_move(&mut self, place: usize) -> Result<(), Fault> {
        self.moves.list(place..place + 1, &self.state, self.arena)?;
        ensure!(self.moves.make(place, &mut self.state, self.arena)?, "choice", "there is no move {place}");
        Ok(())
    }
}
