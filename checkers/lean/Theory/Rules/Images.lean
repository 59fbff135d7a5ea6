import Theory.Rules.Lists
import Theory.Rules.Rewrites

/-! The theorem `rewrite-images`: a map of facts that takes rewrites onto rewrites keeps the values of positions. -/

namespace Rules
open Facts

instance : Ord (Facts × Facts) := lexOrd

def Links.carry (links : Links) (f : Facts → Facts) : Links :=
  sortedSet ((links.map fun link => (f link.1, f link.2)).filter fun link => link.1 ≠ ∅ ∧ link.2 ≠ ∅)

def Condition.carry (c : Condition) (f : Facts → Facts) : Condition := ⟨f c.start, f c.group, f c.liberty⟩

/-- What a map makes of a rewrite. Its lists are sorted, and lose what has no effect, so that it can be compared. -/
def Rewrite.carry (r : Rewrite) (f : Facts → Facts) : Rewrite where
  tests := sortedSet (r.tests.map f)
  removed := f r.removed
  writes := r.writes.carry f
  conditions := sortedSet ((r.conditions.map (·.carry f)).filter (·.start ≠ ∅))

/-- What a map makes of the rewrites within its domain. -/
def System.carry (system : System) (f : Facts → Facts) (domain : Facts) : System where
  rewrites player := ((system.rewrites player).filter (·.Applies domain)).map (·.carry f)
  adjacent := system.adjacent.carry f

/-- `f` takes a set to its image under `maps`, which is defined on `domain` and takes no two facts to one. -/
structure Injects (f : Facts → Facts) (domain : Facts) (maps : Nat → Nat → Prop) : Prop where
  mem : ∀ s j, j ∈ f s ↔ ∃ i, i ∈ s ∧ maps i j
  total : ∀ i, i ∈ domain → ∃ j, maps i j
  injective : ∀ i i' j, maps i j → maps i' j → i = i'

theorem injects_inter (range : Facts) : Injects (· ∩ range) range fun i j => i = j ∧ j ∈ range :=
  ⟨by grind, by simp, by grind⟩

namespace Injects

variable {f : Facts → Facts} {domain p s t : Facts} {maps : Nat → Nat → Prop} (injects : Injects f domain maps)
include injects

theorem union : f (s ∪ t) = f s ∪ f t := by ext; simp only [mem_union, injects.mem]; grind

theorem inter : f (s ∩ t) = f s ∩ f t := by
  have := injects.injective; ext; simp only [mem_inter, injects.mem]; grind

theorem diff : f (s \ t) = f s \ f t := by
  have := injects.injective; ext; simp only [mem_diff, injects.mem]; grind

theorem meets (within : p ⊆ domain) : (f s).Meets (f p) ↔ s.Meets p := by
  simp only [Meets, injects.mem]
  exact ⟨fun ⟨j, ⟨i, a, x⟩, i', b, y⟩ => ⟨i, a, injects.injective _ _ _ x y ▸ b⟩,
    fun ⟨i, a, b⟩ => (injects.total i (within i b)).imp fun _ x => ⟨⟨i, a, x⟩, i, b, x⟩⟩

theorem spread (links : Links) (within : p ⊆ domain) : (links.carry f).spread (f p) = f (links.spread p) := by
  ext j
  simp only [Links.mem_spread, Links.Relates, Links.carry, mem_sortedSet, List.mem_filter, List.mem_map,
    injects.mem _ j]
  constructor
  · rintro ⟨i, a, _, ⟨⟨link, m, rfl⟩, _⟩, b, c⟩
    have ⟨i, b, a⟩ := (injects.meets within).1 ⟨i, b, a⟩
    exact ((injects.mem ..).1 c).imp fun _ c => ⟨⟨i, a, link, m, b, c.1⟩, c.2⟩
  · intro ⟨k, ⟨i, a, link, m, b, c⟩, x⟩
    have ⟨i, b, a⟩ := (injects.meets within).2 ⟨i, b, a⟩
    have c := (injects.mem ..).2 ⟨k, c, x⟩
    exact ⟨i, a, _, ⟨⟨link, m, rfl⟩, decide_eq_true ⟨(eq_empty_iff.1 · i b), (eq_empty_iff.1 · j c)⟩⟩, b, c⟩

theorem flood (links : Links) (seed : s ⊆ domain) (within : t ⊆ domain) :
    (links.carry f).flood (f s) (f t) = f (links.flood s t) ∧ links.flood s t ⊆ domain := by
  have meets {s t : Facts} (h : t ⊆ domain) : (f t).Meets (f s) ↔ t.Meets s := by
    simpa only [Meets, and_comm] using injects.meets (s := s) h
  fun_induction Links.flood links s t with
  | case1 s t next more ih =>
    rw [Links.flood]
    simp only [injects.spread links seed, meets within, ← injects.inter, ← injects.union, ← injects.diff]
    rw [dif_pos more]
    exact ih (by simp only [subset_iff] at *; grind) (by simp only [subset_iff] at *; grind)
  | case2 s t next stuck =>
    rw [Links.flood]
    simp only [injects.spread links seed, meets within]
    exact ⟨dif_neg stuck, seed⟩

