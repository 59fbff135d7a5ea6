//! What a strategy needs of a stage: the parts, the followers and the pieces of packed positions.

use std::ops::Range;

use gameproof_certificates::Fault;

use super::cuts::{self, Numbers};
use super::families::Families;
use super::least::Maps;
use super::meter::Meter;
use super::packed::{Packing, Sign};
use super::parts::Splitter;
use super::planes::Planes;
use super::rewrite::ALL_LETTERS;
use super::staged::Setting;
use super::worth::missing_position;
use crate::short::{Game, Stated, Steps};
use crate::side::Side;

/// A stage, however its positions are stored. Every position here is packed, and every list is appended to.
pub(crate) trait Played {
    /// The length of a packed position.
    fn width(&self) -> usize;
    fn is_impartial(&self) -> bool;
    /// The position that has these letters in these different cells, and is void elsewhere.
    fn packed(&self, contents: &[(usize, u8)], sign: Sign) -> Vec<u64>;
    /// The least images of the parts of a position. Those with at most `valued` cells are given by their values.
    fn parts(
        &mut self,
        position: &[u64],
        valued: usize,
        steps: &Steps,
        meter: &mut Meter,
        parts: &mut Parts,
    ) -> Result<(), Fault>;
    /// Counts the different positions after Left's moves in a part, with their twins sorted. Gives those at the wanted
    /// places in their increasing order, each with the sign of the part.
    fn followers(
        &mut self,
        part: &[u64],
        wanted: Range<usize>,
        meter: &mut Meter,
        followers: &mut Vec<u64>,
    ) -> Result<usize, Fault>;
    /// Reads the cuts by which the winner gives up moves in a part. Gives the pieces, each with the sign of the part.
    fn pieces(
        &mut self,
        part: &[u64],
        cuts: &mut Numbers,
        winner: Side,
        meter: &mut Meter,
        pieces: &mut Vec<u64>,
    ) -> Result<(), Fault>;
}

/// The parts of a position.
#[derive(Default)]
pub(crate) struct Parts {
    pub open: Vec<u64>,
    /// Each value, and whether the part is its negative.
    pub valued: Vec<(Game, bool)>,
}

pub(super) struct Playing<'a, P: Planes> {
    setting: &'a Setting,
    families: &'a Families<P>,
    maps: &'a Maps<P>,
    stated: &'a Stated<P>,
    packing: Packing,
    splitter: Splitter<P>,
    /// Room for the parts or the followers of one position, and for its pieces.
    positions: Vec<P>,
    pieces: Vec<P::Set>,
}

impl<'a, P: Planes> Playing<'a, P> {
    pub fn new(setting: &'a Setting, families: &'a Families<P>, maps: &'a Maps<P>, stated: &'a Stated<P>) -> Self {
        let packing = Packing::new(setting);
        let (splitter, positions, pieces) = Default::default();
        Playing { setting, families, maps, stated, packing, splitter, positions, pieces }
    }
}

impl<P: Planes> Played for Playing<'_, P> {
    fn width(&self) -> usize {
        self.packing.width()
    }

    fn is_impartial(&self) -> bool {
        self.setting.impartial
    }

    fn packed(&self, contents: &[(usize, u8)], sign: Sign) -> Vec<u64> {
        let (mut position, mut packed) = (P::void(self.setting.in_play.len()), Vec::new());
        contents.iter().for_each(|&(cell, letter)| position.toggle(cell, letter));
        self.packing.pack(&position, sign, &mut packed);
        packed
    }

    fn parts(
        &mut self,
        packed: &[u64],
        valued: usize,
        steps: &Steps,
        meter: &mut Meter,
        parts: &mut Parts,
    ) -> Result<(), Fault> {
        let (mut position, is_negative) = (self.packing.unpack::<P>(packed), Sign::of(packed) == Sign::Minus);
        self.maps.sort_twins(&mut position);
        self.positions.clear();
        self.splitter.split(self.families, &position, meter, &mut self.positions)?;
        meter.step((1 + self.positions.len()) * self.maps.cost * Families::<P>::SET_COST)?;
        for part in self.positions.drain(..) {
            let (least, exchange, both) = self.maps.least_image(part);
            if self.packing.count(least.holding(ALL_LETTERS)) <= valued {
                let value = self.stated.get(&least, steps.earlier()).ok_or_else(missing_position)?;
                parts.valued.push((value, exchange != is_negative));
            } else if self.setting.impartial || both {
                self.packing.pack(&least, Sign::Either, &mut parts.open);
            } else {
                let sign = if exchange != is_negative { Sign::Minus } else { Sign::Plus };
                self.packing.pack(&least, sign, &mut parts.open);
            }
        }
        Ok(())
    }

    fn followers(
        &mut self,
        part: &[u64],
        wanted: Range<usize>,
        meter: &mut Meter,
        followers: &mut Vec<u64>,
    ) -> Result<usize, Fault> {
        let (position, mover) = (self.packing.unpack::<P>(part), in_part(Side::Left, part));
        let sorting = if self.maps.has_twins() { self.maps.cost * Families::<P>::SET_COST } else { 0 };
        self.positions.clear();
        self.families.moves(&position, Some(mover), meter, |_, follower, meter| {
            self.maps.sort_twins(self.positions.push_mut(follower.clone()));
            meter.step(sorting + 8 * part.len())
        })?;
        // Most moves take a letter away, so a later cell gives a lesser follower.
        self.positions.reverse();
        self.positions.sort_unstable_by(P::order);
        self.positions.dedup();
        for follower in self.positions.iter().take(wanted.end).skip(wanted.start) {
            self.packing.pack(follower, Sign::of(part), followers);
        }
        Ok(self.positions.len())
    }

    fn pieces(
        &mut self,
        part: &[u64],
        cuts: &mut Numbers,
        winner: Side,
        meter: &mut Meter,
        pieces: &mut Vec<u64>,
    ) -> Result<(), Fault> {
        let (position, loser) = (self.packing.unpack::<P>(part), in_part(winner.opponent(), part));
        let (families, cells) = (self.families, position.holding(ALL_LETTERS));
        cuts::read_pieces(cells, cuts, &mut self.pieces)?;
        ensure!(!self.setting.ground.has_conditions, "cut", "the stage has conditions");
        let possible = self.splitter.possible(families, &position, meter)?;
        for &piece in &self.pieces {
            meter.step(2 * families.cost + self.packing.count(cells) * Families::<P>::SET_COST)?;
            for &(place, anchors) in possible {
                cuts::confirm_given_up(&families.all[place], anchors, [piece, cells ^ piece], loser)?;
            }
            let mut position = position.clone();
            position.change_each(|plane| plane & piece);
            self.packing.pack(&position, Sign::of(part), pieces);
        }
        Ok(())
    }
}

/// In a part with the sign `-`, the players of the rewrites are exchanged.
fn in_part(player: Side, part: &[u64]) -> Side {
    if Sign::of(part) == Sign::Minus { player.opponent() } else { player }
}
