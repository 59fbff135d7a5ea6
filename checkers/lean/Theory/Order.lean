import Spec.Games

/-! The order of games is a preorder, and games whose options match have the same value. -/

namespace Game

theorem sizeOf_left {G g : Game} (h : g ∈ G.left) : sizeOf g < sizeOf G := by
  cases G; have := List.sizeOf_lt_of_mem h; simp at *; omega

theorem sizeOf_right {G g : Game} (h : g ∈ G.right) : sizeOf g < sizeOf G := by
  cases G; have := List.sizeOf_lt_of_mem h; simp at *; omega

/-- Shows that a recursion ends when it passes to options, and the measure is the sum of the sizes. -/
macro "to_options" : tactic => `(tactic| all_goals (simp_wf; grind only [→ sizeOf_left, → sizeOf_right]))

/-- The options of one player. -/
def options (G : Game) : Player → List Game
  | .left => G.left
  | .right => G.right

/-- Conway induction. -/
theorem induction {P : Game → Prop} (step : ∀ G, (∀ g ∈ G.left, P g) → (∀ g ∈ G.right, P g) → P G) (G : Game) : P G :=
  step G (fun g _ => induction step g) (fun g _ => induction step g)
termination_by sizeOf G
decreasing_by to_options

@[simp] theorem zero_left : (0 : Game).left = [] := rfl
@[simp] theorem zero_right : (0 : Game).right = [] := rfl

variable {G H K G' H' g : Game}

theorem le_iff : G ≤ H ↔ (∀ g ∈ G.left, ¬ H ≤ g) ∧ (∀ h ∈ H.right, ¬ h ≤ G) := by
  cases G; cases H; show Game.le _ _ ↔ _; rw [Game.le]; rfl

theorem not_le_iff : ¬ G ≤ H ↔ (∃ g ∈ G.left, H ≤ g) ∨ (∃ h ∈ H.right, h ≤ G) := by
  rw [le_iff, Classical.not_and_iff_not_or_not]; simp

theorem lt_iff : G < H ↔ G ≤ H ∧ ¬ H ≤ G := Iff.rfl
theorem equiv_iff : G ≈ H ↔ G ≤ H ∧ H ≤ G := Iff.rfl

@[refl] theorem le_refl (G : Game) : G ≤ G := by
  induction G using induction with
  | step G l r => exact le_iff.2 ⟨fun g m h => (le_iff.1 h).1 g m (l g m), fun g m h => (le_iff.1 h).2 g m (r g m)⟩

theorem le_trans {G H K : Game} (a : G ≤ H) (b : H ≤ K) : G ≤ K :=
  le_iff.2 ⟨fun g m h => (le_iff.1 a).1 g m (le_trans b h), fun k m h => (le_iff.1 b).2 k m (le_trans h a)⟩
termination_by sizeOf G + sizeOf H + sizeOf K
decreasing_by to_options

theorem not_le_left (m : g ∈ G.left) : ¬ G ≤ g := (le_iff.1 (le_refl G)).1 g m
theorem not_right_le (m : g ∈ G.right) : ¬ g ≤ G := (le_iff.1 (le_refl G)).2 g m

@[refl] theorem equiv_refl (G : Game) : G ≈ G := ⟨le_refl G, le_refl G⟩
theorem equiv_of_eq (e : G = H) : G ≈ H := e ▸ equiv_refl G
@[symm] theorem equiv_symm (e : G ≈ H) : H ≈ G := ⟨e.2, e.1⟩
theorem equiv_trans (a : G ≈ H) (b : H ≈ K) : G ≈ K := ⟨le_trans a.1 b.1, le_trans b.2 a.2⟩

instance : @Trans Game Game Game (· ≤ ·) (· ≤ ·) (· ≤ ·) := ⟨le_trans⟩
instance : @Trans Game Game Game (· ≈ ·) (· ≈ ·) (· ≈ ·) := ⟨equiv_trans⟩
instance : @Trans Game Game Game (· ≈ ·) (· ≤ ·) (· ≤ ·) := ⟨fun a b => le_trans a.1 b⟩
instance : @Trans Game Game Game (· ≤ ·) (· ≈ ·) (· ≤ ·) := ⟨fun a b => le_trans a b.1⟩

theorem le_congr (g : G ≈ G') (h : H ≈ H') : G ≤ H ↔ G' ≤ H' :=
  ⟨fun k => le_trans g.2 (le_trans k h.1), fun k => le_trans g.1 (le_trans k h.2)⟩

theorem winsFirst_congr (e : G ≈ H) : ∀ player, G.WinsFirst player ↔ H.WinsFirst player
  | .left => not_congr (le_congr e (equiv_refl 0))
  | .right => not_congr (le_congr (equiv_refl 0) e)

/-- `G ≤ H` if Left can do as well in `H` as in `G`, and Right as well in `G` as in `H`. -/
theorem le_of_options (l : ∀ g ∈ G.left, ∃ h ∈ H.left, g ≤ h) (r : ∀ h ∈ H.right, ∃ g ∈ G.right, g ≤ h) : G ≤ H :=
  le_iff.2 ⟨fun g m k => let ⟨_, n, b⟩ := l g m; not_le_left n (le_trans k b),
            fun h m k => let ⟨_, n, b⟩ := r h m; not_right_le n (le_trans b k)⟩

/-- Each member of either list is related to a member of the other. -/
def Matched {α β : Type} (R : α → β → Prop) (xs : List α) (ys : List β) : Prop :=
  (∀ x ∈ xs, ∃ y ∈ ys, R x y) ∧ (∀ y ∈ ys, ∃ x ∈ xs, R x y)

/-- The two lists hold the same values. -/
abbrev SameValues (xs ys : List Game) : Prop := Matched (· ≈ ·) xs ys

/-- The value of a game depends only on the values of its options. -/
theorem equiv_of_options (l : SameValues G.left H.left) (r : SameValues G.right H.right) : G ≈ H :=
  ⟨le_of_options (fun g m => (l.1 g m).imp fun _ e => ⟨e.1, e.2.1⟩) (fun g m => (r.2 g m).imp fun _ e => ⟨e.1, e.2.1⟩),
   le_of_options (fun g m => (l.2 g m).imp fun _ e => ⟨e.1, e.2.2⟩) (fun g m => (r.1 g m).imp fun _ e => ⟨e.1, e.2.2⟩)⟩

/-- Related games are equal, if the options of related games are related in turn. Symmetries and the splitting of a
board into parts both follow from this. -/
theorem bisimulation (R : Game → Game → Prop)
    (step : ∀ G H, R G H → Matched R G.left H.left ∧ Matched R G.right H.right) (related : R G H) : G ≈ H := by
  induction G using induction generalizing H with
  | step G l r =>
    have ⟨a, b⟩ := step G H related
    exact equiv_of_options
      ⟨fun g m => (a.1 g m).imp fun _ e => ⟨e.1, l g m e.2⟩, fun h m => (a.2 h m).imp fun g e => ⟨e.1, l g e.1 e.2⟩⟩
      ⟨fun g m => (b.1 g m).imp fun _ e => ⟨e.1, r g m e.2⟩, fun h m => (b.2 h m).imp fun g e => ⟨e.1, r g e.1 e.2⟩⟩

end Game
