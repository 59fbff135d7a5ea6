//! The rewrites of a stage, grouped so that many are tested at once, and the moves that they give.

use gameproof_certificates::{Budget, Fault};

use super::image::Ground;
use super::meter::Meter;
use super::planes::{Pairs, Planes, paired_with};
use super::rewrite::{Condition, Effect, Letters, Players, Rewrite, VOID, holds};
use crate::rulesets::{Bits, Word};
use crate::side::Side;
use crate::table;
use crate::table::Table;

/// Each rewrite of a stage is in exactly one family.
pub(super) struct Families<P: Planes> {
    pub all: Vec<Family<P::Set>>,
    /// Every distance between a key and another cell of its rewrite.
    pub distances: Vec<usize>,
    /// The pairs of a key and another cell of its rewrite.
    pub reach: Pairs<P::Set>,
    /// Whether some rewrite changes a letter to one in play.
    pub writes: bool,
    /// About how many steps it takes to go through the effects of all families once.
    pub cost: usize,
    neighbours: Pairs<P::Set>,
}

/// Rewrites that differ only by a shift of the cells' numbers. Its cells are counted from the *anchor*, the least of them.
pub(super) struct Family<B> {
    pub anchors: B,
    pub players: Players,
    pub key: usize,
    pub tests: Vec<Touch>,
    pub totals: Vec<Touch>,
    pub conditions: Vec<Condition>,
    /// Each cell and letter that an effect changes to a letter in play, with that letter.
    pub writes: Vec<[usize; 3]>,
    /// For each letter up to the last that an effect changes, the cells at which it is changed.
    takes: Vec<B>,
}

/// The effect of a family on one cell.
pub(super) struct Touch {
    pub offset: usize,
    accepted: Letters,
    pub changed: Letters,
    /// The place among the `distances` of its distance from the key.
    pub link: usize,
}

impl<P: Planes> Families<P> {
    /// The steps that one operation on a set of cells takes.
    pub const SET_COST: usize = P::Set::WIDTH / 64;

    pub fn new(ground: &Ground, budget: &Budget) -> Result<Families<P>, Fault> {
        let (mut all, mut distances, mut places) = (Vec::new(), Vec::new(), Table::<_, usize>::default());
        for (key, rewrites) in ground.by_key.iter().enumerate() {
            for (rewrite, players) in rewrites {
                budget.step(4 * rewrite.cost())?;
                let (anchor, lowered) = lowered(rewrite);
                let shape = (lowered, *players);
                let place = places.get(&shape).copied().unwrap_or(all.len());
                if place == all.len() {
                    all.push(Family::<P::Set>::new(&shape.0, key - anchor, *players, &mut distances));
                    table::insert(&mut places, shape, place, budget)?;
                }
                all[place].anchors = all[place].anchors | P::Set::only(anchor);
            }
        }
        let writes = all.iter().any(|family| !family.writes.is_empty());
        let cost = all.iter().map(|family| 2 * family.touches().count() + family.writes.len()).sum::<usize>();
        let cost = Self::SET_COST * (1 + cost);
        let mut reach: Pairs<P::Set> = distances.iter().map(|&distance| (distance, P::Set::none())).collect();
        for (family, touch) in all.iter().flat_map(|family| family.touches().map(move |touch| (family, touch))) {
            reach[touch.link].1 = reach[touch.link].1 | family.anchors << touch.offset.min(family.key);
        }
        reach.retain(|&(distance, _)| distance > 0);
        Ok(Families { all, distances, reach, writes, cost, neighbours: neighbours(ground, budget)? })
    }

