import Theory.Splythoff.Rows

/-!
Reflected diagonals hold every value. By the row theorem, the cells of value `g` pair off the natural numbers. A pile is
*lower* if its partner is larger, and *upper* if its partner is smaller. As long as reflected diagonal `d` lacks `g`,
there are never more than `g + 2d` pairs open at once. But the pairs have distinct differences, so they grow too long.
-/

namespace Splythoff
open Counting

/-- `partner n` is the column in which row `n` holds the value `g`. -/
structure Pairing (allowed : Nat → Nat → Bool) (g : Nat) (partner : Nat → Nat) : Prop where
  swap : SwapInvariant allowed
  holds : ∀ x y, grundy allowed x y = g ↔ y = partner x

/-- Reflected diagonal `d` lacks the value `g` as far as the cell `(T, T + d)`. -/
structure Lacks (allowed : Nat → Nat → Bool) (g d T : Nat) : Prop where
  reflected : ∀ x y, x + y = d → allowed x y → grundy allowed x y ≠ g
  plain : ∀ n ≤ T, grundy allowed n (n + d) ≠ g

theorem exists_pairing {allowed} (swap : SwapInvariant allowed) (g : Nat) : ∃ partner, Pairing allowed g partner :=
  ⟨fun x => (row_theorem allowed swap x g).choose, swap, fun x => (row_theorem allowed swap x g).choose_spec.2⟩

namespace Pairing

variable {allowed : Nat → Nat → Bool} {g d T : Nat} {partner : Nat → Nat} (pairing : Pairing allowed g partner)
include pairing

theorem value (n : Nat) : grundy allowed n (partner n) = g := (pairing.holds _ _).2 rfl

theorem involution (n : Nat) : partner (partner n) = n :=
  ((pairing.holds _ _).1 ((grundy_symm pairing.swap _ _).trans (pairing.value n))).symm

theorem injective {a b : Nat} (same : partner a = partner b) : a = b := by
  rw [← pairing.involution a, same, pairing.involution]

/-- Different pairs have different differences. -/
theorem difference_injective {a b : Nat} (_ : a ≤ partner a) (_ : b ≤ partner b)
    (_ : partner a - a = partner b - b) : a = b :=
  diagonal_injective (allowed := allowed) (d := partner a - a) <|
    ((pairing.holds _ _).2 (by omega)).trans ((pairing.holds _ _).2 (by omega)).symm

/-- A cell of the diagonal that is not low reaches the value `g` by a single move. -/
theorem single_move (lacks : Lacks allowed g d T) {n : Nat} (near : n ≤ T) :
    grundy allowed n (n + d) < g ∨ partner n < n + d ∨ partner (n + d) < n := by
  refine (Nat.lt_or_gt_of_ne (lacks.plain n near)).imp_right fun higher => ?_
  obtain ⟨x, y, ⟨above, rfl⟩ | ⟨rfl, before⟩ | ⟨_, _⟩ | ⟨_, _, _, ok⟩, value⟩ := exists_move higher
  · exact .inr ((pairing.holds _ _).1 ((grundy_symm pairing.swap _ _).trans value) ▸ above)
  · exact .inl ((pairing.holds _ _).1 value ▸ before)
  · exact absurd (by rwa [show x + d = y by omega]) (lacks.plain x (by omega))
  · exact absurd value (lacks.reflected x y (by omega) ok)

/-- The lower piles below `N` outnumber the upper ones by at most `g + 2d`. -/
theorem lower_le_upper (lacks : Lacks allowed g d T) {N : Nat} (near : N ≤ T + 1) :
    count N (fun n => n < partner n) ≤ count N (fun n => partner n < n) + (g + 2 * d) := by
  let low n := ∃ lower < g, grundy allowed n (n + d) = lower
  let short n := n ≤ partner n ∧ partner n < n + d
  let late n := N ≤ n + d
  let matched n := n + d < N ∧ partner (n + d) < n
  have covered (n) (_ : n < N) (_ : n < partner n) : (low n ∨ short n) ∨ (late n ∨ matched n) := by
    obtain lower | rest := pairing.single_move lacks (n := n) (by omega)
    · exact .inl (.inl ⟨_, lower, rfl⟩)
    · simp only [short, late, matched]
      exact or_assoc.2 (.inr (by omega))
  have : count N low ≤ g := count_labelled_le _ fun _ _ _ a b => diagonal_injective (a.trans b.symm)
  have : count N short ≤ d := count_le (fun n => partner n - n) (fun _ _ _ => by omega)
    fun _ _ a b => pairing.difference_injective a.1 b.1
  have : count N late ≤ d := count_le (· + d - N) (fun _ _ _ => by omega) fun _ _ _ _ _ => by omega
  have : count N matched ≤ count N (fun n => partner n < n) :=
    count_le_count (· + d) (fun _ _ _ => by omega) fun _ _ _ _ => Nat.add_right_cancel
  have := count_le_add covered
  have := count_le_add (n := N) (q := low) (r := short) fun _ _ => id
  have := count_le_add (n := N) (q := late) (r := matched) fun _ _ => id
  omega

