//! The options of every command that shows what a ledger records, and so audits it first.

use gameproof_engine::Error;
use gameproof_experiments::{AuditOptions, verified};

use crate::effort::Effort;

#[derive(clap::Args)]
pub struct Auditing {
    /// Answer no claim anew; a result without a stored certificate is then shown as unverified
    #[arg(long)]
    stored_only: bool,
    /// Give each certificate to gameproof-verified too, the checker that is proved sound in Lean
    #[arg(long)]
    verified: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Auditing {
    pub fn options(&self) -> Result<AuditOptions, Error> {
        let mut options = AuditOptions::default();
        (options.stored_only, options.settings) = (self.stored_only, self.effort.settings()?);
        self.verified.then(verified::ensure_installed).transpose()?;
        options.verified = self.verified;
        Ok(options)
    }
}
