//! The least image of a part under the symmetries of its board.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::maps::{Map, Renaming, Symmetries};
use super::planes::{Planes, Position, occupied};
use super::shape::Shape;
use crate::theories::rulesets::Word;

/// So many maps are applied at once.
const LANES: usize = 4;

pub(super) struct Images<B> {
    columns: u32,
    /// For each cell, the first of its row.
    row_starts: Vec<u32>,
    /// The shifts that lay all rows over the first.
    folds: Vec<u32>,
    slides_up: bool,
    slides_left: bool,
    groups: Vec<Group<B>>,
    /// For each class of twins, its first cell, its first two, and so on from none to all.
    twins: Vec<Vec<B>>,
}

/// How a part stands to its least image.
#[derive(Clone, Copy)]
pub(super) struct Least {
    /// Whether the players are exchanged.
    pub exchanges: bool,
    pub is_own_negative: bool,
    /// Whether some symmetry keeps it.
    pub is_symmetric: bool,
}

/// Up to `LANES` maps that have one domain. Each is a symmetry of a rectangle.
struct Group<B> {
    outside: B,
    ways: Ways<B>,
    /// For the lower right corner of the rectangle around a slid part, how far each of its images must slide.
    slides: Vec<[u16; LANES]>,
    /// Each with its lane, in the order of the stage.
    renamings: Vec<(usize, PlaneRenaming)>,
}

/// For each plane of an image, the plane that it comes from; and whether the players are exchanged.
pub(super) type PlaneRenaming = ([u8; 16], bool);

pub(super) fn plane_renaming(renaming: &Renaming, in_play: &[u8]) -> PlaneRenaming {
    let source =
        |plane: usize| in_play.iter().position(|&it| Some(&renaming.letters[it as usize]) == in_play.get(plane));
    (from_fn(|plane| source(plane).unwrap_or(plane) as u8), renaming.exchange)
}

/// Where cells go, in the quickest form that the size of the board allows.
enum Ways<B> {
    /// The images of each value of each byte.
    Bytes(Vec<[[B; LANES]; 256]>),
    Apart(Vec<Way>),
}

enum Way {
    Identity,
    /// All cells in reverse order, with so many bits of the word left over.
    Reversal(u32),
    Cells(Vec<u32>),
}

impl<B: Word> Ways<B> {
    fn new(maps: &[Vec<u32>], is_total: bool) -> Ways<B> {
        let cells = maps[0].len() as u32;
        if B::BITS > 128 {
            let way = |map: &Vec<u32>| match map.iter().copied() {
                targets if targets.clone().eq(0..cells) => Way::Identity,
                targets if is_total && targets.clone().eq((0..cells).rev()) => Way::Reversal(B::BITS - cells),
                _ => Way::Cells(map.clone()),
            };
            return Ways::Apart(maps.iter().map(way).collect());
        }
        let table = |first: u32| {
            let mut table = [[B::zero(); LANES]; 256];
            for byte in 1..1usize << (cells - first).min(8) {
                let (mut images, cell) = (table[byte & (byte - 1)], first + byte.trailing_zeros());
                images.iter_mut().zip(maps).for_each(|(image, map)| *image = image.toggled(map[cell as usize]));
                table[byte] = images;
            }
            table
        };
        Ways::Bytes((0..cells).step_by(8).map(table).collect())
    }

    #[inline(always)]
    fn of(&self, mut cells: B) -> [B; LANES] {
        let mut images = [B::zero(); LANES];
        match self {
            Ways::Bytes(tables) if B::BITS <= 128 => {
                for table in tables {
                    let more = &table[cells.low_word() as usize & 255];
                    (images, cells) = (from_fn(|lane| images[lane] | more[lane]), cells >> 8);
                }
            }
            Ways::Apart(ways) if B::BITS > 128 => {
                for (image, way) in images.iter_mut().zip(ways) {
                    match way {
                        Way::Identity => *image = cells,
                        Way::Reversal(spare) => *image = cells.reversed() >> *spare,
                        Way::Cells(targets) => cells.for_each_cell(|it| *image = image.toggled(targets[it as usize])),
                    }
                }
            }
            _ => {}
        }
        images
    }
}

impl<B: Word> Group<B> {
    fn new(maps: &[&(Map, Vec<Renaming>)], shape: &Shape, symmetries: &Symmetries, in_play: &[u8]) -> Group<B> {
        let targets = |(Map(pairs), _): &&(Map, _)| {
            let mut targets = vec![0; shape.cells];
            pairs.iter().for_each(|&(from, to)| targets[from as usize] = u32::from(to));
            targets
        };
        let (targets, columns) = (Vec::from_iter(maps.iter().map(targets)), shape.columns as u32);
        let slide = |corner: usize, map: &Vec<u32>| {
            let ends = [map[0], map[corner]];
            let [row, column] = [ends.map(|it| it / columns), ends.map(|it| it % columns)].map(|it| it[0].min(it[1]));
            (row * columns * u32::from(symmetries.slides_up) + column * u32::from(symmetries.slides_left)) as u16
        };
        let slides = |corner| from_fn(|lane| targets.get(lane).map_or(0, |map| slide(corner, map)));
        let renamings = maps.iter().enumerate().flat_map(|(lane, (_, renamings))| {
            renamings.iter().map(move |renaming| (lane, plane_renaming(renaming, in_play)))
        });
        let domain = &maps[0].0.0;
        Group {
            outside: domain.iter().fold(!B::zero(), |outside, &(from, _)| outside.toggled(from.into())),
            ways: Ways::new(&targets, domain.len() == shape.cells),
            slides: (0..shape.cells).map(slides).collect(),
            renamings: renamings.collect(),
        }
    }
}

