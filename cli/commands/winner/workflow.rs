//! `gameproof winner workflow`.

use std::path::PathBuf;

use gameproof_engine::request::Request;
use gameproof_engine::{Error, ErrorKind, Limits};
use serde_json::json;

use super::Game;
use crate::report::Status;
use crate::rule_files::RuleFiles;
use crate::workflow::Jobs;

/// Write a Snakemake workflow that proves the lemmas of a question and merges them, with a profile for Slurm
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    rules: RuleFiles,
    /// Write the workflow into this folder, which is made if need be
    #[arg(long, default_value = "winner")]
    folder: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(Arguments { game: Game { expression, first }, rules, folder, jobs }: &Arguments) -> Result<Status, Error> {
    let request = Request::new("winner", json!({"expression": expression, "first": first}));
    let (alone, claim) = request.standing_alone(&rules.context()?, &Limits::default())?;
    if alone.parameters.contains_key("files") {
        return Err(Error::new(
            ErrorKind::Input,
            "the jobs of a workflow cannot read a graph file; write its value in",
        ));
    }
    let named = |(place, rules)| (format!("winner-{place}.rules"), format!("{rules}\n"));
    let rule_files = Vec::from_iter((1..).zip(rules.rules()?).map(named));
    let names = Vec::from_iter(rule_files.iter().map(|(name, _)| name));
    let config = json!({"expression": expression, "first": first, "rules": names, "claim_hash": claim.hash()});
    jobs.write(folder, config, rule_files)
}
