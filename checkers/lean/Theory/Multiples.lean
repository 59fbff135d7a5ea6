import Spec.Atoms
import Theory.Sums

/-! Integer multiples of a game, and the games that are written with the values of their options. -/

namespace Game

variable {G H K : Game} {GL GR HL HR : List Game}

theorem add_congr_left (e : G ≈ H) : G + K ≈ H + K := add_congr e (equiv_refl K)
theorem add_congr_right (e : G ≈ H) : K + G ≈ K + H := add_congr (equiv_refl K) e

theorem add_right_comm (G H K : Game) : G + H + K ≈ G + K + H := by
  rw [add_assoc, add_assoc]; exact add_congr_right (add_comm H K)

theorem add_add_add_comm (A B C D : Game) : A + B + (C + D) ≈ A + C + (B + D) := by
  rw [← add_assoc, ← add_assoc]; exact add_congr_left (add_right_comm A B C)

theorem add_neg_cancel (G H : Game) : G + H + -H ≈ G := by
  rw [add_assoc]; simpa using add_congr_right (K := G) (add_neg_self H)

theorem neg_add_cancel (G H : Game) : G + -H + H ≈ G := by simpa using add_neg_cancel G (-H)

theorem le_iff_nonneg : G ≤ H ↔ 0 ≤ H + -G :=
  (add_le_add_iff_right G H (-G)).symm.trans (le_congr (add_neg_self G) (equiv_refl _))

theorem le_add_of_nonneg (G : Game) (h : 0 ≤ H) : G ≤ G + H := by simpa using add_le_add (le_refl G) h

@[simp] theorem times_zero (G : Game) : times 0 G = 0 := rfl
@[simp] theorem times_one (G : Game) : times 1 G = G := zero_add G
theorem times_natCast (n : Nat) (G : Game) : times n G = copies n G := by simp [times]

theorem times_neg (n : Int) (G : Game) : times (-n) G = -times n G := by
  unfold times; rw [Int.natAbs_neg]
  split <;> split <;> first | omega | simp | skip
  obtain rfl : n = 0 := by omega
  simp [copies]

theorem times_succ (n : Int) (G : Game) : times (n + 1) G ≈ times n G + G := by
  obtain ⟨n, rfl⟩ | ⟨n, rfl⟩ : (∃ m : Nat, n = m) ∨ ∃ m : Nat, n = -(m + 1 : Nat) := by
    cases n <;> first | exact .inl ⟨_, rfl⟩ | exact .inr ⟨_, rfl⟩
  · rw [← Int.natCast_succ, times_natCast, times_natCast]; exact equiv_refl _
  · rw [show -((n + 1 : Nat) : Int) + 1 = -n by omega, times_neg, times_neg, times_natCast, times_natCast,
      copies, neg_add]
    exact equiv_symm (neg_add_cancel ..)

theorem times_add (m n : Int) (G : Game) : times (m + n) G ≈ times m G + times n G := by
  have natural (m : Int) (n : Nat) : times (m + n) G ≈ times m G + times n G := by
    induction n with
    | zero => simpa using equiv_refl _
    | succ n ih =>
      rw [Int.natCast_succ, ← Int.add_assoc]
      calc times (m + n + 1) G ≈ times m G + times n G + G := equiv_trans (times_succ ..) (add_congr_left ih)
        _ ≈ _ := by rw [add_assoc]; exact add_congr_right (equiv_symm (times_succ ..))
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact natural m n
  · simpa [← times_neg, neg_add, Int.neg_add] using neg_congr (natural (-m) n)

theorem times_mul (m n : Int) (G : Game) : times (m * n) G ≈ times m (times n G) := by
  have natural (m : Nat) : times (m * n) G ≈ times m (times n G) := by
    induction m with
    | zero => simpa using equiv_refl _
    | succ m ih =>
      rw [Int.natCast_succ, Int.add_mul, Int.one_mul]
      exact equiv_trans (equiv_trans (times_add ..) (add_congr_left ih)) (equiv_symm (times_succ ..))
  obtain ⟨m, rfl | rfl⟩ := m.eq_nat_or_neg
  · exact natural m
  · rw [Int.neg_mul, times_neg, times_neg]; exact neg_congr (natural m)

theorem copies_le_copies (n : Nat) (h : G ≤ H) : copies n G ≤ copies n H := by
  induction n with
  | zero => exact le_refl _
  | succ n ih => exact add_le_add ih h

theorem times_congr (n : Int) (e : G ≈ H) : times n G ≈ times n H := by
  have : copies n.natAbs G ≈ copies n.natAbs H := ⟨copies_le_copies _ e.1, copies_le_copies _ e.2⟩
  unfold times; split
  · exact this
  · exact neg_congr this

