//! Preregistered experiments: a plan, a program fixed by its hash, a ledger of runs, an audit and citations.
//!
//! ```
//! use gameproof_experiments::{AuditOptions, Experiment, RunOptions, Template, Verdict, audit};
//!
//! let folder = tempfile::tempdir()?;
//! let experiment = Experiment::init(folder.path(), Template::Plain)?;
//! experiment.register(None)?;
//! assert_eq!(experiment.run(&RunOptions::default())?.verdict, Verdict::Confirmed);
//! assert!(audit(folder.path(), &AuditOptions::default())?.passed);
//! # Ok::<(), gameproof_engine::Error>(())
//! ```
//!
//! Invariants: a ledger only grows; a prediction is decided from what the checker accepted and from nothing else; and an
//! audit runs no command of a plan unless it is asked to rebuild. `docs/format/experiments.md` defines the files.

#![deny(missing_docs)]

mod answering;
mod audit;
mod bundle;
mod cite;
mod disk;
mod experiment;
mod git;
mod ledger;
mod plan;
mod prediction;
mod program;
mod record;
mod render;
mod run;
mod stored;
#[doc(hidden)]
pub mod system;
mod tool;
#[doc(hidden)]
pub mod verified;
mod witness;

pub use answering::answer_plan;
pub use audit::{Audit, AuditOptions, Finding, Severity, audit};
pub use bundle::is_bundle;
pub use cite::{Citation, CitationFormat};
pub use experiment::{Experiment, Template};
pub use plan::{Purpose, claim_block};
pub use prediction::Verdict;
pub use program::Built;
pub use record::{Observation, Record, RecordedResult, RecordedRun, Registered};
pub use run::{Binary, RunOptions};
pub use witness::Witness;

use gameproof_engine::{Error, ErrorKind};

const SOFTWARE: &str = concat!("gameproof ", env!("CARGO_PKG_VERSION"));

type Result<T, E = Error> = std::result::Result<T, E>;

/// An error for a request or a file that makes no sense as it stands.
fn bad_input(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

/// An error for something that differs from the record.
fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Rejected, message)
}
