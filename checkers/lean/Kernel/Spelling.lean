import Kernel.Terms
import Theory.AtomForms

/-! Confirms that the expression of a result writes out a canonical form. -/

namespace Kernel
open Game

variable {t : Table}

private def literalAt (terms : Expression) (k : Nat) : Option Atom :=
  if let some (.literal a) := terms[k]? then some a else none

/-- The options are those of an atom. Braces must not stand for one, so that a value has only one digest. -/
private abbrev SpellsAtom (terms : Expression) (left right : List Nat) : Prop :=
  (∀ k ∈ left ++ right, (literalAt terms k).isSome) ∧
    Atom.AreOptions (left.filterMap (literalAt terms)) (right.filterMap (literalAt terms))

/-- A canonical form that equals an atom is caught, if those of its options that are atoms are written as atoms. -/
private theorem spellsAtom {terms : Expression} {left right : List Nat} {form : Nat → Game} {a : Atom}
    (canonical : Canonical ⟨left.map form, right.map form⟩) (same : a.game ≈ ⟨left.map form, right.map form⟩)
    (parts : ∀ k ∈ left ++ right, ∀ b : Atom, form k ≈ b.game →
      ∃ c, literalAt terms k = some c ∧ c.IsLowest ∧ c.game ≈ b.game) : SpellsAtom terms left right := by
  have side {side : List Nat} {options : List Atom} (within : side ⊆ left ++ right)
      (h : Matched (· ≈ Atom.game ·) (side.map form) options) :
      (∀ k ∈ side, (literalAt terms k).isSome) ∧ (∀ c ∈ side.filterMap (literalAt terms), c.IsLowest) ∧
        Matched (Atom.game · ≈ Atom.game ·) (side.filterMap (literalAt terms)) options := by
    have forth (k) (m : k ∈ side) := (h.1 _ (List.mem_map_of_mem m)).imp fun b e => e.imp_right (parts k (within m) b)
    have each (c) (m : c ∈ side.filterMap (literalAt terms)) : c.IsLowest ∧ ∃ b ∈ options, c.game ≈ b.game := by
      have ⟨k, m, literal⟩ := List.mem_filterMap.1 m
      have ⟨b, option, _, found, lowest, e⟩ := forth k m
      cases literal.symm.trans found; exact ⟨lowest, b, option, e⟩
    refine ⟨by grind, fun c m => (each c m).1, fun c m => (each c m).2, fun b m => ?_⟩
    have ⟨_, n, e⟩ := h.2 b m
    obtain ⟨k, option, rfl⟩ := List.mem_map.1 n
    have ⟨c, literal, _, e⟩ := parts k (within option) b e
    exact ⟨c, List.mem_filterMap.2 ⟨k, option, literal⟩, e⟩
  have options := Atom.canonical_options canonical a.isLowest_lowest (equiv_symm (equiv_trans a.game_lowest same))
  have l := side (side := left) (by simp) options.1; have r := side (side := right) (by simp) options.2
  exact ⟨List.forall_mem_append.2 ⟨l.1, r.1⟩,
    Atom.areOptions a.isLowest_lowest (List.forall_mem_append.2 ⟨l.2.1, r.2.1⟩) l.2.2 r.2.2⟩

private def Written (t : Table) (c : Claimed) (i : Nat) : Term → Prop
  | .literal a => a.game ≈ t.game (c.row i) ∧ a.IsLowest
  | .braces left right => Irreducible t (left.map c.row) (right.map c.row) (c.row i) ∧ ¬ SpellsAtom c.terms left right
  | _ => False

/-- The form that term `i` writes out. -/
private noncomputable def formAt (terms : Expression) (i : Nat) : Game :=
  match terms[i]? with
  | some (.literal a) => (exists_canonical a.game).choose
  | some (.braces left right) =>
    ⟨left.map fun k => if k < i then formAt terms k else 0, right.map fun k => if k < i then formAt terms k else 0⟩
  | _ => 0

