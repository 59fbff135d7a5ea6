import Theory.Catalogue.Birthdays

/-! The values of a day are the forms without a reversible option whose two sides are antichains of earlier values. -/

namespace Catalogue
open Game

/-- Compares two games by the definition, which is quick enough for the first days. -/
def isLe (G H : Game) : Bool :=
  (G.left.attach.all fun ⟨g, _⟩ => !isLe H g) && H.right.attach.all fun ⟨h, _⟩ => !isLe h G
termination_by sizeOf G + sizeOf H
decreasing_by to_options

theorem isLe_iff (G H : Game) : isLe G H ↔ G ≤ H := by
  rw [isLe, le_iff]
  simp only [Bool.and_eq_true, List.all_eq_true, List.mem_attach, forall_const, Subtype.forall, Bool.not_eq_true',
    ← Bool.not_eq_true]
  exact and_congr (forall₂_congr fun g _ => not_congr (isLe_iff H g))
    (forall₂_congr fun h _ => not_congr (isLe_iff h G))
termination_by sizeOf G + sizeOf H
decreasing_by to_options

scoped instance (G H : Game) : Decidable (G ≤ H) := decidable_of_iff _ (isLe_iff G H)

abbrev Confused (G H : Game) : Prop := ¬ G ≤ H ∧ ¬ H ≤ G

/-- The sublists whose members are pairwise `apart`. -/
@[specialize] def antichains {α : Type} (apart : α → α → Bool) : List α → List (List α)
  | [] => [[]]
  | x :: xs => (antichains apart (xs.filter (apart x))).map (x :: ·) ++ antichains apart xs
termination_by xs => xs.length
decreasing_by all_goals simp [Nat.lt_succ_of_le, List.length_filter_le]

theorem antichains_nil {α : Type} (apart : α → α → Bool) : antichains apart [] = [[]] := by rw [antichains]

theorem antichains_cons {α : Type} (apart : α → α → Bool) (x xs) :
    antichains apart (x :: xs) = (antichains apart (xs.filter (apart x))).map (x :: ·) ++ antichains apart xs := by
  rw [antichains]

theorem mem_antichains {α : Type} {apart : α → α → Bool} : ∀ {xs A : List α},
    A ∈ antichains apart xs ↔ A.Sublist xs ∧ A.Pairwise (apart · ·)
  | [], A => by cases A <;> simp [antichains_nil]
  | x :: xs, A => by
    have filtered {B : List α} : B.Sublist (xs.filter (apart x)) ↔ B.Sublist xs ∧ ∀ b ∈ B, apart x b :=
      ⟨fun h => ⟨h.trans List.filter_sublist, fun _ m => (List.mem_filter.1 (h.subset m)).2⟩,
        fun h => List.filter_eq_self.2 h.2 ▸ h.1.filter _⟩
    have inner {B} := @mem_antichains _ apart (xs.filter (apart x)) B
    rw [antichains_cons, List.mem_append, mem_antichains (xs := xs), List.sublist_cons_iff]
    simp only [List.mem_map, inner, filtered]
    clear inner filtered
    grind only [List.pairwise_cons]
termination_by xs => xs.length
decreasing_by all_goals simp [Nat.lt_succ_of_le, List.length_filter_le]

def antichainsOf (games : List Game) : List (List Game) := antichains (fun g h => Confused g h) games

theorem mem_antichainsOf {games A : List Game} : A ∈ antichainsOf games ↔ A.Sublist games ∧ A.Pairwise Confused := by
  simp only [antichainsOf, mem_antichains, decide_eq_true_eq]

