import Kernel.Strategies.Goals
import Theory.Uniqueness

/-! Premises are earlier statements of the same file about who wins. A line `lemma` brings one into a strategy. -/

namespace Rules
open Kernel Game

deriving instance DecidableEq for Term

structure Premise where
  text : String
  terms : Expression
  first : Player
  wins : Bool
  holds : ∃ G, terms.Means text G ∧ (G.WinsFirst first ↔ wins)

/-- What a statement says about who wins. -/
def premisesOf : (statement : Statement) → statement.Holds → List Premise
  | .winner text terms first wins, holds => [⟨text, terms, first, wins, holds⟩]
  | .outcome text terms left right, holds =>
    have holds : ∃ G, terms.Means text G ∧ (G.WinsFirst .left ↔ left) ∧ (G.WinsFirst .right ↔ right) := by
      cases left <;> cases right <;> exact holds
    [⟨text, terms, .left, left, holds.imp fun _ h => ⟨h.1, h.2.1⟩⟩,
     ⟨text, terms, .right, right, holds.imp fun _ h => ⟨h.1, h.2.2⟩⟩]
  | _, _ => []

variable {t : Table} {text : String}

/-- The sum that Left must win if this player is to win moving first. -/
def Summands.facing (summands : Summands) : Player → Summands
  | .left => summands
  | .right => summands.neg

theorem Arena.is_facing (arena : Arena t text) {summands : Summands} {player : Player} {wins : Bool} :
    (arena.sum (summands.facing player)).Is wins ↔ ((arena.sum summands).WinsFirst player ↔ wins) := by
  cases player <;> simp only [Is, WinsFirst, Summands.facing, sum_neg, neg_le_zero]

/-- Each line `lemma RIGHT` is followed by the expression of a premise. If `RIGHT` is not 0, Right moves first. -/
def Strategy.readLemmas (strategy : Strategy t text) (premises : List Premise) (positions : Positions t text) :
    Check t (Strategy t text) :=
  Hints.fold ["lemma"] strategy fun strategy _ => do
    let first : Player := if ← Hints.flag <* Hints.endOfLine then .right else .left
    let term ← Played.read strategy.arena positions
    let s ← ofExcept (strategy.arena.stateOf (term.summands.facing first))
    let found := premises.findSome? fun premise =>
      if same : premise.first = first ∧ premise.terms = term.terms ∧ premise.text = text then
        some ⟨(s.1, premise.wins), by
          have ⟨G, means, wins⟩ := premise.holds
          rw [same.2.1, same.2.2] at means
          refine (strategy.arena.is_facing.2 ?_).congr (equiv_symm s.2)
          rw [same.1] at wins
          exact (winsFirst_congr (means.unique term.means) first).symm.trans wins⟩
      else none
    let known ← need found "missing-step" "no premise is about this expression, these rules and this player"
    return { strategy with lemmas := strategy.lemmas.push known }

end Rules
