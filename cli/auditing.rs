//! The options of every command that shows what a ledger records, and so audits it first.

use gameproof_engine::Error;
use gameproof_experiments::{AuditOptions, verified};

use crate::effort::Effort;

#[derive(clap::Args)]
pub struct Auditing {
    /// Answer no claim anew; a result without a stored certificate is then shown as unverified
    #[arg(long)]
    stored_only: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Auditing {
    pub fn options(&self) -> Result<AuditOptions, Error> {
        let mut options = AuditOptions::default();
        (options.stored_only, options.settings) = (self.stored_only, self.effort.settings()?);
        Ok(options)
    }

    /// The same, for a command that also has `--verified`.
    pub fn options_with(&self, verified: bool) -> Result<AuditOptions, Error> {
        verified.then(verified::ensure_installed).transpose()?;
        let mut options = self.options()?;
        options.verified = verified;
        Ok(options)
    }
}
