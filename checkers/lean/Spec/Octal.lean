import Spec.Atoms

/-! Octal games. A `code` is its list of digits, from the one before the point on. -/

namespace Octal

/-- A heap of `n` tokens. The bits of digit `k` allow a player who removes `k` of them to leave no heap, one or two. -/
def heap (code : List Nat) (n : Nat) : Game :=
  let options := (List.range (n + 1)).flatMap fun k =>
    let allows (heaps : Nat) := (code.getD k 0).testBit heaps
    (if allows 0 ∧ 0 < k ∧ k = n then [0] else []) ++
    (if _ : allows 1 ∧ 0 < k ∧ k < n then [heap code (n - k)] else []) ++
    (List.range n).flatMap fun a =>
      if _ : allows 2 ∧ 0 < a ∧ k + a < n then [heap code a + heap code (n - k - a)] else []
  ⟨options, options⟩
decreasing_by all_goals omega

/-- The Grundy values repeat with the period `p` from the heap `start` on. -/
def Repeats (code : List Nat) (start p : Nat) : Prop := 0 < p ∧ ∀ n ≥ start, heap code (n + p) ≈ heap code n

def spelling (code : List Nat) : String :=
  s!"{code.headD 0}.{if code.length ≤ 1 then "0" else String.join (code.tail.map toString)}"

def name (code : List Nat) : String :=
  if 3 ∈ code ∧ code ⊆ [0, 3] then
    "the subtraction game {" ++ ", ".intercalate ((code.zipIdx.filter (·.1 = 3)).map (toString ·.2)) ++ "}"
  else s!"the octal game {spelling code}"

def sumWords (game : String) (heaps : List Nat) (value : Nat) : String :=
  let position := match heaps with
    | [] => "the empty position" | [n] => s!"the heap {n}"
    | _ => "the sum of the heaps " ++ ", ".intercalate (heaps.map toString)
  s!"In {game}, {position} has the Grundy value {value}: the player to move {if value = 0 then "loses" else "wins"}."

end Octal
