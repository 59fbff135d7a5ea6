import Theory.Order

/-! Sums and negatives respect the order, and obey the laws of an abelian group up to equality of values. -/

namespace Game

variable {G H K G' H' x : Game}

theorem add_left (G H : Game) : (G + H).left = G.left.map (· + H) ++ H.left.map (G + ·) := by
  cases G; cases H; show (Game.add _ _).left = _; rw [Game.add]; rfl

theorem add_right (G H : Game) : (G + H).right = G.right.map (· + H) ++ H.right.map (G + ·) := by
  cases G; cases H; show (Game.add _ _).right = _; rw [Game.add]; rfl

theorem neg_left (G : Game) : (-G).left = G.right.map (-·) := by
  cases G; show (Game.neg _).left = _; rw [Game.neg]; rfl

theorem neg_right (G : Game) : (-G).right = G.left.map (-·) := by
  cases G; show (Game.neg _).right = _; rw [Game.neg]; rfl

theorem mem_add_left : x ∈ (G + H).left ↔ (∃ g ∈ G.left, g + H = x) ∨ (∃ h ∈ H.left, G + h = x) := by
  simp [add_left]

theorem mem_add_right : x ∈ (G + H).right ↔ (∃ g ∈ G.right, g + H = x) ∨ (∃ h ∈ H.right, G + h = x) := by
  simp [add_right]

theorem forall_add_left {P : Game → Prop} :
    (∀ x ∈ (G + H).left, P x) ↔ (∀ g ∈ G.left, P (g + H)) ∧ (∀ h ∈ H.left, P (G + h)) := by
  simp only [add_left, List.forall_mem_append, List.forall_mem_map]

theorem forall_add_right {P : Game → Prop} :
    (∀ x ∈ (G + H).right, P x) ↔ (∀ g ∈ G.right, P (g + H)) ∧ (∀ h ∈ H.right, P (G + h)) := by
  simp only [add_right, List.forall_mem_append, List.forall_mem_map]

theorem left_add (m : x ∈ G.left) (H : Game) : x + H ∈ (G + H).left := mem_add_left.2 (.inl ⟨x, m, rfl⟩)
theorem add_of_left (G : Game) (m : x ∈ H.left) : G + x ∈ (G + H).left := mem_add_left.2 (.inr ⟨x, m, rfl⟩)
theorem right_add (m : x ∈ G.right) (H : Game) : x + H ∈ (G + H).right := mem_add_right.2 (.inl ⟨x, m, rfl⟩)
theorem add_of_right (G : Game) (m : x ∈ H.right) : G + x ∈ (G + H).right := mem_add_right.2 (.inr ⟨x, m, rfl⟩)

theorem ext (l : G.left = H.left) (r : G.right = H.right) : G = H := by cases G; cases H; simp_all

@[simp] theorem add_zero (G : Game) : G + 0 = G := by
  induction G using induction with
  | step G l r => apply ext <;> simp [add_left, add_right, List.map_congr_left l, List.map_congr_left r]

@[simp] theorem zero_add (G : Game) : 0 + G = G := by
  induction G using induction with
  | step G l r => apply ext <;> simp [add_left, add_right, List.map_congr_left l, List.map_congr_left r]

@[simp] theorem neg_zero : -(0 : Game) = 0 := by apply ext <;> simp [neg_left, neg_right]

@[simp] theorem neg_neg (G : Game) : - -G = G := by
  induction G using induction with
  | step G l r =>
    apply ext <;> simp [neg_left, neg_right, Function.comp_def, List.map_congr_left l, List.map_congr_left r]

theorem neg_add (G H : Game) : -(G + H) = -G + -H := by
  apply ext <;> simp only [neg_left, neg_right, add_left, add_right, List.map_append, List.map_map] <;> congr 1
  all_goals refine List.map_congr_left fun x _ => ?_; first | exact neg_add x H | exact neg_add G x
termination_by sizeOf G + sizeOf H
decreasing_by to_options

theorem add_assoc (G H K : Game) : G + H + K = G + (H + K) := by
  apply ext <;> simp only [add_left, add_right, List.map_append, List.map_map, List.append_assoc]
  all_goals
    congr 1
    · exact List.map_congr_left fun x _ => add_assoc x H K
    congr 1
    · exact List.map_congr_left fun x _ => add_assoc G x K
    · exact List.map_congr_left fun x _ => add_assoc G H x
termination_by sizeOf G + sizeOf H + sizeOf K
decreasing_by to_options

