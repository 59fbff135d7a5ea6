//! `gameproof winner`.

mod lemmas;
mod workflow;

use std::path::PathBuf;

use gameproof_engine::short::WinnerOutput;
use gameproof_engine::{Error, ErrorKind};
use serde_json::json;

use crate::asking::Asking;
use crate::files;
use crate::report::{Fields, Status};

/// Find who wins a game, which reaches far larger boards than its value
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, arg_required_else_help = true)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: Option<Game>,
    #[command(flatten)]
    lemmas: Lemmas,
    #[command(flatten)]
    asking: Asking,
}

#[derive(clap::Subcommand)]
enum Command {
    Lemmas(lemmas::Arguments),
    Workflow(workflow::Arguments),
}

#[derive(clap::Args)]
struct Game {
    /// Any sum of positions and values, such as "domineering(7,7)" or "clobber(3,5) + *"
    #[arg(value_name = "EXPR")]
    expression: String,
    /// Ask only whether this player wins when moving first
    #[arg(long, value_name = "PLAYER", value_parser = ["left", "right"], ignore_case = true)]
    first: Option<String>,
}

#[derive(clap::Args)]
struct Lemmas {
    /// Build on this certificate of winner about a later position, or on all in this folder; may be repeated
    #[arg(long = "lemmas", value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl Lemmas {
    fn files(&self) -> Result<Vec<String>, Error> {
        let found = self.paths.iter().map(|path| files::certificates_at(path)).collect::<Result<Vec<_>, _>>()?;
        Ok(found.concat().iter().map(|path| path.to_string_lossy().into_owned()).collect())
    }
}

pub fn run(Arguments { command, game, lemmas, asking }: &Arguments) -> Result<Status, Error> {
    let Game { expression, first } = match (command, game) {
        (Some(Command::Lemmas(arguments)), _) => return lemmas::run(arguments),
        (Some(Command::Workflow(arguments)), _) => return workflow::run(arguments),
        (None, game) => game.as_ref().ok_or_else(|| Error::new(ErrorKind::Input, "name a game"))?,
    };
    // A plan holds no certificates, and the claim is the same without them.
    let lemmas = if asking.dry_run { Vec::new() } else { lemmas.files()? };
    let parameters = json!({"expression": expression, "first": first, "lemmas": lemmas});
    asking.ask_and_show("winner", parameters, &|answer| Ok(fields(answer.output.get()?)?.into()))
}

fn fields(output: &WinnerOutput) -> Result<Fields, Error> {
    let mut fields = Fields::new();
    fields.extend(output.outcome.map(|outcome| ("outcome", outcome.to_string())));
    fields.extend(output.wins.map(|wins| ("wins", wins.to_string())));
    for winning in &output.winning_moves {
        let heading = format!("\nA winning first move of {}:", if winning.player == "left" { "Left" } else { "Right" });
        let picture = winning.picture()?;
        fields.extend(
            heading.split('\n').map(String::from).chain(picture.lines().map(|it| format!("  {it}"))).map(|it| ("", it)),
        );
    }
    fields.extend((!output.winning_moves.is_empty()).then(|| ("", String::new())));
    Ok(fields)
}
