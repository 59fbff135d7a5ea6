import Spec.Atoms

/-! Thermographs. The walls are functions of `t ≥ -1`, and are the mean from the temperature on. -/

structure Thermograph where
  (left right : Rat → Rat) (temperature : Rat)

/-- An integer is a bare mast. Any other canonical form has options on both sides. Its walls are the greatest
`RW(Gᴸ, t) - t` and the least `LW(Gᴿ, t) + t`, up to the first `t` at which these are equal. -/
inductive Game.HasThermograph : Game → Thermograph → Prop
  | integer {G} (n : Int) : G ≈ number n 0 → HasThermograph G ⟨fun _ => n, fun _ => n, -1⟩
  | scaffolds {G left right T} (L R : List (Game × Thermograph))
    (form : Canonical ⟨L.map (·.1), R.map (·.1)⟩ ∧ ⟨L.map (·.1), R.map (·.1)⟩ ≈ G)
    (options : ∀ g ∈ L ++ R, HasThermograph g.1 g.2)
    (walls : ∀ t ≥ -1, ∀ u, u = min t T →
      (∃ g ∈ L, g.2.right u - u = left t) ∧ (∀ g ∈ L, g.2.right u - u ≤ left t) ∧
      (∃ g ∈ R, g.2.left u + u = right t) ∧ (∀ g ∈ R, right t ≤ g.2.left u + u))
    (meet : -1 ≤ T ∧ left T = right T ∧ ∀ t ≥ -1, t < T → left t ≠ right t) : HasThermograph G ⟨left, right, T⟩

def Straight (wall : Rat → Rat) (a b : Rat) : Prop := ∃ slope, ∀ t ≥ a, t ≤ b → wall t = wall a + slope * (t - a)

/-- The list has each `t` between `a` and `T` at which the wall bends, and then `T` if that is past `a`. -/
def Corners (wall : Rat → Rat) (T a : Rat) : List Rat → Prop
  | [] => a = T
  | b :: rest => a < b ∧ Straight wall a b ∧ (∀ c ∈ rest.head?, ¬ Straight wall a c) ∧ Corners wall T b rest
