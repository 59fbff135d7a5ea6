import Kernel.Short

/-! The kind `thermograph`. The checker draws the walls, and the file only has to agree. -/

namespace Kernel
open Game Walls

def checkThermograph : Reader Proved := withValues (followers := true) fun t rules e positions => do
  let term ← Evaluated.read e positions
  let ⟨⟨_, T, left, right, has⟩, same⟩ ← t.draw term.value
  let corners (wall : Rat → Rat) (list : List Rat) := (-1 :: list).flatMap fun time => [time, wall time]
  let drawn := [[left.height T, T], corners left.height left.corners, corners (-right.height ·) right.corners]
  for (tag, numbers) in ["mast", "left", "right"].zip drawn do
    let text := " ".intercalate (numbers.map toString)
    discard <| ensure ((← Reader.line tag).text = text) "result" s!"the line must have the numbers {text}"
  return ⟨.thermograph rules term.terms ⟨left.height, (-right.height ·), T⟩ left.corners right.corners,
    ⟨_, term.means, same ▸ has⟩, by simpa using left.bends (.inl rfl),
    by simpa [Rat.neg_mul] using right.bends (.inr rfl)⟩

end Kernel
