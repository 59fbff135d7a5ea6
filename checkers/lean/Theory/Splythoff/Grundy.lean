import Theory.Statements.Splythoff
import Theory.Mex

/-! The Grundy values of Splythoff are symmetric, and none is repeated in a row, a column or a diagonal. -/

namespace Splythoff

variable {allowed : Nat → Nat → Bool} {x y z c d g : Nat}

theorem Move.sum_lt (move : Move allowed x y c d) : c + d < x + y := by omega

theorem Move.swap (swap : SwapInvariant allowed) : Move allowed x y c d → Move allowed y x d c
  | .inl _ | .inr (.inl _) => .imp_right .inl (by omega)
  | .inr (.inr (.inl _)) => .inr (.inr (.inl (by omega)))
  | .inr (.inr (.inr ⟨hx, hy, _, ok⟩)) => .inr (.inr (.inr ⟨hy, hx, by omega, swap c d ▸ ok⟩))

/-- The search for followers in the definition of `grundy` misses none. -/
theorem grundy_eq_mex (allowed x y) : ∃ values, grundy allowed x y = mex values ∧
    ∀ g, g ∈ values ↔ ∃ c d, Move allowed x y c d ∧ grundy allowed c d = g := by
  refine ⟨_, by rw [grundy], fun g => ?_⟩
  simp only [List.mem_flatMap, List.mem_filterMap, List.mem_range, dite_eq_ite, Option.ite_some_none_eq_some]
  exact ⟨fun ⟨c, _, d, _, h⟩ => ⟨c, d, h⟩, fun ⟨c, d, h⟩ =>
    have := h.1.sum_lt
    ⟨c, by omega, d, by omega, h⟩⟩

/-- No move keeps the value. -/
theorem Move.grundy_ne (move : Move allowed x y c d) : grundy allowed c d ≠ grundy allowed x y := fun same =>
  let ⟨values, eq, mem⟩ := grundy_eq_mex allowed x y
  mex_not_mem values ((mem _).2 ⟨c, d, move, same.trans eq⟩)

/-- Every lower value is one move away. -/
theorem exists_move (lower : g < grundy allowed x y) : ∃ c d, Move allowed x y c d ∧ grundy allowed c d = g :=
  let ⟨_, eq, mem⟩ := grundy_eq_mex allowed x y
  (mem g).1 (mem_of_lt_mex (eq ▸ lower))

theorem grundy_symm (swap : SwapInvariant allowed) (x y : Nat) : grundy allowed x y = grundy allowed y x := by
  have not_lt (a b) (_ : a + b = x + y) : ¬ grundy allowed b a < grundy allowed a b := fun lower => by
    obtain ⟨c, d, move, value⟩ := exists_move lower
    have := move.sum_lt
    exact (move.swap swap).grundy_ne ((grundy_symm swap d c).trans value)
  have := not_lt x y rfl
  have := not_lt y x (by omega)
  omega
termination_by x + y
decreasing_by omega

/-- A line of cells, each of which is a follower of the later ones, repeats no value. -/
private theorem line_injective (row column : Nat → Nat)
    (moves : ∀ a b, a < b → Move allowed (row b) (column b) (row a) (column a))
    (same : grundy allowed (row y) (column y) = grundy allowed (row z) (column z)) : y = z :=
  Nat.le_antisymm (Nat.le_of_not_lt fun h => (moves _ _ h).grundy_ne same.symm)
    (Nat.le_of_not_lt fun h => (moves _ _ h).grundy_ne same)

theorem row_injective : grundy allowed x y = grundy allowed x z → y = z :=
  line_injective (fun _ => x) id fun _ _ h => .inr (.inl ⟨rfl, h⟩)

theorem column_injective : grundy allowed y x = grundy allowed z x → y = z :=
  line_injective id (fun _ => x) fun _ _ h => .inl ⟨h, rfl⟩

theorem diagonal_injective : grundy allowed y (y + d) = grundy allowed z (z + d) → y = z :=
  line_injective (·) (· + d) fun _ _ _ => .inr (.inr (.inl (by omega)))

end Splythoff
