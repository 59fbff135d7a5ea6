//! From a sum to its states, and from the searches to what was asked.

use super::arena::Arena;
use super::ending::must_end;
use super::keys::Key;
use super::moves::Used;
use super::proof::Proof;
use super::prover::{UsedParts, note};
use super::state::State;
use super::table::{Fact, Work};
use super::values::{Addend, SmallAtom, Values};
use super::winning::Scout;
use super::{Found, Goal, Letters, Start, Strategies, Task};
use crate::foundation::Result;
use crate::theories::rules::boards::planes::occupied;
use crate::theories::rules::boards::search::Search;
use crate::theories::rulesets::Word;
use crate::theories::short::{Side, Tables};

/// A move names its component in 16 bits, and a part may fall into 64 others.
const MOST_PARTS: usize = 512;

/// The task's sum, less an atom.
struct Game<'g, 'a, B> {
    arena: &'g Arena<'a, B>,
    task: &'g Task<'g>,
    less: SmallAtom,
}

/// `None` if the sum is too small or too long, if its game may have no end, or if its value is wanted and is not simple.
pub(in super::super) fn find<B: Word>(search: &Search<B>, tables: &Tables, task: &Task) -> Result<Option<Strategies>> {
    let mut sizes = Vec::new();
    for (letters, _) in &task.sum.positions {
        let position = search.position(&mut letters.iter().copied());
        search.families.parts(&position, |part| sizes.push(occupied(&part).count()));
    }
    sizes.sort_unstable();
    if sizes.last().copied().unwrap_or(0) < task.least_cells || sizes.len() > MOST_PARTS || !must_end(&search.setting) {
        return Ok(None);
    }
    let values = Values::default();
    let arena = Arena::new(search, tables, &values, &sizes, task)?;
    let mut game = Game { arena: &arena, task, less: SmallAtom::default() };
    let (lemmas, mut strategies) = (game.learn_lemmas()?, Strategies { valued: arena.valued, ..Default::default() });
    tables.budget.progress().begin("searching", None);
    let both = Side::BOTH.map(|side| (side, Vec::new()));
    let starts = match &task.goal {
        Goal::Prospects(starts) => return Ok(Some(Strategies { goals: game.prospects(starts)?, ..strategies })),
        Goal::Winners(starts) => &starts[..],
        Goal::Value => {
            let whole = game.state(Side::Left, None, &mut |_| ())?;
            let Some(value) = arena.together(&|scout| scout.simple_value(&whole))? else { return Ok(None) };
            (game.less, strategies.value) = (value, Some(value.exact()));
            &both
        }
    };
    strategies.goals = starts.iter().map(|start| game.search(start)).collect::<Result<_>>()?;
    if task.is_proved {
        tables.budget.progress().begin("writing the strategy", None);
        game.prove(starts, &lemmas, &mut strategies)?;
    }
    Ok(Some(strategies))
}

