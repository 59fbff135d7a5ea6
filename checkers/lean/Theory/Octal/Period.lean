import Theory.Octal.Mex

/-! The theorem of Guy and Smith: Grundy values that repeat for long enough repeat for ever. -/

namespace Octal
open Game

def Periodic (g : Nat → Nat) (start p : Nat) : Prop := ∀ n ≥ start, g (n + p) = g n

variable {code : List Nat} {g h : Nat → Nat} {start p n v : Nat}

theorem Periodic.mul (periodic : Periodic g start p) (times : Nat) : Periodic g start (p * times) := fun n late => by
  induction times with
  | zero => rfl
  | succ times ih => rw [Nat.mul_succ, ← Nat.add_assoc, periodic _ (by omega), ih]

theorem Reaches.congr (same : ∀ a ≤ n, g a = h a) : Reaches code g n v → Reaches code h n v
  | .none ok fits value => .none ok fits value
  | .one k a ok fits value => .one k a ok fits (same a (by omega) ▸ value)
  | .two k a b ok fits value => .two k a b ok fits (same a (by omega) ▸ same b (by omega) ▸ value)

theorem ObeysMex.congr (obeys : ObeysMex code g n) (same : ∀ a ≤ n, g a = h a) : ObeysMex code h n := by
  rw [ObeysMex, ← same n (Nat.le_refl n)]
  exact ⟨fun reaches => obeys.1 (reaches.congr fun a small => (same a small).symm),
    fun v lower => (obeys.2 v lower).congr same⟩

/-- Each move from a large heap leaves a part that is in the periodic range, and a period may be added to that part. -/
theorem Periodic.reaches_iff (periodic : Periodic g start p) (large : 2 * max start 1 + p + code.length ≤ n + 1) :
    Reaches code g (n + p) v ↔ Reaches code g n v := by
  have back {a} (_ : start + p ≤ a) : g (a - p) = g a := by rw [← periodic (a - p) (by omega)]; congr 1; omega
  constructor <;> rintro (⟨ok, _, _⟩ | ⟨k, a, ok, _, rfl⟩ | ⟨k, a, b, ok, _, rfl⟩) <;> have := ok.lt_length
  · omega
  · exact .one k (a - p) ok (by omega) (back (by omega))
  · obtain _ | _ := Nat.le_total a b
    · exact .two k a (b - p) ok (by omega) (by rw [back (by omega)])
    · exact .two k (a - p) b ok (by omega) (by rw [back (by omega)])
  · omega
  · exact .one k (a + p) ok (by omega) (periodic a (by omega))
  · obtain _ | _ := Nat.le_total a b
    · exact .two k a (b + p) ok (by omega) (by rw [periodic b (by omega)])
    · exact .two k (a + p) b ok (by omega) (by rw [periodic a (by omega)])

theorem Periodic.heap_equiv {length : Nat} (periodic : Periodic g start p) (positive : 0 < p)
    (window : 2 * max start 1 + 2 * p + code.length ≤ length + 1) (obeys : ∀ n < length, ObeysMex code g n) (n : Nat) :
    heap code n ≈ nimber (g n) := by
  refine Octal.heap_equiv fun m _ => ?_
  clear ‹m ≤ n›
  induction m using Nat.strongRecOn with | _ m ih =>
  by_cases listed : m < length
  · exact obeys m listed
  obtain ⟨m, rfl⟩ : ∃ earlier, m = earlier + p := ⟨m - p, by omega⟩
  simpa only [ObeysMex, periodic m (by omega), periodic.reaches_iff (code := code) (n := m) (by omega)]
    using ih m (by omega)

/-- The first `start + p` values of `g`, with the last `p` of them repeated for ever. -/
@[inline] def extended (g : Nat → Nat) (start p n : Nat) : Nat := g (if n < start then n else start + (n - start) % p)

theorem periodic_extended : Periodic (extended g start p) start p := fun n late => by
  simp [extended, Nat.not_lt.2 late, Nat.not_lt.2 (Nat.le_add_right_of_le late), Nat.sub_add_comm late]

theorem repeats_iff (values : ∀ n, heap code n ≈ nimber (g n)) : Repeats code start p ↔ 0 < p ∧ Periodic g start p := by
  simp only [Repeats, Periodic, equiv_iff, le_congr (values _) (values _), nimber_le_iff]
  exact and_congr_right fun _ => forall₂_congr fun _ _ => by omega

/-- Every period holds from the same heap on. -/
theorem Periodic.exchange {start' q : Nat} (first : Periodic g start p) (positive : 0 < p)
    (second : Periodic g start' q) : Periodic g start q := fun n late => by
  have := Nat.le_mul_of_pos_left start' positive
  rw [← first.mul start' n late, ← first.mul start' (n + q) (by omega), Nat.add_right_comm, second _ (by omega)]

/-- If there is a shorter period, then a proper divisor is one, by Euclid's algorithm. -/
theorem Periodic.exists_divisor {q : Nat} (first : Periodic g start p) (second : Periodic g start q)
    (positive : 0 < q) : ∃ d, 0 < d ∧ d ≤ q ∧ p % d = 0 ∧ Periodic g start d := by
  by_cases divides : p % q = 0
  · exact ⟨q, positive, Nat.le_refl q, divides, second⟩
  have smaller := Nat.mod_lt p positive
  have rest : Periodic g start (p % q) := fun n late => by
    rw [← second.mul (p / q) _ (by omega), Nat.add_assoc, Nat.mod_add_div, first n late]
  obtain ⟨d, _, _, found⟩ := first.exists_divisor rest (by omega)
  exact ⟨d, ‹_›, by omega, found⟩
termination_by q

end Octal
