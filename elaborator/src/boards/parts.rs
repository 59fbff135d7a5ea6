//! The parts of a position, as `docs/format/rules.md` defines them, and the splits of a kernel file that lead to them.

use super::facts::Facts;
use super::system::System;
use crate::lines::Lines;

/// For each cell, the cells that must lie on its side of a split that is to need no look at the rewrites.
pub(crate) struct Ties<const N: usize>(Option<Vec<Facts<N>>>);

impl<const N: usize> Ties<N> {
    /// A rewrite ties its first test to each cell that it changes or tests. One that is given up ties no other test.
    pub fn new(system: &System<N>, giver: Option<usize>) -> Self {
        let mut ties = vec![Facts::NONE; system.cells];
        for rewrite in &system.rewrites {
            let changed = system.cells_of(rewrite.removed);
            let is_given_up = giver.is_some_and(|giver| !rewrite.players[1 - giver]);
            let others = if is_given_up { changed - rewrite.tested } else { changed | rewrite.tested };
            let Some(first) = rewrite.tested.members().next().map(|fact| fact / system.width) else { continue };
            ties[first] |= others;
            others.members().for_each(|fact| ties[fact / system.width] |= system.cell(first));
        }
        Ties(system.adjacent.is_empty().then_some(ties))
    }

    /// Whether `side` is tied to nothing else in the position.
    pub fn frees(&self, system: &System<N>, side: Facts<N>, position: Facts<N>) -> bool {
        self.0.as_ref().is_some_and(|ties| {
            (position & side).members().all(|fact| !ties[fact / system.width].meets(position - side))
        })
    }

    /// All that is tied, directly or not, to the first cell of a position.
    pub fn first_piece(&self, system: &System<N>, position: Facts<N>) -> Facts<N> {
        let Some(ties) = &self.0 else { return position };
        let mut piece: Facts<N> = position.members().take(1).collect();
        let mut new = piece;
        while !new.is_empty() {
            new = (new.members().map(|fact| ties[fact / system.width]).collect::<Facts<N>>() & position) - piece;
            piece |= new;
        }
        piece
    }
}

impl<const N: usize> System<N> {
    /// Writes a split by ties. Each cell of the position may come to hold any letter.
    pub fn write_untied(&self, position: Facts<N>, side: Facts<N>, out: &mut Lines) {
        (self.cells_of(position) - position).write(out);
        self.cells_of(side).write(out);
    }

    /// Writes a split at which the checker looks at each rewrite.
    pub fn write_split(&self, position: Facts<N>, may: Facts<N>, sides: [Facts<N>; 2], out: &mut Lines) {
        [may - position, sides[0], sides[1]].into_iter().for_each(|facts| facts.write(out));
    }

    /// The facts that may come to hold.
    pub fn may(&self, position: Facts<N>) -> Facts<N> {
        let mut may = position;
        loop {
            let before = may;
            for rewrite in &self.rewrites {
                if !rewrite.writes.is_empty() && rewrite.applies(may) {
                    may |= rewrite.written(may);
                }
            }
            if may == before {
                return may;
            }
        }
    }

    /// For each part, all facts of the cells that it keeps.
    pub fn parts(&self, may: Facts<N>) -> Vec<Facts<N>> {
        let possible = Vec::from_iter(self.rewrites.iter().filter(|rewrite| rewrite.applies(may)));
        let changeable = self.cells_of(possible.iter().map(|rewrite| rewrite.removed & may).collect());
        let mut parts: Vec<[Facts<N>; 2]> = Vec::new();
        for rewrite in possible {
            let by_conditions =
                rewrite.conditions.iter().flat_map(|&condition| self.group_and_liberties(condition, may));
            let read = rewrite.tested | self.cells_of(by_conditions.collect());
            let mut linked = rewrite.key | self.cells_of(rewrite.removed & may) | (read & changeable);
            let mut kept = linked | read;
            parts.retain(|&[other, also_kept]| {
                let is_joined = other.meets(linked);
                if is_joined {
                    (linked, kept) = (linked | other, kept | also_kept);
                }
                !is_joined
            });
            parts.push([linked, kept]);
        }
        parts.into_iter().map(|[_, kept]| kept).collect()
    }
}
