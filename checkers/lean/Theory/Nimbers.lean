import Theory.Multiples

/-! Nimbers: the mex rule, and addition by exclusive or. -/

/-- Whatever is below a nim-sum is reached by a move in one of the two heaps. -/
theorem Nat.lt_xor_cases {a b c : Nat} (h : c < a ^^^ b) : c ^^^ b < a ∨ c ^^^ a < b := by
  induction c using Nat.strongRecOn generalizing a b with
  | _ c ih =>
    by_cases half : c / 2 = (a ^^^ b) / 2
    · have : (c ^^^ b) / 2 = a / 2 := by rw [Nat.xor_div_two, half, Nat.xor_div_two, Nat.xor_assoc]; simp
      have : (c ^^^ a) / 2 = b / 2 := by
        rw [Nat.xor_div_two, half, Nat.xor_div_two, Nat.xor_comm (a / 2), Nat.xor_assoc]; simp
      have := @Nat.xor_mod_two_eq_one a b; have := @Nat.xor_mod_two_eq_one c a; have := @Nat.xor_mod_two_eq_one c b
      omega
    · by_cases zero : c = 0
      · subst zero; have : a ≠ b := by rintro rfl; simp at h
        simp only [Nat.zero_xor]; omega
      · have := @ih (c / 2) (by omega) (a / 2) (b / 2) (by rw [← Nat.xor_div_two]; omega)
        simp only [← Nat.xor_div_two] at this; omega

theorem Nat.xor_xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by rw [Nat.xor_assoc]; simp

theorem Nat.xor_eq_iff {a b c : Nat} : a ^^^ b = c ↔ a = c ^^^ b := by
  constructor <;> rintro rfl <;> simp [Nat.xor_xor_cancel]

namespace Game

variable {G x : Game} {m n : Nat}

theorem nimber_eq (m : Nat) : nimber m = ⟨(List.range m).reverse.map nimber, (List.range m).reverse.map nimber⟩ := by
  induction m with
  | zero => rfl
  | succ m ih => rw [nimber, congrArg left ih, congrArg right ih]; simp [List.range_succ]

theorem mem_nimber_left : x ∈ (nimber m).left ↔ ∃ k < m, nimber k = x := by rw [nimber_eq m]; simp
theorem mem_nimber_right : x ∈ (nimber m).right ↔ ∃ k < m, nimber k = x := by rw [nimber_eq m]; simp

@[simp] theorem nimber_zero : nimber 0 = 0 := rfl

theorem nimber_form (m : Nat) : nimber m ≈ ⟨(List.range m).map nimber, (List.range m).map nimber⟩ := by
  apply equiv_of_options <;> rw [nimber_eq m] <;>
    exact ⟨fun x m => ⟨x, by simpa using m, equiv_refl x⟩, fun x m => ⟨x, by simpa using m, equiv_refl x⟩⟩

@[simp] theorem neg_nimber (m : Nat) : -nimber m = nimber m := by
  induction m with
  | zero => exact neg_zero
  | succ m ih =>
    have l := congrArg left ih; have r := congrArg right ih
    rw [neg_left] at l; rw [neg_right] at r
    apply ext <;> simp only [neg_left, neg_right, nimber, List.map_cons, ih, l, r]

theorem nimber_le_iff : nimber m ≤ nimber n ↔ m = n := by
  refine ⟨fun h => ?_, fun e => e ▸ le_refl _⟩
  rcases Nat.lt_trichotomy m n with lt | eq | lt
  · exact absurd h (not_right_le (mem_nimber_right.2 ⟨m, lt, rfl⟩))
  · exact eq
  · exact absurd h (not_le_left (mem_nimber_left.2 ⟨n, lt, rfl⟩))

/-- The options are nimbers, and `m` is the least that is missing. -/
def HasMex (options : List Game) (m : Nat) : Prop :=
  (∀ g ∈ options, ∃ k, k ≠ m ∧ g ≈ nimber k) ∧ ∀ k < m, ∃ g ∈ options, g ≈ nimber k

/-- The mex rule. -/
theorem equiv_nimber (l : HasMex G.left m) (r : HasMex G.right m) : G ≈ nimber m := by
  refine ⟨le_iff.2 ⟨fun g mem h => ?_, fun x mem h => ?_⟩, le_iff.2 ⟨fun x mem h => ?_, fun g mem h => ?_⟩⟩
  · have ⟨k, ne, e⟩ := l.1 g mem
    exact ne (nimber_le_iff.1 (le_trans h e.1)).symm
  · obtain ⟨k, lt, rfl⟩ := mem_nimber_right.1 mem
    have ⟨g, mem, e⟩ := r.2 k lt
    exact not_right_le mem (le_trans e.1 h)
  · obtain ⟨k, lt, rfl⟩ := mem_nimber_left.1 mem
    have ⟨g, mem, e⟩ := l.2 k lt
    exact not_le_left mem (le_trans h e.2)
  · have ⟨k, ne, e⟩ := r.1 g mem
    exact ne (nimber_le_iff.1 (le_trans e.2 h))

theorem nimber_add (m n : Nat) : nimber m + nimber n ≈ nimber (m ^^^ n) := by
  have mex : HasMex (((List.range m).map nimber).map (· + nimber n) ++ ((List.range n).map nimber).map (nimber m + ·))
      (m ^^^ n) := by
    simp only [HasMex, List.forall_mem_append, List.forall_mem_map, List.mem_range]
    refine ⟨⟨fun k _ => ⟨_, ?_, nimber_add k n⟩, fun k _ => ⟨_, ?_, nimber_add m k⟩⟩, fun k lt => ?_⟩
    · rw [Ne, Nat.xor_eq_iff, Nat.xor_xor_cancel]; omega
    · rw [Ne, Nat.xor_comm m, Nat.xor_comm m, Nat.xor_eq_iff, Nat.xor_xor_cancel]; omega
    · rcases Nat.lt_xor_cases lt with lt | lt
      · exact ⟨nimber (k ^^^ n) + nimber n, by simpa using .inl ⟨_, lt, rfl⟩,
          by simpa [Nat.xor_xor_cancel] using nimber_add (k ^^^ n) n⟩
      · exact ⟨nimber m + nimber (k ^^^ m), by simpa using .inr ⟨_, lt, rfl⟩,
          by simpa [Nat.xor_comm m, Nat.xor_xor_cancel] using nimber_add m (k ^^^ m)⟩
  exact equiv_trans (add_form (nimber_form m) (nimber_form n)) (equiv_nimber mex mex)
termination_by m + n

end Game
