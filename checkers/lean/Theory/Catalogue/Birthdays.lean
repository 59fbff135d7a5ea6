import Spec.Catalogue
import Theory.Canonical

/-! A canonical form is born no later than any other form of its value, and is all-small if any other is. -/

namespace Game.BornBefore

variable {small : Bool} {n : Nat} {G H K k : Game}

theorem congr (born : BornBefore small n G) (same : H ≈ G) : BornBefore small n H :=
  match n, born with
  | _ + 1, ⟨L, R, form, rest⟩ => ⟨L, R, equiv_trans same form, rest⟩

theorem succ (born : BornBefore small n G) : BornBefore small (n + 1) G := by
  induction n generalizing G with
  | zero => exact born.elim
  | succ n ih =>
    obtain ⟨L, R, form, options, both⟩ := born
    exact ⟨L, R, form, fun g mem => ih (options g mem), both⟩

/-- A move of Left in `K` that is as good as the canonical `k` is `k` itself, or reverses to such a move. -/
private theorem of_left (canonical : K.Canonical) (mem : k ∈ K.left) :
    ∀ n g, BornBefore small n g → k ≤ g → ¬ K ≤ g → BornBefore small n k
  | n + 1, g, born, good, move => by
    have ⟨L, R, form, options, _⟩ := born
    obtain ⟨other, m, le⟩ | ⟨reply, m, le⟩ := not_le_iff.1 (mt (le_trans · form.2) move)
    · have above := le_trans form.1 le
      exact born.congr ⟨good, canonical.eq_of_le (.head _) mem m (le_trans good above) ▸ above⟩
    match n, options reply (List.mem_append_right _ m) with
    | n + 1, ⟨L', R', form', options', _⟩ =>
      have reverses := le_trans form'.2 le
      obtain ⟨next, m', le'⟩ | ⟨answer, m', le'⟩ :=
        not_le_iff.1 (mt (le_trans form'.1) ((le_iff.1 (le_trans good form.1)).2 reply m))
      · exact (of_left canonical mem n next (options' _ (List.mem_append_left _ m')) le'
          ((le_iff.1 reverses).1 next m')).succ.succ
      · obtain ⟨_, _, irreversible, _⟩ := canonical
        exact absurd (le_trans le' reverses) (irreversible k mem answer m')

private theorem of_right (canonical : K.Canonical) (mem : k ∈ K.right) :
    ∀ n g, BornBefore small n g → g ≤ k → ¬ g ≤ K → BornBefore small n k
  | n + 1, g, born, good, move => by
    have ⟨L, R, form, options, _⟩ := born
    obtain ⟨other, m, le⟩ | ⟨reply, m, le⟩ := (not_le_iff.1 (mt (le_trans form.1) move)).symm
    · have below := le_trans le form.2
      exact born.congr ⟨canonical.eq_of_le (.tail _ (.head _)) m mem (le_trans below good) ▸ below, good⟩
    match n, options reply (List.mem_append_left _ m) with
    | n + 1, ⟨L', R', form', options', _⟩ =>
      have reverses := le_trans le form'.1
      obtain ⟨answer, m', le'⟩ | ⟨next, m', le'⟩ :=
        not_le_iff.1 (mt (le_trans · form'.2) ((le_iff.1 (le_trans form.2 good)).1 reply m))
      · obtain ⟨_, _, _, irreversible⟩ := canonical
        exact absurd (le_trans reverses le') (irreversible k mem answer m')
      · exact (of_right canonical mem n next (options' _ (List.mem_append_right _ m')) le'
          ((le_iff.1 reverses).2 next m')).succ.succ

/-- The options of a canonical form are born before its value is. -/
theorem options (born : BornBefore small (n + 1) K) (canonical : K.Canonical) :
    ∀ k ∈ K.left ++ K.right, BornBefore small n k := by
  obtain ⟨L, R, form, options, _⟩ := born
  refine List.forall_mem_append.2 ⟨fun k mem => ?_, fun k mem => ?_⟩
  · obtain ⟨g, m, good⟩ := canonical.left_le form mem
    exact of_left canonical mem n g (options g (List.mem_append_left _ m)) good ((le_iff.1 form.2).1 g m)
  · obtain ⟨g, m, good⟩ := canonical.le_right form mem
    exact of_right canonical mem n g (options g (List.mem_append_right _ m)) good ((le_iff.1 form.1).2 g m)

/-- A game in which only Right can move is 0, or below every all-small game. -/
private theorem above (stuck : K.left = []) (negative : ¬ 0 ≤ K) (born : BornBefore true n G) : K < G := by
  induction n generalizing G with
  | zero => exact born.elim
  | succ n ih =>
    obtain ⟨L, R, form, options, both⟩ := born
    refine ⟨le_trans (le_iff.2 ⟨by simp [stuck], fun g m => (ih (options g (List.mem_append_right _ m))).2⟩) form.2,
      fun le => ?_⟩
    obtain _ | ⟨g, L⟩ := L
    · obtain rfl := (both rfl).1 rfl
      exact negative (le_trans form.2 le)
    · exact (le_iff.1 (le_trans form.2 le)).1 g (.head _) (ih (options g (.head _))).1

private theorem below (stuck : K.right = []) (positive : ¬ K ≤ 0) (born : BornBefore true n G) : G < K := by
  induction n generalizing G with
  | zero => exact born.elim
  | succ n ih =>
    obtain ⟨L, R, form, options, both⟩ := born
    refine ⟨le_trans form.1 (le_iff.2 ⟨fun g m => (ih (options g (List.mem_append_left _ m))).2, by simp [stuck]⟩),
      fun le => ?_⟩
    obtain _ | ⟨g, R⟩ := R
    · obtain rfl := (both rfl).2 rfl
      exact positive (le_trans le form.1)
    · exact (le_iff.1 (le_trans le form.1)).2 g (.head _) (ih (options g (by simp))).1

/-- In the canonical form of an all-small value, both players can move or neither can. -/
theorem both_or_neither (born : BornBefore true n K) (canonical : K.Canonical) : K.left = [] ↔ K.right = [] := by
  constructor <;> intro stuck
  · have zero : K ≈ 0 := ⟨le_iff.2 ⟨by simp [stuck], by simp⟩,
      Classical.byContradiction fun negative => (above stuck negative born).2 (le_refl K)⟩
    exact List.eq_nil_iff_forall_not_mem.2 fun _ m => by simpa using canonical.le_right zero m
  · have zero : K ≈ 0 := ⟨Classical.byContradiction fun positive => (below stuck positive born).2 (le_refl K),
      le_iff.2 ⟨by simp, by simp [stuck]⟩⟩
    exact List.eq_nil_iff_forall_not_mem.2 fun _ m => by simpa using canonical.left_le zero m

end Game.BornBefore
