import Spec.Digests

/-! The words of a statement for an expression. -/

def Term.words (rules : String) (part : Nat → String) (isWhole : Bool) : Term → String :=
  let set (parts : List Nat) := ",".intercalate <| List.eraseReps <|
    (parts.map part).mergeSort fun a b => a.utf8ByteSize < b.utf8ByteSize || a.utf8ByteSize == b.utf8ByteSize && a ≤ b
  fun
  | .literal atom => atom.words
  | .braces left right => "{" ++ set left ++ "|" ++ set right ++ "}"
  | .chain summands => let sum := " + ".intercalate (summands.map part); if isWhole then sum else s!"({sum})"
  | .switch options => s!"+-({set options})"
  | .board ruleset cells => Rules.wording rules ruleset cells
  | .apply operator arguments => s!"{operator}({", ".intercalate (arguments.map part)})"

/-- A long part gets a name, which is `letter` and a number. There are no words if the long parts overfill `room`. -/
def Expression.words? (rules letter : String) (room : Nat) (e : Expression) : Option String := do
  let mut (texts, definitions, used) := ((#[] : Array String), (#[] : Array String), 0)
  for term in e do
    let isWhole := texts.size + 1 == e.size
    let mut text := term.words rules (texts[·]!) isWhole
    if text.utf8ByteSize > 120 then
      used := used + text.utf8ByteSize
      guard (used ≤ room)
      unless isWhole do
        let name := s!"{letter}{definitions.size + 1}"
        (definitions, text) := (definitions.push s!"{name} = {text}", name)
    texts := texts.push text
  if definitions.isEmpty then texts.back? else s!"(let {"; ".intercalate definitions.toList}; {texts.back!})"

def Expression.termWords (rules : String) (e : Expression) : String :=
  (e.words? rules "g" (2 ^ 20)).getD s!"the expression with the digest {e.termDigest rules}"

def Expression.valueWords (e : Expression) : String :=
  (e.words? "" "h" 4000).getD s!"the game with the digest {e.valueDigest}"

/-- The sentences that give the rules of the positions in some terms. -/
def sentencesFor (rules : String) (terms : Array Term) : String :=
  Rules.sentences rules (terms.toList.filterMap fun | .board ruleset _ => ruleset | _ => none)
