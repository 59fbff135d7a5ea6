//! Pictures of positions, as text for a terminal and as SVG. Left is blue, and Right is red.

mod cells;
mod graph;
mod hackenbush_svg;
mod hackenbush_terminal;
mod heaps;

use crate::foundation::Result;
use crate::presenting::svg;
use crate::theories::partizan::{BoardMove, Position, WinningMove};
use crate::theories::rules::{Game, Surface};
use crate::theories::rulesets::Hackenbush;
use crate::theories::short::Side;

const BLUE: &str = "#1f5fbf";
const RED: &str = "#d1352b";
const GREEN: &str = "#2e8b3d";
const INK: &str = "#333333";
const PAPER: &str = "#ffffff";

/// How a ruleset draws a position that is in its one spelling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drawing {
    /// Lines of text, without a last line end.
    pub text: fn(&str) -> Result<String>,
    /// Given a position, a player and a follower: the text of the first, with the letters changed that the move changes.
    pub played: fn(&str, Side, &str) -> Result<String>,
    /// A whole SVG document.
    pub svg: fn(&str) -> String,
}

impl Position {
    /// A picture for a terminal, without a last line end.
    pub fn picture(&self) -> Result<String> {
        (Drawing::of(self).text)(self.cells())
    }

    /// A picture of the move by which `side` reaches the cells `follower`. In a heap game it is that text.
    #[doc(hidden)]
    pub fn picture_of_move(&self, side: Side, follower: &str) -> Result<String> {
        if self.ruleset.is_of_heaps() {
            return Ok(follower.to_string());
        }
        Drawing::of(self).of_move(self.cells(), side, follower)
    }

    /// The cells in which a follower on the same grid or graph differs, such as `b1` or `v4`.
    #[doc(hidden)]
    pub fn changed_cells(&self, follower: &Position) -> Option<Vec<String>> {
        let (before, after) = (self.cells(), follower.cells());
        if self.ruleset.on_board().is_none() || before.len() != after.len() {
            return None;
        }
        let width = before.find('|').unwrap_or(before.len());
        let name = |place: usize| match (place / (width + 1) + 1, place % (width + 1)) {
            _ if before.contains(';') => format!("v{place}"),
            (row, column) => {
                format!("{}{row}", String::from(char::from(b'a' + (column % 26) as u8)).repeat(column / 26 + 1))
            }
        };
        Some((0..before.len()).filter(|&place| before.as_bytes()[place] != after.as_bytes()[place]).map(name).collect())
    }

    /// A picture as an SVG document.
    pub fn svg(&self) -> String {
        (Drawing::of(self).svg)(self.cells())
    }
}

impl BoardMove {
    /// A picture for a terminal, with brackets around what the move changes. The checker does not see it.
    pub fn picture(&self) -> Result<String> {
        self.from.picture_of_move(self.side, &self.cells)
    }
}

impl WinningMove {
    /// A picture for a terminal, with brackets around what the move changes. The checker does not see it.
    pub fn picture(&self) -> Result<String> {
        self.position.picture_of_move(if self.player == "left" { Side::Left } else { Side::Right }, &self.cells)
    }
}

const HACKENBUSH: Drawing = Drawing {
    text: |cells| cells.parse::<Hackenbush>()?.to_text(None),
    played: |before, _, after| {
        let before: Hackenbush = before.parse()?;
        before.to_text(before.cut_that_leaves(&after.parse()?))
    },
    svg: |cells| cells.parse::<Hackenbush>().expect("the one spelling reads back").to_svg(),
};

impl Drawing {
    fn of(position: &Position) -> Drawing {
        match position.ruleset.as_written().map(Game::surface) {
            Some(Surface::Heaps) => return heaps::HEAPS,
            Some(Surface::Grid) => return cells::LETTERS,
            Some(Surface::Graph) => return graph::GRAPH,
            None => {}
        }
        match position.ruleset() {
            "amazons" => cells::AMAZONS,
            "col" | "snort" => graph::GRAPH,
            "fission" => cells::NEUTRAL_STONES,
            "hackenbush" => HACKENBUSH,
            "ski_jumps" => cells::SKIERS,
            "toads_and_frogs" => cells::TOADS,
            "toppling_dominoes" => cells::DOMINOES,
            _ => cells::STONES,
        }
    }

    /// The picture of a move, with brackets around each run of letters that it changes.
    pub fn of_move(&self, before: &str, side: Side, after: &str) -> Result<String> {
        let (before, after) = ((self.text)(before)?, (self.played)(before, side, after)?);
        let lines = Vec::from_iter(before.lines().zip(after.lines()).map(|(before, after)| bracketed(before, after)));
        let margin = usize::from(lines.iter().all(|line| line.starts_with(' ')));
        Ok(Vec::from_iter(lines.iter().map(|line| line[margin..].trim_end())).join("\n"))
    }
}

/// The line `after` between two blanks. A blank at either end of a run of changes becomes a bracket.
fn bracketed(before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|line| Vec::from_iter(format!("  {line}  ").chars()));
    let is_changed = |place: usize| before.get(place) != after.get(place);
    let mark = |place: usize| match (is_changed(place - 1), after[place], is_changed(place + 1)) {
        (false, ' ', true) => '[',
        (true, ' ', false) => ']',
        (_, letter, _) => letter,
    };
    (1..after.len() - 1).map(mark).collect()
}

fn document(width: f64, height: f64, body: &str) -> String {
    let opening = svg::opening(width, height, r#" font-family="sans-serif" text-anchor="middle""#);
    format!("{opening}\n<rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n{body}</svg>\n")
}

/// A text that is centred on a point.
fn label((x, y): (f64, f64), size: u32, colour: &str, text: &str) -> String {
    // A rule file chooses its own letters.
    let (baseline, text) = (y + 0.35 * f64::from(size), text.replace('&', "&amp;").replace('<', "&lt;"));
    format!("<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" fill=\"{colour}\">{text}</text>\n")
}

fn disc((x, y): (f64, f64), fill: &str, outline: &str) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"14\" fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"2\"/>\n")
}
