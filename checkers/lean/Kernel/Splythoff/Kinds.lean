import Kernel.Short
import Kernel.Splythoff.Band

/-! The kinds `splythoff-rows` and `splythoff-window`. -/

namespace Kernel

def checkSplythoffRows : Reader Proved := do
  let line ← Reader.line "claim"
  let [rows, values, a, b, c, q] := line.numbers | line.malformed
  discard <| ensure (∀ n ∈ [a, b, c, q], n < 2 ^ 32) "syntax" "a number of the bound has more than 32 bits"
  let ⟨bound⟩ ← ensure (0 < q ∧ [a, b, c].foldl Nat.gcd q = 1) "bound" "the bound is not in lowest terms"
  discard <| ensure (0 < c ∨ 0 < a ∧ 0 < b) "bound" "the bound is 0 at a pair other than (0, 0)"
  let ⟨splits, swap⟩ ← readSplits
  let ⟨column, only⟩ ← readBand splits swap rows values
  return ⟨.splythoffRows splits rows values a b c q column, bound.1, only⟩

def checkSplythoffWindow : Reader Proved := do
  let line ← Reader.line "claim"
  let [row, value] := line.numbers | line.malformed
  let ⟨splits, swap⟩ ← readSplits
  let ⟨column, only⟩ ← readBand splits swap row value
  discard <| ensure ((← Reader.line "result").numbers = [column row value]) "result"
    s!"row {row} holds the value {value} in column {column row value}"
  return ⟨.splythoffWindow splits row value (column row value), only _ (Nat.le_refl _) _ (Nat.le_refl _)⟩

end Kernel
