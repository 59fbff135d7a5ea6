//! The kinds `eval`, `compare` and `winner`.

use gameproof_certificates::records::short::{self, CompareClaim, CompareResult, TermClaim, ValueResult};
use gameproof_certificates::records::strategy::{WinnerClaim, WinnerResult};
use gameproof_certificates::records::{Record, rules};
use gameproof_certificates::{Budget, Fault, Reader};

use crate::lines::Lines;
use crate::terms::{Term, Terms};
use crate::uncovered;
use crate::values::{self, Value};

pub(crate) fn eval(reader: &mut Reader, out: &mut Lines, _: &Budget) -> Result<(), Fault> {
    let (terms, TermClaim { term }, values) = steps(reader, out)?;
    terms.write_expression(term, out)?;
    values::write_expression(&values, reader.record::<ValueResult>()?.value, out)
}

pub(crate) fn compare(reader: &mut Reader, out: &mut Lines, _: &Budget) -> Result<(), Fault> {
    let (terms, CompareClaim { first, second }, _) = steps(reader, out)?;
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

pub(crate) fn winner(reader: &mut Reader, out: &mut Lines, _: &Budget) -> Result<(), Fault> {
    let (terms, WinnerClaim { term, first }, _) = steps(reader, out)?;
    terms.write_expression(term, out)?;
    out.line("first").text(&first)?;
    out.line("result").numbers(reader.record::<WinnerResult>()?.wins.into_iter().map(u8::from));
    Ok(())
}

/// Reads up to the result, and writes the rules, the values and the equations between them.
fn steps<Claim: Record>(reader: &mut Reader, out: &mut Lines) -> Result<(Terms, Claim, Vec<Value>), Fault> {
    let (mut terms, mut values, mut equations) = (Terms::default(), Vec::new(), Lines::default());
    let claim = loop {
        let line = reader.line()?;
        match line.tag() {
            rules::Rules::TAG => {
                line.parse::<rules::Rules>()?.text.split('\n').try_for_each(|it| out.line("rule").text(it))?
            }
            tag if tag == Claim::TAG => break line.parse()?,
            _ => terms.rows.push(Term::read(&line)?),
        }
    };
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
            ValueResult::TAG => break,
            other => return Err(uncovered("the step", other)),
        }
    }
    reader.put_back();
    values::write_table(&values, out)?;
    out.append(equations);
    Ok((terms, claim, values))
}

/// Operators look up forms with one option for each player. Any other form is confirmed at its term.
fn write_pair(short::Form { left, right, value }: short::Form, out: &mut Lines) {
    if let (&[left], &[right]) = (&left[..], &right[..]) {
        out.line("pair").numbers([value, left, right]);
    }
}
