import Theory.Infinitesimals

/-! Atoms are added, negated and compared by their parts, and their options are atoms. -/

namespace Game

variable {k l n n' : Int} {e m m' : Nat}

theorem number_add_le_of_lt (lt : k < l) : number k e + infinitesimal n m ≤ number l e + infinitesimal n' m' := by
  have small : infinitesimal n m ≤ unit e + infinitesimal n' m' := by
    have := (infinitesimal_add (n - n') n' (m ^^^ m') m').1
    rw [Int.sub_add_cancel, Nat.xor_xor_cancel] at this
    exact le_trans this (add_le_add (infinitesimal_le_unit ..) (le_refl _))
  refine le_trans (add_le_add (le_refl _) small) ?_
  rw [← add_assoc]; exact add_le_add (le_trans (times_succ k _).2 (number_le_iff.2 lt)) (le_refl _)

/-- The numbers decide, unless they are equal. -/
theorem number_add_le_iff : number k e + infinitesimal n m ≤ number l e + infinitesimal n' m' ↔
    k < l ∨ (k = l ∧ infinitesimal n m ≤ infinitesimal n' m') := by
  obtain lt | rfl | lt := Int.lt_trichotomy k l
  · exact iff_of_true (number_add_le_of_lt lt) (.inl lt)
  · simp [add_le_add_iff_left]
  · refine iff_of_false (fun h => ?_) (by omega)
    have := le_trans (number_add_le_of_lt (n := n' + 1) (m := m') lt) h
    rw [add_le_add_iff_left, infinitesimal_le_iff] at this; omega

/-- Moves in a summand may be left out if moves in the other are as good. -/
theorem add_form_of_dominated {X S : Game} {XL XR SL SR : List Game} (x : X ≈ ⟨XL, XR⟩) (s : S ≈ ⟨SL, SR⟩)
    (l : ∀ a ∈ XL, ∃ b ∈ SL, a + S ≤ X + b) (r : ∀ a ∈ XR, ∃ b ∈ SR, X + b ≤ a + S) :
    X + S ≈ ⟨SL.map (X + ·), SR.map (X + ·)⟩ := by
  refine equiv_trans (add_form x s) ⟨le_of_options ?_ ?_, le_of_options ?_ ?_⟩ <;>
    simp only [List.forall_mem_append, List.forall_mem_map]
  · exact ⟨fun a m => let ⟨b, m, h⟩ := l a m; ⟨_, List.mem_map_of_mem m, h⟩,
      fun b m => ⟨_, List.mem_map_of_mem m, le_refl _⟩⟩
  · exact fun b m => ⟨_, List.mem_append_right _ (List.mem_map_of_mem m), le_refl _⟩
  · exact fun b m => ⟨_, List.mem_append_right _ (List.mem_map_of_mem m), le_refl _⟩
  · exact ⟨fun a m => let ⟨b, m, h⟩ := r a m; ⟨_, List.mem_map_of_mem m, h⟩,
      fun b m => ⟨_, List.mem_map_of_mem m, le_refl _⟩⟩

end Game

namespace Atom
open Game

def ofInt (k : Int) : Atom := ⟨k, 0, 0, 0⟩
def ofNimber (m : Nat) : Atom := ⟨0, 0, 0, m⟩

theorem game_eq (a : Atom) : a.game = number a.numerator a.exponent + infinitesimal a.ups a.star := rfl

theorem game_number (k : Int) (e : Nat) : game ⟨k, e, 0, 0⟩ = number k e := by simp [game]
theorem game_ofNimber (m : Nat) : (ofNimber m).game = nimber m := by simp [game, ofNimber]

theorem game_rescale (a : Atom) (d : Nat) :
    a.game ≈ number (a.numerator * 2 ^ d) (a.exponent + d) + infinitesimal a.ups a.star :=
  add_congr_left (equiv_symm (number_rescale ..))

/-- The numerator over a denominator `2ᵉ` that is at least the atom's own. -/
def scaled (a : Atom) (e : Nat) : Int := if e = a.exponent then a.numerator else a.numerator * 2 ^ (e - a.exponent)

theorem game_scaled (a : Atom) {e : Nat} (le : a.exponent ≤ e) :
    a.game ≈ number (a.scaled e) e + infinitesimal a.ups a.star := by
  obtain ⟨d, rfl⟩ := Nat.le.dest le
  have : a.scaled (a.exponent + d) = a.numerator * 2 ^ d := by unfold scaled; split <;> simp_all
  exact this ▸ a.game_rescale d

def neg (a : Atom) : Atom := { a with numerator := -a.numerator, ups := -a.ups }

theorem game_neg (a : Atom) : a.neg.game = -a.game := by simp [game_eq, neg, neg_add, number_neg, infinitesimal_neg]

def add (a b : Atom) : Atom :=
  let e := max a.exponent b.exponent
  ⟨a.scaled e + b.scaled e, e, a.ups + b.ups, a.star ^^^ b.star⟩

theorem game_add (a b : Atom) : (a.add b).game ≈ a.game + b.game :=
  equiv_trans (equiv_trans (add_congr (number_add ..) (infinitesimal_add ..)) (add_add_add_comm ..))
    (equiv_symm (add_congr (a.game_scaled (Nat.le_max_left ..)) (b.game_scaled (Nat.le_max_right ..))))

def le (a b : Atom) : Bool :=
  let e := max a.exponent b.exponent
  a.scaled e < b.scaled e ∨ a.scaled e = b.scaled e ∧
    (a.ups + 2 ≤ b.ups ∨ (a.ups + 1 = b.ups ∧ b.star ≠ a.star ^^^ 1) ∨ (a.ups = b.ups ∧ b.star = a.star))

theorem le_iff {a b : Atom} : a.le b ↔ a.game ≤ b.game := by
  rw [le_congr (a.game_scaled (Nat.le_max_left ..)) (b.game_scaled (Nat.le_max_right a.exponent _)),
    number_add_le_iff, infinitesimal_le_iff, le, decide_eq_true_iff]

instance (a b : Atom) : Decidable (a.game ≤ b.game) := decidable_of_iff _ le_iff
instance (a b : Atom) : Decidable (a.game ≈ b.game) := inferInstanceAs (Decidable (_ ∧ _))

def IsNumber (a : Atom) : Prop := a.ups = 0 ∧ a.star = 0
  deriving Decidable

/-- Left's options. They are the canonical ones if the number is in lowest terms. -/
def left (a : Atom) : List Atom :=
  if a.IsNumber then (numberLeft a.numerator a.exponent).map fun k => { a with numerator := k }
  else (infinitesimalLeft a.ups a.star).map fun p => { a with ups := p.1, star := p.2 }

def right (a : Atom) : List Atom :=
  if a.IsNumber then (numberRight a.numerator a.exponent).map fun k => { a with numerator := k }
  else (infinitesimalRight a.ups a.star).map fun p => { a with ups := p.1, star := p.2 }

theorem game_form (a : Atom) : a.game ≈ ⟨a.left.map game, a.right.map game⟩ := by
  obtain ⟨k, e, n, m⟩ := a
  unfold left right; split
  next h => obtain ⟨rfl, rfl⟩ := h; simpa [Function.comp_def, game_number] using number_form k e
  next h =>
    have ⟨p, l⟩ := List.exists_mem_of_ne_nil _ (infinitesimalLeft_ne_nil h)
    have ⟨q, r⟩ := List.exists_mem_of_ne_nil _ (@infinitesimalLeft_ne_nil (-n) m (by simpa [IsNumber] using h))
    simpa [Function.comp_def, game_eq] using add_form_of_dominated (number_form k e) (infinitesimal_form n m)
      (List.forall_mem_map.2 fun j mem => ⟨_, List.mem_map_of_mem l,
        number_add_le_of_lt (by have := eq_of_mem_numberLeft mem; omega)⟩)
      (List.forall_mem_map.2 fun j mem => ⟨_, List.mem_map_of_mem (List.mem_map_of_mem r),
        number_add_le_of_lt (by have := eq_of_mem_numberRight mem; omega)⟩)

/-- The same atom with its number in lowest terms. -/
def lowest (a : Atom) : Atom :=
  if a.exponent ≠ 0 ∧ a.numerator % 2 = 0 then
    lowest { a with numerator := a.numerator / 2, exponent := a.exponent - 1 }
  else a
termination_by a.exponent
decreasing_by omega

theorem game_lowest (a : Atom) : a.lowest.game ≈ a.game := by
  fun_induction lowest a with
  | case1 a h ih =>
    refine equiv_trans ih (equiv_trans (game_rescale _ 1) (equiv_of_eq ?_))
    rw [game_eq]; congr 2 <;> simp only <;> omega
  | case2 => exact equiv_refl _

/-- The sum of `n` copies. -/
def times (n : Int) (a : Atom) : Atom := ⟨n * a.numerator, a.exponent, n * a.ups, if n % 2 = 0 then 0 else a.star⟩

theorem game_times (n : Int) (a : Atom) : (a.times n).game ≈ Game.times n a.game := by
  have natural (n : Nat) : (a.times n).game ≈ Game.times n a.game := by
    induction n with
    | zero => simpa [times, game] using equiv_refl _
    | succ n ih =>
      have : a.times (n + 1 : Nat) = (a.times n).add a := by
        simp only [times, add, scaled, Nat.max_self, if_true, Int.natCast_succ, Int.add_mul, Int.one_mul]
        congr 1; split <;> split <;> first | omega | simp
      exact this ▸ equiv_trans (equiv_trans (game_add ..) (add_congr_left ih)) (equiv_symm (times_succ n _))
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact natural n
  · have : a.times (-n) = (a.times n).neg := by simp [times, neg, Int.neg_mul]
    rw [this, game_neg, times_neg]; exact neg_congr (natural n)

end Atom
