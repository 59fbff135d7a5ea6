/-! Finite sets of *facts*. A fact is a number that says that a cell holds a letter, so a position is such a set. -/

namespace Rules

/-- The fact `2 * i` is bit `i` of `even`, and `2 * i + 1` is bit `i` of `odd`. A natural number below `2 ^ 63` is a
machine word, so in two halves a set of 126 facts needs no long arithmetic. -/
structure Facts where
  even : Nat
  odd : Nat
  deriving DecidableEq, Ord

/-- The library hashes only the lowest word of a long number, in which most small sets of high facts agree. -/
instance : Hashable Facts := ⟨fun s => hash (s.even % 1000000007, s.odd % 1000000007)⟩

namespace Facts

def has (s : Facts) (i : Nat) : Bool := (if i % 2 = 0 then s.even else s.odd).testBit (i / 2)

instance : Membership Nat Facts := ⟨fun s i => s.has i⟩
instance (i : Nat) (s : Facts) : Decidable (i ∈ s) := inferInstanceAs (Decidable (s.has i))
instance : EmptyCollection Facts := ⟨⟨0, 0⟩⟩
@[inline] instance : Union Facts := ⟨fun s t => ⟨s.even ||| t.even, s.odd ||| t.odd⟩⟩
@[inline] instance : Inter Facts := ⟨fun s t => ⟨s.even &&& t.even, s.odd &&& t.odd⟩⟩
@[inline] instance : SDiff Facts := ⟨fun s t => ⟨s.even ^^^ (s.even &&& t.even), s.odd ^^^ (s.odd &&& t.odd)⟩⟩
instance : HasSubset Facts := ⟨fun s t => ∀ i, i ∈ s → i ∈ t⟩

/-- The two sets have a fact in common. -/
def Meets (s t : Facts) : Prop := ∃ i, i ∈ s ∧ i ∈ t

def only (i : Nat) : Facts := if i % 2 = 0 then ⟨2 ^ (i / 2), 0⟩ else ⟨0, 2 ^ (i / 2)⟩

/-- The union of a set for each member of a list. -/
@[specialize] def unionOf {α : Type} (xs : List α) (f : α → Facts) : Facts := xs.foldl (· ∪ f ·) ∅

variable {s t : Facts} {i j : Nat}

theorem mem_iff : i ∈ s ↔ (if i % 2 = 0 then s.even else s.odd).testBit (i / 2) := Iff.rfl
theorem subset_iff : s ⊆ t ↔ ∀ i, i ∈ s → i ∈ t := Iff.rfl

theorem even_mem : 2 * i ∈ s ↔ s.even.testBit i := by simp [mem_iff]
theorem odd_mem : 2 * i + 1 ∈ s ↔ s.odd.testBit i := by simp [mem_iff, show (2 * i + 1) / 2 = i by omega]

@[ext] theorem ext (same : ∀ i, i ∈ s ↔ i ∈ t) : s = t := by
  have a : s.even = t.even := Nat.eq_of_testBit_eq fun i => by simpa [even_mem] using same (2 * i)
  have b : s.odd = t.odd := Nat.eq_of_testBit_eq fun i => by simpa [odd_mem] using same (2 * i + 1)
  cases s; cases t; simp_all

@[simp, grind .] theorem not_mem_empty : ¬ i ∈ (∅ : Facts) := by simp [mem_iff, EmptyCollection.emptyCollection]

@[simp, grind =] theorem mem_union : i ∈ s ∪ t ↔ i ∈ s ∨ i ∈ t := by
  simp only [mem_iff, Union.union]; split <;> simp

@[simp, grind =] theorem mem_inter : i ∈ s ∩ t ↔ i ∈ s ∧ i ∈ t := by
  simp only [mem_iff, Inter.inter]; split <;> simp

@[simp, grind =] theorem mem_diff : i ∈ s \ t ↔ i ∈ s ∧ ¬ i ∈ t := by
  simp only [mem_iff, SDiff.sdiff]; split <;> simp only [Nat.testBit_xor, Nat.testBit_and] <;> grind

@[simp, grind =] theorem mem_only : j ∈ only i ↔ j = i := by
  simp only [mem_iff, only]; split <;> split <;> simp [Nat.testBit_two_pow] <;> omega

@[simp] theorem mem_unionOf {α : Type} {xs : List α} {f : α → Facts} : i ∈ unionOf xs f ↔ ∃ x ∈ xs, i ∈ f x := by
  have general (start : Facts) : i ∈ xs.foldl (· ∪ f ·) start ↔ i ∈ start ∨ ∃ x ∈ xs, i ∈ f x := by
    induction xs generalizing start <;> simp [*, or_assoc]
  simp [unionOf, general]

theorem eq_empty_iff : s = ∅ ↔ ∀ i, ¬ i ∈ s := by simp [Facts.ext_iff]

theorem eq_iff : s = t ↔ s.even = t.even ∧ s.odd = t.odd := by cases s; cases t; simp

