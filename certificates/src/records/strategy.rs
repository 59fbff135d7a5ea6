//! Records of strategies, and of the kind `winner`. `docs/format/strategies.md` defines them.

use super::short::{TermRow, ValueRow};

/// The digits of the numbers in [`Choices`], in the order of their values.
pub const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

records! {
    /// What the goals on the last stage share.
    Strategy = "strategy" {
        /// A part of at most so many cells is replaced by its value.
        valued: u32,
    }
    /// The step "this player, moving first, wins or loses this sum".
    Goal = "goal" {
        /// The terms that are added.
        plus: Vec<TermRow>,
        /// The terms that are subtracted.
        minus: Vec<TermRow>,
        /// The values that are subtracted.
        less: Vec<ValueRow>,
        /// `left` or `right`.
        first: String,
        /// Whether that player wins.
        wins: bool,
        /// A position among the summands with the cells after a winning move in it, or nothing.
        opening: Vec<(TermRow, String)>,
    }
    /// The step "a premise says whether this player wins this term moving first".
    Lemma = "lemma" {
        /// The game.
        term: TermRow,
        /// `left` or `right`.
        first: String,
    }
    /// Starts a certificate of `winner` that holds the proofs of other claims before its own.
    Premises = "premises" {
        /// The number of those proofs.
        count: u32,
    }
    /// The next numbers that the proof of a goal reads.
    Choices = "choices" {
        /// In base 32, from the lowest place up, with 32 added to each digit but a number's last.
        digits: String,
    }
    /// The claim of `winner`.
    WinnerClaim = "claim" {
        /// The game.
        term: TermRow,
        /// Who moves first: `left`, `right` or `both`.
        first: String,
    }
    /// The result of `winner`.
    WinnerResult = "result" {
        /// Whether each player who is asked about wins moving first, Left before Right.
        wins: Vec<bool>,
    }
}
