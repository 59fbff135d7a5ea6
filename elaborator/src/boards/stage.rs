//! The records of one stage, as lines of a kernel file.

use gameproof_certificates::records::Record;
use gameproof_certificates::records::rules::{self as records, Cell};
use gameproof_certificates::records::short::Board;
use gameproof_certificates::records::strategy;
use gameproof_certificates::{Fault, Line};
use gameproof_engine::staging::Listing;
use rustc_hash::FxHashMap;

use super::facts::Facts;
use super::maps::{Map, Maps};
use super::parts::Ties;
use super::routes::{Known, Route, SignedRow};
use super::system::System;
use crate::lines::Lines;
use crate::strategies::{Choices, Context, Strategy};

/// A stage, however many words its positions take.
pub(crate) trait Staged {
    fn record(&mut self, line: &Line) -> Result<(), Fault>;
    /// Gives its value to a position, if the stage has its board and all its parts. Returns whether it has.
    fn value(&mut self, position: &Board) -> Result<bool, Fault>;
    /// Starts a strategy, and gives its line `strategy`.
    fn start_strategy(&mut self, record: strategy::Strategy) -> Result<Lines, Fault>;
    /// Notes what a premise says.
    fn assume(&mut self, lemma: &strategy::Lemma, is_won: bool, context: Context) -> Result<(), Fault>;
    /// Follows the proof of a goal, and gives its line `goal`.
    fn follow(&mut self, goal: &strategy::Goal, choices: Choices, context: Context) -> Result<Lines, Fault>;
    /// The lines `lost` of all goals.
    fn take_lost_states(&mut self) -> Lines;
    /// All other lines.
    fn take_lines(&mut self) -> Lines;
}

pub(crate) fn start(record: &records::Stage, listing: &Listing) -> Result<Box<dyn Staged>, Fault> {
    let width = listing.alphabet.iter().filter(|(_, place)| place.is_some()).count();
    Ok(match listing.neighbours.len() * width {
        ..=64 => Box::new(Stage::<1>::new(record, listing, width)?),
        65..=128 => Box::new(Stage::<2>::new(record, listing, width)?),
        129..=1024 => Box::new(Stage::<16>::new(record, listing, width)?),
        _ => Box::new(Stage::<256>::new(record, listing, width)?),
    })
}

pub(crate) struct Stage<const N: usize> {
    ruleset: String,
    alphabet: Vec<(u8, Option<usize>)>,
    pub is_impartial: bool,
    pub system: System<N>,
    /// The length of a row of its board. A graph is one row.
    pub columns: usize,
    /// The players whose moves get routes.
    movers: usize,
    pub ties: Ties<N>,
    pub maps: Maps<N>,
    pub known: FxHashMap<Facts<N>, Known>,
    known_count: u32,
    /// False in a strategy, which needs no step for the negative of an atom.
    pub has_all_negatives: bool,
    /// By a board without its letters, where each of its cells lies on the stage.
    ranges: FxHashMap<String, Vec<Cell>>,
    board_count: usize,
    strategy: Option<Strategy<N>>,
    lines: Lines,
}

/// The letters of a position, and its text without them.
fn letters_and_board(cells: &str) -> (Vec<u8>, String) {
    let (letters, edges) = cells.split_at(cells.find(';').unwrap_or(cells.len()));
    (letters.bytes().filter(|&it| it != b'|').collect(), letters.replace(|it| it != '|', ".") + edges)
}

impl<const N: usize> Stage<N> {
    fn new(record: &records::Stage, listing: &Listing, width: usize) -> Result<Self, Fault> {
        let (system, mut lines) = (System::new(listing, width), Lines::default());
        system.write(&mut lines);
        Ok(Stage {
            ruleset: record.ruleset.clone(),
            alphabet: listing.alphabet.clone(),
            is_impartial: listing.is_impartial,
            columns: record.cells.find(['|', ';']).unwrap_or(record.cells.len()).max(1),
            movers: if system.is_shared() { 1 } else { 2 },
            ties: Ties::new(&system, None),
            maps: Maps::new(&system, record)?,
            known: FxHashMap::default(),
            known_count: 0,
            has_all_negatives: true,
            ranges: FxHashMap::from_iter([(letters_and_board(&record.cells).1, (0..).take(system.cells).collect())]),
            board_count: 0,
            strategy: None,
            system,
            lines,
        })
    }

