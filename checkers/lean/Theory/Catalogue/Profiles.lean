import Theory.Catalogue.Days

/-!
Whether `{A | B}` has a reversible option depends on each antichain only through its *profile*: how its members compare
with the values of two days before, and which of those values are replies to them.
-/

namespace Catalogue
open Game

/-- What matters of one player's option. `Matches x a` says that `a` is at least as good for her as `x`. -/
def tests (Matches : Game → Game → Prop) [DecidableRel Matches] (replies : Game → List Game) (older : List Game) :
    List (Game → Bool) :=
  (fun _ => true) :: older.flatMap fun x => [fun a => Matches x a, fun a => ∃ r ∈ replies a, r ≤ x ∧ x ≤ r]

/-- The two antichains have one profile: each test is passed by a member of both, or of neither. -/
def Alike (tests : List (Game → Bool)) (A A' : List Game) : Prop := ∀ test ∈ tests, A.any test = A'.any test

variable {small : Bool} {n : Nat} {A A' B B' : List Game}

def leftTests (small : Bool) (n : Nat) := tests (· ≤ ·) Game.right (bornBefore small (n - 1))
def rightTests (small : Bool) (n : Nat) := tests (fun x b => b ≤ x) Game.left (bornBefore small (n - 1))

theorem Alike.symm {tests} (alike : Alike tests A A') : Alike tests A' A := fun test m => (alike test m).symm

private theorem Alike.facts {Matches} [DecidableRel Matches] {replies older}
    (alike : Alike (tests Matches replies older) A A') :
    A.isEmpty = A'.isEmpty ∧ ∀ x ∈ older, ((∀ a ∈ A, ¬ Matches x a) ↔ ∀ a ∈ A', ¬ Matches x a) ∧
      ((∃ a ∈ A, ∃ r ∈ replies a, r ≈ x) → ∃ a ∈ A', ∃ r ∈ replies a, r ≈ x) := by
  refine ⟨?_, fun x m => ⟨?_, ?_⟩⟩
  · have := alike _ (.head _)
    cases A <;> cases A' <;> simp at this ⊢
  · simpa using congrArg (· = false) (alike _ (.tail _ (List.mem_flatMap.2 ⟨x, m, .head _⟩)))
  · simpa [equiv_iff] using (congrArg (· = true) (alike _ (.tail _ (List.mem_flatMap.2 ⟨x, m, .tail _ (.head _)⟩)))).mp

/-- An option of a listed form is in the list of the day before. -/
private theorem listed_option {G g : Game} (mem : G ∈ bornBefore small n) (option : g ∈ G.left ++ G.right) :
    g ∈ bornBefore small (n - 1) :=
  match n, mem with
  | _ + 1, mem =>
    have ⟨left, right, _⟩ := mem_bornBefore.1 mem
    (List.mem_append.1 option).elim ((mem_antichainsOf.1 left).1.subset ·) ((mem_antichainsOf.1 right).1.subset ·)

/-- Forms with the same profiles compare in the same way with the values of two days before. -/
private theorem compare_alike (left : Alike (leftTests small n) A A') (right : Alike (rightTests small n) B B')
    {x : Game} (canonical : x.Canonical) (old : BornBefore small (n - 1) x) :
    (x ≤ ⟨A, B⟩ ↔ x ≤ ⟨A', B'⟩) ∧ (⟨A, B⟩ ≤ x ↔ ⟨A', B'⟩ ≤ x) := by
  induction x using induction with | step x xl xr =>
  obtain ⟨y, listed, same⟩ := (enumerates_bornBefore small (n - 1)).2.2 x old
  have options := List.forall_mem_append.1 (old.succ.options canonical)
  have followers := List.forall_mem_append.1 canonical.followers
  rw [le_iff (G := x), le_iff (G := x), le_iff (H := x), le_iff (H := x)]
  refine ⟨and_congr (forall₂_congr fun g m => not_congr (xl g m (followers.1 g m) (options.1 g m)).2) ?_,
    and_congr ?_ (forall₂_congr fun g m => not_congr (xr g m (followers.2 g m) (options.2 g m)).1)⟩
  · simpa only [le_congr (equiv_refl _) same] using (right.facts.2 y listed).1
  · simpa only [le_congr same (equiv_refl _)] using (left.facts.2 y listed).1

theorem Admissible.of_alike (left : Alike (leftTests small n) A A') (right : Alike (rightTests small n) B B')
    (hA : A ⊆ bornBefore small n) (hB : B ⊆ bornBefore small n) (admissible : Admissible small A' B') :
    Admissible small A B := by
  have compare {x} (m : x ∈ bornBefore small (n - 1)) :=
    compare_alike left right (canonical_of_mem m) ((enumerates_bornBefore ..).2.1 x m)
  refine ⟨by rw [left.facts.1, right.facts.1]; exact admissible.1, fun a m x reply le => ?_, fun b m x reply le => ?_⟩
  · have old := listed_option (hA m) (List.mem_append_right _ reply)
    obtain ⟨a', m', r, mr, same⟩ := (left.facts.2 x old).2 ⟨a, m, x, reply, equiv_refl x⟩
    exact admissible.2.1 a' m' r mr (le_trans same.1 ((compare old).1.1 le))
  · have old := listed_option (hB m) (List.mem_append_left _ reply)
    obtain ⟨b', m', r, mr, same⟩ := (right.facts.2 x old).2 ⟨b, m, x, reply, equiv_refl x⟩
    exact admissible.2.2 b' m' r mr (le_trans ((compare old).2.1 le) same.2)

end Catalogue
