//! The values of a certificate, which keep their rows in a kernel file.

use gameproof_certificates::records::short::{Atom, Game, ValueRow};
use gameproof_certificates::{Digest, Fault, merkle};
use num_bigint::{BigInt, BigUint};

use crate::lines::Lines;

/// Reading a decimal takes time quadratic in its length.
const MAX_DIGITS: u64 = 200_002;

pub(crate) enum Value {
    Atom(Box<Atom>),
    Game(Game),
}

/// An integer that a certificate writes as a string.
pub(crate) fn decimal<T: std::str::FromStr>(text: &str) -> Result<T, Fault> {
    gameproof_certificates::Exceeded::check("number_digits", MAX_DIGITS, text.len() as u64)?;
    text.parse().map_err(|_| Fault::broken("spelling", "a number is not an integer of the right sign"))
}

/// Writes an atom's numerator, the exponent of its denominator, its ups and its nimber.
pub(crate) fn write_atom(Atom { number, ups, star }: &Atom, out: &mut Lines) -> Result<(), Fault> {
    let longest = [number, ups, star].map(String::len).into_iter().max().unwrap_or(0);
    gameproof_certificates::Exceeded::check("number_digits", MAX_DIGITS, longest as u64)?;
    let misspelled = || Fault::broken("spelling", "an atom is not a dyadic fraction, an integer and a natural number");
    let integer = |text: &str| text.parse::<BigInt>().map_err(|_| misspelled());
    let natural = |text: &str| text.parse::<BigUint>().map_err(|_| misspelled());
    let (numerator, denominator) = number.split_once('/').unwrap_or((number, "1"));
    let denominator = Some(natural(denominator)?).filter(|power| power.count_ones() == 1).ok_or_else(misspelled)?;
    out.signed(&integer(numerator)?).number(denominator.bits() - 1).signed(&integer(ups)?).number(natural(star)?);
    Ok(())
}

/// The digest of a value, from those of earlier rows.
pub(crate) fn digest(value: &Value, earlier: impl Fn(ValueRow) -> Option<Digest>) -> Result<Digest, Fault> {
    let of_side = |rows: &[ValueRow]| {
        let side = Option::from_iter(rows.iter().map(|&row| earlier(row)));
        side.ok_or_else(|| Fault::broken("reference", "a value has an option that is no earlier"))
    };
    Ok(match value {
        Value::Atom(atom) => merkle::atom_value(atom),
        Value::Game(Game { left, right }) => merkle::game_value(of_side(left)?, of_side(right)?),
    })
}

/// The digest of each row.
pub(crate) fn digests(values: &[Value]) -> Result<Vec<Digest>, Fault> {
    let mut digests = Vec::with_capacity(values.len());
    for value in values {
        digests.push(digest(value, |row| digests.get(row as usize).copied())?);
    }
    Ok(digests)
}

pub(crate) fn write_table(values: &[Value], out: &mut Lines) -> Result<(), Fault> {
    for value in values {
        match value {
            Value::Atom(atom) => write_atom(atom, out.line("atom"))?,
            Value::Game(Game { left, right }) => _ = out.line("game").two_lists(left, right),
        }
    }
    Ok(())
}

/// Writes a value as an expression. Its parts come in the order in which the Rust checker names them in a statement.
pub(crate) fn write_expression(values: &[Value], root: ValueRow, out: &mut Lines) -> Result<(), Fault> {
    let (mut places, mut count, mut open) = (vec![None; values.len()], 0, vec![root]);
    out.line("expression");
    while let Some(&row) = open.last() {
        let missing =
            || Fault::broken("reference", format!("value {row} is missing, or has an option that is no earlier"));
        match values.get(row as usize).ok_or_else(missing)? {
            _ if places[row as usize].is_some() => {
                open.pop();
                continue;
            }
            Value::Atom(atom) => write_atom(atom, out.line("literal").number(row))?,
            Value::Game(Game { left, right }) => {
                if left.iter().chain(right).any(|&option| option >= row) {
                    return Err(missing());
                }
                let placed =
                    |side: &[ValueRow]| Option::<Vec<u32>>::from_iter(side.iter().map(|&it| places[it as usize]));
                let (Some(left_places), Some(right_places)) = (placed(left), placed(right)) else {
                    open.extend(left.iter().chain(right));
                    continue;
                };
                out.line("braces").number(row).two_lists(&left_places, &right_places);
            }
        }
        places[row as usize] = Some(count);
        count += 1;
    }
    Ok(())
}
