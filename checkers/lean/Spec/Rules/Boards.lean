import Spec.Rules.Tokens

/-! Games on a grid or a graph. A move is a walk of a finger, which reads and changes the letters in the cells. -/

namespace Rules

/-- The cell in row `r` and column `c` has the number `r * columns + c`. A graph is one row, with its edges. -/
structure Board where
  rows : Nat
  columns : Nat
  edges : Option (List (Nat × Nat))

/-- The cell that lies so many rows down and so many columns to the right, if it is on the board. -/
def Board.shift (board : Board) (cell : Nat) : Int × Int → Option Nat
  | (down, right) =>
    let row := cell / board.columns + down
    let column := cell % board.columns + right
    if 0 ≤ row ∧ row < board.rows ∧ 0 ≤ column ∧ column < board.columns then (row * board.columns + column).toNat
    else none

def Board.neighbours (board : Board) (cell : Nat) : List Nat :=
  match board.edges with
  | none => [(0, 1), (1, 0), (0, -1), (-1, 0)].filterMap (board.shift cell)
  | some edges => edges.filterMap fun (a, b) => if a = cell then b else if b = cell then a else none

/-- The letter in each cell. -/
abbrev Letters := Nat → Char

/-- A path leads from the cell, through letters of `group`, to a letter of `liberty`. -/
inductive Board.Reaches (board : Board) (letters : Letters) (group liberty : Char → Bool) : Nat → Prop
  | next {c d} : d ∈ board.neighbours c → liberty (letters d) → Reaches board letters group liberty c
  | through {c d} : d ∈ board.neighbours c → group (letters d) → Reaches board letters group liberty d →
      Reaches board letters group liberty c

inductive Walk
  | step (south east : Int)
  | neighbour
  | every (way : Walk) (effect : Char → Option Char)
  | reaches (way : Walk) (group liberty : Char → Bool)
  | andThen (first second : Walk)
  | or (first second : Walk)
  | repeat (body : Walk)
  | turned (eighths : Nat) (body : Walk)

/-- The rows and columns of one step east, after so many eighths of a clockwise turn. -/
def heading (turn : Nat) : Int × Int :=
  [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][turn % 8]!

/-- The rows and columns of so many steps south and east, after that turn. -/
def offset (turn : Nat) (south east : Int) : Int × Int :=
  (south * (heading (turn + 2)).1 + east * (heading turn).1, south * (heading (turn + 2)).2 + east * (heading turn).2)

/-- The walk can lead from the finger on the cell `c` among the letters `p`, to the cell `d` among the letters `q`. -/
def Walk.Leads (board : Board) (turn : Nat) : Walk → Nat × Letters → Nat × Letters → Prop
  | step south east, (c, p), (d, q) => board.shift c (offset turn south east) = some d ∧ q = p
  | neighbour, (c, p), (d, q) => d ∈ board.neighbours c ∧ q = p
  | every way effect, (c, p), (d, q) => d = c ∧ ∀ e,
      (way.Leads board turn (c, p) (e, p) → effect (p e) = some (q e)) ∧
      (¬ way.Leads board turn (c, p) (e, p) → q e = p e)
  | reaches way group liberty, (c, p), (d, q) => d = c ∧ q = p ∧ ∀ e,
      way.Leads board turn (c, p) (e, p) → group (p e) → board.Reaches p group liberty e
  | andThen first second, x, z => ∃ y, first.Leads board turn x y ∧ second.Leads board turn y z
  | or first second, x, y => first.Leads board turn x y ∨ second.Leads board turn x y
  | «repeat» body, x, y => Relation.TransGen (body.Leads board turn) x y
  | turned eighths body, x, y => body.Leads board (turn + eighths) x y

/-- A move is one of the walks, from any cell. -/
def Board.Move (board : Board) (walks : List Walk) (p q : Letters) : Prop :=
  ∃ walk ∈ walks, ∃ c < board.rows * board.columns, ∃ d, walk.Leads board 0 (c, p) (d, q)

/-! ## The grammar of walks -/

def stay : Walk := .step 0 0

/-- The cell so many steps away must hold a letter that is accepted. It gets `new`, unless that is `?`. -/
def rewrite (south east : Int) (accepted : Char → Bool) (new : Char) : Walk :=
  let effect old := if accepted old then some (if new = '?' then old else new) else none
  .andThen (.step south east) (.andThen (.every stay effect) (.step (-south) (-east)))

def fits (pattern letter : Char) : Bool := pattern == '?' || pattern == letter

def picture : Parser (List (List Char)) := do
  let '"' :: letters := (← token).toList | failure
  return letters.splitOn '/'

def letter : Parser Char := do
  let [[letter]] ← picture | failure
  return letter

def letters : Parser (Char → Bool) :=
  fits <$> letter <|> (fun set => set.contains) <$> between "{" "}" (joined "," letter)

/-- `P -> Q` or `P`, with the first cell of the picture under the finger. -/
def pictures : Parser Walk := do
  let before ← picture
  let after ← word "->" *> picture <|> pure before
  let cells := (before.zip after).zipIdx.flatMap fun ((old, new), south) =>
    (old.zip new).zipIdx.map fun ((old, new), east) => rewrite south east (fits old) new
  return cells.foldl .andThen stay

def way (walk : Parser Walk) : Parser Walk :=
  (.turned · (.step 0 1)) <$>
    oneOf ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"].zipIdx
  <|> word "neighbour" *> pure .neighbour
  <|> word "repeat" *> .repeat <$> between "(" ")" walk
  <|> word "maybe" *> .or stay <$> between "(" ")" walk
  <|> between "(" ")" walk

def step (walk : Parser Walk) : Parser Walk := way walk
  <|> (do word "every"; let ends ← way walk; let X ← letters
          (word "->" *> letter).map (fun new => .every ends fun old => if X old then new else old)
          <|> word "reaches" *> .reaches ends X <$> letters)
  <|> (do word "no"; let ends ← way walk; let X ← letters; return .every ends fun old => if X old then none else old)
  <|> (do let X ← letters; word "reaches"; return .andThen (rewrite 0 0 X '?') (.reaches stay X (← letters)))
  <|> pictures
  <|> (do return rewrite 0 0 (← letters) (← word "->" *> letter <|> pure '?'))

/-- A walk with brackets no deeper than this. -/
def walk : Nat → Parser Walk
  | 0 => failure
  | depth + 1 => do
    let body ← chain [("or", .or)] (chain [("then", .andThen)] (step (walk depth)))
    let count ← between "in" "directions" (oneOf [("2", 2), ("4", 4), ("8", 8)]) <|> pure 1
    return (List.range count).tail.foldl (fun others k => .or others (.turned (k * 8 / count) body)) body

/-- Rows of letters joined by `|`; or for a graph, letters, `;` and edges such as `0-1,1-2`. -/
def readBoard (isGraph : Bool) (cells : String) : Option (Board × List Char) := do
  guard (!cells.contains '"')
  if isGraph then
    let [letters, edges] := cells.splitOn ";" | none
    let edge := do return (← (← token).toNat?, ← (← word "-" *> token).toNat?)
    let (edges, []) ← (joined "," edge <|> pure []) (tokens edges) | none
    return (⟨1, letters.length, edges⟩, letters.toList)
  let rows := cells.toList.splitOn '|'
  guard (rows.all (·.length = rows[0]!.length))
  return (⟨rows.length, rows[0]!.length, none⟩, rows.flatten)

end Rules
