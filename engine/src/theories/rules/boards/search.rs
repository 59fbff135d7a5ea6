//! The search on one stage: each part's value is made from those of its followers, or taken from an isomorphic part.

use std::sync::Arc;

use gameproof_certificates::Writer;
use gameproof_certificates::records::rules as records;
use gameproof_certificates::records::short::ValueRow;
use smallvec::{SmallVec, smallvec};

use super::families::Families;
use super::images::Images;
use super::labelling::{Labelling, label};
use super::maps::{Map, Renaming, Trial};
use super::planes::Planes;
use super::shape::Cell;
use super::stages::{Setting, Solver};
use super::strategy::{self, Letters, Strategies, Task};
use crate::foundation::lies::tells;
use crate::foundation::writing::write_lines;
use crate::foundation::{Error, Lie, Memo, Result};
use crate::theories::rules::language::Players;
use crate::theories::rules::solving::{self, Options, example};
use crate::theories::rulesets::Word;
use crate::theories::short::{Node, Tables, Worker};

/// With more entries than this, splitting a follower takes longer than looking it up.
const FEW_ENTRIES: usize = 24;

pub(super) struct Search<B> {
    pub setting: Arc<Setting>,
    pub families: Families<B>,
    pub images: Images<B>,
    /// The work of splitting one position.
    ticks: usize,
    parts: Memo<Planes<B>, Known>,
    /// The values of whole followers, if splitting is slow. The proof does not list these.
    followers: Option<Memo<Planes<B>, Node>>,
    /// On a long strip: the value of each slid piece that is one part.
    pieces: Option<Memo<Planes<B>, Node>>,
    /// For each code, the first part that had it.
    classes: Memo<Vec<u16>, Class>,
}

pub(super) struct Known {
    value: Node,
    /// The map to an earlier part, if the value comes from that.
    image: Option<Box<(Map, Renaming)>>,
}

struct Class {
    value: Node,
    order: Vec<Cell>,
    renaming: Renaming,
}

/// The parts that are being solved, from the latest back. A cycle is noticed when it comes round to the landmark,
/// which moves on each time that the depth doubles.
pub(super) struct Line<'a, B> {
    part: &'a Planes<B>,
    before: Option<&'a Line<'a, B>>,
    landmark: &'a [B],
    depth: usize,
}

impl<B: Word> Search<B> {
    pub fn new(setting: Arc<Setting>) -> Search<B> {
        let families = Families::new(&setting.ground, &setting.in_play);
        let entries: usize = families.all.iter().map(|family| family.entries.len()).sum();
        let is_plain = entries <= FEW_ENTRIES && families.conditions.is_empty() && setting.symmetries.twins.is_empty();
        Search {
            images: Images::new(&setting.ground.shape, &setting.symmetries, &setting.in_play),
            ticks: (4 + entries) * B::BITS as usize / 64,
            followers: (entries > FEW_ENTRIES).then(Memo::default),
            pieces: (is_plain && families.feeds && B::BITS > 128).then(Memo::default),
            parts: Memo::default(),
            classes: Memo::default(),
            families,
            setting,
        }
    }

    /// Adds the least image of each part to a list, with whether it has the players exchanged.
    #[inline]
    fn split(&self, position: &[B], parts: &mut Vec<(Planes<B>, bool)>) {
        self.families.parts(position, |mut part| {
            let is_exchanged = self.images.make_any_least(&mut part).exchanges;
            parts.push((part, is_exchanged && !self.setting.is_impartial));
        });
    }

    #[inline]
    pub fn part(
        &self,
        worker: &mut Worker,
        part: &Planes<B>,
        is_negated: bool,
        known: Option<Node>,
        line: Option<&Line<B>>,
    ) -> Result<Node> {
        let value = match known.or_else(|| Some(self.parts.get(part)?.value)) {
            Some(value) => value,
            None => stacker::maybe_grow(1 << 19, 16 << 20, || worker.descend(|worker| self.solve(worker, part, line)))?,
        };
        if is_negated { worker.negative(value) } else { Ok(value) }
    }

    fn solve(&self, worker: &mut Worker, part: &Planes<B>, before: Option<&Line<B>>) -> Result<Node> {
        let depth = before.map_or(0, |line| line.depth) + 1;
        let landmark = before.filter(|_| !depth.is_power_of_two()).map_or(&part[..], |line| line.landmark);
        let line = Line { part, before, landmark, depth };
        if before.is_some_and(|line| line.landmark == &part[..]) {
            return Err(self.cycle(&line));
        }
        let budget = &worker.tables.budget;
        let labelled = self.setting.seeks_isomorphisms.then(|| self.setting.labelled(&self.letters(part)));
        if let Some((labelling, renaming)) = &labelled
            && let Some(class) = self.classes.get(&labelling.code)
            && let Some(known) = self.setting.carried_over(worker, labelling, renaming, class)?
        {
            let value = known.value;
            return self.parts.insert(part.clone(), known, budget).map(|_| value);
        }
        let value = self.value_of_moves(worker, &line)?;
        self.parts.insert(part.clone(), Known { value, image: None }, budget)?;
        if let Some((Labelling { code, order }, renaming)) = labelled {
            self.classes.insert(code, Class { value, order, renaming }, budget)?;
        }
        Ok(value)
    }

