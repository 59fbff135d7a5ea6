import Theory.Dyadics
import Theory.Nimbers

/-! The games `n·↑ + *m`: their sums, their order and their options. -/

theorem Nat.xor_one_add (m : Nat) : (m ^^^ 1) + 2 * (m % 2) = m + 1 := by
  have := @Nat.xor_mod_two_eq_one m 1
  have : (m ^^^ 1) / 2 = m / 2 := by simp [Nat.xor_div_two]
  omega

namespace Game

def infinitesimal (n : Int) (m : Nat) : Game := times n up + nimber m

local notation "I" => infinitesimal

variable {n n' : Int} {m m' : Nat}

theorem infinitesimal_zero (m : Nat) : I 0 m = nimber m := zero_add _

theorem infinitesimal_add (n n' : Int) (m m' : Nat) : I (n + n') (m ^^^ m') ≈ I n m + I n' m' :=
  equiv_trans (add_congr (times_add ..) (equiv_symm (nimber_add ..))) (add_add_add_comm ..)

theorem infinitesimal_neg (n : Int) (m : Nat) : I (-n) m = -I n m := by simp [infinitesimal, neg_add, times_neg]

theorem up_pos : 0 < up :=
  ⟨le_iff.2 ⟨by simp, fun x m h => by cases List.mem_singleton.1 m; cases (@nimber_le_iff 1 0).1 h⟩,
    not_le_left (.head _)⟩

/-- A positive game is not below any nimber. -/
theorem not_le_nimber {G : Game} (positive : 0 < G) : ∀ m, ¬ G ≤ nimber m
  | 0 => positive.2
  | _ + 1 => fun h => nomatch (@nimber_le_iff 0 _).1 (le_trans positive.1 h)

theorem nimber_le_up (ne : m ≠ 1) : nimber m ≤ up := by
  refine le_iff.2 ⟨fun x mem => ?_, by simpa [up, nimber_le_iff] using Ne.symm ne⟩
  obtain ⟨k, _, rfl⟩ := mem_nimber_left.1 mem
  exact not_le_nimber up_pos k

theorem nimber_le_times_up : nimber m ≤ times n up ↔ 2 ≤ n ∨ (n = 1 ∧ m ≠ 1) ∨ (n = 0 ∧ m = 0) := by
  obtain lt | rfl | rfl | le : n < 0 ∨ n = 0 ∨ n = 1 ∨ 2 ≤ n := by omega
  · refine iff_of_false (fun h => not_le_nimber up_pos m ((neg_le_neg_iff ..).1 ?_)) (by omega)
    simpa [times_neg] using le_trans h (times_le_times up_pos.1 (show n ≤ -1 by omega))
  · simpa using @nimber_le_iff m 0
  · simpa using ⟨by rintro h rfl; exact not_right_le (G := up) (.head _) h, nimber_le_up⟩
  · refine iff_of_true (le_trans ?_ (times_le_times up_pos.1 le)) (.inl le)
    show _ ≤ 0 + up + up; rw [zero_add]
    by_cases one : m = 1
    · exact one ▸ le_trans (nimber_add 2 3).2 (add_le_add (nimber_le_up (by omega)) (nimber_le_up (by omega)))
    · exact le_trans (nimber_le_up one) (le_add_of_nonneg _ up_pos.1)

theorem infinitesimal_le_iff : I n m ≤ I n' m' ↔ n + 2 ≤ n' ∨ (n + 1 = n' ∧ m' ≠ m ^^^ 1) ∨ (n = n' ∧ m' = m) := by
  have difference : I n' m' + -I n m ≈ times (n' + -n) up + -nimber (m' ^^^ m) := by
    rw [← infinitesimal_neg, neg_nimber]; exact equiv_symm (infinitesimal_add ..)
  rw [le_iff_nonneg, le_congr (equiv_refl 0) difference, ← le_iff_nonneg, nimber_le_times_up, Ne, Nat.xor_eq_iff,
    Nat.xor_eq_iff, Nat.zero_xor, Nat.xor_comm]
  omega

