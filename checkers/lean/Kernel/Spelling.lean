import Kernel.Terms
import Theory.Canonical

/-! Confirms that the expression of a result writes out a canonical form. -/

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
  refine ⟨⟨?_, ?_, List.forall_mem_map.2 fun k m reply mem le => ?_, List.forall_mem_map.2 fun k m reply mem le => ?_⟩, equal⟩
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

/-- Whether a canonical form with these options is an atom. Such a value has only one spelling, and so one digest. -/
private def spellsAtom (terms : Expression) (left right : List Nat) : Bool :=
  let atoms (side : List Nat) := side.mapM fun k => if let some (.literal a) := terms[k]? then some a else none
  match atoms left, atoms right with
  | some [], _ | _, some [] => true
  | some (a :: as), some (b :: bs) =>
    let candidates : List Atom := [{ a with star := as.length + 1 }, { a with ups := 1, star := 1 },
      { a with ups := -1, star := 1 }, { b with ups := b.ups + 1, star := b.star ^^^ 1 },
      { a with ups := a.ups - 1, star := a.star ^^^ 1 }]
    (a.IsNumber && b.IsNumber && !b.le a) || candidates.any fun c => c.left.isPerm (a :: as) && c.right.isPerm (b :: bs)
  | _, _ => false

private def Written (t : Table) (c : Claimed) (i : Nat) : Term → Prop
  | .literal a => a.game ≈ t.game (c.row i)
  | .braces left right => Irreducible t (left.map c.row) (right.map c.row) (c.row i)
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
        exact (exists_canonical _).choose_spec.imp_right (equiv_trans · written)
      · rw [← braces inside term]
        exact Irreducible.canonical written fun k m => ih k (earlier k m) (Nat.lt_trans (earlier k m) inside)
  have last := all (c.terms.size - 1) (by omega)
  refine ⟨_, ⟨last.1, formAt c.terms, nonempty, rfl, fun i inside => ⟨(h i inside).1, ?_⟩⟩, last.2⟩
  have written := (h i inside).2
  cases term : c.terms[i] <;> rw [term] at written <;> try exact written.elim
  · exact equiv_trans written (equiv_symm (all i inside).2)
  · exact braces inside term

/-- Reads the canonical form of the value in row `v`. -/
def readCanonical (t : Table) (v : Nat) : Check t {e : Expression // ∃ K, e.Spells K ∧ K ≈ t.game v} := do
  let c ← Claimed.read
  let ⟨h⟩ ← c.ensureEach (p := Written t c) fun i => fun
    | .literal a => ensureAtom t a (c.row i)
    | .braces left right => do
      let irreducible ← ensureIrreducible (left.map c.row) (right.map c.row) (c.row i)
      if spellsAtom c.terms left right then reject "spelled-atom" s!"term {i} of the result is an atom in braces"
      return irreducible
    | _ => reject "result" s!"term {i} of the result is neither an atom nor braces"
  let ⟨same⟩ ← ensure (c.value = v) "result" "the result is not the value of the claim's term"
  return ⟨c.terms, same ▸ spells h.1 h.2⟩

end Kernel