theorem antichainsOf_distinct : ∀ {games : List Game}, games.Pairwise (¬ · ≈ ·) →
    (antichainsOf games).Pairwise (¬ SameValues · ·)
  | [], _ => by simp [antichainsOf, antichains_nil]
  | x :: xs, distinct => by
    obtain ⟨fresh, rest⟩ := List.pairwise_cons.1 distinct
    have inside {A} (m : A ∈ antichainsOf (xs.filter (Confused x ·))) {a} (mem : a ∈ A) : ¬ x ≈ a :=
      fresh a (List.mem_filter.1 ((mem_antichainsOf.1 m).1.subset mem)).1
    rw [antichainsOf, antichains_cons, List.pairwise_append, List.pairwise_map, List.forall_mem_map]
    refine ⟨(antichainsOf_distinct (games := xs.filter (Confused x ·)) (rest.filter _)).imp_of_mem ?_,
      antichainsOf_distinct rest, fun A _ B m same => ?_⟩
    · refine fun hA hB differ same => differ ⟨fun a m => ?_, fun b m => ?_⟩
      · obtain ⟨b, _ | ⟨_, mem⟩, e⟩ := same.1 a (.tail _ m)
        · exact absurd (equiv_symm e) (inside hA m)
        · exact ⟨b, mem, e⟩
      · obtain ⟨a, _ | ⟨_, mem⟩, e⟩ := same.2 b (.tail _ m)
        · exact absurd e (inside hB m)
        · exact ⟨a, mem, e⟩
    · obtain ⟨b, mem, e⟩ := same.1 x (.head _)
      exact fresh b ((mem_antichainsOf.1 m).1.subset mem) e
termination_by games => games.length
decreasing_by all_goals simp [Nat.lt_succ_of_le, List.length_filter_le]

variable {P : Game → Prop} {games : List Game} {small : Bool} {n : Nat}

theorem enumerates_antichains (all : Enumerates P (· ≈ ·) games) :
    Enumerates (fun A => (∀ g ∈ A, P g) ∧ A.Pairwise Confused) SameValues (antichainsOf games) := by
  refine ⟨antichainsOf_distinct all.1, fun A m => ?_, fun A ⟨members, apart⟩ => ?_⟩
  · exact (mem_antichainsOf.1 m).imp_left fun inside g mem => all.2.1 g (inside.subset mem)
  let B := games.filter fun g => ∃ a ∈ A, a ≤ g ∧ g ≤ a
  have mem {g} : g ∈ B ↔ g ∈ games ∧ ∃ a ∈ A, a ≈ g := by simp [B, equiv_iff]
  have only : ∀ ⦃a⦄, a ∈ A → ∀ ⦃b⦄, b ∈ A → a ≤ b → a = b :=
    List.Pairwise.forall_of_forall_of_flip (R := fun a b : Game => a ≤ b → a = b) (fun _ _ _ => rfl)
      (apart.imp fun k le => absurd le k.1) (apart.imp fun k le => absurd le k.2)
  have equal {g h} (hg : g ∈ B) (hh : h ∈ B) (le : g ≤ h) : g ≈ h := by
    obtain ⟨⟨a, ma, ea⟩, b, mb, eb⟩ := And.intro (mem.1 hg).2 (mem.1 hh).2
    obtain rfl := only ma mb ((le_congr ea eb).2 le)
    exact equiv_trans (equiv_symm ea) eb
  refine ⟨B, mem_antichainsOf.2 ⟨List.filter_sublist, (all.1.filter _).imp_of_mem fun hg hh differ => ?_⟩,
    fun a m => ?_, fun _ m => (mem.1 m).2⟩
  · exact ⟨mt (equal hg hh) differ, fun le => differ (equiv_symm (equal hh hg le))⟩
  · exact (all.2.2 a (members a m)).imp fun g k => ⟨mem.2 ⟨k.1, a, m, k.2⟩, k.2⟩

/-- The form `{A | B}` has no reversible option, and is all-small if it has to be. -/
abbrev Admissible (small : Bool) (A B : List Game) : Prop :=
  (small → (A.isEmpty ↔ B.isEmpty)) ∧
  (∀ a ∈ A, ∀ reply ∈ a.right, ¬ reply ≤ ⟨A, B⟩) ∧ ∀ b ∈ B, ∀ reply ∈ b.left, ¬ ⟨A, B⟩ ≤ reply

/-- The canonical forms of the values that are born before day `n`. -/
def bornBefore (small : Bool) : Nat → List Game
  | 0 => []
  | n + 1 =>
    let sides := antichainsOf (bornBefore small n)
    sides.flatMap fun A => (sides.filter (Admissible small A ·)).map (⟨A, ·⟩)

theorem mem_bornBefore {G : Game} : G ∈ bornBefore small (n + 1) ↔
    G.left ∈ antichainsOf (bornBefore small n) ∧ G.right ∈ antichainsOf (bornBefore small n) ∧
    Admissible small G.left G.right := by
  cases G
  simp only [bornBefore, List.mem_flatMap, List.mem_map, List.mem_filter, decide_eq_true_eq]
  exact ⟨fun ⟨_, a, _, b, e⟩ => by cases e; exact ⟨a, b⟩, fun ⟨a, b⟩ => ⟨_, a, _, b, rfl⟩⟩

