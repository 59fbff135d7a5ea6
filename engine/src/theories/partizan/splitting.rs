//! Splits the question `winner` into smaller ones, which many machines can answer.

use super::goals::{Difference, Wanted};
use super::tableau::Tableau;
use super::{Store, Winner};
use crate::foundation::{Job, Result, Settings};
use crate::theories::short::Side;

/// A question whose certificate would be a [`Lemma`](super::Lemma) for a larger one.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Subquestion {
    /// The game, as a text that reads back.
    pub expression: String,
    /// Who moves first: `left` or `right`.
    pub first: &'static str,
}

/// Whether a player is known to win a sum moving first, and otherwise the sums after her moves that are still undecided.
type Prospect = (bool, Vec<Tableau>);

impl Winner {
    /// The questions that this one, with its lemmas, still falls into. Ask again with their certificates as further
    /// lemmas, until there are none.
    ///
    /// They are first about each reply to the most promising move. Only if one of those wins are they about the other moves.
    ///
    /// ```
    /// use gameproof_engine::short::{Lemma, Side, Winner};
    /// use gameproof_engine::{Settings, answer};
    ///
    /// let (settings, mut lemmas) = (Settings::default(), Vec::new());
    /// let whole = Winner::new("clobber(3,4)".parse()?).with_first(Side::Left);
    /// for part in whole.subquestions(&settings)? {
    ///     let question = Winner::new(part.expression.parse()?).with_first(Side::Left);
    ///     let certificate = answer(&question, &settings)?.certified.unwrap().certificate;
    ///     lemmas.push(Lemma::new(&part.expression, move || Ok(Box::new(certificate.reader())), &settings.limits)?);
    /// }
    /// let [merged, alone] = [whole.clone().with_lemmas(lemmas), whole].map(|question| answer(&question, &settings));
    /// assert_eq!(merged?.to_json()["result_hash"], alone?.to_json()["result_hash"]);
    /// # Ok::<(), gameproof_engine::Error>(())
    /// ```
    pub fn subquestions(&self, settings: &Settings) -> Result<Vec<Subquestion>> {
        let (job, firsts, mut questions) = (settings.job(), self.firsts(), Vec::new());
        let whole = Tableau::of(&self.expression, &Store::with_limits(&settings.limits)?)?;
        for (&first, (_, followers)) in firsts.iter().zip(self.prospects(&whole, &firsts, &job)?) {
            let Some((best, others)) = followers.split_first() else { continue };
            let Some((is_refuted, replies)) = self.prospects(best, &[first.opponent()], &job)?.pop() else { continue };
            let (sums, first) = if is_refuted { (others, first.opponent()) } else { (&replies[..], first) };
            questions.extend(sums.iter().map(|sum| Subquestion { expression: sum.to_string(), first: first.name() }));
        }
        Ok(questions)
    }

    /// There are none if no strategy can be played on the sum.
    fn prospects(&self, sum: &Tableau, firsts: &[Side], job: &Job) -> Result<Vec<Prospect>> {
        let (expression, terms) = sum.expression()?;
        let difference = Difference::new(&expression, None, &self.lemmas, job);
        let Some(goals) = difference.decide(Wanted::Prospects(firsts), job, false)? else { return Ok(Vec::new()) };
        let after =
            |openings: &Vec<_>| openings.iter().filter_map(|it| Some(sum.after(&sum.ply(&terms, it)?))).collect();
        Ok(goals.strategies.goals.iter().zip(&goals.openings).map(|(goal, it)| (goal.wins, after(it))).collect())
    }
}