    /// Visits the position after each move, with the players who have that move. A `mover` leaves out the others' moves.
    #[inline]
    pub fn moves(
        &self,
        position: &P,
        mover: Option<Side>,
        meter: &mut Meter,
        mut visit: impl FnMut(Players, &P, &mut Meter) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        meter.step(self.cost)?;
        let mut follower = position.clone();
        for family in self.all.iter().filter(|family| mover.is_none_or(|side| family.players.has(side))) {
            for anchor in family.passing(position).members() {
                meter.step(Self::SET_COST + family.tests.len() + family.totals.len())?;
                family.apply(anchor, position, &mut follower);
                if family.conditions.is_empty() || self.conditions_hold(family, anchor, &follower, meter)? {
                    visit(family.players, &follower, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Either the cell has no letter of X, or its connected set of such cells has a neighbour with a letter of Y.
    #[inline]
    fn conditions_hold(
        &self,
        family: &Family<P::Set>,
        anchor: usize,
        position: &P,
        meter: &mut Meter,
    ) -> Result<bool, Fault> {
        for condition in &family.conditions {
            let [group, liberties] =
                self.group_and_liberties::<false>(condition, anchor + condition.cell, position, meter)?;
            if !group.is_empty() && liberties.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The connected set of cells with a letter of X that holds `cell`, and its neighbours with one of Y.
    /// Unless `ALL` are wanted, the search ends at the first such neighbour.
    #[inline]
    pub fn group_and_liberties<const ALL: bool>(
        &self,
        condition: &Condition,
        cell: usize,
        position: &P,
        meter: &mut Meter,
    ) -> Result<[P::Set; 2], Fault> {
        let (alike, free) = (position.holding(condition.group), position.holding(condition.liberty));
        let mut group = P::Set::only(cell) & alike;
        loop {
            meter.step(Self::SET_COST * (1 + self.neighbours.len()))?;
            let around = paired_with(group, &self.neighbours);
            if (around & alike & !group).is_empty() || !ALL && around.meets(free) {
                return Ok([group, around & free]);
            }
            group = group | around & alike;
        }
    }
}

impl<B: Word> Family<B> {
    fn new(rewrite: &Rewrite, key: usize, players: Players, distances: &mut Vec<usize>) -> Family<B> {
        let (mut tests, mut totals, mut writes, mut takes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for &(offset, effect) in &rewrite.effects {
            let touches = if effect.is_test() { &mut tests } else { &mut totals };
            touches.push(Touch::new(offset, effect, key, distances));
            let written = |old: u8| effect.of(old).filter(|&new| new != old && new != VOID).map(|new| (old, new));
            writes.extend((0..VOID).filter_map(written).map(|(old, new)| [offset, old.into(), new.into()]));
            for letter in (0..VOID).filter(|&letter| holds(effect.changed(), letter)).map(usize::from) {
                takes.resize(takes.len().max(letter + 1), B::none());
                takes[letter].toggle(offset);
            }
        }
        Family {
            anchors: B::none(),
            players,
            key,
            tests,
            totals,
            conditions: rewrite.conditions.clone(),
            writes,
            takes,
        }
    }

    #[inline]
    pub fn touches(&self) -> impl Iterator<Item = &Touch> {
        self.tests.iter().chain(&self.totals)
    }

    /// Makes `follower` the position after the rewrite at an anchor that is [passing](Family::passing).
    #[inline]
    fn apply<P: Planes<Set = B>>(&self, anchor: usize, position: &P, follower: &mut P) {
        for (letter, (after, &before)) in follower.as_mut().iter_mut().zip(position.as_ref()).enumerate() {
            *after = self.takes.get(letter).map_or(before, |&taken| before & !(taken << anchor));
        }
        for &[offset, old, new] in &self.writes {
            if position.as_ref()[old].has(anchor + offset) {
                follower.as_mut()[new].toggle(anchor + offset);
            }
        }
    }

    /// The anchors at which each test accepts a letter of its cell.
    #[inline]
    pub fn passing<P: Planes<Set = B>>(&self, position: &P) -> B {
        let mut anchors = self.anchors;
        for test in &self.tests {
            anchors = anchors & position.holding(test.accepted) >> test.offset;
            if anchors.is_empty() {
                break;
            }
        }
        anchors
    }
}

impl Touch {
    fn new(offset: usize, effect: Effect, key: usize, distances: &mut Vec<usize>) -> Touch {
        let distance = offset.abs_diff(key);
        let link = distances.iter().position(|&known| known == distance).unwrap_or(distances.len());
        if link == distances.len() {
            distances.push(distance);
        }
        Touch { offset, accepted: effect.accepted(), changed: effect.changed(), link }
    }
}

/// The least cell of a rewrite, and the rewrite with its cells counted from there.
fn lowered(rewrite: &Rewrite) -> (usize, Rewrite) {
    let cells = rewrite.effects.iter().map(|(cell, _)| *cell);
    let anchor = cells.chain(rewrite.conditions.iter().map(|condition| condition.cell)).min().unwrap_or(0);
    let mut lowered = rewrite.clone();
    lowered.effects.iter_mut().for_each(|(cell, _)| *cell -= anchor);
    lowered.conditions.iter_mut().for_each(|condition| condition.cell -= anchor);
    (anchor, lowered)
}

fn neighbours<B: Word>(ground: &Ground, budget: &Budget) -> Result<Pairs<B>, Fault> {
    let mut pairs: Pairs<B> = (0..ground.board.len()).map(|distance| (distance, B::none())).collect();
    for (cell, neighbours) in ground.board.neighbours.iter().enumerate() {
        budget.step(16 + neighbours.len() as u64)?;
        neighbours.iter().filter(|&&other| other > cell).for_each(|other| pairs[other - cell].1.toggle(cell));
    }
    pairs.retain(|(_, lesser)| !lesser.is_empty());
    Ok(pairs)
}