theorem times_le_times (nonneg : 0 ≤ G) {m n : Int} (h : m ≤ n) : times m G ≤ times n G := by
  obtain ⟨d, rfl⟩ := Int.le.dest h
  refine le_trans (le_add_of_nonneg _ ?_) (times_add ..).2
  rw [times_natCast]; clear h
  induction d with
  | zero => exact le_refl _
  | succ d ih => exact le_trans ih (le_add_of_nonneg _ nonneg)

/-- The multiples of a positive game are ordered like the integers. -/
theorem times_le_times_iff (positive : 0 < G) {m n : Int} : times m G ≤ times n G ↔ m ≤ n := by
  refine ⟨fun h => Int.not_lt.1 fun lt => positive.2 ((add_le_add_iff_left G 0 (times n G)).1 ?_),
    times_le_times positive.1⟩
  rw [add_zero]; exact le_trans (times_succ n G).2 (le_trans (times_le_times positive.1 lt) h)

theorem own_form (G : Game) : G ≈ ⟨G.left, G.right⟩ := equiv_of_eq (ext rfl rfl)

/-- The definition of the order may be applied to any forms of the two values. -/
theorem le_iff_of_forms (g : G ≈ ⟨GL, GR⟩) (h : H ≈ ⟨HL, HR⟩) :
    G ≤ H ↔ (∀ x ∈ GL, ¬ H ≤ x) ∧ (∀ x ∈ HR, ¬ x ≤ G) := by
  rw [le_congr g h, le_iff]
  simp only [le_congr h (equiv_refl _), le_congr (equiv_refl _) g]

theorem not_le_of_form {x : Game} (g : G ≈ ⟨GL, GR⟩) (m : x ∈ GL) : ¬ G ≤ x :=
  ((le_iff_of_forms g g).1 (le_refl G)).1 x m

theorem not_ge_of_form {x : Game} (g : G ≈ ⟨GL, GR⟩) (m : x ∈ GR) : ¬ x ≤ G :=
  ((le_iff_of_forms g g).1 (le_refl G)).2 x m

theorem Matched.map {α : Type} {xs : List α} {f g : α → Game} (e : ∀ x ∈ xs, f x ≈ g x) :
    SameValues (xs.map f) (xs.map g) := by
  constructor <;> rw [List.forall_mem_map] <;> exact fun x m => ⟨_, List.mem_map_of_mem m, e x m⟩

theorem Matched.append {α β : Type} {R : α → β → Prop} {a b c d} (x : Matched R a b) (y : Matched R c d) :
    Matched R (a ++ c) (b ++ d) := by
  simp only [Matched, List.mem_append] at *; grind

theorem Matched.cons {α β : Type} {R : α → β → Prop} {a b c d} (x : R a b) (y : Matched R c d) :
    Matched R (a :: c) (b :: d) :=
  Matched.append (a := [a]) (b := [b]) (by simpa [Matched]) y

theorem Matched.nil {α β : Type} {R : α → β → Prop} : Matched R [] [] := by simp [Matched]

theorem add_form (g : G ≈ ⟨GL, GR⟩) (h : H ≈ ⟨HL, HR⟩) :
    G + H ≈ ⟨GL.map (· + H) ++ HL.map (G + ·), GR.map (· + H) ++ HR.map (G + ·)⟩ := by
  refine equiv_trans (add_congr g h) (equiv_of_options ?_ ?_) <;> simp only [add_left, add_right] <;>
    exact (Matched.map fun _ _ => add_congr_right (equiv_symm h)).append
      (Matched.map fun _ _ => add_congr_left (equiv_symm g))

theorem neg_form (g : G ≈ ⟨GL, GR⟩) : -G ≈ ⟨GR.map (-·), GL.map (-·)⟩ :=
  equiv_trans (neg_congr g) (equiv_of_eq (ext (neg_left _) (neg_right _)))

/-- In a multiple of `{0 | R}`, all the copies offer the same moves. -/
theorem copies_form {R : List Game} (g : G ≈ ⟨[0], R⟩) (n : Nat) :
    copies (n + 1) G ≈ ⟨[copies n G], R.map (copies n G + ·)⟩ := by
  induction n with
  | zero => simpa [copies] using g
  | succ n ih =>
    refine equiv_trans (add_form ih g) (equiv_of_options ?_ ?_)
    · simpa [Matched, copies] using equiv_refl _
    · have same : SameValues (R.map fun r => copies n G + r + G) (R.map (copies (n + 1) G + ·)) :=
        Matched.map fun _ _ => add_right_comm ..
      simp only [Matched, List.mem_append, List.map_map, Function.comp_def] at same ⊢
      exact ⟨fun x m => m.elim (same.1 x) fun m => ⟨x, m, equiv_refl x⟩, fun x m => ⟨x, .inr m, equiv_refl x⟩⟩

end Game
