import Spec.ListDigests
import Spec.Splythoff

/-! The families of splits that a claim about Splythoff may name. -/

namespace Splythoff

inductive Splits
  | all | none | even | nonempty | random (seed : Nat) | residues (modulus : Nat) (listed : List (Nat × Nat))
  deriving DecidableEq

def Splits.allows : Splits → Nat → Nat → Bool
  | all, _, _ => true
  | none, _, _ => false
  | even, c, d => c % 2 = 0 ∧ d % 2 = 0
  | nonempty, c, d => 1 ≤ c ∧ 1 ≤ d
  | random seed, c, d => coinToss seed (min c d) (max c d)
  | residues modulus listed, c, d => (c % modulus, d % modulus) ∈ listed

def Splits.name : Splits → String
  | all => "all" | none => "none" | even => "even" | nonempty => "nonempty" | random seed => s!"random:{seed}"
  | residues modulus listed => s!"mod:{modulus}:" ++ ",".intercalate (listed.map fun (c, d) => s!"{c}-{d}")

def Splits.game : Splits → String
  | all => "Splythoff"
  | none => "Splythoff without splits (Wythoff's game)"
  | even => "Splythoff with splits into even piles only"
  | nonempty => "Splythoff with splits into non-empty piles only"
  | splits => s!"Splythoff with the splits {splits.name}"

/-- Row `x` holds the value `g` in column `y` and in no other, and column `x` holds it in row `y` and in no other. -/
def Splits.Only (splits : Splits) (x g y : Nat) : Prop :=
  ∀ z, (grundy splits.allows x z = g ↔ z = y) ∧ (grundy splits.allows z x = g ↔ z = y)

/-- The words for `(ax + bg + c)/q`. -/
def boundWords (a b c q : Nat) : String :=
  let terms := ([(a, "x"), (b, "g"), (c, "")].filter (·.1 ≠ 0)).map fun (factor, letter) =>
    if factor = 1 ∧ letter ≠ "" then letter else s!"{factor}{letter}"
  let sum := " + ".intercalate terms
  if q = 1 then sum else if terms.length = 1 then s!"{sum}/{q}" else s!"({sum})/{q}"

end Splythoff
