//! Splits a position by the moves that may still be played in it.

use smallvec::{SmallVec, smallvec};

use super::families::Families;
use super::planes::{Planes, occupied, union};
use crate::theories::rulesets::Word;

/// What some conditions read, and the keys of the rewrites that have them.
struct Reading<B> {
    keys: B,
    cells: B,
}

impl<B: Word> Families<B> {
    /// Visits the parts of a position.
    #[inline]
    pub fn parts(&self, position: &[B], mut visit: impl FnMut(Planes<B>)) {
        let grown;
        let may = if self.feeds {
            grown = self.possible_letters(position);
            &grown[..]
        } else {
            position
        };
        if !self.changes_all {
            return self.parts_with_context(position, may, &mut visit);
        }
        let (mut links, mut cells): (SmallVec<[B; 4]>, _) = (smallvec![B::zero(); self.distances.len()], B::zero());
        for family in &self.all {
            let (possible, key) = (family.passing(may), family.entries[0].offset);
            cells = cells | possible << key;
            for entry in &family.entries[1..] {
                cells = cells | possible << entry.offset;
                links[entry.link] = links[entry.link] | possible << entry.offset.min(key);
            }
        }
        self.for_each_linked_set(cells, &links, &[], |set| visit(position.iter().map(|&plane| plane & set).collect()));
    }

    /// Cuts a position wherever no rewrite at all joins two cells. Without conditions, each part lies in one piece.
    pub fn pieces(&self, position: &[B], mut visit: impl FnMut(Planes<B>)) {
        let cells = occupied(position);
        let links = self.reach.iter().zip(&self.distances).map(|(&reach, &distance)| reach & cells & cells >> distance);
        let links: SmallVec<[B; 2]> = links.collect();
        self.for_each_linked_set(cells, &links, &[], |set| visit(position.iter().map(|&plane| plane & set).collect()));
    }

    /// Visits the cells of the pieces that are left of one piece. A cell alone is left out, if no move fits in one.
    #[inline(always)]
    pub fn pieces_after(&self, before: B, mut cells: B, mut visit: impl FnMut(B)) {
        let (&[along, across], &[_, distance], []) = (&self.reach[..], &self.distances[..], &self.conditions[..])
        else {
            return self.pieces_by_any_links(cells, &mut visit);
        };
        let around = |set: B, along: B, across: B| {
            (set & along) << 1 | set >> 1 & along | (set & across) << distance | set >> distance & across
        };
        // Each piece touches a cell that has gone, so the piece that holds all such cells is the last.
        let mut border = around(before ^ cells, along, across) & cells;
        let (along, across) = (along & cells & cells >> 1, across & cells & cells >> distance);
        if !self.has_lone_moves {
            cells = along | along << 1 | across | across << distance;
            border = border & cells;
        }
        while !cells.is_zero() {
            let mut set = cells;
            if !border.is_zero() {
                set = B::one() << border.first();
                loop {
                    let once = set | around(set, along, across);
                    let twice = once | around(once, along, across);
                    if twice == once || !border.meets(!twice) {
                        set = if border.meets(!twice) { twice } else { cells };
                        break;
                    }
                    set = twice;
                }
            }
            (cells, border) = (cells ^ set, border & !set);
            visit(set);
        }
    }

    /// Those of `cells` that some rewrite joins with one of `set`.
    #[inline(always)]
    pub fn next_to(&self, set: B, cells: B) -> B {
        let around = |along: B, distance: u32| (set & along) << distance | set >> distance & along;
        if let (&[along, across], &[_, distance]) = (&self.reach[..], &self.distances[..]) {
            return (around(along, 1) | around(across, distance)) & cells;
        }
        self.reach.iter().zip(&self.distances).fold(B::zero(), |all, (&along, &distance)| all | around(along, distance))
            & cells
    }

    /// The piece of `cells` that holds a connected set.
    #[inline]
    pub fn piece_at(&self, mut set: B, cells: B) -> B {
        let along = self.reach[0] & cells & cells >> 1;
        loop {
            // A carry runs along a whole row at once.
            let once = set | self.next_to(set, cells);
            set = once | ((along + (once & along)) ^ along);
            set = set | self.next_to(set, cells);
            if set == once || set == cells {
                return set;
            }
        }
    }

    #[inline(never)]
    fn pieces_by_any_links(&self, cells: B, visit: &mut dyn FnMut(B)) {
        if self.conditions.is_empty() {
            self.pieces(&[cells], |piece| visit(piece[0]));
        } else if !cells.is_zero() {
            visit(cells);
        }
    }

