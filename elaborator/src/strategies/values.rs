//! What the states of a strategy need to know of the values in them.

use std::collections::BTreeMap;

use gameproof_certificates::records::short::{self, ValueRow};
use gameproof_certificates::{Digest, Exceeded, Fault};
use gameproof_engine::short::{Dyadic, Game, Side, Store};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::boards::refused;
use crate::lines::Lines;
use crate::values::{self, Value};

/// Numbers are counted in units of 2^-BITS.
const BITS: u32 = 30;
const ONE: i64 = 1 << BITS;

/// The checker rounds each bound up by one unit of its table. With so many further bits, those errors decide nothing.
const SPARE_BITS: u32 = 8;

fn units(number: &Dyadic) -> Result<i64, Fault> {
    let size = number.to_f64();
    Exceeded::check("strategy_bits", BITS.into(), number.places().max((size.abs() + 1.).log2().ceil() as u64))?;
    let text = number.to_string();
    let numerator = text.split('/').next().and_then(|digits| digits.parse::<i64>().ok());
    Ok(numerator.unwrap_or_default() << (u64::from(BITS) - number.places()))
}

/// The exponent of the denominator of a number in lowest terms.
fn places(units: i64) -> u32 {
    BITS.saturating_sub(units.trailing_zeros())
}

/// `number + ups·↑ + *star`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub number: i64,
    pub ups: i64,
    pub star: u64,
}

impl Atom {
    fn read(short::Atom { number, ups, star }: &short::Atom) -> Result<Atom, Fault> {
        let (Ok(ups), Ok(star)) = (ups.parse::<i32>(), star.parse::<u32>()) else {
            return Err(Fault::gave_up("an atom of a strategy is misspelled, or too large".into()));
        };
        Ok(Atom { number: units(&number.parse().map_err(refused)?)?, ups: ups.into(), star: star.into() })
    }

    /// Atoms add by parts.
    pub fn plus(self, other: Atom, is_negative: bool) -> Result<Atom, Fault> {
        let sign = if is_negative { -1 } else { 1 };
        let (number, ups) = (self.number + sign * other.number, self.ups + sign * other.ups);
        let largest = number.unsigned_abs() >> BITS | ups.unsigned_abs() | other.star;
        Exceeded::check("strategy_bits", BITS.into(), (u64::BITS - largest.leading_zeros()).into())?;
        Ok(Atom { number, ups, star: self.star ^ other.star })
    }

    /// Left's canonical option at this place, in increasing order of their nimbers.
    pub fn left_option(self, place: u64) -> Option<Atom> {
        let step = 1 << (BITS - places(self.number));
        match (self.ups, self.star) {
            (0, 0) => {
                (place == 0 && (step < ONE || self.number > 0)).then_some(Atom { number: self.number - step, ..self })
            }
            (0, star) => (place < star).then_some(Atom { star: place, ..self }),
            (1, 1) => (place < 2).then_some(Atom { ups: 0, star: place, ..self }),
            (1.., _) | (-1, 1) => (place == 0).then_some(Atom { ups: 0, star: 0, ..self }),
            (ups, star) => (place == 0).then_some(Atom { ups: ups + 1, star: star ^ 1, ..self }),
        }
    }

    pub fn write(self, out: &mut Lines) {
        let (places, signed) =
            (places(self.number), |integer: i64| 2 * integer.unsigned_abs() - u64::from(integer < 0));
        out.numbers([signed(self.number >> (BITS - places)), places.into(), signed(self.ups), self.star]);
    }
}

/// A value that is not an atom.
#[derive(Clone, Copy)]
pub(crate) struct Hot {
    pub negative: ValueRow,
    pub left_stop: i64,
    pub mean: i64,
    pub temperature: i64,
}

#[derive(Clone, Copy)]
pub(crate) enum Addend {
    Atom(Atom),
    Other(Hot),
}

/// The rows of a certificate, of which those that a strategy meets are looked at.
pub(crate) struct Values {
    pub rows: Vec<Value>,
    /// What the `negative` steps say, in both directions.
    pub negatives: FxHashMap<ValueRow, ValueRow>,
    store: Store,
    /// Each row that has been met, and all its followers, with its digest.
    games: BTreeMap<ValueRow, (Game, Digest)>,
    addends: FxHashMap<ValueRow, Addend>,
}

