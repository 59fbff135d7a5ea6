//! The kind `thermograph`. The verified checker draws the walls itself, and compares them with the claimed ones.

use gameproof_certificates::records::short::TermClaim;
use gameproof_certificates::records::temperature::{Cooled, Corner, ThermographResult};
use gameproof_certificates::{Budget, Fault, Reader};

use crate::lines::Lines;
use crate::steps::{Steps, steps};

pub(crate) fn thermograph(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (TermClaim { term }, Steps { terms, .. }) = steps(reader, out, budget)?;
    terms.write_expression(term, out)?;
    // The stops of the cooled game are no part of the statement.
    reader.record::<Cooled>()?;
    let ThermographResult { mean, temperature, left_wall, right_wall } = reader.record()?;
    out.line("mast").text(&format!("{mean} {temperature}"))?;
    out.line("left").text(&spelled(&left_wall))?;
    out.line("right").text(&spelled(&right_wall))
}

fn spelled(wall: &[Corner]) -> String {
    Vec::from_iter(wall.iter().map(|(t, value)| format!("{t} {value}"))).join(" ")
}
