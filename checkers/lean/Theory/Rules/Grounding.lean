import Theory.Rules.Changes

/-! Grounding: all the changes that a walk can make on a board, with the proof that they are its meaning. -/

namespace Rules

/-- Where the finger is, and what it has done. -/
abbrev Finger := Nat × Change

/-- Grounding gives up on a step of a walk that leads to more fingers than this. -/
def maxFingers : Nat := 2 ^ 20

variable (board : Board) (alphabet : List Char)

/-- From the letters `p`, one of the fingers stands for this cell and these letters. -/
def Reached (fingers : List Finger) (p : Letters) (x : Nat × Letters) : Prop :=
  ∃ r, (x.1, r) ∈ fingers ∧ r.Takes board p x.2

/-- The fingers to which a relation leads from `start`. -/
abbrev After (R : Nat × Letters → Nat × Letters → Prop) (start : List Finger) :=
  { fingers : List Finger //
    ∀ p, Spelled alphabet p → ∀ y, Reached board fingers p y ↔ ∃ x, Reached board start p x ∧ R x y }

variable {board alphabet} {R : Nat × Letters → Nat × Letters → Prop} {start : List Finger}

@[simp] theorem reached_append {a b p x} : Reached board (a ++ b) p x ↔ Reached board a p x ∨ Reached board b p x := by
  simp only [Reached, List.mem_append, or_and_right, exists_or]

@[simp] theorem reached_singleton {c r p x} : Reached board [(c, r)] p x ↔ x.1 = c ∧ r.Takes board p x.2 := by
  simp [Reached, and_assoc]

theorem Reached.mono {a b p x} (subset : a ⊆ b) (reached : Reached board a p x) : Reached board b p x :=
  reached.imp fun _ h => ⟨subset h.1, h.2⟩

def After.distinct (after : After board alphabet R start) : Except String (After board alphabet R start) :=
  let fingers := Rules.distinct after.1
  if fingers.length > maxFingers then throw s!"a step of a walk leads to more than {maxFingers} states"
  else pure ⟨fingers, by simpa only [Reached, fingers, mem_distinct] using after.2⟩

/-- Takes a step with each finger by itself. -/
def After.ofEach (step : ∀ c r, Except String (After board alphabet R [(c, r)])) :
    ∀ start, Except String (After board alphabet R start)
  | [] => pure ⟨[], by simp [Reached]⟩
  | (c, r) :: others => do
    let ⟨a, first⟩ ← step c r
    let ⟨b, second⟩ ← ofEach step others
    return ⟨a ++ b, fun p spelled y => by
      rw [← List.singleton_append (l := others)]
      simp only [reached_append, first p spelled, second p spelled, or_and_right, exists_or]⟩

/-- A step that only moves the finger. -/
def After.ofMotion (next : Nat → List Nat) (means : ∀ x y, R x y ↔ y.1 ∈ next x.1 ∧ y.2 = x.2) :
    After board alphabet R start :=
  ⟨start.flatMap fun finger => (next finger.1).map (·, finger.2), fun p _ y => by
    simp only [Reached, means, List.mem_flatMap, List.mem_map, Prod.mk.injEq]
    constructor
    · rintro ⟨_, ⟨⟨c, r⟩, m, _, h, rfl, rfl⟩, takes⟩; exact ⟨(c, y.2), ⟨r, m, takes⟩, h, rfl⟩
    · intro ⟨x, ⟨r, m, takes⟩, h, e⟩; exact ⟨r, ⟨_, m, _, h, rfl, rfl⟩, e ▸ takes⟩⟩

