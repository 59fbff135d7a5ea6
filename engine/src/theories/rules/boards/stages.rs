//! The boards on which one computation searches. A smaller board is played on a larger one where the rules allow it, so
//! that the rows of a table share their work.

use std::sync::Arc;

use gameproof_certificates::records::rules as records;
use gameproof_certificates::records::short::ValueRow;
use gameproof_certificates::{Budget, Digest, Writer};
use rustc_hash::FxHashMap;

use super::ground::Ground;
use super::maps::{Map, Renaming, Symmetries, Trial, twins};
use super::search::Search;
use super::shape::{Cell, Shape};
use super::strategy::{Letters, Strategies, Task};
use crate::foundation::Result;
use crate::theories::rules::book::Game;
use crate::theories::rulesets::Wide;
use crate::theories::short::{Node, Tables, Worker};

/// A new board is tried on this many of the latest stages.
const STAGES_TRIED: usize = 8;

/// All that follows from the rules on one board.
pub(super) struct Setting {
    pub name: String,
    pub rules: Digest,
    pub is_impartial: bool,
    pub ground: Arc<Ground>,
    /// The letter of each plane, by its place in the alphabet.
    pub in_play: Vec<u8>,
    pub symmetries: Symmetries,
    /// On a rectangle, the symmetries leave few isomorphic parts.
    pub seeks_isomorphisms: bool,
}

/// A search, whatever the width of its bitboards.
pub(super) trait Solver: Send + Sync {
    /// The value of a position, given as each cell that is not void with its plane.
    fn value(&self, worker: &mut Worker, letters: &mut dyn Iterator<Item = (Cell, u8)>) -> Result<Node>;
    fn value_of_part(&self, worker: &mut Worker, letters: &Letters) -> Result<Node>;
    fn strategies(&self, tables: &Tables, task: &Task) -> Result<Option<Strategies>>;
    fn values(&self) -> Box<dyn Iterator<Item = Node> + '_>;
    fn write(&self, writer: &mut Writer, row_of: &(dyn Fn(Node) -> ValueRow + Sync)) -> Result<()>;
}

struct Stage {
    /// The position by which its record names the board.
    cells: String,
    setting: Arc<Setting>,
    solver: Arc<dyn Solver>,
    embeddings: Vec<records::Embedding>,
}

/// Where the positions of one board are valued.
pub(crate) struct Placement {
    setting: Arc<Setting>,
    solver: Arc<dyn Solver>,
    map: Map,
}

#[derive(Default)]
pub(crate) struct Stages {
    stages: Vec<Stage>,
    placements: FxHashMap<(Digest, Shape), Arc<Placement>>,
}

/// How many words a bitboard for so many cells takes.
fn words(cells: usize) -> usize {
    [1, 2].into_iter().find(|words| cells <= 64 * words).unwrap_or(16)
}

impl Stages {
    /// The stage of the board of a position, which is made if no earlier one can hold it.
    pub fn place(&mut self, game: &Game, cells: &str, budget: &Budget) -> Result<Arc<Placement>> {
        if let Some(placement) = self.embed(game, cells, budget)? {
            return Ok(placement);
        }
        let shape = Shape::of(cells).0;
        self.stages.push(Stage::new(game, cells, Ground::of(game, &shape, budget)?, budget)?);
        Ok(self.enter(self.stages.len() - 1, Map::of(shape.cells, Some), shape))
    }

    /// The stage that a board has been given, if any.
    pub fn placed(&self, game: &Game, shape: &Shape) -> Option<Arc<Placement>> {
        self.placements.get(&(game.digest(), shape.clone())).cloned()
    }

    /// The stage of the board of a position, if it has one or an earlier one can hold it.
    pub fn embed(&mut self, game: &Game, cells: &str, budget: &Budget) -> Result<Option<Arc<Placement>>> {
        let shape = &Shape::of(cells).0;
        if let Some(placement) = self.placed(game, shape) {
            return Ok(Some(placement));
        }
        let latest = self.stages.iter().enumerate().rev().filter(|(_, stage)| stage.setting.rules == game.digest());
        for (place, stage) in latest.take(STAGES_TRIED) {
            if let Some(map) = stage.embedding(&*Ground::of(game, shape, budget)?) {
                self.stages[place].embeddings.push(records::Embedding { cells: cells.into(), range: map.range() });
                return Ok(Some(self.enter(place, map, shape.clone())));
            }
        }
        Ok(None)
    }

    fn enter(&mut self, stage: usize, map: Map, shape: Shape) -> Arc<Placement> {
        let Stage { setting, solver, .. } = &self.stages[stage];
        let placement = Arc::new(Placement { setting: setting.clone(), solver: solver.clone(), map });
        self.placements.insert((setting.rules, shape), placement.clone());
        placement
    }

    pub fn values(&self) -> impl Iterator<Item = Node> {
        self.stages.iter().flat_map(|stage| stage.solver.values())
    }

