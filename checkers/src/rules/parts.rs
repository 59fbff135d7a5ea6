//! The parts of a staged position, of which it is the sum (the theorem `rewrite-parts`).
//!
//! The sets of letters that cells may come to hold are kept as planes too, in which a cell may lie in several sets.

use gameproof_certificates::Fault;

use super::families::Families;
use super::meter::Meter;
use super::planes::{Pairs, Planes, paired_with};
use super::rewrite::{ALL_LETTERS, Letters};
use crate::rulesets::{Bits, Word};

/// Splits positions, and keeps its lists from one to the next.
pub(super) struct Splitter<P: Planes> {
    /// Each family that has a possible rewrite, with the anchors of those.
    possible: Vec<(usize, P::Set)>,
    /// The links that effects make.
    links: Pairs<P::Set>,
    groups: Vec<Group<P::Set>>,
}

/// A connected set that the conditions of possible rewrites read.
struct Group<B> {
    /// The X and the Y of those conditions.
    letters: [Letters; 2],
    cells: B,
    /// The cells, and their neighbours whose sets meet Y.
    read: B,
    /// Those of the rewrites.
    keys: B,
}

impl<P: Planes> Default for Splitter<P> {
    fn default() -> Self {
        Splitter { possible: Vec::new(), links: Vec::new(), groups: Vec::new() }
    }
}

impl<P: Planes> Splitter<P> {
    /// Each connected set of linked cells, or a key alone, gives one part. It keeps those cells, and all that they read.
    #[inline]
    pub fn split(
        &mut self,
        families: &Families<P>,
        position: &P,
        meter: &mut Meter,
        parts: &mut Vec<P>,
    ) -> Result<(), Fault> {
        let sets = self.find_possible(families, position, meter)?;
        meter.step(2 * families.cost)?;
        let changeable = self.changeable(families, &sets);
        let (keys, tested) = self.link(families, &sets, changeable);
        self.read_conditions(families, &sets, meter)?;
        // A changeable cell that a rewrite reads is linked with its key, so only the others need to be added.
        let reads_more = !(tested & !changeable).is_empty() || !self.groups.is_empty();
        let mut rest = keys | changeable;
        while let Some(first) = rest.least() {
            let linked = self.linked_with(first, rest, changeable, meter)?;
            rest = rest & !linked;
            let kept = if reads_more { linked | self.read_from(families, linked, meter)? } else { linked };
            let mut part = position.clone();
            part.change_each(|plane| plane & kept);
            parts.push(part);
        }
        Ok(())
    }

    /// Cuts a position wherever no rewrite at all joins two cells that are not void. That is far quicker than finding the
    /// possible rewrites, and without conditions the parts of the position are just those of these pieces.
    pub fn cut(
        &mut self,
        families: &Families<P>,
        position: &P,
        meter: &mut Meter,
        pieces: &mut Vec<P>,
    ) -> Result<(), Fault> {
        let mut rest = position.holding(ALL_LETTERS);
        meter.step(Families::<P>::SET_COST * families.reach.len())?;
        self.groups.clear();
        self.links.clear();
        self.links
            .extend(families.reach.iter().map(|&(distance, lesser)| (distance, lesser & rest & rest >> distance)));
        while let Some(first) = rest.least() {
            let linked = self.linked_with(first, rest, P::Set::none(), meter)?;
            rest = rest ^ linked;
            pieces.push_mut(position.clone()).change_each(|plane| plane & linked);
        }
        Ok(())
    }

    /// Each family that has a possible rewrite, with the anchors of those.
    pub fn possible(
        &mut self,
        families: &Families<P>,
        position: &P,
        meter: &mut Meter,
    ) -> Result<&[(usize, P::Set)], Fault> {
        self.find_possible(families, position, meter).map(|_| &self.possible[..])
    }

    /// A rewrite is possible if each of its tests accepts a member of its cell's set. It then adds to each set what its
    /// effect makes of the members. Repeats until nothing is added, and returns the sets.
    #[inline]
    fn find_possible(&mut self, families: &Families<P>, position: &P, meter: &mut Meter) -> Result<P, Fault> {
        let mut sets = position.clone();
        loop {
            meter.step(families.cost)?;
            self.possible.clear();
            let mut has_grown = false;
            for (place, family) in families.all.iter().enumerate() {
                let anchors = family.passing(&sets);
                if anchors.is_empty() {
                    continue;
                }
                self.possible.push((place, anchors));
                for &[offset, old, new] in &family.writes {
                    let sets = sets.as_mut();
                    let grown = sets[new] | sets[old] & anchors << offset;
                    has_grown |= grown != sets[new];
                    sets[new] = grown;
                }
            }
            if !has_grown {
                return Ok(sets);
            }
        }
    }

