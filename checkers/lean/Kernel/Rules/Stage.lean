import Kernel.Rules.Boards
import Kernel.Table
import Theory.Rules.Splitting
import Theory.Rules.Ties

/-! A stage: rewrites that are given as they are, and all that has been confirmed about them. Only a line `board` ties
them to a game. -/

namespace Rules
open Kernel

/-- The rewrites of a stage, with what makes it quick to split their positions. -/
structure Setting where
  system : System
  tested : system.Tested
  writes : Tabled system.writes
  unconditional : Option (Proof system.Unconditional)
  /-- Both players have the same rewrites. -/
  impartial : Option (Proof (system.rewrites .left = system.rewrites .right))

/-- A position with the row of its value. It holds the halves itself, which spares a cache miss. -/
structure Known (t : Table) (system : System) where
  even : Nat
  odd : Nat
  row : Nat
  worth : Worth system.Move ⟨even, odd⟩ (t.game row)

structure Stage (t : Table) (text : String) extends Setting where
  ties : Tabled (system.ties none)
  images : Array (Image system system) := #[]
  known : Array (Known t system) := #[]
  boards : Array (Placed text system) := #[]

private def Rewrite.read : Reader Rewrite :=
  open Hints in return ⟨← list facts, ← facts, ← list (pair facts), ← list (return ⟨← facts, ← facts, ← facts⟩)⟩

/-- `stage ADJACENT`, and then the lines `left REWRITE` and `right REWRITE`. -/
def Stage.read (t : Table) (text : String) : Reader (Stage t text) := do
  let adjacent ← Hints.list (Hints.pair Hints.facts) <* Hints.endOfLine
  let left ← Hints.lines "left" Rewrite.read
  let right ← Hints.lines "right" Rewrite.read
  let system : System := ⟨fun | .left => left | .right => right, adjacent⟩
  let ⟨tested⟩ ← ensure (∀ player, ∀ r ∈ system.rewrites player, r.tests ≠ []) "endless" "a rewrite has no test"
  return {
    system, tested, writes := system.writes.tabled, ties := (system.ties none).tabled
    unconditional := if h : system.Unconditional then some ⟨h⟩ else none
    impartial := if h : left = right then some ⟨h⟩ else none }

/-- A position in two parts. -/
structure Split (system : System) (giver : Option Player) (p : Facts) where
  first : Facts
  second : Facts
  splits : ∃ may a b, system.Splits giver may a b ∧ p ⊆ may ∧ first = p ∩ a ∧ second = p ∩ b

/-- Reads the further facts that may come to hold, and one side. Nothing may tie that to the rest. -/
@[inline] def Setting.readUntied (setting : Setting) {giver} (ties : Tabled (setting.system.ties giver)) (p : Facts) :
    Reader (Split setting.system giver p) := do
  let may := p ∪ (← Hints.facts)
  let side ← Hints.facts
  let ⟨plain⟩ ← need setting.unconditional "parts" "the stage has conditions, so ties do not tell its parts"
  let ⟨closed⟩ ← ensure (setting.writes.spread may ⊆ may) "parts" "more facts may come to hold than are named"
  let ⟨untied⟩ ← ensure (¬ (ties.spread (may ∩ side)).Meets (may \ side)) "parts" "a rewrite ties the two sides"
  return ⟨p ∩ side, p \ side, may, side, may \ side,
    System.splits_of_ties setting.tested plain (System.keeps_of_writes (by simpa using closed)) (by simpa using untied),
    fun i m => by simp [may, m], rfl, by ext; simp +contextual [may]⟩

/-- Reads the further facts that may come to hold, and those of the two parts. Each rewrite is looked at. -/
def System.readSplit (system : @& System) (tested : system.Tested) (giver : Option Player) (p : Facts) :
    Reader (Split system giver p) := do
  let may := p ∪ (← Hints.facts)
  let (first, second) ← Hints.pair Hints.facts
  let ⟨splits⟩ ← ensure (system.splits giver may first second)
    "parts" "a rewrite that may apply belongs to neither part"
  return ⟨p ∩ first, p ∩ second, may, first, second, System.splits_sound tested splits, fun i m => by simp [may, m], rfl, rfl⟩

theorem Split.worth {system p G H} (split : Split system none p) (g : Worth system.Move split.first G)
    (h : Worth system.Move split.second H) : Worth system.Move p (G + H) :=
  let ⟨_, _, _, splits, within, a, b⟩ := split.splits
  splits.worth within (a ▸ g) (b ▸ h)

end Rules
