//! The least image of a part, under the maps of its stage. Each of those maps has been confirmed as an image.

use gameproof_certificates::records::rules::Cell;

use super::image::Map;
use super::planes::Planes;
use super::rewrite::{ALL_LETTERS, Effect};
use crate::rulesets::{Bits, Word};

/// Up to this width, a symmetry has a table for each byte of a set.
const TABLED_WIDTH: usize = 128;

pub(super) struct Maps<P: Planes> {
    /// For each cell, how far a part that starts there slides up, in cells.
    rises: Vec<usize>,
    /// If parts slide left, the length of a row.
    columns: Option<usize>,
    /// For each `twins` record, the sets of its first 0, 1, 2 … cells.
    twins: Vec<Vec<P::Set>>,
    symmetries: Vec<Symmetry<P::Set>>,
    /// About how many operations on sets it takes to find one least image.
    pub cost: usize,
}

struct Symmetry<B> {
    outside_domain: B,
    motion: Motion<B>,
    letters: Effect,
    exchange: bool,
}

/// Where the cells of a domain go.
enum Motion<B> {
    Nowhere,
    /// From each c to this number minus c.
    Reversal(usize),
    /// For each byte of a set, the image of each of its values.
    Bytes(Vec<[B; 256]>),
    Cells(Vec<usize>),
}

impl<P: Planes> Maps<P> {
    pub fn new(cells: usize, columns: usize, up: bool, left: bool) -> Maps<P> {
        let rises = (0..cells).map(|cell| if up { cell - cell % columns } else { 0 }).collect();
        Maps { rises, columns: left.then_some(columns), twins: Vec::new(), symmetries: Vec::new(), cost: 32 }
    }

    pub fn add_twins(&mut self, cells: &[Cell]) {
        let mut firsts = vec![P::Set::none()];
        cells.iter().for_each(|&cell| firsts.push(firsts[firsts.len() - 1] | P::Set::only(cell as usize)));
        self.twins.push(firsts);
        self.cost += 16 + cells.len();
    }

    pub fn add_symmetry(&mut self, map: &Map) {
        let mut outside_domain = !P::Set::none();
        map.domain.iter().for_each(|&cell| outside_domain.toggle(cell as usize));
        let motion = Motion::new(map, self.rises.len());
        self.cost += 16 + if let Motion::Cells(_) = motion { map.domain.len() } else { 0 };
        self.symmetries.push(Symmetry { outside_domain, motion, letters: map.letters, exchange: map.exchange });
    }

    pub fn has_twins(&self) -> bool {
        !self.twins.is_empty()
    }

    /// For each `twins` record in turn, the letters come in their order, and the void cells last.
    #[inline]
    pub fn sort_twins(&self, position: &mut P) {
        for firsts in &self.twins {
            let (twins, mut filled) = (firsts[firsts.len() - 1], 0);
            for plane in position.as_mut() {
                let count = (*plane & twins).members().count();
                *plane = *plane & !twins | firsts[filled + count] ^ firsts[filled];
                filled += count;
            }
        }
    }

    /// The candidates are the part, with its twins sorted and slid, and its slid image under each symmetry whose domain
    /// holds it. Gives the least, the first among equals, whether its symmetry exchanges the players, and whether it is
    /// given both by a candidate that does and by one that does not.
    #[inline]
    pub fn least_image(&self, mut part: P) -> (P, bool, bool) {
        self.sort_twins(&mut part);
        self.slide(&mut part);
        if self.symmetries.is_empty() {
            return (part, false, false);
        }
        let cells = part.holding(ALL_LETTERS);
        let (mut least, mut exchange, mut both, mut image) = (part.clone(), false, false, part.clone());
        for symmetry in self.symmetries.iter().filter(|symmetry| !cells.meets(symmetry.outside_domain)) {
            for (letter, &plane) in (0..).zip(part.as_ref()) {
                let new = symmetry.letters.of(letter).unwrap_or(letter);
                image.as_mut()[usize::from(new)] = symmetry.motion.apply(plane);
            }
            self.slide(&mut image);
            if image.order(&least).is_lt() {
                std::mem::swap(&mut least, &mut image);
                (exchange, both) = (symmetry.exchange, false);
            } else if symmetry.exchange != exchange && image == least {
                both = true;
            }
        }
        (least, exchange, both)
    }

    /// Moves a part up until it has a cell in the first row, and left until it has one in the first column.
    #[inline]
    pub fn slide(&self, part: &mut P) {
        let mut cells = part.holding(ALL_LETTERS);
        let Some(first) = cells.least() else { return };
        let mut distance = self.rises[first];
        if let Some(mut folded) = self.columns {
            // Once every row is laid over the first, the least cell is in the leftmost column.
            while folded < self.rises.len() {
                (cells, folded) = (cells | cells >> folded, 2 * folded);
            }
            distance += cells.start();
        }
        if distance > 0 {
            part.change_each(|plane| plane >> distance);
        }
    }
}

impl<B: Word> Motion<B> {
    fn new(map: &Map, cells: usize) -> Motion<B> {
        let pairs = || map.domain.iter().zip(map.range).map(|(&from, &to)| (from as usize, to as usize));
        if map.domain == map.range {
            return Motion::Nowhere;
        }
        let sum = pairs().next().map_or(0, |(from, to)| from + to);
        if pairs().all(|(from, to)| from + to == sum) {
            return Motion::Reversal(sum);
        }
        if B::WIDTH > TABLED_WIDTH {
            let mut images = vec![0; cells];
            pairs().for_each(|(from, to)| images[from] = to);
            return Motion::Cells(images);
        }
        let mut tables = vec![[B::none(); 256]; cells.div_ceil(8)];
        for (from, to) in pairs() {
            let holding = tables[from / 8].iter_mut().enumerate().filter(|(byte, _)| byte >> (from % 8) & 1 == 1);
            holding.for_each(|(_, image)| image.toggle(to));
        }
        Motion::Bytes(tables)
    }

    /// The image of a subset of the domain.
    #[inline]
    fn apply(&self, mut cells: B) -> B {
        let mut image = B::none();
        match self {
            _ if cells.is_empty() => {}
            Motion::Nowhere => image = cells,
            Motion::Reversal(sum) if *sum < B::WIDTH => image = cells.reversed() >> (B::WIDTH - 1 - sum),
            Motion::Reversal(sum) => image = cells.reversed() << (sum + 1 - B::WIDTH),
            Motion::Bytes(tables) => {
                for table in tables {
                    image = image | table[usize::from(cells.low_byte())];
                    cells = cells >> 8;
                }
            }
            Motion::Cells(images) => cells.members().for_each(|cell| image.toggle(images[cell])),
        }
        image
    }
}
