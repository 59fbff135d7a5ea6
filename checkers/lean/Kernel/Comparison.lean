import Kernel.Rows

/-! Decides the order of rows from the definition, with their bounds and a cache as shortcuts. -/

namespace Kernel
open Game

inductive Verdict | holds | fails | unknown

def Verdict.Tells (p : Prop) : Verdict → Prop
  | .holds => p
  | .fails => ¬ p
  | .unknown => True

/-- A cache of comparisons: `2·(i·size + j)` says that row `i` is at most row `j`, and one more that it is not. Every
entry is true, so neither the hash nor eviction needs a proof. -/
abbrev Memo (t : Table) := Array {x : Nat // x % 2 = 0 ↔ t.game (x / 2 / t.rows.size) ≤ t.game (x / 2 % t.rows.size)}

theorem unpair (i : Nat) {j n : Nat} (h : j < n) : (i * n + j) / n = i ∧ (i * n + j) % n = j := by
  rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt h, Nat.mod_eq_of_lt h]; simp

def Memo.empty (t : Table) : Memo t := .replicate (2 ^ min 25 (max 16 (t.rows.size.log2 + 6))) ⟨0, by simp [le_refl]⟩

/-- Fibonacci hashing, into a size that is a power of two. It is opaque so that no proof unfolds its constant. -/
@[inline] opaque slotOf (key size : Nat) : Nat :=
  ((key.toUInt64 * 0x9E3779B97F4A7C15) >>> 32 &&& (size.toUInt64 - 1)).toNat

/-- What was found out about `p`, and the cache afterwards. -/
structure Answer (t : Table) (p : Prop) where
  verdict : Verdict
  memo : Memo t
  sound : verdict.Tells p

namespace Answer
variable {t : Table} {p q : Prop}

@[inline] def cast (answer : Answer t p) (same : p ↔ q) : Answer t q :=
  ⟨answer.verdict, answer.memo, propext same ▸ answer.sound⟩

@[inline] def not : Answer t p → Answer t (¬ p)
  | ⟨.holds, memo, h⟩ => ⟨.fails, memo, not_not_intro h⟩
  | ⟨.fails, memo, h⟩ => ⟨.holds, memo, h⟩
  | ⟨.unknown, memo, _⟩ => ⟨.unknown, memo, trivial⟩

@[inline] def and (answer : Answer t p) (next : Memo t → Answer t q) : Answer t (p ∧ q) :=
  match answer with
  | ⟨.holds, memo, h⟩ => (next memo).cast (and_iff_right h).symm
  | ⟨.fails, memo, h⟩ => ⟨.fails, memo, fun both => h both.1⟩
  | ⟨.unknown, memo, _⟩ => ⟨.unknown, memo, trivial⟩

@[specialize] def all {p : Nat → Prop} (ask : ∀ i, Memo t → Answer t (p i)) :
    (rows : List Nat) → Memo t → Answer t (∀ i ∈ rows, p i)
  | [], memo => ⟨.holds, memo, nofun⟩
  | i :: rows, memo => ((ask i memo).and (all ask rows)).cast List.forall_mem_cons.symm

end Answer

namespace Table
variable (t : Table)

/-- Compares two rows by their bounds or from the cache, and otherwise by `search`. -/
@[inline] def lookUp (i j : Nat) (memo : Memo t) (search : Memo t → Answer t (t.game i ≤ t.game j)) :
    Answer t (t.game i ≤ t.game j) :=
  let g := t.row i
  let h := t.row j
  if above : h.lower < g.lower ∨ h.upper < g.upper then
    ⟨.fails, memo, fun le => by have := (t.bounds i).monotone (t.bounds j) le; simp only [g, h] at above; omega⟩
  else if apart : g.upper ≤ h.lower then ⟨.holds, memo, (t.bounds i).le_of_separated (t.bounds j) apart⟩
  else if same : i = j then ⟨.holds, memo, same ▸ le_refl _⟩
  else
    let key := i * t.rows.size + j
    let entry := memo.getD (slotOf key memo.size) ⟨0, by simp [le_refl]⟩
    if hit : entry.val / 2 = key ∧ j < t.rows.size then
      have known : entry.val % 2 = 0 ↔ t.game i ≤ t.game j := by
        simpa only [hit.1, key, unpair i hit.2] using entry.property
      if even : entry.val % 2 = 0 then ⟨.holds, memo, known.1 even⟩ else ⟨.fails, memo, mt known.2 even⟩
    else search memo

@[inline] private def remember (i j : Nat) (answer : Answer t (t.game i ≤ t.game j)) : Answer t (t.game i ≤ t.game j) :=
  if inside : j < t.rows.size then
    let key := i * t.rows.size + j
    match answer with
    | ⟨.holds, memo, h⟩ =>
      ⟨.holds, memo.setIfInBounds (slotOf key memo.size) ⟨key + key, by
        rw [show (key + key) / 2 = key by omega, (unpair i inside).1, (unpair i inside).2]
        exact iff_of_true (by omega) h⟩, h⟩
    | ⟨.fails, memo, h⟩ =>
      ⟨.fails, memo.setIfInBounds (slotOf key memo.size) ⟨key + key + 1, by
        rw [show (key + key + 1) / 2 = key by omega, (unpair i inside).1, (unpair i inside).2]
        exact iff_of_false (by omega) h⟩, h⟩
    | unknown => unknown
  else answer

