//! `gameproof winner lemmas`.

use gameproof_certificates::Digest;
use gameproof_engine::Error;
use serde_json::json;

use super::{Game, Lemmas};
use crate::effort::Effort;
use crate::report::{self, Status};
use crate::rule_files::RuleFiles;

/// List the smaller questions that a large one still falls into; their certificates are its lemmas
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    lemmas: Lemmas,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFiles,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(Arguments { game, lemmas, json, rules, effort }: &Arguments) -> Result<Status, Error> {
    let (context, settings) = (rules.context()?, effort.settings()?);
    let (expression, first) = (context.parse(&game.expression, &settings.limits)?, game.first.as_deref());
    let whole = context.winner(expression, first.unwrap_or("both"), &lemmas.files()?, &settings.limits)?;
    let questions = whole.subquestions(&settings)?;
    let text = if *json {
        let named = questions.iter().map(|question| {
            let digest = Digest::of_stream(json!(question).to_string().as_bytes())?.to_string();
            Ok(json!({"expression": question.expression, "first": question.first, "name": digest[..16]}))
        });
        json!({"lemmas": named.collect::<Result<Vec<_>, Error>>()?}).to_string()
    } else if questions.is_empty() {
        "No further lemma is needed.".to_string()
    } else {
        Vec::from_iter(questions.iter().map(|it| format!("{:5}  {}", it.first, it.expression))).join("\n")
    };
    report::line(&text).map(|()| report::DONE)
}
