import Kernel.Reader
import Theory.Rules.Rewrites

/-! Reads the numbers of a line one at a time. Most of a large kernel file is such hints, so they are put in no list. -/

namespace Rules.Hints
open Kernel

/-- The value of the digits from an offset on. -/
def digitsAt (bytes : @& ByteArray) (i value : Nat) : Nat :=
  if h : i < bytes.size then
    if isDigit bytes[i] then digitsAt bytes (i + 1) (10 * value + (bytes[i] - 48).toNat) else value
  else value

def pastDigits (bytes : @& ByteArray) (i : Nat) : Nat := skip bytes isDigit i

def tooFew : Fault := { rule := "syntax", message := "the line has too few numbers" }

@[inline] def number : Reader Nat := fun ⟨bytes, i, line⟩ =>
  let stop := pastDigits bytes (i + 1)
  if byteAt bytes i == 32 && stop != i + 1 then .ok (digitsAt bytes (i + 1) 0) ⟨bytes, stop, line⟩
  else .error tooFew ⟨bytes, i, line⟩

@[inline] def flag : Reader Bool := return (← number) != 0

/-- A set of facts is its two halves. -/
@[inline] def facts : Reader Facts := return ⟨← number, ← number⟩

@[inline] def pair {α : Type} (item : Reader α) : Reader (α × α) := return (← item, ← item)

/-- A count, and then so many items. -/
@[specialize] def list {α : Type} (item : Reader α) : Reader (List α) := do go (← number) []
where @[specialize] go : Nat → List α → Reader (List α)
  | 0, found => pure found.reverse
  | count + 1, found => do go count ((← item) :: found)

/-- The text that ends a line. -/
def text : Reader String := do
  let ⟨bytes, i, _⟩ ← get
  let stop := skip bytes (fun byte => 32 ≤ byte && byte ≤ 126) i
  let ⟨_⟩ ← ensure (byteAt bytes i == 32 && byteAt bytes (i + 1) == 58) "syntax" "the line lacks its text"
  modify ({ · with offset := stop })
  need (String.fromUTF8? (bytes.extract (i + 2) stop)) "syntax" "the text is not in printable ASCII"

/-- The member of an array at a place that was read. -/
@[inline] def member {α : Type} (array : Array α) (place : Nat) (what : String) : Reader α :=
  if inside : place < array.size then pure array[place] else reject "reference" s!"there is no {what} {place}"

/-- Takes the tag of the next line, if it is one of these. -/
def tag (tags : @& List String) : Reader (Option String) := fun ⟨bytes, i, line⟩ =>
  let stop := skip bytes (fun byte => 97 ≤ byte && byte ≤ 122) i
  match (String.fromUTF8? (bytes.extract i stop)).filter tags.contains with
  | some tag => .ok (some tag) ⟨bytes, stop, line + 1⟩
  | none => .ok none ⟨bytes, i, line⟩

def endOfLine : Reader Unit := fun ⟨bytes, i, line⟩ =>
  if byteAt bytes i == 10 then .ok () ⟨bytes, i + 1, line⟩
  else .error { rule := "syntax", message := "the line does not end after its fields" } ⟨bytes, i, line⟩

/-- The fields of the next line, which must have this tag. -/
def line {α : Type} (name : String) (fields : Reader α) : Reader α := do
  discard (need (← tag [name]) "order" s!"a line `{name}` must stand next")
  fields <* endOfLine

/-- Takes a step for each of the next lines that has one of these tags. The step reads the rest of its line. -/
@[specialize] def fold {m : Type → Type} [Monad m] [MonadLiftT Reader m] {σ : Type}
    (tags : List String) (start : σ) (step : σ → String → m σ) : m σ := do
  go (← (get : Reader Cursor)).bytes.size start
where
  /-- A file has no more lines than bytes. -/
  @[specialize] go : Nat → σ → m σ
    | 0, state => pure state
    | lines + 1, state => do
      let some name ← tag tags | pure state
      go lines (← step state name)

/-- The fields of each of the next lines that have this tag. -/
def lines {α : Type} (name : String) (fields : Reader α) : Reader (List α) :=
  Array.toList <$> fold [name] #[] fun all _ => all.push <$> fields <* endOfLine

end Rules.Hints
