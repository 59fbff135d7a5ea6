//! The steps of one stage, and the value of any position on it by those steps.
//!
//! Invariant: a position gets its value after the parts of all its followers, so none with an endless play gets one.

use gameproof_certificates::records::rules::{self as records, Cell};
use gameproof_certificates::{Budget, Fault};

use super::families::Families;
use super::image::{Ground, InPlay, Map};
use super::least::Maps;
use super::meter::Meter;
use super::parts::Splitter;
use super::planes::Planes;
use super::played::{Played, Playing};
use super::rewrite::{ALL_LETTERS, Effect};
use super::worth::{self, Moves, Worth, missing_position};
use crate::rulesets::{Wide, Word};
use crate::short::{At, Derived, Earlier, Game, Judge, Stated, Steps, Values};

/// If the families cost more than this for each word of a set, it pays to keep the values of followers.
const CHEAP_FAMILIES: usize = 128;

/// What a stage is before it has maps or steps.
pub(super) struct Setting {
    pub ground: Ground,
    pub in_play: InPlay,
    pub impartial: bool,
}

pub(super) enum Step {
    Staged(records::Staged),
    Image(records::Image),
}

/// A stage, however its positions are stored.
pub(super) trait Staged {
    fn setting(&self) -> &Setting;
    /// Both take only what has been confirmed as an image.
    fn add_symmetry(&mut self, map: &Map);
    fn add_twins(&mut self, cells: &[Cell]);
    /// Confirms steps, each given with its line, or returns the fault of the first that fails.
    fn confirm(&mut self, lines: Vec<(At, Step)>, steps: &mut Steps) -> Result<(), Fault>;
    /// The value of the position that has these letters in these different cells, and is void elsewhere.
    fn value_of(&mut self, contents: &mut dyn Iterator<Item = (usize, u8)>, steps: &Steps) -> Result<Worth, Fault>;
    /// What a strategy needs of this stage.
    fn played(&self) -> Box<dyn Played + '_>;
}

/// A stage without steps. The slides of `record` must have been confirmed as images.
pub(super) fn empty(setting: Setting, record: &records::Stage, budget: &Budget) -> Result<Box<dyn Staged>, Fault> {
    match (setting.ground.board.len(), setting.in_play.len()) {
        (..=64, ..=1) => Proof::<[u64; 1]>::boxed(setting, record, budget),
        (..=64, 2) => Proof::<[u64; 2]>::boxed(setting, record, budget),
        (..=64, 3) => Proof::<[u64; 3]>::boxed(setting, record, budget),
        (..=128, ..=1) => Proof::<[u128; 1]>::boxed(setting, record, budget),
        (..=128, _) => Proof::<Vec<u128>>::boxed(setting, record, budget),
        _ => Proof::<Vec<Wide>>::boxed(setting, record, budget),
    }
}

struct Proof<P: Planes> {
    known: Known<P>,
    space: Space<P>,
}

struct Known<P: Planes> {
    setting: Setting,
    families: Families<P>,
    maps: Maps<P>,
    stated: Stated<P>,
    followers: Option<Derived<P, Worth>>,
    /// The values of slid pieces that are one part each. Long strips have few, and are slow to split.
    pieces: Option<Derived<P, Game>>,
}

/// The lists in which one thread values a position.
struct Space<P: Planes> {
    splitter: Splitter<P>,
    pieces: Vec<P>,
    parts: Vec<P>,
    games: Vec<Game>,
}

impl<P: Planes> Default for Space<P> {
    fn default() -> Self {
        Space { splitter: Splitter::default(), pieces: Vec::new(), parts: Vec::new(), games: Vec::new() }
    }
}

/// A step whose position and row have been read.
struct Claim<P> {
    position: P,
    value: Game,
    /// The range, the letters and the exchange of an `image` step.
    image: Option<(Vec<Cell>, Effect, bool)>,
}