/-- `G ≤ H` unless some `Gᴸ ≥ H` or some `Hᴿ ≤ G`. Atoms are compared by their parts. -/
def search (t : @& Table) : (depth i j : Nat) → Memo t → Answer t (t.game i ≤ t.game j)
  | 0, _, _, memo => ⟨.unknown, memo, trivial⟩
  | depth + 1, i, j, memo => t.remember i j <|
    match first : t.atom? i, second : t.atom? j with
    | some a, some b =>
      have same := le_congr (game_atom first) (game_atom second)
      if le : a.game ≤ b.game then ⟨.holds, memo, same.2 le⟩ else ⟨.fails, memo, mt same.1 le⟩
    | _, _ =>
      if listed : (t.row i).listed ∧ (t.row j).listed then
        ((Answer.all (fun k memo => (t.lookUp j k memo (search t depth j k)).not) (t.row i).left memo).and
          (Answer.all (fun k memo => (t.lookUp k i memo (search t depth k i)).not) (t.row j).right)).cast <| by
          rw [le_iff_of_forms (game_listed listed.1) (game_listed listed.2)]; simp only [List.forall_mem_map]
      else ⟨.unknown, memo, trivial⟩

/-- Each step of a search passes to an option, so it is less deep than twice the table. -/
@[inline] def compare (i j : Nat) (memo : Memo t) : Answer t (t.game i ≤ t.game j) :=
  t.lookUp i j memo (t.search (t.rows.size + t.rows.size + 1) i j)

/-- The second player wins `{left | right} - K`: no move in the form is too good, and each move in `K` is matched. -/
private def Balances (left right : List Nat) (v : Nat) : Prop :=
  ((∀ i ∈ left, ¬ t.game v ≤ t.game i) ∧ ∀ i ∈ right, ¬ t.game i ≤ t.game v) ∧
  (∀ k ∈ (t.row v).left, ¬ ∀ i ∈ left, ¬ t.game k ≤ t.game i) ∧
  (∀ k ∈ (t.row v).right, ¬ ∀ i ∈ right, ¬ t.game i ≤ t.game k)

private def balances (t : @& Table) (left right : @& List Nat) (v : Nat) (memo : Memo t) :
    Answer t (t.Balances left right v) :=
  ((Answer.all (fun i memo => (t.compare v i memo).not) left memo).and
    (Answer.all (fun i memo => (t.compare i v memo).not) right)).and fun memo =>
  (Answer.all (fun k memo =>
    if m : left.contains k then ⟨.holds, memo, fun all => all k (by simpa using m) (le_refl _)⟩
    else (Answer.all (fun i memo => (t.compare k i memo).not) left memo).not) (t.row v).left memo).and <|
  Answer.all (fun k memo =>
    if m : right.contains k then ⟨.holds, memo, fun all => all k (by simpa using m) (le_refl _)⟩
    else (Answer.all (fun i memo => (t.compare i k memo).not) right memo).not) (t.row v).right

private theorem equiv_of_balances {t : Table} {left right : List Nat} {v : Nat} (listed : (t.row v).listed)
    (h : t.Balances left right v) : t.form left right ≈ t.game v := by
  have form := game_listed listed
  constructor
  · refine (le_iff_of_forms (equiv_refl _) form).2 ⟨List.forall_mem_map.2 h.1.1, List.forall_mem_map.2 ?_⟩
    exact fun k m le => h.2.2 k m fun i m below => not_right_le (List.mem_map_of_mem m) (le_trans below le)
  · refine (le_iff_of_forms form (equiv_refl _)).2 ⟨List.forall_mem_map.2 ?_, List.forall_mem_map.2 h.1.2⟩
    exact fun k m le => h.2.1 k m fun i m above => not_le_left (List.mem_map_of_mem m) (le_trans le above)

end Table

/-- Reads lines and compares rows. -/
abbrev Check (t : Table) := StateT (Memo t) Reader

def unlisted {m : Type → Type} [MonadExcept Fault m] {α : Type} : m α :=
  giveUp "expanded_nimber" "the options of a nimber are needed, and they are too many to list"

@[inline] def Check.ask {t : Table} {p : Prop} (question : Memo t → Answer t p) : Check t (Decidable p) := fun memo =>
  match question memo with
  | ⟨.holds, memo, h⟩ => pure (.isTrue h, memo)
  | ⟨.fails, memo, h⟩ => pure (.isFalse h, memo)
  | ⟨.unknown, _, _⟩ => unlisted

def Table.le (t : @& Table) (i j : Nat) : Check t (Decidable (t.game i ≤ t.game j)) := .ask (t.compare i j)

/-- Confirms that the form `{left | right}` equals row `v`. The test is complete if that row is canonical. -/
def Table.settle (t : @& Table) (left right : @& List Nat) (v : Nat) (rule : @& String) :
    Check t (Proof (t.form left right ≈ t.game v)) := do
  if t.rows.size ≤ v then reject "reference" s!"there is no row {v}"
  else if listed : (t.row v).listed then
    let .isTrue h ← .ask (t.balances left right v) | reject rule s!"the options do not make the value in row {v}"
    return ⟨Table.equiv_of_balances listed h⟩
  else unlisted

end Kernel
