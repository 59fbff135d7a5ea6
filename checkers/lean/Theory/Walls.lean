import Spec.Thermographs

/-!
Left's walls, and the negatives of Right's, never rise and never fall faster than at the rate 1. So where such a wall
is level or falls at the full rate between two points, those two points determine it.
-/

namespace Walls

def Gentle (f : Rat → Rat) : Prop := ∀ s t, -1 ≤ s → s ≤ t → f t ≤ f s ∧ f s - f t ≤ t - s

/-- From `a` to `T`, level and falling stretches take turns, and end at the listed places. -/
def Stretches (f : Rat → Rat) (T a : Rat) : List Rat → Prop
  | [] => a = T
  | b :: rest =>
    a < b ∧ (f a = f b ∨ f a - f b = b - a) ∧ (∀ c ∈ rest.head?, ¬ (f a = f b ↔ f b = f c)) ∧ Stretches f T b rest

instance decideStretches (f T a) : ∀ corners, Decidable (Stretches f T a corners)
  | [] => inferInstanceAs (Decidable (a = T))
  | b :: rest => have := decideStretches f T b rest; inferInstanceAs (Decidable (_ ∧ _))

/-- The height at `t` of the wall that starts at `(a, h)`, and goes through the further points. -/
def height (t a h : Rat) : List (Rat × Rat) → Rat
  | [] => h
  | (b, k) :: rest => if t ≤ b then (if h = k then h else h - (t - a)) else height t b k rest

variable {f g : Rat → Rat} {T a b t : Rat} {corners : List Rat}

theorem Stretches.le (stretches : Stretches f T a corners) : a ≤ T := by
  induction corners generalizing a with
  | nil => exact stretches ▸ Rat.le_refl
  | cons b rest ih => exact Rat.le_trans (Rat.le_of_lt stretches.1) (ih stretches.2.2.2)

private theorem Gentle.between (gentle : Gentle f) (start : -1 ≤ a) (stretch : f a = f b ∨ f a - f b = b - a)
    (after : a ≤ t) (before : t ≤ b) : f t = if f a = f b then f a else f a - (t - a) := by
  have := gentle a t start after
  have := gentle t b (Rat.le_trans start after) before
  grind only

theorem Stretches.height_eq (stretches : Stretches f T a corners) (gentle : Gentle f) (start : -1 ≤ a) (after : a ≤ t) :
    height t a (f a) (corners.map fun b => (b, f b)) = f (min t T) := by
  induction corners generalizing a with
  | nil => obtain rfl : a = T := stretches; exact congrArg f (by grind)
  | cons b rest ih =>
    obtain ⟨later, stretch, _, more⟩ := stretches
    have := more.le
    rw [List.map_cons, height]
    by_cases before : t ≤ b
    · rw [if_pos before, show min t T = t by grind, gentle.between start stretch after before]
    · rw [if_neg before, ih more (by grind only) (by grind only)]

/-- The stretches are the corners of any wall `g` that is `f`, or is its negative. -/
theorem Stretches.bends (stretches : Stretches f T a corners) (gentle : Gentle f) (start : -1 ≤ a) {sign : Rat}
    (unit : sign = 1 ∨ sign = -1) (same : ∀ t ≥ -1, t ≤ T → g t = sign * f t) : Corners g T a corners := by
  induction corners generalizing a with
  | nil => exact stretches
  | cons b rest ih =>
    have first := same a start stretches.le
    obtain ⟨later, stretch, bends, more⟩ := stretches
    have inside := more.le
    refine ⟨later, ⟨if f a = f b then 0 else -sign, fun t after before => ?_⟩, fun c next ⟨slope, line⟩ => ?_,
      ih more (by grind only)⟩
    · rw [first, same t (Rat.le_trans start after) (Rat.le_trans before inside),
        gentle.between start stretch after before]
      split <;> grind only
    · obtain ⟨rest, rfl⟩ := List.head?_eq_some_iff.1 next
      have last := more.1
      have one := line b (by grind only) (by grind only)
      have two := line c (by grind only) Rat.le_refl
      rw [first, same b (by grind only) inside] at one
      rw [first, same c (by grind only) more.2.2.2.le] at two
      have level {x y : Rat} (lt : x < y) (rise : sign * f y - sign * f x = slope * (y - x)) :
          f x = f y ↔ slope = 0 := by
        have := Rat.mul_eq_zero (a := slope) (b := y - x)
        generalize slope * (y - x) = z at rise this
        clear one two first
        obtain rfl | rfl := unit <;> grind only
      exact bends c next ((level later (by grind only)).trans (level last (by grind only)).symm)

/-- What a player gets by moving to the best of some options and paying `t`, if these are the opponent's walls. -/
def scaffold (first : Rat → Rat) (others : List (Rat → Rat)) (t : Rat) : Rat :=
  match others with
  | [] => -first t - t
  | next :: others => max (-first t - t) (scaffold next others t)

theorem scaffold_best (first others t) : (∃ w ∈ first :: others, -w t - t = scaffold first others t) ∧
    ∀ w ∈ first :: others, -w t - t ≤ scaffold first others t := by
  induction others generalizing first with
  | nil => simp [scaffold]
  | cons next others ih =>
    obtain ⟨⟨w, mem, best⟩, all⟩ := ih next
    rw [scaffold]
    refine ⟨?_, List.forall_mem_cons.2 ⟨by grind, fun w m => by have := all w m; grind⟩⟩
    by_cases -first t - t ≤ scaffold next others t
    · exact ⟨w, .tail _ mem, by grind⟩
    · exact ⟨first, .head _, by grind⟩

theorem gentle_scaffold {first others} (gentle : ∀ w ∈ first :: others, Gentle w) : Gentle (scaffold first others) :=
  fun s t start le => by
    obtain ⟨⟨v, hv, _⟩, early⟩ := scaffold_best first others s
    obtain ⟨⟨w, hw, _⟩, late⟩ := scaffold_best first others t
    have := And.intro (gentle v hv s t start le) (gentle w hw s t start le)
    have := And.intro (early w hw) (late v hv)
    clear early late gentle
    grind only

end Walls
