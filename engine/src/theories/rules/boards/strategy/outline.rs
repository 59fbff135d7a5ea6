//! Sums in outline: their keys, and what may tell how good they are. Outlines add, which is far quicker than sums do.

use super::keys::Key;
use super::state::{Part, State};
use super::values::{Addend, in_moves};
use super::winning::Scout;
use crate::foundation::Result;
use crate::theories::rules::boards::planes::Planes;
use crate::theories::rulesets::Word;

const MOST_SLOT_BITS: u32 = 17;

#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    /// It is wrong if two components cancel that are their own negatives.
    pub key: Key,
    // The sum of the means and the highest temperature, in the units of `in_moves`.
    pub mean: i16,
    pub temperature: i16,
    pub ups: i8,
    /// The cells of the open parts.
    pub open: u8,
    /// That of the open part that has been moved in.
    pub symmetry: Symmetry,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Symmetry {
    #[default]
    None,
    /// A half turn keeps its cells, and moves each of them. So most moves can be answered by their images.
    Mirrored,
    Other,
}

impl Symmetry {
    /// That of the cells of a part which some symmetry keeps.
    pub fn of<B: Word>(cells: B) -> Symmetry {
        let is_mirrored = cells.count().is_multiple_of(2) && cells.reversed().settled() == cells.settled();
        if is_mirrored { Symmetry::Mirrored } else { Symmetry::Other }
    }
}

/// A lossy cache of the outlines of pieces, and the pieces that wait to be looked up in it.
pub(super) struct Outlines<B> {
    /// Each with 64 bits of the hash of its piece.
    slots: Vec<(u64, Outline)>,
    waiting: Vec<Waiting>,
    /// Those of the waiting pieces, one after the other.
    planes: Vec<B>,
}

struct Waiting {
    candidate: usize,
    hash: [u64; 2],
    is_negated: bool,
}

impl Outline {
    #[inline(always)]
    pub fn plus(self, other: Outline) -> Outline {
        Outline {
            key: self.key + other.key,
            mean: self.mean.saturating_add(other.mean),
            temperature: self.temperature.max(other.temperature),
            ups: self.ups.saturating_add(other.ups),
            open: self.open.saturating_add(other.open),
            ..self
        }
    }

    #[inline]
    pub fn of_addend(addend: Addend) -> Outline {
        let (key, mean, temperature, ups) = match addend {
            Addend::Atom(atom) => (Key::of_atom(atom), atom.number, 0, atom.ups.clamp(-64, 64) as i8),
            Addend::Value(value) => (value.key(), value.mean(), value.temperature(), value.ups()),
        };
        Outline {
            key,
            mean: in_moves(mean.into()),
            temperature: in_moves(temperature.into()),
            ups,
            ..Outline::default()
        }
    }

    /// The negative of a state, perhaps without the component at one place among its parts, its values and its atom.
    #[inline]
    pub fn of_negative<B: Word>(state: &State<B>, without: Option<usize>) -> Outline {
        let part = |part: &Part<B>| Outline { key: part.key(true), open: part.cells() as u8, ..Outline::default() };
        let addends = state.values.iter().map(|&value| Addend::Value(value)).chain([Addend::Atom(state.atom)]);
        let all = state.parts.iter().map(part).chain(addends.map(|it| Outline::of_addend(it.negated_if(true))));
        all.enumerate()
            .filter(|&(place, _)| Some(place) != without)
            .fold(Outline::default(), |sum, (_, it)| sum.plus(it))
    }
}

impl<B: Word> Outlines<B> {
    pub fn new(cells: u32) -> Self {
        let slots = vec![Default::default(); 1 << (cells / 2 + 4).min(MOST_SLOT_BITS)];
        Outlines { slots, waiting: Vec::new(), planes: Vec::new() }
    }

    /// Notes that a candidate lacks the outline of a piece that is its own least image, or of its negative.
    #[inline(always)]
    pub fn add_later(&mut self, candidate: usize, piece: &[B], hash: [u64; 2], is_negated: bool) {
        self.waiting.push(Waiting { candidate, hash: hash.map(|half| half ^ u64::from(is_negated)), is_negated });
        self.planes.extend_from_slice(piece);
    }
}

impl<B: Word> Scout<'_, '_, B> {
    /// Adds the outlines of the waiting pieces to their candidates.
    pub fn add_waiting(&mut self) -> Result<()> {
        let (Outlines { slots, waiting, planes }, arena) = (&mut self.outlines, self.arena);
        let (mask, width) = (slots.len() - 1, arena.search.setting.in_play.len());
        // In a loop of their own, the look-ups miss the cache side by side.
        std::hint::black_box(waiting.iter().fold(0, |all, piece| all | slots[piece.hash[0] as usize & mask].0));
        for (number, Waiting { candidate, hash: [place, tag], is_negated }) in waiting.drain(..).enumerate() {
            let slot = &mut slots[place as usize & mask];
            if slot.0 != tag {
                let (piece, mut negative) = (Planes::from_slice(&planes[number * width..][..width]), State::zero());
                arena.add_position(&mut self.worker, &mut negative, &piece, !is_negated, arena.valued, &mut |_| ())?;
                *slot = (tag, Outline::of_negative(&negative, None));
            }
            self.candidates[candidate].next = self.candidates[candidate].next.plus(slot.1);
        }
        planes.clear();
        Ok(())
    }
}