theorem add_comm_le (G H : Game) : G + H ≤ H + G :=
  le_of_options
    (forall_add_left.2
      ⟨fun g m => ⟨_, add_of_left H m, add_comm_le g H⟩, fun h m => ⟨_, left_add m G, add_comm_le G h⟩⟩)
    (forall_add_right.2
      ⟨fun h m => ⟨_, add_of_right G m, add_comm_le G h⟩, fun g m => ⟨_, right_add m H, add_comm_le g H⟩⟩)
termination_by sizeOf G + sizeOf H
decreasing_by to_options

theorem add_comm (G H : Game) : G + H ≈ H + G := ⟨add_comm_le G H, add_comm_le H G⟩

theorem add_le_add_iff_right (G H K : Game) : G + K ≤ H + K ↔ G ≤ H := by
  constructor <;> intro h
  · exact le_iff.2 ⟨fun x m k => (le_iff.1 h).1 _ (left_add m K) ((add_le_add_iff_right H x K).2 k),
      fun x m k => (le_iff.1 h).2 _ (right_add m K) ((add_le_add_iff_right x G K).2 k)⟩
  · refine le_iff.2 ⟨forall_add_left.2 ⟨fun x m k => ?_, fun x m k => ?_⟩,
      forall_add_right.2 ⟨fun x m k => ?_, fun x m k => ?_⟩⟩
    · exact (le_iff.1 h).1 x m ((add_le_add_iff_right H x K).1 k)
    · exact (le_iff.1 k).1 _ (add_of_left H m) ((add_le_add_iff_right G H x).2 h)
    · exact (le_iff.1 h).2 x m ((add_le_add_iff_right x G K).1 k)
    · exact (le_iff.1 k).2 _ (add_of_right G m) ((add_le_add_iff_right G H x).2 h)
termination_by sizeOf G + sizeOf H + sizeOf K
decreasing_by to_options

theorem add_le_add_iff_left (G H K : Game) : K + G ≤ K + H ↔ G ≤ H :=
  (le_congr (add_comm K G) (add_comm K H)).trans (add_le_add_iff_right G H K)

theorem add_le_add (g : G ≤ G') (h : H ≤ H') : G + H ≤ G' + H' :=
  le_trans ((add_le_add_iff_right ..).2 g) ((add_le_add_iff_left ..).2 h)

theorem add_congr (g : G ≈ G') (h : H ≈ H') : G + H ≈ G' + H' := ⟨add_le_add g.1 h.1, add_le_add g.2 h.2⟩

theorem neg_le_neg_iff (G H : Game) : -H ≤ -G ↔ G ≤ H := by
  rw [le_iff, le_iff (G := G), neg_left, neg_right, List.forall_mem_map, List.forall_mem_map, and_comm]
  exact and_congr (forall₂_congr fun g _ => not_congr (neg_le_neg_iff H g))
    (forall₂_congr fun h _ => not_congr (neg_le_neg_iff h G))
termination_by sizeOf G + sizeOf H
decreasing_by to_options

theorem neg_congr (e : G ≈ H) : -G ≈ -H := ⟨(neg_le_neg_iff ..).2 e.2, (neg_le_neg_iff ..).2 e.1⟩

/-- The second player wins `G + -G` by copying each move in the other component. -/
theorem add_neg_self (G : Game) : G + -G ≈ 0 := by
  induction G using induction with
  | step G l r =>
    have left {g} (m : g ∈ G.right) : -g ∈ (-G).left := neg_left G ▸ List.mem_map_of_mem m
    have right {g} (m : g ∈ G.left) : -g ∈ (-G).right := neg_right G ▸ List.mem_map_of_mem m
    refine ⟨le_iff.2 ⟨forall_add_left.2 ⟨fun g m k => ?_, ?_⟩, by simp⟩,
      le_iff.2 ⟨by simp, forall_add_right.2 ⟨fun g m k => ?_, ?_⟩⟩⟩
    · exact (le_iff.1 k).2 _ (add_of_right g (right m)) (l g m).1
    · rw [neg_left, List.forall_mem_map]; exact fun g m k => (le_iff.1 k).2 _ (right_add m _) (r g m).1
    · exact (le_iff.1 k).1 _ (add_of_left g (left m)) (r g m).2
    · rw [neg_right, List.forall_mem_map]; exact fun g m k => (le_iff.1 k).1 _ (left_add m _) (l g m).2

end Game
