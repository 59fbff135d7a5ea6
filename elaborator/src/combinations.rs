//! The kind `combinations`.

use gameproof_certificates::records::relations::{CombinationsClaim, CombinationsResult};
use gameproof_certificates::{Budget, Fault, Reader};

use crate::lines::Lines;
use crate::steps::{Steps, steps};
use crate::values::decimal;

pub(crate) fn combinations(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (CombinationsClaim { generators, vectors }, Steps { terms, .. }) = steps(reader, out, budget)?;
    for generator in generators {
        terms.write_expression(generator, out.line("generator"))?;
    }
    for vector in vectors {
        out.line("vector");
        for coefficient in vector {
            out.signed(&decimal(&coefficient)?);
        }
    }
    out.line("result").numbers(reader.record::<CombinationsResult>()?.zero.into_iter().map(u8::from));
    Ok(())
}
