import Spec.Rules.Boards
import Theory.Rules.Lists

/-! What a walk has done so far, whatever the position: an effect for each cell, and conditions. -/

namespace Rules

structure Change where
  /-- What becomes of a letter in a cell, wherever it does not stay as it is. It may also be refused. -/
  effects : List ((Nat × Char) × Option Char) := []
  /-- A cell, with the letters of a group and of its liberties. -/
  conditions : List (Nat × List Char × List Char) := []
  deriving DecidableEq, Hashable

/-- Every cell holds a letter of the alphabet. -/
def Spelled (alphabet : List Char) (p : Letters) : Prop := ∀ c, p c ∈ alphabet

theorem Board.reaches_filter {board : Board} {alphabet p group liberty c} (spelled : Spelled alphabet p) :
    board.Reaches p (· ∈ alphabet.filter group) (· ∈ alphabet.filter liberty) c ↔ board.Reaches p group liberty c := by
  constructor <;> intro reaches <;> induction reaches with
  | next m h => exact .next m (by simpa [spelled _] using h)
  | through m h _ ih => exact .through m (by simpa [spelled _] using h) ih

namespace Change

def effect (r : Change) (c : Nat) (a : Char) : Option Char := (r.effects.lookup (c, a)).getD (some a)

def cells (r : Change) : List Nat := sortedSet (r.effects.map (·.1.1))

def Takes (r : Change) (board : Board) (p q : Letters) : Prop :=
  (∀ c, r.effect c (p c) = some (q c)) ∧
  ∀ k ∈ r.conditions, q k.1 ∈ k.2.1 → board.Reaches q (· ∈ k.2.1) (· ∈ k.2.2) k.1

/-- It writes only letters of the alphabet. -/
abbrev Writes (r : Change) (alphabet : List Char) : Prop := ∀ entry ∈ r.effects, ∀ b ∈ entry.2, b ∈ alphabet

variable {r : Change} {board : Board} {alphabet : List Char} {p q : Letters} {c : Nat} {a : Char}

theorem effect_cases (r : Change) (c a) :
    ((c, a), r.effect c a) ∈ r.effects ∨ r.effect c a = some a ∧ ∀ b, ((c, a), b) ∉ r.effects := by
  unfold effect
  cases h : r.effects.lookup (c, a) with
  | none => exact .inr ⟨rfl, fun b m => by simpa using List.lookup_eq_none_iff.1 h _ m⟩
  | some b => have ⟨_, _, e, _⟩ := List.lookup_eq_some_iff.1 h; simp [e]

theorem effect_outside (outside : c ∉ r.cells) : r.effect c a = some a :=
  (r.effect_cases c a).elim (fun m => (outside (mem_sortedSet.2 (List.mem_map.2 ⟨_, m, rfl⟩))).elim) (·.1)

theorem Writes.spelled (writes : r.Writes alphabet) (spelled : Spelled alphabet p)
    (effects : ∀ c, r.effect c (p c) = some (q c)) : Spelled alphabet q := fun c => by
  rcases r.effect_cases c (p c) with m | ⟨e, _⟩
  · exact writes _ m _ (effects c)
  · exact Option.some.inj (e.symm.trans (effects c)) ▸ spelled c

@[simp] theorem takes_empty : Takes {} board p q ↔ q = p := by simp [Takes, effect, funext_iff, eq_comm]

/-- Lets `f` follow the effects at the cells `ends`. Equal effects give equal lists. -/
def addEffect (r : Change) (alphabet : List Char) (ends : List Nat) (f : Char → Option Char) : Change :=
  let entries c := alphabet.map fun a => ((c, a), if c ∈ ends then (r.effect c a).bind f else r.effect c a)
  { r with effects := ((sortedSet (ends ++ r.cells)).flatMap entries).filter fun entry => entry.2 ≠ some entry.1.2 }

