//! `gameproof census workflow`.

use std::path::PathBuf;

use gameproof_engine::request::Request;
use gameproof_engine::rulesets::Rules;
use gameproof_engine::{Error, Limits};
use serde_json::json;

use super::Board;
use crate::report::Status;
use crate::rule_files::RuleFiles;
use crate::workflow::Jobs;

/// Snakemake holds every job in its memory.
const MOST_SHARDS: u64 = 1 << 20;
const RULE_FILE: &str = "census.rules";

/// Write a Snakemake workflow that runs the shards of a census and merges them, with a profile for Slurm
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    rules: RuleFiles,
    /// Divide the census into this many jobs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_SHARDS))]
    shards: u64,
    /// Write the workflow into this folder, which is made if need be
    #[arg(long, default_value = "census")]
    folder: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(Arguments { board, rules, shards, folder, jobs }: &Arguments) -> Result<Status, Error> {
    let first = Request::new("census", board.parameters(Some((1, *shards))));
    let claim = first.read(&rules.context()?, &Limits::default())?.claim().claim;
    let mut config = json!({
        "ruleset": claim["ruleset"],
        "rows": claim["rows"],
        "columns": claim["columns"],
        "letters": claim["letters"],
        "shards": shards,
    });
    let defines = |rules: &&Rules| rules.names().any(|name| claim["ruleset"] == name);
    let own = rules.rules()?.iter().find(defines).map(|rules| (RULE_FILE.to_string(), format!("{rules}\n")));
    if own.is_some() {
        config["rules"] = json!(RULE_FILE);
    }
    jobs.write(folder, config, own.into_iter().collect())
}
