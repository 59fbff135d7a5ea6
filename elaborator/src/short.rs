//! The kinds `eval`, `compare` and `winner`.

use gameproof_certificates::records::short::{self, CompareClaim, CompareResult, TermClaim, ValueResult};
use gameproof_certificates::records::strategy::{WinnerClaim, WinnerResult};
use gameproof_certificates::records::{Record, rules, temperature};
use gameproof_certificates::{Budget, Fault, Reader};

use crate::boards::{self, Boards};
use crate::lines::Lines;
use crate::terms::{Term, Terms};
use crate::uncovered;
use crate::values::{self, Value};

pub(crate) fn eval(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (TermClaim { term }, Steps { terms, values, replaced }) = steps(reader, out, budget)?;
    terms.write_expression(term, out)?;
    let mut result = reader.record::<ValueResult>()?.value;
    if let Some(replaced) = replaced {
        let wanted = values::digests(&replaced)?.get(result as usize).copied();
        let found = (0..).zip(values::digests(&values)?).find(|&(_, digest)| Some(digest) == wanted);
        result = found.ok_or_else(|| Fault::broken("result", "the term has another value than the result"))?.0;
    }
    values::write_expression(&values, result, out)
}

pub(crate) fn compare(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (CompareClaim { first, second }, Steps { terms, .. }) = steps(reader, out, budget)?;
    terms.write_expression(first, out)?;
    terms.write_expression(second, out)?;
    let at_most_and_at_least = match reader.record::<CompareResult>()?.relation.as_str() {
        "equal" => [1, 1],
        "less" => [1, 0],
        "greater" => [0, 1],
        "fuzzy" => [0, 0],
        _ => return Err(Fault::broken("result", "the result is not a relation")),
    };
    out.line("result").numbers(at_most_and_at_least);
    Ok(())
}

pub(crate) fn winner(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (WinnerClaim { term, first }, Steps { terms, .. }) = steps(reader, out, budget)?;
    terms.write_expression(term, out)?;
    out.line("first").text(&first)?;
    out.line("result").numbers(reader.record::<WinnerResult>()?.wins.into_iter().map(u8::from));
    Ok(())
}

/// What a certificate says before its result.
pub(crate) struct Steps {
    pub terms: Terms,
    values: Vec<Value>,
    /// The certificate's own values, if its terms had to be evaluated again.
    replaced: Option<Vec<Value>>,
}

/// Reads up to the result, and writes the rules, the values, the equations between them and the positions.
pub(crate) fn steps<Claim: Record>(
    reader: &mut Reader,
    out: &mut Lines,
    budget: &Budget,
) -> Result<(Claim, Steps), Fault> {
    let (mut terms, mut values, mut equations) = (Terms::default(), Vec::new(), Lines::default());
    let mut text = None;
    let claim = loop {
        let line = reader.line()?;
        match line.tag() {
            rules::Rules::TAG => text = Some(line.parse::<rules::Rules>()?.text),
            tag if tag == Claim::TAG => break line.parse()?,
            _ => terms.rows.push(Term::read(&line)?),
        }
    };
    let mut boards = Boards::new(text.as_deref(), &terms)?;
    loop {
        let line = reader.line()?;
        match line.tag() {
            short::Atom::TAG => values.push(Value::Atom(Box::new(line.parse()?))),
            short::Game::TAG => values.push(Value::Game(line.parse()?)),
            short::Negative::TAG => {
                let short::Negative { of, value } = line.parse()?;
                equations.line("negative").numbers([value, of]);
            }
            short::Sum::TAG => {
                let short::Sum { of, value } = line.parse()?;
                equations.line("sum").number(value).numbers(of);
            }
            short::Form::TAG => write_pair(line.parse()?, &mut equations),
            short::Reduction::TAG => {
                let short::Reduction { left, right, value, .. } = line.parse()?;
                write_pair(short::Form { left, right, value }, &mut equations);
            }
            short::Evaluate::TAG => {
                let short::Evaluate { term, value } = line.parse()?;
                terms.values.insert(term, value);
            }
            short::Position::TAG if boards.position(line.parse()?)? => {}
            short::Position::TAG => {
                skip_steps(reader, &mut values)?;
                let (certificate, own) = (boards.restaged(&terms, budget)?, values);
                let mut reader = Reader::new(certificate.reader(), budget);
                reader.header()?;
                let (TermClaim { .. }, Steps { terms, values, .. }) = steps(&mut reader, out, budget)?;
                return Ok((claim, Steps { terms, values, replaced: Some(own) }));
            }
            rules::Stage::TAG => boards.start_stage(&line.parse()?, budget)?,
            tag if boards::OF_STAGE.contains(&tag) => boards.record(&line)?,
            ValueResult::TAG | temperature::Cooled::TAG => break,
            other => return Err(uncovered("the step", other)),
        }
    }
    reader.put_back();
    text.iter().flat_map(|text| text.split('\n')).try_for_each(|line| out.line("rule").text(line))?;
    if terms.need_followers() {
        out.line("followers");
    }
    values::write_table(&values, out)?;
    out.append(equations);
    boards.write(out)?;
    Ok((claim, Steps { terms, values, replaced: None }))
}

/// Reads up to the result, and keeps only the values.
fn skip_steps(reader: &mut Reader, values: &mut Vec<Value>) -> Result<(), Fault> {
    loop {
        let line = reader.line()?;
        match line.tag() {
            short::Atom::TAG => values.push(Value::Atom(Box::new(line.parse()?))),
            short::Game::TAG => values.push(Value::Game(line.parse()?)),
            ValueResult::TAG | temperature::Cooled::TAG => break,
            _ => {}
        }
    }
    reader.put_back();
    Ok(())
}

/// Operators look up forms with one option for each player. Any other form is confirmed at its term.
fn write_pair(short::Form { left, right, value }: short::Form, out: &mut Lines) {
    if let (&[left], &[right]) = (&left[..], &right[..]) {
        out.line("pair").numbers([value, left, right]);
    }
}
