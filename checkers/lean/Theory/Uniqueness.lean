import Spec.Statement
import Theory.Rules.Worth
import Theory.Thermographs

/-! An expression has only one value, and a value only one digest. So two true results for one claim have one hash. -/

open Game

private theorem Applies.unique {o o' : String} {xs ys : List Game} {G H : Game} (g : Applies o xs G)
    (h : Applies o' ys H) (operator : o = o') (same : ∀ i, xs.getD i 0 ≈ ys.getD i 0) : G ≈ H := by
  have count {N N' : Game} {n n' : Int} (e : N ≈ N') (x : N ≈ number n 0) (y : N' ≈ number n' 0) : n = n' := by
    have := equiv_trans (equiv_symm x) (equiv_trans e y)
    exact Int.le_antisymm (number_le_iff.1 this.1) (number_le_iff.1 this.2)
  have pair {G H : Game} (e : G ≈ H) : (⟨[0], [G]⟩ : Game) ≈ ⟨[0], [H]⟩ :=
    equiv_of_options (.cons (equiv_refl 0) .nil) (.cons e .nil)
  cases g <;> cases h <;> simp at operator
  · exact same 0
  · exact neg_congr (same 0)
  next x _ _ _ y => exact count (same 0) x y ▸ times_congr _ (same 1)
  · exact pair (pair (neg_congr (same 0)))
  · exact neg_congr (pair (pair (neg_congr (same 0))))
  next x _ _ y => exact Int.ofNat_inj.1 (count (same 0) x y) ▸ equiv_refl _
  next n x _ n' y => exact (show n = n' by have := count (same 0) x y; omega) ▸ equiv_refl _
  next g x _ _ _ _ h y =>
    have ⟨equal, walls⟩ := g.unique h (same 0)
    exact number_congr (by rw [← x, ← y, ← equal, (walls _ g.temperature_ge).1])
  next g x _ _ _ _ h y => exact number_congr (by rw [← x, ← y, (g.unique h (same 0)).1])

private theorem Term.Means.unique {rules : String} {p q : Nat → Game} {G H : Game} {term : Term}
    (g : term.Means rules p G) (h : term.Means rules q H) (same : ∀ k ∈ term.parts, p k ≈ q k) : G ≈ H := by
  have via {X Y : Game} (g : X ≈ G) (h : Y ≈ H) (e : X ≈ Y) : G ≈ H := equiv_trans (equiv_symm g) (equiv_trans e h)
  cases term with
  | literal => exact via g h (equiv_refl _)
  | braces =>
    have ⟨l, r⟩ := List.forall_mem_append.1 same
    exact via g h (equiv_of_options (.map l) (.map r))
  | chain summands =>
    refine via g h ?_; clear g h
    induction summands with
    | nil => exact equiv_refl _
    | cons k _ ih => exact add_congr (same k (.head _)) (ih fun k m => same k (.tail _ m))
  | switch => exact via g h (equiv_of_options (.map same) (.map fun k m => neg_congr (same k m)))
  | board => exact Rules.HasValue.unique g h
  | apply _ arguments =>
    have ⟨_, x, g⟩ := g; have ⟨_, y, h⟩ := h
    refine via g h (x.unique y rfl fun i => ?_)
    simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
    cases found : arguments[i]? with
    | none => exact equiv_refl _
    | some k => exact same k (List.mem_of_getElem? found)

/-- All the games that an expression means are equal. -/
theorem Expression.Means.unique {rules : String} {e : Expression} {G H : Game} (g : e.Means rules G)
    (h : e.Means rules H) : G ≈ H := by
  obtain ⟨p, nonempty, rfl, g⟩ := g; obtain ⟨q, _, rfl, h⟩ := h
  suffices ∀ i, i < e.size → p i ≈ q i from this _ (by omega)
  intro i
  induction i using Nat.strongRecOn with
  | _ i ih =>
    exact fun inside => (g i inside).2.unique (h i inside).2 fun k m =>
      ih k ((g i inside).1 k m) (Nat.lt_trans ((g i inside).1 k m) inside)

/-- Each term has a digest, which is made from the digests of the earlier ones. -/
private theorem exists_digests (domain rules : String) (e : Expression) : ∃ digest : Nat → String,
    e.digestIn domain rules = digest (e.size - 1) ∧ ∀ i (_ : i < e.size), ∃ part : Nat → String,
      (∀ k < i, part k = digest k) ∧ digest i = digestOfLines (domain :: e[i].digestLines rules part) := by
  have ⟨size, all⟩ := Array.foldl_induction (as := e) (init := #[])
    (f := fun digests term => digests.push (digestOfLines (domain :: term.digestLines rules (digests[·]!))))
    (fun n (digests : Array String) => digests.size = n ∧ ∀ i (_ : i < e.size), i < n → ∃ part : Nat → String,
      (∀ k < i, part k = digests[k]!) ∧ digests[i]! = digestOfLines (domain :: e[i].digestLines rules part))
    (by simp) fun n digests ⟨size, earlier⟩ => by
      have kept (x : String) (k : Nat) (_ : k < n) : (digests.push x)[k]! = digests[k]! := by grind
      refine ⟨by simp [size], fun i inside lt => ?_⟩
      by_cases last : i = n
      · exact ⟨(digests[·]!), fun k lt => (kept _ k (by omega)).symm, by grind⟩
      · have ⟨part, x, y⟩ := earlier i inside (by omega)
        exact ⟨part, fun k lt => (x k lt).trans (kept _ k (by omega)).symm, (kept _ i (by omega)).trans y⟩
  exact ⟨_, by rw [Expression.digestIn, Array.back!, size], fun i inside => all i inside inside⟩

/-- Two lists with the same values, and no value twice, have the same digests up to their order. -/
private theorem perm_of_sameValues {p q : Nat → Game} {d d' : Nat → String} {xs ys : List Nat}
    (x : xs.Pairwise (¬ p · ≈ p ·)) (y : ys.Pairwise (¬ q · ≈ q ·)) (same : Matched (p · ≈ q ·) xs ys)
    (digests : ∀ i ∈ xs, ∀ j ∈ ys, p i ≈ q j → d i = d' j) : (xs.map d).Perm (ys.map d') := by
  induction xs generalizing ys with
  | nil => rw [List.eq_nil_iff_forall_not_mem (l := ys) |>.2 fun j m => nomatch same.2 j m]; exact .nil
  | cons i xs ih =>
    have ⟨j, mem, e⟩ := same.1 i (.head _)
    have split := List.perm_cons_erase mem
    have y := List.pairwise_cons.1 (split.pairwise y fun ne e => ne (equiv_symm e))
    have x := List.pairwise_cons.1 x
    refine .trans ?_ (split.map d').symm
    rw [List.map_cons, List.map_cons, digests i (.head _) j mem e]
    refine .cons _ (ih x.2 y.2 ⟨fun k m => ?_, fun l m => ?_⟩
      fun k m l n => digests k (.tail _ m) l (List.mem_of_mem_erase n))
    · have ⟨l, n, f⟩ := same.1 k (.tail _ m)
      exact ⟨l, (List.mem_cons.1 (split.mem_iff.1 n)).resolve_left
        fun eq => x.1 k m (equiv_trans e (equiv_symm (eq ▸ f))), f⟩
    · have ⟨k, n, f⟩ := same.2 l (List.mem_of_mem_erase m)
      exact ⟨k, (List.mem_cons.1 n).resolve_left fun eq => y.1 l m (equiv_trans (equiv_symm e) (eq ▸ f)), f⟩

private theorem mergeSort_eq {xs ys : List String} (perm : xs.Perm ys) : xs.mergeSort = ys.mergeSort := by
  have sorted := List.pairwise_mergeSort (le := fun a b : String => a ≤ b)
    (by simpa using fun _ _ _ => String.le_trans) (by simpa using String.le_total)
  exact List.Perm.eq_of_pairwise (by simpa using fun _ _ _ _ => String.le_antisymm) (sorted xs) (sorted ys)
    ((xs.mergeSort_perm _).trans (perm.trans (ys.mergeSort_perm _).symm))

/-- The digest of a canonical form depends on its value alone. -/
theorem Expression.Spells.digest_eq {e f : Expression} {G H : Game} (g : e.Spells G) (h : f.Spells H) (same : G ≈ H) :
    e.valueDigest = f.valueDigest := by
  obtain ⟨cg, p, _, rfl, g⟩ := g; obtain ⟨ch, q, _, rfl, h⟩ := h
  have ⟨d, whole, ds⟩ := exists_digests "gameproof.value.v1" "" e
  have ⟨d', whole', ds'⟩ := exists_digests "gameproof.value.v1" "" f
  suffices ∀ i j, i < e.size → j < f.size → (p i).Canonical → (q j).Canonical → p i ≈ q j → d i = d' j from
    whole.trans ((this _ _ (by omega) (by omega) cg ch same).trans whole'.symm)
  intro i
  induction i using Nat.strongRecOn with
  | _ i ih =>
    intro j hi hj cg ch same
    have ⟨earlier, g⟩ := g i hi; have ⟨earlier', h⟩ := h j hj
    have ⟨part, parts, digest⟩ := ds i hi; have ⟨part', parts', digest'⟩ := ds' j hj
    rw [digest, digest']
    generalize e[i] = s at earlier g; generalize f[j] = t at earlier' h
    cases s <;> cases t <;> first | exact g.elim | exact h.elim | skip
    · rw [Atom.eq_of_equiv g.2 h.2 (equiv_trans g.1 (equiv_trans same (equiv_symm h.1)))]; rfl
    · exact (h.2 _ (equiv_trans g.1 same)).elim
    · exact (g.2 _ (equiv_trans h.1 (equiv_symm same))).elim
    next l r l' r' =>
      rw [← g.1] at cg same; rw [← h.1] at ch same
      have side {xs ys : List Nat} (x : xs ⊆ l ++ r) (y : ys ⊆ l' ++ r') (sx : xs.map p ∈ [l.map p, r.map p])
          (sy : ys.map q ∈ [l'.map q, r'.map q]) (same : SameValues (xs.map p) (ys.map q)) :
          (xs.map part).mergeSort = (ys.map part').mergeSort := by
        refine mergeSort_eq (perm_of_sameValues (cg.distinct sx) (ch.distinct sy) same.of_map fun a m b n e => ?_)
        have := earlier a (x m); have := earlier' b (y n)
        rw [parts a ‹_›, parts' b ‹_›]
        exact ih a ‹_› b (by omega) (by omega) (cg.followers _ (List.map_append ▸ List.mem_map_of_mem (x m)))
          (ch.followers _ (List.map_append ▸ List.mem_map_of_mem (y n))) e
      have ⟨left, right⟩ := cg.unique ch same
      simp only [Term.digestLines, side (by simp) (by simp) (by simp) (by simp) left,
        side (by simp) (by simp) (by simp) (by simp) right]

/-- Two true statements about the canonical form of one expression have the same result. -/
theorem Statement.eval_unique {rules : String} {term v w : Expression} (first : (eval rules term v).Holds)
    (second : (eval rules term w).Holds) : (eval rules term v).reading.result = (eval rules term w).reading.result := by
  have ⟨_, g, _, v, x⟩ := first; have ⟨_, h, _, w, y⟩ := second
  simp only [reading, v.digest_eq w (equiv_trans x (equiv_trans (g.unique h) (equiv_symm y)))]
