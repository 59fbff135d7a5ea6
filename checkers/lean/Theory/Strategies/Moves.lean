import Theory.Multiples

/-! Who wins a sum, from the moves in its summands. Left is always to move. -/

namespace Game

variable {G H S rest l : Game} {won : Bool}

/-- Left, moving first, wins the game or loses it. -/
def Is (G : Game) (won : Bool) : Prop := ¬ G ≤ 0 ↔ won

@[simp] theorem is_lost : G.Is false ↔ G ≤ 0 := by simp [Is]
@[simp] theorem is_won : G.Is true ↔ ¬ G ≤ 0 := by simp [Is]

theorem neg_le_zero : -G ≤ 0 ↔ 0 ≤ G := by simpa using neg_le_neg_iff 0 G

theorem Is.congr (is : G.Is won) (e : G ≈ H) : H.Is won := by rwa [Is, ← le_congr e (equiv_refl 0)]

/-- The player who is to win does no better in `G` than in `H`. -/
def Harder (won : Bool) (G H : Game) : Prop := if won then G ≤ H else H ≤ G

theorem Is.of_harder (is : (rest + G).Is won) (harder : Harder won G H) : (rest + H).Is won := by
  cases won
  · exact is_lost.2 (le_trans (add_le_add (le_refl _) harder) (is_lost.1 is))
  · exact is_won.2 fun h => is_won.1 is (le_trans (add_le_add (le_refl _) harder) h)

theorem Is.of_difference (is : G.Is won) (harder : Harder won 0 (S + -G)) : S.Is won := by
  have same : G + (S + -G) ≈ S :=
    equiv_trans (add_congr_right (add_comm ..)) (by simpa [← add_assoc] using add_congr_left (K := S) (add_neg_self G))
  exact ((show (G + 0).Is won by simpa).of_harder harder).congr same

theorem won_of_move (sum : S ≈ rest + G) (option : ¬ G ≤ l) (wins : 0 ≤ rest + l) : S.Is true :=
  is_won.2 fun h => option ((add_le_add_iff_left ..).1 (le_trans sum.2 (le_trans h wins)))

/-- In the sum `S`, no move of Left in the summand `G` wins. -/
def Refuted (G S : Game) : Prop := ∃ form, G ≈ form ∧ ∀ l ∈ form.left, ¬ G ≤ l + S

theorem refuted_of_moves {form : Game} (sum : S ≈ rest + G) (same : G ≈ form)
    (moves : ∀ l ∈ form.left, ¬ 0 ≤ rest + l) : Refuted G S :=
  ⟨form, same, fun l m h => moves l m <| (add_le_add_iff_right _ _ G).1 <| by
    rw [zero_add]
    exact le_trans h (le_trans (add_congr_right sum).1 (add_assoc .. ▸ add_congr_left (add_comm l rest)).1)⟩

theorem Refuted.add (g : Refuted G S) (h : Refuted H S) : Refuted (G + H) S := by
  have ⟨A, a, g⟩ := g
  have ⟨B, b, h⟩ := h
  refine ⟨A + B, add_congr a b, forall_add_left.2 ⟨fun l m le => g l m ?_, fun l m le => h l m ?_⟩⟩
  · exact (add_le_add_iff_right _ _ H).1 (le_trans le (le_trans (add_right_comm l B S).1 (add_congr_right b).2))
  · exact (add_le_add_iff_left _ _ G).1 (le_trans le (add_assoc A l S ▸ (add_congr_left a).2))

theorem refuted_sum {summands : List Game} (each : ∀ G ∈ summands, Refuted G S) : Refuted summands.sum S := by
  induction summands with
  | nil => exact ⟨0, equiv_refl _, by simp⟩
  | cons G _ ih => exact (each G List.mem_cons_self).add (ih fun G m => each G (List.mem_cons_of_mem _ m))

theorem Refuted.lost (refuted : Refuted S S) : S.Is false :=
  let ⟨_, same, moves⟩ := refuted
  is_lost.2 (le_trans same.1 (le_iff.2 ⟨fun l m h => moves l m (by simpa using add_le_add h (le_refl S)), by simp⟩))

theorem sum_erase {α : Type} [BEq α] [LawfulBEq α] (game : α → Game) {x : α} {xs : List α} (m : x ∈ xs) :
    (xs.map game).sum ≈ ((xs.erase x).map game).sum + game x := by
  induction xs with
  | nil => cases m
  | cons y ys ih =>
    by_cases same : y = x
    · simpa [same] using add_comm ..
    · simpa [List.erase_cons, same, add_assoc] using add_congr_right (ih (by simpa [Ne.symm same] using m))

end Game
