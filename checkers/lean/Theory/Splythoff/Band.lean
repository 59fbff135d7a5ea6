import Theory.Splythoff.Grundy

/-! The theorem `splythoff-cover`: lists of cells that meet the rules of a band are the cells of their values. -/

namespace Splythoff

/-- A claim that row `x` holds some value in `column x`, for each `x ≤ depth`. Only the cells with `x ≤ column x` are
called listed; the others are their mirror images. -/
structure Listing where
  allowed : Nat → Nat → Bool
  depth : Nat
  column : Nat → Nat

namespace Listing

variable (l : Listing)

/-- A listed cell above row `x` lies in column `z`. -/
def Vertical (x z : Nat) : Prop := ∃ c < x, c ≤ l.column c ∧ l.column c = z

/-- A listed cell above row `x` has the difference `d`. -/
def Double (x d : Nat) : Prop := ∃ c < x, c ≤ l.column c ∧ l.column c - c = d

/-- Row `x` has splits, and an allowed listed cell has the sum `d`. -/
def Split (x d : Nat) : Prop :=
  1 ≤ x ∧ ∃ c < l.depth + 1, (c ≤ l.column c ∧ l.allowed c (l.column c)) ∧ c + l.column c = d

/-- The cell `(x, x + d)` has a listed follower in another row. -/
def Attacks (x d : Nat) : Prop := l.Vertical x (x + d) ∨ l.Double x d ∨ l.Split x d

/-- The rules of a band for the value `g` and the row `x`. -/
inductive Row (g x : Nat) : Prop
  | mirrored (before : l.column x < x) (mirror : l.column (l.column x) = x)
  | listed (d : Nat) (column : l.column x = x + d)
    (single : ¬ l.Vertical x x)
    (safe : ¬ l.Attacks x d)
    (low : ¬ grundy l.allowed x (x + d) < g)
    (dependency : 1 ≤ x → d / 2 ≤ l.depth ∨ ∀ c e, l.allowed c e = false)
    (cover : ∀ e < d, l.Attacks x e ∨ grundy l.allowed x (x + e) < g)

variable {l} {g x y : Nat}

/-- The hypothesis of the induction: the listing is right about the cells whose piles add up to less than `sum`. -/
private def RightBelow (l : Listing) (g sum : Nat) : Prop :=
  ∀ c e, c ≤ l.depth → c ≤ e → c + e < sum → (grundy l.allowed c e = g ↔ l.column c = e)

private theorem ne_of_attacks {d : Nat} (ih : RightBelow l g (x + (x + d))) (inside : x ≤ l.depth)
    (attacks : l.Attacks x d) : grundy l.allowed x (x + d) ≠ g := by
  have follower {c} (_ : c ≤ l.depth) (listed : c ≤ l.column c) (move : Move l.allowed x (x + d) c (l.column c)) :=
    (ih c _ ‹_› listed move.sum_lt).2 rfl ▸ move.grundy_ne.symm
  obtain ⟨c, above, listed, same⟩ | ⟨c, above, listed, _⟩ | ⟨splits, c, _, ⟨listed, ok⟩, _⟩ := attacks
  · exact follower (by omega) listed (.inl ⟨above, same⟩)
  · exact follower (by omega) listed (.inr (.inr (.inl (by omega))))
  · exact follower (by omega) listed (.inr (.inr (.inr ⟨splits, by omega, by omega, ok⟩)))

private theorem listed_of_value (swap : SwapInvariant l.allowed) {d : Nat} (ih : RightBelow l g (x + (x + d)))
    (inside : x ≤ l.depth) (row : l.Row g x) (value : grundy l.allowed x (x + d) = g) : l.column x = x + d := by
  obtain ⟨before, mirror⟩ | ⟨e, column, _, _, _, _, cover⟩ := row
  · have := (ih (l.column x) x (by omega) (by omega) (by omega)).2 mirror
    exact row_injective ((grundy_symm swap ..).trans (this.trans value.symm))
  obtain earlier | rfl | later := Nat.lt_trichotomy e d
  · exact column ▸ row_injective (((ih x _ inside (by omega) (by omega)).2 column).trans value.symm)
  · exact column
  · exact (cover d later).elim (absurd value <| ne_of_attacks ih inside ·) (by omega)

private theorem value_of_listed (swap : SwapInvariant l.allowed) {d : Nat} (ih : RightBelow l g (x + (x + d)))
    (inside : x ≤ l.depth) (row : l.Row g x) (listed : l.column x = x + d) : grundy l.allowed x (x + d) = g := by
  obtain ⟨_, _⟩ | ⟨e, column, single, safe, low, dependency, _⟩ := row
  · omega
  obtain rfl : e = d := by omega
  refine Nat.le_antisymm (Nat.le_of_not_lt fun higher => ?_) (Nat.le_of_not_lt low)
  obtain ⟨a, b, move, value⟩ := exists_move higher
  have smaller := move.sum_lt
  have direct (_ : a ≤ l.depth) (_ : a ≤ b) := (ih a b ‹_› ‹_› smaller).1 value
  have mirrored (_ : b ≤ l.depth) (_ : b ≤ a) := (ih b a ‹_› ‹_› (by omega)).1 ((grundy_symm swap ..).trans value)
  obtain _ | ⟨rfl, _⟩ | _ | ⟨splits, _, _, ok⟩ := move
  · exact safe (.inl ⟨a, by omega⟩)
  · exact single ⟨b, by omega⟩
  · exact safe (.inr (.inl ⟨a, by omega⟩))
  · have near : e / 2 ≤ l.depth := (dependency splits).resolve_right fun none => by simp [none] at ok
    obtain order | order := Nat.le_total a b
    · obtain rfl := direct (by omega) order
      exact safe (.inr (.inr ⟨splits, a, by omega, ⟨order, ok⟩, by omega⟩))
    · obtain rfl := mirrored (by omega) order
      exact safe (.inr (.inr ⟨splits, b, by omega, ⟨order, swap .. ▸ ok⟩, by omega⟩))

theorem grundy_column (swap : SwapInvariant l.allowed) (rows : ∀ x ≤ l.depth, l.Row g x) (inside : x ≤ l.depth) :
    grundy l.allowed x (l.column x) = g := by
  have right (sum) : RightBelow l g sum := by
    induction sum using Nat.strongRecOn with | _ sum ih =>
    intro c e inside order small
    obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le order
    exact ⟨listed_of_value swap (ih _ small) inside (rows c inside),
      value_of_listed swap (ih _ small) inside (rows c inside)⟩
  obtain ⟨before, mirror⟩ | ⟨_, _, _⟩ := rows x inside
  · exact (grundy_symm swap ..).trans ((right _ _ x (by omega) (by omega) (Nat.lt_succ_self _)).2 mirror)
  · exact (right _ x _ inside (by omega) (Nat.lt_succ_self _)).2 rfl

end Listing
end Splythoff
