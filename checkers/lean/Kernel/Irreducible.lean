import Kernel.Comparison
import Theory.Canonical

/-! Confirms that a form has no dominated and no reversible option. -/

namespace Kernel
open Game

variable {t : Table}

/-- No option is dominated, and none is reversible through a reply that the table lists. -/
structure Irreducible (t : Table) (left right : List Nat) (v : Nat) : Prop where
  equal : t.form left right ≈ t.game v
  undominated : ∀ side ∈ [left, right], side.Pairwise fun i j => ¬ t.game i ≤ t.game j ∧ ¬ t.game j ≤ t.game i
  left : ∀ i ∈ left, (t.row i).listed ∧ ∀ reply ∈ (t.row i).right, ¬ t.game reply ≤ t.game v
  right : ∀ i ∈ right, (t.row i).listed ∧ ∀ reply ∈ (t.row i).left, ¬ t.game v ≤ t.game reply

private def ensureNotLe (i j : Nat) (rule : String) (v : Nat) : Check t (Proof (¬ t.game i ≤ t.game j)) := do
  let .isFalse h ← t.le i j | reject rule s!"the value in row {v} is written with a {rule} option"
  return ⟨h⟩

private def ensureUndominated (v : Nat) :
    (side : List Nat) → Check t (Proof (side.Pairwise fun i j => ¬ t.game i ≤ t.game j ∧ ¬ t.game j ≤ t.game i))
  | [] => pure ⟨.nil⟩
  | i :: side => do
    let ⟨first⟩ ← ensureAll side fun j =>
      return ⟨And.intro (← ensureNotLe i j "dominated" v).down (← ensureNotLe j i "dominated" v).down⟩
    return ⟨.cons first (← ensureUndominated v side).down⟩

def ensureIrreducible (left right : List Nat) (v : Nat) : Check t (Proof (Irreducible t left right v)) := do
  let listed (i : Nat) : Check t (Proof (t.row i).listed) := if h : (t.row i).listed then pure ⟨h⟩ else unlisted
  let ⟨equal⟩ ← t.settle left right v "result"
  let ⟨undominated⟩ ← ensureAll [left, right] (ensureUndominated v)
  let ⟨l⟩ ← ensureAll left fun i =>
    return ⟨And.intro (← listed i).down (← ensureAll (t.row i).right (ensureNotLe · v "reversible" v)).down⟩
  let ⟨r⟩ ← ensureAll right fun i =>
    return ⟨And.intro (← listed i).down (← ensureAll (t.row i).left (ensureNotLe v · "reversible" v)).down⟩
  return ⟨equal, undominated, l, r⟩

/-- A canonical reply is no better for its player than some listed one, so the listed ones are enough to try. -/
theorem Irreducible.canonical {left right : List Nat} {row : Nat → Nat} {form : Nat → Game} {v : Nat}
    (h : Irreducible t (left.map row) (right.map row) v)
    (parts : ∀ k ∈ left ++ right, (form k).Canonical ∧ form k ≈ t.game (row k)) :
    Canonical ⟨left.map form, right.map form⟩ ∧ ⟨left.map form, right.map form⟩ ≈ t.game v := by
  have ⟨l, r⟩ := List.forall_mem_append.1 parts
  have equal : ⟨left.map form, right.map form⟩ ≈ t.game v := by
    refine equiv_trans (equiv_of_options ?_ ?_) h.equal <;> simp only [Table.form, List.map_map]
    · exact .map fun k m => (l k m).2
    · exact .map fun k m => (r k m).2
  have undominated {side : List Nat} (same : ∀ k ∈ side, (form k).Canonical ∧ form k ≈ t.game (row k))
      (m : side.map row ∈ [left.map row, right.map row]) : (side.map form).Pairwise fun g h => ¬ g ≤ h ∧ ¬ h ≤ g :=
    List.pairwise_map.2 <| (List.pairwise_map.1 (h.undominated _ m)).imp_of_mem fun a b => by
      rw [le_congr (same _ a).2 (same _ b).2, le_congr (same _ b).2 (same _ a).2]; exact id
  refine ⟨⟨?_, ?_, List.forall_mem_map.2 fun k m reply mem le => ?_,
    List.forall_mem_map.2 fun k m reply mem le => ?_⟩, equal⟩
  · rw [← List.map_append, List.forall_mem_map]; exact fun k m => (parts k m).1
  · simpa using ⟨undominated l (by simp), undominated r (by simp)⟩
  · have ⟨listed, replies⟩ := h.left _ (List.mem_map_of_mem m)
    have ⟨_, mem, better⟩ := (l k m).1.le_right (equiv_trans (l k m).2 (t.game_listed listed)) mem
    obtain ⟨j, among, rfl⟩ := List.mem_map.1 mem
    exact replies j among (le_trans better (le_trans le equal.1))
  · have ⟨listed, replies⟩ := h.right _ (List.mem_map_of_mem m)
    have ⟨_, mem, better⟩ := (r k m).1.left_le (equiv_trans (r k m).2 (t.game_listed listed)) mem
    obtain ⟨j, among, rfl⟩ := List.mem_map.1 mem
    exact replies j among (le_trans equal.2 (le_trans le better))

end Kernel