theorem holds (c : Condition) (links : Links) (within : p ⊆ domain) :
    (c.carry f).holds (links.carry f) (f p) = c.holds links p := by
  have part (s : Facts) : s ∩ p ⊆ domain := fun i h => within i (mem_inter.1 h).2
  have ⟨flood, inside⟩ := injects.flood links (part c.start) (part c.group)
  simp only [Condition.holds, Condition.carry, ← injects.inter, flood, injects.spread links inside,
    injects.meets within, injects.meets (part _)]

theorem result (r : Rewrite) (within : p ⊆ domain) : (r.carry f).result (f p) = f (r.result p) := by
  simp only [Rewrite.result_eq, Rewrite.carry, ← injects.inter, ← injects.diff, injects.union,
    injects.spread r.writes (p := p ∩ r.removed) fun i h => within i (mem_inter.1 h).1]

theorem applies (r : Rewrite) (within : p ⊆ domain) : (r.carry f).Applies (f p) ↔ r.Applies p := by
  simp [Rewrite.Applies, Rewrite.carry, injects.meets within]

theorem conditions (r : Rewrite) (links : Links) (within : p ⊆ domain) :
    (∀ c ∈ (r.carry f).conditions, c.holds (links.carry f) (f p)) ↔ ∀ c ∈ r.conditions, c.holds links p := by
  simp only [Rewrite.carry, mem_sortedSet, List.forall_mem_filter, List.forall_mem_map, ← injects.holds _ links within]
  refine forall₂_congr fun c _ => ⟨fun h => ?_, fun h _ => h⟩
  by_cases empty : (c.carry f).start = ∅
  · simp [Condition.holds, empty, Meets]
  · exact h (decide_eq_true empty)

/-- A position within the domain has the value of its image, under the rewrites that the map makes. -/
theorem worth {system : System} {G : Game} (keeps : system.Keeps domain) (within : p ⊆ domain) :
    Worth system.Move p G ↔ Worth (system.carry f domain).Move (f p) G := by
  refine Worth.transfer_iff (fun p p' => p ⊆ domain ∧ p' = f p) ?_ ⟨within, rfl⟩
  rintro p _ ⟨within, rfl⟩ player
  constructor
  · intro q move
    have inside := keeps.subset within move
    obtain ⟨r, m, applies, rfl, holds⟩ := move
    refine ⟨_, ⟨r.carry f, List.mem_map_of_mem (by simp [m, applies.mono within]), ?_⟩, inside, rfl⟩
    exact ⟨(injects.applies r within).2 applies, (injects.result r within).symm,
      (injects.conditions r _ inside).2 holds⟩
  · rintro _ ⟨_, listed, applies, rfl, holds⟩
    obtain ⟨r, m, rfl⟩ := List.mem_map.1 listed
    have m := (List.mem_filter.1 m).1
    rw [injects.applies r within] at applies
    rw [injects.result r within] at *
    have inside := keeps.result_subset m within applies
    exact ⟨_, ⟨r, m, applies, rfl, (injects.conditions r _ inside).1 holds⟩, inside, rfl⟩

end Injects

def Player.exchanged (player : Player) (exchange : Bool) : Player := if exchange then player.opponent else player

/-- The game, or its negative. -/
def signedGame (isNegative : Bool) (G : Game) : Game := if isNegative then -G else G

/-- The two have the same rewrites, for the same players or with the players exchanged. -/
def System.Same (a b : System) (exchange : Bool) : Prop :=
  a.adjacent = b.adjacent ∧ ∀ player,
    a.rewrites player ⊆ b.rewrites (Player.exchanged player exchange) ∧
    b.rewrites (Player.exchanged player exchange) ⊆ a.rewrites player

instance (a b : System) (exchange : Bool) : Decidable (a.Same b exchange) :=
  let _ (xs ys : List Rewrite) := decideSubset xs ys
  inferInstanceAs (Decidable (_ ∧ _))

theorem System.Same.worth {a b : System} {exchange p G} (same : a.Same b exchange) (worth : Worth b.Move p G) :
    Worth a.Move p (signedGame exchange G) := by
  have moves : a.Move = fun player => b.Move (Player.exchanged player exchange) := by
    ext player p q; simp only [System.Move, same.1]
    exact exists_congr fun r => and_congr_left fun _ => ⟨((same.2 player).1 ·), ((same.2 player).2 ·)⟩
  rw [moves]; cases exchange; exact worth; exact worth.neg

/-- The theorem `rewrite-images`. -/
theorem worth_of_image {source target : System} {f domain maps exchange p G} (injects : Injects f domain maps)
    (keeps : source.Keeps domain) (keeps' : target.Keeps (f domain))
    (same : (source.carry f domain).Same (target.carry (· ∩ f domain) (f domain)) exchange)
    (within : p ⊆ domain) (worth : Worth target.Move (f p) G) : Worth source.Move p (signedGame exchange G) := by
  have inside : f p ⊆ f domain := fun j h =>
    (injects.mem ..).2 (((injects.mem ..).1 h).imp fun i h => ⟨within i h.1, h.2⟩)
  have worth := ((injects_inter _).worth keeps' inside).1 worth
  rw [show f p ∩ f domain = f p by ext j; simpa using inside j] at worth
  exact (injects.worth keeps within).2 (same.worth worth)

end Rules
