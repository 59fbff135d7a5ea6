//! `gameproof play`.

use std::path::PathBuf;

use gameproof_engine::short::{Match, Ply, Side, Summand};
use gameproof_engine::{Error, ErrorKind};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::analyse::side_by_side;
use crate::effort::Effort;
use crate::report::{self, Status};
use crate::{files, progress};

const WIDTH: usize = 100;
const HELP: &str = "Type the number of a move, or the cells that it changes: a1 is the top left one, and b1 is to its right. \
                    Type ? to see every move drawn, or quit to stop.";

/// Play against a certificate of winner, on the side that it says loses
#[derive(clap::Args)]
pub struct Arguments {
    /// A certificate of winner
    file: PathBuf,
    /// Who moves first, if the certificate covers both starts [default: left]
    #[arg(long, value_name = "PLAYER", value_parser = ["left", "right"], ignore_case = true)]
    first: Option<String>,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(Arguments { file, first, effort }: &Arguments) -> Result<Status, Error> {
    if file.as_os_str() == "-" {
        return Err(files::failed("read", file, "standard input is for your moves; name a file"));
    }
    let is_first = |side: &Side| first.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(side.name()));
    let (first, settings, source) = (Side::BOTH.into_iter().find(is_first), effort.settings()?, files::open(file)?);
    let mut game = progress::during(|| Match::new(source, first, &settings))?;
    let (proof, you, mut editor) = (game.winner(), game.winner().opponent(), DefaultEditor::new().map_err(unreadable)?);
    report::line(&format!("The checker accepts: {}", game.verdict().statement))?;
    report::line(&format!(
        "You are {you:?}, and {:?} moves first. {HELP}\n\n{}",
        game.mover(),
        standing(&game, None)?
    ))?;
    loop {
        let (ply, subject) = match game.plies()? {
            _ if game.mover() == proof => (progress::during(|| game.reply())?, "The proof plays"),
            plies if plies.is_empty() => break,
            plies => match chosen(&game, plies, &mut editor)? {
                Some(ply) => (ply, "You play"),
                None => return report::line("You have left the game.").map(|()| report::DONE),
            },
        };
        report::line(&format!("\n{subject} {}.\n{}", name(&game, &ply), standing(&game, Some(&ply))?))?;
        game.play(&ply)?;
    }
    report::line(&format!("\nYou have no move, so {proof:?} wins.")).map(|()| report::DONE)
}

fn unreadable(error: ReadlineError) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read your move: {error}"))
}

/// Asks until it is told one of the moves; `None` if the player leaves.
fn chosen(game: &Match, mut plies: Vec<Ply>, editor: &mut DefaultEditor) -> Result<Option<Ply>, Error> {
    let names = Vec::from_iter(plies.iter().map(|ply| name(game, ply)));
    let listed = Vec::from_iter((1..).zip(&names).map(|(number, name)| format!("{number:>3}. {name}")));
    let pitch = 2 + listed.iter().map(|entry| entry.chars().count()).max().unwrap_or(0);
    let row = |row: &[String]| String::from_iter(row.iter().map(|it| format!("{it:pitch$}"))).trim_end().to_string();
    report::line(&format!(
        "\nYour moves:\n{}",
        Vec::from_iter(listed.chunks((WIDTH / pitch).max(1)).map(row)).join("\n")
    ))?;
    loop {
        let typed = match editor.readline("> ") {
            Ok(typed) => typed.trim().to_lowercase(),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            Err(error) => return Err(unreadable(error)),
        };
        let numbered = |place: &usize| typed.trim_end_matches('.') == (place + 1).to_string();
        let named = Vec::from_iter((0..plies.len()).filter(|&place| words(&names[place]) == words(&typed)));
        match ((0..plies.len()).find(numbered), &named[..], typed.as_str()) {
            (Some(place), ..) | (_, &[place], _) => return Ok(Some(plies.swap_remove(place))),
            (_, [_, ..], _) => report::line("Several moves are called that. Type the number of one.")?,
            (.., "quit" | "q" | "exit") => return Ok(None),
            (.., "?") => {
                let drawn = |(entry, ply): (&String, &Ply)| {
                    Ok([entry.as_str()].into_iter().chain(picture(game, ply)?.lines()).map(String::from).collect())
                };
                let pictures = listed.iter().zip(&plies).map(drawn).collect::<Result<Vec<Vec<String>>, Error>>()?;
                report::line(
                    &Vec::from_iter(pictures.chunk_by(|a, b| a.len() == b.len()).flat_map(side_by_side)).join("\n"),
                )?;
            }
            _ => report::line(&format!("That is not one of your moves. {HELP}"))?,
        }
    }
}

/// The words of a name, in any order and any letter case.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::from_iter(name.split([' ', ',', '-']).filter(|word| !word.is_empty()).map(str::to_lowercase));
    words.sort_unstable();
    words
}

/// On a board, the cells that a move changes. Elsewhere, what the summand becomes.
fn name(game: &Match, ply: &Ply) -> String {
    let cells = match (&game.summands()[ply.place], &ply.after[..]) {
        (Summand::Position(before, _), [Summand::Position(after, _)]) => before.changed_cells(after),
        _ => None,
    };
    let sum = || format!("to {}", Vec::from_iter(ply.after.iter().map(Summand::to_string)).join(" + "));
    let place = if game.summands().len() > 1 { format!(" in game {}", ply.place + 1) } else { String::new() };
    cells.map_or_else(sum, |cells| cells.join(" ")) + &place
}

/// What the summand becomes, with brackets around what the move changes.
fn picture(game: &Match, ply: &Ply) -> Result<String, Error> {
    match (&game.summands()[ply.place], &ply.after[..]) {
        (Summand::Position(before, is_negated), [Summand::Position(after, _)]) if !before.is_of_heaps() => {
            before.picture_of_move(if *is_negated { game.mover().opponent() } else { game.mover() }, after.cells())
        }
        (_, after) => Ok(Vec::from_iter(after.iter().map(Summand::to_string)).join("\n")),
    }
}

/// The whole game, after a move if one is given.
fn standing(game: &Match, ply: Option<&Ply>) -> Result<String, Error> {
    let (mut lines, mut number) = (Vec::new(), 1);
    for (place, summand) in game.summands().iter().enumerate() {
        let ply = ply.filter(|ply| ply.place == place);
        let (text, count) = match (ply, summand) {
            (Some(ply), _) => (picture(game, ply)?, ply.after.len()),
            (None, Summand::Position(position, _)) if !position.is_of_heaps() => (position.picture()?, 1),
            (None, _) => (summand.to_string(), 1),
        };
        let is_exchanged = matches!(summand, Summand::Position(position, true) if !position.is_of_heaps());
        if game.summands().len() > 1 || is_exchanged {
            let numbers = Vec::from_iter((number..number + count).map(|number| number.to_string())).join(", ");
            lines.push(format!("Game {numbers}{}:", if is_exchanged { ", with the players exchanged" } else { "" }));
        }
        lines.extend(text.lines().map(|line| format!("  {line}")));
        number += count;
    }
    Ok(lines.join("\n"))
}
