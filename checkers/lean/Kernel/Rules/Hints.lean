import Kernel.Reader
import Theory.Rules.Rewrites

/-! Reads the numbers of one line from the front. -/

namespace Rules
open Kernel

abbrev Hints := EStateM Fault (List Nat)

namespace Hints

@[inline] def number : Hints Nat := fun
  | n :: rest => .ok n rest
  | [] => .error { rule := "syntax", message := "the line has too few numbers" } []

/-- A set of facts is its two halves. -/
@[inline] def facts : Hints Facts := return ⟨← number, ← number⟩

@[inline] def pair {α : Type} (item : Hints α) : Hints (α × α) := return (← item, ← item)

/-- A count, and then so many items. -/
@[specialize] def list {α : Type} (item : Hints α) : Hints (List α) := do go (← number) []
where @[specialize] go : Nat → List α → Hints (List α)
  | 0, found => pure found.reverse
  | count + 1, found => do go count ((← item) :: found)

/-- The member of an array at a place that was read. -/
@[inline] def member {α : Type} (array : Array α) (place : Nat) (what : String) : Hints α :=
  if inside : place < array.size then pure array[place] else reject "reference" s!"there is no {what} {place}"

/-- Reads all numbers of a line. -/
@[inline] def runOn {m : Type → Type} [Monad m] [MonadExcept Fault m] {α : Type} (hints : Hints α) (line : Line) : m α :=
  match hints line.numbers with
  | .ok result [] => pure result
  | .ok _ _ => line.malformed
  | .error fault _ => throw fault

end Hints

end Rules