    fn value_of_moves(&self, worker: &mut Worker, line: &Line<B>) -> Result<Node> {
        let mut followers: Vec<(Players, Planes<B>)> = Vec::with_capacity(32);
        self.families.moves(line.part, |players, mut follower| {
            self.images.sort_twins(&mut follower);
            followers.push((players, follower));
        });
        if tells(Lie::DropMove) {
            followers.pop();
        }
        let mut options = Options::default();
        options.start(self.setting.is_impartial);
        let (mut parts, mut pending) = (Vec::with_capacity(2 * followers.len()), Vec::with_capacity(followers.len()));
        let recalled = |follower| self.followers.as_ref()?.get(follower).copied();
        for place in worker.order(followers.len()) {
            let ((players, follower), start) = (&followers[place], parts.len());
            if let Some(value) = recalled(follower) {
                options.add(worker, *players, &mut [value])?;
                continue;
            }
            // Moves at twins have one follower, and stand close together.
            let mut latest = pending.iter().rev().take(if self.setting.symmetries.twins.is_empty() { 0 } else { 4 });
            if latest.any(|&(earlier, _)| followers[earlier] == followers[place]) {
                continue;
            }
            worker.tick(self.ticks)?;
            if let Some(kept) = &self.pieces {
                let mut values = self.values_by_pieces(worker, follower, kept, line)?;
                options.add(worker, *players, &mut values)?;
                continue;
            }
            self.split(follower, &mut parts);
            pending.push((place, start..parts.len()));
        }
        // In a loop of their own, the look-ups miss the cache side by side.
        let known: Vec<Option<Node>> = parts.iter().map(|(part, _)| Some(self.parts.get(part)?.value)).collect();
        for (place, range) in pending {
            let ((players, follower), mut values) = (&followers[place], SmallVec::<[Node; 4]>::new());
            for ((part, is_negated), &known) in parts[range.clone()].iter().zip(&known[range]) {
                values.push(self.part(worker, part, *is_negated, known, Some(line))?);
            }
            if let Some(kept) = &self.followers {
                values = smallvec![solving::sum(worker, self.setting.is_impartial, &mut values)?];
                kept.insert(follower.clone(), values[0], &worker.tables.budget)?;
            }
            options.add(worker, *players, &mut values)?;
        }
        options.value(worker)
    }

    /// The values of the parts. A strip is slow to split, but its moves leave the same few pieces again and again.
    fn values_by_pieces(
        &self,
        worker: &mut Worker,
        follower: &[B],
        kept: &Memo<Planes<B>, Node>,
        line: &Line<B>,
    ) -> Result<SmallVec<[Node; 4]>> {
        let (mut values, mut unknown) = (SmallVec::new(), Vec::new());
        self.families.pieces(follower, |mut piece| {
            self.images.slide(&mut piece);
            match kept.get(&piece) {
                Some(&value) => values.push(value),
                None => unknown.push(piece),
            }
        });
        for piece in unknown {
            let mut parts = Vec::new();
            self.split(&piece, &mut parts);
            for (part, is_negated) in &parts {
                values.push(self.part(worker, part, *is_negated, None, Some(line))?);
            }
            if parts.len() == 1 {
                kept.insert(piece, values[values.len() - 1], &worker.tables.budget)?;
            }
        }
        Ok(values)
    }

    /// The position with these cells, after its twins are sorted.
    pub fn position(&self, letters: &mut dyn Iterator<Item = (Cell, u8)>) -> Planes<B> {
        let mut position = self.planes(letters);
        self.images.sort_twins(&mut position);
        position
    }

    fn planes(&self, letters: &mut dyn Iterator<Item = (Cell, u8)>) -> Planes<B> {
        let mut planes: Planes<B> = smallvec![B::zero(); self.setting.in_play.len()];
        letters.for_each(|(cell, plane)| planes[plane as usize] = planes[plane as usize].toggled(cell.into()));
        planes
    }

    /// Each cell that is not void, with its plane.
    pub fn letters(&self, part: &[B]) -> Vec<(Cell, u8)> {
        let mut letters = Vec::new();
        (0..).zip(part).for_each(|(plane, cells)| cells.for_each_cell(|cell| letters.push((cell as Cell, plane))));
        letters
    }

    #[cold]
    fn cycle(&self, line: &Line<B>) -> Error {
        let earlier = std::iter::successors(line.before, |line| line.before).take_while(|it| it.part != line.part);
        let round = [line].into_iter().chain(earlier).chain([line]);
        let mut round: Vec<String> = round.map(|line| self.setting.shown(&self.letters(line.part))).collect();
        round.reverse();
        Error::input(format!("play can go round a cycle, up to symmetry: {}", example(round)))
    }
}

