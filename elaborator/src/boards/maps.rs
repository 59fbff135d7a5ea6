//! The images of a stage, and the way from a part to its least image.

use std::cmp::Ordering;

use gameproof_certificates::Fault;
use gameproof_certificates::records::rules::{Cell, Stage};
use rustc_hash::FxHashMap;

use super::facts::Facts;
use super::system::System;
use crate::lines::Lines;

/// On a larger board a slide is made of slides by powers of two, since each image must be confirmed.
const MOST_CELLS_WITH_ALL_SLIDES: usize = 128;

/// A map of facts, which may exchange the players.
pub(crate) struct Map<const N: usize> {
    domain: Facts<N>,
    /// Where each fact of the domain goes.
    targets: Vec<usize>,
    pub exchange: bool,
}

impl<const N: usize> Map<N> {
    /// From pairs of cells, and what each letter in play becomes.
    pub fn new(system: &System<N>, cells: &[[usize; 2]], letters: &[usize], exchange: bool) -> Result<Self, Fault> {
        if cells.iter().flatten().any(|&cell| cell >= system.cells) || letters.len() != system.width {
            return Err(Fault::broken("map", "a map has a cell off the board, or not one letter for each in play"));
        }
        let mut map = Map { domain: Facts::NONE, targets: vec![0; system.cells * system.width], exchange };
        for (&[from, to], (old, &new)) in
            cells.iter().flat_map(|pair| letters.iter().enumerate().map(move |it| (pair, it)))
        {
            map.domain.insert(from * system.width + old);
            map.targets[from * system.width + old] = to * system.width + new;
        }
        Ok(map)
    }

    pub fn apply(&self, position: Facts<N>) -> Facts<N> {
        position.members().map(|fact| self.targets[fact]).collect()
    }
}

/// An image that is declared when a route first takes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Motion {
    /// So many rows up, and so many columns to the left.
    Slide(usize, usize),
    Symmetry(usize),
    Swap(usize, usize),
    /// In an impartial game: keeps every cell, and exchanges the players.
    Exchange,
    Reversal(usize),
}

/// The least image of a part.
pub(crate) struct Least<const N: usize> {
    pub position: Facts<N>,
    pub exchange: bool,
    /// The position is its own negative by this motion and a slide.
    pub reversal: Option<Motion>,
}

pub(crate) struct Maps<const N: usize> {
    /// The facts of each column, and whether parts slide up and to the left.
    columns: Vec<Facts<N>>,
    slides: [bool; 2],
    pub symmetries: Vec<Map<N>>,
    pub twins: Vec<Vec<Cell>>,
    /// Maps that exchange the players, as pairs of facts.
    reversals: Vec<Vec<[usize; 2]>>,
    numbers: FxHashMap<Motion, usize>,
    /// The number of `image` lines so far, and those that are not yet in the kernel file.
    count: usize,
    pub declarations: Lines,
}

impl<const N: usize> Maps<N> {
    pub fn new(system: &System<N>, record: &Stage) -> Result<Self, Fault> {
        let count = record.columns as usize;
        if count == 0 || !system.cells.is_multiple_of(count) {
            return Err(Fault::broken("board", format!("the cells do not make rows of {count}")));
        }
        let column = |first| (first..system.cells).step_by(count).map(|cell| system.cell(cell)).collect();
        let columns = (0..count.min(system.cells)).map(column).collect();
        let (symmetries, twins, reversals, numbers, declarations) = Default::default();
        Ok(Maps {
            columns,
            slides: [record.up, record.left],
            symmetries,
            twins,
            reversals,
            numbers,
            count: 0,
            declarations,
        })
    }

    /// Writes an `image` line, and gives its number.
    pub fn declare(&mut self, map: &Map<N>) -> usize {
        let pairs = map.domain.members().map(|fact| [fact, map.targets[fact]]);
        self.declare_pairs(map.exchange, pairs.collect())
    }

    fn declare_pairs(&mut self, exchange: bool, pairs: Vec<[usize; 2]>) -> usize {
        self.declarations.line("image").number(u8::from(exchange)).number(pairs.len()).numbers(pairs.as_flattened());
        self.count += 1;
        self.count - 1
    }

    /// Adds a motion to a route.
    pub fn take(&mut self, system: &System<N>, motion: Motion, route: &mut Lines) {
        let number = self.numbers.get(&motion).copied().unwrap_or_else(|| {
            let (width, columns) = (system.width, self.columns.len());
            let target = |fact: usize| match (motion, fact / width) {
                (Motion::Slide(up, left), cell) => {
                    (cell / columns >= up && cell % columns >= left).then(|| fact - (up * columns + left) * width)
                }
                (Motion::Symmetry(place), _) => {
                    Some(&self.symmetries[place]).filter(|map| map.domain.has(fact)).map(|map| map.targets[fact])
                }
                (Motion::Swap(a, b), cell) if cell == a || cell == b => Some((a + b - cell) * width + fact % width),
                (Motion::Reversal(place), _) => {
                    self.reversals[place].iter().find(|pair| pair[0] == fact).map(|pair| pair[1])
                }
                _ => Some(fact),
            };
            let pairs = (0..system.cells * width).filter_map(|fact| Some([fact, target(fact)?])).collect();
            let number = self.declare_pairs(self.exchanges(motion), pairs);
            self.numbers.insert(motion, number);
            number
        });
        route.number(3 * number + 1);
    }

