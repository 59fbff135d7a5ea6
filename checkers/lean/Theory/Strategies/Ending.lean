import Theory.Rules.Rewrites

/-! Play must end if every rewrite lowers the total weight of the facts. Then every position has a value. -/

namespace Rules
open Game

def Facts.members (s : Facts) : List Nat := (List.range s.bound).filter (· ∈ s)

@[simp] theorem Facts.mem_members {s : Facts} {i : Nat} : i ∈ s.members ↔ i ∈ s := by
  simpa [members] using lt_bound

theorem Facts.members_nodup (s : Facts) : s.members.Nodup := List.nodup_range.filter _

/-- The sum of `f` over a set. -/
def Facts.total (s : Facts) (f : Nat → Nat) : Nat := (s.members.map f).sum

/-- A sum over different numbers is at most that over any list that holds those of them that count. -/
private theorem sum_le_sum {xs ys : List Nat} {f : Nat → Nat} (different : xs.Nodup)
    (subset : ∀ x ∈ xs, f x = 0 ∨ x ∈ ys) : (xs.map f).sum ≤ (ys.map f).sum := by
  induction xs generalizing ys with
  | nil => simp
  | cons x xs ih =>
    have ⟨new, different⟩ := List.nodup_cons.1 different
    have ⟨first, others⟩ := List.forall_mem_cons.1 subset
    rcases first with zero | m
    · simpa [zero] using ih different others
    · have := ih (ys := ys.erase x) different fun y n =>
        (others y n).imp_right (List.mem_erase_of_ne fun e : y = x => new (e ▸ n)).2
      simpa [((List.perm_cons_erase m).map f).sum_nat]

variable (weight : Nat → Nat)

/-- What a fact has become after a rewrite. -/
def Rewrite.successors (r : Rewrite) (i : Nat) : List Nat :=
  if i ∈ r.removed then (r.writes.spread (.only i)).members else [i]

def Rewrite.weightAfter (r : Rewrite) (i : Nat) : Nat := ((r.successors i).map weight).sum

/-- The tests are disjoint, and what they must lose outweighs all that any fact may gain. -/
abbrev Rewrite.Lowers (r : Rewrite) : Prop :=
  r.tests.Pairwise (¬ ·.Meets ·) ∧ r.removed.total (fun i => r.weightAfter weight i - weight i) <
    (r.tests.map fun test => (test.members.map fun i => weight i - r.weightAfter weight i).min?.getD 0).sum

variable {weight}

private theorem least_le_total {tests : List Facts} {p : Facts} (loss : Nat → Nat)
    (disjoint : tests.Pairwise (¬ ·.Meets ·)) (applies : ∀ test ∈ tests, test.Meets p) :
    (tests.map fun test => (test.members.map loss).min?.getD 0).sum ≤ p.total loss := by
  induction tests generalizing p with
  | nil => simp
  | cons test tests ih =>
    have ⟨apart, disjoint⟩ := List.pairwise_cons.1 disjoint
    have ⟨⟨i, tested, holds⟩, others⟩ := List.forall_mem_cons.1 applies
    have rest := ih (p := p \ test) disjoint fun t m =>
      (others t m).imp fun j h => ⟨h.1, Facts.mem_diff.2 ⟨h.2, fun n => apart t m ⟨j, n, h.1⟩⟩⟩
    have least := List.min?_getD_le_of_mem (k := 0) (List.mem_map_of_mem (f := loss) (Facts.mem_members.2 tested))
    have := sum_le_sum (xs := i :: (p \ test).members) (ys := p.members) (f := loss)
      (List.nodup_cons.2 ⟨by simp [tested], Facts.members_nodup _⟩) (by simp +contextual [holds])
    simp only [List.map_cons, List.sum_cons, Facts.total] at *; omega

theorem Rewrite.Lowers.lt {r : Rewrite} {p : Facts} (lowers : r.Lowers weight) (applies : r.Applies p) :
    (r.result p).total weight < p.total weight := by
  have after : (r.result p).total weight ≤ ((p.members.flatMap r.successors).map weight).sum :=
    sum_le_sum (Facts.members_nodup _) fun j m => .inr <| by
      simp only [List.mem_flatMap, Facts.mem_members, successors, mem_result] at *
      rcases m with ⟨a, b⟩ | ⟨i, a, b, c⟩
      · exact ⟨j, a, by simp [b]⟩
      · exact ⟨i, a, by simpa [b, Links.mem_spread]⟩
  have balance (xs : List Nat) :
      ((xs.flatMap r.successors).map weight).sum + (xs.map fun i => weight i - r.weightAfter weight i).sum =
      (xs.map weight).sum + (xs.map fun i => r.weightAfter weight i - weight i).sum := by
    induction xs <;> simp only [List.flatMap_cons, List.flatMap_nil, List.map_append, List.map_cons, List.map_nil,
      List.sum_append, List.sum_cons, weightAfter] at * <;> omega
  have gains : p.total (fun i => r.weightAfter weight i - weight i) ≤ r.removed.total _ :=
    sum_le_sum (Facts.members_nodup _) fun i _ => by by_cases h : i ∈ r.removed <;> simp [h, weightAfter, successors]
  have losses := least_le_total (fun i => weight i - r.weightAfter weight i) lowers.1 applies
  have := balance p.members
  have := lowers.2
  simp only [Facts.total] at *; omega

/-- The value of a position, if it has one. -/
noncomputable def System.game (system : System) (p : Facts) : Game := Classical.epsilon (h := ⟨0⟩) (Worth system.Move p)

def System.Ends (system : System) : Prop := ∀ p, Worth system.Move p (system.game p)

/-- The form whose options are the values of the followers. -/
noncomputable def System.form (system : System) (p : Facts) : Game :=
  ⟨(system.followers .left p).map system.game, (system.followers .right p).map system.game⟩

theorem System.worth_form {system : System} {p : Facts}
    (followers : ∀ player q, system.Move player p q → Worth system.Move q (system.game q)) :
    Worth system.Move p (system.form p) := by
  refine ⟨system.game, fun player => (system.followers player p).map system.game, followers, ?_, equiv_refl _⟩
  simp [mem_followers]

theorem System.ends_of_lowers {system : System} (lowers : ∀ player, ∀ r ∈ system.rewrites player, r.Lowers weight)
    (p : Facts) : Worth system.Move p (system.game p) :=
  Classical.epsilon_spec (p := Worth system.Move p) ⟨_, worth_form fun player q ⟨r, m, applies, e, _⟩ =>
    have : q.total weight < p.total weight := e ▸ (lowers player r m).lt applies
    ends_of_lowers lowers q⟩
termination_by p.total weight

theorem System.Ends.game_form {system : System} (ends : system.Ends) (p : Facts) : system.game p ≈ system.form p :=
  (ends p).unique (worth_form fun _ q _ => ends q)

end Rules
