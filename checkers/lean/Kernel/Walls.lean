import Kernel.Reader
import Theory.Walls

/-! Finds the temperature and the corners from two scaffolds, and then confirms them. -/

namespace Kernel
open Walls

/-- A player's wall, with its corners after `t = -1`. Right's is kept negated. -/
structure Wall (T : Rat) where
  height : Rat → Rat
  corners : List Rat
  gentle : Gentle height
  bends {sign : Rat} (unit : sign = 1 ∨ sign = -1) : Corners (sign * height ·) T (-1) corners

def Wall.mast (mean : Rat) : Wall (-1) := ⟨fun _ => mean, [], fun _ _ _ _ => by grind only, fun _ => rfl⟩

/-- Between the corners of the options' walls, a scaffold first falls and then is level. This adds where it turns. -/
private def withTurns (f : Rat → Rat) : List Rat → List Rat
  | a :: b :: rest => a :: (a + (f a - f b)) :: withTurns f (b :: rest) |>.eraseReps
  | last => last

/-- The first zero from `a` on of a gap that is straight between the listed places, and past them. -/
private def firstZero (gap : Rat → Rat) (a : Rat) (places : List Rat) : Rat :=
  let toward (b : Rat) := a + gap a * (b - a) / (gap a - gap b)
  match places with
  | [] => toward (a + 1)
  | b :: rest => if gap b ≤ 0 then toward b else firstZero gap b rest

private def onlyBends (f : Rat → Rat) (a : Rat) : List Rat → List Rat
  | b :: c :: rest => if f a = f b ↔ f b = f c then onlyBends f a (c :: rest) else b :: onlyBends f b (c :: rest)
  | last => last

/-- The wall that follows a scaffold up to `T`. Its corners must be among the `places`. -/
private def cut (f : Rat → Rat) (gentle : Gentle f) (T : Rat) (places : List Rat) :
    Except Fault {wall : Wall T // -1 ≤ T ∧ ∀ t ≥ -1, wall.height t = f (min t T)} := do
  let corners := onlyBends f (-1) (places.filter (· < T) ++ [T])
  let ⟨stretches⟩ ← ensure (Stretches f T (-1) corners) "wall" "the corners of a wall were not found"
  let start := f (-1)
  let points := corners.map fun b => (b, f b)
  have same {t} (after : -1 ≤ t) : height t (-1) start points = f (min t T) :=
    stretches.height_eq gentle Rat.le_refl after
  have := stretches.le
  return ⟨⟨(height · (-1) start points), corners, fun s t after le => by
      have := gentle (min s T) (min t T) (by grind) (by grind)
      dsimp only
      rw [same after, same (Rat.le_trans after le)]
      grind,
    fun unit => stretches.bends gentle Rat.le_refl unit fun t after _ => by
      rw [same after, show min t T = t by grind]⟩, this, fun _ => same⟩

/-- The walls that follow the scaffolds `l` and `r` until these meet. -/
structure Met (l r : Rat → Rat) where
  T : Rat
  (left right : Wall T)
  follows : ∀ t ≥ -1, left.height t = l (min t T) ∧ right.height t = r (min t T)
  meet : -1 ≤ T ∧ left.height T = -right.height T ∧ ∀ t ≥ -1, t < T → left.height t ≠ -right.height t

def meet (l r : Rat → Rat) (gentle : Gentle l ∧ Gentle r) (corners : List Rat) : Except Fault (Met l r) := do
  let places := (withTurns r (withTurns l (-1 :: corners.mergeSort.eraseReps))).tail
  let T := firstZero (fun t => l t + r t) (-1) places
  let ⟨left, start, follows_left⟩ ← cut l gentle.1 T places
  let ⟨right, _, follows_right⟩ ← cut r gentle.2 T places
  let ⟨equal⟩ ← ensure (left.height T = -right.height T) "early-mast" "the scaffolds do not meet at the temperature"
  -- They are apart before `T`, since one of them falls right up to there.
  let fallsFrom (w : Wall T) (a : Rat) : Bool := -1 ≤ a ∧ a < T ∧ w.height a - w.height T = T - a
  let ⟨falls⟩ ← ensure ([left, right].any fun w => (-1 :: w.corners).any (fallsFrom w))
    "late-mast" "the scaffolds meet before the temperature"
  return ⟨T, left, right, fun t after => ⟨follows_left t after, follows_right t after⟩, start, equal, by
    intro t after before
    simp only [fallsFrom, List.any_eq_true, decide_eq_true_eq] at falls
    obtain ⟨w, mem, a, _, floor, early, full⟩ := falls
    have above : w.height T < w.height t := by
      obtain le | le := Rat.le_total (a := a) (b := t)
      · have := w.gentle a t floor le; grind only
      · have := w.gentle t a after le; grind only
    have := left.gentle t T after (Rat.le_of_lt before)
    have := right.gentle t T after (Rat.le_of_lt before)
    obtain rfl | rfl : w = left ∨ w = right := by simpa using mem
    all_goals grind only⟩

end Kernel
