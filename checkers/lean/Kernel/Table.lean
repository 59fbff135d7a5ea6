import Std.Data.HashMap
import Theory.Bounds

/-! The table of values. Each row is an atom or a form whose options are earlier rows, and knows its bounds. -/

namespace Kernel
open Game

structure Row where
  atom : Option Atom
  /-- Whether the options are given. Those of an atom may be too many, or never needed. -/
  listed : Bool
  left : List Nat
  right : List Nat
  lower : Int
  upper : Int

/-- Past the end of a table, every row is zero. This spares each lemma a condition. -/
def Row.zero : Row := ⟨some (.ofInt 0), false, [], [], 0, 0⟩

@[inline] def rowAt (rows : Array Row) (i : Nat) : Row := rows.getD i .zero

noncomputable def gameAt (rows : Array Row) (i : Nat) : Game :=
  match (rowAt rows i).atom with
  | some a => a.game
  | none => ⟨(rowAt rows i).left.map fun k => if k < i then gameAt rows k else 0,
             (rowAt rows i).right.map fun k => if k < i then gameAt rows k else 0⟩

/-- Whether the rows hold these atoms, in this order. -/
def holdAtoms (rows : Array Row) : List Nat → List Atom → Bool
  | [], [] => true
  | i :: indices, a :: atoms => (rowAt rows i).atom.any (fun b => a.game ≈ b.game) && holdAtoms rows indices atoms
  | _, _ => false

/-- Whether a row's options and bounds are right, where bounds are multiples of `1/2ᵉ`. -/
def validAt (e : Nat) (rows : Array Row) (i : Nat) : Bool :=
  let row := rowAt rows i
  match row.atom with
  | some a => a.exponent ≤ e && row.lower == a.lower e && row.upper == a.upper e &&
      (!row.listed || holdAtoms rows row.left a.left && holdAtoms rows row.right a.right)
  | none => row.lower < row.upper &&
      row.left.all (fun k => k < i && (rowAt rows k).lower < row.upper) &&
      row.right.all (fun k => k < i && row.lower < (rowAt rows k).upper) &&
      row.left.any (fun k => (rowAt rows k).lower + 1 == row.upper) &&
      row.right.any (fun k => (rowAt rows k).upper == row.lower + 1)

structure Table where
  scale : Nat
  rows : Array Row
  valid : ∀ i < rows.size, validAt scale rows i
  /-- The rows of the atoms, by their lowest terms. -/
  atoms : Std.HashMap Atom Nat
  zero : Nat
  atom_zero : (rowAt rows zero).atom = some (.ofInt 0)

namespace Table
variable (t : Table)

@[inline] def row (i : Nat) : Row := rowAt t.rows i

noncomputable def game (i : Nat) : Game := gameAt t.rows i

/-- The game whose options are these rows. -/
noncomputable def form (left right : List Nat) : Game := ⟨left.map t.game, right.map t.game⟩

@[inline] def atom? (i : Nat) : Option Atom := (t.row i).atom

@[inline] def options? (i : Nat) : Option (List Nat × List Nat) :=
  if (t.row i).listed then some ((t.row i).left, (t.row i).right) else none

variable {t} {i : Nat} {a : Atom}

private theorem valid_row (t : Table) (i : Nat) : validAt t.scale t.rows i := by
  by_cases inside : i < t.rows.size
  · exact t.valid i inside
  · simp [validAt, rowAt, inside, Row.zero, Atom.ofInt, Atom.lower, Atom.upper, Atom.scaled]

private theorem game_eq_atom (h : t.atom? i = some a) : t.game i = a.game := by
  rw [game, gameAt, show (rowAt t.rows i).atom = some a from h]

theorem game_atom (h : t.atom? i = some a) : t.game i ≈ a.game := equiv_of_eq (game_eq_atom h)

theorem game_zero (t : Table) : t.game t.zero ≈ 0 := by simpa [Atom.ofInt, Atom.game_number] using game_atom t.atom_zero

private theorem game_eq_form (h : (rowAt t.rows i).atom = none) : t.game i = t.form (t.row i).left (t.row i).right := by
  have valid := t.valid_row i
  simp only [validAt, h, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at valid
  rw [game, gameAt, h, form]
  exact ext (List.map_congr_left fun k m => if_pos (valid.1.1.1.2 k m).1)
    (List.map_congr_left fun k m => if_pos (valid.1.1.2 k m).1)

private theorem same_of_holdAtoms {indices : List Nat} {atoms : List Atom} (h : holdAtoms t.rows indices atoms) :
    SameValues (atoms.map Atom.game) (indices.map t.game) := by
  fun_induction holdAtoms t.rows indices atoms with
  | case1 => exact .nil
  | case2 i _ a _ ih =>
    simp only [Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq] at h
    have ⟨⟨b, atom, e⟩, rest⟩ := h
    exact .cons (game_eq_atom (t := t) atom ▸ e) (ih rest)
  | case3 => cases h

theorem game_listed (listed : (t.row i).listed) : t.game i ≈ t.form (t.row i).left (t.row i).right := by
  cases h : (rowAt t.rows i).atom with
  | none => exact equiv_of_eq (game_eq_form h)
  | some a =>
    have valid := t.valid_row i
    simp only [validAt, h, show (rowAt t.rows i).listed from listed, Bool.not_true, Bool.false_or,
      Bool.and_eq_true] at valid
    rw [game_eq_atom h]
    exact equiv_trans a.game_form (equiv_of_options (same_of_holdAtoms valid.2.1) (same_of_holdAtoms valid.2.2))

theorem game_options {left right : List Nat} (h : t.options? i = some (left, right)) :
    t.game i ≈ t.form left right := by
  unfold options? at h; split at h <;> cases h; exact game_listed ‹_›

theorem bounds (t : Table) (i : Nat) : Bounds (t.game i) t.scale (t.row i).lower (t.row i).upper := by
  induction i using Nat.strongRecOn with
  | _ i ih =>
    have valid := t.valid_row i
    cases h : (rowAt t.rows i).atom <;>
      simp only [validAt, h, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, decide_eq_true_eq,
        beq_iff_eq] at valid
    · have ⟨⟨⟨⟨apart, left⟩, right⟩, l, lm, highest⟩, r, rm, lowest⟩ := valid
      rw [game_eq_form h]
      refine bounds_of_options apart (fun k => ?_) (fun k => ?_) <;> simp only [form, List.forall_mem_map, row] at ih ⊢
      · refine ⟨fun all => ?_, fun _ j m => ?_⟩
        · have := mt ((ih l (left l lm).1).number_le k).2 (all l lm); omega
        · have := left j m; rw [(ih j this.1).number_le]; omega
      · refine ⟨fun all => ?_, fun _ j m => ?_⟩
        · have := mt ((ih r (right r rm).1).le_number k).2 (all r rm); omega
        · have := right j m; rw [(ih j this.1).le_number]; omega
    · rw [game_eq_atom h, row, valid.1.1.2, valid.1.2]; exact Atom.bounds _ valid.1.1.1

/-- The row of an atom, if it has one. -/
def rowOf? (t : Table) (a : Atom) : Option {i // t.game i ≈ a.game} := do
  let i ← t.atoms[a.lowest]?
  if h : t.atom? i = some a.lowest then some ⟨i, equiv_trans (game_atom h) a.game_lowest⟩ else none

end Table

/-- A row, with the proof that it is the value of `G`. -/
abbrev Value (t : Table) (G : Game) := {v : Nat // G ≈ t.game v}

end Kernel
