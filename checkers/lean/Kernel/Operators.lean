import Kernel.Drawing
import Kernel.Equations
import Spec.Terms

/-! The operators of terms. Each is its definition, with the sums, negatives and forms looked up among earlier lines. -/

namespace Kernel
open Game

variable {t : Table}

private def zero (t : Table) : Value t 0 := ⟨t.zero, equiv_symm t.game_zero⟩

private def atom? (t : Table) (a : Atom) : Option (Value t a.game) :=
  (t.rowOf? a).map fun row => ⟨row.val, equiv_symm row.property⟩

/-- The row of a fraction, with its numerator and the exponent of its denominator. -/
private def fraction? (t : Table) (x : Rat) : Option {v : Nat // ∃ k e, x = mkRat k (2 ^ e) ∧ number k e ≈ t.game v} :=
  if dyadic : x = mkRat x.num (2 ^ x.den.log2) then
    (atom? t ⟨x.num, x.den.log2, 0, 0⟩).map fun v => ⟨v.val, _, _, dyadic, Atom.game_number .. ▸ v.property⟩
  else none

namespace Equations
variable (e : Equations t) {G H : Game}

@[macro_inline] private def negate? (v : Value t G) : Option (Value t (-G)) :=
  (e.negative? v.val).map (·.cast (neg_congr v.property))

@[macro_inline] private def add? (v : Value t G) (w : Value t H) : Option (Value t (G + H)) :=
  (e.sum? v.val w.val).map (·.cast (add_congr v.property w.property))

@[macro_inline] private def pair? (v : Value t G) (w : Value t H) : Option (Value t ⟨[G], [H]⟩) :=
  (e.pairs.get? (v.val, w.val)).map (·.cast (equiv_of_options (.cons v.property .nil) (.cons w.property .nil)))

/-- Doubles for each binary digit, from the highest, and adds one more copy for a 1. -/
private def copies? (i n : Nat) : Option (Value t (times n (t.game i))) :=
  if none : n = 0 then some ⟨t.zero, none ▸ equiv_symm t.game_zero⟩ else do
    let half ← copies? i (n / 2)
    let twice := (← e.add? half half).cast (times_add ..)
    if even : n % 2 = 0 then return twice.cast (equiv_of_eq (by congr 1; omega))
    else
      let sum ← e.add? twice ⟨i, equiv_refl _⟩
      return sum.cast (equiv_trans (equiv_of_eq (by congr 1; omega)) (times_succ ..))

def times? (n : Int) (i : Nat) : Option (Value t (times n (t.game i))) :=
  match atom : t.atom? i with
  | some a => (atom? t (a.times n)).map
      (·.cast (equiv_trans (times_congr n (t.game_atom atom)) (equiv_symm (a.game_times n))))
  | none => do
    let v ← e.copies? i n.natAbs
    if nonneg : 0 ≤ n then return v.cast (equiv_of_eq (by congr 1; omega))
    else return (← e.negate? v).cast (equiv_of_eq (by rw [← times_neg]; congr 1; omega))

private def tiny? (i : Nat) : Option (Value t ⟨[0], [⟨[0], [-t.game i]⟩]⟩) := do
  e.pair? (zero t) (← e.pair? (zero t) (← e.negative? i))

/-- It climbs from `↑[k]`, so that it stops at the first missing line however large `n` is. -/
private def upSum? (n : Nat) (k : Nat) (v : Value t (upSum k)) : Option (Value t (upSum n)) :=
  if k < n then do
    let star := (← atom? t (.ofNimber 1)).cast (equiv_of_eq (Atom.game_ofNimber 1).symm)
    upSum? n (k + 1) (← e.pair? v star)
  else if same : k = n then some ⟨v.val, same ▸ v.property⟩ else none

@[macro_inline] private def found {operator : String} {games : List Game} (applies : Applies operator games H)
    (v : Option (Value t H)) : Check t {v : Nat // ∃ H, Applies operator games H ∧ H ≈ t.game v} := do
  let v ← need v "missing-step" s!"no earlier line gives a value that {operator} needs"
  return ⟨v.val, H, applies, v.property⟩

/-- The row of an operator's result. -/
def apply (operator : String) (arguments : List Nat) :
    Check t {v : Nat // ∃ H, Applies operator (arguments.map t.game) H ∧ H ≈ t.game v} :=
  let count (i : Nat) : Check t _ := need (integer? t i) "domain" "a count is not an integer"
  match operator, arguments with
  | "canonical", [i] => found .canonical (some ⟨i, equiv_refl _⟩)
  | "negative", [i] => found .negative (e.negative? i)
  | "tiny", [i] => found .tiny (e.tiny? i)
  | "miny", [i] => found .miny do e.negate? (← e.tiny? i)
  | "times", [i, j] => do
    let ⟨n, h⟩ ← count i
    found (.times n h) (e.times? n j)
  | "up_sum", [i] => do
    let ⟨(n : Nat), h⟩ ← count i | reject "domain" "up_sum takes a natural number"
    found (.upSum n h) (e.upSum? n 0 (zero t))
  | "up_nth", [i] => do
    let ⟨(n + 1 : Nat), h⟩ ← count i | reject "domain" "up_nth takes a positive integer"
    found (.upNth n h) do
      let before ← e.upSum? n 0 (zero t)
      e.add? (← e.upSum? (n + 1) n before) (← e.negate? before)
  | "mean", [i] => do
    let ⟨d, row⟩ ← t.draw i
    let ⟨v, h⟩ ← need (fraction? t (d.left.height d.T)) "evaluate" "no row holds the mean"
    return ⟨v, let ⟨_, _, x, same⟩ := h; ⟨_, .mean (row ▸ d.has) x, same⟩⟩
  | "temperature", [i] => do
    let ⟨d, row⟩ ← t.draw i
    let ⟨v, h⟩ ← need (fraction? t d.T) "evaluate" "no row holds the temperature"
    return ⟨v, let ⟨_, _, x, same⟩ := h; ⟨_, .temperature (row ▸ d.has) x, same⟩⟩
  | operator, arguments => giveUp "unknown" s!"no operator {operator} with {arguments.length} arguments is covered"

end Equations
end Kernel