impl<'a, B: Word> Game<'_, 'a, B> {
    /// The state in which `first` is to move, or that after her opening.
    fn state(&self, first: Side, opening: Option<&(usize, Letters)>, used: Used<B>) -> Result<State<'a, B>> {
        let mover = if opening.is_some() { first.opponent() } else { first };
        let mut state = self.arena.state_of(&mut self.arena.tables.worker(), &self.task.sum, opening, mover, used)?;
        state.add(Addend::Atom(self.less).negated_if(mover == Side::Left)).map(|()| state)
    }

    /// The state at a start, and those after its moves.
    fn states(&self, (first, openings): &Start) -> Result<(State<'a, B>, Vec<State<'a, B>>)> {
        let followers = openings.iter().map(|opening| self.state(*first, Some(opening), &mut |_| ()));
        Ok((self.state(*first, None, &mut |_| ())?, followers.collect::<Result<_>>()?))
    }

    fn learn_lemmas(&self) -> Result<Vec<Fact>> {
        let (arena, mut facts) = (self.arena, Vec::new());
        for (sum, first, is_won) in &self.task.lemmas {
            let key = arena.state_of(&mut arena.tables.worker(), sum, None, *first, &mut |_| ())?.key();
            facts.push(Fact { key, is_won: *is_won, work: Work::MOST });
        }
        facts.chunks(1 << 10).try_for_each(|facts| arena.table.report(4 << 10, facts, &arena.tables.budget))?;
        Ok(facts)
    }

    fn search(&self, start: &Start) -> Result<Found> {
        let (arena, (whole, followers)) = (self.arena, self.states(start)?);
        let known = || followers.iter().position(|follower| arena.recall(follower) == Some(false));
        let (wins, opening) = arena.together(&|scout| {
            let wins = known().is_some() || scout.is_won_at_start(&whole)?;
            // A win by cuts or at sight names no move, and the first that is found may be in a part that has been valued.
            if wins && !followers.is_empty() && known().is_none() {
                scout.winning_move(&whole)?;
            }
            let (mut opening, mut places) = (known(), (0..followers.len()).take_while(|_| wins));
            while let Some(place) = places.next().filter(|_| opening.is_none()) {
                opening = (!scout.is_won(&followers[place])?).then_some(place);
            }
            Ok((wins, opening))
        })?;
        Ok(Found { first: start.0, wins, openings: opening.into_iter().collect(), digits: Vec::new() })
    }

    /// For each start, the moves to different undecided states, with the most promising first.
    fn prospects(&self, starts: &[Start]) -> Result<Vec<Found>> {
        let (arena, mut seen, mut all) = (self.arena, Vec::<Key>::new(), Vec::new());
        let mut scout = Scout::new(arena, arena.tables.worker());
        for start in starts {
            let ((whole, followers), mut openings) = (self.states(start)?, Vec::new());
            let mut known = arena.recall(&whole);
            for winner in Side::BOTH {
                known = known.or(scout.winning_cuts(&whole, winner)?.map(|_| winner == Side::Left));
            }
            let wins = known == Some(true) || followers.iter().any(|follower| arena.recall(follower) == Some(false));
            if !wins && known.is_none() && !seen.contains(&whole.key()) && scout.glance(&whole, Work::MOST)?.is_none() {
                scout.order(&whole, 0)?;
                for candidate in std::mem::take(&mut scout.candidates) {
                    let next = arena.after(&mut scout.worker, &whole, candidate.one, &mut |_| ())?;
                    let place = followers.iter().position(|follower| follower.key() == next.key());
                    openings.extend(place.filter(|place| arena.recall(&next).is_none() && !openings.contains(place)));
                }
            }
            scout.candidates.clear();
            seen.push(whole.key());
            all.push(Found { first: start.0, wins, openings, digits: Vec::new() });
        }
        Ok(all)
    }

    fn prove(&self, starts: &[Start], lemmas: &[Fact], strategies: &mut Strategies) -> Result<()> {
        let (arena, mut used, mut goals) = (self.arena, UsedParts::default(), Vec::new());
        for (found, (first, openings)) in strategies.goals.iter().zip(starts) {
            let opening = found.openings.first().map(|&place| &openings[place]);
            let state = self.state(*first, opening, &mut |part| note(&mut used, part))?;
            goals.push((state, found.wins && opening.is_none()));
        }
        let (digits, met) = Proof::of(arena, goals, lemmas, &mut used)?;
        strategies.goals.iter_mut().zip(digits).for_each(|(found, digits)| found.digits = digits);
        for (sum, first, _) in met.iter().map(|&place| &self.task.lemmas[place]) {
            arena.state_of(&mut arena.tables.worker(), sum, None, *first, &mut |part| note(&mut used, part))?;
        }
        (strategies.parts, strategies.lemmas) = (used.iter().map(|part| arena.search.letters(part)).collect(), met);
        Ok(())
    }
}