impl<P: Planes> Proof<P> {
    fn boxed(setting: Setting, record: &records::Stage, budget: &Budget) -> Result<Box<dyn Staged>, Fault> {
        let families = Families::<P>::new(&setting.ground, budget)?;
        let maps = Maps::new(setting.ground.board.len(), record.columns as usize, record.up, record.left);
        let is_slow = setting.ground.has_conditions || families.cost > CHEAP_FAMILIES * Families::<P>::SET_COST;
        let followers = is_slow.then(Derived::default);
        let pieces = (!is_slow && families.writes && Families::<P>::SET_COST > 2).then(Derived::default);
        let known = Known { setting, families, maps, stated: Stated::default(), followers, pieces };
        Ok(Box::new(Proof { known, space: Space::default() }))
    }
}

impl<P: Planes> Staged for Proof<P> {
    fn setting(&self) -> &Setting {
        &self.known.setting
    }

    fn add_symmetry(&mut self, map: &Map) {
        self.known.maps.add_symmetry(map);
    }

    fn add_twins(&mut self, cells: &[Cell]) {
        self.known.maps.add_twins(cells);
        // A slide may part a cell from its twins.
        self.known.pieces = None;
    }

    fn confirm(&mut self, lines: Vec<(At, Step)>, steps: &mut Steps) -> Result<(), Fault> {
        steps.confirm_batch(&mut self.known, lines, Known::enter, |known, claim, judge, earlier, (space, moves)| {
            match &claim.image {
                None => known.staged(claim, judge, earlier, space, moves),
                Some(map) => known.image(claim, map, judge, earlier),
            }
        })
    }

    fn value_of(&mut self, contents: &mut dyn Iterator<Item = (usize, u8)>, steps: &Steps) -> Result<Worth, Fault> {
        let mut position = P::void(self.known.setting.in_play.len());
        contents.for_each(|(cell, letter)| position.toggle(cell, letter));
        self.known.maps.sort_twins(&mut position);
        let values = &steps.values;
        Meter::run(&values.budget, |meter| self.known.value(&position, &mut self.space, values, steps.earlier(), meter))
    }

    fn played(&self) -> Box<dyn Played + '_> {
        let Known { setting, families, maps, stated, .. } = &self.known;
        Box::new(Playing::new(setting, families, maps, stated))
    }
}

impl<P: Planes> Known<P> {
    fn enter(&mut self, steps: &mut Steps, line: At, step: Step) -> Result<Claim<P>, Fault> {
        let (position, row, image) = match step {
            Step::Staged(records::Staged { cells, value }) => {
                steps.values.theorems.insert("rewrite-parts");
                (self.read(&cells)?, value, None)
            }
            Step::Image(records::Image { cells, range, letters, exchange, value }) => {
                steps.values.theorems.insert("rewrite-images");
                (self.read(&cells)?, value, Some((range, self.setting.in_play.permutation(&letters)?, exchange)))
            }
        };
        let value = worth::claimed(row, self.setting.impartial, &mut steps.values)?;
        self.stated.enter(position.clone(), value, line, &steps.values.budget)?;
        Ok(Claim { position, value, image })
    }

    /// A character for each cell in order: its letter in play, or `?`. Void cells at the end may be left out.
    fn read(&self, cells: &str) -> Result<P, Fault> {
        let Setting { ground, in_play, .. } = &self.setting;
        ensure!(cells.len() <= ground.board.len(), "board", "the position has more cells than the stage");
        let mut position = P::void(in_play.len());
        for (cell, character) in cells.bytes().enumerate().filter(|&(_, character)| character != b'?') {
            let letter = in_play.spelled(character);
            position.toggle(cell, letter.ok_or_else(|| Fault::broken("board", "a cell holds no letter in play"))?);
        }
        Ok(position)
    }

    /// The moves of the position, with the values of the positions that they lead to, must make its value.
    fn staged(
        &self,
        claim: &Claim<P>,
        judge: &mut Judge,
        earlier: Earlier,
        space: &mut Space<P>,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let values: &Values = judge;
        moves.clear();
        Meter::run(&values.budget, |meter| {
            self.families.moves(&claim.position, None, meter, |players, follower, meter| {
                moves.add(players, self.kept_value(follower, space, values, earlier, meter)?);
                Ok(())
            })
        })?;
        moves.make(claim.value, self.setting.impartial, judge)
    }

