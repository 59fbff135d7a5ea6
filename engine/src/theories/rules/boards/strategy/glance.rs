//! A quick look at the moves of a state, for one that is known to win. It finds each follower only in outline.
//!
//! A large piece is taken to be one part. If it is not, its key belongs to no state, and only a look-up is lost.

use std::sync::atomic::Ordering::Relaxed;

use super::keys::{Key, mixed};
use super::moves::Move;
use super::outline::{Outline, Symmetry};
use super::patterns::Surroundings;
use super::state::{Part, State};
use super::table::Work;
use super::values::Addend;
use super::winning::Scout;
use crate::foundation::Result;
use crate::theories::rules::boards::planes::{Planes, Position, occupied};
use crate::theories::rulesets::Word;
use crate::theories::short::Side;

/// The table is asked about so many candidates at a time: enough for its misses to overlap, and few enough to stop early.
const BATCH: usize = 8;

/// A move, with the state that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub one: Move,
    pub next: Outline,
    pub surroundings: Surroundings,
    /// The least is tried first.
    pub promise: f32,
}

/// How far the table has been asked about the candidates of one state.
pub(super) struct Sifting {
    /// The candidates before this place are undecided.
    sifted: usize,
    /// The move to the lost state that took the least work.
    best: Option<(Work, Move)>,
    enough: Work,
}

impl Sifting {
    fn is_done(&self) -> bool {
        self.best.is_some_and(|(work, _)| work <= self.enough)
    }
}

/// Offers the moves in the part at a place, given the outline of the negative of all the rest.
pub(super) type Glance<B> = fn(&mut Scout<B>, &Part<B>, u16, Outline, &mut Sifting) -> Result<()>;

/// The quickest way for a stage with so many letters in play. Each is compiled apart, so only the common ones have one.
pub(super) fn glance_for<B: Word>(letters: usize) -> Glance<B> {
    match letters {
        1 => at_part::<B, [B; 1]>,
        2 if const { B::BITS == 64 } => at_part::<B, [B; 2]>,
        3 if const { B::BITS == 64 } => at_part::<B, [B; 3]>,
        _ => at_part::<B, Planes<B>>,
    }
}

impl<'a, B: Word> Scout<'_, 'a, B> {
    /// The move to the known lost state of the least work, or the first to one of at most `enough`. If there is none,
    /// the moves to undecided states have been added to `candidates`.
    pub fn glance(&mut self, state: &State<'a, B>, enough: Work) -> Result<Option<(Work, Move)>> {
        let (parts, values) = (&state.parts, &state.values);
        let mut sifting = Sifting { sifted: self.candidates.len(), best: None, enough };
        self.arena.tables.budget.room_for::<Candidate>(state.atom.star as usize)?;
        let mut rest = None;
        for (option, atom) in (0..).zip(state.atom.options()) {
            let rest = rest.get_or_insert_with(|| Outline::of_negative(state, Some(parts.len() + values.len())));
            self.offer(Move::Atom { option }, rest.plus(Outline::of_addend(Addend::Atom(atom.negative()))));
        }
        for (place, value) in state.different_values() {
            let rest = Outline::of_negative(state, Some(parts.len() + usize::from(place)));
            for (option, &node) in (0..).zip(value.left_options(&self.worker)) {
                let negative = self.arena.values.addend(&mut self.worker, node)?.negated_if(true);
                self.offer(Move::Value { place, option }, rest.plus(Outline::of_addend(negative)));
            }
        }
        for (place, part) in state.different_parts() {
            if !sifting.is_done() {
                (self.arena.glance)(self, part, place, Outline::of_negative(state, Some(place.into())), &mut sifting)?;
            }
        }
        self.sift(&mut sifting).map(|()| sifting.best)
    }

    #[inline(always)]
    fn offer(&mut self, one: Move, next: Outline) {
        self.candidates.push(Candidate { one, next, surroundings: None, promise: 0. });
    }

    /// Takes out those of the latest candidates that are decided.
    #[inline(never)]
    fn sift(&mut self, sifting: &mut Sifting) -> Result<()> {
        self.add_waiting()?;
        let (table, latest) = (&self.arena.table, sifting.sifted..self.candidates.len());
        self.worker.tick(16 * latest.len())?;
        table.fetch(self.candidates[latest.clone()].iter().map(|candidate| candidate.next.key));
        for place in latest {
            let candidate = self.candidates[place];
            let fact = table.get(candidate.next.key);
            if let Some(lost) = fact.filter(|it| !it.is_won && sifting.best.is_none_or(|(work, _)| it.work < work)) {
                sifting.best = Some((lost.work, candidate.one));
            }
            self.candidates[sifting.sifted] = candidate;
            sifting.sifted += usize::from(fact.is_none());
        }
        self.candidates.truncate(sifting.sifted);
        Ok(())
    }
}

fn at_part<B: Word, P: Position<B>>(
    scout: &mut Scout<B>,
    part: &Part<B>,
    place: u16,
    rest: Outline,
    sifting: &mut Sifting,
) -> Result<()> {
    let (arena, position, mover) = (scout.arena, P::of(&part.planes), part.sign.player(Side::Left));
    let (search, cells) = (arena.search, occupied(position.as_ref()));
    let largest_split = if arena.splits_exactly.load(Relaxed) { u32::MAX } else { arena.valued };
    for (number, family) in search.families.of(mover) {
        for (anchor, follower) in search.families.play(family, &position) {
            let mut next = rest;
            search.families.pieces_after(
                cells,
                occupied(follower.as_ref()),
                #[inline(always)]
                |cells| {
                    let (mut piece, size) = (follower.within(cells), cells.count());
                    let least = search.images.make_least(&mut piece);
                    let has_sign = !(search.setting.is_impartial | least.is_own_negative);
                    let (hash, is_negated) =
                        (mixed(piece.as_ref()), has_sign & (least.exchanges == (mover == Side::Right)));
                    if size > largest_split {
                        next.key = next.key + Key::of(hash, is_negated);
                        next.open = next.open.saturating_add(size as u8);
                        if least.is_symmetric {
                            next.symmetry = Symmetry::of(cells);
                        }
                    } else {
                        scout.outlines.add_later(scout.candidates.len(), piece.as_ref(), hash, is_negated);
                    }
                },
            );
            scout.offer(Move::Part { place, family: number, anchor: anchor as u8 }, next);
            if scout.candidates.len() >= sifting.sifted + BATCH {
                scout.sift(sifting)?;
                if sifting.is_done() {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}
