import Spec.Json
import Spec.Wording

/-! What the checker can state, and what each statement means. -/

inductive Statement
  | eval (rules : String) (term value : Expression)
  | compare (rules : String) (first second : Expression) (atMost atLeast : Bool)
  | winner (rules : String) (term : Expression) (first : Player) (wins : Bool)
  | outcome (rules : String) (term : Expression) (leftWinsFirst rightWinsFirst : Bool)

/-- What a statement asserts, its words, and the kind, claim and result that are hashed. -/
structure Reading where
  Holds : Prop
  words : String
  kind : String
  claim : List (String × Json)
  result : List (String × Json)

def Statement.reading : Statement → Reading
  | .eval rules term value => {
    Holds := ∃ G, term.Means rules G ∧ ∃ K, value.Spells K ∧ K ≈ G
    words := s!"The canonical form of {term.termWords rules} is {value.valueWords}.{sentencesFor rules term}"
    kind := "eval", claim := [("term", .text (term.termDigest rules))], result := [("value", .text value.valueDigest)] }
  | .compare rules first second atMost atLeast =>
    let (relation, words) := match atMost, atLeast with
      | true, true => ("equal", "equal to") | true, false => ("less", "less than")
      | false, true => ("greater", "greater than") | false, false => ("fuzzy", "confused with")
    { Holds := ∃ G H, first.Means rules G ∧ second.Means rules H ∧ (G ≤ H ↔ atMost) ∧ (H ≤ G ↔ atLeast)
      words := s!"The game {first.termWords rules} is {words} the game {second.termWords rules}." ++
        sentencesFor rules (first ++ second)
      kind := "compare", claim := [("first", .text (first.termDigest rules)), ("second", .text (second.termDigest rules))]
      result := [("relation", .text relation)] }
  | .winner rules term first wins =>
    let name := if first = .left then "Left" else "Right"
    { Holds := ∃ G, term.Means rules G ∧ (G.WinsFirst first ↔ wins)
      words := s!"In {term.termWords rules}, {name} {if wins then "wins" else "loses"} moving first." ++
        sentencesFor rules term
      kind := "winner", claim := [("first", .text name.toLower), ("term", .text (term.termDigest rules))]
      result := [("wins", .boolean wins)] }
  | .outcome rules term left right =>
    let (letter, words) := match left, right with
      | true, true => ("N", "the first player wins") | true, false => ("L", "Left wins, whoever starts")
      | false, true => ("R", "Right wins, whoever starts") | false, false => ("P", "the second player wins")
    { Holds := ∃ G, term.Means rules G ∧ (G.WinsFirst .left ↔ left) ∧ (G.WinsFirst .right ↔ right)
      words := s!"In {term.termWords rules}, {words}.{sentencesFor rules term}"
      kind := "winner", claim := [("first", .text "both"), ("term", .text (term.termDigest rules))]
      result := [("outcome", .text letter)] }

def Statement.Holds (s : Statement) : Prop := s.reading.Holds
