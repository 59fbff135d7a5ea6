/-! Each dyadic fraction lies on a grid: it is an integer multiple of a step `1/2^k`. -/

namespace Dyadic

def half : Dyadic := .ofOdd 1 1 rfl

theorem half_add_half : half + half = 1 := by decide

/-- `u` is one of 1, 1/2, 1/4, … -/
def IsStep (u : Dyadic) : Prop := ∃ k : Nat, u = half ^ k

/-- `x` is an integer multiple of `u`. -/
def OnGrid (u x : Dyadic) : Prop := ∃ n : Int, x = n * u

variable {u v x y : Dyadic}

theorem cast_add (m n : Int) : ((m + n : Int) : Dyadic) = m + n := Lean.Grind.Ring.intCast_add m n
theorem cast_mul (m n : Int) : ((m * n : Int) : Dyadic) = m * n := Lean.Grind.Ring.intCast_mul m n
theorem cast_neg (n : Int) : ((-n : Int) : Dyadic) = -n := Lean.Grind.Ring.intCast_neg n
theorem cast_zero : ((0 : Int) : Dyadic) = 0 := rfl
theorem cast_one : ((1 : Int) : Dyadic) = 1 := rfl

theorem cast_lt {m n : Int} : (m : Dyadic) < n ↔ m < n := by
  rw [← toRat_lt_toRat_iff, toRat_intCast, toRat_intCast, Rat.intCast_lt_intCast]

theorem mul_pos (a : 0 < x) (b : 0 < y) : 0 < x * y := Lean.Grind.OrderedRing.mul_pos a b

theorem mul_nonneg (a : 0 ≤ x) (b : 0 ≤ y) : 0 ≤ x * y := Lean.Grind.OrderedRing.mul_nonneg a b

theorem OnGrid.add : OnGrid u x → OnGrid u y → OnGrid u (x + y)
  | ⟨m, hm⟩, ⟨n, hn⟩ => ⟨m + n, by rw [hm, hn, cast_add, add_mul]⟩

theorem OnGrid.neg : OnGrid u x → OnGrid u (-x)
  | ⟨n, hn⟩ => ⟨-n, by rw [hn, cast_neg, neg_mul]⟩

theorem OnGrid.mul : OnGrid u x → OnGrid v y → OnGrid (u * v) (x * y)
  | ⟨m, hm⟩, ⟨n, hn⟩ => ⟨m * n, by rw [hm, hn, cast_mul, mul_assoc, mul_assoc, ← mul_assoc u, mul_comm u, mul_assoc]⟩

theorem OnGrid.trans : OnGrid u v → OnGrid v x → OnGrid u x
  | ⟨m, hm⟩, ⟨n, hn⟩ => ⟨n * m, by rw [hn, hm, cast_mul, mul_assoc]⟩

/-- The least positive point of a grid is its step. -/
theorem OnGrid.step_le (on : OnGrid u x) (step : 0 < u) (positive : 0 < x) : u ≤ x := by
  obtain ⟨n, rfl⟩ := on
  by_cases large : 0 < n
  · have : ¬ (n : Dyadic) < (1 : Int) := by rw [cast_lt]; omega
    rw [cast_one] at this
    generalize (n : Dyadic) = m at *
    have := mul_nonneg (x := m - 1) (y := u) (by grind) (by grind)
    grind
  · rw [← cast_lt, cast_zero] at large
    generalize (n : Dyadic) = m at *
    have := mul_nonneg (x := -m) (y := u) (by grind) (by grind)
    grind

theorem half_pow_succ (k : Nat) : half ^ (k + 1) + half ^ (k + 1) = half ^ k := by
  rw [Dyadic.pow_succ, ← mul_add, half_add_half, mul_one]

theorem IsStep.pos : IsStep u → 0 < u := by
  rintro ⟨k, rfl⟩
  induction k with
  | zero => decide
  | succ k ih => exact Dyadic.pow_succ .. ▸ mul_pos ih (by decide)

theorem IsStep.mul : IsStep u → IsStep v → IsStep (u * v)
  | ⟨j, hj⟩, ⟨k, hk⟩ => ⟨j + k, by rw [hj, hk, Lean.Grind.Semiring.pow_add]⟩

/-- A smaller step has a finer grid. -/
theorem onGrid_pow {j k : Nat} (finer : j ≤ k) : OnGrid (half ^ k) (half ^ j) := by
  have self (u : Dyadic) : OnGrid u u := ⟨1, (one_mul u).symm⟩
  induction finer with
  | refl => exact self _
  | @step k _ ih => exact .trans (by rw [← half_pow_succ k]; exact (self _).add (self _)) ih