theorem up_le_unit (e : Nat) : up ≤ unit e := by
  have star (e : Nat) : nimber 1 ≤ unit e := by
    refine le_iff.2 ⟨by simpa [nimber] using (unit_pos e).2, ?_⟩
    cases e <;> simp [unit, not_le_nimber (unit_pos _)]
  refine le_of_options (by simp [up, unit_left, le_refl]) ?_
  cases e <;> simp [unit, up, star]

/-- These games are below every positive number. -/
theorem infinitesimal_le_unit (n : Int) (m e : Nat) : I n m ≤ unit e := by
  have large : n.natAbs + 2 ≤ (2 : Int) ^ (n.natAbs + 2) := by exact_mod_cast Nat.le_of_lt Nat.lt_two_pow_self
  calc I n m ≤ I (n.natAbs + 2 : Nat) 0 := infinitesimal_le_iff.2 (by omega)
    _ ≤ number (n.natAbs + 2 : Nat) (e + (n.natAbs + 2)) := by
      rw [infinitesimal, nimber_zero, add_zero, number, times_natCast, times_natCast]
      exact copies_le_copies _ (up_le_unit _)
    _ ≤ number (1 * 2 ^ (n.natAbs + 2)) (e + (n.natAbs + 2)) := number_le_iff.2 (by omega)
    _ ≤ unit e := by simpa [number] using (number_rescale 1 e (n.natAbs + 2)).1

/-- The options of the sum, before any is removed. -/
private theorem sum_form (n m : Nat) :
    I (n + 1) m ≈ ⟨I n m :: (List.range m).map (I (n + 1)), I n (m ^^^ 1) :: (List.range m).map (I (n + 1))⟩ := by
  simp only [infinitesimal, ← Int.natCast_succ, times_natCast]
  refine equiv_trans (add_form (copies_form (G := up) (equiv_refl _) n) (nimber_form m)) (equiv_of_options ?_ ?_) <;>
    simp only [List.map_map, List.map_cons, List.map_nil, List.cons_append, List.nil_append] <;>
    refine .cons ?_ (.map fun k _ => equiv_of_eq (by simp only [infinitesimal, times_natCast]; rfl))
  · exact equiv_refl _
  · rw [add_assoc, Nat.xor_comm]; exact add_congr_right (nimber_add ..)

/-- Left's moves in `j·↑ + *k` reverse, so it is at most `{0 | B}` unless it is at least `B`. -/
private theorem le_of_not_ge {b c : Nat} (positive : (0 : Game) < ⟨[0], [I b c]⟩) (j k : Nat) (h : ¬ I b c ≤ I j k) :
    I j k ≤ ⟨[0], [I b c]⟩ := by
  induction j using Nat.strongRecOn generalizing k with
  | _ j ih =>
    have reverses (i l : Nat) (lt : i < j) (h : ¬ I b c ≤ I i (l ^^^ 1)) : ¬ ⟨[0], [I b c]⟩ ≤ I (i + 1) l :=
      fun le => not_ge_of_form (sum_form i l) (.head _) (le_trans (ih i lt _ h) le)
    cases j with
    | zero =>
      rw [Int.natCast_zero, infinitesimal_zero] at h ⊢
      exact (le_iff_of_forms (nimber_form k) (equiv_refl _)).2 (by simp [not_le_nimber positive, h])
    | succ j =>
      refine (le_iff_of_forms (sum_form j k) (equiv_refl _)).2 ⟨?_, by simpa using h⟩
      simp only [List.forall_mem_cons, List.forall_mem_map, List.mem_range]
      rw [infinitesimal_le_iff] at h
      refine ⟨?_, fun l lt => reverses j l (by omega) ?_⟩
      · cases j with
        | zero => simpa [infinitesimal_zero] using not_le_nimber positive k
        | succ j => exact reverses j k (by omega) (by rw [infinitesimal_le_iff]; omega)
      · have := l.xor_one_add; have := c.xor_one_add
        rw [infinitesimal_le_iff]; omega

