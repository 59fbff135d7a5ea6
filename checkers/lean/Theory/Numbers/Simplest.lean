import Theory.Numbers.Grid

/-!
The simplicity rule, as arithmetic. A fraction `x` between some Left and Right values is the simplest one there if its
own canonical options are not between them. The Left one is `x - u`, where `u` is the step of the coarsest grid through
`x`. So some Left value must be within `u` of `x`, and in that form the condition passes to sums and products.
-/

namespace Dyadic

/-- The canonical form of `x` has a Left option. It has a Right option if `-x` has a Left one. -/
def HasLeft (x : Dyadic) : Prop := 0 < x ∨ ¬ OnGrid 1 x

/-- `gap` is positive, and at most the step of some grid through `x`. -/
def Close (x gap : Dyadic) : Prop := 0 < gap ∧ ∃ u, IsStep u ∧ OnGrid u x ∧ gap ≤ u

/-- If `x` needs a Left option, then one of the `gaps` between `x` and the Left values is small enough. -/
def Tight (x : Dyadic) (gaps : Dyadic → Prop) : Prop := HasLeft x → ∃ gap, gaps gap ∧ Close x gap

variable {x y e f : Dyadic} {P Q P' Q' : Dyadic → Prop}

theorem neg_neg (x : Dyadic) : - -x = x := Lean.Grind.AddCommGroup.neg_neg x

theorem Tight.imp (tight : Tight x P) (more : ∀ e, 0 < e → P e → Q e) : Tight x Q := fun needs =>
  let ⟨e, gap, close⟩ := tight needs
  ⟨e, more e close.1 gap, close⟩

theorem Close.neg : Close x e → Close (-x) e
  | ⟨positive, u, step, on, small⟩ => ⟨positive, u, step, on.neg, small⟩

theorem Close.le : Close x e → 0 < x → e ≤ x
  | ⟨_, _, step, on, small⟩, positive => Dyadic.le_trans small (on.step_le step.pos positive)

theorem Close.add_integer : Close x e → OnGrid 1 y → Close (x + y) e
  | ⟨positive, u, step, on, small⟩, whole => ⟨positive, u, step, on.add (step.onGrid_one.trans whole), small⟩

/-- A sum lies on the finer of the two grids. -/
theorem Close.add : Close x e → Close y f → Close (x + y) e ∨ Close (x + y) f
  | ⟨he, u, su, ou, lu⟩, ⟨hf, v, sv, ov, lv⟩ =>
    (su.total sv).imp (fun finer => ⟨he, u, su, ou.add (finer.trans ov), lu⟩)
      (fun finer => ⟨hf, v, sv, (finer.trans ou).add ov, lv⟩)

theorem Close.mul : Close x e → Close y f → Close (x * y) (e * f)
  | ⟨he, u, su, ou, lu⟩, ⟨hf, v, sv, ov, lv⟩ => by
    refine ⟨mul_pos he hf, u * v, su.mul sv, ou.mul ov, ?_⟩
    have := mul_nonneg (x := u - e) (y := f) (by grind) (by grind)
    have := mul_nonneg (x := u) (y := v - f) (by grind) (by grind)
    grind

theorem Tight.add (first : Tight x P) (second : Tight y Q) : Tight (x + y) fun e => P e ∨ Q e := fun needs => by
  have whole {z} (none : ¬ HasLeft z) : OnGrid 1 z := Classical.byContradiction fun h => none (.inr h)
  by_cases hx : HasLeft x <;> by_cases hy : HasLeft y
  · obtain ⟨e, p, a⟩ := first hx
    obtain ⟨f, q, b⟩ := second hy
    exact (a.add b).elim (⟨e, .inl p, ·⟩) (⟨f, .inr q, ·⟩)
  · obtain ⟨e, p, a⟩ := first hx
    exact ⟨e, .inl p, a.add_integer (whole hy)⟩
  · obtain ⟨f, q, b⟩ := second hy
    exact ⟨f, .inr q, add_comm y x ▸ b.add_integer (whole hx)⟩
  · have := (whole hx).add (whole hy)
    grind [HasLeft]

theorem HasLeft.of_mul (needs : HasLeft (x * y)) : HasLeft x ∧ HasLeft y ∨ HasLeft (-x) ∧ HasLeft (-y) := by
  have whole (a : OnGrid 1 x) (b : OnGrid 1 y) : OnGrid 1 (x * y) := mul_one 1 ▸ a.mul b
  have neg {z} (on : OnGrid 1 (-z)) : OnGrid 1 z := neg_neg z ▸ on.neg
  have sign (z : Dyadic) : z = 0 ∨ 0 < z ∨ 0 < -z := by grind
  have zero : ¬ HasLeft 0 := fun h => h.elim (by decide) (· ⟨0, rfl⟩)
  have mixed (opposite : 0 < -(x * y)) : ¬ OnGrid 1 x ∨ ¬ OnGrid 1 y := by clear sign neg zero; grind [HasLeft]
  obtain rfl | hx := sign x
  · exact absurd (Dyadic.zero_mul y ▸ needs) zero
  obtain rfl | hy := sign y
  · exact absurd (Dyadic.mul_zero x ▸ needs) zero
  obtain hx | hx := hx <;> obtain hy | hy := hy
  · exact .inl ⟨.inl hx, .inl hy⟩
  · obtain h | h := mixed (by rw [mul_comm, ← neg_mul]; exact mul_pos hy hx)
    · exact .inr ⟨.inr (mt neg h), .inl hy⟩
    · exact .inl ⟨.inl hx, .inr h⟩
  · obtain h | h := mixed (neg_mul x y ▸ mul_pos hx hy)
    · exact .inl ⟨.inr h, .inl hy⟩
    · exact .inr ⟨.inl hx, .inr (mt neg h)⟩
  · exact .inr ⟨.inl hx, .inl hy⟩

