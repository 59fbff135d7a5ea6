//! Where only one player's moves leave the rows, or the columns, she may cut a position into pieces that are small enough
//! to have known values. This finds the pieces that are best for her.

use smallvec::SmallVec;

use super::keys::mixed;
use super::values::{fixed, in_moves};
use crate::foundation::Result;
use crate::theories::rules::boards::ground::Ground;
use crate::theories::rules::boards::planes::{Planes, Position};
use crate::theories::rules::boards::search::Search;
use crate::theories::rules::boards::shape::Cell;
use crate::theories::rulesets::Word;
use crate::theories::short::{Side, Worker};
use crate::theories::temperature::Floor;

const MOST_SLOT_BITS: u32 = 18;

/// A piece within two lines may have so many cells, since it has few subpositions.
const NARROW_PIECE: u32 = 24;

/// The cells of each piece of a part.
pub(super) type Pieces<B> = SmallVec<[B; 8]>;

pub(super) struct Cuts<B> {
    /// For each player, the rows or the columns that only her moves leave.
    lines: [Vec<B>; 2],
}

/// A lossy cache: 40 bits of the hash of a set of cells, and its worth. It is written too often for threads to share it.
pub(super) struct Worths(Vec<u64>);

/// The sum of the means of some pieces for the player who cuts, and their highest temperature, as `in_moves` gives them.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub mean: i16,
    pub temperature: u8,
}

/// One player's search for the pieces of one position.
pub(super) struct Cutter<'c, 'w, B> {
    pub cuts: &'c Cuts<B>,
    pub worths: &'c mut Worths,
    pub search: &'c Search<B>,
    pub worker: &'c mut Worker<'w>,
    pub position: &'c [B],
    pub owner: Side,
    /// The most cells that a piece may have, since its value must be found.
    pub largest: u32,
}

impl Worth {
    /// That of cells which cannot be cut small enough.
    pub const WORST: Worth = Worth { mean: i16::MIN, temperature: 0 };

    #[inline]
    pub fn plus(self, other: Worth) -> Worth {
        let is_worst = self.mean.min(other.mean) == i16::MIN;
        let mean = if is_worst { i16::MIN } else { self.mean.saturating_add(other.mean) };
        Worth { mean, temperature: self.temperature.max(other.temperature) }
    }

    pub fn of(mean: i128, temperature: i128) -> Worth {
        Worth { mean: in_moves(mean), temperature: in_moves(temperature).clamp(0, u8::MAX.into()) as u8 }
    }
}

impl<B: Word> Cuts<B> {
    pub fn new(ground: &Ground) -> Cuts<B> {
        let shape = &ground.shape;
        let row = |cell: Cell| cell as usize / shape.columns;
        let column = |cell: Cell| cell as usize % shape.columns;
        let axes: [(usize, &dyn Fn(Cell) -> usize); 2] = [(shape.rows(), &row), (shape.columns, &column)];
        let lines = Side::BOTH.map(|side| {
            let is_hers = |&&(count, place): &&(usize, &dyn Fn(Cell) -> usize)| {
                let mut crossing = ground
                    .rewrites()
                    .filter(|(it, _)| it.effects.iter().any(|(cell, _)| place(*cell) != place(it.effects[0].0)))
                    .peekable();
                count > 1
                    && !ground.has_conditions
                    && crossing.peek().is_some()
                    && crossing.all(|(it, players)| {
                        !players.has(side.opponent()) && it.effects.iter().all(|(_, effect)| effect.is_test())
                    })
            };
            let Some(&(count, place)) = axes.iter().find(is_hers) else { return Vec::new() };
            let cells = |line| (0..shape.cells as Cell).filter(move |&cell| place(cell) == line).map(u32::from);
            (0..count).map(|line| cells(line).fold(B::zero(), B::toggled)).collect()
        });
        Cuts { lines }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.iter().all(Vec::is_empty)
    }

    /// A cache for a sum of so many cells.
    pub fn worths(&self, cells: u32) -> Worths {
        Worths(vec![1; usize::from(!self.is_empty()) << (cells / 3).min(MOST_SLOT_BITS)])
    }
}

