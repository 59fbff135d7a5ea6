/-! Reads a kernel file line by line. Nothing here needs a proof: whatever is read is only a hint. -/

namespace Kernel

/-- Why a file was not accepted. -/
structure Fault where
  /-- The rule that is broken, or the limit or unknown name at which the checker gave up. -/
  rule : String
  message : String
  gaveUp : Bool := false
  line : Nat := 0

/-- A line: a word, then natural numbers, and then perhaps a colon and a text. One space stands before each. -/
structure Line where
  tag : String
  numbers : List Nat
  text : String

/-- A place in a file. -/
structure Cursor where
  bytes : ByteArray
  offset : Nat := 0
  /-- The number of the line that was read last. -/
  line : Nat := 0

abbrev Reader := EStateM Fault Cursor

/-- A proof as a value, so that a check can return it. It is erased from the compiled program. -/
abbrev Proof (p : Prop) := PLift p

section
variable {m : Type → Type} [Monad m] [MonadExcept Fault m] {α : Type}

@[inline] def reject (rule message : String) : m α := throw { rule, message }

@[inline] def giveUp (rule message : String) : m α := throw { rule, message, gaveUp := true }

/-- Decides a condition, and rejects the file unless it holds. -/
@[macro_inline] def ensure (p : Prop) [Decidable p] (rule message : String) : m (Proof p) :=
  if h : p then pure ⟨h⟩ else reject rule message

/-- Rejects the file unless something was found. -/
@[macro_inline] def need (found : Option α) (rule message : String) : m α :=
  match found with
  | some a => pure a
  | none => reject rule message

/-- Runs a check for each member of a list. -/
@[inline] def ensureAll {p : α → Prop} (items : List α) (check : ∀ a, m (Proof (p a))) : m (Proof (∀ a ∈ items, p a)) :=
  go items id
where
  @[specialize] go : (rest : List α) → ((∀ a ∈ rest, p a) → ∀ a ∈ items, p a) → m (Proof (∀ a ∈ items, p a))
    | [], done => pure ⟨done nofun⟩
    | a :: rest, done => do
      let ⟨h⟩ ← check a
      go rest fun others => done (List.forall_mem_cons.2 ⟨h, others⟩)

end

/-- The integers 0, -1, 1, -2, 2, … are written 0, 1, 2, 3, 4, …. -/
def signed (n : Nat) : Int := if n % 2 = 0 then (n / 2 : Nat) else -((n / 2 + 1 : Nat) : Int)

/-- Two lists in one: the length of the first, then the first, and then the second. -/
def twoLists : List Nat → Option (List Nat × List Nat)
  | count :: rest => if count ≤ rest.length then some (rest.splitAt count) else none
  | [] => none

/-- The first offset from `i` on whose byte fails a test, or the end. -/
@[specialize] def skip (bytes : @& ByteArray) (test : UInt8 → Bool) (i : Nat) : Nat :=
  if h : i < bytes.size then if test bytes[i] then skip bytes test (i + 1) else i else i

@[inline] def isDigit (byte : UInt8) : Bool := 48 ≤ byte && byte ≤ 57

@[inline] def byteAt (bytes : @& ByteArray) (i : Nat) : UInt8 := if h : i < bytes.size then bytes[i] else 0

/-- Reads numbers, from a digit on. -/
private def readNumbers (bytes : @& ByteArray) (i number : Nat) (before : List Nat) : List Nat × Nat :=
  if h : i < bytes.size then
    if isDigit bytes[i] then readNumbers bytes (i + 1) (10 * number + (bytes[i] - 48).toNat) before
    else if bytes[i] == 32 && isDigit (byteAt bytes (i + 1)) then readNumbers bytes (i + 1) 0 (number :: before)
    else (before.reverseAux [number], i)
  else ([], i)

/-- The line that starts at an offset, and the offset of the next. -/
private def parseLine (bytes : @& ByteArray) (start : Nat) : Option (Line × Nat) := do
  let i := skip bytes (fun byte => 97 ≤ byte && byte ≤ 122) start
  let tag ← String.fromUTF8? (bytes.extract start i)
  let (numbers, i) :=
    if byteAt bytes i == 32 && isDigit (byteAt bytes (i + 1)) then readNumbers bytes (i + 1) 0 [] else ([], i)
  if byteAt bytes i == 10 then return (⟨tag, numbers, ""⟩, i + 1)
  let stop := skip bytes (fun byte => 32 ≤ byte && byte ≤ 126) i
  guard (byteAt bytes i == 32 && byteAt bytes (i + 1) == 58 && byteAt bytes stop == 10)
  return (⟨tag, numbers, ← String.fromUTF8? (bytes.extract (i + 2) stop)⟩, stop + 1)

/-- The next line, if its tag is wanted. Otherwise it stays unread. -/
@[inline] def Reader.lineIf (wanted : String → Bool) : Reader (Option Line) := fun cursor =>
  match parseLine cursor.bytes cursor.offset with
  | some (line, offset) =>
    if wanted line.tag then .ok (some line) { cursor with offset, line := cursor.line + 1 } else .ok none cursor
  | none =>
    let fault : Fault :=
      if skip cursor.bytes (· != 10) cursor.offset < cursor.bytes.size
      then { rule := "syntax", message := "the line is not a word with numbers and a text in printable ASCII" }
      else { rule := "truncated", message := "the file ends too early" }
    .error fault { cursor with line := cursor.line + 1 }

/-- The next line, which must have this tag. -/
def Reader.line (tag : String) : Reader Line := do
  let some line ← Reader.lineIf fun _ => true | reject "syntax" "a line is missing"
  if line.tag == tag then return line else reject "order" s!"a line `{tag}` must stand here"

/-- Rejects a line whose numbers are too few or too many. -/
def Line.malformed {m : Type → Type} [MonadExcept Fault m] {α : Type} (line : Line) : m α :=
  throw { rule := "syntax", message := s!"a line `{line.tag}` has other fields" }

/-- Takes a step for each of the next lines, for as long as they have one of these tags. -/
@[specialize] def foldLines {m : Type → Type} [Monad m] [MonadLiftT Reader m] {σ : Type}
    (tags : List String) (start : σ) (step : σ → Line → m σ) : m σ := do
  go (← (get : Reader Cursor)).bytes.size start
where
  /-- A file has no more lines than bytes. -/
  @[specialize] go : Nat → σ → m σ
    | 0, state => pure state
    | lines + 1, state => do
      let some line ← Reader.lineIf tags.contains | pure state
      go lines (← step state line)

/-- Reads a whole file, whose last line is `end`. A fault gets the number of the line that was read last. -/
def Reader.runOn {α : Type} (reader : Reader α) (bytes : ByteArray) : Except Fault α :=
  let whole : Reader α := do
    let result ← reader
    discard (Reader.line "end")
    if (← get).offset < bytes.size then reject "trailing-data" "something follows the last line"
    return result
  match whole.run { bytes } with
  | .ok result _ => .ok result
  | .error fault cursor => .error { fault with line := cursor.line }

end Kernel
