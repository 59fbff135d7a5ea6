//! `gameproof report`.

mod certificate;
mod facts;
mod ledger;
mod page;
mod trust;

use std::path::{Path, PathBuf};

use gameproof_engine::explain::Explanation;
use gameproof_engine::{Error, ErrorKind};
use gameproof_experiments::{AuditOptions, Severity, audit, verified};
use maud::Markup;
use serde_json::{Value, json};

use crate::auditing::Auditing;
use crate::report::{self, Status};
use crate::{files, progress};

/// Check a certificate or audit a ledger, and write one self-contained HTML page about it
#[derive(clap::Args)]
pub struct Arguments {
    /// A certificate, or - for standard input; or an experiment's folder, plan or ledger; or a folder of experiments
    #[arg(value_name = "FILE")]
    subject: PathBuf,
    /// The page to write, or - for standard output; none is written unless the certificate is accepted or the audit passes
    #[arg(long, value_name = "PAGE")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Give each certificate to gameproof-verified too, the checker that is proved sound in Lean
    #[arg(long)]
    verified: bool,
    #[command(flatten)]
    auditing: Auditing,
}

/// A page, and what is said of it as text and as JSON.
struct Report {
    page: Markup,
    summary: String,
    object: Value,
}

pub fn run(Arguments { subject, output, json, verified, auditing }: &Arguments) -> Result<Status, Error> {
    let file = files::output("--output", output)?;
    if *json && output == Path::new("-") {
        return Err(Error::new(ErrorKind::Input, "standard output cannot hold both the page and JSON; name a file"));
    }
    let (options, path) = (auditing.options_with(*verified)?, output.display().to_string());
    let make = if is_record(subject) { of_ledger } else { of_certificate };
    let Report { page, summary, mut object } = progress::during(|| make(subject, &path, &options))?;
    if output == Path::new("-") {
        return report::line(&page.0).map(|()| report::DONE);
    }
    file.write(|out| out.write_all(page.0.as_bytes()))?;
    object["page"] = json!(path);
    report::line(&if *json { object.to_string() } else { summary }).map(|()| report::DONE)
}

/// Whether a path names experiments, or a part or a bundle of one.
fn is_record(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_entry =
        name.ends_with(".json") && path.canonicalize().is_ok_and(|path| path.with_file_name("").ends_with("ledger"));
    path.is_dir() || is_entry || name == "plan.toml" || name.ends_with(".tar") || name.ends_with(".tar.zst")
}

fn of_certificate(file: &Path, page_path: &str, options: &AuditOptions) -> Result<Report, Error> {
    let explanation = Explanation::new(files::open(file)?, &options.settings)?;
    let budget = options.settings.limits.budget(&options.settings.progress);
    let confirm = || verified::confirm(explanation.certificate().reader(), explanation.verdict(), &budget);
    let confirmed = options.verified.then(confirm).transpose()?;
    let verdict = confirmed.as_ref().unwrap_or(explanation.verdict());
    Ok(Report {
        page: certificate::page(&explanation, verdict, file)?,
        summary: report::answer(vec![("page", page_path.to_string())], Some(verdict)),
        object: report::verdict_as_json(verdict),
    })
}

fn of_ledger(folder: &Path, page_path: &str, options: &AuditOptions) -> Result<Report, Error> {
    let audit = audit(folder, options)?;
    if !audit.passed {
        let findings = audit.experiments.iter().flat_map(|record| &record.findings).chain(&audit.findings);
        let failures = findings.filter(|finding| finding.severity == Severity::Failed);
        let message = failures.fold(audit.summary(), |message, failure| message + "\n" + &failure.to_text());
        return Err(Error::new(ErrorKind::Rejected, message));
    }
    Ok(Report {
        page: ledger::page(&audit, &options.settings)?,
        summary: report::aligned(&vec![("page", page_path.to_string()), ("audit", audit.summary())]),
        object: json!(audit),
    })
}
