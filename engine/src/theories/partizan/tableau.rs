//! A sum in the middle of play: its positions on their whole boards, and the values of its other summands.

use std::fmt;

use rustc_hash::FxHashMap;

use super::summands::Summands;
use super::{Game, Position, Store};
use crate::foundation::Result;
use crate::theories::rules::Signed;
use crate::theories::short::{Node, Side};
use crate::theories::terms::{Expression, Operator, Term, TermId, Terms};

/// One summand of a game that is being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Summand {
    /// A position, and whether it is subtracted, so that the players exchange their parts in it.
    Position(Position, bool),
    /// Any other game, in its canonical form.
    Value(Game),
}

/// One move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The place of the summand that is moved in.
    pub place: usize,
    /// What that becomes. Only a heap game leaves several summands.
    pub after: Vec<Summand>,
}

#[derive(Clone)]
pub(super) struct Tableau(pub Vec<Summand>);

impl Summand {
    fn options(&self, side: Side) -> Result<Vec<Vec<Summand>>> {
        Ok(match self {
            Summand::Value(game) => game.options(side)?.into_iter().map(|it| vec![Summand::Value(it)]).collect(),
            &Summand::Position(ref position, is_negated) => {
                let signed = |sum: Vec<Position>| sum.into_iter().map(|it| Summand::Position(it, is_negated)).collect();
                position.options(if is_negated { side.opponent() } else { side })?.into_iter().map(signed).collect()
            }
        })
    }

    /// Adds its terms. Gives its own, and the one that has its sign too.
    fn push(&self, terms: &mut Terms) -> Result<[TermId; 2]> {
        let game = match self {
            Summand::Value(game) => game,
            Summand::Position(position, is_negated) => {
                let own = terms.push(Term::Board(position.ruleset.clone(), position.cells().to_string()));
                return Ok([
                    own,
                    if *is_negated { terms.push(Term::Apply(Operator::Negative, vec![own])) } else { own },
                ]);
            }
        };
        let (tables, mut rows) = (game.store.tables(), FxHashMap::<Node, TermId>::default());
        for node in tables.subpositions([game.node])? {
            let options = || Side::BOTH.map(|side| tables.stored_options(node, side).map(|it| rows[&it]).collect());
            let term = tables.as_atom(node).map_or_else(|| Term::Braces(options()), |atom| Term::Literal(atom.clone()));
            rows.insert(node, terms.push(term));
        }
        Ok([rows[&game.node]; 2])
    }
}

impl fmt::Display for Summand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Summand::Position(position, is_negated) => write!(out, "{}{position}", if *is_negated { "-" } else { "" }),
            Summand::Value(game) => write!(out, "{game}"),
        }
    }
}

impl Tableau {
    pub fn of(expression: &Expression, store: &Store) -> Result<Tableau> {
        let (terms, root) = (expression.terms(), expression.root());
        let Summands(mut summands) = Summands::of(terms, &[root], &[]);
        summands.extend(summands.is_empty().then_some((root, false)));
        let summand = |(term, is_negated): (TermId, bool)| match Position::new(&terms.expression(term)) {
            Ok(position) => Ok(Summand::Position(position, is_negated)),
            Err(_) => store.evaluate(&terms.expression(term))?.times(1 - 2 * i64::from(is_negated)).map(Summand::Value),
        };
        summands.into_iter().map(summand).collect::<Result<_>>().map(Tableau)
    }

    pub fn positions(&self) -> Vec<Signed<'_>> {
        let signed = self.0.iter().filter_map(|summand| match summand {
            Summand::Position(position, is_negated) => Some((&position.ruleset, position.cells(), *is_negated)),
            Summand::Value(_) => None,
        });
        signed.collect()
    }

    /// The sum as an expression, and the term of each summand in it.
    pub fn expression(&self) -> Result<(Expression, Vec<TermId>)> {
        let mut terms = Terms::default();
        let pushed = self.0.iter().map(|summand| summand.push(&mut terms).map(|[own, signed]| (own, signed)));
        let (own, signed): (Vec<TermId>, Vec<TermId>) = pushed.collect::<Result<_>>()?;
        if signed.len() > 1 {
            terms.push(Term::Chain(signed));
        }
        Ok((Expression { terms }, own))
    }

    pub fn plies(&self, side: Side) -> Result<Vec<Ply>> {
        let mut plies = Vec::new();
        for (place, summand) in self.0.iter().enumerate() {
            plies.extend(summand.options(side)?.into_iter().map(|after| Ply { place, after }));
        }
        Ok(plies)
    }

    /// The move that a strategy names by the term of a position among `terms`, and its cells afterwards.
    pub fn ply(&self, terms: &[TermId], (term, cells): &(TermId, String)) -> Option<Ply> {
        let place = terms.iter().position(|other| other == term)?;
        let Summand::Position(position, is_negated) = &self.0[place] else { return None };
        Some(Ply { place, after: vec![Summand::Position(position.with_cells(cells), *is_negated)] })
    }

    pub fn after(&self, ply: &Ply) -> Tableau {
        Tableau([&self.0[..ply.place], &ply.after, &self.0[ply.place + 1..]].concat())
    }
}

/// It reads back as an equal game.
impl fmt::Display for Tableau {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bracketed = |summand: &Summand| match summand {
            Summand::Position(_, false) => summand.to_string(),
            _ => format!("({summand})"),
        };
        out.write_str(&Vec::from_iter(self.0.iter().map(bracketed)).join(" + "))
    }
}