    /// Adds a line, after those of the images that it takes.
    pub fn push(&mut self, line: Lines) {
        self.lines.append(std::mem::take(&mut self.maps.declarations));
        self.lines.append(line);
    }

    pub fn make_known(&mut self, position: Facts<N>, value: Option<SignedRow>, line: Lines) -> Known {
        let known = Known { number: self.known_count, value };
        self.push(line);
        self.known.insert(position, known);
        self.known_count += 1;
        known
    }

    /// The place of a character among the letters in play. One that the rules do not name is `|`, the last letter.
    fn place_of(&self, character: u8) -> Option<usize> {
        self.alphabet.iter().find(|(named, _)| *named == character).or(self.alphabet.last())?.1
    }

    fn spelled(&self, character: u8) -> Result<usize, Fault> {
        let place = self.alphabet.iter().find(|(named, _)| *named == character).and_then(|(_, place)| *place);
        place.ok_or_else(|| Fault::broken("board", "a staged position or a map has a letter that is not in play"))
    }

    fn staged(&self, cells: &str) -> Result<Facts<N>, Fault> {
        if cells.len() > self.system.cells {
            return Err(Fault::broken("board", "a staged position has more cells than its stage"));
        }
        let filled = cells.bytes().enumerate().filter(|&(_, character)| character != b'?');
        filled.map(|(cell, character)| Ok(cell * self.system.width + self.spelled(character)?)).collect()
    }

    /// An impartial position is its own negative, so its maps need not exchange the players.
    fn map(&self, domain: &[Cell], range: &[Cell], letters: &str, exchange: bool) -> Result<Map<N>, Fault> {
        let letters = letters.bytes().map(|character| self.spelled(character)).collect::<Result<Vec<_>, _>>()?;
        if domain.len() != range.len() {
            return Err(Fault::broken("map", "the domain and the range differ in length"));
        }
        let cells = Vec::from_iter(domain.iter().zip(range).map(|(&from, &to)| [from as usize, to as usize]));
        Map::new(&self.system, &cells, &letters, exchange && !self.is_impartial)
    }

    fn on_board(&self, cells: Vec<Cell>) -> Result<Vec<Cell>, Fault> {
        match cells.iter().all(|&cell| (cell as usize) < self.system.cells) {
            true => Ok(cells),
            false => Err(Fault::broken("map", "a cell is off the board")),
        }
    }

    fn moves(&mut self, records::Staged { cells, value }: records::Staged) -> Result<(), Fault> {
        let (position, mut line) = (self.staged(&cells)?, Lines::default());
        position.write(line.line("moves").number(value).number(u8::from(self.is_impartial)));
        let mut route = Route::to_values(&mut line);
        for player in 0..self.movers {
            for (_, follower) in self.system.followers(player, position) {
                self.route(follower, &mut route)?;
            }
        }
        self.make_known(position, Some((value, false)), line);
        Ok(())
    }

    fn image(
        &mut self,
        records::Image { cells, range, letters, exchange, value }: records::Image,
    ) -> Result<(), Fault> {
        let (position, mut line) = (self.staged(&cells)?, Lines::default());
        let domain = Vec::from_iter(position.members().map(|fact| (fact / self.system.width) as Cell));
        let map = self.map(&domain, &range, &letters, exchange)?;
        let missing = || Fault::broken("missing-position", "no earlier step has the image of the position");
        let known = self.known.get(&map.apply(position)).ok_or_else(missing)?.number;
        position.write(line.line("routed"));
        line.number(3 * self.maps.declare(&map) + 1).number(3 * u64::from(known));
        self.make_known(position, Some((value, false)), line);
        Ok(())
    }

