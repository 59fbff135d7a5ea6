//! A game against a proof.

use std::io::Read;

use gameproof_certificates::Reader;
use gameproof_checkers::Accepted;

use super::Store;
use super::evaluation::Evaluation;
use super::goals::{Difference, Wanted};
use super::lemma::Conclusion;
use super::tableau::{Ply, Summand, Tableau};
use crate::foundation::{Certificate, Error, Job, Result, Settings};
use crate::theories::rules::{Knowledge, LostStates};
use crate::theories::short::{Node, Side};

/// A game in which a certificate of [`Winner`](super::Winner) takes the side that it says wins.
///
/// It replies with a move to a sum that the certificate proves lost, wherever there is one. Where the proof ends in the
/// values of parts, it plays by those.
///
/// ```
/// use gameproof_engine::short::{Match, Side, Winner};
/// use gameproof_engine::{Settings, answer};
///
/// let settings = Settings::default();
/// let certificate = answer(&Winner::new("clobber(3,4)".parse()?), &settings)?.certified.unwrap().certificate;
/// let mut game = Match::new(certificate.reader(), Some(Side::Left), &settings)?;
/// while let Some(ply) = if game.mover() == game.winner() { Some(game.reply()?) } else { game.plies()?.pop() } {
///     game.play(&ply)?;
/// }
/// assert_ne!(game.mover(), game.winner());
/// # Ok::<(), gameproof_engine::Error>(())
/// ```
pub struct Match {
    verdict: Accepted,
    sum: Tableau,
    mover: Side,
    winner: Side,
    lost: LostStates,
    valued: Option<u32>,
    settings: Settings,
}

impl Match {
    /// Checks a certificate, plain or compressed. `first` must be a player whom it speaks of, and is by default the first.
    pub fn new(source: impl Read, first: Option<Side>, settings: &Settings) -> Result<Match> {
        let (Job { limits, budget, .. }, mut lost) = (settings.job(), LostStates::default());
        let certificate = Certificate::copied(source, &limits, &budget)?;
        let conclusion = Conclusion::read(&mut Reader::new(certificate.reader(), &budget.next_stage()), &limits)?;
        let Some(&(mover, wins)) = conclusion.wins.iter().find(|(side, _)| first.is_none_or(|first| first == *side))
        else {
            let (proved, _) = conclusion.wins[0];
            return Err(Error::input(format!("the certificate says only what happens if {proved:?} moves first")));
        };
        budget.progress().begin("checking", Some(certificate.size()));
        let verdict = settings.on_its_threads(|| {
            Ok(gameproof_checkers::check_winner(certificate.reader(), &budget, &mut |state| lost.add(state))?)
        })?;
        // The store lasts while a person thinks.
        let mut lasting = limits.clone();
        lasting.set_timeout(None);
        let sum = Tableau::of(&conclusion.expression, &Store::with_limits(&lasting)?)?;
        lost.restrict(&sum.positions());
        let (winner, valued) = (if wins { mover } else { mover.opponent() }, conclusion.valued);
        Ok(Match { verdict, sum, mover, winner, lost, valued, settings: settings.clone() })
    }

    /// What the certificate proves.
    pub fn verdict(&self) -> &Accepted {
        &self.verdict
    }

    /// The player whose side it takes.
    pub fn winner(&self) -> Side {
        self.winner
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> Side {
        self.mover
    }

    /// The game as it now stands.
    pub fn summands(&self) -> &[Summand] {
        &self.sum.0
    }

    /// The moves of the player whose turn it is.
    pub fn plies(&self) -> Result<Vec<Ply>> {
        self.sum.plies(self.mover)
    }

    /// Makes one of those moves.
    pub fn play(&mut self, ply: &Ply) -> Result<()> {
        if !self.plies()?.contains(ply) {
            return Err(Error::input(format!("{:?} has no such move", self.mover)));
        }
        (self.sum, self.mover) = (self.sum.after(ply), self.mover.opponent());
        Ok(())
    }

    /// A move by which the player whose turn it is wins.
    pub fn reply(&self) -> Result<Ply> {
        self.settings.on_its_threads(|| {
            let job = self.settings.job();
            if let (_, Some(ply)) = self.wins(&self.sum, self.mover, &job)? {
                return Ok(ply);
            }
            for ply in self.plies()? {
                if !self.wins(&self.sum.after(&ply), self.mover.opponent(), &job)?.0 {
                    return Ok(ply);
                }
            }
            Err(Error::input(format!("{:?} has no winning move", self.mover)))
        })
    }

    /// Whether a player wins a sum moving first, and by which move if a strategy names one.
    fn wins(&self, sum: &Tableau, first: Side, job: &Job) -> Result<(bool, Option<Ply>)> {
        let (expression, terms) = sum.expression()?;
        let mut difference = Difference::new(&expression, None, &[], job);
        difference.known = Knowledge { lost: self.lost.facts(), valued: self.valued, checkpoint: None };
        if let Some(goals) = difference.decide(Wanted::Winners(&[first]), job, false)? {
            return Ok((goals.strategies.goals[0].wins, goals.openings[0].first().and_then(|it| sum.ply(&terms, it))));
        }
        let evaluation = Evaluation::new(&[&expression], job)?;
        Ok((!evaluation.tables.worker().le_for(first, evaluation.games()[0], Node::ZERO)?, None))
    }
}