    fn exchanges(&self, motion: Motion) -> bool {
        match motion {
            Motion::Symmetry(place) => self.symmetries[place].exchange,
            Motion::Exchange | Motion::Reversal(_) => true,
            Motion::Slide(..) | Motion::Swap(..) => false,
        }
    }

    /// Brings the letters of each set of twins into their order, with the void cells last, by swaps of successive twins.
    pub fn sort_twins(&mut self, system: &System<N>, mut position: Facts<N>, route: &mut Lines) -> Facts<N> {
        let width = system.width;
        for set in 0..self.twins.len() {
            let cells = Vec::from_iter(self.twins[set].iter().map(|&cell| cell as usize));
            let letter = |&cell: &usize| (0..width).find(|letter| position.has(cell * width + letter)).unwrap_or(width);
            let mut letters = Vec::from_iter(cells.iter().map(letter));
            for last in 1..cells.len() {
                for place in (1..=last).rev() {
                    if letters[place - 1] <= letters[place] {
                        break;
                    }
                    letters.swap(place - 1, place);
                    self.take(system, Motion::Swap(cells[place - 1], cells[place]), route);
                }
            }
            let filled = cells.iter().zip(letters).filter(|&(_, letter)| letter < width);
            let emptied = position - cells.iter().map(|&cell| system.cell(cell)).collect();
            position = emptied | filled.map(|(cell, letter)| cell * width + letter).collect();
        }
        position
    }

    /// How far a part slides up and to the left, and where it comes to lie.
    fn slid(&self, system: &System<N>, part: Facts<N>) -> ([usize; 2], Facts<N>) {
        let first = part.members().next().filter(|_| self.slides[0]);
        let up = first.map_or(0, |fact| fact / (system.width * self.columns.len()));
        let left = self.columns.iter().position(|column| !self.slides[1] || column.meets(part)).unwrap_or(0);
        ([up, left], part >> ((up * self.columns.len() + left) * system.width))
    }

    fn slide(&mut self, system: &System<N>, part: Facts<N>, route: &mut Lines) -> Facts<N> {
        let ([up, left], slid) = self.slid(system, part);
        if system.cells > MOST_CELLS_WITH_ALL_SLIDES {
            let powers = |distance: usize| (0..usize::BITS).map(move |bit| distance & 1 << bit).filter(|&it| it > 0);
            powers(up).for_each(|rows| self.take(system, Motion::Slide(rows, 0), route));
            powers(left).for_each(|columns| self.take(system, Motion::Slide(0, columns), route));
        } else if up + left > 0 {
            self.take(system, Motion::Slide(up, left), route);
        }
        slid
    }

    /// Adds a motion to the route of a part, and the slide after it.
    pub fn take_and_slide(&mut self, system: &System<N>, motion: Motion, part: Facts<N>, route: &mut Lines) {
        self.take(system, motion, route);
        if let Motion::Symmetry(place) = motion {
            self.slide(system, self.symmetries[place].apply(part), route);
        }
    }

    /// Leads a part to the least of its candidates. `None` stands for the part itself among those.
    pub fn least(&mut self, system: &System<N>, part: Facts<N>, route: &mut Lines) -> Least<N> {
        let sorted = self.sort_twins(system, part, route);
        let part = self.slide(system, sorted, route);
        let (mut position, mut chosen, mut exchange, mut rival) = (part, None, false, None);
        for (place, map) in self.symmetries.iter().enumerate().filter(|(_, map)| part.is_within(map.domain)) {
            let (_, image) = self.slid(system, map.apply(part));
            match system.compare(image, position) {
                Ordering::Less => (position, chosen, exchange, rival) = (image, Some(place), map.exchange, None),
                Ordering::Equal if map.exchange != exchange => rival = Some(place),
                _ => {}
            }
        }
        if let Some(place) = chosen {
            self.take_and_slide(system, Motion::Symmetry(place), part, route);
        }
        let reversal = rival.map(|rival| self.reversal(system, part, position, [chosen, Some(rival)]));
        Least { position, exchange, reversal }
    }

    /// A motion that takes `least` to its own negative, when two candidates of `part` give it with opposite signs. That is
    /// a symmetry if those form a group. Otherwise it goes back by the one candidate, and forth by the other.
    fn reversal(&mut self, system: &System<N>, part: Facts<N>, least: Facts<N>, both: [Option<usize>; 2]) -> Motion {
        let reverses = |map: &Map<N>| {
            map.exchange && least.is_within(map.domain) && self.slid(system, map.apply(least)).1 == least
        };
        if let Some(place) = self.symmetries.iter().position(reverses) {
            return Motion::Symmetry(place);
        }
        let target = |candidate: Option<usize>, fact: usize| {
            let Some(map) = candidate.map(|place| &self.symmetries[place]) else { return fact };
            let ([up, left], _) = self.slid(system, map.apply(part));
            map.targets[fact] - (up * self.columns.len() + left) * system.width
        };
        let pairs: Vec<_> =
            system.cells_of(part).members().map(|fact| both.map(|candidate| target(candidate, fact))).collect();
        let count = self.reversals.len();
        Motion::Reversal(self.reversals.iter().position(|known| *known == pairs).unwrap_or_else(|| {
            self.reversals.push(pairs);
            count
        }))
    }
}
