import Kernel.Strategies.States
import Theory.Strategies.Cooling

/-! States without open parts that are won or lost at sight, by the stops, means and temperatures of their values. -/

namespace Rules
open Kernel Game

/-- Upper bounds for the mean and the temperature of a game, in the units of the table. -/
structure Heat (P : Nat → Int → Prop) where
  temperature : Nat
  mean : Int
  holds : P temperature mean

abbrev Heats (t : Table) := Std.DHashMap Nat fun row => Heat (Taxed t.scale .left (t.game row))

namespace Heats

variable {t : Table} {text : String}

/-- Finds a right option that passes a test. -/
@[specialize] private def rightOption (t : Table) (row : Nat) {P : Game → Prop}
    (test : ∀ r, Option (Proof (P (t.game r)))) :
    Option (Proof (∃ r, ¬ r ≤ t.game row ∧ P r)) :=
  if listed : (t.row row).listed then
    (t.row row).right.attach.findSome? fun ⟨r, m⟩ => (test r).map fun ⟨h⟩ =>
      ⟨_, fun le => not_right_le (G := t.form ..) (List.mem_map_of_mem m) (le_trans le (t.game_listed listed).1), h⟩
  else none

/-- Confirms a bound on a Left wall from the options, where the game is played at the temperature `s`. -/
@[specialize] private def byOptions (t : Table)
    (wall : ∀ row s m, Option (Proof (Taxed t.scale .left (t.game row) s m)))
    (row s : Nat) (m : Int) : Option (Proof (Taxed t.scale .left (t.game row) s m)) := do
  let reply l : Option (Proof (Taxed t.scale .right (t.game l) s m)) :=
    (wall l s (m + s)).map (⟨.pass ·.down⟩) <|>
    (rightOption t l (P := (Taxed t.scale .left · s m)) (wall · s m)).map fun h =>
      ⟨let ⟨_, option, taxed⟩ := h.down; .answer option taxed⟩
  if listed : (t.row row).listed then
    let ⟨right⟩ ← rightOption t row (P := (Taxed t.scale .left · s (m - s))) (wall · s (m - s))
    let ⟨left⟩ ← ensureAll (t.row row).left reply
    return ⟨let ⟨_, option, taxed⟩ := right
      (Taxed.play (G := t.form ..) s (Nat.le_refl s) (List.forall_mem_map.2 left)
        (fun le => option (le_trans le (t.game_listed listed).2)) taxed).of_le (t.game_listed listed).1⟩
  else none

/-- Confirms a bound on a Left wall. Above the temperature of a game, an earlier line has done that. -/
private def wall (heats : @& Heats t) :
    (fuel row s : Nat) → (m : Int) → Option (Proof (Taxed t.scale .left (t.game row) s m))
  | 0, _, _, _ => none
  | fuel + 1, row, s, m =>
    if stop : (t.row row).upper ≤ m then some ⟨.stop (((t.bounds row).le_number m).2 stop)⟩ else do
      let heat ← heats.get? row
      if more : heat.mean ≤ m then
        if hot : heat.temperature ≤ s then some ⟨heat.holds.mono hot more⟩ else byOptions t (heats.wall fuel) row s m
      else none

/-- The lines `heat ROW TEMPERATURE MEAN`, with those of the options before. -/
def read (t : Table) : Reader (Heats t) :=
  Hints.fold ["heat"] {} fun heats _ => do
    let (row, s, m) := (← Hints.number, ← Hints.number, signed (← Hints.number))
    Hints.endOfLine
    let ⟨holds⟩ ← need (heats.wall 1 row s m <|> byOptions t (heats.wall row) row s m)
      "strategy" s!"row {row} has a higher mean or temperature"
    return heats.insert row ⟨s, m, holds⟩

/-- The sum of the means and the highest temperature, if all items are values that have them. -/
def total (heats : @& Heats t) (arena : Arena t text) :
    (items : @& List Item) → Option (Heat (Taxed t.scale .left (items.map arena.itemGame).sum))
  | [] => some ⟨0, 0, .stop (le_refl _)⟩
  | .part .. :: _ => none
  | .value row :: items => do
    let (first, rest) := (← heats.get? row, ← heats.total arena items)
    return ⟨max first.temperature rest.temperature, first.mean + rest.mean,
      first.holds.add (Nat.le_max_left ..) (rest.holds.mono (Nat.le_max_right ..) (Int.le_refl _))⟩

end Heats

variable {t : Table} {text : String}

/-- A number that is at least the sum, if all items are values. -/
def Arena.upper (arena : @& Arena t text) :
    (items : @& List Item) → Option { k : Int // (items.map arena.itemGame).sum ≤ Game.number k t.scale }
  | [] => some ⟨0, le_refl _⟩
  | .part .. :: _ => none
  | .value row :: items => (arena.upper items).map fun ⟨k, h⟩ =>
    ⟨(t.row row).upper + k, le_trans (add_le_add (t.bounds row).le_upper h) (number_add ..).2⟩

def Arena.heat (arena : @& Arena t text) (heats : @& Heats t) (s : @& State) :
    Option (Heat (Taxed t.scale .left (arena.game s))) :=
  if fine : s.atom.exponent ≤ t.scale then
    (heats.total arena s.items).map fun heat => ⟨heat.temperature, s.atom.upper t.scale + heat.mean,
      (Taxed.stop (s.atom.bounds fine).le_upper).add (Nat.le_refl _) heat.holds⟩
  else none

/-- The theorem `stop-bounds`. -/
def Arena.atSight (arena : @& Arena t text) (heats : @& Heats t) (s : @& State) (won : Bool) :
    Option (Proof ((arena.game s).Is won)) :=
  if empty : s.items = [] then
    if h : ¬ s.atom.game ≤ arena.zero.1.atom.game ↔ won then
      some ⟨by simpa [Is, game, empty, zero, Atom.game_number] using h⟩
    else none
  else match won with
    | true => do
      let ⟨negative, same⟩ ← (arena.negate s).toOption
      let heat ← arena.heat heats negative
      if h : heat.mean < 0 then
        return ⟨is_won.2 fun le => heat.holds.not_zero_le h (le_trans (by simpa using (neg_le_neg_iff ..).2 le) same.2)⟩
      else none
    | false => do
      let ⟨k, below⟩ ← arena.upper s.items
      if h : s.atom.exponent ≤ t.scale ∧ s.atom.upper t.scale + k ≤ 0 then
        return ⟨is_lost.2 (le_trans (add_le_add (s.atom.bounds h.1).le_upper below)
          (le_trans (number_add ..).2 (number_le_iff (l := 0).2 h.2)))⟩
      else
        let heat ← arena.heat heats s
        if h : heat.mean + heat.temperature < 0 then return ⟨is_lost.2 (heat.holds.le_zero h)⟩ else none

end Rules
