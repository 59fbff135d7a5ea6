import Spec.Octal
import Theory.Nimbers

/-! Numbers that obey the mex rule of an octal game, with nim-sums for split heaps, are its Grundy values. -/

namespace Octal
open Game

/-- Removing `k` tokens may leave this number of `heaps`. -/
abbrev Allows (code : List Nat) (k heaps : Nat) : Prop := (code.getD k 0).testBit heaps

/-- The heap `n` has an option of the value `v`, if each smaller heap `a` has the value `g a`. -/
inductive Reaches (code : List Nat) (g : Nat → Nat) (n v : Nat) : Prop
  | none (allowed : Allows code n 0) (fits : 0 < n) (value : 0 = v)
  | one (k a : Nat) (allowed : Allows code k 1) (fits : 0 < k ∧ 0 < a ∧ k + a = n) (value : g a = v)
  | two (k a b : Nat) (allowed : Allows code k 2) (fits : 0 < a ∧ 0 < b ∧ k + a + b = n) (value : g a ^^^ g b = v)

/-- `g n` is the least value that no option of the heap `n` has. -/
def ObeysMex (code : List Nat) (g : Nat → Nat) (n : Nat) : Prop :=
  ¬ Reaches code g n (g n) ∧ ∀ v < g n, Reaches code g n v

variable {code : List Nat} {g : Nat → Nat} {n : Nat}

theorem heap_right : (heap code n).right = (heap code n).left := by rw [heap]

theorem mem_heap_left {x : Game} : x ∈ (heap code n).left ↔ ∃ k < n + 1,
    ((Allows code k 0 ∧ 0 < k ∧ k = n) ∧ x = 0) ∨ ((Allows code k 1 ∧ 0 < k ∧ k < n) ∧ x = heap code (n - k)) ∨
    ∃ a < n, (Allows code k 2 ∧ 0 < a ∧ k + a < n) ∧ x = heap code a + heap code (n - k - a) := by
  rw [heap]
  simp only [List.mem_flatMap, List.mem_range, List.mem_append, dite_eq_ite, List.mem_ite_nil_right,
    List.mem_singleton, or_assoc]

theorem heap_equiv (obeys : ∀ m ≤ n, ObeysMex code g m) : heap code n ≈ nimber (g n) := by
  induction n using Nat.strongRecOn with | _ n ih =>
  have one {a} (_ : a < n) : heap code a ≈ nimber (g a) := ih a ‹_› fun m _ => obeys m (by omega)
  have two {a b} (ha : a < n) (hb : b < n) : heap code a + heap code b ≈ nimber (g a ^^^ g b) :=
    equiv_trans (add_congr (one ha) (one hb)) (nimber_add ..)
  obtain ⟨safe, reaches⟩ := obeys n (Nat.le_refl n)
  suffices mex : HasMex (heap code n).left (g n) from equiv_nimber mex (heap_right ▸ mex)
  refine ⟨fun x mem => ?_, fun v lower => ?_⟩
  · obtain ⟨k, _, ⟨⟨ok, fits, rfl⟩, rfl⟩ | ⟨⟨ok, _⟩, rfl⟩ | ⟨a, _, ⟨ok, _⟩, rfl⟩⟩ := mem_heap_left.1 mem
    · exact ⟨0, fun same => safe (.none ok fits same), equiv_refl _⟩
    · exact ⟨_, fun same => safe (.one k (n - k) ok (by omega) same), one (by omega)⟩
    · exact ⟨_, fun same => safe (.two k a (n - k - a) ok (by omega) same), two ‹_› (by omega)⟩
  · obtain ⟨ok, fits, rfl⟩ | ⟨k, a, ok, _, rfl⟩ | ⟨k, a, b, ok, _, rfl⟩ := reaches v lower
    · exact ⟨0, mem_heap_left.2 ⟨n, by omega, .inl ⟨⟨ok, fits, rfl⟩, rfl⟩⟩, equiv_refl _⟩
    · obtain rfl : a = n - k := by omega
      exact ⟨_, mem_heap_left.2 ⟨k, by omega, .inr (.inl ⟨⟨ok, by omega⟩, rfl⟩)⟩, one (by omega)⟩
    · obtain rfl : b = n - k - a := by omega
      exact ⟨_, mem_heap_left.2 ⟨k, by omega, .inr (.inr ⟨a, by omega, ⟨ok, by omega⟩, rfl⟩)⟩,
        two (by omega) (by omega)⟩

theorem Allows.lt_length {k heaps : Nat} (allowed : Allows code k heaps) : k < code.length :=
  Nat.lt_of_not_le fun past => by simp [Allows, List.getElem?_eq_none past] at allowed

/-- The theorem of Sprague and Grundy, and for Nim that of Bouton. -/
theorem sum_equiv {game : Nat → Game} {heaps : List Nat} (values : ∀ n ∈ heaps, game n ≈ nimber (g n)) :
    (heaps.map game).sum ≈ nimber (heaps.foldr (g · ^^^ ·) 0) := by
  induction heaps with
  | nil => exact equiv_refl _
  | cons n heaps ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 values
    exact equiv_trans (add_congr first (ih rest)) (nimber_add ..)

end Octal
