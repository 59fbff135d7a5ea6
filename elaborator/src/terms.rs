//! The terms of a claim. Each expression of a kernel file has only the terms that it needs.

use std::collections::{BTreeMap, BTreeSet};

use gameproof_certificates::records::short::{self, TermRow, ValueRow};
use gameproof_certificates::records::{Record, graph};
use gameproof_certificates::{Fault, Line};

use crate::lines::Lines;
use crate::uncovered;
use crate::values::write_atom;

const OPERATORS: [&str; 7] = ["canonical", "miny", "negative", "times", "tiny", "up_nth", "up_sum"];
/// For these the verified checker draws a thermograph, and so needs all followers in its table.
const THERMAL_OPERATORS: [&str; 2] = ["mean", "temperature"];

pub(crate) enum Term {
    Literal(short::Atom),
    Braces(short::Braces),
    Chain(Vec<TermRow>),
    Switch(Vec<TermRow>),
    Board(short::Board),
    Apply(short::Apply),
}

impl Term {
    pub fn read(line: &Line) -> Result<Term, Fault> {
        Ok(match line.tag() {
            short::Literal::TAG => Term::Literal(line.parse::<short::Literal>()?.into()),
            short::Braces::TAG => Term::Braces(line.parse()?),
            short::Chain::TAG => Term::Chain(line.parse::<short::Chain>()?.summands),
            short::Switch::TAG => Term::Switch(line.parse::<short::Switch>()?.options),
            short::Board::TAG => Term::Board(line.parse()?),
            short::Apply::TAG => match line.parse::<short::Apply>()? {
                apply if OPERATORS.contains(&apply.operator.as_str()) => Term::Apply(apply),
                apply if THERMAL_OPERATORS.contains(&apply.operator.as_str()) => Term::Apply(apply),
                apply => return Err(uncovered("the operator", &apply.operator)),
            },
            graph::Head::TAG => return Err(uncovered("the term", "graph")),
            _ => return Err(line.unexpected()),
        })
    }

    fn parts(&self) -> Vec<TermRow> {
        match self {
            Term::Literal(_) | Term::Board(_) => Vec::new(),
            Term::Braces(short::Braces { left, right }) => [&left[..], right].concat(),
            Term::Chain(parts) | Term::Switch(parts) | Term::Apply(short::Apply { arguments: parts, .. }) => {
                parts.clone()
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Terms {
    pub rows: Vec<Term>,
    /// What the `evaluate` steps say.
    pub values: BTreeMap<TermRow, ValueRow>,
}

impl Terms {
    pub fn need_followers(&self) -> bool {
        self.rows
            .iter()
            .any(|term| matches!(term, Term::Apply(it) if THERMAL_OPERATORS.contains(&it.operator.as_str())))
    }

    /// The terms that occur in `root`.
    fn within(&self, root: TermRow) -> Result<BTreeSet<TermRow>, Fault> {
        let (mut needed, mut open) = (BTreeSet::new(), vec![root]);
        while let Some(row) = open.pop() {
            let term = self.rows.get(row as usize);
            let term = term.ok_or_else(|| Fault::broken("reference", format!("there is no term {row}")))?;
            if needed.insert(row) {
                open.extend(term.parts());
            }
        }
        Ok(needed)
    }

    pub fn write_expression(&self, root: TermRow, out: &mut Lines) -> Result<(), Fault> {
        self.write_with(root, |row| self.values.get(&row).copied(), out)
    }

    /// An expression in which the terms without a value are played. Those name a row past the table.
    pub fn write_played(&self, root: TermRow, out: &mut Lines) -> Result<(), Fault> {
        self.write_with(root, |row| self.values.get(&row).copied().or(Some(ValueRow::MAX)), out)
    }

    /// A text that two expressions share if they are written alike, whatever the rows of their values.
    pub fn shape(&self, root: TermRow) -> Result<String, Fault> {
        let mut lines = Lines::default();
        self.write_with(root, |_| Some(0), &mut lines).map(|()| lines.into_text())
    }

    fn write_with(
        &self,
        root: TermRow,
        value: impl Fn(TermRow) -> Option<ValueRow>,
        out: &mut Lines,
    ) -> Result<(), Fault> {
        let needed = Vec::from_iter(self.within(root)?);
        out.line("expression");
        for row in &needed {
            let missing = || Fault::broken("missing-step", format!("no step gives the value of term {row}"));
            let (term, value) = (&self.rows[*row as usize], value(*row).ok_or_else(missing)?);
            let parts = term.parts().into_iter().map(|part| needed.partition_point(|&earlier| earlier < part));
            match term {
                Term::Literal(atom) => write_atom(atom, out.line("literal").number(value))?,
                Term::Braces(braces) => _ = out.line("braces").number(value).number(braces.left.len()).numbers(parts),
                Term::Chain(_) => _ = out.line("chain").number(value).numbers(parts),
                Term::Switch(_) => _ = out.line("switch").number(value).numbers(parts),
                Term::Board(board) => {
                    out.line("board").number(value).text(&format!("{} {}", board.ruleset, board.cells))?
                }
                Term::Apply(apply) => out.line("apply").number(value).numbers(parts).text(&apply.operator)?,
            }
        }
        Ok(())
    }
}
