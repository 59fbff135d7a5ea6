import Kernel.Rules.Routes
import Theory.Strategies.Ending
import Theory.Strategies.Moves

/-! A *state* is a sum of an atom, of other values, and of open parts. Whatever is added cancels its negative. -/

namespace Rules
open Kernel Game

inductive Item
  | value (row : Nat)
  | part (facts : Facts) (isNegative : Bool)
  deriving DecidableEq

structure State where
  atom : Atom
  items : List Item

/-- All that it takes to change states. -/
structure Arena (t : Table) (text : String) where
  stage : Stage t text
  equations : Equations t
  ends : stage.system.Ends
  /-- The atoms of the table over one denominator, so that they are quick to add. -/
  atoms : Array (Option Atom)
  atoms_eq : ∀ row atom, atoms[row]? = some (some atom) → atom.game ≈ t.game row

/-- The same atom over the denominator `2ᵉ`, if that is large enough. -/
def atScale (e : Nat) (a : Atom) : Atom := if a.exponent ≤ e then ⟨a.scaled e, e, a.ups, a.star⟩ else a

theorem game_atScale (e : Nat) (a : Atom) : (atScale e a).game ≈ a.game := by
  unfold atScale; split
  · exact equiv_symm (a.game_scaled ‹_›)
  · exact equiv_refl _

namespace Arena

variable {t : Table} {text : String}

/-- `strategy WEIGHTS`. Every rewrite must lower the total weight of the facts. -/
def read (stage : Stage t text) (equations : Equations t) : Reader (Arena t text) := do
  let weights := (← Hints.line "strategy" (Hints.list Hints.number)).toArray
  let ⟨lowers⟩ ← ensure (∀ player, ∀ r ∈ stage.system.rewrites player, r.Lowers (weights.getD · 0))
    "endless" "a rewrite does not lower the weight of every position"
  let atoms := Array.ofFn (n := t.rows.size) fun row => (t.atom? row).map (atScale t.scale)
  return ⟨stage, equations, System.ends_of_lowers lowers, atoms, fun row atom found => by
    simp only [atoms, Array.getElem?_ofFn, Option.dite_none_right_eq_some, Option.some.injEq,
      Option.map_eq_some_iff] at found
    obtain ⟨_, a, listed, rfl⟩ := found
    exact equiv_trans (game_atScale ..) (equiv_symm (t.game_atom listed))⟩

noncomputable def itemGame (arena : Arena t text) : Item → Game
  | .value row => t.game row
  | .part facts isNegative => signedGame isNegative (arena.stage.system.game facts)

noncomputable def game (arena : Arena t text) (s : State) : Game := s.atom.game + (s.items.map arena.itemGame).sum