    pub fn write(&self, writer: &mut Writer, row_of: &(dyn Fn(Node) -> ValueRow + Sync)) -> Result<()> {
        // A strategy is played on the first stage that was made, and on the last that is written.
        for Stage { cells, setting, solver, embeddings } in self.stages.iter().rev() {
            setting.write(cells, writer)?;
            embeddings.iter().try_for_each(|embedding| writer.write(embedding))?;
            solver.write(writer, row_of)?;
        }
        Ok(())
    }
}

impl Stage {
    fn new(game: &Game, position: &str, ground: Arc<Ground>, budget: &Budget) -> Result<Stage> {
        let (in_play, is_impartial) = (ground.letters_in_play(), game.is_impartial());
        let symmetries = Symmetries::of(&ground, &in_play, is_impartial, budget)?;
        let (name, seeks_isomorphisms, cells) = (game.name().into(), !ground.shape.is_rectangle(), ground.shape.cells);
        let setting = Arc::new(Setting {
            name,
            rules: game.digest(),
            is_impartial,
            ground,
            in_play,
            symmetries,
            seeks_isomorphisms,
        });
        let solver: Arc<dyn Solver> = match words(cells) {
            1 => Arc::new(Search::<u64>::new(setting.clone())),
            2 => Arc::new(Search::<u128>::new(setting.clone())),
            _ => Arc::new(Search::<Wide>::new(setting.clone())),
        };
        Ok(Stage { cells: position.into(), setting, solver, embeddings: Vec::new() })
    }

    /// The map that keeps each cell's row and column, if it is an image and the bitboards are no wider than needed.
    fn embedding(&self, small: &Ground) -> Option<Map> {
        let large = &self.setting.ground;
        let (own, other) = (&large.shape, &small.shape);
        if other.rows() > own.rows() || other.columns > own.columns || words(other.cells) != words(own.cells) {
            return None;
        }
        let map = Map::of(other.cells, |cell| {
            Some(cell / other.columns as Cell * own.columns as Cell + cell % other.columns as Cell)
        });
        Trial::new(small, large, &map).is_image(&Renaming::NONE).then_some(map)
    }
}

impl Placement {
    /// A position of its board, as it lies on the stage.
    pub fn staged(&self, letters: &[u8]) -> Letters {
        let Setting { ground, in_play, .. } = &*self.setting;
        let plane_of = |letter: u8| in_play.iter().position(|&it| it == ground.place_of(letter));
        self.map
            .0
            .iter()
            .zip(letters)
            .filter_map(|(&(_, cell), &letter)| Some((cell, plane_of(letter)? as u8)))
            .collect()
    }

    pub fn value(&self, worker: &mut Worker, letters: &[u8]) -> Result<Node> {
        self.solver.value(worker, &mut self.staged(letters).into_iter())
    }

    pub fn value_of_part(&self, worker: &mut Worker, letters: &Letters) -> Result<Node> {
        self.solver.value_of_part(worker, letters)
    }

    pub fn strategies(&self, tables: &Tables, task: &Task) -> Result<Option<Strategies>> {
        self.solver.strategies(tables, task)
    }
}

impl Setting {
    pub fn letter(&self, plane: u8) -> u8 {
        self.ground.alphabet[self.in_play[plane as usize] as usize]
    }

    /// What the letters in play become.
    pub fn spelled(&self, renaming: &Renaming) -> String {
        self.in_play
            .iter()
            .map(|&it| char::from(self.ground.alphabet[renaming.letters[it as usize] as usize]))
            .collect()
    }

    fn write(&self, position: &str, writer: &mut Writer) -> Result<()> {
        let (shape, Symmetries { slides_up, slides_left, maps, twins }) = (&self.ground.shape, &self.symmetries);
        let (ruleset, cells, columns) = (self.name.clone(), position.to_string(), shape.columns as u32);
        writer.write(&records::Stage { ruleset, cells, columns, up: *slides_up, left: *slides_left })?;
        for (map, renaming) in maps.iter().flat_map(|(map, renamings)| renamings.iter().map(move |it| (map, it))) {
            let (letters, exchange) = (self.spelled(renaming), renaming.exchange);
            writer.write(&records::Symmetry { domain: map.domain(), range: map.range(), letters, exchange })?;
        }
        for class in twins {
            writer.write(&records::Twins { cells: class.iter().map(|&cell| cell.into()).collect() })?;
        }
        Ok(())
    }
}

impl Shape {
    /// Whether a graph is sparse, no rectangle, and a forest or one with twins. Such have many isomorphic parts.
    pub fn has_many_isomorphic_parts(&self) -> bool {
        let neighbours = self.neighbours();
        let edges = neighbours.iter().map(Vec::len).sum::<usize>() / 2;
        let has_twins = || twins(&neighbours).iter().any(|class| class.len() > 2);
        edges <= 4 * self.cells && !self.is_rectangle() && (edges < self.cells || has_twins())
    }
}