theorem canonical_of_mem {G : Game} (mem : G ∈ bornBefore small n) : G.Canonical := by
  induction n generalizing G with
  | zero => nomatch mem
  | succ n ih =>
    cases G
    obtain ⟨left, right, _, irreversible⟩ := mem_bornBefore.1 mem
    rw [mem_antichainsOf] at left right
    exact ⟨List.forall_mem_append.2 ⟨fun _ m => ih (left.1.subset m), fun _ m => ih (right.1.subset m)⟩,
      by simpa using ⟨left.2, right.2⟩, irreversible.1, irreversible.2⟩

private theorem empty_iff {A B : List Game} (same : SameValues A B) : A = [] ↔ B = [] := by
  simp only [List.eq_nil_iff_forall_not_mem]
  exact ⟨fun none b m => (same.2 b m).elim fun a k => none a k.1,
    fun none a m => (same.1 a m).elim fun b k => none b k.1⟩

/-- Every value of a day is found. -/
private theorem found (before : Enumerates (BornBefore small n) (· ≈ ·) (bornBefore small n)) {K : Game}
    (canonical : K.Canonical) (born : BornBefore small (n + 1) K) : ∃ G ∈ bornBefore small (n + 1), K ≈ G := by
  obtain ⟨early, late⟩ := List.forall_mem_append.1 (born.options canonical)
  have ⟨followers, undominated, irreversible_left, irreversible_right⟩ := canonical
  obtain ⟨A, hA, left⟩ := (enumerates_antichains before).2.2 K.left ⟨early, undominated _ (.head _)⟩
  obtain ⟨B, hB, right⟩ := (enumerates_antichains before).2.2 K.right ⟨late, undominated _ (.tail _ (.head _))⟩
  have same : K ≈ ⟨A, B⟩ := equiv_of_options left right
  refine ⟨⟨A, B⟩, mem_bornBefore.2 ⟨hA, hB, ?_, fun a m reply mem le => ?_, fun b m reply mem le => ?_⟩, same⟩
  · rintro rfl
    simpa only [List.isEmpty_iff, empty_iff left, empty_iff right] using born.both_or_neither canonical
  · obtain ⟨k, mk, e⟩ := left.2 a m
    obtain ⟨r, mr, better⟩ := (canonical_of_mem ((mem_antichainsOf.1 hA).1.subset m)).le_right (equiv_symm e) mem
    exact irreversible_left k mk r mr (le_trans better (le_trans le same.2))
  · obtain ⟨k, mk, e⟩ := right.2 b m
    obtain ⟨r, mr, better⟩ := (canonical_of_mem ((mem_antichainsOf.1 hB).1.subset m)).left_le (equiv_symm e) mem
    exact irreversible_right k mk r mr (le_trans (le_trans same.1 le) better)

theorem enumerates_bornBefore (small : Bool) (n : Nat) :
    Enumerates (BornBefore small n) (· ≈ ·) (bornBefore small n) := by
  induction n with
  | zero => exact ⟨.nil, nofun, nofun⟩
  | succ n ih =>
    refine ⟨?_, fun G mem => ?_, fun G born => ?_⟩
    · have sides := antichainsOf_distinct ih.1
      have differ : (bornBefore small (n + 1)).Pairwise fun G H =>
          ¬ (SameValues G.left H.left ∧ SameValues G.right H.right) := by
        simp only [bornBefore, List.pairwise_flatMap, List.pairwise_map, List.forall_mem_map]
        exact ⟨fun _ _ => (sides.filter _).imp fun k same => k same.2, sides.imp fun k _ _ _ _ same => k same.1⟩
      exact differ.imp_of_mem fun a b k same => k ((canonical_of_mem a).unique (canonical_of_mem b) same)
    · obtain ⟨left, right, both, _⟩ := mem_bornBefore.1 mem
      have born := (enumerates_antichains ih).2.1
      cases G
      exact ⟨_, _, equiv_refl _, List.forall_mem_append.2 ⟨(born _ left).1, (born _ right).1⟩,
        by simpa using both⟩
    · obtain ⟨K, canonical, same⟩ := exists_canonical G
      exact (found ih canonical (born.congr same)).imp fun _ k => ⟨k.1, equiv_trans (equiv_symm same) k.2⟩

end Catalogue
