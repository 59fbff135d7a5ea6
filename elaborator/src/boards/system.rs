//! The rewrites of a stage, on sets of facts.

use std::cmp::Ordering;

use gameproof_engine::staging::{ListedRewrite, Listing};

use super::facts::Facts;
use crate::lines::Lines;

/// Each pair relates the facts of its first set to those of its second.
pub(crate) type Links<const N: usize> = Vec<[Facts<N>; 2]>;

pub(crate) fn spread<const N: usize>(links: &Links<N>, facts: Facts<N>) -> Facts<N> {
    links.iter().filter(|[from, _]| from.meets(facts)).map(|[_, to]| *to).collect()
}

pub(crate) struct Rewrite<const N: usize> {
    pub players: [bool; 2],
    /// All facts of its key, and of the cells that it tests.
    pub key: Facts<N>,
    pub tested: Facts<N>,
    pub tests: Vec<Facts<N>>,
    pub removed: Facts<N>,
    pub writes: Links<N>,
    /// Where each starts, its group and its liberties.
    pub conditions: Vec<[Facts<N>; 3]>,
}

impl<const N: usize> Rewrite<N> {
    pub fn applies(&self, position: Facts<N>) -> bool {
        self.tests.iter().all(|test| test.meets(position))
    }

    pub fn written(&self, position: Facts<N>) -> Facts<N> {
        spread(&self.writes, position)
    }

    fn write(&self, out: &mut Lines) {
        out.number(self.tests.len());
        self.tests.iter().chain([&self.removed]).for_each(|facts| facts.write(out));
        write_tuples(&self.writes, out);
        write_tuples(&self.conditions, out);
    }
}

fn write_tuples<const N: usize, const K: usize>(tuples: &[[Facts<N>; K]], out: &mut Lines) {
    out.number(tuples.len());
    tuples.iter().flatten().for_each(|facts| facts.write(out));
}

pub(crate) struct System<const N: usize> {
    pub cells: usize,
    /// The number of letters in play.
    pub width: usize,
    /// For each of those, that some cell holds it.
    letters: Vec<Facts<N>>,
    pub rewrites: Vec<Rewrite<N>>,
    /// Empty unless a rewrite has conditions.
    pub adjacent: Links<N>,
}

impl<const N: usize> System<N> {
    pub fn new(listing: &Listing, width: usize) -> Self {
        let cells = listing.neighbours.len();
        let letters = (0..width).map(|letter| (0..cells).map(|cell| cell * width + letter).collect()).collect();
        let mut system = System { cells, width, letters, rewrites: Vec::new(), adjacent: Vec::new() };
        system.rewrites = listing.rewrites.iter().map(|rewrite| system.rewrite(rewrite)).collect();
        if listing.rewrites.iter().any(|rewrite| !rewrite.conditions.is_empty()) {
            let around = |cells: &[usize]| cells.iter().map(|&cell| system.cell(cell)).collect();
            system.adjacent = (0..cells).map(|cell| [system.cell(cell), around(&listing.neighbours[cell])]).collect();
        }
        system
    }

    fn rewrite(&self, ListedRewrite { players, key, tests, changes, conditions }: &ListedRewrite) -> Rewrite<N> {
        let at = |cell: usize, letters: &[usize]| letters.iter().map(|letter| cell * self.width + letter).collect();
        let anywhere = |letters: &[usize]| letters.iter().map(|&letter| self.letters[letter]).collect();
        let condition =
            |(cell, group, liberty): &(_, Vec<_>, Vec<_>)| [at(*cell, group), anywhere(group), anywhere(liberty)];
        Rewrite {
            players: *players,
            key: self.cell(*key),
            tested: tests.iter().map(|(cell, _)| self.cell(*cell)).collect(),
            tests: tests.iter().map(|(cell, letters)| at(*cell, letters)).collect(),
            removed: changes.iter().map(|&(cell, old, _)| cell * self.width + old).collect(),
            writes: changes
                .iter()
                .filter_map(|&(cell, old, new)| Some([at(cell, &[old]), at(cell, &[new?])]))
                .collect(),
            conditions: conditions.iter().map(condition).collect(),
        }
    }

    /// Writes the lines `stage`, `left` and `right`.
    pub fn write(&self, out: &mut Lines) {
        write_tuples(&self.adjacent, out.line("stage"));
        for (player, tag) in ["left", "right"].into_iter().enumerate() {
            self.of_player(player).for_each(|rewrite| rewrite.write(out.line(tag)));
        }
    }

    /// Whether both players have the same list in the kernel file.
    pub fn is_shared(&self) -> bool {
        let written = |rewrite: &Rewrite<N>| {
            (rewrite.tests.clone(), rewrite.removed, rewrite.writes.clone(), rewrite.conditions.clone())
        };
        self.of_player(0).map(written).eq(self.of_player(1).map(written))
    }

    fn of_player(&self, player: usize) -> impl Iterator<Item = &Rewrite<N>> {
        self.rewrites.iter().filter(move |rewrite| rewrite.players[player])
    }

    /// All facts of a cell.
    pub fn cell(&self, cell: usize) -> Facts<N> {
        (cell * self.width..(cell + 1) * self.width).collect()
    }

    /// All facts of the cells of these.
    pub fn cells_of(&self, facts: Facts<N>) -> Facts<N> {
        if self.width == 1 {
            return facts;
        }
        let firsts: Facts<N> = self.letters.iter().enumerate().map(|(letter, &all)| (facts & all) >> letter).collect();
        (0..self.width).map(|letter| firsts << letter).collect()
    }

    /// Positions are compared by the cells of the first letter, then by those of the second, and so on.
    pub fn compare(&self, a: Facts<N>, b: Facts<N>) -> Ordering {
        let differing = self.letters.iter().find(|&&letter| a & letter != b & letter);
        differing.map_or(Ordering::Equal, |&letter| (a & letter).compare(b & letter))
    }

    /// The group at which a condition starts, and its liberties.
    pub fn group_and_liberties(&self, [start, group, liberty]: [Facts<N>; 3], position: Facts<N>) -> [Facts<N>; 2] {
        let mut joined = start & position;
        loop {
            let around = spread(&self.adjacent, joined) & position;
            if (around & group).is_within(joined) {
                return [joined, around & liberty];
            }
            joined |= around & group;
        }
    }

    /// The position after each of a player's moves, with the place of the rewrite in that player's list.
    pub fn followers(&self, player: usize, position: Facts<N>) -> Vec<(usize, Facts<N>)> {
        let follower = |(place, rewrite): (usize, &Rewrite<N>)| {
            let after = (position - rewrite.removed) | rewrite.written(position);
            let holds = |&condition| {
                let [group, liberties] = self.group_and_liberties(condition, after);
                group.is_empty() || !liberties.is_empty()
            };
            rewrite.conditions.iter().all(holds).then_some((place, after))
        };
        self.of_player(player)
            .enumerate()
            .filter(|(_, rewrite)| rewrite.applies(position))
            .filter_map(follower)
            .collect()
    }
}