impl<B: Word> Images<B> {
    pub fn new(shape: &Shape, symmetries: &Symmetries, in_play: &[u8]) -> Images<B> {
        let (columns, cells) = (shape.columns as u32, shape.cells as u32);
        let maps = Vec::from_iter(symmetries.maps.iter().filter(|(_, renamings)| !renamings.is_empty()));
        let groups = maps.chunk_by(|a, b| a.0.domain() == b.0.domain()).flat_map(|maps| maps.chunks(LANES));
        let prefixes = |class: &Vec<u16>| {
            let mut prefixes = vec![B::zero()];
            class.iter().for_each(|&cell| prefixes.push(prefixes[prefixes.len() - 1].toggled(cell.into())));
            prefixes
        };
        Images {
            columns,
            row_starts: (0..cells).map(|cell| cell - cell % columns).collect(),
            folds: std::iter::successors(Some(columns), |it| Some(2 * it)).take_while(|&it| it < cells).collect(),
            slides_up: symmetries.slides_up,
            slides_left: symmetries.slides_left,
            groups: groups.map(|maps| Group::new(maps, shape, symmetries, in_play)).collect(),
            twins: symmetries.twins.iter().map(prefixes).collect(),
        }
    }

    /// Rearranges each class of twins, so that the letters come in their order.
    #[inline]
    pub fn sort_twins(&self, position: &mut [B]) {
        for prefixes in &self.twins {
            let (class, mut filled) = (prefixes[prefixes.len() - 1], 0);
            for plane in &mut *position {
                let end = filled + (*plane & class).count() as usize;
                (*plane, filled) = (*plane & !class | (prefixes[end] ^ prefixes[filled]), end);
            }
        }
    }

    /// Slides a part, and gives the lower right corner of the rectangle around it.
    #[inline(always)]
    pub fn slide(&self, part: &mut [B]) -> usize {
        let cells = occupied(part);
        let columns = self.folds.iter().fold(cells, |cells, &fold| cells | cells >> fold) & B::below(self.columns);
        let [top, bottom] = [cells.first(), cells.end() - 1].map(|cell| self.row_starts[cell as usize]);
        let distance = if self.slides_up { top } else { 0 } + if self.slides_left { columns.first() } else { 0 };
        part.iter_mut().for_each(|plane| *plane = *plane >> distance);
        (bottom + columns.end() - 1 - distance) as usize
    }

    /// Turns a part into its least image.
    #[inline(always)]
    pub fn make_least<P: Position<B>>(&self, part: &mut P) -> Least {
        self.sort_twins(part.as_mut());
        let corner = self.slide(part.as_mut());
        let (own, cells) = (P::of(part.as_ref()), occupied(part.as_ref()));
        let (part, mut exchanges, mut is_own_negative, mut ties) = (part.as_mut(), false, false, 0u8);
        for group in &self.groups {
            if cells.meets(group.outside) {
                continue;
            }
            let (images, slides) = (own.spread(|plane| group.ways.of(plane)), &group.slides[corner]);
            let images = images.as_ref();
            for (lane, (sources, exchange)) in &group.renamings {
                let (lane, is_single) = (lane % LANES, images.len() == 1);
                let source = |plane: usize| &images[if is_single { 0 } else { sources[plane] as usize }];
                let renamed = |plane: usize| source(plane)[lane] >> slides[lane].into();
                // No branch could predict these comparisons.
                let (mut is_less, mut is_equal) = (false, true);
                for (plane, &least) in part.iter().enumerate() {
                    is_less |= is_equal & (renamed(plane) < least);
                    is_equal &= renamed(plane) == least;
                }
                for (plane, least) in part.iter_mut().enumerate() {
                    *least = select_unpredictable(is_less, renamed(plane), *least);
                }
                is_own_negative = !is_less & (is_own_negative | is_equal & (*exchange != exchanges));
                ties = select_unpredictable(is_less, 0, ties.wrapping_add(is_equal.into()));
                exchanges = select_unpredictable(is_less, *exchange, exchanges);
            }
        }
        Least { exchanges, is_own_negative, is_symmetric: ties > 0 }
    }

    /// The same, for planes of any number.
    #[inline]
    pub fn make_any_least(&self, part: &mut Planes<B>) -> Least {
        let narrow = const { B::BITS <= 128 };
        if narrow && let Ok(part) = <&mut [B; 1]>::try_from(&mut part[..]) {
            self.make_least(part)
        } else if narrow && let Ok(part) = <&mut [B; 2]>::try_from(&mut part[..]) {
            self.make_least(part)
        } else {
            self.make_least(part)
        }
    }
}
