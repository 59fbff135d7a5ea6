//! The least image of a part, under the maps of its stage. Each of those maps has been confirmed as an image.

use gameproof_certificates::records::rules::Cell;

use super::image::Map;
use super::motion::{FAR, LANES, Lines, Motion, Tables};
use super::planes::Planes;
use super::rewrite::{ALL_LETTERS, MAX_LETTERS};
use crate::rulesets::{Bits, Word};

pub(super) struct Maps<P: Planes> {
    /// For each cell, how far a part that starts there slides up, in cells.
    rises: Vec<usize>,
    /// The length of a row.
    columns: usize,
    slides_left: bool,
    /// For each `twins` record, the sets of its first 0, 1, 2 … cells.
    twins: Vec<Vec<P::Set>>,
    symmetries: Vec<Symmetry<P::Set>>,
    /// The maps of the symmetries are in just one of these two lists.
    tables: Vec<Tables<P::Set>>,
    motions: Vec<Motion>,
    /// About how many operations on sets it takes to find one least image.
    pub cost: usize,
}

struct Symmetry<B> {
    outside_domain: B,
    /// For each letter, the one that becomes it.
    sources: [u8; MAX_LETTERS as usize],
    exchange: bool,
}

impl<P: Planes> Maps<P> {
    const IS_TABLED: bool = P::Set::WIDTH <= 128;

    pub fn new(cells: usize, columns: usize, up: bool, left: bool) -> Maps<P> {
        let rises = (0..cells).map(|cell| if up { cell - cell % columns } else { 0 }).collect();
        let (twins, symmetries, tables, motions) = Default::default();
        Maps { rises, columns, slides_left: left, twins, symmetries, tables, motions, cost: 32 }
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
        self.cost += 16;
        if Self::IS_TABLED {
            let (group, lane) = (self.symmetries.len() / LANES, self.symmetries.len() % LANES);
            self.tables.resize_with(group + 1, || Tables::new(self.rises.len()));
            // A line along which nothing slides counts as the first.
            let place =
                |cell: usize| [self.rises[cell] / self.columns, cell % self.columns * usize::from(self.slides_left)];
            self.tables[group].add(lane, map, place);
        } else if let Motion::Cells(_) = self.motions.push_mut(Motion::new(map, self.rises.len())) {
            self.cost += map.domain.len();
        }
        let source = |new: usize| (0..MAX_LETTERS).find(|&old| usize::from(map.letters.of(old).unwrap_or(old)) == new);
        let sources = std::array::from_fn(|new| source(new).unwrap_or(0));
        self.symmetries.push(Symmetry { outside_domain, sources, exchange: map.exchange });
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
        let cells = part.holding(ALL_LETTERS);
        if self.symmetries.is_empty() || cells.is_empty() {
            return (part, false, false);
        }
        let (mut least, mut exchange, mut both) = (part.clone(), false, false);
        self.visit_images(&part, cells, |symmetry, image| {
            let order = image.order(&least);
            both = order.is_ge() & (both | order.is_eq() & (symmetry.exchange != exchange));
            if order.is_lt() {
                least.clone_from(image);
                exchange = symmetry.exchange;
            }
        });
        (least, exchange, both)
    }

    /// Visits each symmetry whose domain holds the cells of a part, with the slid image of the part.
    #[inline]
    fn visit_images(&self, part: &P, cells: P::Set, mut visit: impl FnMut(&Symmetry<P::Set>, &P)) {
        let (applies, mut image) = (|symmetry: &Symmetry<P::Set>| !cells.meets(symmetry.outside_domain), part.clone());
        if !Self::IS_TABLED {
            for (symmetry, motion) in self.symmetries.iter().zip(&self.motions).filter(|pair| applies(pair.0)) {
                symmetry.recolour(part, &mut image, |plane| motion.apply(plane));
                self.slide(&mut image);
                visit(symmetry, &image);
            }
            return;
        }
        let mut moved: [P; LANES] = std::array::from_fn(|_| part.clone());
        for (group, tables) in self.symmetries.chunks(LANES).zip(&self.tables) {
            if !group.iter().any(applies) {
                continue;
            }
            let mut lines = Lines::default();
            for (letter, &plane) in part.as_ref().iter().enumerate() {
                let images = tables.apply(plane, &mut lines);
                (0..LANES).for_each(|lane| moved[lane].as_mut()[letter] = images[lane]);
            }
            for (lane, symmetry) in group.iter().enumerate().filter(|pair| applies(pair.1)) {
                let [row, column] = lines.corner(lane);
                symmetry.recolour(&moved[lane], &mut image, |plane| plane >> (row * self.columns + column));
                if row == FAR || column == FAR {
                    self.slide(&mut image);
                }
                visit(symmetry, &image);
            }
        }
    }

    /// Moves a part up until it has a cell in the first row, and left until it has one in the first column.
    #[inline]
    pub fn slide(&self, part: &mut P) {
        let mut cells = part.holding(ALL_LETTERS);
        let Some(first) = cells.least() else { return };
        let mut distance = self.rises[first];
        if self.slides_left {
            let mut folded = self.columns;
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

impl<B: Word> Symmetry<B> {
    /// Gives each letter of `image` the moved cells of the letter that becomes it.
    #[inline]
    fn recolour<P: Planes<Set = B>>(&self, part: &P, image: &mut P, motion: impl Fn(B) -> B) {
        for (plane, &source) in image.as_mut().iter_mut().zip(&self.sources) {
            *plane = motion(part.as_ref()[usize::from(source)]);
        }
    }
}