theorem IsStep.onGrid_one : IsStep u → OnGrid u 1
  | ⟨k, hk⟩ => hk ▸ Dyadic.pow_zero half ▸ onGrid_pow (Nat.zero_le k)

theorem IsStep.total : IsStep u → IsStep v → OnGrid u v ∨ OnGrid v u
  | ⟨j, hj⟩, ⟨k, hk⟩ => hj ▸ hk ▸ (Nat.le_total k j).imp onGrid_pow onGrid_pow

theorem exists_grid (x : Dyadic) : ∃ k : Nat, OnGrid (half ^ k) x := by
  obtain _ | ⟨n, k, odd⟩ := x
  · exact ⟨0, 0, rfl⟩
  obtain ⟨k, rfl | rfl⟩ := k.eq_nat_or_neg
  · refine ⟨k, n, toRat_inj.1 ?_⟩
    rw [toRat_ofOdd_eq_mul_two_pow, toRat_mul, toRat_intCast, toRat_pow, Rat.zpow_neg, Rat.zpow_natCast]
    congr 1
    induction k with
    | zero => decide +kernel
    | succ k ih => rw [Rat.pow_succ, Rat.pow_succ, Rat.inv_mul_rev, ih, Rat.mul_comm]; congr 1; decide +kernel
  · exact ⟨0, n * 2 ^ k, by
      rw [Dyadic.pow_zero, mul_one, ← toRat_inj]
      simp [toRat_ofOdd_eq_mul_two_pow, Rat.zpow_natCast]⟩

/-- Induction by halving the step: an odd multiple of a step is the mean of two points of the coarser grid. -/
theorem onGrid_succ {k : Nat} (on : OnGrid (half ^ (k + 1)) x) :
    OnGrid (half ^ k) x ∨ OnGrid (half ^ k) (x - half ^ (k + 1)) ∧ OnGrid (half ^ k) (x + half ^ (k + 1)) := by
  obtain ⟨n, rfl⟩ := on
  rw [← half_pow_succ k]
  generalize half ^ (k + 1) = u
  obtain ⟨m, rfl | rfl⟩ : ∃ m, n = m + m ∨ n = m + m + 1 := ⟨n / 2, by omega⟩
  · exact .inl ⟨m, by rw [cast_add, add_mul, mul_add]⟩
  · refine .inr ⟨⟨m, ?_⟩, ⟨m + 1, ?_⟩⟩ <;> simp only [cast_add, cast_one] <;> generalize (m : Dyadic) = z <;> grind

/-- Finitely many fractions that are below finitely many others leave room for one more. -/
theorem exists_between {lows highs : List Dyadic} (ordered : ∀ l ∈ lows, ∀ h ∈ highs, l < h) :
    ∃ x, (∀ l ∈ lows, l < x) ∧ ∀ h ∈ highs, x < h := by
  have just_above {l : Dyadic} {highs : List Dyadic} (below : ∀ h ∈ highs, l < h) :
      ∃ x, l < x ∧ ∀ h ∈ highs, x < h := by
    induction highs with
    | nil => exact ⟨l + 1, by grind, by simp⟩
    | cons h highs ih =>
      obtain ⟨first, rest⟩ := List.forall_mem_cons.1 below
      obtain ⟨x, above, room⟩ := ih rest
      obtain ⟨mean, _⟩ : ∃ mean, mean + mean = l + h := ⟨(l + h) * half, by rw [← mul_add, half_add_half, mul_one]⟩
      by_cases fits : x < h
      · exact ⟨x, above, List.forall_mem_cons.2 ⟨fits, room⟩⟩
      · exact ⟨mean, by grind, List.forall_mem_cons.2 ⟨by grind, fun k mem => by have := room k mem; grind⟩⟩
  induction lows with
  | nil =>
    clear ordered just_above
    induction highs with
    | nil => exact ⟨0, by simp⟩
    | cons h highs ih =>
      obtain ⟨x, _, room⟩ := ih
      by_cases fits : x < h
      · exact ⟨x, by simp, List.forall_mem_cons.2 ⟨fits, room⟩⟩
      · exact ⟨h - 1, by simp, List.forall_mem_cons.2 ⟨by grind, fun k mem => by have := room k mem; grind⟩⟩
  | cons l lows ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 ordered
    obtain ⟨x, above, room⟩ := ih rest
    obtain ⟨y, over, space⟩ := just_above first
    clear ih just_above ordered rest first
    by_cases fits : l < x
    · exact ⟨x, List.forall_mem_cons.2 ⟨fits, above⟩, room⟩
    · exact ⟨y, List.forall_mem_cons.2 ⟨over, fun k mem => by have := above k mem; grind⟩, space⟩

end Dyadic
