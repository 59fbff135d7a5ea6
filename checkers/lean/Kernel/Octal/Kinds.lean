import Kernel.Octal.Table
import Kernel.Short
import Theory.Octal.Period

/-! The kinds `nim`, `octal-values`, `octal-period` and `octal-sum`. -/

namespace Kernel
open Game Octal

private def readCode : Reader (List Nat) := do
  let line ← Reader.line "code"
  let first :: rest := line.numbers | line.malformed
  if 65536 < rest.length then giveUp "code_digits" "a code has more than 65,536 digits after the point"
  discard <| ensure ((first = 0 ∨ first = 4) ∧ (∀ digit ∈ rest, digit < 8) ∧ rest.getLast? ≠ some 0) "code"
    "a code is 0 or 4 and then octal digits, of which the last is not 0"
  return first :: rest

private def readHeaps : Reader (List Nat) := do
  let heaps := (← Reader.line "heaps").numbers
  discard <| ensure ((1 :: heaps).zip heaps |>.all fun (a, b) => a ≤ b) "heaps" "a heap is empty or out of order"
  return heaps

/-- The values of all heaps, which repeat from `start` on. -/
private structure Period (code : List Nat) where
  (value : Nat → Nat) (start length : Nat)
  positive : 0 < length
  periodic : Periodic value start length
  values : ∀ n, heap code n ≈ nimber (value n)

private def confirmPeriod {code : List Nat} (table : OctalTable code) (line : Line) : Reader (Period code) := do
  let [start, p] := line.numbers | line.malformed
  let ⟨positive⟩ ← ensure (0 < p) "period" "the period is 0"
  let ⟨window⟩ ← ensure (2 * max start 1 + 2 * p + code.length ≤ table.val.size + 1) "window"
    s!"the table has only {table.val.size} heaps, which is too few for this period"
  let value := extended (table.val.getD · 0) start p
  let ⟨same⟩ ← ensure (table.val.size.all fun n _ => table.val.getD n 0 = value n) "period"
    s!"the table does not repeat from heap {start} with period {p}"
  return ⟨value, start, p, positive, periodic_extended, periodic_extended.heap_equiv positive window fun n listed =>
    (table.property n listed).congr fun a _ => by
      rw [Nat.all_eq_finRange_all, List.all_eq_true] at same
      exact of_decide_eq_true (same ⟨a, by omega⟩ (List.mem_finRange _))⟩

/-- The line `result` has the nim-sum of the values of the heaps. -/
private def ensureSum (value : Nat → Nat) (heaps : List Nat) : Reader Unit := do
  let sum := heaps.foldr (value · ^^^ ·) 0
  discard <| ensure ((← Reader.line "result").numbers = [sum]) "result" s!"the value is {sum}"

def checkNim : Reader Proved := do
  let heaps ← readHeaps
  ensureSum id heaps
  return ⟨.nim heaps (heaps.foldr (· ^^^ ·) 0), sum_equiv (g := id) fun _ _ => equiv_refl _⟩

def checkOctalValues : Reader Proved := do
  let code ← readCode
  let table ← readOctalTable code
  let ⟨nonempty⟩ ← ensure (0 < table.val.size) "table-size" "a table is empty"
  let (last, largest) := (table.val.size - 1, table.val.foldl max 0)
  discard <| ensure ((← Reader.line "result").numbers = [last, largest]) "result"
    s!"the table ends at heap {last}, and its largest value is {largest}"
  return ⟨.octalValues code table.val, nonempty, fun _ listed => Array.getElem_eq_getD 0 ▸ table.heap_equiv listed⟩

def checkOctalPeriod : Reader Proved := do
  let code ← readCode
  let ⟨value, start, p, positive, periodic, values⟩ ← confirmPeriod (← readOctalTable code) (← Reader.line "period")
  let ⟨shortest⟩ ← ensure (p.all fun d _ => p % d ≠ 0 || p.any fun i _ => value (start + i + d) ≠ value (start + i))
    "least-period" "there is a shorter period"
  let ⟨first⟩ ← ensure (start = 0 ∨ value (start - 1 + p) ≠ value (start - 1)) "least-preperiod"
    s!"heap {start - 1} is periodic too"
  return ⟨.octalPeriod code start p, (repeats_iff values).2 ⟨positive, periodic⟩, fun s q repeats => by
    obtain ⟨proper, other⟩ := (repeats_iff values).1 repeats
    refine ⟨Nat.le_of_not_lt fun _ => ?_, Nat.le_of_not_lt fun shorter => ?_⟩
    · exact first.resolve_left (by omega) (other.exchange proper periodic _ (by omega))
    · simp only [Nat.all_eq_finRange_all, Nat.any_eq_finRange_any, List.all_eq_true, List.any_eq_true,
        Bool.or_eq_true, decide_eq_true_eq] at shortest
      obtain ⟨d, _, _, divides, divisor⟩ := periodic.exists_divisor (periodic.exchange positive other) proper
      obtain ⟨i, _, differs⟩ := (shortest ⟨d, by omega⟩ (List.mem_finRange _)).resolve_left (not_not_intro divides)
      exact differs (divisor _ (Nat.le_add_right ..))⟩

def checkOctalSum : Reader Proved := do
  let (heaps, code) := (← readHeaps, ← readCode)
  let table ← readOctalTable code
  match ← Reader.lineIf (· == "period") with
  | some line =>
    let period ← confirmPeriod table line
    ensureSum period.value heaps
    return ⟨.octalSum code heaps _, sum_equiv fun n _ => period.values n⟩
  | none =>
    let ⟨listed⟩ ← ensure (heaps.all (· < table.val.size)) "scope" "the table does not reach every heap"
    ensureSum (table.val.getD · 0) heaps
    return ⟨.octalSum code heaps _, sum_equiv (g := (table.val.getD · 0)) fun n mem =>
      table.heap_equiv (of_decide_eq_true (List.all_eq_true.1 listed n mem))⟩

end Kernel
