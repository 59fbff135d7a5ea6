/-! Splythoff: Wythoff's game, in which a player may also split the difference of the piles. -/

/-- The least natural number that is not in the list. -/
def mex (values : List Nat) : Nat := (List.range values.length).findIdx (· ∉ values)

namespace Splythoff

/-- A single move, a double move or a split leads from `(x, y)` to `(c, d)`. A split must end in an `allowed` cell. -/
abbrev Move (allowed : Nat → Nat → Bool) (x y c d : Nat) : Prop :=
  (c < x ∧ d = y) ∨ (c = x ∧ d < y) ∨
  (c < x ∧ d < y ∧ x - c = y - d) ∨
  (1 ≤ x ∧ 1 ≤ y ∧ c + d = max x y - min x y ∧ allowed c d)

/-- The Grundy value of the cell in row `x` and column `y`. Both piles of a follower are below `x + y`. -/
def grundy (allowed : Nat → Nat → Bool) (x y : Nat) : Nat :=
  mex <| (List.range (x + y)).flatMap fun c => (List.range (x + y)).filterMap fun d =>
    if _ : Move allowed x y c d then some (grundy allowed c d) else none
termination_by x + y
decreasing_by omega

end Splythoff
