import Kernel.Octal.Options
import Kernel.Reader

/-!
Checks that a table obeys the mex rule of an octal game, by the sparse-space method. A mask divides the heaps into
*common* and *rare* ones, in such a way that two common heaps never have the value of a common heap that splits into
them. For a common heap, only the splits with a rare part then have to be tried in full.
-/

namespace Kernel
open Octal

variable {code : List Nat} {s : Sequence code}

structure Mask (s : Sequence code) where
  /-- A heap is common if its value has an odd number of these bits. -/
  bits : List Nat
  /-- If all removals that split a heap have the parity of `first`, then `n + first` being odd is one more bit. -/
  parity : Option {first // ∀ k ∈ s.twos, k % 2 = first % 2}

def Mask.isCommon (mask : Mask s) (n : Nat) : Bool :=
  mask.bits.foldr (fun bit odd => (s.value n).testBit bit ^^ odd) (mask.parity.any fun first => (n + first.1) % 2 = 1)

/-- The theorem `sparse-space`. -/
theorem Mask.isCommon_split (mask : Mask s) {k a b : Nat} (splits : k ∈ s.twos)
    (same : s.value a ^^^ s.value b = s.value (k + a + b)) :
    mask.isCommon (k + a + b) = (mask.isCommon a ^^ mask.isCommon b) := by
  unfold isCommon
  induction mask.bits with
  | nil =>
    obtain _ | ⟨first, alike⟩ := mask.parity
    · rfl
    · have := alike k splits
      simp only [List.foldr_nil, Option.any_some]
      by_cases (a + first) % 2 = 1 <;> by_cases (b + first) % 2 = 1 <;> simp [*] <;> omega
  | cons bit bits ih =>
    rw [List.foldr_cons, ih, ← same, Nat.testBit_xor, List.foldr_cons, List.foldr_cons]
    generalize (s.value a).testBit bit = p, (s.value b).testBit bit = q, List.foldr _ _ bits = r
    cases p <;> cases q <;> cases r <;> simp

/-- A way to split large heaps: the tokens that are removed, and one of the two parts. -/
structure Split (code : List Nat) where
  (removed part : Nat)
  allowed : Allows code removed 2 ∧ 0 < part

/-- For each value, some splits that had it for smaller heaps. They often have it again. -/
abbrev Remembered (code : List Nat) := Array (Array (Split code))

namespace Sequence

abbrev Gives (s : Sequence code) (n v removed part : Nat) : Prop :=
  removed + part < n ∧ s.value part ^^^ s.value (n - removed - part) = v

theorem Gives.reaches {n v : Nat} {split : Split code} (gives : s.Gives n v split.removed split.part) :
    Reaches code s.value n v := .two _ _ _ split.allowed.1 (by have := split.allowed.2; have := gives.1; omega) gives.2

/-- The place of a known split that gives the value, or the end. -/
def findKnown (s : @& Sequence code) (n v : Nat) (known : @& Array (Split code)) (i : Nat) :
    {i // i < known.size → Reaches code s.value n v} :=
  if inside : i < known.size then
    if gives : s.Gives n v known[i].removed known[i].part then ⟨i, fun _ => gives.reaches⟩
    else s.findKnown n v known (i + 1)
  else ⟨i, (absurd · inside)⟩

/-- Tries every split with a smaller part past `a`. -/
def findSplit (s : @& Sequence code) (n v a : Nat) :
    Option {split : Split code // s.Gives n v split.removed split.part} :=
  match found : s.twos.find? (s.Gives n v · (a + 1)) with
  | some k => some ⟨⟨k, a + 1, s.mem_twos.1 (List.mem_of_find?_eq_some found), a.succ_pos⟩,
      by simpa only [decide_eq_true_eq] using List.find?_some found⟩
  | none => if a + a < n then s.findSplit n v (a + 1) else none
termination_by n - a

/-- Finds an option for each value from `v` up to the heap's own. -/
def reachRest (s : @& Sequence code) (n v : Nat) (seen : @& Array Bool) (memory : Remembered code)
    (sound : ∀ w < s.value n, Marked seen w → Reaches code s.value n w) (done : ∀ w < v, Reaches code s.value n w) :
    Except Fault {_memory : Remembered code // ∀ w < s.value n, Reaches code s.value n w} :=
  if lower : v < s.value n then
    have next (reaches : Reaches code s.value n v) := Nat.forall_lt_succ_right.2 ⟨done, reaches⟩
    if marked : Marked seen v then s.reachRest n (v + 1) seen memory sound (next (sound v lower marked)) else
    let known := memory.getD v #[]
    let ⟨i, reaches⟩ := s.findKnown n v known 0
    if found : i < known.size then
      s.reachRest n (v + 1) seen (memory.modify v (·.swapIfInBounds i (i - 1))) sound (next (reaches found))
    else match s.findSplit n v 0 with
      | some ⟨split, gives⟩ =>
        s.reachRest n (v + 1) seen (memory.modify v (·.shrink 511 |>.push split)) sound (next gives.reaches)
      | none => reject "mex" s!"heap {n} has no option of the value {v}, so its value is not {s.value n}"
  else pure ⟨memory, fun w _ => done w (by omega)⟩
termination_by s.value n - v

@[inline] def checkHeap (s : Sequence code) (n : Nat) (part : Nat → Nat) (count : Nat) (meets : s.Meets n part count)
    (memory : Remembered code) : Except Fault {_memory : Remembered code // ObeysMex code s.value n} := do
  let seen := s.markOptions n part count
  let ⟨safe⟩ ← ensure (¬ Marked seen (s.value n)) "mex" s!"heap {n} has an option of its own value, {s.value n}"
  let ⟨memory, reaches⟩ ← s.reachRest n 0 seen memory (fun _ small => reaches_of_marked (Nat.le_of_lt small)) nofun
  return ⟨memory, mt (marked_of_reaches meets) safe, reaches⟩

/-- Checks the heaps from `n` on. -/
def check (mask : Mask s) (n : Nat) (rare : Array Nat) (memory : Remembered code)
    (listed : s.twos ≠ [] → ∀ a < n, mask.isCommon a ∨ a ∈ rare) (done : ∀ m < n, ObeysMex code s.value m) :
    Except Fault (Proof (∀ m < s.values.size, ObeysMex code s.value m)) :=
  if _ : n < s.values.size then
    if common : s.twos = [] ∨ mask.isCommon n then do
      let ⟨memory, obeys⟩ ← s.checkHeap n (rare.getD · 0) rare.size (memory := memory) <| by
        intro k mem a b ⟨_, _, total⟩ same
        have splits := List.ne_nil_of_mem mem
        have : a ∈ rare ∨ b ∈ rare := by
          have := mask.isCommon_split mem (total ▸ same)
          have := listed splits a (by omega)
          have := listed splits b (by omega)
          clear listed done same
          grind only
        obtain mem | mem := this <;> obtain ⟨i, inside, rfl⟩ := Array.getElem_of_mem mem <;>
          exact ⟨i, inside, by simp [inside]⟩
      check mask (n + 1) rare memory
        (fun splits => Nat.forall_lt_succ_right.2 ⟨listed splits, .inl (common.resolve_left splits)⟩)
        (Nat.forall_lt_succ_right.2 ⟨done, obeys⟩)
    else do
      let ⟨memory, obeys⟩ ← s.checkHeap n (·) (n / 2 + 1) (fun _ _ a b _ _ => ⟨min a b, by dsimp only; omega⟩) memory
      check mask (n + 1) (rare.push n) memory
        (fun splits => Nat.forall_lt_succ_right.2
          ⟨fun a small => (listed splits a small).imp_right (Array.mem_push_of_mem _), .inr Array.mem_push_self⟩)
        (Nat.forall_lt_succ_right.2 ⟨done, obeys⟩)
  else pure ⟨fun m _ => done m (by omega)⟩
termination_by s.values.size - n

end Sequence

abbrev OctalTable (code : List Nat) := {values : Array Nat // ∀ n < values.size, ObeysMex code (values.getD · 0) n}

theorem OctalTable.heap_equiv (table : OctalTable code) {n : Nat} (listed : n < table.val.size) :
    heap code n ≈ .nimber (table.val.getD n 0) :=
  Octal.heap_equiv (g := (table.val.getD · 0)) fun m _ => table.property m (by omega)

/-- Reads a mask and the entries of a table, and confirms that they obey the mex rule. -/
def readOctalTable (code : List Nat) : Reader (OctalTable code) := do
  let line ← Reader.line "table"
  let [mask] := line.numbers | line.malformed
  let values ← foldLines ["entries"] #[] fun values line => do
    discard <| ensure (line.numbers.all (· < 65536)) "syntax" "a Grundy value has more than 16 bits"
    return values ++ line.numbers
  let s := Sequence.of code values
  let first := s.twos.headD 0
  let parity ← if mask % 2 = 0 then pure none else
    let ⟨alike⟩ ← ensure (∀ k ∈ s.twos, k % 2 = first % 2) "mask" "the parity of a heap cannot count in this game"
    pure (some ⟨first, alike⟩)
  let mask : Mask s := ⟨(List.range 16).filter (mask / 2).testBit, parity⟩
  let ⟨obeys⟩ ← ofExcept (Sequence.check mask 0 #[] (.replicate 65536 #[]) (fun _ => nofun) nofun)
  return ⟨values, obeys⟩

end Kernel