    /// The map is an image, and an earlier step has exactly the position to which it takes this one.
    fn image(
        &self,
        claim: &Claim<P>,
        &(ref range, letters, exchange): &(Vec<Cell>, Effect, bool),
        values: &Values,
        earlier: Earlier,
    ) -> Result<(), Fault> {
        let Setting { ground, in_play, impartial } = &self.setting;
        let cells = claim.position.holding(ALL_LETTERS);
        let domain: Vec<Cell> = (0..).take(ground.board.len()).filter(|&cell| cells.has(cell as usize)).collect();
        ground.confirm_image(&Map { domain: &domain, range, letters, exchange }, ground, &values.budget)?;
        let mut image = P::void(in_play.len());
        for (&from, &to) in domain.iter().zip(range) {
            let letter = claim.position.letter_at(from as usize);
            image.toggle(to as usize, letters.of(letter).unwrap_or(letter));
        }
        let of_image = self.stated.get(&image, earlier).ok_or_else(missing_position)?;
        let value = worth::of_preimage(of_image, exchange, *impartial, earlier)?;
        ensure!(value == claim.value, "position", "the position does not have the value that its image gives");
        Ok(())
    }

    /// Sorts the twins, and gives [`Known::value`] unless that was derived for an earlier line.
    #[inline]
    fn kept_value(
        &self,
        follower: &P,
        space: &mut Space<P>,
        values: &Values,
        earlier: Earlier,
        meter: &mut Meter,
    ) -> Result<Worth, Fault> {
        let mut sorted = None;
        if self.maps.has_twins() {
            meter.step(self.maps.cost * Families::<P>::SET_COST)?;
            self.maps.sort_twins(sorted.insert(follower.clone()));
        }
        let follower = sorted.as_ref().unwrap_or(follower);
        if let Some(worth) = self.followers.as_ref().and_then(|kept| kept.get(follower, earlier)) {
            return Ok(worth);
        }
        let worth = self.value(follower, space, values, earlier, meter)?;
        if let Some(kept) = &self.followers {
            kept.keep(follower.clone(), worth, earlier, &values.budget)?;
        }
        Ok(worth)
    }

    /// The sum of the values of the parts.
    fn value(
        &self,
        position: &P,
        space: &mut Space<P>,
        values: &Values,
        earlier: Earlier,
        meter: &mut Meter,
    ) -> Result<Worth, Fault> {
        space.games.clear();
        space.pieces.clear();
        match &self.pieces {
            None => self.value_parts(position, space, earlier, meter)?,
            Some(kept) => {
                space.splitter.cut(&self.families, position, meter, &mut space.pieces)?;
                while let Some(mut piece) = space.pieces.pop() {
                    meter.step(self.maps.cost * Families::<P>::SET_COST)?;
                    let before = space.games.len();
                    self.maps.slide(&mut piece);
                    if let Some(game) = kept.get(&piece, earlier) {
                        space.games.push(game);
                        continue;
                    }
                    self.value_parts(&piece, space, earlier, meter)?;
                    if let [only] = space.games[before..] {
                        kept.keep(piece, only, earlier, &values.budget)?;
                    }
                }
            }
        }
        Worth::of_sum(&mut space.games, self.setting.impartial, values, earlier)
    }

    /// Splits a position, and lists the values that earlier steps give to the least images of its parts.
    #[inline]
    fn value_parts(
        &self,
        position: &P,
        space: &mut Space<P>,
        earlier: Earlier,
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        space.parts.clear();
        space.splitter.split(&self.families, position, meter, &mut space.parts)?;
        for part in space.parts.drain(..) {
            meter.step(self.maps.cost * Families::<P>::SET_COST)?;
            let (least, exchange, _) = self.maps.least_image(part);
            let of_least = self.stated.get(&least, earlier).ok_or_else(missing_position)?;
            space.games.push(worth::of_preimage(of_least, exchange, self.setting.impartial, earlier)?);
        }
        Ok(())
    }
}
