//! Guesses which moves win, and at what cost. Only the order of the search depends on it.

use super::glance::Candidate;
use super::moves::Move;
use super::outline::{Outline, Symmetry};
use super::state::{Sign, State};
use super::values::MOVE;
use super::winning::Scout;
use crate::foundation::Result;
use crate::theories::rulesets::Word;
use crate::theories::short::Side;

/// What each thing counts against a move, where a free move of the opponent counts 1. They were tuned on boards of 16 to
/// 64 cells.
struct Weights {
    open_cell: f32,
    move_of_opponent: f32,
    own_move: f32,
    up: f32,
}

/// A move should leave the mover more moves than the opponent, and both few, so that the proof is short.
const PARTIZAN: Weights = Weights { open_cell: 0.1, move_of_opponent: 0.7, own_move: -0.35, up: 0.3 };

/// Nothing foretells who wins an impartial position, so the smallest are tried first.
const IMPARTIAL: Weights = Weights { open_cell: 1., move_of_opponent: 0.3, own_move: 0., up: 0. };

/// An impartial position is most often lost if each move can be mirrored. Any other symmetry still halves the work.
const MIRRORED: f32 = -20.;
const SYMMETRIC: f32 = -2.;

/// Where parts can be cut, so many candidates are weighed again by their cuts, and more while none of them looks good.
const SHORTLIST: [usize; 2] = [8, 24];
/// What the first guess then still counts for.
const FIRST_GUESS: f32 = 0.1;

impl<'a, B: Word> Scout<'_, 'a, B> {
    /// Sorts the candidates from `start` on, with the most promising first.
    pub fn order(&mut self, state: &State<'a, B>, start: usize) -> Result<()> {
        if self.candidates.len() <= start + 1 {
            return Ok(());
        }
        let arena = self.arena;
        let weights = if arena.search.setting.is_impartial { IMPARTIAL } else { PARTIZAN };
        let mobility = |planes: &[B], sign: Sign| -> f32 {
            let mover = sign.player(Side::Left);
            let of_family = arena.search.families.all.iter().map(|family| {
                let count = |side: Side, weight: f32| if family.players.has(side) { weight } else { 0. };
                let weight = count(mover, weights.own_move) + count(mover.opponent(), weights.move_of_opponent);
                weight * family.passing(planes).count() as f32
            });
            of_family.sum()
        };
        let of_parts: smallvec::SmallVec<[f32; 4]> =
            state.parts.iter().map(|part| mobility(&part.planes, part.sign)).collect();
        for candidate in &mut self.candidates[start..] {
            let Outline { key, mean, temperature, ups, open, symmetry } = candidate.next;
            let mut promise = (f32::from(mean) + f32::from(temperature)) / f32::from(MOVE);
            promise += weights.open_cell * f32::from(open) + weights.up * f32::from(ups);
            if let Move::Part { place, family, anchor } = candidate.one {
                let part = &state.parts[usize::from(place)];
                promise += mobility(&arena.follower(part, family, anchor), part.sign) - of_parts[usize::from(place)];
                if !arena.search.setting.is_impartial {
                    candidate.surroundings = arena.patterns.surroundings(&part.planes, family, anchor.into());
                } else if symmetry != Symmetry::None {
                    promise += if symmetry == Symmetry::Mirrored && key.star == 0 { MIRRORED } else { SYMMETRIC };
                }
            }
            candidate.promise = promise + arena.patterns.weight(candidate.surroundings);
        }
        sort(&mut self.candidates[start..]);
        if arena.cuts.is_empty() || state.parts.is_empty() { Ok(()) } else { self.order_by_cuts(state, start) }
    }

    /// Sorts the first candidates by what the mover could get by cuts. The patterns learn to foresee that.
    fn order_by_cuts(&mut self, state: &State<'a, B>, start: usize) -> Result<()> {
        let (first, mut end, mut best) = (self.candidates[start], start, f32::NEG_INFINITY);
        for place in start..self.candidates.len() {
            let Candidate { one, next, promise, .. } = self.candidates[place];
            if end - start >= SHORTLIST[usize::from(best <= 0.)] {
                break;
            }
            if self.candidates[start..end].iter().all(|earlier| earlier.next.key != next.key) {
                let margin = self.margin_after(state, one)?;
                best = best.max(margin);
                self.candidates[place].promise = FIRST_GUESS * promise - margin;
                self.candidates.swap(end, place);
                end += 1;
            }
        }
        sort(&mut self.candidates[start..end]);
        if first.one != self.candidates[start].one {
            self.arena.patterns.prefer(&self.candidates[start], &first, 1.);
        }
        Ok(())
    }
}

fn sort(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by(|a, b| a.promise.total_cmp(&b.promise));
}
