//! Where an audit gets its proofs: from the stored certificates, and by answering claims anew. Nothing is done twice.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::rc::Rc;

use gameproof_certificates::{Cause, Digest, Fault};
use gameproof_checkers::Accepted;
use gameproof_engine::Certified;

use crate::ledger::CertificateFile;
use crate::plan::PlannedClaim;
use crate::{AuditOptions, Finding, Result, disk, stored, verified};

/// What the checker has accepted during this audit.
pub(super) type Proof = Rc<Accepted>;

pub(super) struct Proofs<'a> {
    folder: &'a Path,
    options: &'a AuditOptions,
    /// The checker's verdicts, by the SHA-256 of the file.
    by_file: BTreeMap<Digest, Result<Result<Proof, Fault>>>,
    /// The first stored proof of each claim.
    by_claim: BTreeMap<Digest, Proof>,
    reruns: BTreeMap<Digest, Result<Proof>>,
    /// What the verified checker has said.
    pub findings: Vec<Finding>,
}

impl<'a> Proofs<'a> {
    pub fn new(folder: &'a Path, options: &'a AuditOptions) -> Proofs<'a> {
        let (by_file, by_claim, reruns) = Default::default();
        Proofs { folder, options, by_file, by_claim, reruns, findings: Vec::new() }
    }

    /// What the certificate at `path` proves, or why it proves nothing.
    pub fn stored(&mut self, path: &str, recorded: &CertificateFile) -> Result<Proof, Finding> {
        let file = self.folder.join(path);
        if !file.exists() {
            return Err(Finding::failed("certificate-missing", format!("{path} is missing")));
        }
        if disk::digest(&file).ok() != Some(recorded.sha256) {
            let message = format!("{path} was edited: it does not have the recorded digest");
            return Err(Finding::failed("certificate-edited", message));
        }
        let check = || {
            let (verdict, source) = (stored::check(&file, &self.options.settings)?, BufReader::new(disk::open(&file)?));
            Ok(verdict.map(|accepted| verify(accepted, source, path, self.options, &mut self.findings)))
        };
        match self.by_file.entry(recorded.sha256).or_insert_with(check) {
            Ok(Ok(proof)) => {
                self.by_claim.entry(proof.claim_hash).or_insert_with(|| proof.clone());
                Ok(proof.clone())
            }
            Ok(Err(fault)) if matches!(fault.cause(), Cause::Broken(_)) => {
                Err(Finding::failed("certificate", format!("the checker rejects {path}: {fault}")))
            }
            Ok(Err(fault)) => {
                Err(Finding::not_verified("certificate", format!("the checker gave up on {path}: {fault}")))
            }
            Err(error) => Err(Finding::not_verified("certificate", error.to_string())),
        }
    }

    /// A stored proof of a claim, from whichever run.
    pub fn of_claim(&self, hash: &Digest) -> Option<Proof> {
        self.by_claim.get(hash).cloned()
    }

    /// This engine's checked answer to a claim.
    pub fn rerun(&mut self, claim: &PlannedClaim, hash: &Digest) -> Result<Proof> {
        let answer = || {
            let Certified { verdict, certificate, .. } = claim.certify(&self.options.settings)?;
            let name = format!("the new answer to {}", claim.name);
            Ok(verify(verdict, certificate.reader(), &name, self.options, &mut self.findings))
        };
        self.reruns.entry(*hash).or_insert_with(answer).clone()
    }
}

/// The verified checker's verdict, if that is asked for and it accepts. Otherwise a finding says why there is none.
fn verify(
    accepted: Accepted,
    certificate: impl BufRead,
    name: &str,
    AuditOptions { verified, settings, .. }: &AuditOptions,
    findings: &mut Vec<Finding>,
) -> Proof {
    if !verified {
        return Rc::new(accepted);
    }
    let verdict = verified::confirm(certificate, &accepted, &settings.limits.budget(&settings.progress));
    findings.push(match &verdict {
        Ok(_) => Finding::ok("verified", format!("the verified checker accepts {name}")),
        Err(fault) if matches!(fault.cause(), Cause::Broken(_)) => {
            Finding::failed("verified", format!("{name}: {fault}"))
        }
        Err(fault) => Finding::not_verified("verified", format!("{name}: gave-up: {fault}")),
    });
    Rc::new(verdict.unwrap_or(accepted))
}
