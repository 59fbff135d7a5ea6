import Theory.Rules.Coding
import Theory.Rules.Rewrites

/-! The changes of a board as rewrites of facts, and the proof that this keeps the values of positions. -/

namespace Rules.Coding
open Facts

variable (coding : Coding) (board : Board)

def accepted (r : Change) (c : Nat) : List Char := coding.alphabet.filter fun a => (r.effect c a).isSome

abbrev IsTest (r : Change) (c : Nat) : Prop := ∃ a ∈ coding.alphabet, r.effect c a = none

def changed (r : Change) (c : Nat) : List Char :=
  coding.alphabet.filter fun a => (r.effect c a).any (coding.code · ≠ coding.code a)

def condition (k : Nat × List Char × List Char) : Condition :=
  ⟨coding.facts k.1 k.2.1, coding.anywhere k.2.1, coding.anywhere k.2.2⟩

def rewrite (r : Change) : Rewrite where
  tests := (r.cells.filter (coding.IsTest r ·)).map fun c => coding.facts c (coding.accepted r c)
  removed := unionOf r.cells fun c => coding.facts c (coding.changed r c)
  writes := r.cells.flatMap fun c =>
    (coding.changed r c).map fun a => (coding.facts c [a], coding.facts c (r.effect c a).toList)
  conditions := r.conditions.map coding.condition

def adjacent : Links := (List.range coding.size).map fun c =>
  (coding.facts c coding.alphabet, unionOf (board.neighbours c) (coding.facts · coding.alphabet))

/-- The facts tell all that the change needs to know. -/
structure Fits (r : Change) : Prop where
  writes : r.Writes coding.alphabet
  below : ∀ c ∈ r.cells, c < coding.size
  tests : ∀ c ∈ r.cells, coding.IsTest r c → coding.Tells (coding.accepted r c)
  changes : ∀ c ∈ r.cells, coding.Tells (coding.changed r c)
  alike : ∀ c ∈ r.cells, ∀ a ∈ coding.changed r c, ∀ b ∈ coding.changed r c,
    coding.code a = coding.code b → (r.effect c a).map coding.code = (r.effect c b).map coding.code
  conditions : ∀ k ∈ r.conditions, k.1 < coding.size ∧ coding.Tells k.2.1 ∧ coding.Tells k.2.2

instance (letters : List Char) : Decidable (coding.Tells letters) := inferInstanceAs (Decidable (∀ a ∈ letters, _))

set_option synthInstance.maxSize 1000 in
instance (r : Change) : Decidable (coding.Fits r) :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _ ∧ _ ∧ _)
    ⟨fun ⟨a, b, c, d, e, f⟩ => Fits.mk a b c d e f, fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩⟩

abbrev Bounds : Prop := ∀ c < coding.size, ∀ d ∈ board.neighbours c, d < coding.size

variable {coding board} {r : Change} {p q : Letters}

theorem Fits.applies (fits : coding.Fits r) (spelled : Spelled coding.alphabet p) :
    (coding.rewrite r).Applies (coding.encode p) ↔ ∀ c, (r.effect c (p c)).isSome := by
  simp only [Rewrite.Applies, rewrite, List.forall_mem_map, List.forall_mem_filter, decide_eq_true_eq]
  refine forall_congr' fun c => ?_
  by_cases m : c ∈ r.cells
  · by_cases test : coding.IsTest r c
    · rw [(fits.tests c m test).meets spelled (fits.below c m)]
      simp only [m, test, accepted, List.mem_filter, spelled c, true_and, true_imp_iff]
    · simp only [test, false_imp_iff, imp_true_iff, true_iff]
      exact Option.isSome_iff_ne_none.2 fun e => test ⟨_, spelled c, e⟩
  · simp [m, Change.effect_outside m]

