import Spec.Rules
import Spec.Thermographs

/-! Expressions, and the values that they stand for. -/

/-- One step of an expression. It names its parts by their places among the earlier steps. -/
inductive Term
  | literal (atom : Atom)
  | braces (left right : List Nat)
  | chain (summands : List Nat)
  | switch (options : List Nat)
  | board (ruleset cells : String)
  | apply (operator : String) (arguments : List Nat)

def Term.parts : Term → List Nat
  | .literal _ | .board .. => []
  | .braces left right => left ++ right
  | .chain parts | .switch parts | .apply _ parts => parts

/-- The last term is the whole expression. -/
abbrev Expression := Array Term

/-- `↑[0] = 0`, and `↑[n+1] = {↑[n] | *}`. -/
def Game.upSum (n : Nat) : Game := n.repeat (fun G => ⟨[G], [nimber 1]⟩) 0

open Game in
/-- What each operator makes of its arguments. -/
inductive Applies : String → List Game → Game → Prop
  | canonical {G} : Applies "canonical" [G] G
  | negative {G} : Applies "negative" [G] (-G)
  | times {N G} (n : Int) : N ≈ number n 0 → Applies "times" [N, G] (times n G)
  | tiny {G} : Applies "tiny" [G] ⟨[0], [⟨[0], [-G]⟩]⟩
  | miny {G} : Applies "miny" [G] (-⟨[0], [⟨[0], [-G]⟩]⟩)
  | upSum {N} (n : Nat) : N ≈ number n 0 → Applies "up_sum" [N] (upSum n)
  | upNth {N} (n : Nat) : N ≈ number (n + 1) 0 → Applies "up_nth" [N] (upSum (n + 1) + -upSum n)
  | mean {G w k e} : HasThermograph G w → w.left w.temperature = mkRat k (2 ^ e) → Applies "mean" [G] (number k e)
  | temperature {G w k e} : HasThermograph G w → w.temperature = mkRat k (2 ^ e) →
    Applies "temperature" [G] (number k e)

/-- The term has the value of `G`, if its parts are the games `part i`. `rules` is the text of a rule file. -/
def Term.Means (rules : String) (part : Nat → Game) (G : Game) : Term → Prop
  | .literal atom => atom.game ≈ G
  | .braces left right => ⟨left.map part, right.map part⟩ ≈ G
  | .chain summands => (summands.map part).sum ≈ G
  | .switch options => ⟨options.map part, options.map (-part ·)⟩ ≈ G
  | .board ruleset cells => Rules.HasValue rules ruleset cells G
  | .apply operator arguments => ∃ H, Applies operator (arguments.map part) H ∧ H ≈ G

/-- Each term stands for a game, in the way that `means` says, and the last stands for `G`. -/
def Expression.StandsFor (e : Expression) (means : (Nat → Game) → Game → Term → Prop) (G : Game) : Prop :=
  ∃ game : Nat → Game, 0 < e.size ∧ game (e.size - 1) = G ∧
    ∀ i (_ : i < e.size), (∀ part ∈ e[i].parts, part < i) ∧ means game (game i) e[i]

/-- The expression has the value of `G`. -/
def Expression.Means (rules : String) (e : Expression) (G : Game) : Prop := e.StandsFor (Term.Means rules) G

/-- `K` is canonical, and the expression writes it out option by option, down to atoms in lowest terms. -/
def Expression.Spells (e : Expression) (K : Game) : Prop :=
  K.Canonical ∧ e.StandsFor (G := K) fun part G => fun
    | .literal atom => atom.game ≈ G ∧ (atom.exponent = 0 ∨ atom.numerator % 2 = 1)
    | .braces left right => ⟨left.map part, right.map part⟩ = G ∧ ∀ atom : Atom, ¬ atom.game ≈ G
    | _ => False
