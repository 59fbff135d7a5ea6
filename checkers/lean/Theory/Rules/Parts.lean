import Theory.Rules.Rewrites

/-! The theorems `rewrite-parts` and `giving-up`.

Both speak of a set `may` of all facts that may come to hold, and of two sets of facts, one for each part. The two
may share facts that never change, and may leave out facts that no rewrite can use. -/

namespace Rules
open Facts

/-- The facts on which a condition may come to depend. -/
def Condition.reads (c : Condition) (adjacent : Links) (may : Facts) : Facts :=
  let group := adjacent.flood (c.start ∩ may) (c.group ∩ may)
  group ∪ adjacent.spread group ∩ (c.liberty ∩ may)

theorem Condition.holds_inter {c : Condition} {adjacent : Links} {may own p : Facts}
    (reads : c.reads adjacent may ⊆ own) (within : p ⊆ may) : c.holds adjacent (p ∩ own) ↔ c.holds adjacent p := by
  simp only [subset_iff, Condition.reads, mem_union, mem_inter, Links.mem_spread, Links.mem_flood] at reads within
  have mono {p q i} (h : ∀ i, i ∈ p → i ∈ q) (joined : adjacent.Joined (c.start ∩ p) (c.group ∩ p) i) :
      adjacent.Joined (c.start ∩ q) (c.group ∩ q) i := by
    induction joined with
    | seed m => exact .seed (by grind)
    | step _ related m ih => exact .step ih related (by grind)
  have owned {i} (joined : adjacent.Joined (c.start ∩ p) (c.group ∩ p) i) : i ∈ own :=
    reads i (.inl (mono within joined))
  have inside {i} (joined : adjacent.Joined (c.start ∩ p) (c.group ∩ p) i) :
      adjacent.Joined (c.start ∩ (p ∩ own)) (c.group ∩ (p ∩ own)) i := by
    induction joined with
    | seed m => have := owned (.seed m); exact .seed (by simp_all only [mem_inter, and_self])
    | step joined related m ih =>
      have := owned (.step joined related m); exact .step ih related (by simp_all only [mem_inter, and_self])
  simp only [holds_iff]
  refine imp_congr (exists_congr fun i => ?_) ⟨fun ⟨i, j, a, b, l, m⟩ => ?_, fun ⟨i, j, a, b, l, m⟩ => ?_⟩
  · exact and_congr_right fun s => by simpa using fun m => owned (.seed (mem_inter.2 ⟨s, m⟩))
  · exact ⟨i, j, mono (fun _ h => (mem_inter.1 h).1) a, b, l, (mem_inter.1 m).1⟩
  · exact ⟨i, j, inside a, b, l, mem_inter.2 ⟨m, reads j (.inr ⟨⟨i, mono within a, b⟩, l, within j m⟩)⟩⟩

/-- The rewrite reads only the part `own`, changes nothing that the part `other` has, and never applies there. -/
abbrev Rewrite.Belongs (r : Rewrite) (adjacent : Links) (may own other : Facts) : Prop :=
  (∀ test ∈ r.tests, test ∩ may ⊆ own) ∧ ¬ r.Applies (may ∩ other) ∧
  may ∩ r.removed ∪ r.writes.spread (may ∩ r.removed) ⊆ own \ other ∧
  ∀ c ∈ r.conditions, c.reads adjacent may ⊆ own

theorem Rewrite.Belongs.takes {r : Rewrite} {adjacent may own other p} (belongs : r.Belongs adjacent may own other)
    (within : p ⊆ may) (keeps : r.Applies p → r.result p ⊆ may) :
    r.result p ∩ other = p ∩ other ∧
    ∀ q, r.Takes adjacent (p ∩ own) q ↔ r.Takes adjacent p (r.result p) ∧ q = r.result p ∩ own := by
  obtain ⟨tests, _, changes, reads⟩ := belongs
  simp only [subset_iff, mem_union, mem_inter, mem_diff, Links.mem_spread] at tests changes
  have within' := subset_iff.1 within
  have applies : r.Applies (p ∩ own) ↔ r.Applies p := forall₂_congr fun test m => exists_congr fun i => by
    have := tests test m i; have := within i; simp only [mem_inter]; grind only
  have result : r.result (p ∩ own) = r.result p ∩ own := by
    ext j; simp only [mem_inter, mem_result]; clear tests reads keeps applies; grind
  refine ⟨by ext j; simp only [mem_inter, mem_result]; clear tests reads keeps applies result; grind, fun q => ?_⟩
  simp only [Takes, applies, result, true_and]
  constructor
  · rintro ⟨a, rfl, holds⟩
    exact ⟨⟨a, fun c m => (Condition.holds_inter (reads c m) (keeps a)).1 (holds c m)⟩, rfl⟩
  · rintro ⟨⟨a, holds⟩, rfl⟩
    exact ⟨a, rfl, fun c m => (Condition.holds_inter (reads c m) (keeps a)).2 (holds c m)⟩