theorem Tight.mul (xl : Tight x P) (xr : Tight (-x) P') (yl : Tight y Q) (yr : Tight (-y) Q') :
    Tight (x * y) fun gap => ∃ e f, gap = e * f ∧ (P e ∧ Q f ∨ P' e ∧ Q' f) := fun needs => by
  obtain ⟨hx, hy⟩ | ⟨hx, hy⟩ := needs.of_mul
  · obtain ⟨e, p, a⟩ := xl hx
    obtain ⟨f, q, b⟩ := yl hy
    exact ⟨_, ⟨e, f, rfl, .inl ⟨p, q⟩⟩, a.mul b⟩
  · obtain ⟨e, p, a⟩ := xr hx
    obtain ⟨f, q, b⟩ := yr hy
    exact ⟨_, ⟨e, f, rfl, .inr ⟨p, q⟩⟩, neg_neg x ▸ neg_neg y ▸ a.neg.mul b.neg⟩

/-- `x` is above the values `low` and below the values `high`. -/
def Between (low high : Dyadic → Prop) (x : Dyadic) : Prop := (∀ l, low l → l < x) ∧ ∀ h, high h → x < h

def Simplest (low high : Dyadic → Prop) (x : Dyadic) : Prop :=
  Between low high x ∧ Tight x (fun e => low (x - e)) ∧ Tight (-x) (fun e => high (x + e))

variable {low high : Dyadic → Prop} {u : Dyadic}

/-- A fraction in the interval is the simplest there, unless one of its options is in the interval too. -/
theorem Between.simplest_or (inside : Between low high x) (step : IsStep u) (on : OnGrid u x) :
    Simplest low high x ∨ HasLeft x ∧ Between low high (x - u) ∨ HasLeft (-x) ∧ Between low high (x + u) := by
  have positive := step.pos
  refine Classical.or_iff_not_imp_right.2 fun neither => ⟨inside, fun needs => ?_, fun needs => ?_⟩
  · refine Classical.byContradiction fun none => neither (.inl ⟨needs, fun l mem => ?_, fun h mem => ?_⟩)
    · have := inside.1 l mem
      refine Dyadic.not_lt.1 fun near => none ⟨x - l, ?_, by grind, u, step, on, by grind⟩
      rwa [show l = x - (x - l) by grind] at mem
    · have := inside.2 h mem
      grind
  · refine Classical.byContradiction fun none => neither (.inr ⟨needs, fun l mem => ?_, fun h mem => ?_⟩)
    · have := inside.1 l mem
      grind
    · have := inside.2 h mem
      refine Dyadic.not_lt.1 fun near => none ⟨h - x, ?_, by grind, u, step, on.neg, by grind⟩
      rwa [show h = x + (h - x) by grind] at mem

theorem HasLeft.pos {n : Int} (needs : HasLeft n) : 0 < n :=
  needs.elim (cast_lt (m := 0)).1 fun h => absurd ⟨n, (mul_one _).symm⟩ h

theorem Between.exists_simplest_of_integer {n : Int} (inside : Between low high n) : ∃ x, Simplest low high x := by
  obtain found | ⟨needs, next⟩ | ⟨needs, next⟩ := inside.simplest_or (u := 1) ⟨0, rfl⟩ ⟨n, (mul_one _).symm⟩
  · exact ⟨_, found⟩
  · have := needs.pos
    exact exists_simplest_of_integer (n := n + -1) (by rwa [cast_add])
  · have := (cast_neg n ▸ needs).pos
    exact exists_simplest_of_integer (n := n + 1) (by rwa [cast_add])
termination_by n.natAbs

/-- An interval that holds a dyadic fraction holds a simplest one. -/
theorem Between.exists_simplest (inside : Between low high x) : ∃ x, Simplest low high x := by
  obtain ⟨k, on⟩ := exists_grid x
  induction k generalizing x with
  | zero =>
    obtain ⟨n, rfl⟩ := on
    rw [Dyadic.pow_zero, mul_one] at inside
    exact inside.exists_simplest_of_integer
  | succ k ih =>
    obtain coarser | ⟨below, above⟩ := onGrid_succ on
    · exact ih inside coarser
    obtain found | ⟨_, next⟩ | ⟨_, next⟩ := inside.simplest_or ⟨_, rfl⟩ on
    · exact ⟨_, found⟩
    · exact ih next below
    · exact ih next above

end Dyadic
