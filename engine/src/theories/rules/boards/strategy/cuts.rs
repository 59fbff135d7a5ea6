//! Giving up moves: whether a player wins a state after she has cut all its open parts into pieces.

use smallvec::SmallVec;

use super::arena::Arena;
use super::cutter::{Cutter, Pieces, Worth};
use super::moves::{Move, Used};
use super::state::{Part, Sign, State};
use super::values::MOVE;
use super::winning::Scout;
use crate::foundation::Result;
use crate::theories::rules::boards::planes::{Position, occupied};
use crate::theories::rulesets::Word;
use crate::theories::short::{Side, Worker};

// The most cells of a piece: in a proof, near the start where states are few, and in a guess.
const PIECE: u32 = 14;
const PIECE_AT_START: u32 = 19;
const PIECE_IN_GUESS: u32 = 12;

impl<'s, 'a, B: Word> Scout<'s, 'a, B> {
    /// The pieces that `winner` does best to cut each part into, if she then wins.
    pub fn winning_cuts(&mut self, state: &State<'a, B>, winner: Side) -> Result<Option<Vec<Pieces<B>>>> {
        let arena = self.arena;
        if arena.cuts.is_empty() || state.parts.is_empty() {
            return Ok(None);
        }
        let is_at_start = state.parts.iter().map(Part::cells).sum::<u32>() + 2 >= arena.cells;
        let largest = if is_at_start { PIECE_AT_START } else { PIECE };
        let worth = self.worth(state, winner, largest)?;
        // Left is to move, and so may gain as much as the temperature. One more unit allows for rounding.
        if worth.mean < if winner == Side::Left { -1 - i16::from(worth.temperature) } else { 0 } {
            return Ok(None);
        }
        let (mut rest, mut chosen) = (State { parts: SmallVec::new(), ..state.clone() }, Vec::new());
        for part in &state.parts {
            let pieces = self.cutter(part, winner, largest).pieces(occupied(&part.planes))?;
            arena.add_pieces(&mut self.worker, &mut rest, part, &pieces, &mut |_| ())?;
            chosen.push(pieces);
        }
        Ok((self.is_won(&rest)? == (winner == Side::Left)).then_some(chosen))
    }

    /// About how many moves Left is ahead after one of her moves, if she then cuts and Right goes on.
    pub fn margin_after(&mut self, state: &State<'a, B>, one: Move) -> Result<f32> {
        let mut next = state.clone();
        if let Move::Part { place, family, anchor } = one {
            // The follower need not be split, since it will be cut.
            let part = &mut next.parts[usize::from(place)];
            part.planes = self.arena.follower(part, family, anchor);
        } else {
            next = self.arena.after(&mut self.worker, state, one, &mut |_| ())?.negated();
        }
        let Worth { mean, temperature } = self.worth(&next, Side::Left, PIECE_IN_GUESS)?;
        Ok((f32::from(mean) - f32::from(temperature) / 2.) / f32::from(MOVE))
    }

    fn worth(&mut self, state: &State<'a, B>, owner: Side, largest: u32) -> Result<Worth> {
        let mut sum = Worth::of(if owner == Side::Left { state.mean() } else { -state.mean() }, state.temperature());
        for part in &state.parts {
            sum = sum.plus(self.cutter(part, owner, largest).worth(occupied(&part.planes))?);
        }
        Ok(sum)
    }

    fn cutter<'c>(&'c mut self, part: &'c Part<B>, player: Side, largest: u32) -> Cutter<'c, 's, B> {
        let (Arena { cuts, search, .. }, owner) = (self.arena, part.sign.player(player));
        Cutter {
            cuts,
            worths: &mut self.worths,
            search,
            worker: &mut self.worker,
            position: &part.planes,
            owner,
            largest,
        }
    }
}

impl<'a, B: Word> Arena<'a, B> {
    /// Adds the pieces of a part to a state, with all their parts as values.
    pub fn add_pieces(
        &self,
        worker: &mut Worker,
        state: &mut State<'a, B>,
        part: &Part<B>,
        pieces: &[B],
        used: Used<B>,
    ) -> Result<()> {
        pieces.iter().try_for_each(|&cells| {
            let mut piece = part.planes.within(cells);
            self.search.images.sort_twins(&mut piece);
            self.add_position(worker, state, &piece, part.sign == Sign::Minus, u32::MAX, used)
        })
    }
}
