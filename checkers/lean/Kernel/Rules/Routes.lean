import Kernel.Rules.Options
import Kernel.Rules.Stage

/-! A *route* leads from a position, by splits and images, to positions whose values are known. Its first number says:

* `3k`: the position is the known position `k`;
* `3k + 1`: take the image `k`, and go on from there;
* `2`: the position is empty;
* `5` or `8`: split it, by ties or by a look at each rewrite, and go on with the first part and then the second;
* `11`: in a strategy, leave it open.
-/

namespace Rules
open Kernel Game

variable {t : Table} {text : String}

/-- The checker gives up on a route with more steps one after the other. -/
def maxRoute : Nat := 2 ^ 14

/-- Adds the values of the parts of a position, or their negatives, to something. `R p isNegative before after` says
that this has been done; `known`, `unknown`, `empty`, `image` and `split` say how, for each kind of step. -/
@[specialize] def Stage.follow {σ : Type} (stage : @& Stage t text) (R : Facts → Bool → σ → σ → Prop)
    (known : ∀ (k : Known t stage.system) isNegative s, Reader { s' // R ⟨k.even, k.odd⟩ isNegative s s' })
    (unknown : ∀ p isNegative s, Reader { s' // R p isNegative s s' })
    (empty : ∀ isNegative s, R ∅ isNegative s s)
    (image : ∀ {p q exchange isNegative s s'},
      (∀ G, Worth stage.system.Move q G → Worth stage.system.Move p (signedGame exchange G)) →
      R q (isNegative ^^ exchange) s s' → R p isNegative s s')
    (split : ∀ {p isNegative s s' s''} (split : Split stage.system none p),
      R split.first isNegative s s' → R split.second isNegative s' s'' → R p isNegative s s'') :
    (fuel : Nat) → ∀ p isNegative s, Reader { s' // R p isNegative s s' }
  | 0, _, _, _ => giveUp "route_length" s!"a route has more than {maxRoute} steps"
  | fuel + 1, p, isNegative, s => do
    let n ← Hints.number
    if n % 3 = 0 then
      let k ← Hints.member stage.known (n / 3) "known position"
      let ⟨same⟩ ← ensure (k.even = p.even ∧ k.odd = p.odd)
        "missing-position" s!"a route ends elsewhere than at the known position {n / 3}"
      let ⟨s', h⟩ ← known k isNegative s
      return ⟨s', by rwa [same.1, same.2] at h⟩
    else if n % 3 = 1 then
      let map ← Hints.member stage.images (n / 3) "image"
      let ⟨within⟩ ← ensure (p ⊆ map.domain) "map" s!"a position is not within the domain of the image {n / 3}"
      let ⟨s', h⟩ ← stage.follow R known unknown empty image split fuel
        (map.tables.spread p) (isNegative ^^ map.exchange) s
      return ⟨s', image (map.keeps p · within) h⟩
    else if n = 2 then
      let ⟨same⟩ ← ensure (p = ∅) "missing-position" "a route ends at a position that is not empty"
      return ⟨s, same ▸ empty ..⟩
    else if n = 11 then unknown p isNegative s
    else
      let parts ← if n = 5 then stage.readUntied stage.ties p
        else if n = 8 then stage.system.readSplit stage.tested none p
        else reject "syntax" s!"{n} is no step of a route"
      let ⟨s', a⟩ ← stage.follow R known unknown empty image split fuel parts.first isNegative s
      let ⟨s'', b⟩ ← stage.follow R known unknown empty image split fuel parts.second isNegative s'
      return ⟨s'', split parts a b⟩

theorem signedGame_xor (a b : Bool) (G : Game) : signedGame a (signedGame b G) = signedGame (a ^^ b) G := by
  cases a <;> cases b <;> simp [signedGame]

theorem signedGame_add (a : Bool) (G H : Game) : signedGame a (G + H) = signedGame a G + signedGame a H := by
  cases a <;> simp [signedGame, neg_add]

@[simp] theorem signedGame_zero (a : Bool) : signedGame a 0 = 0 := by simp [signedGame]

@[inline] def signedRow (e : Equations t) (isNegative : Bool) (row : Nat) :
    Reader (Value t (signedGame isNegative (t.game row))) :=
  match isNegative with
  | false => pure ⟨row, equiv_refl _⟩
  | true => need (e.negative? row) "missing-step" s!"no line gives the negative of row {row}"

/-- The values of the parts of a position, in the order in which they are added. -/
def Stage.readRows (stage : @& Stage t text) (e : @& Equations t) (p : Facts) :
    Reader { rows : List Nat // Worth stage.system.Move p (rows.map t.game).sum } := do
  let ⟨rows, h⟩ ← stage.follow (σ := List Nat)
    (R := fun p isNegative before after => ∃ G, Worth stage.system.Move p G ∧
      signedGame isNegative G + (before.map t.game).sum ≈ (after.map t.game).sum)
    (known := fun k isNegative rows => do
      let row ← signedRow e isNegative k.row
      return ⟨insertRow row rows, _, k.worth, equiv_trans (add_congr_left row.2) (sum_insertRow ..)⟩)
    (unknown := fun _ _ _ => reject "missing-position" "a part is left open outside a strategy")
    (empty := fun _ _ => ⟨0, stage.tested.worth_empty, by simpa using equiv_refl _⟩)
    (image := fun keeps ⟨G, worth, sum⟩ => ⟨_, keeps G worth, by rwa [signedGame_xor]⟩)
    (split := fun split ⟨G, g, a⟩ ⟨H, h, b⟩ => ⟨H + G, (split.worth g h).congr (add_comm ..), by
      rw [signedGame_add, add_assoc]; exact equiv_trans (add_congr_right a) b⟩)
    maxRoute p false []
  return ⟨rows, let ⟨_, worth, sum⟩ := h; worth.congr (by simpa [signedGame] using sum)⟩

def Stage.readValue (stage : @& Stage t text) (e : @& Equations t) (p : Facts) :
    Reader { row // Worth stage.system.Move p (t.game row) } := do
  let rows ← stage.readRows e p
  let row ← need (sumOfParts? e rows.1) "missing-step" s!"no line gives the sum of the rows {rows.1}"
  return ⟨row.1, rows.2.congr row.2⟩

/-- Reads a route for each of a player's moves. -/
def Stage.readOptions (stage : @& Stage t text) (e : @& Equations t) (impartial : Bool) (player : Player)
    (p : @& Facts) :
    Reader (Options t impartial stage.system.Move (stage.system.Move player p)) := do
  let ⟨options, lists⟩ ← listOptions (stage.system.followers player p) fun q => do
    let rows ← stage.readRows e q
    let option ← addParts e impartial rows.1
    return ⟨option.1, rows.2.congr option.2⟩
  return ⟨options, by simpa only [System.mem_followers] using lists⟩

end Rules