    /// For each letter, the cells that may ever hold it.
    #[inline]
    fn possible_letters(&self, position: &[B]) -> Planes<B> {
        let mut may = Planes::from_slice(position);
        // The work is done when a whole round of the families has added nothing, or nothing is left to add.
        let cells = occupied(position);
        let (mut quiet, mut families) = (0, self.all.iter().cycle());
        while let Some(family) = families.next().filter(|_| quiet < self.all.len()) {
            let possible = family.passing(&may);
            quiet += 1;
            for entry in family.entries.iter().take_while(|_| !possible.is_zero()) {
                for &(from, to) in &entry.changes {
                    let Some(to) = to.map(usize::from) else { continue };
                    let more = may[to] | possible << entry.offset & may[from as usize];
                    if more != may[to] {
                        (may[to], quiet) = (more, 0);
                        if more == cells && may.iter().all(|&plane| plane == cells) {
                            return may;
                        }
                    }
                }
            }
        }
        may
    }

    /// The general case, in which a move may leave a cell that it reads as it is.
    #[inline(never)]
    fn parts_with_context(&self, position: &[B], may: &[B], visit: &mut dyn FnMut(Planes<B>)) {
        let possible = self.all.iter().map(|family| (family, family.passing(may)));
        let possible: SmallVec<[_; 32]> = possible.filter(|(_, anchors)| !anchors.is_zero()).collect();
        let (mut changeable, mut keys) = (B::zero(), B::zero());
        for &(family, anchors) in &possible {
            keys = keys | anchors << family.entries[0].offset;
            for entry in &family.entries {
                changeable = changeable | anchors << entry.offset & union(may, entry.changed);
            }
        }
        let mut links: SmallVec<[B; 16]> = smallvec![B::zero(); self.distances.len()];
        let mut reads_constants = false;
        for &(family, anchors) in &possible {
            for (place, entry) in family.entries.iter().enumerate().skip(1) {
                let is_test = place < family.tests;
                let linked = anchors & (if is_test { changeable } else { union(may, entry.changed) }) >> entry.offset;
                links[entry.link] = links[entry.link] | linked << entry.offset.min(family.entries[0].offset);
                reads_constants |= is_test && linked != anchors;
            }
        }
        let mut readings = Vec::new();
        for (kind, &[letters, goals]) in self.conditions.iter().enumerate() {
            let grow = |group: B| group | self.around(group);
            union(may, letters).for_each_group(grow, |group| {
                let mut keys = B::zero();
                for &(family, anchors) in &possible {
                    for &(offset, _) in family.conditions.iter().filter(|&&(_, own)| own == kind) {
                        keys = keys | (anchors & group >> offset) << family.entries[0].offset;
                    }
                }
                let cells = group | self.around(group) & union(may, goals);
                readings.extend((!keys.is_zero()).then_some(Reading { keys, cells }));
            });
        }
        let mut cliques = Vec::new();
        for Reading { keys, cells } in &readings {
            // Keys that read only constants are not linked by them.
            cliques.extend(cells.meets(changeable).then(|| *keys | *cells & changeable));
        }
        self.for_each_linked_set(keys | changeable, &links, &cliques, |set| {
            let mut kept = readings.iter().filter(|it| it.keys.meets(set)).fold(set, |kept, it| kept | it.cells);
            for &(family, anchors) in possible.iter().take_while(|_| reads_constants) {
                let own = anchors & set >> family.entries[0].offset;
                kept = family.entries[1..family.tests].iter().fold(kept, |kept, test| kept | own << test.offset);
            }
            visit(position.iter().map(|&plane| plane & kept).collect());
        });
    }

    /// `links` has, for each distance, the cells that are linked with the one so much further on.
    #[inline]
    fn for_each_linked_set(&self, mut cells: B, links: &[B], cliques: &[B], mut visit: impl FnMut(B)) {
        while !cells.is_zero() {
            // A whole run of cells is found at once, so a strip takes one round.
            let start = cells.first();
            let (mut set, mut before) = (B::below((!links[0] >> start).first() + 1) << start, B::zero());
            while set != before && set != cells {
                before = set;
                for (&link, &distance) in links.iter().zip(&self.distances) {
                    set = set | (set & link) << distance | set >> distance & link;
                }
                set = cliques.iter().fold(set, |set, &clique| if clique.meets(set) { set | clique } else { set });
            }
            cells = cells ^ set;
            visit(set);
        }
    }
}
