//! The audit: it believes nothing that a ledger says and that can be derived again.
//!
//! What it could not derive is "not verified", never "ok", and no result may stay so unless `stored_only` is set.

mod history;
mod inspection;
mod proofs;
mod rebuild;
mod runs;

use std::path::{Path, PathBuf};

use gameproof_certificates::Digest;
use gameproof_engine::Settings;
use serde::Serialize;

use crate::ledger::{self, Ledger};
use crate::program::Workshop;
use crate::{Experiment, Record, Result, bad_input, disk, plan};

/// What an audit does beyond reading the record.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AuditOptions {
    /// Answer each recorded claim anew with this engine, even if a stored certificate proves its result.
    pub rerun: bool,
    /// Answer no claim anew. A result that no stored certificate proves is then unverified, which is no failure.
    pub stored_only: bool,
    /// Build each registered source, which runs the commands of its plan.
    pub rebuild: bool,
    /// Fail on what is not verified.
    pub strict: bool,
    /// Give each proof to `gameproof-verified` too. One that it does not cover is "not verified".
    pub verified: bool,
    /// A git revision, all of whose entries must still be there.
    pub since: Option<String>,
    /// Hashes of entries that must still be there.
    pub heads: Vec<Digest>,
    /// An `allowed_signers` file of `ssh-keygen`.
    pub signers: Option<PathBuf>,
    /// The certificates of trusted time-stamping authorities, as PEM.
    pub authority: Option<PathBuf>,
    /// The threads and limits for each certificate and each claim.
    pub settings: Settings,
}

/// The outcome of an audit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether nothing failed and, in a strict audit, all was verified.
    pub passed: bool,
    /// How many findings are failures.
    pub failed: usize,
    /// How many things could not be verified.
    pub not_verified: usize,
    /// Each experiment, with its own findings.
    pub experiments: Vec<Record>,
    /// The findings about earlier revisions and heads.
    pub findings: Vec<Finding>,
}

/// One thing that an audit looked at.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How it turned out.
    pub severity: Severity,
    /// The rule, by its name in `docs/format/experiments.md`.
    pub rule: &'static str,
    /// What was found, for a person.
    pub message: String,
}

/// How a [`Finding`] turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// The rule holds.
    Ok,
    /// This audit cannot tell.
    NotVerified,
    /// The rule is broken.
    Failed,
}

impl Finding {
    pub(crate) fn ok(rule: &'static str, message: String) -> Finding {
        Finding { severity: Severity::Ok, rule, message }
    }

    pub(crate) fn not_verified(rule: &'static str, message: String) -> Finding {
        Finding { severity: Severity::NotVerified, rule, message }
    }

    pub(crate) fn failed(rule: &'static str, message: String) -> Finding {
        Finding { severity: Severity::Failed, rule, message }
    }
}

/// Audits every experiment in or below a folder. The crate's own page has an example.
pub fn audit(folder: &Path, options: &AuditOptions) -> Result<Audit> {
    let is_part = folder.is_file() || folder.ends_with(ledger::FOLDER) && folder.with_file_name(plan::FILE).exists();
    let root = if is_part { Experiment::open(folder)?.folder } else { disk::absolute(folder)? };
    [&options.signers, &options.authority].into_iter().flatten().try_for_each(|path| disk::open(path).map(drop))?;
    let found = Experiment::all_in(&root)?;
    let ledgers = found.iter().map(|experiment| Ledger::read(&experiment.folder)).collect::<Result<Vec<_>>>()?;
    let findings = history::examine(&root, &ledgers, options)?;
    if found.is_empty() && findings.iter().all(|finding| finding.severity != Severity::Failed) {
        return Err(bad_input(format!("there is no experiment in or below {}", folder.display())));
    }
    let (workshop, mut experiments) = (options.rebuild.then(Workshop::new).transpose()?, Vec::new());
    for (experiment, ledger) in found.iter().zip(&ledgers) {
        let name = Some(disk::relative(&experiment.folder, &root)?).filter(|name| !name.is_empty());
        let record = inspection::inspect(experiment, ledger, options, workshop.as_ref())?;
        experiments.push(Record { name: name.unwrap_or_else(|| experiment.name()), ..record });
    }
    let all = || experiments.iter().flat_map(|record| &record.findings).chain(&findings);
    let count = |severity| all().filter(|finding| finding.severity == severity).count();
    let (failed, not_verified) = (count(Severity::Failed), count(Severity::NotVerified));
    let passed = failed == 0 && !(options.strict && not_verified > 0);
    Ok(Audit { passed, failed, not_verified, experiments, findings })
}

impl Experiment {
    /// The audited record of this experiment alone. Only [`audit`] rebuilds, and looks at history.
    pub fn record(&self, options: &AuditOptions) -> Result<Record> {
        Ok(Record { name: self.name(), ..inspection::inspect(self, &Ledger::read(&self.folder)?, options, None)? })
    }
}

impl Record {
    /// Refuses a record that fails its audit.
    pub(crate) fn if_sound(self) -> Result<Record> {
        match self.findings.iter().find(|finding| finding.severity == Severity::Failed) {
            Some(finding) => Err(crate::refusal(format!("{} fails its audit: {}", self.name, finding.message))),
            None if self.registrations.is_empty() => Err(bad_input(format!("{} is not registered", self.name))),
            None => Ok(self),
        }
    }
}
