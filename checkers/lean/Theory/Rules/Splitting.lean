import Theory.Rules.Parts

/-! Tests that a position splits, by a look at each rewrite. Most lie well inside one part, which is quick to see. -/

namespace Rules
open Facts

/-- All that the rewrite names lies in `alone`, and all that it can write in `may`. This builds no set. -/
def Rewrite.liesIn (r : @& Rewrite) (may alone : @& Facts) : Bool :=
  r.removed ⊆ alone && r.conditions.isEmpty && r.tests.all (· ⊆ alone) &&
    r.writes.all fun link => link.2 ⊆ alone && (link.2 ⊆ may || ¬ link.1.Meets may)

/-- What `Splits` asks of one rewrite. -/
abbrev Rewrite.Respects (r : Rewrite) (adjacent : Links) (mayGiveUp : Prop) (may first second : Facts) : Prop :=
  r.writes.spread (may ∩ r.removed) ⊆ may ∧
    (r.Belongs adjacent may first second ∨ r.Belongs adjacent may second first ∨
      mayGiveUp ∧ ¬ r.Applies (may ∩ first) ∧ ¬ r.Applies (may ∩ second))

theorem Rewrite.belongs_of_liesIn {r : Rewrite} {adjacent may own other} (tested : r.tests ≠ [])
    (lies : r.liesIn may (own \ other)) :
    r.writes.spread (may ∩ r.removed) ⊆ may ∧ r.Belongs adjacent may own other := by
  simp only [liesIn, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, decide_eq_true_eq, List.isEmpty_iff] at lies
  obtain ⟨⟨⟨removed, plain⟩, tests⟩, writes⟩ := lies
  have written j (h : j ∈ r.writes.spread (may ∩ r.removed)) : j ∈ own \ other ∧ j ∈ may :=
    have ⟨i, possible, link, m, a, b⟩ := Links.mem_spread.1 h
    ⟨(writes link m).1 j b, (writes link m).2.resolve_right (· ⟨i, a, (mem_inter.1 possible).1⟩) j b⟩
  refine ⟨fun j h => (written j h).2, fun test m i h => (mem_diff.1 (tests test m i (mem_inter.1 h).1)).1,
    fun applies => ?_, fun j h => ?_, by simp [plain]⟩
  · have ⟨test, m⟩ := List.exists_mem_of_ne_nil _ tested
    have ⟨i, a, b⟩ := applies test m
    exact (mem_diff.1 (tests test m i a)).2 (mem_inter.1 b).2
  · exact (mem_union.1 h).elim (fun h => removed j (mem_inter.1 h).2) fun h => (written j h).1

instance (r : Rewrite) (adjacent may own other) : Decidable (r.Belongs adjacent may own other) :=
  inferInstanceAs (Decidable (_ ∧ _ ∧ _ ∧ _))

def System.splits (system : @& System) (giver : Option Player) (may first second : @& Facts) : Bool :=
  let (firstAlone, secondAlone) := (first \ second, second \ first)
  ∀ player, (system.rewrites player).all fun r =>
    ¬ r.Applies may || r.liesIn may firstAlone || r.liesIn may secondAlone ||
      r.Respects system.adjacent (giver = some player) may first second

theorem System.splits_sound {system : System} {giver may first second} (tested : system.Tested)
    (splits : system.splits giver may first second) : system.Splits giver may first second := by
  simp only [System.splits, List.all_eq_true, Bool.or_eq_true, decide_eq_true_eq] at splits
  have each player r (m : r ∈ system.rewrites player) (applies : r.Applies may) :
      r.Respects system.adjacent (giver = some player) may first second := by
    rcases splits player r m with ((never | lies) | lies) | respects
    · exact (never applies).elim
    · exact (r.belongs_of_liesIn (tested player r m) lies).imp_right .inl
    · exact (r.belongs_of_liesIn (tested player r m) lies).imp_right (.inr ∘ .inl)
    · exact respects
  exact ⟨fun player r m applies => (each player r m applies).1, fun player r m applies => (each player r m applies).2⟩

end Rules