private theorem spells {c : Claimed} (nonempty : 0 < c.terms.size)
    (h : ∀ i (_ : i < c.terms.size), (∀ k ∈ c.terms[i].parts, k < i) ∧ Written t c i c.terms[i]) :
    ∃ K, c.terms.Spells K ∧ K ≈ t.game c.value := by
  have braces {i left right} (inside : i < c.terms.size) (term : c.terms[i] = .braces left right) :
      ⟨left.map (formAt c.terms), right.map (formAt c.terms)⟩ = formAt c.terms i := by
    have earlier := (h i inside).1
    rw [term, Term.parts, List.forall_mem_append] at earlier
    conv => rhs; rw [formAt, Array.getElem?_eq_getElem inside, term]
    exact ext (List.map_congr_left fun k m => (if_pos (earlier.1 k m)).symm)
      (List.map_congr_left fun k m => (if_pos (earlier.2 k m)).symm)
  have all (i : Nat) : i < c.terms.size → (formAt c.terms i).Canonical ∧ formAt c.terms i ≈ t.game (c.row i) := by
    induction i using Nat.strongRecOn with
    | _ i ih =>
      intro inside
      have ⟨earlier, written⟩ := h i inside
      cases term : c.terms[i] <;> rw [term] at earlier written <;> try exact written.elim
      · rw [formAt, Array.getElem?_eq_getElem inside, term]
        exact (exists_canonical _).choose_spec.imp_right (equiv_trans · written.1)
      · rw [← braces inside term]
        exact Irreducible.canonical written.1 fun k m => ih k (earlier k m) (Nat.lt_trans (earlier k m) inside)
  have atoms (i : Nat) : i < c.terms.size → ∀ b : Atom, formAt c.terms i ≈ b.game →
      ∃ a, literalAt c.terms i = some a ∧ a.IsLowest ∧ a.game ≈ b.game := by
    induction i using Nat.strongRecOn with
    | _ i ih =>
      intro inside b same
      have ⟨earlier, written⟩ := h i inside
      have ⟨canonical, value⟩ := all i inside
      cases term : c.terms[i] <;> rw [term] at earlier written <;> try exact written.elim
      · exact ⟨_, by simp [literalAt, inside, term], written.2,
          equiv_trans written.1 (equiv_trans (equiv_symm value) same)⟩
      · rw [← braces inside term] at canonical same
        exact written.2.elim <| spellsAtom canonical (equiv_symm same)
          fun k m => ih k (earlier k m) (Nat.lt_trans (earlier k m) inside)
  have last := all (c.terms.size - 1) (by omega)
  refine ⟨_, ⟨last.1, formAt c.terms, nonempty, rfl, fun i inside => ⟨(h i inside).1, ?_⟩⟩, last.2⟩
  have written := (h i inside).2
  cases term : c.terms[i] <;> rw [term] at written <;> try exact written.elim
  · exact ⟨equiv_trans written.1 (equiv_symm (all i inside).2), written.2⟩
  · exact ⟨braces inside term,
      fun b same => by simpa [literalAt, inside, term] using atoms i inside b (equiv_symm same)⟩

/-- Reads the canonical form of the value in row `v`. -/
def readCanonical (t : Table) (v : Nat) : Check t {e : Expression // ∃ K, e.Spells K ∧ K ≈ t.game v} := do
  let c ← Claimed.read
  let ⟨h⟩ ← c.ensureEach (p := Written t c) fun i => fun
    | .literal a => do
      let ⟨lowest⟩ ← ensure a.IsLowest "spelling" "a fraction is not in lowest terms"
      return ⟨(← ensureAtom t a (c.row i)).down, lowest⟩
    | .braces left right => do
      let ⟨irreducible⟩ ← ensureIrreducible (left.map c.row) (right.map c.row) (c.row i)
      let ⟨plain⟩ ← ensure (¬ SpellsAtom c.terms left right) "spelled-atom" s!"term {i} is an atom in braces"
      return ⟨irreducible, plain⟩
    | _ => reject "result" s!"term {i} of the result is neither an atom nor braces"
  let ⟨same⟩ ← ensure (c.value = v) "result" "the result is not the value of the claim's term"
  return ⟨c.terms, same ▸ spells h.1 h.2⟩

end Kernel
