/-! Short games, as in Conway's *On Numbers and Games*. Each `decreasing_by` only shows that a recursion ends. -/

/-- A short game: the finite lists of Left's options and of Right's. -/
structure Game where
  left : List Game
  right : List Game

inductive Player | left | right
  deriving DecidableEq

namespace Game

/-- `G ≤ H` unless some `Gᴸ ≥ H` or some `Hᴿ ≤ G`. -/
protected def le : Game → Game → Prop
  | ⟨GL, GR⟩, ⟨HL, HR⟩ => (∀ g ∈ GL, ¬ Game.le ⟨HL, HR⟩ g) ∧ (∀ h ∈ HR, ¬ Game.le h ⟨GL, GR⟩)
termination_by G H => sizeOf G + sizeOf H
decreasing_by all_goals have := List.sizeOf_lt_of_mem ‹_›; simp; omega

/-- `-G = {-Gᴿ | -Gᴸ}`. -/
protected def neg : Game → Game
  | ⟨GL, GR⟩ => ⟨GR.map Game.neg, GL.map Game.neg⟩

/-- `G + H = {Gᴸ + H, G + Hᴸ | Gᴿ + H, G + Hᴿ}`. -/
protected def add : Game → Game → Game
  | ⟨GL, GR⟩, ⟨HL, HR⟩ =>
    ⟨GL.map (Game.add · ⟨HL, HR⟩) ++ HL.map (Game.add ⟨GL, GR⟩ ·),
     GR.map (Game.add · ⟨HL, HR⟩) ++ HR.map (Game.add ⟨GL, GR⟩ ·)⟩
termination_by G H => sizeOf G + sizeOf H
decreasing_by all_goals have := List.sizeOf_lt_of_mem ‹_›; simp; omega

instance : Zero Game := ⟨⟨[], []⟩⟩
instance : Neg Game := ⟨Game.neg⟩
instance : Add Game := ⟨Game.add⟩
instance : LE Game := ⟨Game.le⟩
instance : LT Game := ⟨fun G H => G ≤ H ∧ ¬ H ≤ G⟩

/-- `G ≈ H` says that the two games have the same value. Textbooks write `G = H`. -/
instance : HasEquiv Game := ⟨fun G H => G ≤ H ∧ H ≤ G⟩

/-- The player who moves first in `G` wins, when whoever cannot move loses. -/
def WinsFirst (G : Game) : Player → Prop
  | .left => ¬ G ≤ 0
  | .right => ¬ 0 ≤ G

/-- A canonical form has no dominated option and no reversible option, and nor has any of its followers. -/
inductive Canonical : Game → Prop
  | mk {G : Game}
    (followers : ∀ g ∈ G.left ++ G.right, Canonical g)
    (undominated : ∀ side ∈ [G.left, G.right], side.Pairwise fun g h => ¬ g ≤ h ∧ ¬ h ≤ g)
    (irreversible_left : ∀ g ∈ G.left, ∀ reply ∈ g.right, ¬ reply ≤ G)
    (irreversible_right : ∀ g ∈ G.right, ∀ reply ∈ g.left, ¬ G ≤ reply) : Canonical G

end Game
