//! Takes sets of cells to their images under the maps of symmetries.

use super::image::Map;
use crate::rulesets::Word;

/// So many maps share one set of tables, so that the processor applies them at once.
pub(super) const LANES: usize = 4;

/// For each byte of a set of at most 128 cells, what the maps make of each of its values.
pub(super) struct Tables<B>(Vec<[Entry<B>; 256]>);

#[derive(Clone, Copy)]
struct Entry<B> {
    images: [B; LANES],
    lines: Lines,
}

/// For each map, the rows and the columns that an image meets, as two sets of 16 bits. Later lines count as [`FAR`].
#[derive(Clone, Copy, Default)]
pub(super) struct Lines([u32; LANES]);

pub(super) const FAR: usize = 15;

impl Lines {
    /// The first row and the first column of an image that has a cell.
    #[inline]
    pub fn corner(&self, lane: usize) -> [usize; 2] {
        [self.0[lane], self.0[lane] >> 16].map(|lines| lines.trailing_zeros() as usize)
    }
}

impl<B: Word> Tables<B> {
    pub fn new(cells: usize) -> Self {
        Tables(vec![[Entry { images: [B::none(); _], lines: Lines::default() }; 256]; cells.div_ceil(8)])
    }

    /// Puts a map into a free lane. `place` gives the row and the column of a cell.
    pub fn add(&mut self, lane: usize, map: &Map, place: impl Fn(usize) -> [usize; 2]) {
        for (from, to) in pairs(map) {
            let [row, column] = place(to).map(|line| line.min(FAR));
            for (_, entry) in self.0[from / 8].iter_mut().enumerate().filter(|(byte, _)| byte >> (from % 8) & 1 == 1) {
                entry.images[lane].toggle(to);
                entry.lines.0[lane] |= 1 << row | 1 << (16 + column);
            }
        }
    }

    /// The images of a set, under each map whose domain holds it. The lines that they meet are added to `lines`.
    #[inline]
    pub fn apply(&self, mut cells: B, lines: &mut Lines) -> [B; LANES] {
        let mut images = [B::none(); LANES];
        for table in &self.0 {
            let entry = &table[usize::from(cells.low_byte())];
            (0..LANES).for_each(|lane| images[lane] = images[lane] | entry.images[lane]);
            (0..LANES).for_each(|lane| lines.0[lane] |= entry.lines.0[lane]);
            cells = cells >> 8;
        }
        images
    }
}

/// Where the cells of a domain go, on a board that is too large for tables.
pub(super) enum Motion {
    Nowhere,
    /// From each c to this number minus c.
    Reversal(usize),
    Cells(Vec<usize>),
}

impl Motion {
    pub fn new(map: &Map, cells: usize) -> Motion {
        if map.domain == map.range {
            return Motion::Nowhere;
        }
        let sum = pairs(map).next().map_or(0, |(from, to)| from + to);
        if pairs(map).all(|(from, to)| from + to == sum) {
            return Motion::Reversal(sum);
        }
        let mut images = vec![0; cells];
        pairs(map).for_each(|(from, to)| images[from] = to);
        Motion::Cells(images)
    }

    /// The image of a subset of the domain.
    pub fn apply<B: Word>(&self, cells: B) -> B {
        let mut image = B::none();
        match self {
            _ if cells.is_empty() => {}
            Motion::Nowhere => image = cells,
            Motion::Reversal(sum) if *sum < B::WIDTH => image = cells.reversed() >> (B::WIDTH - 1 - sum),
            Motion::Reversal(sum) => image = cells.reversed() << (sum + 1 - B::WIDTH),
            Motion::Cells(images) => cells.members().for_each(|cell| image.toggle(images[cell])),
        }
        image
    }
}

fn pairs(map: &Map) -> impl Iterator<Item = (usize, usize)> {
    map.domain.iter().zip(map.range).map(|(&from, &to)| (from as usize, to as usize))
}