impl Values {
    pub fn new() -> Values {
        let (rows, negatives, games, addends) = Default::default();
        Values { rows, negatives, store: Store::new(), games, addends }
    }

    fn options(&self, row: ValueRow) -> Result<[&[ValueRow]; 2], Fault> {
        match self.rows.get(row as usize) {
            Some(Value::Atom(_)) => Ok([&[], &[]]),
            Some(Value::Game(short::Game { left, right })) if left.iter().chain(right).all(|&option| option < row) => {
                Ok([left, right])
            }
            _ => {
                Err(Fault::broken("reference", format!("value {row} is missing, or has an option that is no earlier")))
            }
        }
    }

    /// Builds the game of a row, after those of its followers.
    fn meet(&mut self, root: ValueRow) -> Result<(), Fault> {
        let mut open = vec![root];
        while let Some(&row) = open.last() {
            let sides = self.options(row)?;
            let waiting = open.len();
            open.extend(sides.concat().into_iter().filter(|option| !self.games.contains_key(option)));
            if open.len() > waiting {
                continue;
            }
            let game = if let Value::Atom(atom) = &self.rows[row as usize] {
                let Atom { ups, star, .. } = Atom::read(atom)?;
                atom.number.parse().and_then(|number| self.store.number_up_star(&number, ups, star))
            } else {
                let [left, right] = sides.map(|side| Vec::from_iter(side.iter().map(|it| self.games[it].0.clone())));
                self.store.braces(&left, &right)
            };
            let digest = values::digest(&self.rows[row as usize], |option| Some(self.games.get(&option)?.1))?;
            self.games.insert(row, (game.map_err(refused)?, digest));
            open.pop();
        }
        Ok(())
    }

    fn heat(game: &Game) -> Result<[i64; 2], Fault> {
        Ok([units(&game.mean().map_err(refused)?)?, units(&game.temperature().map_err(refused)?)?])
    }

    pub fn addend(&mut self, row: ValueRow) -> Result<Addend, Fault> {
        if let Some(&addend) = self.addends.get(&row) {
            return Ok(addend);
        }
        self.meet(row)?;
        let addend = if let Value::Atom(atom) = &self.rows[row as usize] {
            Addend::Atom(Atom::read(atom)?)
        } else {
            let missing = || Fault::broken("missing-step", format!("no step gives the negative of value {row}"));
            let negative = *self.negatives.get(&row).ok_or_else(missing)?;
            self.meet(negative)?;
            let game = &self.games[&row].0;
            let [mean, temperature] = Values::heat(game)?;
            Addend::Other(Hot { negative, left_stop: units(&game.stop(Side::Left))?, mean, temperature })
        };
        self.addends.insert(row, addend);
        Ok(addend)
    }

    /// The digest of a row that has been met.
    pub fn digest(&self, row: ValueRow) -> Option<Digest> {
        Some(self.games.get(&row)?.1)
    }

    pub fn left_options(&self, row: ValueRow) -> Result<Vec<ValueRow>, Fault> {
        Ok(self.options(row)?[0].to_vec())
    }

    /// Writes the lines `heat`, and adds a number to the rows that makes the unit of the table fine enough for them.
    pub fn write_heats(&mut self, out: &mut Lines) -> Result<(), Fault> {
        let (mut heats, mut finest) = (Vec::new(), 0);
        for (row, value) in (0..).zip(&self.rows) {
            match (value, self.games.get(&row)) {
                (Value::Atom(atom), _) => finest = finest.max(atom.number.parse::<Dyadic>().map_err(refused)?.places()),
                (Value::Game(_), Some((game, _))) => heats.push((row, Values::heat(game)?)),
                _ => {}
            }
        }
        let of_heats = heats.iter().flat_map(|(_, heat)| heat.map(places)).max().unwrap_or(0);
        let scale = finest.max(of_heats.into()) + u64::from(SPARE_BITS);
        let scaled = |units: i64| (BigInt::from(units) << scale) >> BITS;
        for (row, [mean, temperature]) in heats {
            out.line("heat").number(row).number(scaled(temperature)).signed(&(scaled(mean) + 1));
        }
        let number = format!("1/{}", BigInt::from(1) << scale);
        self.rows.push(Value::Atom(Box::new(short::Atom { number, ups: "0".into(), star: "0".into() })));
        Ok(())
    }
}
