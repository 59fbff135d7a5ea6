import Theory.Statements.Games
import Theory.Numbers.Simplest
import Theory.Sums

/-! The short numbers are the forms that have a dyadic value, and they are ordered as their values are. -/

namespace Game
open Dyadic (Tight half)

/-- The options of `G` have values in turn, and `x` is the simplest fraction between them. -/
def HasValue (G : Game) (x : Dyadic) : Prop :=
  (∀ g ∈ G.left, ∃ gap, 0 < gap ∧ HasValue g (x - gap)) ∧
  (∀ g ∈ G.right, ∃ gap, 0 < gap ∧ HasValue g (x + gap)) ∧
  Tight x (fun gap => ∃ g, ∃ _ : g ∈ G.left, HasValue g (x - gap)) ∧
  Tight (-x) (fun gap => ∃ g, ∃ _ : g ∈ G.right, HasValue g (x + gap))
termination_by sizeOf G
decreasing_by to_options

variable {G H : Game} {x y : Dyadic}

/-- The definition of `HasValue`, with names for its parts. -/
structure Fits (G : Game) (x : Dyadic) : Prop where
  left : ∀ g ∈ G.left, ∃ gap, 0 < gap ∧ HasValue g (x - gap)
  right : ∀ g ∈ G.right, ∃ gap, 0 < gap ∧ HasValue g (x + gap)
  tight_left : Tight x fun gap => ∃ g ∈ G.left, HasValue g (x - gap)
  tight_right : Tight (-x) fun gap => ∃ g ∈ G.right, HasValue g (x + gap)

theorem HasValue.fits (value : HasValue G x) : Fits G x := by
  rw [HasValue] at value
  simp only [exists_prop] at value
  exact ⟨value.1, value.2.1, value.2.2.1, value.2.2.2⟩

theorem Fits.hasValue (fits : Fits G x) : HasValue G x := by
  rw [HasValue]
  simp only [exists_prop]
  exact ⟨fits.left, fits.right, fits.tight_left, fits.tight_right⟩

/-- Restates a value. By default the two fractions are equal by the laws of a ring. -/
theorem HasValue.cast (value : HasValue G x) (same : x = y := by grind only) : HasValue G y := same ▸ value

theorem HasValue.le_iff {G H : Game} {x y : Dyadic} (first : HasValue G x) (second : HasValue H y) :
    G ≤ H ↔ x ≤ y := by
  refine ⟨fun le => Dyadic.not_le.1 fun above => ?_, fun le => Game.le_iff.2 ⟨fun g mem k => ?_, fun h mem k => ?_⟩⟩
  · -- The difference `x - y` is positive, so one of the two has an option that crosses it.
    have positive : 0 < x + -y := by grind only
    obtain ⟨gap, option, close⟩ := first.fits.tight_left.add second.fits.tight_right (.inl positive)
    have := close.le positive
    obtain ⟨g, mem, value⟩ | ⟨h, mem, value⟩ := option
    · exact (Game.le_iff.1 le).1 g mem ((second.le_iff value).2 (by grind only))
    · exact (Game.le_iff.1 le).2 h mem ((value.le_iff first).2 (by grind only))
  · obtain ⟨gap, _, value⟩ := first.fits.left g mem
    have := (second.le_iff value).1 k
    grind only
  · obtain ⟨gap, _, value⟩ := second.fits.right h mem
    have := (value.le_iff first).1 k
    grind only
termination_by sizeOf G + sizeOf H
decreasing_by all_goals first | have := sizeOf_left mem; omega | have := sizeOf_right mem; omega

theorem HasValue.lt_iff (first : HasValue G x) (second : HasValue H y) : G < H ↔ x < y := by
  rw [Game.lt_iff, first.le_iff second, second.le_iff first]
  grind only

theorem HasValue.equiv_iff (first : HasValue G x) (second : HasValue H y) : G ≈ H ↔ x = y := by
  rw [Game.equiv_iff, first.le_iff second, second.le_iff first]
  grind only

theorem HasValue.unique (first : HasValue G x) (second : HasValue G y) : x = y :=
  (first.equiv_iff second).1 (equiv_refl G)

theorem HasValue.isNumber (value : HasValue G x) : IsNumber G := by
  induction G using induction generalizing x with
  | step G left right =>
    refine ⟨fun g mem => ?_, fun g mem => ?_, fun l hl r hr => ?_⟩
    · exact let ⟨_, _, value⟩ := value.fits.left g mem; left g mem value
    · exact let ⟨_, _, value⟩ := value.fits.right g mem; right g mem value
    · obtain ⟨_, _, low⟩ := value.fits.left l hl
      obtain ⟨_, _, high⟩ := value.fits.right r hr
      rw [high.le_iff low]
      grind only

/-- The value of a number. -/
noncomputable def value (G : Game) : Dyadic := @Classical.epsilon _ ⟨0⟩ (HasValue G)

theorem HasValue.value_eq (has : HasValue G x) : value G = x :=
  (Classical.epsilon_spec (p := HasValue G) ⟨x, has⟩).unique has

/-- The simplicity rule: every number has a value. -/
theorem IsNumber.hasValue (number : IsNumber G) : HasValue G (value G) := by
  induction number with
  | @mk G _ _ ordered left right =>
    obtain ⟨_, inside⟩ := Dyadic.exists_between (lows := G.left.map value) (highs := G.right.map value) <|
      List.forall_mem_map.2 fun l hl => List.forall_mem_map.2 fun r hr =>
        Dyadic.not_lt.1 (mt ((right r hr).le_iff (left l hl)).2 (ordered l hl r hr))
    obtain ⟨x, ⟨above, below⟩, tight_left, tight_right⟩ := Dyadic.Between.exists_simplest inside
    refine Classical.epsilon_spec (p := HasValue G) ⟨x, Fits.hasValue ⟨fun g mem => ?_, fun g mem => ?_, ?_, ?_⟩⟩
    · have := above _ (List.mem_map_of_mem mem)
      exact ⟨x - value g, by grind only, (left g mem).cast⟩
    · have := below _ (List.mem_map_of_mem mem)
      exact ⟨value g - x, by grind only, (right g mem).cast⟩
    · exact tight_left.imp fun _ _ h => let ⟨g, mem, eq⟩ := List.mem_map.1 h; ⟨g, mem, eq ▸ left g mem⟩
    · exact tight_right.imp fun _ _ h => let ⟨g, mem, eq⟩ := List.mem_map.1 h; ⟨g, mem, eq ▸ right g mem⟩

end Game