/-- Each rewrite that may come to apply belongs to one of the parts, or is the giver's and applies to neither. -/
abbrev System.Splits (system : System) (giver : Option Player) (may first second : Facts) : Prop :=
  system.Keeps may ∧ ∀ player, ∀ r ∈ system.rewrites player, r.Applies may →
    r.Belongs system.adjacent may first second ∨ r.Belongs system.adjacent may second first ∨
    giver = some player ∧ ¬ r.Applies (may ∩ first) ∧ ¬ r.Applies (may ∩ second)

namespace System.Splits

variable {system : System} {giver : Option Player} {may first second p : Facts} {G H K : Game}

/-- The pair holds the two parts of the position. -/
def Parted (may first second : Facts) (pair : Facts × Facts) (p : Facts) : Prop :=
  p ⊆ may ∧ pair = (p ∩ first, p ∩ second)

theorem symm (splits : system.Splits giver may first second) : system.Splits giver may second first :=
  ⟨splits.1, fun player r m applies => (splits.2 player r m applies).elim (.inr ∘ .inl)
    (·.elim .inl fun h => .inr (.inr ⟨h.1, h.2.2, h.2.1⟩))⟩

theorem move_of_first (splits : system.Splits giver may first second) (within : p ⊆ may) {player q'}
    (move : system.Move player (p ∩ first) q') :
    ∃ q, system.Move player p q ∧ q' = q ∩ first ∧ p ∩ second = q ∩ second := by
  obtain ⟨r, m, takes⟩ := move
  have possible : r.Applies (may ∩ first) := takes.1.mono fun i h => by have := within i; grind
  rcases splits.2 player r m (possible.mono fun _ h => (mem_inter.1 h).1) with belongs | belongs | given
  · have ⟨other, own⟩ := belongs.takes within (splits.1.result_subset m within)
    exact ⟨_, ⟨r, m, ((own _).1 takes).1⟩, ((own _).1 takes).2, other.symm⟩
  · exact (belongs.2.1 possible).elim
  · exact (given.2.1 possible).elim

/-- A move in a part is a move in the whole. -/
theorem move_of_part (splits : system.Splits giver may first second) {pair} (parted : Parted may first second pair p)
    (player) : Answered (Parted may first second) (Worth.Beside system.Move player pair) (system.Move player p) := by
  obtain ⟨within, rfl⟩ := parted
  rintro ⟨x, y⟩ (⟨move, rfl⟩ | ⟨rfl, move⟩)
  · have ⟨q, move, a, b⟩ := splits.move_of_first within move
    exact ⟨q, move, splits.1.subset within move, Prod.ext a b⟩
  · have ⟨q, move, a, b⟩ := splits.symm.move_of_first within move
    exact ⟨q, move, splits.1.subset within move, Prod.ext b a⟩

/-- A move in the whole is a move in a part, unless it is the giver's. -/
theorem move_of_whole (splits : system.Splits giver may first second) {pair} (parted : Parted may first second pair p)
    {player} (keeper : giver ≠ some player) :
    Answered (flip (Parted may first second)) (system.Move player p) (Worth.Beside system.Move player pair) := by
  obtain ⟨within, rfl⟩ := parted
  intro q move
  refine ⟨_, ?_, splits.1.subset within move, rfl⟩
  obtain ⟨r, m, takes⟩ := move
  obtain rfl := takes.2.1
  rcases splits.2 player r m (takes.1.mono within) with belongs | belongs | given
  · have ⟨other, own⟩ := belongs.takes within (splits.1.result_subset m within)
    exact .inl ⟨⟨r, m, (own _).2 ⟨takes, rfl⟩⟩, other⟩
  · have ⟨other, own⟩ := belongs.takes within (splits.1.result_subset m within)
    exact .inr ⟨other, r, m, (own _).2 ⟨takes, rfl⟩⟩
  · exact (keeper given.1).elim

/-- The theorem `rewrite-parts`: if play in each part must end, the position is their sum. -/
theorem worth (splits : system.Splits none may first second) (within : p ⊆ may)
    (g : Worth system.Move (p ∩ first) G) (h : Worth system.Move (p ∩ second) H) : Worth system.Move p (G + H) :=
  (g.add h).transfer (Parted may first second)
    (fun _ _ parted player => ⟨splits.move_of_part parted player, splits.move_of_whole parted nofun⟩) ⟨within, rfl⟩

/-- The theorem `giving-up`, for Left. -/
theorem sum_le (splits : system.Splits (some .left) may first second) (within : p ⊆ may)
    (g : Worth system.Move (p ∩ first) G) (h : Worth system.Move (p ∩ second) H) (k : Worth system.Move p K) :
    G + H ≤ K :=
  (g.add h).le_of_simulation (Parted may first second)
    (fun _ _ parted => ⟨splits.move_of_part parted _, splits.move_of_whole parted nofun⟩) k ⟨within, rfl⟩

/-- The theorem `giving-up`, for Right. -/
theorem le_sum (splits : system.Splits (some .right) may first second) (within : p ⊆ may)
    (g : Worth system.Move (p ∩ first) G) (h : Worth system.Move (p ∩ second) H) (k : Worth system.Move p K) :
    K ≤ G + H :=
  k.le_of_simulation (flip (Parted may first second))
    (fun _ _ parted => ⟨splits.move_of_whole parted nofun, splits.move_of_part parted _⟩) (g.add h) ⟨within, rfl⟩

end System.Splits

end Rules
