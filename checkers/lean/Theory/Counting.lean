/-! Counting the natural numbers below a bound that have a property, and adding up distinct natural numbers. -/

namespace Counting

open Classical in
/-- The numbers below `n` that have the property `p`. -/
noncomputable def below (n : Nat) (p : Nat → Prop) : List Nat := (List.range n).filter fun a => p a

noncomputable def count (n : Nat) (p : Nat → Prop) : Nat := (below n p).length

variable {m n : Nat} {p q r : Nat → Prop}

theorem mem_below {a : Nat} : a ∈ below n p ↔ a < n ∧ p a := by simp [below]

theorem nodup_below : (below n p).Nodup := List.nodup_range.filter _

theorem count_zero : count 0 p = 0 := rfl

open Classical in
theorem count_succ : count (n + 1) p = count n p + if p n then 1 else 0 := by
  by_cases h : p n <;> simp [count, below, List.range_succ, h]

theorem count_true : count n (fun _ => True) = n := by
  induction n with
  | zero => rfl
  | succ n ih => simp [count_succ, ih]

/-- The union bound. -/
theorem count_le_add (covered : ∀ a < n, p a → q a ∨ r a) : count n p ≤ count n q + count n r := by
  induction n with
  | zero => simp [count_zero]
  | succ n ih =>
    have := ih fun a _ => covered a (by omega)
    have := covered n (by omega)
    simp only [count_succ]
    grind

theorem count_or (disjoint : ∀ a, p a → ¬ q a) : count n (fun a => p a ∨ q a) = count n p + count n q := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have := disjoint n
    simp only [count_succ, ih]
    grind

theorem nodup_map {α β : Type} {xs : List α} {f : α → β} (distinct : xs.Nodup)
    (injective : ∀ a ∈ xs, ∀ b ∈ xs, f a = f b → a = b) : (xs.map f).Nodup :=
  List.pairwise_map.2 (distinct.imp_of_mem fun ha hb ne eq => ne (injective _ ha _ hb eq))

/-- The pigeonhole principle. -/
theorem count_le_count (f : Nat → Nat) (maps : ∀ a < n, p a → f a < m ∧ q (f a))
    (injective : ∀ a b, p a → p b → f a = f b → a = b) : count n p ≤ count m q := by
  have distinct : ((below n p).map f).Nodup :=
    nodup_map nodup_below fun a ha b hb => injective a b (mem_below.1 ha).2 (mem_below.1 hb).2
  have inside : ∀ b ∈ (below n p).map f, b ∈ below m q :=
    List.forall_mem_map.2 fun a ha => mem_below.2 (maps a (mem_below.1 ha).1 (mem_below.1 ha).2)
  simpa [count] using distinct.length_le_of_subset inside

theorem count_le (f : Nat → Nat) (maps : ∀ a < n, p a → f a < m)
    (injective : ∀ a b, p a → p b → f a = f b → a = b) : count n p ≤ m :=
  count_true (n := m) ▸ count_le_count f (fun a small h => ⟨maps a small h, trivial⟩) injective

/-- At most `m` numbers have one of `m` labels, if no two share a label. -/
theorem count_labelled_le (label : Nat → Nat → Prop) (injective : ∀ a b i, label a i → label b i → a = b) :
    count n (fun a => ∃ i < m, label a i) ≤ m := by
  have chosen a (h : ∃ i < m, label a i) := Classical.epsilon_spec h
  exact count_le (fun a => Classical.epsilon fun i => i < m ∧ label a i) (fun a _ h => (chosen a h).1)
    fun a b ha hb eq => injective a b _ (chosen a ha).2 (eq ▸ (chosen b hb).2)

/-- `k` distinct natural numbers add up to at least `k(k - 1)/2`. -/
theorem triangle_le_sum {xs : List Nat} (distinct : xs.Nodup) :
    xs.length * xs.length ≤ 2 * xs.sum + xs.length := by
  generalize size : xs.length = k
  induction k generalizing xs with
  | zero => omega
  | succ k ih =>
    obtain ⟨a, mem, large⟩ : ∃ a ∈ xs, k ≤ a := Classical.byContradiction fun none => by
      have := distinct.length_le_of_subset (l₂ := List.range k) fun a mem =>
        List.mem_range.2 (Nat.lt_of_not_le fun large => none ⟨a, mem, large⟩)
      simp only [List.length_range] at this
      omega
    have rest := ih (distinct.erase a) (by simp [mem, size])
    rw [(List.perm_cons_erase mem).sum_nat, List.sum_cons]
    simp only [Nat.mul_add, Nat.add_mul]
    omega

/-- Intervals `[start a, a)` that cover no point below `n` more than `c` times have at most `cn` points below `n`. -/
theorem sum_lengths_le {ends : List Nat} {start : Nat → Nat} {c : Nat}
    (thin : ∀ point < n, ends.countP (fun a => start a ≤ point ∧ point < a) ≤ c) :
    (ends.map fun a => min a n - start a).sum ≤ c * n := by
  induction n with
  | zero => simp [List.map_const']
  | succ n ih =>
    have step : (ends.map fun a => min a (n + 1) - start a).sum =
        (ends.map fun a => min a n - start a).sum + ends.countP (fun a => start a ≤ n ∧ n < a) := by
      clear thin ih
      induction ends with
      | nil => rfl
      | cons a ends ih =>
        simp only [List.map_cons, List.sum_cons, List.countP_cons, decide_eq_true_eq, ih]
        split <;> omega
    rw [step]
    exact Nat.add_le_add (ih fun point _ => thin point (by omega)) (thin n (by omega))

end Counting
