import Theory.Rules.Facts
import Theory.Rules.Worth

/-! Games of rewrites on sets of facts. Every game on a grid or a graph becomes one, once its board is fixed. -/

namespace Rules

/-- If a fact of `start` holds, a path must lead from it through facts of `group` to one of `liberty`. -/
structure Condition where
  start : Facts
  group : Facts
  liberty : Facts
  deriving DecidableEq, Hashable, Ord

/-- A rewrite applies if one fact of each test holds. It takes away the facts of `removed`, and adds what `writes`
relates those to. That is a move if the conditions hold afterwards. -/
structure Rewrite where
  tests : List Facts
  removed : Facts
  writes : Links
  conditions : List Condition
  deriving DecidableEq, Hashable

/-- The rewrites of each player, and the neighbours along which the paths of conditions run. -/
structure System where
  rewrites : Player → List Rewrite
  adjacent : Links

def Condition.holds (condition : Condition) (adjacent : Links) (p : Facts) : Bool :=
  ¬ condition.start.Meets p ∨
    (adjacent.spread (adjacent.flood (condition.start ∩ p) (condition.group ∩ p))).Meets (condition.liberty ∩ p)

theorem Condition.holds_iff {condition : Condition} {adjacent : Links} {p : Facts} :
    condition.holds adjacent p ↔ (condition.start.Meets p → ∃ i j,
      adjacent.Joined (condition.start ∩ p) (condition.group ∩ p) i ∧ adjacent.Relates i j ∧
      j ∈ condition.liberty ∧ j ∈ p) := by
  simp only [holds, decide_eq_true_eq, ← Decidable.imp_iff_not_or]
  refine imp_congr_right fun _ => ?_
  simp only [Facts.Meets, Links.mem_spread, Links.mem_flood, Facts.mem_inter]
  exact ⟨fun ⟨j, ⟨i, a, b⟩, c⟩ => ⟨i, j, a, b, c⟩, fun ⟨i, j, a, b, c⟩ => ⟨j, ⟨i, a, b⟩, c⟩⟩

namespace Rewrite

def Applies (r : Rewrite) (p : Facts) : Prop := ∀ test ∈ r.tests, test.Meets p

@[inline] instance (r : Rewrite) (p : Facts) : Decidable (r.Applies p) :=
  decidable_of_iff _ Facts.allMeet_iff

theorem Applies.mono {r : Rewrite} {p q : Facts} (applies : r.Applies p) (within : p ⊆ q) : r.Applies q :=
  fun test m => (applies test m).imp fun i h => ⟨h.1, within i h.2⟩

def result (r : @& Rewrite) (p : @& Facts) : Facts :=
  if r.writes.isEmpty then p \ r.removed else p \ r.removed ∪ r.writes.spread (p ∩ r.removed)

theorem mem_result {r : Rewrite} {p : Facts} {j : Nat} :
    j ∈ r.result p ↔ j ∈ p ∧ ¬ j ∈ r.removed ∨ ∃ i, i ∈ p ∧ i ∈ r.removed ∧ r.writes.Relates i j := by
  unfold result; split
  · simp_all [Links.Relates]
  · simp [Links.mem_spread, and_assoc]

theorem result_eq (r : Rewrite) (p : Facts) : r.result p = p \ r.removed ∪ r.writes.spread (p ∩ r.removed) := by
  ext; simp [mem_result, Links.mem_spread, and_assoc]

def Takes (r : Rewrite) (adjacent : Links) (p q : Facts) : Prop :=
  r.Applies p ∧ q = r.result p ∧ ∀ condition ∈ r.conditions, condition.holds adjacent q

/-- The position after the rewrite, if that is a move. -/
@[inline] def follower (r : Rewrite) (adjacent : Links) (p : Facts) : Option Facts :=
  if r.Applies p then
    let q := r.result p
    if r.conditions.isEmpty || r.conditions.all (·.holds adjacent q) then some q else none
  else none

theorem follower_eq_some {r : Rewrite} {adjacent p q} : r.follower adjacent p = some q ↔ r.Takes adjacent p q := by
  simp only [follower, Takes, Bool.or_eq_true, List.all_eq_true, List.isEmpty_iff]; grind

end Rewrite

namespace System

def Move (system : System) (player : Player) (p q : Facts) : Prop :=
  ∃ r ∈ system.rewrites player, r.Takes system.adjacent p q

/-- The positions after a player's moves, in the order of the rewrites. -/
def followers (system : @& System) (player : Player) (p : @& Facts) : List Facts :=
  (system.rewrites player).filterMap (·.follower system.adjacent p)

theorem mem_followers {system : System} {player p q} : q ∈ system.followers player p ↔ system.Move player p q := by
  simp only [followers, List.mem_filterMap, Rewrite.follower_eq_some, Move]

/-- Every rewrite has a test, so nobody can move in the empty position. -/
def Tested (system : System) : Prop := ∀ player, ∀ r ∈ system.rewrites player, r.tests ≠ []

theorem Tested.worth_empty {system : System} (tested : system.Tested) : Worth system.Move ∅ 0 :=
  .zero fun player _ ⟨r, m, applies, _⟩ =>
    let ⟨test, m⟩ := List.exists_mem_of_ne_nil _ (tested player r m)
    let ⟨_, _, h⟩ := applies test m
    Facts.not_mem_empty h

/-- Play that starts within the set stays within it. -/
abbrev Keeps (system : System) (may : Facts) : Prop :=
  ∀ player, ∀ r ∈ system.rewrites player, r.Applies may → r.writes.spread (may ∩ r.removed) ⊆ may

theorem Keeps.result_subset {system : System} {may p player r} (keeps : system.Keeps may)
    (m : r ∈ system.rewrites player) (within : p ⊆ may) (applies : r.Applies p) : r.result p ⊆ may := by
  intro j h
  rcases Rewrite.mem_result.1 h with h | ⟨i, a, b, related⟩
  · exact within j h.1
  · exact keeps player r m (applies.mono within) j (Links.mem_spread.2 ⟨i, by simp [within i a, b], related⟩)

theorem Keeps.subset {system : System} {may p q player} (keeps : system.Keeps may) (within : p ⊆ may) :
    system.Move player p q → q ⊆ may :=
  fun ⟨_, m, applies, e, _⟩ => e ▸ keeps.result_subset m within applies

end System

@[inline] instance {P : Player → Prop} [DecidablePred P] : Decidable (∀ player, P player) :=
  decidable_of_iff (P .left ∧ P .right) ⟨fun h player => by cases player <;> simp [h], fun h => ⟨h _, h _⟩⟩

end Rules
