import Kernel.Check
import Theory.Group
import Theory.Numbers.Ring
import Theory.Splythoff.Diagonals
import Theory.Splythoff.Rows
import Theory.Uniqueness

/-! The main theorems rest on Lean's three standard axioms alone. This file fails to compile if that changes. -/

/-- info: 'check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

/-- info: 'Statement.eval_unique' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Statement.eval_unique

/-- info: 'Splythoff.row_theorem' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Splythoff.row_theorem

/-- info: 'Splythoff.diagonal_theorem' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Splythoff.diagonal_theorem

/-- info: 'Game.ordered_group' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Game.ordered_group

/-- info: 'Game.numbers_are_dyadic' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Game.numbers_are_dyadic

/-- info: 'Game.ordered_ring' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Game.ordered_ring
