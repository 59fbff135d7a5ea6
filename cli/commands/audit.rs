//! `gameproof audit`.

use std::path::PathBuf;

use gameproof_certificates::Digest;
use gameproof_engine::Error;
use gameproof_experiments::audit;

use super::experiment::Layout;
use crate::auditing::Auditing;
use crate::progress;
use crate::report::Status;

/// Check the ledgers, plans and certificates of experiments, and decide each prediction again
#[derive(clap::Args)]
pub struct Arguments {
    /// An experiment, or a folder with experiments below it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Answer every claim anew, even if its certificate is stored, and compare the result hashes
    #[arg(long, conflicts_with = "stored_only")]
    rerun: bool,
    /// Build each registered source, and compare the binaries; this runs the record's own build commands
    #[arg(long)]
    rebuild: bool,
    /// Fail if an entry that this git revision holds has changed or gone
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Fail unless a ledger holds this entry; may be repeated
    #[arg(long, value_name = "HASH", value_delimiter = ',')]
    head: Vec<Digest>,
    /// Fail on what is not verified, too
    #[arg(long)]
    strict: bool,
    /// Give each certificate to gameproof-verified too, the checker that is proved sound in Lean
    #[arg(long)]
    verified: bool,
    /// Require a signature by a key in this allowed_signers file of ssh-keygen
    #[arg(long, value_name = "FILE")]
    signers: Option<PathBuf>,
    /// Require a time stamp by an authority in this PEM file
    #[arg(long, value_name = "FILE")]
    authority: Option<PathBuf>,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    auditing: Auditing,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let mut options = arguments.auditing.options_with(arguments.verified)?;
    (options.rerun, options.rebuild, options.strict) = (arguments.rerun, arguments.rebuild, arguments.strict);
    (options.since, options.heads) = (arguments.since.clone(), arguments.head.clone());
    (options.signers, options.authority) = (arguments.signers.clone(), arguments.authority.clone());
    let work = || audit(&arguments.folder, &options);
    // A build draws its own bar.
    let audit = if arguments.rebuild { work() } else { progress::during(work) }?;
    arguments.layout.print(&audit, audit.to_text(), audit.to_markdown())?;
    Ok(Status::from(!audit.passed))
}
