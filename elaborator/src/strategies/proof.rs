//! Follows the proof of a goal as `docs/format/strategies.md` prescribes, and writes it as steps of the kernel format.
//! Each lost state gets a line of its own, after those that its proof uses.

use gameproof_certificates::{Budget, Exceeded, Fault};
use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::state::{Item, Key, State, Status};
use super::values::{Atom, Values};
use crate::boards::{End, Facts, Motion, Route, Stage, Ties};
use crate::lines::Lines;

/// The steps of a proof in a kernel file.
pub(super) mod step {
    pub const AT_SIGHT: usize = 0;
    pub const LOST_STATE: usize = 1;
    pub const REROUTE: usize = 2;
    pub const GIVE_UP_BY_TIES: usize = 3;
    pub const GIVE_UP: usize = 4;
    pub const MOVE: usize = 5;
    pub const MOVE_IN_ATOM: usize = 6;
    pub const EVERY_MOVE: usize = 7;
    pub const LEMMA: usize = 8;
}

const CELLS_TO_A_NUMBER: usize = 5;

/// The proofs of states inside each other. The checker has a limit of the same size.
const MAX_DEPTH: u64 = 1 << 12;

/// What the goals share.
pub(crate) struct Strategy<const N: usize> {
    pub valued: usize,
    /// For each player who may give up moves.
    pub ties: [Ties<N>; 2],
    /// The number of each state's line `lost`, and those lines.
    pub lost: FxHashMap<Key<N>, usize>,
    pub lost_count: usize,
    pub lines: Lines,
    /// The state of each lemma as the checker has it, and by its settled state and whether it is won, its number.
    pub lemmas: Vec<State<N>>,
    pub lemma_numbers: FxHashMap<(Key<N>, bool), usize>,
}

pub(super) struct Prover<'a, const N: usize> {
    pub stage: &'a mut Stage<N>,
    pub strategy: &'a mut Strategy<N>,
    pub values: &'a mut Values,
    pub choices: Choices,
    pub budget: &'a Budget,
    pub depth: u64,
}

pub(super) fn no_choice(what: &str, place: usize) -> Fault {
    Fault::broken("choice", format!("there is no {what} {place}"))
}

