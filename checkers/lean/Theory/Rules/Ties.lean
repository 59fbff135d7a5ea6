import Theory.Rules.Parts

/-! A quick way to see that a position splits, without a look at each rewrite: nothing *ties* one side to the other. -/

namespace Rules
open Facts

/-- The facts that must lie on one side if the rewrite is to belong to a part. If it may be given up, its tests may lie
on different sides. -/
def Rewrite.ties (r : Rewrite) (mayGiveUp : Bool) : Links :=
  let tested := unionOf r.tests id
  (r.tests.headD ∅, if mayGiveUp then r.removed \ tested else r.removed ∪ tested) ::
    (r.tests.map (fun test => (test, test)) ++ r.writes)

def System.ties (system : System) (giver : Option Player) : Links :=
  let links := [Player.left, .right].flatMap fun player =>
    (system.rewrites player).flatMap (·.ties (giver = some player))
  links ++ links.map Prod.swap

/-- What each fact may become by one rewrite. -/
def System.writes (system : System) : Links :=
  [Player.left, .right].flatMap fun player => (system.rewrites player).flatMap (·.writes)

abbrev System.Unconditional (system : System) : Prop := ∀ player, ∀ r ∈ system.rewrites player, r.conditions = []

variable {system : System} {may side : Facts}

theorem System.keeps_of_writes (closed : system.writes.spread may ⊆ may) : system.Keeps may := by
  intro player r m _ j h
  have ⟨i, a, link, l, b⟩ := Links.mem_spread.1 h
  refine closed j (Links.mem_spread.2 ⟨i, (mem_inter.1 a).1, link, ?_, b⟩)
  simp only [System.writes, List.mem_flatMap]
  exact ⟨player, by cases player <;> simp, r, m, l⟩

/-- A rewrite whose tests all lie on one side belongs to it, if its ties do not cross. -/
theorem Rewrite.belongs_of_ties {r : Rewrite} {adjacent mayGiveUp own other} (plain : r.conditions = [])
    (tested : r.tests ≠ []) (applies : r.Applies may) (keeps : r.writes.spread (may ∩ r.removed) ⊆ may)
    (apart : ∀ i, i ∈ own → ¬ i ∈ other)
    (tied : ∀ i j, (r.ties mayGiveUp).Relates i j → i ∈ may → j ∈ may → i ∈ own → j ∈ own)
    (tests : ∀ test ∈ r.tests, ∀ i, i ∈ test → i ∈ may → i ∈ own) : r.Belongs adjacent may own other := by
  have key : r.tests.headD ∅ ∈ r.tests := by cases h : r.tests <;> simp_all
  have ⟨k, inKey, possible⟩ := applies _ key
  have removed i (a : i ∈ may) (b : i ∈ r.removed) : i ∈ own := by
    by_cases h : ∃ test ∈ r.tests, i ∈ test
    · exact let ⟨test, m, h⟩ := h; tests test m i h a
    · refine tied k i ⟨_, List.mem_cons_self, inKey, ?_⟩ possible a (tests _ key k inKey possible)
      cases mayGiveUp <;> simp only [Bool.false_eq_true, if_true, if_false, mem_union, mem_diff, mem_unionOf]
      · exact .inl b
      · exact ⟨b, h⟩
  refine ⟨fun test m i h => tests test m i (mem_inter.1 h).1 (mem_inter.1 h).2,
    fun h => ?_, fun j h => ?_, by simp [plain]⟩
  · have ⟨i, a, b⟩ := h _ key
    exact apart i (tests _ key i a (mem_inter.1 b).1) (mem_inter.1 b).2
  · suffices j ∈ own from mem_diff.2 ⟨this, apart j this⟩
    rcases mem_union.1 h with h | h
    · exact removed j (mem_inter.1 h).1 (mem_inter.1 h).2
    · have ⟨i, a, link, m, b⟩ := Links.mem_spread.1 h
      have a := mem_inter.1 a
      exact tied i j ⟨link, by simp [ties, m], b⟩ a.1 (keeps j h) (removed i a.1 a.2)

theorem System.splits_of_ties {giver : Option Player} (tested : system.Tested) (plain : system.Unconditional)
    (keeps : system.Keeps may) (untied : ¬ ((system.ties giver).spread (may ∩ side)).Meets (may \ side)) :
    system.Splits giver may side (may \ side) := by
  refine ⟨keeps, fun player r m applies => ?_⟩
  have tied i j (related : (r.ties (giver = some player)).Relates i j) (a : i ∈ may) (b : j ∈ may) :
      i ∈ side ↔ j ∈ side := by
    have ⟨link, l, x, y⟩ := related
    have l : link ∈ [Player.left, .right].flatMap fun player =>
        (system.rewrites player).flatMap (·.ties (giver = some player)) := by
      simp only [List.mem_flatMap]; exact ⟨player, by cases player <;> simp, r, m, l⟩
    constructor <;> refine fun h => Decidable.by_contra fun n => untied ?_
    · exact ⟨j, Links.mem_spread.2 ⟨i, by simp [a, h], link, List.mem_append_left _ l, x, y⟩, by simp [b, n]⟩
    · refine ⟨i, Links.mem_spread.2 ⟨j, by simp [b, h], link.swap, ?_, y, x⟩, by simp [a, n]⟩
      exact List.mem_append_right _ (List.mem_map_of_mem l)
  have belongs own other := r.belongs_of_ties (adjacent := system.adjacent) (own := own) (other := other)
    (mayGiveUp := giver = some player) (plain player r m) (tested player r m) applies (keeps player r m applies)
  by_cases inside : ∀ test ∈ r.tests, ∀ i, i ∈ test → i ∈ may → i ∈ side
  · exact .inl (belongs _ _ (by simp +contextual) (fun i j h a b => (tied i j h a b).1) inside)
  by_cases outside : ∀ test ∈ r.tests, ∀ i, i ∈ test → i ∈ may → i ∈ may \ side
  · refine .inr (.inl (belongs _ _ (by simp) (fun i j h a b => ?_) outside))
    simp [tied i j h a b, a, b]
  simp only [Classical.not_forall, mem_diff] at inside outside
  obtain ⟨s, sm, i, is, im, out⟩ := inside
  obtain ⟨t, tm, j, jt, jm, within⟩ := outside
  have within : j ∈ side := by simpa [jm] using within
  have whole {test} (m : test ∈ r.tests) {i j} (a : i ∈ test) (b : j ∈ test) :=
    tied i j ⟨(test, test), by simp [Rewrite.ties, m], a, b⟩
  refine .inr (.inr ⟨Decidable.by_contra fun keeper => ?_, fun h => ?_, fun h => ?_⟩)
  · have ⟨k, a, b⟩ := applies (r.tests.headD ∅) (by cases h : r.tests <;> simp_all)
    have key {test} (m : test ∈ r.tests) {i} (c : i ∈ test) :=
      tied k i ⟨_, List.mem_cons_self, a, by simpa [keeper] using .inr ⟨test, m, c⟩⟩ b
    exact out ((key sm is im).1 ((key tm jt jm).2 within))
  · have ⟨k, a, b⟩ := h s sm
    exact out ((whole sm a is (mem_inter.1 b).1 im).1 (mem_inter.1 b).2)
  · have ⟨k, a, b⟩ := h t tm
    exact (mem_diff.1 (mem_inter.1 b).2).2 ((whole tm a jt (mem_inter.1 b).1 jm).2 within)

end Rules
