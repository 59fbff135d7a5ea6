import Theory.Multiples

/-! Every game has a canonical form, and only one. A smallest game of its value is such a form. -/

namespace Game

variable {G H g : Game}

private noncomputable def weight (options : List Game) : Nat := (options.map (sizeOf · + 1)).sum

private theorem sizeOf_eq (G : Game) : sizeOf G = 3 + weight G.left + weight G.right := by
  have (options : List Game) : sizeOf options = 1 + weight options := by
    induction options <;> simp_all [weight]; omega
  cases G; simp [this]; omega

private theorem sizeOf_neg (G : Game) : sizeOf (-G) = sizeOf G := by
  induction G using induction with
  | step G l r =>
    have (options : List Game) (same : ∀ g ∈ options, sizeOf (-g) = sizeOf g) :
        weight (options.map (-·)) = weight options := by
      rw [weight, List.map_map]; exact congrArg _ (List.map_congr_left fun g m => by simp [same g m])
    rw [sizeOf_eq, sizeOf_eq G, neg_left, neg_right, this _ l, this _ r]; omega

private def Smallest (G : Game) : Prop := ∀ H, H ≈ G → sizeOf G ≤ sizeOf H

private theorem Smallest.neg (s : Smallest G) : Smallest (-G) := fun H e => by
  simpa [sizeOf_neg] using s (-H) (by simpa using neg_congr e)

/-- In a smallest game, no Left option can be replaced by lighter ones that keep the value. -/
private theorem Smallest.replace (s : Smallest G) {rest : List Game} (split : G.left.Perm (g :: rest)) (new : List Game)
    (harmless : ∀ x ∈ new, ¬ G ≤ x) (covered : ¬ ⟨new ++ rest, G.right⟩ ≤ g) : sizeOf g < weight new := by
  have e : ⟨new ++ rest, G.right⟩ ≈ G := by
    refine ⟨le_iff.2 ⟨List.forall_mem_append.2 ⟨harmless, fun x m => ?_⟩, fun x m => not_right_le m⟩,
      le_iff.2 ⟨fun x m => ?_, fun x m => not_right_le m⟩⟩
    · exact not_le_left (split.mem_iff.2 (.tail _ m))
    · rcases List.mem_cons.1 (split.mem_iff.1 m) with rfl | m
      · exact covered
      · exact not_le_left (List.mem_append_right _ m)
  have le := s _ e
  have := (split.map (sizeOf · + 1)).sum_nat
  rw [sizeOf_eq G, sizeOf_eq ⟨_, _⟩] at le
  simp [weight] at le this ⊢; omega

private theorem Smallest.left (s : Smallest G) :
    (∀ g ∈ G.left, Smallest g ∧ ∀ reply ∈ g.right, ¬ reply ≤ G) ∧ G.left.Pairwise fun g h => ¬ g ≤ h ∧ ¬ h ≤ g := by
  refine ⟨fun g m => ?_, List.pairwise_iff_forall_sublist.2 fun {g h} sublist => ?_⟩
  · have ⟨rest, split⟩ := (List.singleton_sublist.2 m).exists_perm_append
    refine ⟨fun H e => ?_, fun reply mem le => ?_⟩
    · have := s.replace split [H] (List.forall_mem_singleton.2 fun h => not_le_left m (le_trans h e.1))
        fun h => not_le_left (.head _) (le_trans h e.2)
      simp [weight] at this; omega
    · have := s.replace split reply.left (le_iff.1 le).1 fun h => by
        refine not_right_le mem (le_trans ?_ h)
        exact le_iff.2 ⟨fun x m => not_le_left (List.mem_append_left _ m), (le_iff.1 le).2⟩
      have := sizeOf_right mem; have := sizeOf_eq reply; omega
  · have ⟨rest, split⟩ := sublist.exists_perm_append
    have undominated {g h} (split : G.left.Perm (g :: h :: rest)) : ¬ g ≤ h := fun le =>
      nomatch s.replace split [] (by simp) fun k => not_le_left (.head _) (le_trans k le)
    exact ⟨undominated split, undominated (split.trans (.swap ..))⟩

private theorem Smallest.canonical (s : Smallest G) : G.Canonical := by
  induction G using induction with
  | step G l r =>
    have left := s.left
    have right := s.neg.left
    simp only [neg_left, neg_right, List.forall_mem_map, List.pairwise_map, neg_le_neg_iff] at right
    refine ⟨List.forall_mem_append.2 ⟨fun g m => l g m (left.1 g m).1, fun g m => r g m ?_⟩, ?_,
      fun g m => (left.1 g m).2, fun g m => (right.1 g m).2⟩
    · simpa using (right.1 g m).1.neg
    · simpa using ⟨left.2, right.2.imp And.symm⟩

