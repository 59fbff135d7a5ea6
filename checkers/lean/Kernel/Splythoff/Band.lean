import Kernel.Splythoff.Cover
import Spec.Splits

/-! Reads a family of splits and a band, and proves that the band gives the column of each row and value. -/

namespace Kernel
open Splythoff

private def inPairs (numbers : List Nat) (before : List (Nat × Nat) := []) : Option (List (Nat × Nat)) :=
  match numbers with
  | [] => some before.reverse
  | [_] => none
  | c :: d :: rest => inPairs rest ((c, d) :: before)

def readSplits : Reader {splits : Splits // SwapInvariant splits.allows} := do
  let line ← Reader.line "splits"
  match line.text, line.numbers with
  | "all", [] => return ⟨.all, fun _ _ => rfl⟩
  | "none", [] => return ⟨.none, fun _ _ => rfl⟩
  | "even", [] => return ⟨.even, fun _ _ => by simp only [Splits.allows, and_comm]⟩
  | "nonempty", [] => return ⟨.nonempty, fun _ _ => by simp only [Splits.allows, and_comm]⟩
  | "random", [seed] =>
    discard <| ensure (seed < 2 ^ 64) "family" "the seed has more than 64 bits"
    return ⟨.random seed, fun _ _ => by simp only [Splits.allows, Nat.min_comm, Nat.max_comm]⟩
  | "mod", modulus :: residues =>
    let some listed := inPairs residues | line.malformed
    if 4096 < listed.length then
      giveUp "splythoff_residues" "this checker does not cover a family with more than 4,096 pairs of residues"
    let places := listed.map fun (c, d) => c * modulus + d
    discard <| ensure (listed ≠ [] ∧ modulus < 2 ^ 32 ∧ residues.all (· < modulus) ∧ places.Pairwise (· < ·)) "family"
      "the family of splits is not in its one spelling"
    let ⟨closed⟩ ← ensure (∀ pair ∈ listed, pair.swap ∈ listed) "swap-invariant" "the family tells the piles apart"
    return ⟨.residues modulus listed, fun _ _ => decide_eq_decide.2 ⟨closed _, closed _⟩⟩
  | _, _ => line.malformed

/-- The columns of the rows, from the changes in the differences of the pairs. They are only a claim so far. -/
def decodePairs (depth lastColumn : Nat) (changes : List Nat) : Except Fault (Array Nat) := do
  discard <| ensure (depth < 2 * changes.length) "incomplete" "the pairs are too few for the rows"
  go changes 0 0 (.replicate (depth + 1) (lastColumn + 1))
where
  /-- A row that is in no pair yet has a column past the last. -/
  unmatched (columns : Array Nat) (x : Nat) : Nat :=
    if h : x < columns.size then if columns[x] ≤ lastColumn then unmatched columns (x + 1) else x else x
  go : (changes : List Nat) → (x difference : Nat) → Array Nat → Except Fault (Array Nat)
    | [], x, _, columns => if depth < x then pure columns else reject "incomplete" s!"row {x} is in no pair"
    | change :: changes, x, difference, columns =>
      let next := difference + signed change
      let y := x + next.toNat
      if depth < x then reject "surplus" "a pair lies beyond the band"
      else if next < 0 then reject "column" s!"the column of row {x} is out of range"
      else if lastColumn < y then giveUp "splythoff_column" s!"the column of row {x} is past {lastColumn}"
      else
        let columns := (columns.setIfInBounds x y).setIfInBounds y x
        go changes (unmatched columns x) next.toNat columns

/-- The claimed columns, by value and then by row. -/
abbrev Columns := Array (Array Nat)

@[inline] def Columns.at (columns : Columns) (x g : Nat) : Nat := (columns.getD g #[]).getD x 0

/-- The values of row `x` from the main diagonal on, by their columns. -/
def Columns.row (columns : Columns) (lastColumn x : Nat) : Index :=
  .of (fun g => x ≤ columns.at x g) (columns.at x) columns.size lastColumn

/-- The index of row `x`, in which no cell is listed for two values. -/
def Columns.Indexes (columns : Columns) (lastColumn x : Nat) (row : Index) : Prop :=
  row = columns.row lastColumn x ∧ ∀ g < columns.size, x ≤ columns.at x g → ¬ row.has (columns.at x g) g

abbrev Columns.Rows (columns : Columns) (lastColumn depth : Nat) :=
  {rows : Array Index // rows.size = depth + 1 ∧ ∀ x (_ : x < rows.size), columns.Indexes lastColumn x rows[x]}

/-- Indexes the rows up to `depth`. The cells of a true row lie close together, so that little `room` is needed. -/
def Columns.rows (columns : Columns) (lastColumn depth room : Nat) (rows : Array Index)
    (done : rows.size ≤ depth + 1 ∧ ∀ x (_ : x < rows.size), columns.Indexes lastColumn x rows[x]) :
    Except Fault (columns.Rows lastColumn depth) :=
  if full : rows.size = depth + 1 then pure ⟨rows, full, done.2⟩ else do
    let x := rows.size
    let row := columns.row lastColumn x
    if room < row.first.size then giveUp "splythoff_spread" "the cells of the rows lie too far apart"
    let ⟨distinct⟩ ← ensure (columns.size.all fun g _ => columns.at x g < x || !row.has (columns.at x g) g) "low"
      s!"a cell of row {x} is listed for two values"
    columns.rows lastColumn depth (room - row.first.size) (rows.push row) ⟨by simp; omega, fun i inside => by
      rw [Array.getElem_push]
      split
      · exact done.2 i _
      obtain rfl : i = x := by rw [Array.size_push] at inside; omega
      refine ⟨rfl, fun g listed past => ?_⟩
      rw [Nat.all_eq_finRange_all, List.all_eq_true] at distinct
      simpa [Nat.not_lt.2 past] using distinct ⟨g, listed⟩ (List.mem_finRange _)⟩
termination_by depth + 1 - rows.size

/-- The lookups for the value `g`, once the lower values are known to be right. -/
def Columns.lookups (columns : Columns) (splits : Splits) (lastColumn depth g : Nat) (listed : g < columns.size)
    (rows : columns.Rows lastColumn depth)
    (lower : ∀ i < g, ∀ x ≤ depth, grundy splits.allows x (columns.at x i) = i) :
    Lookups ⟨splits.allows, depth, fun x => columns.at x g⟩ g :=
  let column x := columns.at x g
  have low {x y} (inside : x ≤ depth) (past : x ≤ y) :
      (rows.1[x]'(by have := rows.2.1; omega)).has y g ↔ grundy splits.allows x y < g := by
    rw [(rows.2.2 _ _).1, Columns.row, Index.has_iff (Nat.le_of_lt listed)]
    refine ⟨fun ⟨i, small, _, found⟩ => by rwa [← found, lower i small x inside], fun small => ?_⟩
    have found := row_injective (lower _ small x inside)
    exact ⟨_, small, by simp [found, past], found⟩
  { columns := .of (fun x => x ≤ column x) column (depth + 1) 0
    differences := .of (fun x => x ≤ column x) (fun x => column x - x) (depth + 1) 0
    sums := .of (fun x => x ≤ column x ∧ splits.allows x (column x)) (fun x => x + column x) (depth + 1) 0
    rows := rows.1
    vertical inside := by simp only [Index.has_iff (Nat.le_succ_of_le inside), decide_eq_true_eq]; rfl
    double inside := by simp only [Index.has_iff (Nat.le_succ_of_le inside), decide_eq_true_eq]; rfl
    split := by intro _ _; simp only [Index.has_iff (Nat.le_refl _), decide_eq_true_eq]; rfl
    size := rows.2.1
    low inside := low inside (Nat.le_add_right ..)
    not_low inside past := mt (low inside past).2 ((rows.2.2 _ _).2 g listed past)
    noSplits := splits = .none
    none same _ _ := of_decide_eq_true same ▸ rfl }

/-- Reads a band with at least these rows and exactly these values. -/
def readBand (splits : Splits) (swap : SwapInvariant splits.allows) (lastRow lastValue : Nat) :
    Reader {column : Nat → Nat → Nat // ∀ x ≤ lastRow, ∀ g ≤ lastValue, splits.Only x g (column x g)} := do
  let line ← Reader.line "band"
  let [depth] := line.numbers | line.malformed
  let ⟨deep⟩ ← ensure (lastRow ≤ depth) "scope" s!"the band ends at row {depth}, and the claim at row {lastRow}"
  if 100000000 < max depth lastValue then giveUp "splythoff_scope" "the band has more than 100,000,000 rows or values"
  let lastColumn := lastValue + 4 * depth + 65540
  let columns : Columns ← foldLines ["pairs"] #[] fun columns line => do
    let value :: changes := line.numbers | line.malformed
    discard <| ensure (value = columns.size) "value-order" s!"the value {value} is out of order"
    return columns.push (← ofExcept (decodePairs depth lastColumn changes))
  let ⟨complete⟩ ← ensure (columns.size = lastValue + 1) "scope" "the listed values are not those of the claim"
  let rows ← ofExcept <| columns.rows lastColumn depth (64 * (depth + 1) * columns.size + 2 ^ 24) #[] (by simp)
  let rec values (g : Nat) (lower : ∀ i < g, ∀ x ≤ depth, grundy splits.allows x (columns.at x i) = i) :
      Except Fault (Proof (∀ i ≤ lastValue, ∀ x ≤ depth, grundy splits.allows x (columns.at x i) = i)) :=
    if inside : g ≤ lastValue then do
      let ⟨right⟩ ← (columns.lookups splits lastColumn depth g (by omega) rows lower).cover 0 0 nofun nofun
      values (g + 1) (Nat.forall_lt_succ_right.2 ⟨lower, fun _ => Listing.grundy_column (l := ⟨_, _, _⟩) swap right⟩)
    else pure ⟨fun i _ => lower i (by omega)⟩
  termination_by lastValue + 1 - g
  let ⟨right⟩ ← ofExcept (values 0 nofun)
  return ⟨columns.at, fun x _ g small z => by
    have value := right g small x (by omega)
    rw [grundy_symm swap z x, and_self]
    exact ⟨fun same => row_injective (same.trans value.symm), (· ▸ value)⟩⟩

end Kernel
