import Spec.Rules

/-! The words of a statement for positions and their rules. -/

namespace Rules

/-- The games of the text that have these names, or that those call, directly or not. -/
def reached (text : String) (names : List String) : List (String × List String) :=
  let all := games text
  let widen (known : List (String × List String)) :=
    let used := known.flatMap (·.2.flatMap tokens)
    all.filter fun game => game.1 ∈ names || (game.1, "(") ∈ used.zip used.tail
  all.length.repeat widen []

def wording (text name cells : String) : String :=
  if define text name matches some (.heaps ..) then s!"{name}({cells})" else s!"{name}(\"{cells}\")"

def builtInSentences : List (String × String) := [
  ("amazons", "Left moves x and Right moves o; rows run from the top, . is empty and # is burnt."),
  ("clobber", "Left moves x and Right moves o; rows run from the top, and . is empty."),
  ("col", "taking a vertex bars the taker from its neighbours; only Left may take L, only Right R, either . and \
    neither #."),
  ("cram", "either player places a domino either way; rows run from the top, and . is free."),
  ("domineering", "Left places vertical dominoes and Right horizontal ones; rows run from the top, and . is free."),
  ("fission", "Left splits a stone x up and down, and Right sideways; rows run from the top, . is empty and # is \
    blocked."),
  ("konane", "Left moves x and Right moves o; rows run from the top, . is empty and # is blocked."),
  ("ski_jumps", "Left moves L and l to the right, and Right moves R and r to the left; capitals are jumpers, rows run \
    from the top, and . is empty."),
  ("snort", "taking a vertex bars the opponent from its neighbours; only Left may take L, only Right R, either . and \
    neither #."),
  ("toads_and_frogs", "Left moves the toads T to the right, and Right moves the frogs F to the left; . is empty."),
  ("toppling_dominoes", "Left topples l, Right topples r, and either topples e.")]

/-- A sentence for each of these games that is built in, and the rules of those that the text supplies. -/
def sentences (text : String) (names : List String) : String :=
  let supplied := reached text names
  let lines := supplied.flatMap (·.2)
  let hasGame (kind : Definition → Bool) := supplied.any fun game => (define text game.1).any kind
  let sentence (isNeeded : Bool) (words : String) := if isNeeded then " " ++ words else ""
  String.join (builtInSentences.map fun (name, words) =>
    sentence (name ∈ names && name ∉ supplied.map (·.1)) s!"In {name}, {words}")
  ++ sentence (lines != [])
    s!"These rules were supplied with the claim: {"; ".intercalate lines}. A player who cannot move loses."
  ++ sentence (hasGame (· matches .heaps ..))
    "A range includes both ends, / rounds down, and a move with a negative argument does not exist."
  ++ sentence (hasGame (· matches .board false _))
    "On a grid, a move starts at any cell, \"a\" -> \"b\" rewrites cells, / and | separate rows, and ? is any cell."
  ++ sentence (hasGame (· matches .board true _))
    "On a graph, a move starts at any vertex, \"a\" -> \"b\" rewrites it, and ? is any letter; \
    a position is the letters of the vertices 0, 1, ... and then the edges."
  ++ sentence (supplied.any fun (name, lines) =>
      define text name matches some (.board ..) && lines.any (·.contains "reaches"))
    "X reaches Y if, after the move, its connected group of X has a neighbour Y."

end Rules