/-- A state that equals a game. -/
abbrev Equal (arena : Arena t text) (G : Game) := { s : State // arena.game s ≈ G }

variable {arena : Arena t text} {G H : Game}

/-- Games are never computed, so this must vanish with its arguments `G` and `H`. -/
@[macro_inline] def Equal.cast (s : arena.Equal G) (e : G ≈ H) : arena.Equal H := ⟨s.1, equiv_trans s.2 e⟩

@[inline] def zero (arena : Arena t text) : arena.Equal 0 :=
  ⟨⟨⟨0, t.scale, 0, 0⟩, []⟩, by simpa [game, Atom.game_number] using equiv_refl _⟩

theorem game_erase (arena : Arena t text) {s : State} {item : Item} (m : item ∈ s.items) :
    arena.game s ≈ arena.game ⟨s.atom, s.items.erase item⟩ + arena.itemGame item := by
  simpa only [game, add_assoc] using add_congr_right (sum_erase arena.itemGame m)

/-- Puts an item in front, and cancels nothing. -/
@[inline] def push (arena : Arena t text) (s : State) (item : Item) :
    arena.Equal (arena.game s + arena.itemGame item) :=
  ⟨⟨s.atom, item :: s.items⟩, by
    simpa only [game, List.map_cons, List.sum_cons, add_assoc] using add_congr_right (add_comm ..)⟩

@[inline] def insert (arena : Arena t text) (s : State) (item negative : Item)
    (opposite : arena.itemGame negative ≈ -arena.itemGame item) : arena.Equal (arena.game s + arena.itemGame item) :=
  if absent : negative ∉ s.items then arena.push s item else
    ⟨⟨s.atom, s.items.erase negative⟩, by
      have whole := arena.game_erase (s := s) (item := negative) (Decidable.not_not.1 absent)
      have cancel := equiv_trans (add_comm ..) (equiv_trans (add_congr_right opposite) (add_neg_self _))
      exact equiv_symm (equiv_trans (add_congr_left whole) (by simpa [add_assoc] using add_congr_right cancel))⟩

@[inline] def addAtom (arena : Arena t text) (s : State) (isNegative : Bool) (a : Atom) :
    arena.Equal (arena.game s + signedGame isNegative a.game) :=
  ⟨⟨s.atom.add (if isNegative then a.neg else a), s.items⟩, by
    refine equiv_trans (equiv_trans (add_congr_left (Atom.game_add ..)) (add_right_comm ..)) (add_congr_right ?_)
    cases isNegative <;> simpa [signedGame, Atom.game_neg] using equiv_refl _⟩

theorem signedGame_congr (isNegative : Bool) (e : G ≈ H) : signedGame isNegative G ≈ signedGame isNegative H := by
  cases isNegative; exact e; exact neg_congr e

end Arena

variable {t : Table} {text : String}

/-- Adds an item, or its negative. -/
def Arena.addItem (arena : @& Arena t text) (s : State) (isNegative : Bool) :
    (item : Item) → Except Fault (arena.Equal (arena.game s + signedGame isNegative (arena.itemGame item)))
  | .part facts sign =>
    pure <| (arena.insert s (.part facts (isNegative ^^ sign)) (.part facts !(isNegative ^^ sign))
      (by cases isNegative ^^ sign <;> simpa [itemGame, signedGame] using equiv_refl _)).cast
      (by simpa only [itemGame, signedGame_xor] using equiv_refl _)
  | .value row =>
    match found : arena.atoms[row]? with
    | some (some a) => pure <| (arena.addAtom s isNegative a).cast
      (add_congr_right (signedGame_congr _ (arena.atoms_eq row a found)))
    | _ => do
      let ⟨negative, h⟩ ← need (arena.equations.negative? row)
        "missing-step" s!"no line gives the negative of row {row}"
      if sign : isNegative then
        return (arena.insert s (.value negative) (.value row) (by simpa [itemGame] using neg_congr h)).cast
          (by subst sign; exact add_congr_right (equiv_symm h))
      else
        return (arena.insert s (.value row) (.value negative) (equiv_symm h)).cast
          (by simpa [signedGame, sign] using equiv_refl _)

def Arena.addItems (arena : @& Arena t text) (s : State) (isNegative : Bool) : (items : @& List Item) →
    Except Fault (arena.Equal (arena.game s + signedGame isNegative (items.map arena.itemGame).sum))
  | [] => pure ⟨s, by simpa using equiv_refl _⟩
  | item :: items => do
    let next ← arena.addItem s isNegative item
    let last ← arena.addItems next.1 isNegative items
    return last.cast
      (by simpa only [List.map_cons, List.sum_cons, signedGame_add, ← add_assoc] using add_congr_left next.2)

@[inline] def Arena.addState (arena : Arena t text) (s : State) (isNegative : Bool) (other : State) :
    Except Fault (arena.Equal (arena.game s + signedGame isNegative (arena.game other))) := do
  let next := arena.addAtom s isNegative other.atom
  let last ← arena.addItems next.1 isNegative other.items
  return last.cast (by simpa only [game.eq_1 arena other, signedGame_add, ← add_assoc] using add_congr_left next.2)

def Arena.negate (arena : @& Arena t text) (s : @& State) : Except Fault (arena.Equal (-arena.game s)) := do
  let negative ← arena.addState arena.zero.1 true s
  return negative.cast (by simpa [signedGame] using add_congr_left (K := -arena.game s) arena.zero.2)

/-- Adds a position, or its negative, by a route. -/
def Arena.addPosition (arena : @& Arena t text) (s : State) (isNegative : Bool) (p : Facts) :
    Reader (arena.Equal (arena.game s + signedGame isNegative (arena.stage.system.game p))) :=
  have value {p G} (worth : Worth arena.stage.system.Move p G) (isNegative) :=
    signedGame_congr isNegative (worth.unique (arena.ends p))
  arena.stage.follow (σ := State)
    (R := fun p isNegative before after =>
      arena.game after ≈ arena.game before + signedGame isNegative (arena.stage.system.game p))
    (known := fun k isNegative s => do
      return (← ofExcept (arena.addItem s isNegative (.value k.row))).cast (add_congr_right (value k.worth _)))
    (unknown := fun p isNegative s => ofExcept (arena.addItem s isNegative (.part p false)))
    (empty := fun isNegative s => by
      simpa using add_congr_right (K := arena.game s) (value arena.stage.tested.worth_empty isNegative))
    (image := fun keeps h => equiv_trans h (add_congr_right (signedGame_xor .. ▸ value (keeps _ (arena.ends _)) _)))
    (split := fun split a b => equiv_trans b <| equiv_trans (add_congr_left a) <| by
      rw [add_assoc, ← signedGame_add]; exact add_congr_right (value (split.worth (arena.ends _) (arena.ends _)) _))
    maxRoute p isNegative s

end Rules
