import Kernel.Irreducible
import Kernel.Walls

/-! Draws the thermograph of a value, and of each of its followers, from the definition. -/

namespace Kernel
open Game Walls

/-- The thermograph of the value in a row. -/
structure Drawn (t : Table) where
  (row : Nat) (T : Rat) (left right : Wall T)
  has : HasThermograph (t.game row) ⟨left.height, (-right.height ·), T⟩

variable {t : Table}

private theorem _root_.Game.HasThermograph.congr {G H : Game} {walls} (same : H ≈ G) :
    HasThermograph G walls → HasThermograph H walls
  | .integer n equal => .integer n (equiv_trans same equal)
  | .scaffolds L R form options walls meet =>
    .scaffolds L R ⟨form.1, equiv_trans form.2 (equiv_symm same)⟩ options walls meet

private noncomputable def canonicalAt (t : Table) (row : Nat) : Game := (exists_canonical (t.game row)).choose

private theorem has_of_met {l r : Drawn t} {L R : List (Drawn t)} {v : Nat}
    (irreducible : Irreducible t ((l :: L).map (·.row)) ((r :: R).map (·.row)) v)
    (met : Met (scaffold l.right.height (L.map (·.right.height))) (scaffold r.left.height (R.map (·.left.height)))) :
    HasThermograph (t.game v) ⟨met.left.height, (-met.right.height ·), met.T⟩ := by
  have canonical (row) : (canonicalAt t row).Canonical ∧ canonicalAt t row ≈ t.game row :=
    (exists_canonical (t.game row)).choose_spec
  let pair (d : Drawn t) : Game × Thermograph := (canonicalAt t d.row, ⟨d.left.height, (-d.right.height ·), d.T⟩)
  refine .scaffolds ((l :: L).map pair) ((r :: R).map pair) ?_ ?_ (fun time after u cut => ?_) met.meet
  · rw [← List.map_id (List.map _ (l :: L)), ← List.map_id (List.map _ (r :: R))] at irreducible
    have := irreducible.canonical fun k _ => canonical k
    simp only [List.map_map] at this ⊢
    exact this
  · rw [← List.map_append, List.forall_mem_map]
    exact fun d _ => d.has.congr (canonical d.row).2
  obtain ⟨left, right⟩ := cut ▸ met.follows time after
  obtain ⟨⟨_, best_left, eq_left⟩, all_left⟩ := scaffold_best l.right.height (L.map (·.right.height)) u
  obtain ⟨⟨_, best_right, eq_right⟩, all_right⟩ := scaffold_best r.left.height (R.map (·.left.height)) u
  rw [← left] at eq_left all_left
  rw [← right] at eq_right all_right
  obtain ⟨a, ha, rfl⟩ := (List.mem_map (l := l :: L) (f := fun d : Drawn t => d.right.height)).1 best_left
  obtain ⟨b, hb, rfl⟩ := (List.mem_map (l := r :: R) (f := fun d : Drawn t => d.left.height)).1 best_right
  refine ⟨⟨_, List.mem_map_of_mem ha, eq_left⟩,
    List.forall_mem_map.2 fun d m => all_left _ (List.mem_map_of_mem (f := fun d : Drawn t => d.right.height) m),
    ⟨_, List.mem_map_of_mem hb, ?_⟩, List.forall_mem_map.2 fun d m => ?_⟩
  · show b.left.height u + u = _
    grind only
  · have := all_right _ (List.mem_map_of_mem (f := fun d : Drawn t => d.left.height) m)
    show _ ≤ d.left.height u + u
    grind only

/-- The integer in a row, if it holds one. -/
def integer? (t : Table) (i : Nat) : Option {n : Int // t.game i ≈ number n 0} :=
  match atom : t.atom? i with
  | some ⟨n, 0, 0, 0⟩ => some ⟨n, Atom.game_number n 0 ▸ t.game_atom atom⟩
  | _ => none

private abbrev Drawings (t : Table) := Std.DHashMap Nat fun v => {d : Drawn t // d.row = v}

private def draw (t : Table) : (depth v : Nat) → StateT (Drawings t) (Check t) {d : Drawn t // d.row = v}
  | 0, _ => giveUp "thermograph_depth" s!"this checker does not cover plays of more than {maxFollowerDepth} moves"
  | depth + 1, v => do
    if let some drawn := (← get).get? v then return drawn
    if let some ⟨n, equal⟩ := integer? t v then
      return ⟨⟨v, -1, .mast n, .mast (-n), by simpa only [Wall.mast, Rat.neg_neg] using .integer n equal⟩, rfl⟩
    if (t.atom? v).any (maxFollowerNimber < ·.star) then
      giveUp "thermograph_nimber" s!"this checker does not cover the walls of a nimber past {maxFollowerNimber}"
    if !(t.row v).listed then unlisted
    let drawAll (options : List Nat) := options.mapM fun k => Subtype.val <$> draw t depth k
    let (l :: L, r :: R) := (← drawAll (t.row v).left, ← drawAll (t.row v).right)
      | reject "value" s!"row {v} is an integer that is not written as one"
    let ⟨irreducible⟩ ← ensureIrreducible (t := t) ((l :: L).map (·.row)) ((r :: R).map (·.row)) v
    let met ← ofExcept <| meet _ _
      ⟨gentle_scaffold (List.forall_mem_cons.2 ⟨l.right.gentle, List.forall_mem_map.2 fun d _ => d.right.gentle⟩),
        gentle_scaffold (List.forall_mem_cons.2 ⟨r.left.gentle, List.forall_mem_map.2 fun d _ => d.left.gentle⟩)⟩
      ((l :: L).flatMap (·.right.corners) ++ (r :: R).flatMap (·.left.corners))
    let drawn : {d : Drawn t // d.row = v} := ⟨⟨v, met.T, met.left, met.right, has_of_met irreducible met⟩, rfl⟩
    modify (·.insert v drawn)
    return drawn

def Table.draw (t : Table) (v : Nat) : Check t {d : Drawn t // d.row = v} := (Kernel.draw t maxFollowerDepth v).run' {}

end Kernel
