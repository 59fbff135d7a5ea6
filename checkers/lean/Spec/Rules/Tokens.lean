/-! The tokens of a rule text, and the few words in which its grammar is written. -/

namespace Rules

/-- Two characters outside quotes that belong to one token: a name, a number, or a sign of two characters. -/
def oneToken (a b : Char) : Bool :=
  [a, b].all (fun c => c.isAlphanum || c == '_') || String.ofList [a, b] ∈ ["->", "..", "==", "!=", "<=", ">="]

/-- The tokens of a line. Whatever stands in quotes is one token, which keeps its opening quote. -/
def tokens (line : String) : List String :=
  (line.splitOn "\"").zipIdx.flatMap fun (piece, place) =>
    if place % 2 = 1 then ["\"" ++ piece] else ((piece.toList.splitBy oneToken).map String.ofList).filter (· != " ")

/-- A parser takes tokens from the front of a list, or fails. `p <|> q` tries `q` if `p` fails. -/
abbrev Parser := StateT (List String) Option

def token : Parser String := fun tokens => tokens.head?.map (·, tokens.tail)

def word (wanted : String) : Parser Unit := do guard ((← token) == wanted)

/-- One of the words of a table, which gives its meaning. -/
def oneOf {α} (table : List (String × α)) : Parser α := do table.lookup (← token)

/-- As many as there are, perhaps none. -/
def many {α} (item : Parser α) : Parser (List α) := do upTo (← get).length
where upTo : Nat → Parser (List α)
  | 0 => pure []
  | count + 1 => (do return (← item) :: (← upTo count)) <|> pure []

/-- One or more, with a word between them. -/
def joined {α} (between : String) (item : Parser α) : Parser (List α) :=
  return (← item) :: (← many (word between *> item))

/-- Operands with operators between them, which group from the left. -/
def chain {α} (operators : List (String × (α → α → α))) (operand : Parser α) : Parser α := do
  let first ← operand
  return (← many (return (← oneOf operators, ← operand))).foldl (fun a (operator, b) => operator a b) first

/-- An operand after any number of signs. -/
def prefixed {α} (sign : String) (operator : α → α) (operand : Parser α) : Parser α :=
  return (← many (word sign)).length.repeat operator (← operand)

def between {α} (before after : String) (inner : Parser α) : Parser α := word before *> inner <* word after

end Rules
