//! The records `strategy` and `goal`. A certificate gives only the choices of a proof, and the kernel file gives each
//! step, so the proof is followed here from state to state.

mod choices;
mod ending;
mod moves;
mod play;
mod proof;
mod state;
mod values;

use gameproof_certificates::records::short::{Board, TermRow, ValueRow};
use gameproof_certificates::records::strategy as records;
use gameproof_certificates::{Budget, Exceeded, Fault};

pub(crate) use choices::Choices;
use moves::Follower;
pub(crate) use play::{Play, Premises, players};
use proof::Prover;
pub(crate) use proof::Strategy;
use state::{Item, State, Status};
pub(crate) use values::Values;

use crate::boards::{Stage, Ties};
use crate::lines::Lines;
use crate::terms::{Term, Terms};

const MAX_SUMMANDS: u64 = 4096;

/// What the goals of a certificate are about.
pub(crate) struct Context<'a> {
    pub terms: &'a Terms,
    pub values: &'a mut Values,
    pub budget: &'a Budget,
}

enum Summand<'a> {
    Value(ValueRow),
    Position(TermRow, &'a Board),
}

/// Opens each chain and each negative that has no value. Gives each summand, and whether it is subtracted.
fn summands<'a>(terms: &'a Terms, roots: &[(TermRow, bool)]) -> Result<Vec<(Summand<'a>, bool)>, Fault> {
    let (mut pending, mut summands, mut opened) = (Vec::from_iter(roots.iter().rev().copied()), Vec::new(), 0);
    while let Some((row, is_negative)) = pending.pop() {
        opened += 1;
        Exceeded::check("summands", MAX_SUMMANDS, opened)?;
        match (terms.values.get(&row), terms.rows.get(row as usize)) {
            (Some(&value), _) => summands.push((Summand::Value(value), is_negative)),
            (_, Some(Term::Board(board))) => summands.push((Summand::Position(row, board), is_negative)),
            (_, Some(Term::Chain(parts))) => pending.extend(parts.iter().rev().map(|&part| (part, is_negative))),
            (_, Some(Term::Apply(apply))) if apply.operator == "negative" => {
                pending.extend(apply.arguments.iter().map(|&part| (part, !is_negative)));
            }
            _ => return Err(Fault::broken("missing-step", format!("no step gives the value of term {row}"))),
        }
    }
    Ok(summands)
}

/// The state of a sum, from its last summand to its first. Positions are put in as they are, and cancel nothing.
fn state_of<const N: usize>(
    summands: &[(Summand, bool)],
    stage: &mut Stage<N>,
    values: &mut Values,
) -> Result<State<N>, Fault> {
    let mut state = State::default();
    for &(ref summand, is_negative) in summands.iter().rev() {
        match *summand {
            Summand::Value(row) => state.add((Item::Value(row), Status::Settled), is_negative, values)?,
            Summand::Position(term, board) => {
                let unplaced = || Fault::broken("missing-step", format!("no step gives the value of term {term}"));
                let facts = stage.placed(&board.ruleset, &board.cells).ok_or_else(unplaced)?;
                stage.declare_board(board)?;
                state.items.insert(0, (Item::Part(facts, is_negative), Status::Whole));
            }
        }
    }
    Ok(state)
}

impl<const N: usize> Strategy<N> {
    /// Starts a strategy, and gives its line `strategy`.
    pub fn new(record: records::Strategy, stage: &mut Stage<N>) -> Result<(Strategy<N>, Lines), Fault> {
        stage.has_all_negatives = false;
        let (system, mut line) = (&stage.system, Lines::default());
        let weights = ending::weights(system, stage.columns)?;
        line.line("strategy").number(weights.len()).numbers(weights);
        let (valued, ties) = (record.valued as usize, [0, 1].map(|giver| Ties::new(system, Some(giver))));
        let (lost, lines, lemmas, lemma_numbers) = Default::default();
        Ok((Strategy { valued, ties, lost, lost_count: 0, lines, lemmas, lemma_numbers }, line))
    }

    /// Notes that the state of a term is won or lost, as a premise says.
    pub fn assume(
        &mut self,
        lemma: &records::Lemma,
        is_won: bool,
        stage: &mut Stage<N>,
        Context { terms, values, budget }: Context,
    ) -> Result<(), Fault> {
        let state = state_of(&summands(terms, &[(lemma.term, lemma.first == "right")])?, stage, values)?;
        let mut prover = Prover { stage, strategy: self, values, choices: Choices::default(), budget, depth: 0 };
        let key = prover.settle(state.clone(), &mut Lines::default())?.key();
        self.lemma_numbers.insert((key, is_won), self.lemmas.len());
        self.lemmas.push(state);
        Ok(())
    }

    /// The checker adds up what counts for the first player, and then subtracts what counts against her.
    pub fn follow(
        &mut self,
        goal: &records::Goal,
        choices: Choices,
        stage: &mut Stage<N>,
        Context { terms, values, budget }: Context,
    ) -> Result<Lines, Fault> {
        let is_right = goal.first == "right";
        let signed = |rows: &[TermRow], sign| summands(terms, &Vec::from_iter(rows.iter().map(|&row| (row, sign))));
        let mut sides = [signed(&goal.plus, is_right)?, signed(&goal.minus, !is_right)?];
        sides[1].extend(goal.less.iter().map(|&row| (Summand::Value(row), !is_right)));
        sides.rotate_left(is_right.into());
        let summands = Vec::from_iter(sides.into_iter().flatten());
        let state = state_of(&summands, stage, values)?;
        let (mut prover, mut line) =
            (Prover { stage, strategy: self, values, choices, budget, depth: 0 }, Lines::default());
        line.line("goal").number(u8::from(goal.wins));
        if goal.opening.is_empty() {
            prover.prove(state, goal.wins, &mut line)?;
        } else {
            let opening = summands.iter().find_map(|&(ref summand, is_negative)| {
                let Summand::Position(term, board) = summand else { return None };
                let (_, cells) = goal.opening.iter().find(|(moved, _)| moved == term)?;
                let placed = |cells| prover.stage.placed(&board.ruleset, cells);
                let (facts, after) = (placed(&board.cells)?, placed(cells)?);
                let sorted = prover.stage.maps.sort_twins(&prover.stage.system, after, &mut Lines::default());
                let moves = prover.moves_in_part(state.place_of(Item::Part(facts, is_negative))?, facts, is_negative);
                moves.into_iter().find(|one| one.follower == Follower::Position(sorted, is_negative))
            });
            let no_move = || Fault::broken("opening", "the opening is no move of its player in a position of the sum");
            prover.win_by(&state, &opening.ok_or_else(no_move)?, &mut line)?;
        }
        prover.choices.finish().map(|()| line)
    }
}