/-- At most `g + 2d` pairs straddle a point. They are counted here by their upper piles. -/
theorem few_straddle (lacks : Lacks allowed g d T) {point : Nat} (near : point ≤ T) (N : Nat) :
    count N (fun n => partner n ≤ point ∧ point < n) ≤ g + 2 * d := by
  let pending n := n < partner n ∧ point < partner n
  let closed n := n < partner n ∧ partner n ≤ point
  have : count N (fun n => partner n ≤ point ∧ point < n) ≤ count (point + 1) pending :=
    count_le_count partner (fun n _ _ => by have := pairing.involution n; omega) fun _ _ _ _ => pairing.injective
  have : count (point + 1) (fun n => partner n < n) ≤ count (point + 1) closed :=
    count_le_count partner (fun n _ _ => by have := pairing.involution n; omega) fun _ _ _ _ => pairing.injective
  have : count (point + 1) (fun n => pending n ∨ closed n) ≤ count (point + 1) (fun n => n < partner n) :=
    count_le_count (·) (fun _ _ _ => by omega) fun _ _ _ _ => id
  have := count_or (n := point + 1) (p := pending) (q := closed) fun _ _ _ => by omega
  have := pairing.lower_le_upper lacks (N := point + 1) (by omega)
  omega

/-- Nearly half of the piles up to `T` are upper, since at most one pile is its own partner. -/
theorem many_pairs (lacks : Lacks allowed g d T) : T ≤ 2 * count (T + 1) (fun n => partner n < n) + (g + 2 * d) := by
  have : count (T + 1) (fun n => partner n = n) ≤ 1 := count_le (fun _ => 0) (fun _ _ _ => by omega)
    fun _ _ _ _ _ => pairing.difference_injective (by omega) (by omega) (by omega)
  have := count_true (n := T + 1) ▸
    count_le_add (q := fun n => n < partner n) (r := fun n => partner n ≤ n) fun _ _ _ => by omega
  have := count_le_add (n := T + 1) (p := fun n => partner n ≤ n) (q := fun n => partner n < n)
    (r := fun n => partner n = n) fun _ _ _ => by omega
  have := pairing.lower_le_upper lacks (Nat.le_refl _)
  omega

/-- The `U` pairs inside `0..T` have distinct differences, whose sum lies between `U(U + 1)/2` and `(g + 2d)T`. -/
theorem few_pairs (lacks : Lacks allowed g d T) :
    let U := count (T + 1) (fun n => partner n < n)
    U * U + U ≤ 2 * ((g + 2 * d) * T) := by
  let uppers := below (T + 1) (fun n => partner n < n)
  have mem {n} : n ∈ uppers ↔ _ := mem_below
  have distinct : (0 :: uppers.map fun n => min n T - partner n).Nodup := by
    refine List.nodup_cons.2 ⟨fun zero => ?_, nodup_map nodup_below fun a ha b hb _ => ?_⟩
    · obtain ⟨n, upper, _⟩ := List.mem_map.1 zero
      have := mem.1 upper
      omega
    · have := mem.1 ha
      have := mem.1 hb
      have := pairing.involution a
      have := pairing.involution b
      exact pairing.injective (pairing.difference_injective (by omega) (by omega) (by omega))
  have large := triangle_le_sum distinct
  have small : (uppers.map fun n => min n T - partner n).sum ≤ (g + 2 * d) * T := by
    refine sum_lengths_le fun point near => Nat.le_trans ?_ (pairing.few_straddle lacks (Nat.le_of_lt near) (T + 1))
    rw [List.countP_eq_length_filter]
    refine List.Nodup.length_le_of_subset (nodup_below.filter _) fun n h => mem_below.2 ?_
    rw [List.mem_filter, decide_eq_true_eq] at h
    exact ⟨(mem.1 h.1).1, h.2⟩
  simp only [List.length_cons, List.length_map, List.sum_cons, Nat.mul_succ, Nat.succ_mul _ uppers.length] at large
  show uppers.length * uppers.length + uppers.length ≤ _
  omega

end Pairing

theorem diagonal_theorem : DiagonalTheorem := fun allowed swap d g => Classical.byContradiction fun none => by
  have lacks : Lacks allowed g d (10 * (g + 2 * d)) :=
    ⟨fun x y sum ok value => none (.inl ⟨x, y, sum, ok, value⟩), fun n near value => none (.inr ⟨n, near, value⟩)⟩
  obtain ⟨partner, pairing⟩ := exists_pairing swap g
  have positive : 0 < g + 2 * d := by
    have := pairing.single_move lacks (Nat.zero_le _)
    omega
  have many := pairing.many_pairs lacks
  have few := pairing.few_pairs lacks
  dsimp only at few
  generalize count _ _ = U at many few
  generalize g + 2 * d = c at many few positive
  have squared := Nat.mul_self_le_mul_self (show 9 * c ≤ 2 * U by omega)
  have := Nat.mul_pos positive positive
  grind only

end Splythoff