    fn with_strategy<T>(
        &mut self,
        work: impl FnOnce(&mut Strategy<N>, &mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut strategy = self.strategy.take().ok_or_else(|| Fault::broken("order", "no strategy has started"))?;
        let outcome = work(&mut strategy, self);
        self.strategy = Some(strategy);
        outcome
    }

    /// The facts of a position whose board the stage has.
    pub fn placed(&self, ruleset: &str, cells: &str) -> Option<Facts<N>> {
        let (letters, board) = letters_and_board(cells);
        let range = self.ranges.get(&board).filter(|_| ruleset == self.ruleset)?;
        let fact = |(&cell, letter)| Some(cell as usize * self.system.width + self.place_of(letter)?);
        Some(range.iter().zip(letters).filter_map(fact).collect())
    }

    /// Writes the line `board` for such a position, and gives its number.
    pub fn declare_board(&mut self, Board { ruleset, cells }: &Board) -> Result<usize, Fault> {
        let ((mut alphabet, board), width, mut line) = (letters_and_board(cells), self.system.width, Lines::default());
        alphabet.extend(self.alphabet.iter().map(|&(named, _)| if named == b'|' { b' ' } else { named }));
        alphabet.sort_unstable();
        alphabet.dedup();
        line.line("board").number(width).number(alphabet.len());
        alphabet.into_iter().for_each(|letter| _ = line.number(letter).number(self.place_of(letter).unwrap_or(width)));
        let range = self.ranges.get(&board).map_or(&[][..], Vec::as_slice);
        let pair = |fact: usize| [fact, range[fact / width] as usize * width + fact % width];
        line.number(range.len() * width).numbers((0..range.len() * width).flat_map(pair));
        line.text(&format!("{ruleset} {cells}"))?;
        self.push(line);
        self.board_count += 1;
        Ok(self.board_count - 1)
    }
}

impl<const N: usize> Staged for Stage<N> {
    fn record(&mut self, line: &Line) -> Result<(), Fault> {
        match line.tag() {
            records::Symmetry::TAG => {
                let records::Symmetry { domain, range, letters, exchange } = line.parse()?;
                self.maps.symmetries.push(self.map(&domain, &range, &letters, exchange)?);
            }
            records::Twins::TAG => self.maps.twins.push(self.on_board(line.parse::<records::Twins>()?.cells)?),
            records::Embedding::TAG => {
                let records::Embedding { cells, range } = line.parse()?;
                let range = self.on_board(range)?;
                self.ranges.entry(letters_and_board(&cells).1).or_insert(range);
            }
            records::Staged::TAG => self.moves(line.parse()?)?,
            _ => self.image(line.parse()?)?,
        }
        Ok(())
    }

    fn value(&mut self, position: &Board) -> Result<bool, Fault> {
        let (facts, mut route) = (self.placed(&position.ruleset, &position.cells), Lines::default());
        if facts.is_none_or(|facts| self.route(facts, &mut Route::to_values(&mut route)).is_err()) {
            return Ok(false);
        }
        let (number, mut line) = (self.declare_board(position)?, Lines::default());
        line.line("value").number(number).append(route);
        self.push(line);
        Ok(true)
    }

    fn start_strategy(&mut self, record: strategy::Strategy) -> Result<Lines, Fault> {
        let (strategy, line) = Strategy::new(record, self)?;
        self.strategy = Some(strategy);
        Ok(line)
    }

    fn assume(&mut self, lemma: &strategy::Lemma, is_won: bool, context: Context) -> Result<(), Fault> {
        self.with_strategy(|strategy, stage| strategy.assume(lemma, is_won, stage, context))
    }

    fn follow(&mut self, goal: &strategy::Goal, choices: Choices, context: Context) -> Result<Lines, Fault> {
        self.with_strategy(|strategy, stage| strategy.follow(goal, choices, stage, context))
    }

    fn take_lost_states(&mut self) -> Lines {
        self.strategy.take().map(|strategy| strategy.lines).unwrap_or_default()
    }

    fn take_lines(&mut self) -> Lines {
        self.push(Lines::default());
        std::mem::take(&mut self.lines)
    }
}
