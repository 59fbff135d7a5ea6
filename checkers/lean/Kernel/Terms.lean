import Kernel.Operators

/-! Reads an expression, in which each term names the row of its value, and confirms those values. -/

namespace Kernel
open Game

variable {t : Table}

/-- The terms of an expression, and the row that is claimed for each. -/
structure Claimed where
  terms : Expression := #[]
  rows : Array Nat := #[]

def Claimed.row (c : Claimed) (i : Nat) : Nat := c.rows.getD i 0

/-- The row of the whole expression. -/
def Claimed.value (c : Claimed) : Nat := c.row (c.terms.size - 1)

private def readTerm (line : Line) : List Nat → Reader Term := fun fields =>
  match line.tag, fields with
  | "literal", _ => .literal <$> readAtom line fields
  | "braces", _ => (twoLists fields).elim line.malformed fun (left, right) => pure (.braces left right)
  | "chain", _ :: _ :: _ => pure (.chain fields)
  | "switch", _ :: _ => pure (.switch fields)
  | "apply", _ => pure (.apply line.text fields)
  | "board", [] =>
    match line.text.splitOn " " with
    | [ruleset, cells] => pure (.board ruleset cells)
    | _ => line.malformed
  | _, _ => line.malformed

def Claimed.read : Reader Claimed := do
  discard (Reader.line "expression")
  foldLines ["literal", "braces", "chain", "switch", "apply", "board"] {} fun c line => do
    let row :: fields := line.numbers | line.malformed
    return ⟨c.terms.push (← readTerm line fields), c.rows.push row⟩

/-- Runs a check on each term, after making sure that its parts stand before it. -/
@[inline] def Claimed.ensureEach (c : Claimed) {p : Nat → Term → Prop} (check : ∀ i term, Check t (Proof (p i term))) :
    Check t (Proof (0 < c.terms.size ∧
      ∀ i (_ : i < c.terms.size), (∀ k ∈ c.terms[i].parts, k < i) ∧ p i c.terms[i])) := do
  let ⟨nonempty⟩ ← ensure (0 < c.terms.size) "arity" "an expression has no term"
  let ⟨all⟩ ← ensureAll (List.finRange c.terms.size) fun i => do
    let term := c.terms[i]
    let ⟨earlier⟩ ← ensure (term.parts.all (· < i.val)) "reference" s!"a part of term {i} is not an earlier term"
    return ⟨show (∀ k ∈ term.parts, k < i.val) ∧ p i term from ⟨by simpa using earlier, (← check i term).down⟩⟩
  return ⟨nonempty, fun i inside => all ⟨i, inside⟩ (List.mem_finRange _)⟩

/-- The values of the positions that earlier lines have settled. -/
abbrev Positions (t : Table) (rules : String) :=
  ∀ ruleset cells, Except Fault {v // Rules.HasValue rules ruleset cells (t.game v)}

def ensureAtom (t : Table) (a : Atom) (v : Nat) : Check t (Proof (a.game ≈ t.game v)) := do
  let ⟨atom⟩ ← ensure (t.atom? v = some a) "evaluate" s!"row {v} is not the atom {a.words}"
  return ⟨equiv_symm (t.game_atom atom)⟩

/-- Confirms that term `i` has the value in its row, if its parts have theirs. -/
def Claimed.ensureMeans (c : Claimed) {rules : String} (e : Equations t) (positions : Positions t rules) (i : Nat)
    (term : Term) : Check t (Proof (term.Means rules (t.game ∘ c.row) (t.game (c.row i)))) :=
  let isClaimed {p : Nat → Prop} (v : Subtype p) : Check t (Proof (p (c.row i))) := do
    let ⟨same⟩ ← ensure (v.val = c.row i) "evaluate" s!"term {i} does not have the value in row {c.row i}"
    return ⟨same ▸ v.property⟩
  match term with
  | .literal a => ensureAtom t a (c.row i)
  | .braces left right => do
    let ⟨h⟩ ← t.settle (left.map c.row) (right.map c.row) (c.row i) "evaluate"
    return ⟨by simpa only [Term.Means, Table.form, List.map_map] using h⟩
  | .chain summands => do
    let ⟨h⟩ ← isClaimed (← need (e.sumAll? (summands.map c.row)) "missing-step" s!"no line gives a sum in term {i}")
    return ⟨by simpa only [Term.Means, List.map_map] using h⟩
  | .switch options => do
    let right ← need (Values.find? (fun k => e.negative? (c.row k)) options)
      "missing-step" s!"no line gives a negative in term {i}"
    let ⟨h⟩ ← t.settle (options.map c.row) right.val (c.row i) "evaluate"
    return ⟨by
      refine equiv_trans ?_ h
      refine equiv_of_options ?_ right.property
      simp only [Table.form, List.map_map]; exact .map fun _ _ => equiv_refl _⟩
  | .board ruleset cells => do isClaimed (← ofExcept (positions ruleset cells))
  | .apply operator arguments => do
    let ⟨h⟩ ← isClaimed (← e.apply operator (arguments.map c.row))
    return ⟨by simpa only [Term.Means, List.map_map] using h⟩

/-- An expression with the row of its value. -/
structure Evaluated (t : Table) (rules : String) where
  terms : Expression
  value : Nat
  means : terms.Means rules (t.game value)

def Evaluated.read {rules : String} (e : Equations t) (positions : Positions t rules) :
    Check t (Evaluated t rules) := do
  let c ← Claimed.read
  let ⟨h⟩ ← c.ensureEach (c.ensureMeans e positions)
  return ⟨c.terms, c.value, t.game ∘ c.row, h.1, rfl, h.2⟩

end Kernel
