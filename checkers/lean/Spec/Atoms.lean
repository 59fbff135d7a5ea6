import Spec.Games

/-! Numbers, ups and nimbers, as in Siegel's *Combinatorial Game Theory*, chapter II. -/

namespace Game

def copies : Nat → Game → Game
  | 0, _ => 0
  | n + 1, G => copies n G + G

/-- `n · G`, for an integer `n`. -/
def times (n : Int) (G : Game) : Game := if 0 ≤ n then copies n.natAbs G else -copies n.natAbs G

/-- `1 = {0 | }`, and `1/2ᵉ⁺¹ = {0 | 1/2ᵉ}`. -/
def unit : Nat → Game
  | 0 => ⟨[0], []⟩
  | e + 1 => ⟨[0], [unit e]⟩

/-- The number `k/2ᵉ`. -/
def number (k : Int) (e : Nat) : Game := times k (unit e)

/-- In `*m`, either player may move to any smaller nimber. -/
def nimber : Nat → Game
  | 0 => 0
  | m + 1 => ⟨nimber m :: (nimber m).left, nimber m :: (nimber m).right⟩

def up : Game := ⟨[0], [nimber 1]⟩

end Game

/-- The game `numerator/2^exponent + ups·↑ + *star`. -/
structure Atom where
  numerator : Int
  exponent : Nat
  ups : Int
  star : Nat
  deriving DecidableEq, Hashable

def Atom.game (a : Atom) : Game := .number a.numerator a.exponent + (.times a.ups .up + .nimber a.star)

def Atom.numberWords (a : Atom) : String :=
  if a.exponent = 0 then s!"{a.numerator}" else s!"{a.numerator}/{2 ^ a.exponent}"

/-- Such as `1/2v3*2`. Brackets keep `(2 + ^3)` from looking like a power, and `(2 + *3)` like a product. -/
def Atom.words (a : Atom) : String :=
  let counted (sign : String) : Nat → String | 0 => "" | 1 => sign | n => s!"{sign}{n}"
  let rest := counted (if a.ups > 0 then "^" else "v") a.ups.natAbs ++ counted "*" a.star
  if a.numerator = 0 ∧ rest ≠ "" then rest
  else if a.ups > 1 ∨ (a.ups = 0 ∧ a.star > 1) then s!"({a.numberWords} + {rest})"
  else a.numberWords ++ rest
