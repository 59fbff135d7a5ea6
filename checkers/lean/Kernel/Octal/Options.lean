import Theory.Octal.Mex

/-! The values of the options of a heap, in a table that is so far only claimed. -/

namespace Kernel
open Octal

/-- The claimed Grundy values of a game. -/
structure Sequence (code : List Nat) where
  values : Array Nat
  digits : Array Nat
  allows {k heaps} : (digits.getD k 0).testBit heaps ↔ Allows code k heaps
  /-- The numbers of tokens whose removal may leave one heap, and two. -/
  (ones twos : List Nat)
  mem_ones {k} : k ∈ ones ↔ Allows code k 1
  mem_twos {k} : k ∈ twos ↔ Allows code k 2

def Sequence.of (code : List Nat) (values : Array Nat) : Sequence code :=
  let digits := code.toArray
  have allows {k heaps} : (digits.getD k 0).testBit heaps ↔ Allows code k heaps := by simp [digits, Allows]
  let removals heaps := (List.range code.length).filter fun k => (digits.getD k 0).testBit heaps
  have mem {k heaps} : k ∈ removals heaps ↔ Allows code k heaps := by
    rw [List.mem_filter, List.mem_range, allows, and_iff_right_of_imp Allows.lt_length]
  ⟨values, digits, allows, removals 1, removals 2, mem, mem⟩

/-- A set of values. Those past the end of the array are of no interest, and count as members. -/
abbrev Marked (seen : Array Bool) (v : Nat) : Prop := seen.getD v true

@[inline] def markIf (p : Prop) [Decidable p] (v : Nat) (seen : Array Bool) : Array Bool :=
  if p then seen.setIfInBounds v true else seen

theorem marked_markIf {p : Prop} [Decidable p] {seen : Array Bool} {v w : Nat} :
    Marked (markIf p v seen) w ↔ Marked seen w ∨ p ∧ v = w := by
  simp only [Marked, markIf, Array.getD_eq_getD_getElem?]
  grind

theorem marked_foldl {mark : Array Bool → Nat → Array Bool} {P : Nat → Prop} {w : Nat}
    (step : ∀ seen x, Marked (mark seen x) w ↔ Marked seen w ∨ P x) (xs : List Nat) (seen : Array Bool) :
    Marked (xs.foldl mark seen) w ↔ Marked seen w ∨ ∃ x ∈ xs, P x := by
  induction xs generalizing seen with
  | nil => simp
  | cons x xs ih => simp only [List.foldl_cons, ih, step, List.mem_cons, exists_eq_or_imp, or_assoc]

/-- Marks the values of the splits of `rest` tokens that have one of the first `count` of some parts. -/
@[specialize] def markSplits (values : @& Array Nat) (part : Nat → Nat) (rest : Nat) :
    (count : Nat) → Array Bool → Array Bool
  | 0, seen => seen
  | i + 1, seen =>
    let a := part i
    markSplits values part rest i (markIf (0 < a ∧ a < rest) (values.getD a 0 ^^^ values.getD (rest - a) 0) seen)

theorem marked_markSplits {values part rest count seen w} : Marked (markSplits values part rest count seen) w ↔
    Marked seen w ∨ ∃ i < count,
      (0 < part i ∧ part i < rest) ∧ values.getD (part i) 0 ^^^ values.getD (rest - part i) 0 = w := by
  induction count generalizing seen with
  | zero => simp [markSplits]
  | succ i ih => rw [markSplits, ih, marked_markIf, Nat.exists_lt_succ_right, or_right_comm, or_assoc]

namespace Sequence

variable {code : List Nat} (s : Sequence code)

@[inline] def value (n : Nat) : Nat := s.values.getD n 0

/-- The values, up to its own, of the options of the heap `n` that leave no heap, one heap, or one of some parts. -/
@[inline] def markOptions (n : Nat) (part : Nat → Nat) (count : Nat) : Array Bool :=
  let seen := markIf ((s.digits.getD n 0).testBit 0 ∧ 0 < n) 0 (.replicate (s.value n + 1) false)
  let seen := s.ones.foldl (fun seen k => markIf (0 < k ∧ k < n) (s.value (n - k)) seen) seen
  s.twos.foldl (fun seen k => markSplits s.values part (n - k) count seen) seen

variable {s} {n count w : Nat} {part : Nat → Nat}

private theorem marked_options (small : w ≤ s.value n) : Marked (s.markOptions n part count) w ↔
    (((Allows code n 0 ∧ 0 < n) ∧ 0 = w) ∨ ∃ k ∈ s.ones, (0 < k ∧ k < n) ∧ s.value (n - k) = w) ∨
    ∃ k ∈ s.twos, ∃ i < count, (0 < part i ∧ part i < n - k) ∧ s.value (part i) ^^^ s.value (n - k - part i) = w := by
  have blank : ¬ Marked (.replicate (s.value n + 1) false) w := by simp [Marked, Nat.lt_succ_of_le small]
  rw [markOptions, marked_foldl fun _ _ => marked_markSplits,
    marked_foldl (P := fun k => (0 < k ∧ k < n) ∧ s.value (n - k) = w) fun _ _ => marked_markIf,
    marked_markIf, or_iff_right blank, s.allows]
  rfl

theorem reaches_of_marked (small : w ≤ s.value n) (marked : Marked (s.markOptions n part count) w) :
    Reaches code s.value n w := by
  obtain (⟨⟨ok, fits⟩, value⟩ | ⟨k, mem, _, value⟩) | ⟨k, mem, _, _, _, value⟩ := (marked_options small).1 marked
  · exact .none ok fits value
  · exact .one k _ (s.mem_ones.1 mem) (by omega) value
  · exact .two k _ _ (s.mem_twos.1 mem) (by omega) value

/-- Every split of the heap `n` that keeps its value has one of the parts. -/
def Meets (s : Sequence code) (n : Nat) (part : Nat → Nat) (count : Nat) : Prop :=
  ∀ k ∈ s.twos, ∀ a b, 0 < a ∧ 0 < b ∧ k + a + b = n → s.value a ^^^ s.value b = s.value n →
    ∃ i < count, part i = a ∨ part i = b

theorem marked_of_reaches (meets : s.Meets n part count) (option : Reaches code s.value n (s.value n)) :
    Marked (s.markOptions n part count) (s.value n) := by
  rw [marked_options (Nat.le_refl _)]
  obtain ⟨ok, fits, value⟩ | ⟨k, a, ok, _, value⟩ | ⟨k, a, b, ok, fits, value⟩ := option
  · exact .inl (.inl ⟨⟨ok, fits⟩, value⟩)
  · exact .inl (.inr ⟨k, s.mem_ones.2 ok, by omega, by rwa [show n - k = a by omega]⟩)
  obtain ⟨i, listed, rfl | rfl⟩ := meets k (s.mem_twos.2 ok) a b fits value
  · exact .inr ⟨k, s.mem_twos.2 ok, i, listed, by omega, by rwa [show n - k - part i = b by omega]⟩
  · exact .inr ⟨k, s.mem_twos.2 ok, i, listed, by omega, by rwa [show n - k - part i = a by omega, Nat.xor_comm]⟩

end Sequence
end Kernel
