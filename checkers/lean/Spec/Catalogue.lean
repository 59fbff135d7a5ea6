import Spec.Games

/-! The values that are born by a day. -/

/-- The value of `G` is born before day `n`. If `allSmall`, both players or neither can move at each stage. -/
def Game.BornBefore (allSmall : Bool) : (n : Nat) → (G : Game) → Prop
  | 0, _ => False
  | n + 1, G => ∃ L R, G ≈ ⟨L, R⟩ ∧ (∀ g ∈ L ++ R, BornBefore allSmall n g) ∧ (allSmall → (L = [] ↔ R = []))

/-- The list has just one of each thing with the property `P`, if those that are the `Same` count as one. -/
def Enumerates {α : Type} (P : α → Prop) (Same : α → α → Prop) (list : List α) : Prop :=
  list.Pairwise (¬ Same · ·) ∧ (∀ x ∈ list, P x) ∧ ∀ x, P x → ∃ y ∈ list, Same x y

/-- There are `count` sets of pairwise incomparable values with the property `P`. -/
def Game.CountsAntichains (P : Game → Prop) (count : Nat) : Prop :=
  ∃ sets : List (List Game), sets.length = count ∧ Enumerates
    (fun A => (∀ g ∈ A, P g) ∧ A.Pairwise fun g h => ¬ g ≤ h ∧ ¬ h ≤ g)
    (fun A B => (∀ a ∈ A, ∃ b ∈ B, a ≈ b) ∧ ∀ b ∈ B, ∃ a ∈ A, a ≈ b) sets