private theorem ups_form (n m : Nat) (ordinary : ¬ (n = 0 ∧ m = 1)) : I (n + 1) m ≈ ⟨[0], [I n (m ^^^ 1)]⟩ := by
  have := m.xor_one_add; have := Nat.xor_xor_cancel m 1
  have zero : (0 : Game) = I 0 0 := (infinitesimal_zero 0).symm
  have positive : (0 : Game) < ⟨[0], [I n (m ^^^ 1)]⟩ := by
    refine ⟨le_iff.2 ⟨by simp, List.forall_mem_singleton.2 ?_⟩, not_le_left (.head _)⟩
    rw [zero, infinitesimal_le_iff]; omega
  refine ⟨le_of_not_ge positive (n + 1) m (by rw [infinitesimal_le_iff]; omega),
    (le_iff_of_forms (equiv_refl _) (sum_form n m)).2 ⟨List.forall_mem_singleton.2 ?_, ?_⟩⟩
  · rw [zero, infinitesimal_le_iff]; omega
  · simp only [List.forall_mem_cons, List.forall_mem_map, List.mem_range]
    exact ⟨not_right_le (.head _), fun k lt h =>
      not_right_le (.head _) (le_trans (infinitesimal_le_iff.2 (by omega)) h)⟩

private theorem up_star_form : I 1 1 ≈ ⟨[I 0 0, I 0 1], [I 0 0]⟩ := by
  have form : I 1 1 ≈ ⟨[I 0 1, I 1 0], [I 0 0, I 1 0]⟩ := sum_form 0 1
  have star : I 0 1 ≤ ⟨[I 0 0, I 0 1], [I 0 0]⟩ := by
    simp only [infinitesimal_zero]; exact le_of_options (by simp [nimber, le_refl]) (by simp [nimber, le_refl])
  refine ⟨(le_iff_of_forms form (equiv_refl _)).2 ?_, (le_iff_of_forms (equiv_refl _) form).2 ?_⟩
  · simpa [infinitesimal_le_iff] using
      ⟨not_le_left (by simp), fun h => not_ge_of_form (sum_form 0 0) (.head _) (le_trans star h)⟩
  · simpa [infinitesimal_le_iff] using
      ⟨not_right_le (.head _), fun h => not_right_le (.head _) (le_trans (infinitesimal_le_iff.2 (by simp)) h)⟩

/-- The counts of ups and the nimbers of Left's canonical options. -/
def infinitesimalLeft (n : Int) (m : Nat) : List (Int × Nat) :=
  if n = 0 then (List.range m).map (0, ·)
  else if n < 0 then [(n + 1, m ^^^ 1)]
  else if n = 1 ∧ m = 1 then [(0, 0), (0, 1)]
  else [(0, 0)]

def infinitesimalRight (n : Int) (m : Nat) : List (Int × Nat) := (infinitesimalLeft (-n) m).map fun p => (-p.1, p.2)

theorem infinitesimalLeft_ne_nil (h : ¬ (n = 0 ∧ m = 0)) : infinitesimalLeft n m ≠ [] := by
  unfold infinitesimalLeft; repeat' split
  all_goals simp_all

theorem infinitesimal_form (n : Int) (m : Nat) :
    I n m ≈ ⟨(infinitesimalLeft n m).map fun p => I p.1 p.2, (infinitesimalRight n m).map fun p => I p.1 p.2⟩ := by
  have natural (n : Nat) :
      I n m ≈ ⟨(infinitesimalLeft n m).map fun p => I p.1 p.2, (infinitesimalRight n m).map fun p => I p.1 p.2⟩ := by
    cases n with
    | zero => simpa [infinitesimalLeft, infinitesimalRight, Function.comp_def, infinitesimal_zero] using nimber_form m
    | succ n =>
      by_cases special : n = 0 ∧ m = 1
      · obtain ⟨rfl, rfl⟩ := special; exact up_star_form
      · rw [infinitesimalRight, infinitesimalLeft, if_neg (by omega), if_neg (by omega), if_neg (by omega),
          infinitesimalLeft, if_neg (by omega), if_pos (by omega), show -((n + 1 : Nat) : Int) + 1 = -n by omega]
        simpa [infinitesimal_zero] using ups_form n m special
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact natural n
  · simpa [infinitesimalRight, infinitesimal_neg, Function.comp_def] using neg_form (natural n)

end Game