    /// A cell is changeable if the effect of some possible rewrite takes a member of its set to another letter.
    #[inline]
    fn changeable(&self, families: &Families<P>, sets: &P) -> P::Set {
        let mut changeable = P::Set::none();
        for &(place, anchors) in &self.possible {
            for touch in families.all[place].touches() {
                changeable = changeable | anchors << touch.offset & sets.holding(touch.changed);
            }
        }
        changeable
    }

    /// A possible rewrite links its key with each cell that it may change, and with each changeable cell that it tests.
    /// Returns the keys, and the cells that a rewrite tests beside its key.
    #[inline]
    fn link(&mut self, families: &Families<P>, sets: &P, changeable: P::Set) -> (P::Set, P::Set) {
        let (mut keys, mut tested) = (P::Set::none(), P::Set::none());
        self.links.clear();
        self.links.extend(families.distances.iter().map(|&distance| (distance, P::Set::none())));
        for &(place, anchors) in &self.possible {
            let family = &families.all[place];
            keys = keys | anchors << family.key;
            let mut link = |offset: usize, place: usize, cells: P::Set| {
                let lesser = if offset > family.key { cells >> (offset - family.key) } else { cells };
                self.links[place].1 = self.links[place].1 | lesser;
            };
            for test in family.tests.iter().filter(|test| test.offset != family.key) {
                let cells = anchors << test.offset;
                tested = tested | cells;
                link(test.offset, test.link, cells & changeable);
            }
            for total in &family.totals {
                link(total.offset, total.link, anchors << total.offset & sets.holding(total.changed));
            }
        }
        self.links.retain(|(_, lesser)| !lesser.is_empty());
        (keys, tested)
    }

    /// A condition (c, X, Y) reads the connected set of cells whose sets meet X that holds c, and each neighbour of that
    /// whose set meets Y.
    #[inline]
    fn read_conditions(&mut self, families: &Families<P>, sets: &P, meter: &mut Meter) -> Result<(), Fault> {
        self.groups.clear();
        for &(place, anchors) in &self.possible {
            let family = &families.all[place];
            for condition in &family.conditions {
                let letters = [condition.group, condition.liberty];
                let mut rest = anchors << condition.cell & sets.holding(condition.group);
                meter.step(Families::<P>::SET_COST)?;
                while let Some(cell) = rest.least() {
                    meter.step(4 * Families::<P>::SET_COST + self.groups.len())?;
                    let group =
                        match self.groups.iter().rposition(|group| group.letters == letters && group.cells.has(cell)) {
                            Some(place) => &mut self.groups[place],
                            None => {
                                let [cells, liberties] =
                                    families.group_and_liberties::<true>(condition, cell, sets, meter)?;
                                self.groups.push_mut(Group {
                                    letters,
                                    cells,
                                    read: cells | liberties,
                                    keys: P::Set::none(),
                                })
                            }
                        };
                    group.keys = group.keys | (rest & group.cells) >> condition.cell << family.key;
                    rest = rest & !group.cells;
                }
            }
        }
        Ok(())
    }

    /// The connected set of linked cells that holds `first`. It lies within `rest`.
    #[inline]
    fn linked_with(&self, first: usize, rest: P::Set, changeable: P::Set, meter: &mut Meter) -> Result<P::Set, Fault> {
        let mut linked = self.run_from(first);
        while linked != rest {
            meter.step(Families::<P>::SET_COST * (1 + self.links.len() + self.groups.len()))?;
            let mut grown = linked | paired_with(linked, &self.links);
            // Its keys are linked with each other only through a changeable cell that they read.
            for group in self.groups.iter().filter(|group| group.read.meets(changeable)) {
                let joined = group.keys | group.read & changeable;
                if joined.meets(grown) {
                    grown = grown | joined;
                }
            }
            if grown == linked {
                break;
            }
            linked = grown;
        }
        Ok(linked)
    }

    /// The cells from `first` on, for as long as each is linked with the next. On a strip that saves most of the search.
    #[inline]
    fn run_from(&self, first: usize) -> P::Set {
        let to_next = self.links.iter().find(|(distance, _)| *distance == 1);
        let further = to_next.and_then(|&(_, lesser)| (!lesser >> first).least()).unwrap_or(0);
        !P::Set::none() >> (P::Set::WIDTH - 1 - further) << first
    }

    /// Every cell that is read by a possible rewrite whose key is among `linked`.
    fn read_from(&self, families: &Families<P>, linked: P::Set, meter: &mut Meter) -> Result<P::Set, Fault> {
        meter.step(families.cost + Families::<P>::SET_COST * self.groups.len())?;
        let mut read = P::Set::none();
        for &(place, anchors) in &self.possible {
            let family = &families.all[place];
            let anchors = anchors & linked >> family.key;
            read = family.tests.iter().fold(read, |read, test| read | anchors << test.offset);
        }
        let own = self.groups.iter().filter(|group| group.keys.meets(linked));
        Ok(own.fold(read, |read, group| read | group.read))
    }
}