@[inline] instance (s t : Facts) : Decidable (s ⊆ t) :=
  decidable_of_iff (s.even &&& t.even = s.even ∧ s.odd &&& t.odd = s.odd) <|
    (eq_iff (s := s ∩ t)).symm.trans (by simp [Facts.ext_iff, subset_iff])

@[inline] instance (s t : Facts) : Decidable (s.Meets t) :=
  decidable_of_iff (¬ (s.even &&& t.even = 0 ∧ s.odd &&& t.odd = 0)) <|
    (not_congr (eq_iff (s := s ∩ t) (t := ∅))).symm.trans (by simp [eq_empty_iff, Meets])

/-- Whether each of some sets meets another. -/
def allMeet (sets : @& List Facts) (t : @& Facts) : Bool :=
  match sets with
  | [] => true
  | s :: others => s.Meets t && allMeet others t

theorem allMeet_iff {sets : List Facts} : allMeet sets t ↔ ∀ s ∈ sets, s.Meets t := by
  induction sets <;> simp [allMeet, *]

/-- A number above every member. -/
def bound (s : Facts) : Nat := 2 * (s.even ||| s.odd).log2 + 2

theorem lt_bound (member : i ∈ s) : i < s.bound := by
  have bit : (s.even ||| s.odd).testBit (i / 2) := by rw [mem_iff] at member; split at member <;> simp [member]
  have := (Nat.pow_lt_pow_iff_right (by decide)).1 (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit bit) Nat.lt_log2_self)
  unfold bound; omega

/-- Taking members from a set lowers this sum, which ends a search through the set. -/
theorem diff_lt (meets : s.Meets t) : (s \ t).even + (s \ t).odd < s.even + s.odd := by
  have same : s \ t = s ∩ (s \ t) := by ext; simp
  have differ : s \ t ≠ s := fun e => let ⟨i, a, b⟩ := meets; (mem_diff.1 (e.symm ▸ a)).2 b
  have a : (s \ t).even ≤ s.even := same ▸ Nat.and_le_left
  have b : (s \ t).odd ≤ s.odd := same ▸ Nat.and_le_left
  rw [Ne, eq_iff] at differ; omega

end Facts

/-- A relation between facts. Each pair of sets relates every member of the first to every member of the second. -/
abbrev Links := List (Facts × Facts)

def Links.Relates (links : Links) (i j : Nat) : Prop := ∃ link ∈ links, i ∈ link.1 ∧ j ∈ link.2

/-- All that the members of a set are related to. -/
def Links.spread (links : @& Links) (s : @& Facts) : Facts :=
  links.foldl (fun all link => if link.1.Meets s then all ∪ link.2 else all) ∅

@[grind =] theorem Links.mem_spread {links : Links} {s : Facts} {j : Nat} :
    j ∈ links.spread s ↔ ∃ i, i ∈ s ∧ links.Relates i j := by
  have step all (link : Facts × Facts) :
      (if link.1.Meets s then all ∪ link.2 else all) = all ∪ if link.1.Meets s then link.2 else ∅ := by
    split <;> ext <;> simp
  simp only [spread, step]
  rw [← Facts.unionOf, Facts.mem_unionOf]
  constructor
  · intro ⟨link, m, h⟩
    split at h
    · exact ‹link.1.Meets s›.imp fun _ i => ⟨i.2, link, m, i.1, h⟩
    · simp at h
  · exact fun ⟨i, a, link, m, b, h⟩ => ⟨link, m, by rwa [if_pos ⟨i, b, a⟩]⟩

/-- A path leads to the fact from one of `seed`, through facts of `within`. -/
inductive Links.Joined (links : Links) (seed within : Facts) : Nat → Prop
  | seed {i} : i ∈ seed → Joined links seed within i
  | step {i j} : Joined links seed within i → links.Relates i j → j ∈ within → Joined links seed within j

def Links.flood (links : Links) (seed within : Facts) : Facts :=
  let next := links.spread seed
  if _ : within.Meets next then links.flood (seed ∪ within ∩ next) (within \ next) else seed
termination_by within.even + within.odd
decreasing_by exact Facts.diff_lt ‹_›

theorem Links.mem_flood {links : Links} {seed within : Facts} {j : Nat} :
    j ∈ links.flood seed within ↔ links.Joined seed within j := by
  fun_induction flood with
  | case1 seed within next _ ih =>
    rw [ih]; clear ih
    constructor <;> intro joined
    · induction joined with
      | seed m =>
        simp only [Facts.mem_union, Facts.mem_inter, next, mem_spread] at m
        exact m.elim .seed fun ⟨w, _, a, b⟩ => .step (.seed a) b w
      | step _ related m ih => exact .step ih related (Facts.mem_diff.1 m).1
    · induction joined with
      | seed m => exact .seed (by simp [m])
      | @step _ j _ related m ih =>
        by_cases h : j ∈ next
        · exact .seed (by simp [m, h])
        · exact .step ih related (by simp [m, h])
  | case2 seed within next stuck =>
    refine ⟨.seed, fun joined => ?_⟩
    induction joined with
    | seed m => exact m
    | step _ related m ih => exact (stuck ⟨_, m, mem_spread.2 ⟨_, ih, related⟩⟩).elim

end Rules
