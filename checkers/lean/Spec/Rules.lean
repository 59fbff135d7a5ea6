import Spec.Games
import Spec.Rules.Boards
import Spec.Rules.Heaps

/-! What it means that a position of a game from a rule text has a value. -/

namespace Rules

/-- Play from the position must end, and `G` equals {the values of Left's moves | those of Right's}. -/
inductive Worth {Position : Type} (move : Player → Position → Position → Prop) : Position → Game → Prop
  | mk {p G} (value : Position → Game) (options : Player → List Game)
    (followers : ∀ player q, move player p q → Worth move q (value q))
    (listed : ∀ player g, g ∈ options player ↔ ∃ q, move player p q ∧ value q = g)
    (equal : ⟨options .left, options .right⟩ ≈ G) : Worth move p G

/-- Each rule with the players who have it. -/
abbrev Lines (Rule : Type) := List (List Player × Rule)

def Lines.of {Rule} (lines : Lines Rule) (player : Player) : List Rule := (lines.filter (player ∈ ·.1)).map (·.2)

inductive Definition
  | heaps (parameters : List String) (rules : Lines HeapRule)
  | board (isGraph : Bool) (rules : Lines Walk)

def lines {Rule} (rule : Parser Rule) : Parser (Lines Rule) :=
  many (return (← oneOf [("left", [Player.left]), ("right", [.right]), ("move", [.left, .right])], ← rule))

/-- What follows `game NAME`. -/
def definition : Parser Definition :=
  (return .board (← word "on" *> oneOf [("grid", false), ("graph", true)]) (← lines (walk 33)))
  <|> return .heaps (← between "(" ")" (joined "," token)) (← lines (heapRule (formula 33)))

/-- The name and the lines of each game of a text. -/
def games (text : String) : List (String × List String) :=
  ((text.splitOn "\n").splitBy fun _ next => !next.startsWith "game ").filterMap fun lines =>
    (lines.flatMap tokens)[1]?.map (·, lines)

def builtIn : String := include_str "../../src/rules/built_in.rules"

/-- The definition of a game. One of the text hides one that is built in. -/
def define (text name : String) : Option Definition := do
  let lines ← (games text ++ games builtIn).lookup name
  let (meaning, []) ← (word "game" *> word name *> definition) (lines.flatMap tokens) | none
  return meaning

/-- A move in a sum of heaps replaces one of them, by a rule of its game. -/
def HeapMove (text : String) (player : Player) (p q : List Heap) : Prop :=
  ∃ before heap after sum, p = before ++ heap :: after ∧ q = before ++ sum ++ after ∧
    ∃ parameters rules, define text heap.1 = some (.heaps parameters rules) ∧
      ∃ rule ∈ rules.of player, Gives rule.calls sum (parameters.zip heap.2) rule.clauses

/-- The position `cells` of the game `name`, under the rule text `text`, has the value `G`. -/
def HasValue (text name cells : String) (G : Game) : Prop :=
  match define text name with
  | none => False
  | some (.heaps ..) => ∃ numbers, (cells.splitOn ",").mapM String.toInt? = some numbers ∧
      Worth (HeapMove text) [(name, numbers)] G
  | some (.board isGraph rules) => ∃ board letters, readBoard isGraph cells = some (board, letters) ∧
      Worth (fun player => board.Move (rules.of player)) (letters.getD · ' ') G

end Rules
