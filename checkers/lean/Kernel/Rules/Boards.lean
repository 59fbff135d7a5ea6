import Kernel.Rules.Images
import Theory.Rules.Encoding
import Theory.Rules.Grounding

/-! The lines `board`, which tie a position of a game from a rule text to a set of facts of a stage. -/

namespace Rules
open Kernel

/-- The checker gives up on a larger board. -/
def maxCells : Nat := 1024

/-- A position that has the value of these facts. -/
structure Placed (text : String) (system : System) where
  name : String
  cells : String
  facts : Facts
  means : ∀ G, Worth system.Move facts G → HasValue text name cells G

/-- The number of letters in play; then the alphabet, each with its place among those, or more if it is idle. -/
def Coding.read : Reader (Nat → Coding) := do
  let width ← Hints.number
  let table := (← Hints.list (Hints.pair Hints.number)).map fun (letter, code) => (Char.ofNat letter, code)
  let ⟨_⟩ ← ensure (width ≤ table.length) "board" "more letters are in play than the alphabet has"
  let code letter := (table.lookup letter).bind fun code => if h : code < width then some ⟨code, h⟩ else none
  return fun size => ⟨size, table.map (·.1), width, code⟩

/-- `board CODING PAIRS :GAME CELLS`. The pairs must be an image from the rewrites of the board into the stage. -/
def Placed.read (text : String) (system : System) : Reader (Placed text system) := do
  let (coding, pairs) := (← Coding.read, ← Hints.list (Hints.pair Hints.number))
  let [name, cells] := (← Hints.text).splitOn " " | reject "syntax" "the text is not a game and its cells"
  match defined : define text name with
  | none | some (.heaps ..) => reject "rules" s!"{name} is not a game on a grid or a graph, or its rules cannot be read"
  | some (.board isGraph walks) =>
    match read : readBoard isGraph cells with
    | none => reject "board" s!"{cells} is not a position of {name}"
    | some (board, letters) =>
      let coding := coding (board.rows * board.columns)
      if coding.size > maxCells then giveUp "board_cells" s!"a board has more than {maxCells} cells"
      let ⟨known⟩ ← ensure (∀ a ∈ ' ' :: letters, a ∈ coding.alphabet)
        "board" "the alphabet lacks a letter, or the blank"
      let ⟨bounds⟩ ← ensure (coding.Bounds board) "board" "an edge ends at no vertex"
      let ground player : Reader _ := match groundWalks board coding.alphabet (walks.of player) with
        | .ok changes => pure changes
        | .error message => giveUp "rewrites" message
      let left ← ground .left
      let right ← ground .right
      let changes : Player → List Change := fun | .left => left.1 | .right => right.1
      let ⟨fits⟩ ← ensure (∀ player, ∀ r ∈ changes player, coding.Fits r)
        "board" "the rules tell letters apart that the stage does not"
      let own := coding.system board changes system.adjacent.isEmpty
      let image ← ofExcept (Image.confirm own system false pairs)
      let p := coding.encode (letters.getD · ' ')
      let ⟨within⟩ ← ensure (p ⊆ image.domain ∧ image.exchange = false)
        "map" "the map leaves out a cell of the position"
      return ⟨name, cells, image.tables.spread p, fun G worth => by
        have worth := image.keeps p G within.1 worth
        simp only [HasValue, defined]
        refine ⟨_, _, read, Coding.worth_of_encode (fun | .left => left.2 | .right => right.2) fits bounds
          (fun c => known _ ?_) (by simpa [p, within.2, signedGame] using worth)⟩
        cases h : letters[c]? <;> simp [h]
        exact .inr (List.mem_of_getElem? h)⟩

end Rules
