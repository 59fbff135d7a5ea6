import Kernel.Strategies.Proofs
import Kernel.Terms

/-! Expressions in which some positions are played and have no row, and the lines `goal` about their sums. -/

namespace Rules
open Kernel Game

variable {t : Table} {text : String}

/-- Items, each with whether it is subtracted. -/
abbrev Summands := List (Bool × Item)

def Summands.neg (summands : Summands) : Summands := summands.map fun (isNegative, item) => (!isNegative, item)

noncomputable def Arena.sum (arena : Arena t text) (summands : Summands) : Game :=
  (summands.map fun (isNegative, item) => signedGame isNegative (arena.itemGame item)).sum

namespace Arena

variable (arena : Arena t text)

@[simp] theorem sum_nil : arena.sum [] = 0 := rfl

theorem sum_cons (isNegative item rest) :
    arena.sum ((isNegative, item) :: rest) = signedGame isNegative (arena.itemGame item) + arena.sum rest := rfl

@[simp] theorem sum_value (row : Nat) : arena.sum [(false, .value row)] = t.game row := add_zero _

@[simp] theorem sum_append (a b : Summands) : arena.sum (a ++ b) = arena.sum a + arena.sum b := by
  induction a with
  | nil => simp
  | cons first _ ih => rw [List.cons_append, sum_cons, sum_cons, ih, add_assoc]

@[simp] theorem sum_neg (a : Summands) : arena.sum a.neg = -arena.sum a := by
  induction a with
  | nil => simp [Summands.neg]
  | cons first rest ih =>
    rw [show Summands.neg (first :: rest) = (!first.1, first.2) :: Summands.neg rest from rfl,
      sum_cons, sum_cons, ih, neg_add]
    cases first.1 <;> simp [signedGame]

theorem sum_flatMap (f : Nat → Summands) (parts : List Nat) :
    arena.sum (parts.flatMap f) = (parts.map (arena.sum ∘ f)).sum := by
  induction parts <;> simp [*]

/-- The state of a sum, from its last summand to its first. Positions are put in as they are, and cancel nothing. -/
def stateOf : (summands : Summands) → Except Fault (arena.Equal (arena.sum summands))
  | [] => pure arena.zero
  | (isNegative, .value row) :: rest => do
    let s ← stateOf rest
    return (← arena.addItem s.1 isNegative (.value row)).cast (equiv_trans (add_congr_left s.2) (add_comm ..))
  | (isNegative, .part p sign) :: rest => do
    let s ← stateOf rest
    return (arena.push s.1 (.part p (isNegative ^^ sign))).cast
      (by simpa only [sum_cons, itemGame, signedGame_xor] using equiv_trans (add_congr_left s.2) (add_comm ..))

/-- The summands of a term that is played, from those of its parts. -/
def opened (part : Nat → Summands) :
    (term : Term) → Option { summands // term.Means text (arena.sum ∘ part) (arena.sum summands) }
  | .chain parts => some ⟨parts.flatMap part, equiv_of_eq (arena.sum_flatMap ..).symm⟩
  | .apply operator [k] =>
    if negates : operator = "negative" then
      some ⟨(part k).neg, _, negates ▸ .negative, equiv_of_eq (arena.sum_neg _).symm⟩
    else none
  | .board name cells => arena.stage.boards.findSome? fun board =>
    if same : board.name = name ∧ board.cells = cells then
      some ⟨[(false, .part board.facts false)], by
        simpa [Term.Means, same, sum_cons, itemGame, signedGame] using board.means _ (arena.ends _)⟩
    else none
  | _ => none

end Arena

private theorem means_congr {term : Term} {f g : Nat → Game} {G : Game} (same : ∀ k ∈ term.parts, f k = g k)
    (means : term.Means text f G) : term.Means text g G := by
  cases term <;> simp only [Term.Means, Term.parts, List.forall_mem_append] at *
  case literal | board => exact means
  case braces => rwa [← List.map_congr_left same.1, ← List.map_congr_left same.2]
  case chain | apply => rwa [← List.map_congr_left same]
  case switch => rwa [← List.map_congr_left same, ← List.map_congr_left fun k m => congrArg (-·) (same k m)]

/-- The checker gives up on a term with more summands. -/
def maxSummands : Nat := 4096

/-- An expression as a sum of values and of positions on the stage. -/
structure Played (arena : Arena t text) where
  terms : Expression
  summands : Summands
  means : terms.Means text (arena.sum summands)

/-- Reads an expression. A term whose row lies past the table is played. -/
def Played.read (arena : Arena t text) (positions : Positions t text) : Check t (Played arena) := do
  let c ← Claimed.read
  let valued i : Summands := [(false, .value (c.row i))]
  let all : Array Summands ← c.terms.foldlM (init := #[]) fun all term => do
    if c.row all.size < t.rows.size then return all.push (valued all.size)
    if (term.parts.map (all.getD · [] |>.length)).sum > maxSummands then
      giveUp "summands" s!"a term has more than {maxSummands} summands"
    return all.push ((arena.opened (all.getD · []) term).elim [] (·.1))
  let part i := all.getD i []
  let ⟨h⟩ ← c.ensureEach (p := fun i term => term.Means text (arena.sum ∘ part) (arena.sum (part i))) fun i term => do
    if rows : ∀ k ∈ i :: term.parts, part k = valued k ∧ c.row k < t.rows.size then
      let ⟨h⟩ ← c.ensureMeans arena.equations positions i term
      return ⟨by
        rw [(rows i List.mem_cons_self).1, arena.sum_value]
        exact means_congr (fun k m => by simp [(rows k (List.mem_cons_of_mem _ m)).1, valued]) h⟩
    let ⟨summands, h⟩ ← need (arena.opened part term) "missing-step" s!"term {i} has no value, and cannot be played"
    let ⟨same⟩ ← ensure (summands = part i) "evaluate" s!"term {i} has a value, but a part of it has none"
    return ⟨same ▸ h⟩
  return ⟨c.terms, part (c.terms.size - 1), arena.sum ∘ part, h.1, rfl, h.2⟩

/-- `goal WINS PROOF`: whether Left wins a sum moving first. -/
def Strategy.goal (strategy : Strategy t text) (summands : Summands) :
    Reader { wins // (strategy.arena.sum summands).Is wins } :=
  Hints.line "goal" do
    let wins ← Hints.flag
    let s ← ofExcept (strategy.arena.stateOf summands)
    return ⟨wins, (← strategy.prove maxProof s.1 wins).down.congr s.2⟩

/-- Whether one sum is at most another, by a goal about their difference. -/
def Strategy.atMost (strategy : Strategy t text) (a b : Summands) :
    Reader (Decidable (strategy.arena.sum a ≤ strategy.arena.sum b)) := do
  let ⟨wins, h⟩ ← strategy.goal (a ++ b.neg)
  return decidable_of_iff (wins = false) <| by
    rw [← add_le_add_iff_right _ _ (-strategy.arena.sum b), le_congr (equiv_refl _) (add_neg_self _)]
    cases wins <;> simpa using h

end Rules
