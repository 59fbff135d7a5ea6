//! The page of one certificate, and the parts of it that the page of a ledger shows too.

use std::path::Path;

use gameproof_certificates::Digest;
use gameproof_engine::explain::{Explanation, Rewrite, Step};
use gameproof_engine::notation::Style;
use gameproof_engine::{Accepted, Error};
use gameproof_experiments::verified;
use maud::{Markup, html};

use super::page::{frame, gallery, hash, heading};
use super::{facts, trust};
use crate::report::checker_in_words;

/// Steps of one sort that a page shows; the rest are counted.
const STEPS_SHOWN: u64 = 50;
/// Each rewrite lies inside the one before, and browsers flatten what lies much deeper.
const REWRITES_SHOWN: usize = 100;

pub fn page(explanation: &Explanation, verdict: &Accepted, file: &Path) -> Result<Markup, Error> {
    let command = if verdict.checker == verified::PROGRAM { "gameproof check --verified" } else { "gameproof-check" };
    let name = file.file_name().filter(|name| *name != "-").map_or("proof.jsonl".into(), |name| name.to_string_lossy());
    let title = format!("A checked result: {}", verdict.claim.kind);
    let body = html! {
        h1 { (title) }
        p.verdict { span.badge.good { "accepted" } " by " (checker_in_words(verdict.checker)) }
        p.statement { (verdict.statement) }
        dl {
            (hash("Result hash", &verdict.result_hash))
            (hash("Claim hash", &verdict.claim_hash))
            (hash("SHA-256 of the file", &Digest::of_stream(explanation.certificate().reader())?))
        }
        p { "To check it again, with the certificate at hand:" }
        pre.command { (command) " --expect " (verdict.result_hash) " " (shell_word(&name)) }
        (evidence(explanation, 2)?)
        (trust::section(Some(&explanation.verdict().theorems)))
        @if verdict.checker == verified::PROGRAM {
            p { "The facts and the steps rest on all of that. The statement and its hashes need only Lean and the definitions of the verified checker." }
        }
    };
    Ok(frame(&title, body))
}

/// The pictures, the facts and the proof, under headings of the given depth.
pub fn evidence(explanation: &Explanation, depth: u8) -> Result<Markup, Error> {
    let (pictures, mut steps) = (explanation.pictures()?, Vec::new());
    explanation.steps(STEPS_SHOWN, Style::Unicode, |step| {
        steps.push(step);
        Ok(())
    })?;
    let reductions: Vec<&Step> = steps.iter().filter(|step| !step.rewrites.is_empty()).collect();
    Ok(html! {
        @if !pictures.is_empty() { (heading(depth, "Pictures")) (gallery(&pictures)) }
        @if let Some(facts) = facts::list(&explanation.verdict().facts) { (heading(depth, "Also checked")) (facts) }
        @if !reductions.is_empty() {
            (heading(depth, "Reductions"))
            p.aside { "Open each to follow it, one option at a time." }
            @for step in reductions { (reduction(step)) }
        }
        (heading(depth, "Proof"))
        @if steps.is_empty() {
            p { "No step is needed: the checker derives the result from the claim." }
        } @else {
            details.proof {
                summary { "The steps in order, up to " (STEPS_SHOWN) " of each sort" }
                ul.plain { @for step in &steps { li { (sentence(step)) } } }
            }
        }
    })
}

fn sentence(step: &Step) -> Markup {
    let text = step.sentence.strip_suffix(':').map_or(step.sentence.clone(), |text| format!("{text}."));
    html! { @if let Some(line) = step.line { span.line { "line " (line) } " " } (text) }
}

fn reduction(step: &Step) -> Markup {
    let count = step.rewrites.len();
    let end = html! {
        @if count > REWRITES_SHOWN { p.aside { code { "gameproof explain" } " tells the other " (count - REWRITES_SHOWN) " steps." } }
        @else { p.end { "No option is left that is dominated or reversible." } }
    };
    let unfold = |later: Markup, (place, Rewrite { reason, form, .. }): (usize, &Rewrite)| {
        html! {
            details.rewrite {
                summary { "Step " (place + 1) " of " (count) }
                p { (reason) }
                @if let Some(form) = form { p.form { "= " (form) } }
                (later)
            }
        }
    };
    let rewrites = step.rewrites.iter().enumerate().take(REWRITES_SHOWN).rev().fold(end, unfold);
    html! { details.reduction { summary { (sentence(step)) } (rewrites) } }
}

/// A file's name as one word that a shell takes for neither a command nor an option.
fn shell_word(name: &str) -> String {
    let path = if name.starts_with('-') { format!("./{name}") } else { name.to_string() };
    let is_plain = path.chars().all(|c| c.is_ascii_alphanumeric() || "./_-+".contains(c));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
