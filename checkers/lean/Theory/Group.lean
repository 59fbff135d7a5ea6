import Theory.Statements.Games
import Theory.Sums

/-! The short games are an ordered abelian group. -/

theorem Game.ordered_group : OrderedGroup where
  le_refl := le_refl
  le_trans _ _ _ := le_trans
  add_le_add _ _ _ _ := add_le_add
  neg_le_neg G H := (neg_le_neg_iff G H).2
  add_assoc G H K := equiv_of_eq (add_assoc G H K)
  add_comm := add_comm
  add_zero G := equiv_of_eq (add_zero G)
  add_neg := add_neg_self
