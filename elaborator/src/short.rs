//! The kinds `eval`, `compare` and `winner`.

use gameproof_certificates::records::short::{
    self, CompareClaim, CompareResult, TermClaim, TermRow, ValueResult, ValueRow,
};
use gameproof_certificates::records::strategy::{self, WinnerClaim, WinnerResult};
use gameproof_certificates::records::{Record, rules, temperature};
use gameproof_certificates::{Budget, Fault, Reader};

use crate::boards::{self, Boards};
use crate::lines::Lines;
use crate::strategies::{Choices, Context, Play, Values};
use crate::terms::{Term, Terms};
use crate::uncovered;
use crate::values::{self, Value};

pub(crate) fn eval(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (TermClaim { term }, Steps { terms, values, replaced, play }) =
        steps_or_strategy(reader, out, budget, |claim: &TermClaim| vec![claim.term])?;
    terms.write_expression(term, out)?;
    let mut result = reader.record::<ValueResult>()?.value;
    if let Some(replaced) = replaced {
        let wanted = values::digests(&replaced)?.get(result as usize).copied();
        let found = (0..).zip(values::digests(&values)?).find(|&(_, digest)| Some(digest) == wanted);
        result = found.ok_or_else(|| Fault::broken("result", "the term has another value than the result"))?.0;
    }
    if let Some(play) = play {
        play.write_goals([&[term], &[]], &[result], "both", out.line("equals").number(result))?;
    }
    values::write_expression(&values, result, out)
}

pub(crate) fn compare(reader: &mut Reader, out: &mut Lines, budget: &Budget) -> Result<(), Fault> {
    let (CompareClaim { first, second }, Steps { terms, play, .. }) =
        steps_or_strategy(reader, out, budget, |claim: &CompareClaim| vec![claim.first, claim.second])?;
    terms.write_expression(first, out)?;
    terms.write_expression(second, out)?;
    play.map_or(Ok(()), |play| play.write_goals([&[first], &[second]], &[], "both", out))?;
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
    let (WinnerClaim { term, first }, Steps { terms, play, .. }) =
        steps_or_strategy(reader, out, budget, |claim: &WinnerClaim| vec![claim.term])?;
    terms.write_expression(term, out)?;
    out.line("first").text(&first)?;
    play.map_or(Ok(()), |play| play.write_goals([&[term], &[]], &[], &first, out))?;
    out.line("result").numbers(reader.record::<WinnerResult>()?.wins.into_iter().map(u8::from));
    Ok(())
}

/// What a certificate says before its result.
pub(crate) struct Steps {
    pub terms: Terms,
    values: Vec<Value>,
    /// The certificate's own values, if its terms had to be evaluated again.
    replaced: Option<Vec<Value>>,
    play: Option<Play>,
}

/// As [`steps`], and then the strategy, unless the terms of the claim all have values.
fn steps_or_strategy<Claim: Record>(
    reader: &mut Reader,
    out: &mut Lines,
    budget: &Budget,
    roots: fn(&Claim) -> Vec<TermRow>,
) -> Result<(Claim, Steps), Fault> {
    let mut lines = Lines::default();
    let (claim, mut steps) = steps(reader, &mut lines, budget)?;
    steps.play.take_if(|_| roots(&claim).iter().all(|root| steps.terms.values.contains_key(root)));
    if let Some(play) = &mut steps.play {
        out.line("played").append(lines);
        out.append(std::mem::take(&mut play.lines));
        // A row past the table says that a term is played.
        (0..).take(steps.terms.rows.len()).for_each(|term| _ = steps.terms.values.entry(term).or_insert(ValueRow::MAX));
    } else {
        out.append(lines);
    }
    Ok((claim, steps))
}

/// Reads up to the result, and writes the rules, the values, the equations between them and the positions.
pub(crate) fn steps<Claim: Record>(
    reader: &mut Reader,
    out: &mut Lines,
    budget: &Budget,
) -> Result<(Claim, Steps), Fault> {
    let (mut terms, mut values, mut equations) = (Terms::default(), Values::new(), Lines::default());
    let (mut text, mut play) = (None, None::<Play>);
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
            short::Atom::TAG => values.rows.push(Value::Atom(Box::new(line.parse()?))),
            short::Game::TAG => values.rows.push(Value::Game(line.parse()?)),
            short::Negative::TAG => {
                let short::Negative { of, value } = line.parse()?;
                equations.line("negative").numbers([value, of]);
                values.negatives.extend([(of, value), (value, of)]);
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
                skip_steps(reader, &mut values.rows)?;
                let (certificate, own) = (boards.restaged(&terms, budget)?, values.rows);
                let mut reader = Reader::new(certificate.reader(), budget);
                reader.header()?;
                let (TermClaim { .. }, Steps { terms, values, .. }) = steps(&mut reader, out, budget)?;
                return Ok((claim, Steps { terms, values, replaced: Some(own), play: None }));
            }
            rules::Stage::TAG => _ = boards.start_stage(&line.parse()?, budget)?,
            tag if boards::OF_STAGE.contains(&tag) => boards.record(&line)?,
            strategy::Strategy::TAG if play.is_none() => {
                play = Some(Play { lines: boards.played_stage()?.start_strategy(line.parse()?)?, goals: Vec::new() });
            }
            strategy::Goal::TAG if let Some(play) = &mut play => {
                let (goal, context) = (line.parse()?, Context { terms: &terms, values: &mut values, budget });
                let proof = boards.played_stage()?.follow(&goal, Choices::read(reader)?, context)?;
                play.goals.push((goal, proof));
            }
            strategy::Strategy::TAG | strategy::Goal::TAG | strategy::Choices::TAG => return Err(line.unexpected()),
            ValueResult::TAG | temperature::Cooled::TAG => break,
            other => return Err(uncovered("the step", other)),
        }
    }
    reader.put_back();
    text.iter().flat_map(|text| text.split('\n')).try_for_each(|line| out.line("rule").text(line))?;
    if terms.need_followers() {
        out.line("followers");
    }
    if let Some(play) = &mut play {
        values.write_heats(&mut play.lines)?;
        play.lines.append(boards.played_stage()?.take_lost_states());
    }
    values::write_table(&values.rows, out)?;
    out.append(equations);
    boards.write(&terms, budget, out)?;
    Ok((claim, Steps { terms, values: values.rows, replaced: None, play }))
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