impl<const N: usize> Prover<'_, N> {
    pub fn prove(&mut self, state: State<N>, is_won: bool, out: &mut Lines) -> Result<(), Fault> {
        self.budget.step(256)?;
        let state = self.settle(state, out)?;
        if state.is_settled(self.values)? {
            out.number(step::AT_SIGHT);
        } else if let Some(number) = self.lemma(&state, is_won) {
            self.subtract_lemma(state, number, is_won, out)?;
        } else if is_won {
            self.follow_choice(state, true, out)?;
        } else {
            // Taking a state from itself leaves 0.
            out.numbers([step::LOST_STATE, self.lost(state)?, step::AT_SIGHT]);
        }
        Ok(())
    }

    fn lemma(&self, state: &State<N>, is_won: bool) -> Option<usize> {
        let numbers = Some(&self.strategy.lemma_numbers).filter(|numbers| !numbers.is_empty())?;
        numbers.get(&(state.key(), is_won)).copied()
    }

    /// The difference of a state and its lemma is 0, once the positions of the lemma have been split.
    fn subtract_lemma(
        &mut self,
        mut state: State<N>,
        number: usize,
        is_won: bool,
        out: &mut Lines,
    ) -> Result<(), Fault> {
        let lemma = &self.strategy.lemmas[number];
        state.atom = state.atom.plus(lemma.atom, true)?;
        lemma.items.iter().try_for_each(|&item| state.add(item, true, self.values))?;
        let difference = if is_won { state.negative(self.values)? } else { state };
        self.prove(difference, false, out.numbers([step::LEMMA, number]))
    }

    /// The number of the line that proves a state lost.
    fn lost(&mut self, state: State<N>) -> Result<usize, Fault> {
        let (key, mut line) = (state.key(), Lines::default());
        if let Some(&number) = self.strategy.lost.get(&key) {
            return Ok(number);
        }
        state.write(line.line("lost"));
        self.follow_choice(state, false, &mut line)?;
        self.strategy.lines.append(line);
        self.strategy.lost.insert(key, self.strategy.lost_count);
        self.strategy.lost_count += 1;
        Ok(self.strategy.lost_count - 1)
    }

    fn follow_choice(&mut self, state: State<N>, is_won: bool, out: &mut Lines) -> Result<(), Fault> {
        self.depth += 1;
        Exceeded::check("proof_depth", MAX_DEPTH, self.depth)?;
        stacker::maybe_grow(1 << 20, 16 << 20, || match self.choices.number()? {
            0 => self.give_up_moves(&state, is_won, out),
            1 => self.replace_by_nimber(state, is_won, out),
            number if is_won => self.win(&state, number - 2, out),
            2 => self.refute(&state, out),
            number => Err(Fault::broken("choice", format!("{number} proves no state lost"))),
        })?;
        self.depth -= 1;
        Ok(())
    }

    /// Adds a position, or its negative, and writes its route. Parts of more than `valued` cells stay open.
    pub fn add_position(
        &mut self,
        state: &mut State<N>,
        (position, is_negative): (Facts<N>, bool),
        valued: usize,
        out: &mut Lines,
    ) -> Result<(), Fault> {
        let mut route = Route { hints: out, valued, ends: Vec::new() };
        self.stage.route(position, &mut route)?;
        for end in route.ends {
            let (item, exchange) = match end {
                End::Value((row, exchange)) => ((Item::Value(row), Status::Settled), exchange),
                End::Open(least) => {
                    let reversal = if self.stage.is_impartial { Some(Motion::Exchange) } else { least.reversal };
                    let status = reversal.map_or(Status::Settled, Status::OwnNegative);
                    ((Item::Part(least.position, false), status), least.exchange)
                }
            };
            state.add(item, is_negative != exchange, self.values)?;
        }
        Ok(())
    }

    /// Makes the state one of the certificate: each whole position is split, and each part that is its own negative has
    /// the sign `+` and stands only once.
    pub fn settle(&mut self, mut state: State<N>, out: &mut Lines) -> Result<State<N>, Fault> {
        loop {
            let is_unsettled = |place: &usize| match state.items[*place] {
                (Item::Part(_, true), Status::OwnNegative(_)) | (_, Status::Whole) => true,
                (item, Status::OwnNegative(_)) => state.place_of(item) != Some(*place),
                (_, Status::Settled) => false,
            };
            let Some(place) = (0..state.items.len()).find(is_unsettled) else { return Ok(state) };
            self.budget.step(256)?;
            state = self.reroute(&state, place, out)?;
        }
    }

    /// Adds a part again: a whole position by its parts, and one that is its own negative with the other sign.
    fn reroute(&mut self, state: &State<N>, place: usize, out: &mut Lines) -> Result<State<N>, Fault> {
        let ((item, status), mut rest) = (state.items[place], state.without(place));
        let Item::Part(facts, is_negative) = item else { return Err(no_choice("open part", place)) };
        out.numbers([step::REROUTE, place]);
        if let Status::OwnNegative(motion) = status {
            self.stage.maps.take_and_slide(&self.stage.system, motion, facts, out);
            Route::<N>::leave_open(out);
            rest.add((item, status), true, self.values)?;
        } else {
            self.add_position(&mut rest, (facts, is_negative), self.strategy.valued, out)?;
        }
        Ok(rest)
    }

    /// The places of the open parts, in the order of the certificate.
    pub fn open_parts(&self, state: &State<N>) -> Vec<(usize, Facts<N>, bool)> {
        let part =
            |(place, &(item, _))| if let Item::Part(facts, sign) = item { Some((place, facts, sign)) } else { None };
        let mut parts = Vec::from_iter(state.items.iter().enumerate().filter_map(part));
        parts.sort_by(|a, b| self.stage.system.compare(a.1, b.1).then(a.2.cmp(&b.2)));
        parts
    }

    fn chosen_part(&mut self, state: &State<N>) -> Result<(usize, Facts<N>, bool), Fault> {
        let number = self.choices.number()?;
        self.open_parts(state).get(number).copied().ok_or_else(|| no_choice("open part", number))
    }

    /// Each cut takes a piece off the cells that are left, with one number for every five of those.
    fn chosen_pieces(&mut self, mut rest: Facts<N>) -> Result<Vec<Facts<N>>, Fault> {
        let mut pieces = Vec::new();
        for _ in 0..self.choices.number()? {
            let mut piece = Facts::NONE;
            for group in Vec::from_iter(rest.members()).chunks(CELLS_TO_A_NUMBER) {
                let bits = self.choices.number()?;
                piece |= (0..).zip(group).filter(|(place, _)| bits >> place & 1 == 1).map(|(_, &fact)| fact).collect();
            }
            if piece.is_empty() || piece == rest {
                return Err(Fault::broken("choice", "a cut takes no cell, or all"));
            }
            pieces.push(piece);
            rest = rest - piece;
        }
        pieces.push(rest);
        Ok(pieces)
    }

    /// Cuts off one piece after the other, and adds it by its values.
    fn give_up_moves(&mut self, state: &State<N>, is_won: bool, out: &mut Lines) -> Result<(), Fault> {
        let (mut place, mut rest, is_negative) = self.chosen_part(state)?;
        let (mut state, giver) = (state.clone(), usize::from(is_won == is_negative));
        for piece in self.chosen_pieces(rest)? {
            let (system, others) = (&self.stage.system, rest - piece);
            state = state.without(place);
            if !others.is_empty() {
                if self.strategy.ties[giver].frees(system, piece, rest) {
                    system.write_untied(rest, piece, out.numbers([step::GIVE_UP_BY_TIES, place]));
                } else {
                    let sides = [piece, others].map(|side| system.cells_of(side));
                    system.write_split(rest, system.may(rest), sides, out.numbers([step::GIVE_UP, place]));
                }
                state.items.insert(0, (Item::Part(others, is_negative), Status::Whole));
                place = 0;
            }
            self.add_position(&mut state, (piece, is_negative), usize::MAX, out.numbers([step::REROUTE, place]))?;
            rest = others;
            place = state.place_of(Item::Part(rest, is_negative)).unwrap_or(0);
        }
        self.prove(state, is_won, out)
    }

    /// If the state of a part and `*n` is lost, adding or subtracting that state replaces the part by `*n`.
    fn replace_by_nimber(&mut self, mut state: State<N>, is_won: bool, out: &mut Lines) -> Result<(), Fault> {
        if !self.stage.is_impartial {
            return Err(Fault::broken("strategy", "a part is replaced by a nimber in a partizan game"));
        }
        let (place, ..) = self.chosen_part(&state)?;
        let atom = Atom { star: self.choices.number()? as u64, ..Atom::default() };
        let part = state.items[place];
        let couple = self.lost(State { atom, items: vec![part] })?;
        if is_won {
            state = self.reroute(&state, place, out)?;
        }
        state.atom = state.atom.plus(atom, false)?;
        state.add(part, !is_won, self.values)?;
        self.prove(state, is_won, out.numbers([step::LOST_STATE, couple]))
    }
}
