import Spec.Thermographs
import Theory.AtomForms

/-! A value has only one thermograph. -/

namespace Game

/-- In the canonical form of an integer, one player has no move. -/
private theorem one_sided {K : Game} {n : Int} (canonical : K.Canonical) (same : K ≈ number n 0) {l r : Game}
    (left : l ∈ K.left) (right : r ∈ K.right) : False := by
  have form := equiv_trans same (number_form n 0)
  have ⟨_, l, _⟩ := canonical.left_le form left
  have ⟨_, r, _⟩ := canonical.le_right form right
  simp [numberLeft, numberRight] at l r
  grind

/-- Matched lists have the same best score. -/
private theorem best_eq {α : Type} {le : Rat → Rat → Prop} {R : α → α → Prop} {xs ys : List α} {f g : α → Rat}
    {x y : Rat} (antisymm : ∀ {x y}, le x y → le y x → x = y) (matched : Matched R xs ys)
    (same : ∀ a ∈ xs, ∀ b ∈ ys, R a b → f a = g b) : (∃ a ∈ xs, f a = x) → (∀ a ∈ xs, le (f a) x) →
    (∃ b ∈ ys, g b = y) → (∀ b ∈ ys, le (g b) y) → x = y := by
  rintro ⟨a, am, rfl⟩ first ⟨b, bm, rfl⟩ second
  have ⟨c, cm, ac⟩ := matched.1 a am; have ⟨d, dm, db⟩ := matched.2 b bm
  exact antisymm (same a am c cm ac ▸ second c cm) (same d dm b bm db ▸ first d dm)

/-- Pairs of walls that agree until one pair meets, meet at the same time. -/
private theorem first_meeting {l r l' r' : Rat → Rat} {T T' : Rat}
    (meet : -1 ≤ T ∧ l T = r T ∧ ∀ t ≥ -1, t < T → l t ≠ r t)
    (meet' : -1 ≤ T' ∧ l' T' = r' T' ∧ ∀ t ≥ -1, t < T' → l' t ≠ r' t)
    (agree : ∀ t ≥ -1, min t T = min t T' → l t = l' t ∧ r t = r' t) : T = T' := by
  have := agree T meet.1; have := agree T' meet'.1
  have := meet.2.2 T' meet'.1; have := meet'.2.2 T meet.1
  grind only [= Rat.min_def]

theorem HasThermograph.unique {G H : Game} {v w : Thermograph} (g : HasThermograph G v) (h : HasThermograph H w)
    (same : G ≈ H) : v.temperature = w.temperature ∧ ∀ t ≥ -1, v.left t = w.left t ∧ v.right t = w.right t := by
  induction g generalizing H w with
  | integer n g =>
    cases h with
    | integer m h =>
      have := equiv_trans (equiv_symm g) (equiv_trans same h)
      simp [Int.le_antisymm (number_le_iff.1 this.1) (number_le_iff.1 this.2)]
    | scaffolds L R form _ walls =>
      have ⟨⟨_, l, _⟩, _, ⟨_, r, _⟩, _⟩ := walls (-1) Rat.le_refl _ rfl
      exact (one_sided form.1 (equiv_trans form.2 (equiv_trans (equiv_symm same) g))
        (List.mem_map_of_mem l) (List.mem_map_of_mem r)).elim
  | @scaffolds G left right T L R form _ walls meet ih =>
    cases h with
    | integer m h =>
      have ⟨⟨_, l, _⟩, _, ⟨_, r, _⟩, _⟩ := walls (-1) Rat.le_refl _ rfl
      exact (one_sided form.1 (equiv_trans form.2 (equiv_trans same h))
        (List.mem_map_of_mem l) (List.mem_map_of_mem r)).elim
    | @scaffolds _ left' right' T' L' R' form' options' walls' meet' =>
      have ⟨l, r⟩ := form.1.unique form'.1 (equiv_trans form.2 (equiv_trans same (equiv_symm form'.2)))
      have agree (t : Rat) (after : -1 ≤ t) (cut : min t T = min t T') : left t = left' t ∧ right t = right' t := by
        have options {g h} (m : g ∈ L ++ R) (n : h ∈ L' ++ R') (e : g.1 ≈ h.1) :=
          (ih g m (options' h n) e).2 (min t T) (Std.le_min_iff.2 ⟨after, meet.1⟩)
        have ⟨best_left, all_left, best_right, all_right⟩ := walls t after _ rfl
        have ⟨best_left', all_left', best_right', all_right'⟩ := walls' t after _ cut
        exact ⟨best_eq Rat.le_antisymm l.of_map (fun _ m _ n e => by rw [(options (by simp [m]) (by simp [n]) e).2])
            best_left all_left best_left' all_left',
          best_eq (le := (· ≥ ·)) (fun x y => Rat.le_antisymm y x) r.of_map
            (fun _ m _ n e => by rw [(options (by simp [m]) (by simp [n]) e).1])
            best_right all_right best_right' all_right'⟩
      obtain rfl : T = T' := first_meeting meet meet' agree
      exact ⟨rfl, fun t after => agree t after rfl⟩

theorem HasThermograph.temperature_ge {G : Game} {w : Thermograph} : HasThermograph G w → -1 ≤ w.temperature
  | .integer .. => Rat.le_refl
  | .scaffolds _ _ _ _ _ meet => meet.1

/-- Equal fractions are equal games. -/
theorem number_congr {k l : Int} {e f : Nat} (same : mkRat k (2 ^ e) = mkRat l (2 ^ f)) : number k e ≈ number l f := by
  rw [Rat.mkRat_eq_iff (by simp) (by simp)] at same
  refine equiv_trans (equiv_symm (number_rescale k e f)) (equiv_trans (equiv_of_eq ?_) (number_rescale l f e))
  rw [Nat.add_comm]; congr 1

end Game
