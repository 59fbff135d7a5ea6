import Kernel.Catalogue.Classes
import Theory.Catalogue.Profiles

/-! Counts the values of a day without listing them, by trying one pair of antichains for each pair of profiles. -/

namespace Catalogue
open Game

/-- The outcomes of some tests, one to a bit. -/
def signature (g : Game) : List (Game → Bool) → Nat
  | [] => 0
  | test :: tests => 2 * signature g tests + (test g).toNat

theorem testBit_signature (g : Game) (tests : List (Game → Bool)) (i : Nat) :
    (signature g tests).testBit i = tests[i]?.any (· g) := by
  induction tests generalizing i with
  | nil => simp [signature]
  | cons test tests ih =>
    obtain _ | i := i
    · cases passes : test g <;> simp [signature, passes]
    · have := (test g).toNat_le
      rw [signature, Nat.testBit_succ, List.getElem?_cons_succ, ← ih]
      congr 1
      omega

/-- A value of the day before, with all that the count asks of it, in bits. -/
structure Entry where
  game : Game
  place : Nat
  /-- The places of the values that it is confused with. -/
  confused : Nat
  /-- Its signatures as an option of Left, and of Right. -/
  (left right : Nat)

def entries (small : Bool) (n : Nat) : List Entry :=
  let (games, left, right) := (bornBefore small n, leftTests small n, rightTests small n)
  games.zipIdx.map fun (g, i) =>
    ⟨g, i, signature g (games.map fun h g => Confused g h), signature g left, signature g right⟩

@[inline] def profile (side : Entry → Nat) (antichain : List Entry) : Nat := antichain.foldr (side · ||| ·) 0

/-- The number of antichains of the values born before day `n`, and the number of values born by that day. -/
def count (small : Bool) (n : Nat) : Nat × Nat :=
  let sides := antichains (fun a b => a.confused.testBit b.place) (entries small n)
  let rights := classes (profile (·.right)) sides
  (sides.length, total (classes := classes (profile (·.left)) sides) fun A => total (classes := rights) fun B =>
    if Admissible small (A.map (·.game)) (B.map (·.game)) then 1 else 0)

variable {small : Bool} {n : Nat}

private theorem antichains_map {α β : Type} {f : α → β} {fast : α → α → Bool} {apart : β → β → Bool} :
    ∀ {xs : List α}, (∀ a ∈ xs, ∀ b ∈ xs, fast a b = apart (f a) (f b)) →
      antichains apart (xs.map f) = (antichains fast xs).map (·.map f)
  | [], _ => by simp [antichains_nil]
  | x :: xs, agree => by
    have rest a (ha : a ∈ xs) b (hb : b ∈ xs) := agree a (.tail _ ha) b (.tail _ hb)
    have same : xs.filter (apart (f x) ∘ f) = xs.filter (fast x) :=
      List.filter_congr fun b m => (agree x (.head _) b (.tail _ m)).symm
    rw [List.map_cons, antichains_cons, antichains_cons, List.filter_map, same, antichains_map rest,
      antichains_map (xs := xs.filter (fast x)) fun a ha b hb =>
        rest a (List.mem_filter.1 ha).1 b (List.mem_filter.1 hb).1]
    simp [Function.comp_def]
termination_by xs => xs.length
decreasing_by all_goals simp [Nat.lt_succ_of_le, List.length_filter_le]

private theorem antichainsOf_eq : antichainsOf (bornBefore small n) =
    (antichains (fun a b => a.confused.testBit b.place) (entries small n)).map (·.map (·.game)) := by
  rw [← antichains_map (apart := fun g h => Confused g h), antichainsOf]
  · simp [entries, Function.comp_def]
  · simp only [entries, List.forall_mem_map]
    intro a _ b m
    simp [testBit_signature, List.mem_zipIdx_iff_getElem?.1 m]

private theorem alike_of_profile {tests} {side : Entry → Nat} {A B : List Entry}
    (signs : ∀ e ∈ A ++ B, side e = signature e.game tests) (same : profile side A = profile side B) :
    Alike tests (A.map (·.game)) (B.map (·.game)) := fun test mem => by
  obtain ⟨i, found⟩ := List.getElem?_of_mem mem
  have bit (C : List Entry) (signs : ∀ e ∈ C, side e = signature e.game tests) :
      (profile side C).testBit i = (C.map (·.game)).any test := by
    induction C with
    | nil => simp [profile]
    | cons e C ih =>
      obtain ⟨first, rest⟩ := List.forall_mem_cons.1 signs
      rw [List.map_cons, List.any_cons, ← ih rest]
      simp [profile, first, testBit_signature, found]
  rw [← bit A (List.forall_mem_append.1 signs).1, same, bit B (List.forall_mem_append.1 signs).2]

theorem count_eq :
    count small n = ((antichainsOf (bornBefore small n)).length, (bornBefore small (n + 1)).length) := by
  have sides_eq := @antichainsOf_eq small n
  have signed {A} (m : A ∈ antichains (fun a b => a.confused.testBit b.place) (entries small n)) (e) (mem : e ∈ A) :
      e.left = signature e.game (leftTests small n) ∧ e.right = signature e.game (rightTests small n) := by
    obtain ⟨_, _, rfl⟩ := List.mem_map.1 ((mem_antichains.1 m).1.subset mem)
    exact ⟨rfl, rfl⟩
  simp only [count, bornBefore, sides_eq, List.length_map, List.length_flatMap, List.map_map, Prod.mk.injEq, true_and]
  generalize antichains _ (entries small n) = sides at *
  have listed {A} (m : A ∈ sides) : A.map (·.game) ⊆ bornBefore small n :=
    (mem_antichainsOf.1 (sides_eq ▸ List.mem_map_of_mem m)).1.subset
  have agree {A A' B B'} (a : A ∈ sides) (a' : A' ∈ sides) (b : B ∈ sides) (b' : B' ∈ sides)
      (left : profile (·.left) A = profile (·.left) A') (right : profile (·.right) B = profile (·.right) B') :
      Admissible small (A.map (·.game)) (B.map (·.game)) ↔ Admissible small (A'.map (·.game)) (B'.map (·.game)) :=
    have left :=
      alike_of_profile (List.forall_mem_append.2 ⟨fun e m => (signed a e m).1, fun e m => (signed a' e m).1⟩) left
    have right :=
      alike_of_profile (List.forall_mem_append.2 ⟨fun e m => (signed b e m).2, fun e m => (signed b' e m).2⟩) right
    ⟨.of_alike left.symm right.symm (listed a') (listed b'), .of_alike left right (listed a) (listed b)⟩
  have inner {A} (a : A ∈ sides) := total_classes (key := profile (·.right)) (xs := sides)
    (f := fun B => if Admissible small (A.map (·.game)) (B.map (·.game)) then 1 else 0)
    fun B b B' b' same => ite_congr (propext (agree a a b b' rfl same)) (fun _ => rfl) fun _ => rfl
  rw [total_classes fun A a A' a' same => ?_]
  · refine congrArg _ (List.map_congr_left fun A a => (inner a).trans ?_)
    rw [Function.comp_apply, ← List.countP_eq_length_filter]
    clear inner agree listed signed sides_eq a
    induction sides with
    | nil => rfl
    | cons B sides ih => simp only [List.map_cons, List.sum_cons, List.countP_cons, decide_eq_true_eq, ih, Nat.add_comm]
  · rw [inner a, inner a']
    exact congrArg _ (List.map_congr_left fun B b =>
      ite_congr (propext (agree a a' b b same rfl)) (fun _ => rfl) fun _ => rfl)

end Catalogue
