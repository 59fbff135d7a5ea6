import Spec.Rules.Tokens

/-! The rules of heap games. Each phrase is parsed into its meaning, which is `none` where it is not defined. -/

namespace Rules

/-- The name of a game, and its numbers. -/
abbrev Heap := String × List Int

/-- Something that depends on the values of the variables. -/
abbrev Formula := ReaderT (List (String × Int)) Option

@[inline] def operator (f : Int → Int → Int) (a b : Formula Int) : Formula Int := return f (← a) (← b)

def division (f : Int → Int → Int) (a b : Formula Int) : Formula Int := do if (← b) = 0 then failure else operator f a b

/-- A condition is 1 if it holds, and otherwise 0. -/
def relation (holds : Int → Int → Bool) := operator fun a b => (holds a b).toInt

/-- A number or a condition, with brackets no deeper than this. `fdiv` rounds down. -/
def formula : Nat → Parser (Formula Int)
  | 0 => failure
  | depth + 1 =>
    let operand := between "(" ")" (formula depth)
      <|> word "abs" *> Functor.map (Int.natAbs · : Int → Int) <$> between "(" ")" (formula depth)
      <|> word "min" *> between "(" ")" (chain [(",", operator min)] (formula depth))
      <|> word "max" *> between "(" ")" (chain [(",", operator max)] (formula depth))
      <|> (do return pure (← (← token).toInt?))
      <|> (do let name ← token; return do (← read).lookup name)
    operand |> prefixed "-" (operator (· - ·) (pure 0))
      |> chain [("*", operator (· * ·)), ("/", division Int.fdiv), ("%", division Int.fmod)]
      |> chain [("+", operator (· + ·)), ("-", operator (· - ·))]
      |> chain [("==", relation (· == ·)), ("!=", relation (· != ·)), ("<", relation (· < ·)),
                ("<=", relation (· ≤ ·)), (">", relation (· > ·)), (">=", relation (· ≥ ·))]
      |> prefixed "not" (relation (· == ·) (pure 0))
      |> chain [("and", fun a b => do if (← a) = 0 then pure 0 else b)]
      |> chain [("or", fun a b => do if (← a) = 0 then b else pure 1)]

/-- Moves, each to a sum of heaps. -/
abbrev Moves := Formula (List (List Heap))

/-- `if` or `for`, as what it makes of the moves that the rest of the rule gives. A range includes both ends. -/
def clause (number : Parser (Formula Int)) : Parser (Moves → Moves) :=
  (do word "if"; let holds ← number; return fun rest => do if (← holds) = 0 then pure [] else rest)
  <|> do
    let name ← between "for" "in" token
    let values ← List.mapM id <$> between "{" "}" (joined "," number)
      <|> do let first ← number; let last ← word ".." *> number; return return ((← first)...=(← last)).toList
    return fun rest => do (← values).flatMapM fun value variables => rest ((name, value) :: variables)

/-- Calls joined by `+`, and then clauses. A move with a negative argument does not exist. -/
def heapRule (number : Parser (Formula Int)) : Parser Moves := do
  let calls ← joined "+" (return (← token, ← between "(" ")" (joined "," number)))
  let move : Moves := do
    let heaps ← calls.mapM fun (game, arguments) => return (game, ← arguments.mapM id)
    return if heaps.all (·.2.all (0 ≤ ·)) then [heaps] else []
  return (← many (clause number)).foldr (· ·) move

end Rules
