import Kernel.Reader
import Kernel.Table

/-! Reads the rows of a table, and finds their bounds and the options of atoms. `validAt` then confirms all this. -/

namespace Kernel

/-- Denominators have at most this many bits. -/
def maxExponent := 400000

/-- The options of larger nimbers are never listed. -/
def maxListedNimber := 10000

/-- The options of the options of larger nimbers are not listed, since they grow with the square. -/
def maxNestedNimber := 1000

/-- A thermograph needs every follower. It is drawn for no longer plays, and for no larger nimbers. -/
def maxFollowerDepth := 2000
def maxFollowerNimber := 256

def readAtom (line : Line) : List Nat → Reader Atom
  | [numerator, exponent, ups, star] => do
    if exponent > maxExponent then giveUp "number_bits" s!"a denominator has more than {maxExponent} bits"
    let atom : Atom := ⟨signed numerator, exponent, signed ups, star⟩
    if exponent > 0 ∧ atom.numerator % 2 = 0 then reject "spelling" "a fraction is not in lowest terms"
    return atom
  | _ => line.malformed

private def readRow (line : Line) : Reader Row := do
  if line.tag == "atom" then return { Row.zero with atom := some (← readAtom line line.numbers) }
  let some (left, right) := twoLists line.numbers | line.malformed
  return ⟨none, true, left, right, 0, 0⟩

private def withBounds (e : Nat) (rows : Array Row) (row : Row) : Row :=
  match row.atom with
  | some a => { row with lower := a.lower e, upper := a.upper e }
  | none => { row with
      lower := (row.right.map fun k => (rowAt rows k).upper).min?.getD 0 - 1
      upper := (row.left.map fun k => (rowAt rows k).lower).max?.getD 0 + 1 }

/-- The longest chain of options through rows that are not atoms. -/
private def height (rows : Array Row) : Nat :=
  let heights := rows.foldl (init := #[]) fun heights row =>
    let highest (options : List Nat) := options.foldl (fun most k => max most (heights.getD k 0 + 1)) 0
    heights.push (max (highest row.left) (highest row.right))
  heights.foldl max 0

private abbrev Listing := StateM (Array Row × Std.HashMap Atom Nat)

/-- The row of an atom, which is added if it is new. -/
private def enter (e : Nat) (a : Atom) : Listing Nat := fun (rows, atoms) =>
  let a := a.lowest
  match atoms[a]? with
  | some i => (i, rows, atoms)
  | none => (rows.size, rows.push (withBounds e #[] { Row.zero with atom := some a }), atoms.insert a rows.size)

/-- Lists the options of the atoms among the rows from `start` on that are wanted. -/
private def listOptions (e start : Nat) (wanted : Atom → Bool) : Listing Unit := do
  for i in [start:(← get).1.size] do
    let some a := (rowAt (← get).1 i).atom | continue
    if wanted a then
      let (left, right) := (← a.left.mapM (enter e), ← a.right.mapM (enter e))
      modify fun (rows, atoms) => (rows.modify i ({ · with listed := true, left, right }), atoms)

/-- Every atom of the file gets its options. Bounds settle each comparison with a number. A comparison of another atom
with a form descends in both by turns, so the height of the forms limits the further options that it can need. -/
private def listAtoms (e height : Nat) : Listing Nat := do
  let zeroRow ← enter e (.ofInt 0)
  let mut start := (← get).1.size
  listOptions e 0 fun a => a.ups != 0 || a.star ≤ maxListedNimber
  for _ in [0:if height = 0 then 0 else height + 4] do
    let stop := (← get).1.size
    listOptions e start fun a => a.ups != 0 || 0 < a.star && a.star ≤ maxNestedNimber
    start := stop
  return zeroRow

/-- Lists the options of every atom but the integers, round by round, and then those of the integers. -/
private def listFollowers (e : Nat) : Listing Unit := do
  let isInteger (a : Atom) := a.exponent = 0 && a.ups = 0 && a.star = 0
  let mut start := 0
  for _ in [0:maxFollowerDepth] do
    let stop := (← get).1.size
    listOptions e start fun a => !isInteger a && a.star ≤ maxFollowerNimber
    start := stop
  listOptions e 0 isInteger

/-- With `followers`, or after a line of that name, all followers of the rows get their options, within the limits. -/
def readTable (followers := false) : Reader Table := do
  let followers := followers || (← Reader.lineIf (· == "followers")).isSome
  let read ← foldLines ["atom", "game"] #[] fun rows line => return rows.push (← readRow line)
  let e := read.foldl (fun most row => max most (row.atom.elim 0 (·.exponent))) 0
  let rows := read.foldl (fun rows row => rows.push (withBounds e rows row)) #[]
  let atoms := rows.size.fold (init := {}) fun i _ atoms => (rowAt rows i).atom.elim atoms (atoms.insertIfNew · i)
  let (zeroRow, listing) := listAtoms e (height rows) (rows, atoms)
  let (rows, atoms) := if followers then (listFollowers e listing).2 else listing
  match found : (List.range rows.size).find? (!validAt e rows ·) with
  | some i => reject "value" s!"row {i} is a number written as a game, or has an option that is not an earlier row"
  | none =>
    let ⟨isZero⟩ ← ensure ((rowAt rows zeroRow).atom = some (.ofInt 0)) "value" "no row is zero"
    return ⟨e, rows, by simpa using found, atoms, zeroRow, isZero⟩

end Kernel