impl<B: Word> Solver for Search<B> {
    fn value(&self, worker: &mut Worker, letters: &mut dyn Iterator<Item = (Cell, u8)>) -> Result<Node> {
        let position = self.position(letters);
        let mut parts = Vec::new();
        worker.tick(self.ticks)?;
        self.split(&position, &mut parts);
        let values = parts.iter().map(|(part, is_negated)| self.part(worker, part, *is_negated, None, None));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        solving::sum(worker, self.setting.is_impartial, &mut values)
    }

    fn value_of_part(&self, worker: &mut Worker, letters: &Letters) -> Result<Node> {
        self.part(worker, &self.planes(&mut letters.iter().copied()), false, None, None)
    }

    fn strategies(&self, tables: &Tables, task: &Task) -> Result<Option<Strategies>> {
        // A constant condition, so that no such search is compiled for the widest boards.
        if const { B::BITS > 128 } { Ok(None) } else { strategy::find(self, tables, task) }
    }

    fn values(&self) -> Box<dyn Iterator<Item = Node> + '_> {
        Box::new(self.parts.iter().map(|(_, known)| known.value))
    }

    fn write(&self, writer: &mut Writer, row_of: &(dyn Fn(Node) -> ValueRow + Sync)) -> Result<()> {
        write_lines(writer, self.parts.count(), &|writer, numbers| {
            for (part, known) in numbers.map(|number| self.parts.entry(number as u32)) {
                self.setting.write_step(writer, &self.letters(part), known, row_of(known.value))?;
            }
            Ok(())
        })
    }
}

/// What does not depend on the width of the bitboards.
impl Setting {
    /// The labelling of a part under the renaming that gives it the least code.
    fn labelled(&self, planes: &[(Cell, u8)]) -> (Labelling, Renaming) {
        let under = |renaming: &Renaming| {
            let renamed = |&(cell, plane): &(Cell, u8)| (cell, renaming.letters[self.in_play[plane as usize] as usize]);
            (label(&Vec::from_iter(planes.iter().map(renamed)), &self.ground.neighbours), *renaming)
        };
        let others = self.symmetries.maps[0].1.iter().map(under);
        others.fold(under(&Renaming::NONE), |least, next| if next.0.code < least.0.code { next } else { least })
    }

    /// The value that a part has by the first part with its code, unless the rules tell the two apart.
    fn carried_over(
        &self,
        worker: &mut Worker,
        own: &Labelling,
        renaming: &Renaming,
        class: &Class,
    ) -> Result<Option<Known>> {
        let mut map = Map(own.order.iter().copied().zip(class.order.iter().copied()).collect());
        map.0.sort_unstable();
        // Every renaming that is tried is its own inverse.
        let letters = renaming.letters.map(|letter| class.renaming.letters[letter as usize]);
        let renaming = Renaming { letters, exchange: renaming.exchange != class.renaming.exchange };
        worker.tick(64 * map.0.len())?;
        if !Trial::new(&self.ground, &self.ground, &map).is_image(&renaming) {
            return Ok(None);
        }
        let value = if renaming.exchange { worker.negative(class.value)? } else { class.value };
        Ok(Some(Known { value, image: Some(Box::new((map, renaming))) }))
    }

    fn write_step(&self, writer: &mut Writer, planes: &[(Cell, u8)], known: &Known, value: ValueRow) -> Result<()> {
        let mut cells = vec![b'?'; planes.iter().map(|&(cell, _)| cell as usize + 1).max().unwrap_or(0)];
        planes.iter().for_each(|&(cell, plane)| cells[cell as usize] = self.letter(plane));
        let cells = String::from_utf8(cells).expect("letters are ASCII");
        Ok(match known.image.as_deref() {
            None => writer.write(&records::Staged { cells, value }),
            Some((map, renaming)) => {
                let (range, letters) = (map.range(), self.spelled(renaming));
                writer.write(&records::Image { cells, range, letters, exchange: renaming.exchange, value })
            }
        }?)
    }

    /// A part as a position, with a letter that takes no part in play for each void cell.
    fn shown(&self, planes: &[(Cell, u8)]) -> String {
        let is_idle = |letter: &u8| !self.in_play.contains(&self.ground.place_of(*letter));
        let mut letters = vec![[b'#', b'.'].into_iter().find(is_idle).unwrap_or(b'?'); self.ground.shape.cells];
        planes.iter().for_each(|&(cell, plane)| letters[cell as usize] = self.letter(plane));
        letters.iter_mut().filter(|letter| **letter == b'|').for_each(|letter| *letter = b'?');
        format!("{}(\"{}\")", self.name, self.ground.shape.text(&letters))
    }
}
