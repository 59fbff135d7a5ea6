import Kernel.Rules.Options
import Spec.Rules.Words
import Theory.Rules.Heaps

/-! The lines `heap`. The moves of a heap are computed by the specification itself, so they need no hints. -/

namespace Rules
open Kernel Game

structure Heaps (t : Table) (text : String) where
  /-- The games of the text, each parsed once, and whether all its rules and those of its callees are for both. -/
  parsed : List (String × Option Definition × Bool)
  faithful : ∀ game ∈ parsed, game.2.1 = define text game.1
  values : Std.DHashMap Heap fun heap => { row // Worth (HeapMove text) [heap] (t.game row) }

namespace Heaps

variable {t : Table} {text : String}

def start (t : Table) (text : String) : Heaps t text where
  parsed := (games text).map fun game =>
    (game.1, define text game.1, (reached text [game.1]).all (·.2.tail.all (·.startsWith "move")))
  faithful := List.forall_mem_map.2 fun _ _ => rfl
  values := {}

/-- The values of some heaps, in the order in which they are added. -/
def rowsOf (heaps : @& Heaps t text) :
    (calls : @& List Heap) → Option { rows : List Nat // Worth (HeapMove text) calls (rows.map t.game).sum }
  | [] => pure ⟨[], worth_no_heaps⟩
  | heap :: calls => do
    let row ← heaps.values.get? heap
    let rows ← heaps.rowsOf calls
    return ⟨insertRow row rows, (worth_heaps_append row.2 rows.2).congr (sum_insertRow ..)⟩

def options (heaps : @& Heaps t text) (e : @& Equations t) (heap : Heap) (definition : Option Definition)
    (faithful : definition = define text heap.1) (impartial : Bool) (player : Player) :
    Except Fault (Options t impartial (HeapMove text) (HeapMove text player [heap])) :=
  match defined : heapMoves (fun _ => definition) player heap with
  | none => reject "division" s!"the rules of {heap.1} are not defined at {heap.2}"
  | some moves => do
    let ⟨options, lists⟩ ← listOptions moves fun calls => do
      let rows ← need (heaps.rowsOf calls) "missing-position" s!"no earlier line gives a value in {calls}"
      let option ← addParts e impartial rows.1
      return ⟨option.1, rows.2.congr option.2⟩
    return ⟨options, by
      subst faithful
      rwa [show HeapMove text player [heap] = (· ∈ moves) from funext fun _ => propext (heapMove_singleton defined)]⟩

/-- `heap ROW NUMBERS :GAME` -/
def step (e : Equations t) (heaps : Heaps t text) (line : Line) : Check t (Heaps t text) := do
  let row :: numbers := line.numbers | line.malformed
  let some ⟨(name, definition, impartial), listed⟩ := heaps.parsed.attach.find? (·.1.1 == line.text)
    | reject "board" s!"the rules have no game {line.text}"
  let heap : Heap := (name, numbers.map Int.ofNat)
  let options player := ofExcept (heaps.options e heap definition (heaps.faithful _ listed) impartial player)
  let left ← options .left
  let right ← if shared : definition.all Definition.isShared then
      pure ⟨left.1, by
        have faithful : definition = define text heap.1 := heaps.faithful _ listed
        simpa only [Lists, heapMove_shared (faithful ▸ shared)] using left.2⟩
    else options .right
  let ⟨worth⟩ ← makeValue impartial left right row
  return { heaps with values := heaps.values.insert heap ⟨row, worth⟩ }

def valueOf (heaps : Heaps t text) (name cells : String) : Option { row // HasValue text name cells (t.game row) } :=
  match defined : define text name, read : (cells.splitOn ",").mapM String.toInt? with
  | some (.heaps ..), some numbers =>
    (heaps.values.get? (name, numbers)).map fun ⟨row, worth⟩ =>
      ⟨row, by simp only [HasValue, defined]; exact ⟨_, read, worth⟩⟩
  | _, _ => none

end Heaps

end Rules
