import Kernel.Reader
import Theory.Octal.Mex

/-!
Checks that a table obeys the mex rule of an octal game, by the sparse-space method. A hint divides the heaps into
*common* and *rare* ones, in such a way that two common heaps never have the value of a common heap that splits into
them. For a common heap, only the splits with a rare part then have to be tried in full.
-/

namespace Kernel
open Octal

/-- The claimed Grundy values of a game. -/
structure Sequence (code : List Nat) where
  values : Array Nat
  /-- The numbers of tokens whose removal may leave one heap, and two. -/
  (ones twos : List Nat)
  mem_ones {k} : k ∈ ones ↔ Allows code k 1
  mem_twos {k} : k ∈ twos ↔ Allows code k 2
  /-- A heap is common if its value has an odd number of these bits. -/
  bits : List Nat
  /-- If all removals that split a heap have the parity of `s`, then `n + s` being odd counts as one more bit. -/
  parity : Option {s // ∀ k ∈ twos, k % 2 = s % 2}

/-- A set of values. Those past the end of the array are of no interest, and count as members. -/
abbrev Marked (seen : Array Bool) (v : Nat) : Prop := seen.getD v true

theorem marked_set {seen : Array Bool} {v w : Nat} : Marked (seen.setIfInBounds v true) w ↔ Marked seen w ∨ v = w := by
  simp only [Marked, Array.getD_eq_getD_getElem?]
  grind

theorem marked_foldl {mark : Array Bool → Nat → Array Bool} {P : Nat → Prop} {w : Nat}
    (step : ∀ seen x, Marked (mark seen x) w ↔ Marked seen w ∨ P x) (xs : List Nat) (seen : Array Bool) :
    Marked (xs.foldl mark seen) w ↔ Marked seen w ∨ ∃ x ∈ xs, P x := by
  induction xs generalizing seen with
  | nil => simp
  | cons x xs ih => simp only [List.foldl_cons, ih, step, List.mem_cons, exists_eq_or_imp, or_assoc]

namespace Sequence

variable {code : List Nat} (s : Sequence code)

@[inline] def value (n : Nat) : Nat := s.values.getD n 0

def isCommon (n : Nat) : Bool :=
  s.bits.foldr (fun bit odd => (s.value n).testBit bit ^^ odd) (s.parity.any fun first => (n + first.1) % 2 = 1)

/-- The theorem `sparse-space`. -/
theorem isCommon_split {k a b : Nat} (splits : k ∈ s.twos) (same : s.value a ^^^ s.value b = s.value (k + a + b)) :
    s.isCommon (k + a + b) = (s.isCommon a ^^ s.isCommon b) := by
  unfold isCommon
  induction s.bits with
  | nil =>
    obtain _ | ⟨first, alike⟩ := s.parity
    · rfl
    · have := alike k splits
      simp only [List.foldr_nil, Option.any_some]
      by_cases (a + first) % 2 = 1 <;> by_cases (b + first) % 2 = 1 <;> simp [*] <;> omega
  | cons bit bits ih =>
    rw [List.foldr_cons, ih, ← same, Nat.testBit_xor, List.foldr_cons, List.foldr_cons]
    generalize (s.value a).testBit bit = p, (s.value b).testBit bit = q, List.foldr _ _ bits = r
    cases p <;> cases q <;> cases r <;> simp

/-- Some split of the heap `n` has the part `a` and the value `w`. -/
def SplitsAt (n a w : Nat) : Prop := ∃ k ∈ s.twos, (0 < a ∧ k + a < n) ∧ s.value a ^^^ s.value (n - k - a) = w

theorem SplitsAt.reaches {s : Sequence code} {n a w : Nat} : s.SplitsAt n a w → Reaches code s.value n w
  | ⟨k, mem, _, value⟩ => .two k a _ (s.mem_twos.1 mem) (by omega) value

@[inline] def markSplits (n : Nat) (seen : Array Bool) (a : Nat) : Array Bool :=
  s.twos.foldl (init := seen) fun seen k =>
    if 0 < a ∧ k + a < n then seen.setIfInBounds (s.value a ^^^ s.value (n - k - a)) true else seen

theorem marked_splits {n w : Nat} (seen a) : Marked (s.markSplits n seen a) w ↔ Marked seen w ∨ s.SplitsAt n a w :=
  marked_foldl (fun _ _ => by split <;> simp only [marked_set, *, true_and, false_and, or_false]) ..

/-- The values, up to its own, of the options of the heap `n` that leave no heap, one heap, or one of the `parts`. -/
def markOptions (n : Nat) (parts : List Nat) : Array Bool :=
  let seen := Array.replicate (s.value n + 1) false
  let seen := if Allows code n 0 ∧ 0 < n then seen.setIfInBounds 0 true else seen
  let seen := s.ones.foldl (fun seen k => if 0 < k ∧ k < n then seen.setIfInBounds (s.value (n - k)) true else seen) seen
  parts.foldl (s.markSplits n) seen

theorem marked_options {n w : Nat} {parts : List Nat} (small : w ≤ s.value n) : Marked (s.markOptions n parts) w ↔
    (((Allows code n 0 ∧ 0 < n) ∧ 0 = w) ∨ ∃ k ∈ s.ones, (0 < k ∧ k < n) ∧ s.value (n - k) = w) ∨
    ∃ a ∈ parts, s.SplitsAt n a w := by
  have blank : ¬ Marked (.replicate (s.value n + 1) false) w := by simp [Marked, Nat.lt_succ_of_le small]
  rw [markOptions, marked_foldl s.marked_splits, marked_foldl (P := fun k => (0 < k ∧ k < n) ∧ s.value (n - k) = w)
    fun _ _ => by split <;> simp only [marked_set, *, true_and, false_and, or_false]]
  split <;> rename_i whole
  · simp only [marked_set, eq_true whole, blank, true_and, false_or]
  · simp only [eq_false whole, blank, false_and, false_or]

/-- Tries the parts from `a` on, until each value from `v` up to the heap's own has an option. -/
def reachRest (n a v : Nat) (seen : Array Bool) (sound : ∀ w < s.value n, Marked seen w → Reaches code s.value n w)
    (done : ∀ w < v, Reaches code s.value n w) : Except Fault (Proof (∀ w < s.value n, Reaches code s.value n w)) :=
  if lower : v < s.value n then
    if found : Marked seen v then
      reachRest n a (v + 1) seen sound (Nat.forall_lt_succ_right.2 ⟨done, sound v lower found⟩)
    else if a + a ≤ n then
      reachRest n (a + 1) v (s.markSplits n seen a)
        (fun w small marked => ((s.marked_splits ..).1 marked).elim (sound w small) (·.reaches)) done
    else reject "mex" s!"heap {n} has no option of the value {v}, so its value is not {s.value n}"
  else pure ⟨fun w _ => done w (by omega)⟩
termination_by (s.value n - v) + (n + 1 - a)

/-- Checks the heap `n`, given `parts` that meet every split that could have its value. -/
def checkHeap (n : Nat) (parts : List Nat)
    (enough : ∀ k ∈ s.twos, ∀ a b, 0 < a ∧ 0 < b ∧ k + a + b = n → s.value a ^^^ s.value b = s.value n →
      a ∈ parts ∨ b ∈ parts) : Except Fault (Proof (ObeysMex code s.value n)) := do
  let seen := s.markOptions n parts
  let ⟨safe⟩ ← ensure (¬ Marked seen (s.value n)) "mex" s!"heap {n} has an option of its own value, {s.value n}"
  let ⟨reaches⟩ ← s.reachRest n 1 0 seen (done := nofun) fun w small marked => by
    obtain (⟨⟨ok, fits⟩, value⟩ | ⟨k, mem, _, value⟩) | ⟨_, _, split⟩ := (s.marked_options (by omega)).1 marked
    · exact .none ok fits value
    · exact .one k _ (s.mem_ones.1 mem) (by omega) value
    · exact split.reaches
  return ⟨fun option => safe <| (s.marked_options (Nat.le_refl _)).2 <| by
    obtain ⟨ok, fits, value⟩ | ⟨k, a, ok, _, value⟩ | ⟨k, a, b, ok, fits, value⟩ := option
    · exact .inl (.inl ⟨⟨ok, fits⟩, value⟩)
    · exact .inl (.inr ⟨k, s.mem_ones.2 ok, by omega, by rwa [show n - k = a by omega]⟩)
    obtain mem | mem := enough k (s.mem_twos.2 ok) a b fits value
    · exact .inr ⟨a, mem, k, s.mem_twos.2 ok, by omega, by rwa [show n - k - a = b by omega]⟩
    · exact .inr ⟨b, mem, k, s.mem_twos.2 ok, by omega, by rwa [show n - k - b = a by omega, Nat.xor_comm]⟩, reaches⟩

/-- Checks the heaps from `n` on. -/
def check (n : Nat) (rare : List Nat) (listed : s.twos ≠ [] → ∀ a < n, s.isCommon a ∨ a ∈ rare)
    (done : ∀ m < n, ObeysMex code s.value m) : Except Fault (Proof (∀ m < s.values.size, ObeysMex code s.value m)) :=
  if _ : n < s.values.size then
    if common : s.twos = [] ∨ s.isCommon n then do
      let ⟨obeys⟩ ← s.checkHeap n rare fun k mem a b ⟨_, _, total⟩ same => by
        have splits := List.ne_nil_of_mem mem
        have := s.isCommon_split mem (total ▸ same)
        have := listed splits a (by omega)
        have := listed splits b (by omega)
        clear listed done same
        grind only
      check (n + 1) rare (fun splits => Nat.forall_lt_succ_right.2 ⟨listed splits, .inl (common.resolve_left splits)⟩)
        (Nat.forall_lt_succ_right.2 ⟨done, obeys⟩)
    else do
      let ⟨obeys⟩ ← s.checkHeap n (List.range (n / 2 + 1)) fun _ _ _ _ _ _ => by simp only [List.mem_range]; omega
      check (n + 1) (n :: rare)
        (fun splits => Nat.forall_lt_succ_right.2 ⟨fun a h => (listed splits a h).imp_right (.tail _), .inr (.head _)⟩)
        (Nat.forall_lt_succ_right.2 ⟨done, obeys⟩)
  else pure ⟨fun m _ => done m (by omega)⟩
termination_by s.values.size - n

end Sequence

abbrev OctalTable (code : List Nat) := {values : Array Nat // ∀ n < values.size, ObeysMex code (values.getD · 0) n}

theorem OctalTable.heap_equiv {code : List Nat} (table : OctalTable code) {n : Nat} (listed : n < table.val.size) :
    heap code n ≈ .nimber (table.val.getD n 0) :=
  Octal.heap_equiv (g := (table.val.getD · 0)) fun m _ => table.property m (by omega)

/-- Reads a mask and the entries of a table, and confirms that they obey the mex rule. -/
def readOctalTable (code : List Nat) : Reader (OctalTable code) := do
  let line ← Reader.line "table"
  let [mask] := line.numbers | line.malformed
  let removals heaps := (List.range code.length).filter (Allows code · heaps)
  have mem {k heaps} : k ∈ removals heaps ↔ Allows code k heaps := by
    rw [List.mem_filter, List.mem_range, decide_eq_true_eq, and_iff_right_of_imp Allows.lt_length]
  let parity ← if mask % 2 = 0 then pure none else
    let first := (removals 2).headD 0
    let ⟨alike⟩ ← ensure (∀ k ∈ removals 2, k % 2 = first % 2) "mask" "the parity of a heap cannot count in this game"
    pure (some ⟨first, alike⟩)
  let values ← foldLines ["entries"] #[] fun values line => do
    discard <| ensure (∀ v ∈ line.numbers, v < 65536) "syntax" "a Grundy value has more than 16 bits"
    return values ++ line.numbers
  let s : Sequence code := ⟨values, removals 1, removals 2, mem, mem, (List.range 16).filter (mask / 2).testBit, parity⟩
  let ⟨obeys⟩ ← ofExcept (s.check 0 [] (fun _ => nofun) nofun)
  return ⟨values, obeys⟩

end Kernel
