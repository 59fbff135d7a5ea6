import Kernel.Reader
import Kernel.Splythoff.Index
import Theory.Splythoff.Band

/-! Checks the rules of a band for one value, row by row. -/

namespace Kernel
open Splythoff

/-- What the check of the value `g` looks up. -/
structure Lookups (l : Listing) (g : Nat) where
  (columns differences sums : Index)
  /-- For each row, the values by their columns. -/
  rows : Array Index
  vertical {x z} : x ≤ l.depth → (columns.has z x ↔ l.Vertical x z)
  double {x d} : x ≤ l.depth → (differences.has d x ↔ l.Double x d)
  split {x d} : 1 ≤ x ∧ sums.has d (l.depth + 1) ↔ l.Split x d
  size : rows.size = l.depth + 1
  low {x d} (inside : x ≤ l.depth) : rows[x].has (x + d) g ↔ grundy l.allowed x (x + d) < g
  not_low {x} : x ≤ l.depth → x ≤ l.column x → ¬ grundy l.allowed x (l.column x) < g
  noSplits : Bool
  none : noSplits → ∀ c e, l.allowed c e = false

namespace Lookups

variable {l : Listing} {g : Nat} (s : Lookups l g)

/-- Every cell of row `x` with a difference below `least` is double or split. That stays so in all later rows. -/
def _root_.Splythoff.Listing.Shut (l : Listing) (x least : Nat) : Prop := ∀ d < least, l.Double x d ∨ l.Split x d

theorem _root_.Splythoff.Listing.Shut.next {x least : Nat} (shut : l.Shut x least) : l.Shut (x + 1) least :=
  fun d small => (shut d small).imp (fun ⟨c, _, h⟩ => ⟨c, by omega, h⟩) fun h => ⟨by omega, h.2⟩

@[inline] def isShut (x d : Nat) : Bool := s.differences.has d x || (1 ≤ x && s.sums.has d (l.depth + 1))

theorem isShut_iff {x d : Nat} (inside : x ≤ l.depth) : s.isShut x d ↔ l.Double x d ∨ l.Split x d := by
  simp only [isShut, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, s.double inside, s.split]

/-- Raises `least` as far as it goes, but not past `stop`. -/
def advance (x stop least : Nat) (inside : x ≤ l.depth) (shut : l.Shut x least) : {least // l.Shut x least} :=
  if h : least < stop ∧ s.isShut x least then
    advance x stop (least + 1) inside (Nat.forall_lt_succ_right.2 ⟨shut, (s.isShut_iff inside).1 h.2⟩)
  else ⟨least, shut⟩
termination_by stop - least

/-- The first difference from `d` on, but not past `stop`, whose cell is neither low nor attacked. -/
def firstOpen (x stop d : Nat) (inside : x ≤ l.depth)
    (covered : ∀ e < d, l.Attacks x e ∨ grundy l.allowed x (x + e) < g) :
    {d // ∀ e < d, l.Attacks x e ∨ grundy l.allowed x (x + e) < g} :=
  have := s.size
  if h : d < stop ∧ (s.rows[x].has (x + d) g || s.columns.has (x + d) x || s.isShut x d) then
    firstOpen x stop (d + 1) inside <| Nat.forall_lt_succ_right.2 ⟨covered, by
      simp only [Bool.or_eq_true, s.low inside, s.vertical inside, s.isShut_iff inside] at h
      exact h.2.elim (·.elim .inr (.inl <| .inl ·)) (.inl <| .inr ·)⟩
  else ⟨d, covered⟩
termination_by stop - d

/-- Checks the rows from `x` on. -/
def cover (x least : Nat) (shut : l.Shut x least) (done : ∀ c < x, l.Row g c) :
    Except Fault (Proof (∀ x ≤ l.depth, l.Row g x)) :=
  if inside : x ≤ l.depth then do
    let y := l.column x
    if before : y < x then
      let ⟨mirror⟩ ← ensure (l.column y = x) "single" s!"({x}, {y}) has the value {g}, but its mirror image has not"
      cover (x + 1) least shut.next (Nat.forall_lt_succ_right.2 ⟨done, .mirrored before mirror⟩)
    else
      let d := y - x
      have column : y = x + d := by omega
      let ⟨single⟩ ← ensure (¬ s.columns.has x x ∧ ¬ s.columns.has (x + d) x) "single"
        s!"a single move from ({x}, {y}) keeps the value {g}"
      let ⟨dependency⟩ ← ensure (x = 0 ∨ d / 2 ≤ l.depth ∨ s.noSplits) "dependency"
        s!"({x}, {y}) depends on row {d / 2}, beyond the band"
      let ⟨safe⟩ ← ensure (¬ s.isShut x d) (if s.differences.has d x then "double" else "split")
        s!"a move from ({x}, {y}) keeps the value {g}"
      let ⟨least, shut⟩ := s.advance x d least inside shut
      let ⟨reached, covered⟩ := s.firstOpen x d least inside fun e small => .inl (.inr (shut e small))
      let ⟨far⟩ ← ensure (d ≤ reached) "cover"
        s!"({x}, {x + reached}) is not low, vertical, double or split for the value {g}"
      cover (x + 1) least shut.next <| Nat.forall_lt_succ_right.2 ⟨done, .listed d column
        (mt (s.vertical inside).2 single.1)
        (not_or.2 ⟨mt (s.vertical inside).2 single.2, mt (s.isShut_iff inside).2 safe⟩)
        (column ▸ s.not_low inside (Nat.le_of_not_lt before))
        (fun _ => (dependency.resolve_left (by omega)).imp_right s.none)
        fun e _ => covered e (by omega)⟩
  else pure ⟨fun c _ => done c (by omega)⟩
termination_by l.depth + 1 - x

end Lookups
end Kernel
