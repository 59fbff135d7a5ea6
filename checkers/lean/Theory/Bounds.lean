import Theory.Atoms

/-! The exact bounds of a game among the numbers `k/2ᵉ`. They stand for its stops, and settle most comparisons. -/

namespace Game

/-- Among the multiples of `1/2ᵉ`, `lower` is the greatest that is at most `G`, and `upper` the least at least `G`. -/
structure Bounds (G : Game) (e : Nat) (lower upper : Int) : Prop where
  number_le (k : Int) : number k e ≤ G ↔ k ≤ lower
  le_number (k : Int) : G ≤ number k e ↔ upper ≤ k

variable {G H K : Game} {e : Nat} {a b c d : Int}

theorem Bounds.lower_le (g : Bounds G e a b) : number a e ≤ G := (g.number_le a).2 (Int.le_refl a)
theorem Bounds.le_upper (g : Bounds G e a b) : G ≤ number b e := (g.le_number b).2 (Int.le_refl b)

theorem Bounds.monotone (g : Bounds G e a b) (h : Bounds H e c d) (le : G ≤ H) : a ≤ c ∧ b ≤ d :=
  ⟨(h.number_le a).1 (le_trans g.lower_le le), (g.le_number d).1 (le_trans le h.le_upper)⟩

theorem Bounds.le_of_separated (g : Bounds G e a b) (h : Bounds H e c d) (le : b ≤ c) : G ≤ H :=
  le_trans g.le_upper ((h.number_le b).2 le)

/-- Number avoidance: the bounds of a game that is no number follow from those of its options. -/
theorem bounds_of_options (apart : a < b) (l : ∀ k, (∀ g ∈ G.left, ¬ number k e ≤ g) ↔ b ≤ k)
    (r : ∀ k, (∀ g ∈ G.right, ¬ g ≤ number k e) ↔ k ≤ a) : Bounds G e a b := by
  constructor <;> intro k
  · rw [le_iff_of_forms (number_form k e) G.own_form, r, and_iff_right_iff_imp, List.forall_mem_map]
    intro le j m h; have := eq_of_mem_numberLeft m
    have := (l j).1 (le_iff.1 h).1; omega
  · rw [le_iff_of_forms G.own_form (number_form k e), l, and_iff_left_iff_imp, List.forall_mem_map]
    intro le j m h; have := eq_of_mem_numberRight m
    have := (r j).1 (le_iff.1 h).2; omega

/-- Number translation: if the bounds move with the number, then the moves in the number do not count. -/
theorem add_number_equiv {L R : List Game} {k : Int} (form : G ≈ ⟨L, R⟩) (g : Bounds G e a b)
    (translated : ⟨L.map (· + number k e), R.map (· + number k e)⟩ ≈ K) (moved : Bounds K e (a + k) (b + k)) :
    G + number k e ≈ K := by
  have sum := add_form form (number_form k e)
  have other := equiv_symm translated
  constructor
  · refine (le_iff_of_forms sum other).2 ⟨List.forall_mem_append.2 ⟨fun _ => not_le_of_form other, ?_⟩,
      fun _ m => not_ge_of_form sum (List.mem_append_left _ m)⟩
    simp only [List.forall_mem_map]; intro j m h
    have := (moved.le_number _).1 (le_trans h (le_trans (add_le_add g.le_upper (le_refl _)) (number_add b j e).2))
    have := eq_of_mem_numberLeft m; omega
  · refine (le_iff_of_forms other sum).2 ⟨fun _ m => not_le_of_form sum (List.mem_append_left _ m),
      List.forall_mem_append.2 ⟨fun _ => not_ge_of_form other, ?_⟩⟩
    simp only [List.forall_mem_map]; intro j m h
    have := (moved.number_le _).1 (le_trans (le_trans (number_add a j e).1 (add_le_add g.lower_le (le_refl _))) h)
    have := eq_of_mem_numberRight m; omega

end Game

namespace Atom
open Game

def lower (a : Atom) (e : Nat) : Int :=
  if 2 ≤ a.ups ∨ (a.ups = 1 ∧ a.star ≠ 1) ∨ (a.ups = 0 ∧ a.star = 0) then a.scaled e else a.scaled e - 1

def upper (a : Atom) (e : Nat) : Int :=
  if a.ups ≤ -2 ∨ (a.ups = -1 ∧ a.star ≠ 1) ∨ (a.ups = 0 ∧ a.star = 0) then a.scaled e else a.scaled e + 1

theorem bounds (a : Atom) {e : Nat} (le : a.exponent ≤ e) : Bounds a.game e (a.lower e) (a.upper e) := by
  have plain (k : Int) : number k e ≈ number k e + infinitesimal 0 0 := by simpa [infinitesimal] using equiv_refl _
  have := a.star.xor_one_add
  constructor <;> intro k
  · rw [le_congr (plain k) (a.game_scaled le), number_add_le_iff, infinitesimal_le_iff, lower, Nat.zero_xor]; omega
  · rw [le_congr (a.game_scaled le) (plain k), number_add_le_iff, infinitesimal_le_iff, upper]; omega

end Atom
