//! The rewrites of a board as plain lists, in which a letter in play is known by its place among those.

use gameproof_certificates::Budget;

use super::ground::{Effect, Ground, LetterSet};
use super::shape::Shape;
use crate::foundation::Result;
use crate::theories::rules::book::Game;
use crate::theories::short::Side;

/// A game on one board.
pub struct Listing {
    /// Whether every rule is for both players.
    pub is_impartial: bool,
    /// The letters that the rules name, and last `|` for all others, each with its place if it is in play.
    pub alphabet: Vec<(u8, Option<usize>)>,
    /// Those of each cell.
    pub neighbours: Vec<Vec<usize>>,
    /// The different rewrites.
    pub rewrites: Vec<ListedRewrite>,
}

/// A rewrite, as `docs/format/rules.md` defines it.
pub struct ListedRewrite {
    /// Whether Left has it, and whether Right does.
    pub players: [bool; 2],
    /// The cell that ties it to a part.
    pub key: usize,
    /// Each cell that it tests, with the letters that it accepts there.
    pub tests: Vec<(usize, Vec<usize>)>,
    /// A cell, a letter that it changes there, and the new letter unless that is idle.
    pub changes: Vec<(usize, usize, Option<usize>)>,
    /// A cell, with the letters of the group and of its liberties.
    pub conditions: Vec<(usize, Vec<usize>, Vec<usize>)>,
}

impl Listing {
    pub(in crate::theories::rules) fn new(game: &Game, shape: &Shape, budget: &Budget) -> Result<Listing> {
        let ground = Ground::of(game, shape, budget)?;
        let in_play = ground.letters_in_play();
        let place = |letter: u8| in_play.iter().position(|&other| other == letter);
        let places = |holds: &dyn Fn(u8) -> bool| (0..in_play.len()).filter(|&it| holds(in_play[it])).collect();
        let members = |set: LetterSet| places(&|letter| set >> letter & 1 == 1);
        let mut rewrites = Vec::new();
        for (key, of_key) in ground.by_key.iter().enumerate() {
            for (rewrite, players) in of_key {
                let (mut tests, mut changes) = (Vec::new(), Vec::new());
                for &(cell, effect) in &rewrite.effects {
                    if effect.is_test() {
                        tests.push((cell.into(), places(&|letter| effect.0[usize::from(letter)] != Effect::REFUSED)));
                    }
                    changes
                        .extend(effect.changes().filter_map(|(old, new)| Some((cell.into(), place(old)?, place(new)))));
                }
                let conditions =
                    rewrite.conditions.iter().map(|it| (it.cell.into(), members(it.group), members(it.goals)));
                let players = Side::BOTH.map(|side| players.has(side));
                rewrites.push(ListedRewrite { players, key, tests, changes, conditions: conditions.collect() });
            }
        }
        Ok(Listing {
            is_impartial: game.is_impartial(),
            alphabet: (0..).zip(&ground.alphabet).map(|(letter, &character)| (character, place(letter))).collect(),
            neighbours: ground.neighbours.iter().map(|cells| cells.iter().map(|&cell| cell.into()).collect()).collect(),
            rewrites,
        })
    }
}
