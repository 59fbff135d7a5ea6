import Spec.Games

/-!
The algebra of short games and short numbers. Each law holds up to `≈`, and each operation respects `≈`, so these are
laws of values. The proofs are in `Theory/Group.lean` and `Theory/Numbers/`.
-/

namespace Game

/-- The short games are a partially ordered abelian group. The order is antisymmetric by the definition of `≈`. -/
structure OrderedGroup : Prop where
  le_refl : ∀ G : Game, G ≤ G
  le_trans : ∀ G H K : Game, G ≤ H → H ≤ K → G ≤ K
  add_le_add : ∀ G G' H H' : Game, G ≤ G' → H ≤ H' → G + H ≤ G' + H'
  neg_le_neg : ∀ G H : Game, G ≤ H → -H ≤ -G
  add_assoc : ∀ G H K : Game, G + H + K ≈ G + (H + K)
  add_comm : ∀ G H : Game, G + H ≈ H + G
  add_zero : ∀ G : Game, G + 0 ≈ G
  add_neg : ∀ G : Game, G + -G ≈ 0

/-- All options of a number are numbers, and no Left option is `≥` a Right option. -/
inductive IsNumber : Game → Prop
  | mk {x : Game}
    (left : ∀ l ∈ x.left, IsNumber l)
    (right : ∀ r ∈ x.right, IsNumber r)
    (ordered : ∀ l ∈ x.left, ∀ r ∈ x.right, ¬ r ≤ l) : IsNumber x

/-- Conway's product, `xy = {xᴸy + xyᴸ - xᴸyᴸ, xᴿy + xyᴿ - xᴿyᴿ | xᴸy + xyᴿ - xᴸyᴿ, xᴿy + xyᴸ - xᴿyᴸ}`. -/
protected def mul : Game → Game → Game
  | ⟨XL, XR⟩, ⟨YL, YR⟩ =>
    ⟨(XL.flatMap fun a => YL.map fun b => Game.mul a ⟨YL, YR⟩ + Game.mul ⟨XL, XR⟩ b + -Game.mul a b) ++
     (XR.flatMap fun a => YR.map fun b => Game.mul a ⟨YL, YR⟩ + Game.mul ⟨XL, XR⟩ b + -Game.mul a b),
     (XL.flatMap fun a => YR.map fun b => Game.mul a ⟨YL, YR⟩ + Game.mul ⟨XL, XR⟩ b + -Game.mul a b) ++
     (XR.flatMap fun a => YL.map fun b => Game.mul a ⟨YL, YR⟩ + Game.mul ⟨XL, XR⟩ b + -Game.mul a b)⟩
termination_by x y => sizeOf x + sizeOf y
decreasing_by all_goals have := List.sizeOf_lt_of_mem ‹a ∈ _›; have := List.sizeOf_lt_of_mem ‹b ∈ _›; simp; omega

instance : Mul Game := ⟨Game.mul⟩
instance : One Game := ⟨⟨[0], []⟩⟩

/-- The short numbers are a subgroup of the short games, and a linearly ordered commutative ring. -/
structure OrderedRing : Prop where
  zero : IsNumber 0
  one : IsNumber 1
  closed : ∀ x y, IsNumber x → IsNumber y → IsNumber (x + y) ∧ IsNumber (-x) ∧ IsNumber (x * y)
  le_total : ∀ x y, IsNumber x → IsNumber y → x ≤ y ∨ y ≤ x
  zero_lt_one : (0 : Game) < 1
  mul_pos : ∀ x y, IsNumber x → IsNumber y → 0 < x → 0 < y → 0 < x * y
  mul_congr : ∀ x y z, IsNumber x → IsNumber y → IsNumber z → x ≈ y → x * z ≈ y * z
  mul_assoc : ∀ x y z, IsNumber x → IsNumber y → IsNumber z → x * y * z ≈ x * (y * z)
  mul_comm : ∀ x y, IsNumber x → IsNumber y → x * y ≈ y * x
  mul_one : ∀ x, IsNumber x → x * 1 ≈ x
  mul_add : ∀ x y z, IsNumber x → IsNumber y → IsNumber z → x * (y + z) ≈ x * y + x * z

/-- That ring is isomorphic to Lean's `Dyadic`, the fractions whose denominator is a power of 2. -/
def NumbersAreDyadic : Prop :=
  ∃ value : Game → Dyadic,
    (∀ q, ∃ x, IsNumber x ∧ value x = q) ∧ value 0 = 0 ∧ value 1 = 1 ∧
    ∀ x y, IsNumber x → IsNumber y →
      (x ≤ y ↔ value x ≤ value y) ∧ value (x + y) = value x + value y ∧ value (x * y) = value x * value y

end Game