theorem Fits.result (fits : coding.Fits r) (spelled : Spelled coding.alphabet p)
    (effects : ∀ c, r.effect c (p c) = some (q c)) : (coding.rewrite r).result (coding.encode p) = coding.encode q := by
  have changed c : p c ∈ coding.changed r c ↔ coding.code (q c) ≠ coding.code (p c) := by
    simp [Coding.changed, spelled c, effects c]
  have cell {c} (h : coding.code (q c) ≠ coding.code (p c)) : c ∈ r.cells := Decidable.by_contra fun n =>
    h (by rw [Option.some.inj ((effects c).symm.trans (Change.effect_outside n))])
  have removed {i c} (says : coding.Says i c (p c)) :
      i ∈ (coding.rewrite r).removed ↔ coding.code (q c) ≠ coding.code (p c) := by
    simp only [rewrite, mem_unionOf]
    exact ⟨fun ⟨d, m, h⟩ => have h := ((fits.changes d m).mem_facts spelled says).1 h; (changed c).1 (h.1 ▸ h.2),
      fun h => ⟨c, cell h, mem_facts.2 ⟨_, (changed c).2 h, says⟩⟩⟩
  have writes {i j c} (says : coding.Says i c (p c)) (h : coding.code (q c) ≠ coding.code (p c)) :
      (coding.rewrite r).writes.Relates i j ↔ coding.Says j c (q c) := by
    simp only [Links.Relates, rewrite, List.mem_flatMap, List.mem_map]
    constructor
    · rintro ⟨_, ⟨d, m, a, n, rfl⟩, x, y⟩
      simp only [mem_facts, List.mem_singleton, exists_eq_left, Option.mem_toList] at x y
      obtain ⟨rfl, same⟩ := x.unique says
      obtain ⟨b, e, y⟩ := y
      have := fits.alike d m a n _ ((changed d).2 h) same
      exact (says_congr (by simpa [e, effects d] using this)).1 y
    · exact fun y => ⟨_, ⟨c, cell h, _, (changed c).2 h, rfl⟩, by simpa [mem_facts], by simpa [mem_facts, effects c]⟩
  ext j
  simp only [Rewrite.mem_result, mem_encode]
  constructor
  · rintro (⟨⟨c, below, says⟩, kept⟩ | ⟨i, ⟨c, below, says⟩, gone, related⟩)
    · exact ⟨c, below, (says_congr (Decidable.not_not.1 (mt (removed says).2 kept))).2 says⟩
    · exact ⟨c, below, (writes says ((removed says).1 gone)).1 related⟩
  · intro ⟨c, below, says⟩
    by_cases same : coding.code (q c) = coding.code (p c)
    · have says := (says_congr same).1 says
      exact .inl ⟨⟨c, below, says⟩, fun h => (removed says).1 h same⟩
    · have ⟨i, old⟩ := (fits.changes c (cell same)).says ((changed c).2 same) c
      exact .inr ⟨i, ⟨c, below, old⟩, (removed old).2 same, (writes old same).2 says⟩

theorem relates_adjacent {i j c d} (spelled : Spelled coding.alphabet p) (below : c < coding.size)
    (first : coding.Says i c (p c)) (second : coding.Says j d (p d)) :
    (coding.adjacent board).Relates i j ↔ d ∈ board.neighbours c := by
  simp only [Links.Relates, adjacent, List.mem_map, List.mem_range]
  constructor
  · rintro ⟨_, ⟨_, _, rfl⟩, x, y⟩
    simp only [mem_unionOf, mem_facts] at x y
    obtain ⟨_, _, x⟩ := x
    obtain ⟨_, m, _, _, y⟩ := y
    rwa [← (x.unique first).1, ← (y.unique second).1]
  · exact fun m => ⟨_, ⟨c, below, rfl⟩, mem_facts.2 ⟨_, spelled c, first⟩,
      mem_unionOf.2 ⟨d, m, mem_facts.2 ⟨_, spelled d, second⟩⟩⟩

