import Kernel.Strategies.Sight

/-! The proof that a state is won or lost. Its first number names a step:

* `0`: the state is settled at sight;
* `1 K`: take away the lost state `K`, or add it if the state is to be won;
* `2 I ROUTE`: add the open part at the place `I` again, by a route;
* `3 I SPLIT` or `4 I SPLIT`: the winner gives up moves in that part, by ties or by a look at each rewrite;
* `5 I J`, with a route if the item is a part: Left wins by the move `J` in the item `I`;
* `6 J`: Left wins by the option `J` of the atom;
* `7`: Left loses, and a proof follows for each move;
* `8 K`: take away the state of the lemma `K`. If that is won, Right must then lose moving first.

After a move the state is negated, so that Left is to move again. -/

namespace Rules
open Kernel Game

variable {t : Table} {text : String}

structure Strategy (t : Table) (text : String) where
  arena : Arena t text
  heats : Heats t
  leftTies : Tabled (arena.stage.system.ties (some .left))
  rightTies : Tabled (arena.stage.system.ties (some .right))
  /-- States that premises have proved won or lost. -/
  lemmas : Array { known : State × Bool // (arena.game known.1).Is known.2 } := #[]
  lost : Array { s : State // arena.game s ≤ 0 } := #[]

/-- Whose rewrites are Left's moves in a part. -/
@[inline] def mover (isNegative : Bool) : Player := if isNegative then .right else .left

theorem Arena.part_form (arena : Arena t text) (p : Facts) (isNegative : Bool) :
    ∃ form, arena.itemGame (.part p isNegative) ≈ form ∧ form.left =
      (arena.stage.system.followers (mover isNegative) p).map fun q =>
        signedGame isNegative (arena.stage.system.game q) :=
  ⟨_, Arena.signedGame_congr isNegative (arena.ends.game_form p), by
    cases isNegative <;> simp [signedGame, mover, System.form, neg_left]⟩

/-- Left's canonical options of an atom, in increasing order of their nimbers. -/
def leftOptions (a : Atom) : List Atom := a.lowest.left.mergeSort (·.star ≤ ·.star)

theorem atom_form (a : Atom) : ∃ form, a.game ≈ form ∧ ∀ l, l ∈ form.left ↔ ∃ b ∈ leftOptions a, b.game = l :=
  ⟨_, equiv_trans (equiv_symm a.game_lowest) a.lowest.game_form, by simp [leftOptions]⟩

/-- The item at a place that is read, and the rest of the state. -/
structure Taken (arena : Arena t text) (s : State) where
  item : Item
  rest : State
  sum : arena.game s ≈ arena.game rest + arena.itemGame item

@[inline] def Arena.readItem (arena : Arena t text) (s : State) : Reader (Taken arena s) := do
  let place ← Hints.number
  match found : s.items[place]? with
  | none => reject "choice" s!"there is no item {place}"
  | some item => return ⟨item, _, arena.game_erase (List.mem_of_getElem? found)⟩

/-- The checker gives up on a proof with more steps inside each other. -/
def maxProof : Nat := 2 ^ 12

namespace Strategy

/-- Reads the rest of a proof. -/
abbrev Continuation (arena : Arena t text) := ∀ s won, Reader (Proof ((arena.game s).Is won))

variable {arena : Arena t text}

/-- Reads the proof that the player who has just moved wins, or that she does not. -/
@[inline] def afterMove (arena : Arena t text) (prove : Continuation arena) (s : State) (wins : Bool) :
    Reader (Proof (∀ {G}, arena.game s ≈ G → (0 ≤ G ↔ wins))) := do
  let ⟨negative, same⟩ ← ofExcept (arena.negate s)
  let ⟨h⟩ ← prove negative (!wins)
  return ⟨fun e => by
    have := h.congr (equiv_trans same (neg_congr e))
    cases wins <;> simpa [neg_le_zero] using this⟩

theorem game_withAtom (s : State) (a : Atom) :
    arena.game ⟨atScale t.scale a, s.items⟩ ≈ (s.items.map arena.itemGame).sum + a.game :=
  equiv_trans (add_comm ..) (add_congr_right (game_atScale ..))

@[inline] def winInAtom (arena : Arena t text) (prove : Continuation arena) (s : State) :
    Reader (Proof ((arena.game s).Is true)) := do
  let place ← Hints.number
  let ⟨a, m⟩ ← need (leftOptions s.atom).attach[place]? "choice" s!"the atom has no option {place}"
  let ⟨h⟩ ← afterMove arena prove ⟨atScale t.scale a, s.items⟩ true
  return ⟨let ⟨_, same, left⟩ := atom_form s.atom
    won_of_move (add_comm ..) (fun le => not_le_left ((left _).2 ⟨a, m, rfl⟩) (le_trans same.2 le))
      ((h (game_withAtom s a)).2 rfl)⟩

@[inline] def winInItem (arena : Arena t text) (prove : Continuation arena) (s : State) :
    Reader (Proof ((arena.game s).Is true)) := do
  let ⟨item, rest, sum⟩ ← arena.readItem s
  let place ← Hints.number
  match item, sum with
  | .value row, sum =>
    let ⟨listed⟩ ← ensure ((t.row row).listed ∧ place < (t.row row).left.length)
      "choice" s!"row {row} has no option {place}"
    let next ← ofExcept (arena.addItem rest false (.value (t.row row).left[place]))
    let ⟨h⟩ ← afterMove arena prove next.1 true
    return ⟨won_of_move sum (fun le => not_le_left (G := t.form ..) (List.mem_map_of_mem (List.getElem_mem listed.2))
      (le_trans (t.game_listed listed.1).2 le)) ((h next.2).2 rfl)⟩
  | .part p isNegative, sum =>
    match found : (arena.stage.system.rewrites (mover isNegative))[place]?.bind
      (·.follower arena.stage.system.adjacent p) with
    | none => reject "choice" s!"the rewrite {place} is no move in the part"
    | some q =>
      let next ← arena.addPosition rest isNegative q
      let ⟨h⟩ ← afterMove arena prove next.1 true
      return ⟨by
        have ⟨r, listed, moved⟩ := Option.bind_eq_some_iff.1 found
        have ⟨form, same, left⟩ := arena.part_form p isNegative
        refine won_of_move sum (fun le => not_le_left ?_ (le_trans same.2 le)) ((h next.2).2 rfl)
        exact left ▸ List.mem_map_of_mem (List.mem_filterMap.2 ⟨r, List.mem_of_getElem? listed, moved⟩)⟩

/-- Reads a proof for each move in an item. -/
@[inline] def refuteItem (arena : Arena t text) (prove : Continuation arena) (s : State) (item : Item) :
    Reader (Proof (item ∈ s.items → Refuted (arena.itemGame item) (arena.game s))) := do
  let rest : State := ⟨s.atom, s.items.erase item⟩
  match same : item with
  | .value row =>
    let ⟨listed⟩ ← ensure (t.row row).listed "reference" s!"there is no value {row}"
    let ⟨all⟩ ← ensureAll (p := fun l => ¬ 0 ≤ arena.game rest + t.game l) (t.row row).left fun l => do
      let next ← ofExcept (arena.addItem rest false (.value l))
      return ⟨mt ((← afterMove arena prove next.1 false).down next.2).1 nofun⟩
    return ⟨fun m => by
      subst same; exact refuted_of_moves (arena.game_erase m) (t.game_listed listed) (List.forall_mem_map.2 all)⟩
  | .part p isNegative =>
    let ⟨all⟩ ← ensureAll (p := fun q => ¬ 0 ≤ arena.game rest + signedGame isNegative (arena.stage.system.game q))
      (arena.stage.system.followers (mover isNegative) p) fun q => do
        let next ← arena.addPosition rest isNegative q
        return ⟨mt ((← afterMove arena prove next.1 false).down next.2).1 nofun⟩
    return ⟨fun m => by
      subst same
      have ⟨_, same, left⟩ := arena.part_form p isNegative
      exact refuted_of_moves (arena.game_erase m) same (left ▸ List.forall_mem_map.2 all)⟩

/-- Reads a proof for each move: those in each different item, and then those in the atom. -/
@[inline] def refuteAll (arena : Arena t text) (prove : Continuation arena) (s : State) :
    Reader (Proof ((arena.game s).Is false)) := do
  let ⟨items⟩ ← ensureAll s.items.eraseDups (refuteItem arena prove s)
  let ⟨atoms⟩ ← ensureAll (p := fun a : Atom => ¬ 0 ≤ (s.items.map arena.itemGame).sum + a.game) (leftOptions s.atom)
    fun a => return ⟨mt ((← afterMove arena prove ⟨atScale t.scale a, s.items⟩ false).down (game_withAtom s a)).1 nofun⟩
  return ⟨by
    have ⟨_, same, left⟩ := atom_form s.atom
    refine Refuted.lost (.add (refuted_of_moves (add_comm ..) same fun l option => ?_)
      (refuted_sum (List.forall_mem_map.2 fun item m => items item (List.mem_eraseDups.2 m) m)))
    obtain ⟨a, m, rfl⟩ := (left l).1 option
    exact atoms a m⟩

/-- The theorem `giving-up`, for a part with its sign. -/
theorem harder_of_split {p isNegative won} (arena : Arena t text)
    (split : Split arena.stage.system (some (mover (won == isNegative))) p) :
    Harder won (arena.itemGame (.part split.second isNegative) + arena.itemGame (.part split.first isNegative))
      (arena.itemGame (.part p isNegative)) := by
  obtain ⟨_, _, _, _, _, splits, within, rfl, rfl⟩ := split
  simp only [Arena.itemGame, ← signedGame_add]
  cases won <;> cases isNegative <;>
    simp only [Harder, signedGame, if_true, Bool.false_eq_true, if_false, neg_le_neg_iff]
  all_goals first
    | exact splits.symm.sum_le within (arena.ends _) (arena.ends _) (arena.ends _)
    | exact splits.symm.le_sum within (arena.ends _) (arena.ends _) (arena.ends _)

@[inline] def ties (strategy : Strategy t text) : ∀ player, Tabled (strategy.arena.stage.system.ties (some player))
  | .left => strategy.leftTies
  | .right => strategy.rightTies

def prove (strategy : @& Strategy t text) : (fuel : Nat) → Continuation strategy.arena
  | 0, _, _ => giveUp "proof_depth" s!"a proof has more than {maxProof} steps inside each other"
  | fuel + 1, s, won => do
    let step ← Hints.number
    if step = 0 then
      need (strategy.arena.atSight strategy.heats s won)
        "strategy" "the strategy ends in a sum that its player may lose"
    else if step = 1 then
      let ⟨lost, below⟩ ← Hints.member strategy.lost (← Hints.number) "lost state"
      let next ← ofExcept (strategy.arena.addState s (!won) lost)
      let ⟨h⟩ ← strategy.prove fuel next.1 won
      return ⟨add_zero (strategy.arena.game s) ▸ (h.congr next.2).of_harder (by
        cases won; simpa [Harder, signedGame] using (neg_le_neg_iff ..).2 below; exact below)⟩
    else if step ≤ 4 then
      let ⟨.part p isNegative, rest, sum⟩ ← strategy.arena.readItem s | reject "choice" "the item is not an open part"
      if step = 2 then
        let next ← strategy.arena.addPosition rest isNegative p
        return ⟨(← strategy.prove fuel next.1 won).down.congr (equiv_trans next.2 (equiv_symm sum))⟩
      let giver := mover (won == isNegative)
      let split ← if step = 3 then strategy.arena.stage.readUntied (strategy.ties giver) p
        else strategy.arena.stage.system.readSplit strategy.arena.stage.tested (some giver) p
      let middle := strategy.arena.push rest (.part split.second isNegative)
      let next := (strategy.arena.push middle.1 (.part split.first isNegative)).cast (add_congr_left middle.2)
      let ⟨h⟩ ← strategy.prove fuel next.1 won
      return ⟨((add_assoc .. ▸ h.congr next.2).of_harder (harder_of_split _ split)).congr (equiv_symm sum)⟩
    else if step = 8 then
      let ⟨(known, isWon), is⟩ ← Hints.member strategy.lemmas (← Hints.number) "lemma"
      let ⟨same⟩ ← ensure (isWon = won) "strategy" "a lemma says that the other player wins"
      let next ← ofExcept (strategy.arena.addState s true known)
      if wins : won then
        let ⟨h⟩ ← afterMove strategy.arena (strategy.prove fuel) next.1 true
        return ⟨(same ▸ is).of_difference (by simpa [Harder, wins, signedGame] using (h next.2).2 rfl)⟩
      else
        let ⟨h⟩ ← strategy.prove fuel next.1 false
        return ⟨(same ▸ is).of_difference (by simpa [Harder, wins, signedGame] using h.congr next.2)⟩
    else
      let ⟨fits⟩ ← ensure (step ≤ 7 ∧ won = (step != 7))
        "choice" s!"the step {step} proves no state {if won then "won" else "lost"}"
      if last : step = 7 then
        let ⟨h⟩ ← refuteAll strategy.arena (strategy.prove fuel) s
        return ⟨by rwa [fits.2, last]⟩
      else
        let ⟨h⟩ ← if step = 5 then winInItem strategy.arena (strategy.prove fuel) s
          else winInAtom strategy.arena (strategy.prove fuel) s
        return ⟨by rwa [fits.2, bne_iff_ne.2 last]⟩

/-- An atom, and then a list of items: `0 ROW`, or `1 FACTS` for a part, or `2 FACTS` for the negative of one. -/
def readState (scale : Nat) : Reader State := open Hints in do
  let atom : Atom := ⟨signed (← number), ← number, signed (← number), ← number⟩
  let ⟨_⟩ ← ensure (atom.exponent ≤ scale) "value" "the atom of a state has a finer number than the table"
  let items ← list do
    let kind ← number
    if kind = 0 then return .value (← number) else return .part (← facts) (kind != 1)
  return ⟨atScale scale atom, items⟩

/-- The line `strategy`, and the lines `heat`. -/
def start (stage : Stage t text) (e : Equations t) : Reader (Strategy t text) := do
  let arena ← Arena.read stage e
  let ties player := (arena.stage.system.ties (some player)).tabled
  return { arena, heats := ← Heats.read t, leftTies := ties .left, rightTies := ties .right }

/-- The lines `lost STATE PROOF`. -/
def readLost (strategy : Strategy t text) : Reader (Strategy t text) :=
  Hints.fold ["lost"] strategy fun strategy _ => do
    let s ← readState t.scale
    let ⟨h⟩ ← strategy.prove maxProof s false
    Hints.endOfLine
    return { strategy with lost := strategy.lost.push ⟨s, is_lost.1 h⟩ }

end Strategy

end Rules
