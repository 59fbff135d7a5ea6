import Spec.Splythoff

/-! Two theorems on the Grundy values of Splythoff. Their proofs are in `Theory/Splythoff/`. -/

namespace Splythoff

/-- A family of splits that does not tell the two piles apart. -/
def SwapInvariant (allowed : Nat → Nat → Bool) : Prop := ∀ c d, allowed c d = allowed d c

/-- Row `x` holds the value `g` in exactly one column `y`, and `3y ≤ 13x + 5g + 9`. -/
def RowTheorem : Prop :=
  ∀ allowed, SwapInvariant allowed → ∀ x g,
    ∃ y, 3 * y ≤ 13 * x + 5 * g + 9 ∧ ∀ z, grundy allowed x z = g ↔ z = y

/-- Reflected diagonal `d` holds the value `g`: at an allowed cell of sum `d`, or at `(n, n + d)` with `n` not large. -/
def DiagonalTheorem : Prop :=
  ∀ allowed, SwapInvariant allowed → ∀ d g,
    (∃ x y, x + y = d ∧ allowed x y ∧ grundy allowed x y = g) ∨
    (∃ n, n ≤ 10 * (g + 2 * d) ∧ grundy allowed n (n + d) = g)

end Splythoff
