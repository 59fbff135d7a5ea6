import Spec.Rules.Tokens

/-! The rules of heap games. -/

namespace Rules

/-- The name of a game, and its numbers. -/
abbrev Heap := String × List Int

abbrev Variables := List (String × Int)

/-- A number, as it depends on the variables. A condition is 1 if it holds, and otherwise 0. -/
structure Formula where
  value : Variables → Int

inductive Clause
  | test (condition : Formula)
  | among (name : String) (members : List Formula)
  | range (name : String) (first last : Formula)

structure HeapRule where
  calls : List (String × List Formula)
  clauses : List Clause

def called (calls : List (String × List Formula)) (x : Variables) : List Heap :=
  calls.map fun (game, arguments) => (game, arguments.map (·.value x))

/-- Each way to pass the clauses gives a move to the sum of the calls, unless one of their arguments is negative. -/
def Gives (calls : List (String × List Formula)) (sum : List Heap) (x : Variables) : List Clause → Prop
  | [] => sum = called calls x ∧ ∀ heap ∈ sum, ∀ n ∈ heap.2, 0 ≤ n
  | .test condition :: rest => condition.value x ≠ 0 ∧ Gives calls sum x rest
  | .among name members :: rest => ∃ n ∈ members, Gives calls sum ((name, n.value x) :: x) rest
  | .range name first last :: rest => ∃ n, first.value x ≤ n ∧ n ≤ last.value x ∧ Gives calls sum ((name, n) :: x) rest

/-! ## Their grammar -/

@[inline] def operator (f : Int → Int → Int) (a b : Formula) : Formula := ⟨fun x => f (a.value x) (b.value x)⟩

def relation (holds : Int → Int → Bool) := operator fun a b => (holds a b).toInt

/-- A formula with brackets no deeper than this. `fdiv` rounds down; as everywhere in Lean, `n / 0` is 0. -/
def formula : Nat → Parser Formula
  | 0 => failure
  | depth + 1 =>
    between "(" ")" (formula depth)
    <|> word "abs" *> (fun a => ⟨(a.value · |>.natAbs)⟩) <$> between "(" ")" (formula depth)
    <|> word "min" *> between "(" ")" (chain [(",", operator min)] (formula depth))
    <|> word "max" *> between "(" ")" (chain [(",", operator max)] (formula depth))
    <|> (do let n ← (← token).toInt?; return ⟨fun _ => n⟩)
    <|> (do let name ← token; return ⟨fun x => (x.lookup name).getD 0⟩)
    |> prefixed "-" (fun a => ⟨(-a.value ·)⟩)
    |> chain [("*", operator (· * ·)), ("/", operator Int.fdiv), ("%", operator Int.fmod)]
    |> chain [("+", operator (· + ·)), ("-", operator (· - ·))]
    |> chain [("==", relation (· == ·)), ("!=", relation (· != ·)), ("<", relation (· < ·)),
              ("<=", relation (· ≤ ·)), (">", relation (· > ·)), (">=", relation (· ≥ ·))]
    |> prefixed "not" (fun a => ⟨(1 - a.value ·)⟩)
    |> chain [("and", operator min)]
    |> chain [("or", operator max)]

def heapRule (number : Parser Formula) : Parser HeapRule :=
  let clause : Parser Clause := word "if" *> .test <$> number
    <|> (return .among (← between "for" "in" token) (← between "{" "}" (joined "," number)))
    <|> return .range (← between "for" "in" token) (← number) (← word ".." *> number)
  return ⟨← joined "+" (return (← token, ← between "(" ")" (joined "," number))), ← many clause⟩

end Rules