theorem effect_addEffect {ends f} (letter : a ∈ alphabet) :
    (r.addEffect alphabet ends f).effect c a = if c ∈ ends then (r.effect c a).bind f else r.effect c a := by
  have mem b : ((c, a), b) ∈ (r.addEffect alphabet ends f).effects ↔
      (c ∈ ends ∨ c ∈ r.cells) ∧ b = (if c ∈ ends then (r.effect c a).bind f else r.effect c a) ∧ b ≠ some a := by
    simp only [addEffect, List.mem_filter, List.mem_flatMap, List.mem_map, mem_sortedSet, List.mem_append]; grind
  have outside := @effect_outside r c a
  rcases (r.addEffect alphabet ends f).effect_cases c a with m | ⟨e, absent⟩
  · exact ((mem _).1 m).2.1
  · have := absent (if c ∈ ends then (r.effect c a).bind f else r.effect c a)
    rw [mem] at this; clear mem absent; grind

/-- A condition speaks of the letters after the move, so only a test may follow it. -/
abbrev Admits (r : Change) (alphabet : List Char) (f : Char → Option Char) : Prop :=
  r.conditions = [] ∨ ∀ a ∈ alphabet, ∀ b ∈ f a, b = a

theorem takes_addEffect {ends f} (spelled : Spelled alphabet p) (writes : r.Writes alphabet)
    (admits : r.Admits alphabet f) : (r.addEffect alphabet ends f).Takes board p q ↔
    ∃ m, r.Takes board p m ∧ ∀ e, (e ∈ ends → f (m e) = some (q e)) ∧ (e ∉ ends → q e = m e) := by
  have same {m : Letters} (effects : ∀ c, r.effect c (p c) = some (m c))
      (step : ∀ e, (e ∈ ends → f (m e) = some (q e)) ∧ (e ∉ ends → q e = m e)) {k} (some : k ∈ r.conditions) : q = m :=
    funext fun e => if h : e ∈ ends
      then admits.resolve_left (List.ne_nil_of_mem some) _ (writes.spelled spelled effects e) _ ((step e).1 h)
      else (step e).2 h
  simp only [Takes, effect_addEffect (spelled _)]
  constructor
  · intro ⟨effects, holds⟩
    have each c : ∃ b, r.effect c (p c) = some b ∧ (c ∈ ends → f b = some (q c)) ∧ (c ∉ ends → q c = b) := by
      have := effects c; split at this <;> simp_all only [Option.bind_eq_some_iff] <;> grind only
    have ⟨m, h⟩ := Classical.axiomOfChoice each
    exact ⟨m, ⟨fun c => (h c).1, fun k n => same (fun c => (h c).1) (fun c => (h c).2) n ▸ holds k n⟩, fun c => (h c).2⟩
  · intro ⟨m, ⟨effects, holds⟩, step⟩
    refine ⟨fun c => ?_, fun k n => same effects step n ▸ holds k n⟩
    rw [effects c]; split
    · exact (step c).1 ‹_›
    · rw [(step c).2 ‹_›]

/-- Each of these cells still accepts some letter. -/
def accepts (r : Change) (alphabet : List Char) (cells : List Nat) : Bool :=
  cells.all fun c => alphabet.any fun a => (r.effect c a).isSome

theorem Takes.accepts (takes : r.Takes board p q) (spelled : Spelled alphabet p) (cells) :
    r.accepts alphabet cells := by
  simp only [Change.accepts, List.all_eq_true, List.any_eq_true]
  exact fun c _ => ⟨_, spelled c, by simp [takes.1 c]⟩

def addConditions (r : Change) (alphabet : List Char) (ends : List Nat) (group liberty : Char → Bool) : Change :=
  { r with conditions := r.conditions ++ ends.map (·, alphabet.filter group, alphabet.filter liberty) }

theorem takes_addConditions {ends group liberty} (spelled : Spelled alphabet p) (writes : r.Writes alphabet) :
    (r.addConditions alphabet ends group liberty).Takes board p q ↔
    r.Takes board p q ∧ ∀ e ∈ ends, group (q e) → board.Reaches q group liberty e := by
  simp only [Takes, and_assoc]
  refine and_congr_right fun effects => ?_
  have spelled := writes.spelled spelled effects
  simp only [addConditions, List.forall_mem_append, List.forall_mem_map, Board.reaches_filter spelled]
  simp only [List.mem_filter, spelled _, true_and]

end Change

end Rules
