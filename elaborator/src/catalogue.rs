//! The kind `catalogue`. The verified checker counts for itself, so only the list of the last day is passed on.

use gameproof_certificates::records::catalogue::{CatalogueClaim, CatalogueResult, Day};
use gameproof_certificates::records::{Record, short};
use gameproof_certificates::{Budget, Fault, Reader};

use crate::lines::Lines;
use crate::values::{self, Value};

pub(crate) fn catalogue(reader: &mut Reader, out: &mut Lines, _: &Budget) -> Result<(), Fault> {
    let CatalogueClaim { day, all_small, listed } = reader.record()?;
    let (mut values, mut last_day) = (Vec::new(), Vec::new());
    let CatalogueResult { antichains, count } = loop {
        let line = reader.line()?;
        match line.tag() {
            short::Atom::TAG => values.push(Value::Atom(Box::new(line.parse()?))),
            short::Game::TAG => values.push(Value::Game(line.parse()?)),
            short::Negative::TAG | short::Sum::TAG | short::Form::TAG | short::Reduction::TAG => {}
            Day::TAG => last_day = line.parse::<Day>()?.values,
            CatalogueResult::TAG => break line.parse()?,
            _ => return Err(line.unexpected()),
        }
    };
    out.line("claim").numbers([day, all_small.into(), listed.into()]);
    out.line("result").numbers([antichains, count]);
    if listed {
        values::write_table(&values, out)?;
        for row in last_day {
            values::write_expression(&values, row, out.line("value").number(row))?;
        }
    }
    Ok(())
}