theorem holds_condition {c group liberty} (bounds : coding.Bounds board) (spelled : Spelled coding.alphabet p)
    (below : c < coding.size) (x : coding.Tells group) (y : coding.Tells liberty) :
    (coding.condition (c, group, liberty)).holds (coding.adjacent board) (coding.encode p) ↔
    (p c ∈ group → board.Reaches p (· ∈ group) (· ∈ liberty) c) := by
  simp only [Condition.holds_iff, condition, x.meets spelled below]
  refine imp_congr_right fun start => ⟨fun ⟨i, j, joined, related, l, m⟩ => ?_, fun reaches => ?_⟩
  · have back {i} (joined : (coding.adjacent board).Joined (coding.facts c group ∩ coding.encode p)
        (coding.anywhere group ∩ coding.encode p) i) : ∃ d < coding.size, coding.Says i d (p d) ∧
        (board.Reaches p (· ∈ group) (· ∈ liberty) d → board.Reaches p (· ∈ group) (· ∈ liberty) c) := by
      induction joined with
      | seed m =>
        have ⟨d, below, says⟩ := mem_encode.1 (mem_inter.1 m).2
        exact ⟨d, below, says, (((x.mem_facts spelled says).1 (mem_inter.1 m).1).1 ▸ ·)⟩
      | step _ related m ih =>
        have ⟨d, below, says, ih⟩ := ih
        have ⟨e, below', says'⟩ := mem_encode.1 (mem_inter.1 m).2
        exact ⟨e, below', says', fun h => ih (.through ((relates_adjacent spelled below says says').1 related)
          (decide_eq_true ((x.mem_anywhere spelled says' below').1 (mem_inter.1 m).1)) h)⟩
    have ⟨d, below, says, back⟩ := back joined
    have ⟨e, below', says'⟩ := mem_encode.1 m
    exact back (.next ((relates_adjacent spelled below says says').1 related)
      (decide_eq_true ((y.mem_anywhere spelled says' below').1 l)))
  · have ⟨i, says⟩ := x.says start c
    have joined : (coding.adjacent board).Joined (coding.facts c group ∩ coding.encode p)
        (coding.anywhere group ∩ coding.encode p) i :=
      .seed (mem_inter.2 ⟨mem_facts.2 ⟨_, start, says⟩, mem_encode.2 ⟨c, below, says⟩⟩)
    generalize coding.facts c group ∩ coding.encode p = seed at *
    clear start
    induction reaches generalizing i with
    | @next c d m h =>
      have ⟨j, says'⟩ := y.says (of_decide_eq_true h) d
      exact ⟨i, j, joined, (relates_adjacent spelled below says says').2 m,
        (y.mem_anywhere spelled says' (bounds c below d m)).2 (of_decide_eq_true h),
        mem_encode.2 ⟨d, bounds c below d m, says'⟩⟩
    | @through c d m h _ ih =>
      have ⟨j, says'⟩ := x.says (of_decide_eq_true h) d
      have below' := bounds c below d m
      exact ih below' j says' (.step joined ((relates_adjacent spelled below says says').2 m) (mem_inter.2
        ⟨(x.mem_anywhere spelled says' below').2 (of_decide_eq_true h), mem_encode.2 ⟨d, below', says'⟩⟩))

/-- The rewrites of these changes. Without conditions the neighbours do not matter, and may be left out. -/
def system (coding : Coding) (board : Board) (changes : Player → List Change) (isPlain : Bool) : System where
  rewrites player := (changes player).map coding.rewrite
  adjacent := if isPlain ∧ ∀ player, ∀ r ∈ changes player, r.conditions = [] then [] else coding.adjacent board

/-- A position has the value of its set of facts. -/
theorem worth_of_encode {walks : Player → List Walk} {changes : Player → List Change} {G : Game} {isPlain}
    (means : ∀ player p, Spelled coding.alphabet p → ∀ q,
      board.Move (walks player) p q ↔ ∃ r ∈ changes player, r.Takes board p q)
    (fits : ∀ player, ∀ r ∈ changes player, coding.Fits r) (bounds : coding.Bounds board)
    (spelled : Spelled coding.alphabet p)
    (worth : Worth (coding.system board changes isPlain).Move (coding.encode p) G) :
    Worth (fun player => board.Move (walks player)) p G := by
  refine worth.transfer (fun s p => Spelled coding.alphabet p ∧ s = coding.encode p) ?_ ⟨spelled, rfl⟩
  rintro _ p ⟨spelled, rfl⟩ player
  have holds {r q} (m : r ∈ changes player) (spelled : Spelled coding.alphabet q) :
      (∀ c ∈ (coding.rewrite r).conditions,
        c.holds (coding.system board changes isPlain).adjacent (coding.encode q)) ↔
      ∀ k ∈ r.conditions, q k.1 ∈ k.2.1 → board.Reaches q (· ∈ k.2.1) (· ∈ k.2.2) k.1 := by
    simp only [rewrite, List.forall_mem_map, system]
    refine forall₂_congr fun k n => ?_
    have ⟨below, x, y⟩ := (fits player r m).conditions k n
    rw [if_neg fun h => List.ne_nil_of_mem n (h.2 player r m)]
    exact holds_condition bounds spelled below x y
  constructor
  · rintro _ ⟨_, listed, applies, rfl, conditions⟩
    obtain ⟨r, m, rfl⟩ := List.mem_map.1 listed
    have fits := fits player r m
    have ⟨q, effects⟩ := Classical.axiomOfChoice fun c =>
      Option.isSome_iff_exists.1 ((fits.applies spelled).1 applies c)
    have after := fits.writes.spelled spelled effects
    rw [fits.result spelled effects] at *
    exact ⟨q, (means player p spelled q).2 ⟨r, m, effects, (holds m after).1 conditions⟩, after, rfl⟩
  · intro q move
    have ⟨r, m, effects, conditions⟩ := (means player p spelled q).1 move
    have fits := fits player r m
    have after := fits.writes.spelled spelled effects
    exact ⟨_, ⟨_, List.mem_map_of_mem m, (fits.applies spelled).2 (by simp [effects]),
      (fits.result spelled effects).symm, (holds m after).2 conditions⟩, after, rfl⟩

end Rules.Coding
