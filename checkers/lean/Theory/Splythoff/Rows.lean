import Theory.Counting
import Theory.Splythoff.Grundy

/-!
The row theorem. Until row `x` reaches the value `g`, each of its cells has a lower value or a follower of value `g`.
Past the main diagonal, at most `g` cells are low, `x` have such a single move and `x` have such a double move. The rest
need splits with distinct sums, and only about two fifths of the sums up to a bound belong to cells of one value.
-/

namespace Splythoff
open Counting

variable {allowed : Nat → Nat → Bool} {g M : Nat}

/-- The distinct piles of the cell that has the sum `s` and the smaller pile `c`. -/
private def piles (s c : Nat) : List Nat := if c + c = s then [c] else [c, s - c]

/-- The number of piles of some cells, and their total, when the sums of the cells are at most `M`. -/
private theorem piles_totals (sums : List Nat) (smaller : Nat → Nat) (fits : ∀ s ∈ sums, s ≤ M ∧ smaller s ≤ s) :
    let all := sums.flatMap fun s => piles s (smaller s)
    all.length + (sums.filter fun s => smaller s + smaller s = s).length = 2 * sums.length ∧
    all.sum + (sums.map (M - ·)).sum ≤ sums.length * M := by
  induction sums with
  | nil => simp
  | cons s sums ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 fits
    have := ih rest
    simp only [List.flatMap_cons, List.length_append, List.sum_append_nat, List.map_cons, List.sum_cons,
      List.length_cons, Nat.succ_mul, List.filter_cons, decide_eq_true_eq] at this ⊢
    rw [piles]
    split <;> simp only [List.length_cons, List.length_nil, List.sum_cons, List.sum_nil] <;> omega

/-- Cells of one value that have different sums share no pile. -/
private theorem piles_distinct (swap : SwapInvariant allowed) {sums : List Nat} {smaller : Nat → Nat}
    (distinct : sums.Nodup)
    (cell : ∀ s ∈ sums, smaller s + smaller s ≤ s ∧ grundy allowed (smaller s) (s - smaller s) = g) :
    (sums.flatMap fun s => piles s (smaller s)).Nodup := by
  have partner {s a} (mem : s ∈ sums) (pile : a ∈ piles s (smaller s)) : a ≤ s ∧ grundy allowed a (s - a) = g := by
    obtain ⟨_, value⟩ := cell s mem
    obtain rfl | rfl : a = smaller s ∨ a = s - smaller s := by grind [piles]
    · exact ⟨by omega, value⟩
    · exact ⟨by omega, by rwa [Nat.sub_sub_self (by omega), grundy_symm swap]⟩
  refine List.pairwise_flatMap.2 ⟨fun s mem => ?_, distinct.imp_of_mem ?_⟩
  · have := (cell s mem).1
    unfold piles
    split <;> simp <;> omega
  · rintro s t hs ht ne a ha _ hb rfl
    obtain ⟨_, first⟩ := partner hs ha
    obtain ⟨_, second⟩ := partner ht hb
    have := row_injective (first.trans second.symm)
    omega

/-- If the cells of one value have `k` of the sums from 0 to `M`, then `5k < 2M + 7`. -/
theorem few_sums (swap : SwapInvariant allowed) (g M : Nat) :
    5 * count (M + 1) (fun s => ∃ c, c + c ≤ s ∧ grundy allowed c (s - c) = g) < 2 * M + 7 := by
  unfold count
  have distinct := @nodup_below (M + 1) fun s => ∃ c, c + c ≤ s ∧ grundy allowed c (s - c) = g
  have mem := @mem_below (M + 1) fun s => ∃ c, c + c ≤ s ∧ grundy allowed c (s - c) = g
  generalize below _ _ = sums at *
  obtain ⟨smaller, cell⟩ : ∃ f : Nat → Nat, ∀ s ∈ sums, f s + f s ≤ s ∧ grundy allowed (f s) (s - f s) = g :=
    ⟨fun s => Classical.epsilon fun c => c + c ≤ s ∧ grundy allowed c (s - c) = g,
      fun s h => Classical.epsilon_spec (mem.1 h).2⟩
  have small {s} (h : s ∈ sums) : s ≤ M := Nat.le_of_lt_succ (mem.1 h).1
  -- At most one of the cells lies on the main diagonal, so they have at least `2k - 1` piles.
  have one_equal : (sums.filter fun s => smaller s + smaller s = s).length ≤ 1 := by
    rw [← List.length_map fun _ => ()]
    refine (nodup_map (distinct.filter _) fun s hs t ht _ => ?_).length_le_of_subset (l₂ := [()]) fun _ _ => .head _
    simp only [List.mem_filter, decide_eq_true_eq] at hs ht
    have same := (cell s hs.1).2.trans (cell t ht.1).2.symm
    rw [show s - smaller s = smaller s by omega, show t - smaller t = smaller t by omega] at same
    have := diagonal_injective (d := 0) same
    omega
  -- The piles are distinct, so their total is large. The sums are distinct, so that same total is well below `kM`.
  have large := triangle_le_sum (piles_distinct swap distinct cell)
  have slack := triangle_le_sum <| nodup_map (f := (M - ·)) distinct fun s hs t ht _ => by
    have := small hs
    have := small ht
    omega
  obtain ⟨number, total⟩ := piles_totals sums smaller fun s h => ⟨small h, by have := (cell s h).1; omega⟩
  rw [List.length_map] at slack
  generalize (sums.flatMap _).length = n at large number
  generalize sums.length = k at *
  refine Nat.lt_of_not_le fun many => ?_
  have scaled := Nat.mul_le_mul_left k many
  obtain rfl | odd : n = 2 * k ∨ n + 1 = 2 * k := by omega
  · grind only
  · have : n * n + 4 * k = 4 * (k * k) + 1 := by clear scaled large slack total many number; grind only
    rw [Nat.mul_add, Nat.mul_left_comm k 2, Nat.mul_left_comm k 5] at scaled
    omega