theorem exists_canonical (G : Game) : ∃ K : Game, K.Canonical ∧ K ≈ G := by
  by_cases s : Smallest G
  · exact ⟨G, s.canonical, equiv_refl G⟩
  · have ⟨H, e, _⟩ : ∃ H, H ≈ G ∧ sizeOf H < sizeOf G := by
      simpa only [Smallest, Classical.not_forall, Nat.not_le, exists_prop] using s
    exact (exists_canonical H).imp fun K k => ⟨k.1, equiv_trans k.2 e⟩
termination_by sizeOf G

/-- Every form of a value offers Left a move that is as good as any canonical one. -/
theorem Canonical.left_le (c : G.Canonical) (e : G ≈ H) (m : g ∈ G.left) : ∃ h ∈ H.left, g ≤ h := by
  obtain ⟨_, _, irreversible, _⟩ := c
  exact (not_le_iff.1 ((le_iff.1 e.1).1 g m)).resolve_right fun ⟨x, mem, le⟩ => irreversible g m x mem (le_trans le e.2)

theorem Canonical.le_right (c : G.Canonical) (e : G ≈ H) (m : g ∈ G.right) : ∃ h ∈ H.right, h ≤ g := by
  obtain ⟨_, _, _, irreversible⟩ := c
  exact (not_le_iff.1 ((le_iff.1 e.2).2 g m)).resolve_left fun ⟨x, mem, le⟩ => irreversible g m x mem (le_trans e.1 le)

theorem Canonical.followers (c : G.Canonical) : ∀ g ∈ G.left ++ G.right, g.Canonical := by cases c; assumption

theorem Canonical.distinct (c : G.Canonical) {p : Nat → Game} {side : List Nat} (s : side.map p ∈ [G.left, G.right]) :
    side.Pairwise (¬ p · ≈ p ·) := by
  obtain ⟨_, undominated, _, _⟩ := c
  exact (List.pairwise_map.1 (undominated _ s)).imp fun k e => k.1 e.1

theorem Matched.of_map {α β γ δ : Type} {R : γ → δ → Prop} {f : α → γ} {g : β → δ} {xs ys}
    (h : Matched R (List.map f xs) (List.map g ys)) : Matched (fun x y => R (f x) (g y)) xs ys := by
  constructor <;> intro a m
  · have ⟨_, n, r⟩ := h.1 _ (List.mem_map_of_mem m); obtain ⟨b, k, rfl⟩ := List.mem_map.1 n; exact ⟨b, k, r⟩
  · have ⟨_, n, r⟩ := h.2 _ (List.mem_map_of_mem m); obtain ⟨b, k, rfl⟩ := List.mem_map.1 n; exact ⟨b, k, r⟩

/-- Two options of one player in a canonical form are comparable only if they are the same. -/
theorem Canonical.eq_of_le (c : G.Canonical) {side : List Game} (s : side ∈ [G.left, G.right]) {g h : Game}
    (a : g ∈ side) (b : h ∈ side) : g ≤ h → g = h := by
  obtain ⟨_, undominated, _, _⟩ := c
  exact List.Pairwise.forall_of_forall_of_flip (R := fun g h => g ≤ h → g = h) (fun _ _ _ => rfl)
    ((undominated side s).imp fun k le => absurd le k.1) ((undominated side s).imp fun k le => absurd le k.2) a b

/-- Equal canonical forms have equal options, and so by induction differ only in the order of their options. -/
theorem Canonical.unique (c : G.Canonical) (d : H.Canonical) (e : G ≈ H) :
    SameValues G.left H.left ∧ SameValues G.right H.right := by
  have half {G H : Game} (c : G.Canonical) (d : H.Canonical) (e : G ≈ H) :
      (∀ g ∈ G.left, ∃ h ∈ H.left, g ≈ h) ∧ ∀ g ∈ G.right, ∃ h ∈ H.right, g ≈ h := by
    constructor <;> intro g m
    · have ⟨h, n, x⟩ := c.left_le e m; have ⟨k, o, y⟩ := d.left_le (equiv_symm e) n
      exact ⟨h, n, x, c.eq_of_le (.head _) m o (le_trans x y) ▸ y⟩
    · have ⟨h, n, x⟩ := c.le_right e m; have ⟨k, o, y⟩ := d.le_right (equiv_symm e) n
      exact ⟨h, n, c.eq_of_le (.tail _ (.head _)) o m (le_trans y x) ▸ y, x⟩
  have a := half c d e; have b := half d c (equiv_symm e)
  exact ⟨⟨a.1, fun h m => (b.1 h m).imp fun _ k => ⟨k.1, equiv_symm k.2⟩⟩,
    ⟨a.2, fun h m => (b.2 h m).imp fun _ k => ⟨k.1, equiv_symm k.2⟩⟩⟩

end Game
