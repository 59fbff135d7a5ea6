//! A term as a sum, by opening its chains and its negatives.

use crate::theories::rules::Signed;
use crate::theories::terms::{Operator, Term, TermId, Terms};

/// The checker opens no more terms than these.
const MOST_SUMMANDS: usize = 4096;

/// Terms, each with whether it is subtracted.
#[derive(Clone, Default)]
pub(super) struct Summands(pub Vec<(TermId, bool)>);

impl Summands {
    /// Those of the terms `plus`, less the terms `minus`. There are none if there would be too many.
    pub fn of(terms: &Terms, plus: &[TermId], minus: &[TermId]) -> Summands {
        let mut pending =
            Vec::from_iter(plus.iter().map(|&it| (it, false)).chain(minus.iter().map(|&it| (it, true))).rev());
        let (mut summands, mut opened) = (Vec::new(), 0);
        while let Some((term, is_negated)) = pending.pop() {
            opened += 1;
            match &terms[term] {
                _ if opened > MOST_SUMMANDS => return Summands::default(),
                Term::Chain(parts) => pending.extend(parts.iter().rev().map(|&part| (part, is_negated))),
                Term::Apply(Operator::Negative, parts) => pending.push((parts[0], !is_negated)),
                _ => summands.push((term, is_negated)),
            }
        }
        Summands(summands)
    }

    /// Those that are positions, and their terms.
    pub fn positions<'a>(&self, terms: &'a Terms) -> (Vec<Signed<'a>>, Vec<TermId>) {
        let position = |&(term, is_negated): &(TermId, bool)| match &terms[term] {
            Term::Board(ruleset, cells) => Some(((ruleset, &**cells, is_negated), term)),
            _ => None,
        };
        self.0.iter().filter_map(position).unzip()
    }
}
