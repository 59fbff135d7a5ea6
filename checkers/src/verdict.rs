//! The one path by which a certificate is accepted.

use std::io::BufRead;

use gameproof_certificates::{Budget, Claim, Digest, Fault, Reader, Value};

use crate::confirmed::Confirmed;

/// What an accepted certificate proves. All of it is rebuilt from checked data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accepted {
    /// The question.
    pub claim: Claim,
    /// The least data that settles it.
    pub result: Value,
    /// The question and the answer in plain words.
    pub statement: String,
    /// An object of further things that were checked. They are never hashed.
    pub facts: Value,
    /// The theorems that were assumed, by their names in `docs/format/theorems.md`.
    pub theorems: Vec<&'static str>,
    /// The hash of the question.
    pub claim_hash: Digest,
    /// The hash of the question with its answer.
    pub result_hash: Digest,
    /// The program that gave this verdict.
    pub checker: &'static str,
}

/// Checks a certificate, plain or compressed, within a budget.
pub fn check(source: impl BufRead, budget: &Budget) -> Result<Accepted, Fault> {
    let mut reader = Reader::new(source, budget);
    check_lines(&mut reader, budget).map_err(|fault| fault.at_line(reader.line_number().max(1)))
}

fn check_lines(reader: &mut Reader, budget: &Budget) -> Result<Accepted, Fault> {
    budget.poll()?;
    let header = reader.header()?;
    let known = crate::kinds::KINDS.iter().copied().flatten().find(|(name, _)| *name == header.kind);
    let (name, kind) = known.ok_or_else(|| Fault::unknown("kind", &header.kind))?;
    let Confirmed { claim, result, statement, facts, theorems } = kind(reader, budget)?;
    reader.finish()?;
    let claim = Claim::new(name, claim);
    let (claim_hash, result_hash) = (claim.hash(), claim.result_hash(&result));
    let theorems = theorems.into_iter().collect();
    Ok(Accepted { claim, result, statement, facts, theorems, claim_hash, result_hash, checker: "gameproof-check" })
}
