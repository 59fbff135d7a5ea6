//! The kinds about short partizan games, one to a file.

mod analyse;
mod arithmetic;
mod catalogue;
mod compare;
mod eval;
mod laws;
mod tabulation;
mod thermograph;
pub(crate) mod winner;

use crate::confirmed::Kind;

pub(crate) const KINDS: &[(&str, Kind)] = &[
    ("analyse", analyse::check),
    ("catalogue", catalogue::check),
    ("compare", compare::check),
    ("eval", eval::check),
    ("laws", laws::check),
    ("table", tabulation::check),
    ("thermograph", thermograph::check),
    ("winner", winner::check),
];
