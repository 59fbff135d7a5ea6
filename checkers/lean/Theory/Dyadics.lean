import Theory.Multiples

/-! The games `k/2ᵉ` are ordered and added like the fractions. -/

namespace Game

theorem unit_left (e : Nat) : (unit e).left = [0] := by cases e <;> rfl

theorem unit_form (e : Nat) : unit e ≈ ⟨[0], (unit e).right⟩ := equiv_of_eq (ext (unit_left e) rfl)

theorem unit_pos (e : Nat) : 0 < unit e := by
  refine ⟨?_, not_le_left (by simp [unit_left])⟩
  cases e with
  | zero => exact le_iff.2 (by simp [unit])
  | succ e => exact le_iff.2 (by simpa [unit] using not_le_left (by simp [unit_left]))

theorem not_unit_le_succ (e : Nat) : ¬ unit e ≤ unit (e + 1) := not_right_le (by simp [unit])

theorem unit_succ_le (e : Nat) : unit (e + 1) ≤ unit e := by
  induction e with
  | zero => exact le_iff.2 ⟨by simpa [unit_left] using (unit_pos 0).2, by simp [unit]⟩
  | succ e ih => exact le_of_options (by simp [unit, le_refl]) (by simpa [unit] using ih)

theorem unit_add_unit (e : Nat) : unit (e + 1) + unit (e + 1) ≈ unit e := by
  have form : unit (e + 1) + unit (e + 1) ≈ ⟨[unit (e + 1)], [unit (e + 1) + unit e]⟩ := by
    simpa [copies] using copies_form (G := unit (e + 1)) (R := [unit e]) (equiv_refl _) 1
  have own := unit_form e
  refine ⟨(le_iff_of_forms form own).2 ⟨by simpa using not_unit_le_succ e, ?_⟩, (le_iff_of_forms own form).2 ⟨?_, ?_⟩⟩
  · match e with
    | 0 => simp [unit]
    | e + 1 =>
      intro x m h; obtain rfl : x = unit e := List.mem_singleton.1 m
      refine not_ge_of_form form (.head _) (le_trans ?_ h)
      exact le_trans (add_le_add (unit_succ_le _) (le_refl _)) (unit_add_unit e).1
  · simpa using fun h => (unit_pos _).2 (le_trans (le_add_of_nonneg _ (unit_pos _).1) h)
  · simpa using fun h => (unit_pos (e + 1)).2 ((add_le_add_iff_right _ 0 (unit e)).1 (by simpa using h))

theorem number_add (k l : Int) (e : Nat) : number (k + l) e ≈ number k e + number l e := times_add ..
theorem number_neg (k : Int) (e : Nat) : number (-k) e = -number k e := times_neg ..
theorem number_le_iff {k l : Int} {e : Nat} : number k e ≤ number l e ↔ k ≤ l := times_le_times_iff (unit_pos e)
@[simp] theorem number_zero (e : Nat) : number 0 e = 0 := rfl

/-- A fraction may be written over a larger denominator. -/
theorem number_rescale (k : Int) (e d : Nat) : number (k * 2 ^ d) (e + d) ≈ number k e := by
  induction d with
  | zero => simpa using equiv_refl _
  | succ d ih =>
    rw [Int.pow_succ, ← Int.mul_assoc]
    refine equiv_trans (equiv_trans (times_mul ..) (times_congr _ ?_)) ih
    simpa [times, copies, Nat.add_assoc] using unit_add_unit (e + d)

/-- The numerator of Left's option in `k/2ᵉ`, if she has one. -/
def numberLeft (k : Int) (e : Nat) : List Int := if 0 < k ∨ (k < 0 ∧ e ≠ 0) then [k - 1] else []

def numberRight (k : Int) (e : Nat) : List Int := if k < 0 ∨ (0 < k ∧ e ≠ 0) then [k + 1] else []

theorem eq_of_mem_numberLeft {k l : Int} {e : Nat} (m : l ∈ numberLeft k e) : l = k - 1 := by
  unfold numberLeft at m; split at m <;> simp_all

theorem eq_of_mem_numberRight {k l : Int} {e : Nat} (m : l ∈ numberRight k e) : l = k + 1 := by
  unfold numberRight at m; split at m <;> simp_all

theorem numberLeft_neg (k : Int) (e : Nat) : numberLeft (-k) e = (numberRight k e).map (-·) := by
  unfold numberLeft numberRight; split <;> split <;> simp <;> omega

theorem numberRight_neg (k : Int) (e : Nat) : numberRight (-k) e = (numberLeft k e).map (-·) := by
  unfold numberLeft numberRight; split <;> split <;> simp <;> omega

theorem number_form (k : Int) (e : Nat) :
    number k e ≈ ⟨(numberLeft k e).map (number · e), (numberRight k e).map (number · e)⟩ := by
  have natural (k : Nat) : number k e ≈ ⟨(numberLeft k e).map (number · e), (numberRight k e).map (number · e)⟩ := by
    cases k with
    | zero => exact equiv_refl 0
    | succ k =>
      rw [number, times_natCast, numberLeft, if_pos (by omega), numberRight]
      refine equiv_trans (copies_form (unit_form e) k)
        (equiv_of_options (.cons (equiv_of_eq (by simp [number, times_natCast])) .nil) ?_)
      cases e with
      | zero => rw [if_neg (by omega)]; exact .nil
      | succ e =>
        rw [if_pos (by omega)]; refine .cons ?_ .nil
        show _ ≈ times ((k + 1 + 1 : Nat) : Int) _
        rw [times_natCast, copies, copies, add_assoc]; exact add_congr_right (equiv_symm (unit_add_unit e))
  obtain ⟨k, rfl | rfl⟩ := k.eq_nat_or_neg
  · exact natural k
  · simpa [number_neg, numberLeft_neg, numberRight_neg, Function.comp_def] using neg_form (natural k)

end Game