/-- The cells at which a way can end. They do not depend on the letters. -/
def After.ends {c} (after : After board alphabet R [(c, {})]) :
    Except String { ends : List Nat // ∀ p, Spelled alphabet p → ∀ e, R (c, p) (e, p) ↔ e ∈ ends } :=
  if only : ∀ finger ∈ after.1, finger.2 = {} then
    pure ⟨sortedSet (after.1.map (·.1)), fun p spelled e => by
      have := after.2 p spelled (e, p)
      simp only [reached_singleton, Change.takes_empty, Prod.exists, and_assoc, exists_and_left, exists_eq_left] at this
      rw [← this, mem_sortedSet, List.mem_map]
      refine ⟨fun ⟨r, m, _⟩ => ⟨_, m, rfl⟩, ?_⟩
      rintro ⟨finger, m, rfl⟩; exact ⟨finger.2, m, by simp [only _ m]⟩⟩
  else throw "the way after `every` or `no` holds more than ways"

/-- Takes a step once or more often. The search need only be sound, since its result is then tested to be closed. -/
def After.ofRepeat (step : ∀ start, Except String (After board alphabet R start)) (start : List Finger) :
    Except String (After board alphabet (Relation.TransGen R) start) := do
  let Sound := { fingers : List Finger //
    ∀ p, Spelled alphabet p → ∀ y, Reached board fingers p y → ∃ x, Reached board start p x ∧ Relation.TransGen R x y }
  let first ← step start
  let mut all : Sound := ⟨first.1, fun p spelled y h => ((first.2 p spelled y).1 h).imp fun _ h => ⟨h.1, .single h.2⟩⟩
  let mut new := all
  let mut seen := Std.HashSet.ofList first.1
  for _ in 0...maxFingers do
    if new.1.isEmpty then break
    let next ← step new.1
    new := ⟨Rules.distinct (next.1.filter (!seen.contains ·)), fun p spelled z h =>
      let ⟨y, h, last⟩ := (next.2 p spelled z).1 (h.mono fun _ m => (List.mem_filter.1 (mem_distinct.1 m)).1)
      (new.2 p spelled y h).imp fun _ h => ⟨h.1, h.2.tail last⟩⟩
    all := ⟨new.1 ++ all.1, fun p spelled y h => (reached_append.1 h).elim (new.2 p spelled y) (all.2 p spelled y)⟩
    seen := seen.insertMany new.1
    if seen.size > maxFingers then break
  let next ← step all.1
  let .isTrue closed := decideSubset (first.1 ++ next.1) all.1
    | throw s!"`repeat` leads to more than {maxFingers} states"
  return ⟨all.1, fun p spelled y => ⟨all.2 p spelled y, by
    rintro ⟨x, reached, path⟩
    induction path with
    | single h => exact .mono closed (reached_append.2 (.inl ((first.2 p spelled _).2 ⟨x, reached, h⟩)))
    | tail _ h ih => exact .mono closed (reached_append.2 (.inr ((next.2 p spelled _).2 ⟨_, ih, h⟩)))⟩⟩

variable (board alphabet)

def Walk.ground (turn : Nat) :
    (walk : Walk) → (start : List Finger) → Except String (After board alphabet (walk.Leads board turn) start)
  | step south east, _ =>
    pure (.ofMotion (fun c => (board.shift c (offset turn south east)).toList) fun (_, _) (_, _) => by simp [Leads])
  | neighbour, _ => After.distinct (.ofMotion board.neighbours fun (_, _) (_, _) => by simp [Leads])
  | every way f, start => After.ofEach (start := start) fun c r => do
    let ⟨ends, means⟩ ← (← way.ground turn [(c, {})]).ends
    if fits : r.Writes alphabet ∧ r.Admits alphabet f then
      let new := r.addEffect alphabet ends f
      return ⟨if new.accepts alphabet ends then [(c, new)] else [], fun p spelled (d, q) => by
        have : Reached board (if new.accepts alphabet ends then [(c, new)] else []) p (d, q) ↔
            d = c ∧ new.Takes board p q := by
          split
          · exact reached_singleton
          · exact ⟨nofun, fun h => absurd (h.2.accepts spelled ends) ‹_›⟩
        simp only [this, new, Change.takes_addEffect spelled fits.1 fits.2, reached_singleton, Prod.exists, and_assoc,
          exists_and_left, exists_eq_left, Leads]
        rw [← exists_and_left]
        refine exists_congr fun m => and_left_comm.trans (and_congr_right fun takes => ?_)
        simp only [means m (fits.1.spelled spelled takes.1)]⟩
    else throw "a walk writes a letter outside the alphabet, or writes after `reaches`"
  | reaches way group liberty, start => After.ofEach (start := start) fun c r => do
    let ⟨ends, means⟩ ← (← way.ground turn [(c, {})]).ends
    if writes : r.Writes alphabet then
      return ⟨[(c, r.addConditions alphabet ends group liberty)], fun p spelled (d, q) => by
        simp only [Change.takes_addConditions spelled writes, reached_singleton, Prod.exists, and_assoc,
          exists_and_left, exists_eq_left, Leads]
        constructor
        · exact fun ⟨e, takes, h⟩ => ⟨q, takes, e, rfl, fun e => h e ∘ (means q (writes.spelled spelled takes.1) e).1⟩
        · rintro ⟨_, takes, e, rfl, h⟩
          exact ⟨e, takes, fun e => h e ∘ (means q (writes.spelled spelled takes.1) e).2⟩⟩
    else throw "a walk writes a letter outside the alphabet"
  | andThen first second, start => do
    let ⟨middle, a⟩ ← first.ground turn start
    let ⟨fingers, b⟩ ← second.ground turn middle
    return ⟨fingers, fun p spelled z => by
      simp only [b p spelled, a p spelled, Leads]
      exact ⟨fun ⟨y, ⟨x, a, b⟩, c⟩ => ⟨x, a, y, b, c⟩, fun ⟨x, a, y, b, c⟩ => ⟨y, ⟨x, a, b⟩, c⟩⟩⟩
  | or first second, start => do
    let ⟨fingers, a⟩ ← first.ground turn start
    let ⟨others, b⟩ ← second.ground turn start
    After.distinct ⟨fingers ++ others, fun p spelled z => by
      simp only [reached_append, a p spelled, b p spelled, Leads, and_or_left, exists_or]⟩
  | «repeat» body, start => do
    let ⟨fingers, h⟩ ← After.ofRepeat (body.ground turn) start
    return ⟨fingers, by simpa only [Leads] using h⟩
  | turned eighths body, start => do
    let ⟨fingers, h⟩ ← body.ground (turn + eighths) start
    return ⟨fingers, by simpa only [Leads] using h⟩

/-- The changes that are the moves of these walks. -/
def groundWalks : (walks : List Walk) → Except String
    { changes : List Change // ∀ p, Spelled alphabet p → ∀ q, board.Move walks p q ↔ ∃ r ∈ changes, r.Takes board p q }
  | [] => pure ⟨[], by simp [Board.Move]⟩
  | walk :: walks => do
    let ⟨fingers, first⟩ ← walk.ground board alphabet 0 ((List.range (board.rows * board.columns)).map (·, {}))
    let ⟨others, second⟩ ← groundWalks walks
    return ⟨distinct (fingers.map (·.2) ++ others), fun p spelled q => by
      simp only [mem_distinct, List.mem_append, or_and_right, exists_or, ← second p spelled, Board.Move,
        List.mem_cons, exists_eq_left]
      refine or_congr_left ⟨fun ⟨c, below, d, leads⟩ => ?_, fun ⟨_, listed, takes⟩ => ?_⟩
      · have ⟨r, m, takes⟩ := (first p spelled (d, q)).2 ⟨(c, p), ⟨{}, by simpa, by simp⟩, leads⟩
        exact ⟨r, List.mem_map.2 ⟨_, m, rfl⟩, takes⟩
      · obtain ⟨⟨d, r⟩, m, rfl⟩ := List.mem_map.1 listed
        obtain ⟨⟨c, x⟩, ⟨_, m, takes⟩, leads⟩ := (first p spelled (d, q)).1 ⟨r, m, takes⟩
        obtain ⟨_, below, ⟨⟩⟩ := List.mem_map.1 m
        obtain rfl := Change.takes_empty.1 takes
        exact ⟨c, List.mem_range.1 below, d, leads⟩⟩

end Rules
