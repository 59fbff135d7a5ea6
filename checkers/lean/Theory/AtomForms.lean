import Theory.Atoms
import Theory.Canonical

/-! The options of an atom in lowest terms are its canonical ones, so a test on them tells atoms from other forms. -/

namespace Atom
open Game

variable {a b c : Atom} {K : Game}

def IsLowest (a : Atom) : Prop := a.exponent = 0 ∨ a.numerator % 2 = 1
  deriving Decidable

theorem isLowest_lowest (a : Atom) : a.lowest.IsLowest := by
  fun_induction lowest a with
  | case1 _ _ ih => exact ih
  | case2 => unfold IsLowest; omega

/-- The order of two atoms with one denominator. -/
private theorem parts_le_iff {k l n n' : Int} {e m m' : Nat} : game ⟨k, e, n, m⟩ ≤ game ⟨l, e, n', m'⟩ ↔
    k < l ∨ k = l ∧ (n + 2 ≤ n' ∨ (n + 1 = n' ∧ m' ≠ m ^^^ 1) ∨ (n = n' ∧ m' = m)) := by
  rw [game_eq, game_eq, number_add_le_iff, infinitesimal_le_iff]

/-- Different atoms in lowest terms have different values. -/
theorem eq_of_equiv (x : a.IsLowest) (y : b.IsLowest) (same : a.game ≈ b.game) : a = b := by
  have ordered {a b : Atom} (y : b.IsLowest) (same : a.game ≈ b.game) (le : a.exponent ≤ b.exponent) : a = b := by
    obtain ⟨k, e, n, m⟩ := a; obtain ⟨l, e', n', m'⟩ := b
    obtain ⟨d, rfl⟩ : ∃ d, e + d = e' := Nat.le.dest le
    have scaled : game ⟨k * 2 ^ d, e + d, n, m⟩ ≈ _ := equiv_trans (equiv_symm (game_rescale ⟨k, e, n, m⟩ d)) same
    have up := parts_le_iff.1 scaled.1; have down := parts_le_iff.1 scaled.2
    simp only [IsLowest] at y
    cases d with
    | zero => simp only [Int.pow_zero, Int.mul_one] at up down; congr 1 <;> omega
    | succ d => rw [Int.pow_succ, ← Int.mul_assoc] at up down; omega
  exact (Nat.le_total a.exponent b.exponent).elim (ordered y same) fun le => (ordered x (equiv_symm same) le).symm

theorem mem_left {k n : Int} {e m : Nat} : b ∈ left ⟨k, e, n, m⟩ ↔ ∃ l n' m', b = ⟨l, e, n', m'⟩ ∧
    (n = 0 ∧ m = 0 ∧ (0 < k ∨ k < 0 ∧ e ≠ 0) ∧ l = k - 1 ∧ n' = 0 ∧ m' = 0 ∨
     l = k ∧ (n = 0 ∧ n' = 0 ∧ m' < m ∨ n < 0 ∧ n' = n + 1 ∧ m' = m ^^^ 1 ∨
       0 < n ∧ n' = 0 ∧ (m' = 0 ∨ n = 1 ∧ m = 1 ∧ m' = 1))) := by
  obtain ⟨l, e', n', m'⟩ := b
  simp only [left, IsNumber, numberLeft, infinitesimalLeft, mk.injEq]
  repeat' split
  all_goals simp [and_assoc]; grind

@[simp] theorem neg_neg (a : Atom) : a.neg.neg = a := by simp [neg]

theorem mem_right : b ∈ a.right ↔ b.neg ∈ a.neg.left := by
  have : a.right = a.neg.left.map neg := by
    simp only [right, left, neg, IsNumber, Int.neg_eq_zero]
    split <;> simp [numberLeft_neg, infinitesimalRight, Function.comp_def, neg, *]
  rw [this, List.mem_map]
  exact ⟨by rintro ⟨c, m, rfl⟩; simpa, fun m => ⟨_, m, neg_neg b⟩⟩

private theorem undominated (x : b ∈ a.left) (y : c ∈ a.left) (le : b.game ≤ c.game) : b = c := by
  obtain ⟨_, _, _, rfl, x⟩ := mem_left.1 x; obtain ⟨_, _, _, rfl, y⟩ := mem_left.1 y
  rw [parts_le_iff] at le; congr 1 <;> omega

private theorem irreversible (lowest : a.IsLowest) (mem : b ∈ a.left) :
    ∃ b' : Atom, b'.game ≈ b.game ∧ ∀ c ∈ b'.right, ¬ c.game ≤ a.game := by
  obtain ⟨k, e, n, m⟩ := a
  obtain ⟨l, n', m', rfl, h⟩ := mem_left.1 mem
  by_cases fraction : n = 0 ∧ m = 0 ∧ e ≠ 0
  · obtain ⟨e, rfl⟩ : ∃ d, e = d + 1 := ⟨e - 1, by omega⟩
    simp only [IsLowest] at lowest
    refine ⟨⟨l / 2, e, n', m'⟩, equiv_trans (game_rescale _ 1) (equiv_of_eq ?_), fun ⟨j, e', p, q⟩ reply => ?_⟩
    · rw [game_eq]; congr 2; simp only; omega
    · obtain ⟨_, _, _, ⟨⟩, reply⟩ := mem_left.1 (mem_right.1 reply)
      rw [le_congr (show _ ≈ game ⟨j * 2, e + 1, p, q⟩ from game_rescale _ 1) (equiv_refl _), parts_le_iff]
      simp only at reply; omega
  · refine ⟨_, equiv_refl _, fun ⟨j, e', p, q⟩ reply => ?_⟩
    obtain ⟨_, _, _, ⟨⟩, reply⟩ := mem_left.1 (mem_right.1 reply)
    have := m.xor_one_add; have := m'.xor_one_add; have := q.xor_one_add
    rw [parts_le_iff]; simp only at reply; omega

/-- Every form of an atom offers Left a move that is as good as each of its options. -/
private theorem le_left (lowest : a.IsLowest) (same : K ≈ a.game) (mem : b ∈ a.left) : ∃ g ∈ K.left, b.game ≤ g := by
  have ⟨b', e, replies⟩ := irreversible lowest mem
  refine Classical.byContradiction fun none => not_le_of_form a.game_form (List.mem_map_of_mem mem) ?_
  refine le_trans same.2 ((le_iff_of_forms K.own_form (equiv_trans (equiv_symm e) b'.game_form)).2 ?_)
  exact ⟨fun g m le => none ⟨g, m, le⟩, List.forall_mem_map.2 fun c m le => replies c m (le_trans le same.1)⟩

private theorem right_le (lowest : a.IsLowest) (same : K ≈ a.game) (mem : b ∈ a.right) : ∃ g ∈ K.right, g ≤ b.game := by
  have ⟨_, m, le⟩ := le_left (a := a.neg) (by simp only [IsLowest, neg] at *; omega) (a.game_neg ▸ neg_congr same)
    (mem_right.1 mem)
  obtain ⟨g, option, rfl⟩ := List.mem_map.1 (neg_left K ▸ m)
  exact ⟨g, option, (neg_le_neg_iff ..).1 (b.game_neg ▸ le)⟩

/-- The canonical form of an atom has the atom's options. -/
theorem canonical_options (canonical : K.Canonical) (lowest : a.IsLowest) (same : K ≈ a.game) :
    Matched (· ≈ game ·) K.left a.left ∧ Matched (· ≈ game ·) K.right a.right := by
  have form := equiv_trans same a.game_form
  have left {g} (m : g ∈ K.left) : ∃ b ∈ a.left, g ≈ b.game := by
    have ⟨_, n, x⟩ := canonical.left_le form m
    obtain ⟨b, option, rfl⟩ := List.mem_map.1 n
    have ⟨_, o, y⟩ := le_left lowest same option
    exact ⟨b, option, x, canonical.eq_of_le (.head _) m o (le_trans x y) ▸ y⟩
  have right {g} (m : g ∈ K.right) : ∃ b ∈ a.right, g ≈ b.game := by
    have ⟨_, n, x⟩ := canonical.le_right form m
    obtain ⟨b, option, rfl⟩ := List.mem_map.1 n
    have ⟨_, o, y⟩ := right_le lowest same option
    exact ⟨b, option, canonical.eq_of_le (.tail _ (.head _)) o m (le_trans y x) ▸ y, x⟩
  refine ⟨⟨@left, fun b m => ?_⟩, ⟨@right, fun b m => ?_⟩⟩
  · have ⟨g, n, x⟩ := le_left lowest same m; have ⟨c, o, y⟩ := left n
    exact ⟨g, n, undominated m o (le_trans x y.1) ▸ y⟩
  · have ⟨g, n, x⟩ := right_le lowest same m; have ⟨c, o, y⟩ := right n
    have := congrArg neg <| undominated (mem_right.1 m) (mem_right.1 o) <| by
      rw [game_neg, game_neg, neg_le_neg_iff]; exact le_trans y.2 x
    rw [neg_neg, neg_neg] at this; exact ⟨g, n, this ▸ y⟩

/-- The two lists hold the options of `a`. -/
def HasOptions (a : Atom) (L R : List Atom) : Prop :=
  ((∀ b ∈ L, b ∈ a.left) ∧ ∀ b ∈ a.left, b ∈ L) ∧ (∀ b ∈ R, b ∈ a.right) ∧ ∀ b ∈ a.right, b ∈ R
  deriving Decidable

/-- The options of a number, of `x + *m`, of an atom with ups, or of one with downs. -/
def AreOptions (L R : List Atom) : Prop :=
  (∀ a ∈ L, ∀ b ∈ R, a.IsNumber ∧ b.IsNumber ∧ ¬ b.game ≤ a.game) ∨
  ((∀ a ∈ L, a.ups = 0 ∧ a ∈ R) ∧ ∀ b ∈ R, b ∈ L) ∨
  (∃ b ∈ R, 0 ≤ b.ups ∧ HasOptions { b with ups := b.ups + 1, star := b.star ^^^ 1 } L R) ∨
  (∃ a ∈ L, a.ups ≤ 0 ∧ HasOptions { a with ups := a.ups - 1, star := a.star ^^^ 1 } L R)
  deriving Decidable

private theorem parts_of_number (number : a.IsNumber) (lowest : b.IsLowest) (same : b.game ≈ a.game) : b.IsNumber := by
  obtain rfl := eq_of_equiv lowest a.isLowest_lowest (equiv_trans same (equiv_symm a.game_lowest))
  clear same lowest
  fun_induction Atom.lowest a with
  | case1 _ _ ih => exact ih number
  | case2 => exact number

/-- Atoms in lowest terms that have the values of an atom's options pass the test. -/
theorem areOptions {L R : List Atom} (lowest : a.IsLowest) (written : ∀ b ∈ L ++ R, b.IsLowest)
    (l : Matched (game · ≈ game ·) L a.left) (r : Matched (game · ≈ game ·) R a.right) : AreOptions L R := by
  have ⟨wl, wr⟩ := List.forall_mem_append.1 written
  by_cases number : a.IsNumber
  · refine .inl fun x m y n => ?_
    have ⟨b, m', e⟩ := l.1 x m; have ⟨c, n', f⟩ := r.1 y n
    simp only [left, right, if_pos number, List.mem_map] at m' n'
    obtain ⟨i, m', rfl⟩ := m'; obtain ⟨j, n', rfl⟩ := n'
    refine ⟨parts_of_number (by exact number) (wl x m) e, parts_of_number (by exact number) (wr y n) f, ?_⟩
    have := eq_of_mem_numberLeft m'; have := eq_of_mem_numberRight n'
    rw [le_congr f e, parts_le_iff]; omega
  have same {X Y : List Atom} (x : ∀ b ∈ X, b.IsLowest) (y : ∀ b ∈ Y, b.IsLowest) (h : Matched (game · ≈ game ·) X Y) :
      (∀ b ∈ X, b ∈ Y) ∧ ∀ b ∈ Y, b ∈ X :=
    ⟨fun b m => let ⟨c, n, e⟩ := h.1 b m; eq_of_equiv (x b m) (y c n) e ▸ n,
     fun b m => let ⟨c, n, e⟩ := h.2 b m; eq_of_equiv (x c n) (y b m) e ▸ n⟩
  have has : a.HasOptions L R :=
    ⟨same wl (by rw [left, if_neg number]; exact List.forall_mem_map.2 fun _ _ => lowest) l,
     same wr (by rw [right, if_neg number]; exact List.forall_mem_map.2 fun _ _ => lowest) r⟩
  obtain ⟨k, e, n, m⟩ := a
  obtain down | rfl | up := Int.lt_trichotomy n 0
  · refine .inr (.inr (.inr ⟨⟨k, e, n + 1, m ^^^ 1⟩, has.1.2 _ (mem_left.2 ⟨_, _, _, rfl, by omega⟩), down, ?_⟩))
    simpa [Nat.xor_xor_cancel] using has
  · have symmetric : right ⟨k, e, 0, m⟩ = left ⟨k, e, 0, m⟩ := by
      simp [left, right, number, infinitesimalRight, infinitesimalLeft]
    rw [HasOptions, symmetric] at has
    refine .inr (.inl ⟨fun b mem => ⟨?_, has.2.2 b (has.1.1 b mem)⟩, fun b mem => has.1.2 b (has.2.1 b mem)⟩)
    obtain ⟨_, _, _, rfl, _⟩ := mem_left.1 (has.1.1 b mem); simp only; omega
  · refine .inr (.inr (.inl ⟨⟨k, e, n - 1, m ^^^ 1⟩, has.2.2 _ (mem_right.2 (mem_left.2 ⟨_, _, _, rfl, ?_⟩)), ?_, ?_⟩))
    · simp only [true_and, and_true]; omega
    · simp only; omega
    · simpa [Nat.xor_xor_cancel] using has

end Atom
