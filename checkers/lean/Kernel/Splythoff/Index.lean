/-! An array that tells in one step whether any of the first places of a sequence has a given key. -/

namespace Kernel

/-- For the keys from `offset` on, the first place that has the key, or `length` if there is none. -/
structure Index where
  length : Nat
  offset : Nat
  first : Array Nat

namespace Index

/-- Whether a place below `bound` has the key. -/
@[inline] def has (index : Index) (key bound : Nat) : Bool :=
  index.offset ≤ key && index.first.getD (key - index.offset) index.length < bound

variable (counts : Nat → Bool) (key : Nat → Nat)

/-- Widens an interval until it holds the keys of the places below `n`. -/
@[specialize] def span : (n low high : Nat) → Nat × Nat
  | 0, low, high => (low, high)
  | n + 1, low, high => if counts n then span n (min low (key n)) (max high (key n + 1)) else span n low high

/-- Enters the places below `n`, the earlier over the later. -/
@[specialize] def enter (offset : Nat) : (n : Nat) → Array Nat → Array Nat
  | 0, first => first
  | n + 1, first => enter offset n (if counts n then first.setIfInBounds (key n - offset) n else first)

/-- The index of those places below `length` that count. No key should be above `limit`, or it wastes room. -/
@[inline] def of (length limit : Nat) : Index :=
  let (low, high) := span counts key length limit 0
  ⟨length, low, enter counts key low length (.replicate (high - low) length)⟩

variable {counts key}

theorem span_holds (n low high : Nat) :
    (span counts key n low high).1 ≤ low ∧ high ≤ (span counts key n low high).2 ∧
    ∀ i < n, counts i → (span counts key n low high).1 ≤ key i ∧ key i < (span counts key n low high).2 := by
  fun_induction span counts key n low high <;> simp only [Nat.forall_lt_succ_right] <;> grind

theorem enter_lt {offset n k bound absent : Nat} {first : Array Nat}
    (fits : ∀ i < n, counts i → offset ≤ key i ∧ key i < offset + first.size)
    (later : ∀ j, n ≤ first.getD j absent) :
    (enter counts key offset n first).getD k absent < bound ↔
      first.getD k absent < bound ∨ ∃ i < n, i < bound ∧ counts i ∧ key i = offset + k := by
  induction n generalizing first with
  | zero => simp [enter]
  | succ n ih =>
    have ⟨earlier, here⟩ := Nat.forall_lt_succ_right.1 fits
    have entry (j) : (if counts n then first.setIfInBounds (key n - offset) n else first).getD j absent =
        if counts n ∧ key n = offset + j then n else first.getD j absent := by
      clear ih earlier fits later
      simp only [Array.getD_eq_getD_getElem?]
      grind
    rw [enter, ih (by split <;> simpa using earlier) (fun j => by have := later j; rw [entry]; split <;> omega),
      entry, Nat.exists_lt_succ_right]
    have := later k
    generalize (∃ i < n, i < bound ∧ counts i ∧ key i = offset + k) = found
    clear ih earlier fits later entry here
    grind only

theorem has_iff {length limit k bound : Nat} (inside : bound ≤ length) :
    (of counts key length limit).has k bound ↔ ∃ i < bound, counts i ∧ key i = k := by
  have fits := (span_holds (counts := counts) (key := key) length limit 0).2.2
  rw [has, Bool.and_eq_true, decide_eq_true_eq, decide_eq_true_eq]
  simp only [of]
  generalize span counts key length limit 0 = ends at fits
  have blank (j) : (Array.replicate (ends.2 - ends.1) length).getD j length = length := by
    rw [Array.getD_eq_getD_getElem?, Array.getElem?_replicate]; split <;> rfl
  rw [enter_lt (fun i a b => by have := fits i a b; rw [Array.size_replicate]; omega) (fun j => by rw [blank]; omega),
    blank]
  constructor
  · rintro ⟨_, _ | ⟨i, _, early, counted, _⟩⟩
    · omega
    · exact ⟨i, early, counted, by omega⟩
  · rintro ⟨i, early, counted, rfl⟩
    have := fits i (by omega) counted
    exact ⟨this.1, .inr ⟨i, by omega, early, counted, by omega⟩⟩

end Index
end Kernel