impl<B: Word> Cutter<'_, '_, B> {
    /// The worth of the best pieces of some cells.
    #[inline(always)]
    pub fn worth(&mut self, cells: B) -> Result<Worth> {
        let [place, tag] = mixed(self.position.iter().map(|&plane| plane & cells));
        let salt = 2 * u64::from(self.largest) + self.owner as u64;
        let (place, tag) = ((place ^ salt) as usize & (self.worths.0.len() - 1), tag >> 24 ^ salt);
        let known = self.worths.0[place];
        if known >> 24 == tag {
            return Ok(Worth { mean: known as i16, temperature: (known >> 16) as u8 });
        }
        let worth = self.worth_anew(cells)?;
        self.worths.0[place] = tag << 24 | u64::from(worth.temperature) << 16 | u64::from(worth.mean as u16);
        Ok(worth)
    }

    /// Those pieces themselves.
    pub fn pieces(&mut self, mut cells: B) -> Result<Pieces<B>> {
        let mut pieces = Pieces::new();
        while !cells.is_zero() {
            let connected = self.search.families.piece_at(B::one() << cells.first(), cells);
            let piece = if self.fits(connected) { connected } else { self.best_piece(connected)?.1 };
            pieces.push(piece);
            cells = cells ^ piece;
        }
        Ok(pieces)
    }

    #[inline(never)]
    fn worth_anew(&mut self, cells: B) -> Result<Worth> {
        if cells.is_zero() {
            return Ok(Worth::default());
        }
        let connected = self.search.families.piece_at(B::one() << cells.first(), cells);
        if connected != cells {
            return Ok(self.worth(connected)?.plus(self.worth(cells ^ connected)?));
        }
        if self.fits(cells) { self.of_piece(cells) } else { Ok(self.best_piece(cells)?.0) }
    }

    #[inline]
    fn fits(&self, cells: B) -> bool {
        let (size, lines) = (cells.count(), &self.cuts.lines[self.owner as usize]);
        size <= self.largest
            || size <= NARROW_PIECE && (1..=2).contains(&lines.iter().filter(|line| line.meets(cells)).count())
    }

    /// The best piece to take off a connected set that is too large, with the worth of the whole set after that.
    ///
    /// It starts in the first line, and has all that is connected within some further lines. It may also take the cells
    /// of the next line that have no neighbour there, since those would be of little use to anyone else.
    #[inline(never)]
    fn best_piece(&mut self, cells: B) -> Result<(Worth, B)> {
        let (families, lines) = (&self.search.families, &self.cuts.lines[self.owner as usize]);
        let (mut best, mut band) = ((Worth::WORST, cells), B::zero());
        let Some(first) = lines.iter().position(|line| line.meets(cells)) else { return Ok(best) };
        let mut piece = B::one() << (lines[first] & cells).first();
        for (depth, &line) in lines[first..].iter().enumerate() {
            band = band | line & cells;
            let before = piece;
            piece = families.piece_at(before, band);
            if depth > 0 && piece == before || piece.count() > if depth < 2 { NARROW_PIECE } else { self.largest } {
                break;
            }
            let next = lines.get(first + depth + 1).map_or(B::zero(), |&line| line & cells);
            let touched = families.next_to(piece, next);
            // One line alone gives up too much, unless it hangs by a thread or nothing else fits.
            if depth == 0 && touched.count() > 1 && (piece | next).count() <= NARROW_PIECE {
                continue;
            }
            let wider = piece | touched & !families.next_to(next, next);
            for piece in [piece].into_iter().chain((wider != piece && wider.count() <= self.largest).then_some(wider)) {
                let worth = self.worth(piece)?.plus(self.worth(cells ^ piece)?);
                best = if worth.mean >= best.0.mean { (worth, piece) } else { best };
            }
        }
        Ok(best)
    }

    #[inline(never)]
    fn of_piece(&mut self, cells: B) -> Result<Worth> {
        let (search, mut parts, mut sum) = (self.search, SmallVec::<[Planes<B>; 4]>::new(), Worth::default());
        let mut piece = Planes::of(self.position).within(cells);
        search.images.sort_twins(&mut piece);
        search.families.parts(&piece, |part| parts.push(part));
        for mut part in parts {
            let exchanges = search.images.make_any_least(&mut part).exchanges;
            let value = search.part(self.worker, &part, false, None, None)?;
            let graph = self.worker.thermograph(value, Floor::Zero)?;
            let sign = if exchanges == (self.owner == Side::Left) { -1 } else { 1 };
            sum = sum.plus(Worth::of(sign * i128::from(fixed(graph.mean())?), fixed(graph.temperature())?.into()));
        }
        Ok(sum)
    }
}