/-- The window cover: a row that lacks `g` in the `M` columns past the main diagonal has `3M < 10x + 5g + 7`. -/
theorem window_short (swap : SwapInvariant allowed) {x : Nat} (lacks : ∀ y ≤ x + M, grundy allowed x y ≠ g) :
    3 * M < 10 * x + 5 * g + 7 := by
  let low s := ∃ lower < g, grundy allowed x (x + s) = lower
  let vertical s := ∃ c < x, grundy allowed c (x + s) = g
  let double s := ∃ c < x, grundy allowed c (c + s) = g
  let split s := ∃ c, c + c ≤ s ∧ grundy allowed c (s - c) = g
  have covered (s) (_ : s < M + 1) (_ : True) : (low s ∨ vertical s) ∨ (double s ∨ split s) := by
    obtain lower | higher := Nat.lt_or_gt_of_ne (lacks (x + s) (by omega))
    · exact .inl (.inl ⟨_, lower, rfl⟩)
    obtain ⟨c, d, ⟨above, rfl⟩ | ⟨rfl, _⟩ | ⟨above, _⟩ | ⟨_, _, _, _⟩, value⟩ := exists_move higher
    · exact .inl (.inr ⟨c, above, value⟩)
    · exact absurd value (lacks d (by omega))
    · exact .inr (.inl ⟨c, above, by rwa [show c + s = d by omega]⟩)
    · obtain _ | _ := Nat.le_total c d
      · exact .inr (.inr ⟨c, by omega, by rwa [show s - c = d by omega]⟩)
      · exact .inr (.inr ⟨d, by omega, by rwa [show s - d = c by omega, grundy_symm swap]⟩)
  have : count (M + 1) low ≤ g :=
    count_labelled_le _ fun _ _ _ a b => Nat.add_left_cancel (row_injective (a.trans b.symm))
  have : count (M + 1) vertical ≤ x :=
    count_labelled_le _ fun _ _ _ a b => Nat.add_left_cancel (row_injective (a.trans b.symm))
  have : count (M + 1) double ≤ x :=
    count_labelled_le _ fun _ _ _ a b => Nat.add_left_cancel (row_injective (a.trans b.symm))
  have : 5 * count (M + 1) split < 2 * M + 7 := few_sums swap g M
  have := count_true (n := M + 1) ▸ count_le_add covered
  have := count_le_add (n := M + 1) (q := low) (r := vertical) fun _ _ => id
  have := count_le_add (n := M + 1) (q := double) (r := split) fun _ _ => id
  omega

theorem row_theorem : RowTheorem := fun allowed swap x g => by
  obtain ⟨y, bound, value⟩ : ∃ y, 3 * y ≤ 13 * x + 5 * g + 9 ∧ grundy allowed x y = g :=
    Classical.byContradiction fun none => by
      have := window_short swap (M := (10 * x + 5 * g + 9) / 3) (x := x) fun y _ value => none ⟨y, by omega, value⟩
      omega
  exact ⟨y, bound, fun z => ⟨fun same => row_injective (same.trans value.symm), (· ▸ value)⟩⟩

end Splythoff
