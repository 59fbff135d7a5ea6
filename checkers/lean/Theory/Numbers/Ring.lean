import Theory.Numbers.Value

/-! Conway's sum and product of numbers have the sum and product of their values, and every value occurs. -/

namespace Game
open Dyadic (Tight OnGrid half)

variable {G H : Game} {x y : Dyadic}

theorem hasValue_zero : HasValue 0 0 :=
  have free {gaps} : Tight 0 gaps := fun needs => absurd (Dyadic.HasLeft.pos (n := 0) needs) (by decide)
  Fits.hasValue ⟨by simp, by simp, free, free⟩

theorem HasValue.neg (value : HasValue G x) : HasValue (-G) (-x) := by
  induction G using induction generalizing x with
  | step G left right =>
    refine Fits.hasValue ⟨?_, ?_, ?_, ?_⟩ <;> simp only [neg_left, neg_right, List.forall_mem_map, Dyadic.neg_neg]
    · exact fun g mem => let ⟨gap, pos, option⟩ := value.fits.right g mem; ⟨gap, pos, (right g mem option).cast⟩
    · exact fun g mem => let ⟨gap, pos, option⟩ := value.fits.left g mem; ⟨gap, pos, (left g mem option).cast⟩
    · exact value.fits.tight_right.imp fun _ _ ⟨g, mem, option⟩ =>
        ⟨_, List.mem_map_of_mem mem, (right g mem option).cast⟩
    · exact value.fits.tight_left.imp fun _ _ ⟨g, mem, option⟩ => ⟨_, List.mem_map_of_mem mem, (left g mem option).cast⟩

theorem HasValue.add (first : HasValue G x) (second : HasValue H y) : HasValue (G + H) (x + y) := by
  induction G using induction generalizing H x y with | step G GL GR =>
  induction H using induction generalizing y with | step H HL HR =>
  refine Fits.hasValue ⟨forall_add_left.2 ⟨fun g mem => ?_, fun h mem => ?_⟩,
    forall_add_right.2 ⟨fun g mem => ?_, fun h mem => ?_⟩, ?_, ?_⟩
  · exact let ⟨gap, pos, option⟩ := first.fits.left g mem; ⟨gap, pos, (GL g mem option second).cast⟩
  · exact let ⟨gap, pos, option⟩ := second.fits.left h mem; ⟨gap, pos, (HL h mem option).cast⟩
  · exact let ⟨gap, pos, option⟩ := first.fits.right g mem; ⟨gap, pos, (GR g mem option second).cast⟩
  · exact let ⟨gap, pos, option⟩ := second.fits.right h mem; ⟨gap, pos, (HR h mem option).cast⟩
  · refine (first.fits.tight_left.add second.fits.tight_left).imp ?_
    rintro gap - (⟨g, mem, option⟩ | ⟨h, mem, option⟩)
    · exact ⟨_, left_add mem H, (GL g mem option second).cast⟩
    · exact ⟨_, add_of_left G mem, (HL h mem option).cast⟩
  · rw [Lean.Grind.AddCommGroup.neg_add]
    refine (first.fits.tight_right.add second.fits.tight_right).imp ?_
    rintro gap - (⟨g, mem, option⟩ | ⟨h, mem, option⟩)
    · exact ⟨_, right_add mem H, (GR g mem option second).cast⟩
    · exact ⟨_, add_of_right G mem, (HR h mem option).cast⟩

/-- The option of `G * H` that belongs to the options `g` and `h`. -/
def mulOption (G H g h : Game) : Game := g * H + G * h + -(g * h)

theorem mem_mul_left {K : Game} : K ∈ (G * H).left ↔
    (∃ g ∈ G.left, ∃ h ∈ H.left, mulOption G H g h = K) ∨ ∃ g ∈ G.right, ∃ h ∈ H.right, mulOption G H g h = K := by
  cases G; cases H
  show K ∈ (Game.mul _ _).left ↔ _
  rw [Game.mul]
  simp only [List.mem_append, List.mem_flatMap, List.mem_map]
  rfl

theorem mem_mul_right {K : Game} : K ∈ (G * H).right ↔
    (∃ g ∈ G.left, ∃ h ∈ H.right, mulOption G H g h = K) ∨ ∃ g ∈ G.right, ∃ h ∈ H.left, mulOption G H g h = K := by
  cases G; cases H
  show K ∈ (Game.mul _ _).right ↔ _
  rw [Game.mul]
  simp only [List.mem_append, List.mem_flatMap, List.mem_map]
  rfl

/-- The gap between a product and one of its options is the product of the gaps in the two factors. -/
theorem HasValue.mul {G H : Game} {x y : Dyadic} (first : HasValue G x) (second : HasValue H y) :
    HasValue (G * H) (x * y) := by
  have option {g h a b} (_ : sizeOf g < sizeOf G) (_ : sizeOf h < sizeOf H) (p : HasValue g a) (q : HasValue h b) :
      HasValue (mulOption G H g h) (a * y + x * b + -(a * b)) := ((p.mul second).add (first.mul q)).add (p.mul q).neg
  obtain ⟨GL, GR, xl, xr⟩ := first.fits
  obtain ⟨HL, HR, yl, yr⟩ := second.fits
  refine Fits.hasValue ⟨fun K mem => ?_, fun K mem => ?_, ?_, ?_⟩
  · obtain ⟨g, m, h, n, rfl⟩ | ⟨g, m, h, n, rfl⟩ := mem_mul_left.1 mem
    · obtain ⟨⟨e, he, p⟩, f, hf, q⟩ := And.intro (GL g m) (HL h n)
      exact ⟨e * f, Dyadic.mul_pos he hf, (option (sizeOf_left m) (sizeOf_left n) p q).cast⟩
    · obtain ⟨⟨e, he, p⟩, f, hf, q⟩ := And.intro (GR g m) (HR h n)
      exact ⟨e * f, Dyadic.mul_pos he hf, (option (sizeOf_right m) (sizeOf_right n) p q).cast⟩
  · obtain ⟨g, m, h, n, rfl⟩ | ⟨g, m, h, n, rfl⟩ := mem_mul_right.1 mem
    · obtain ⟨⟨e, he, p⟩, f, hf, q⟩ := And.intro (GL g m) (HR h n)
      exact ⟨e * f, Dyadic.mul_pos he hf, (option (sizeOf_left m) (sizeOf_right n) p q).cast⟩
    · obtain ⟨⟨e, he, p⟩, f, hf, q⟩ := And.intro (GR g m) (HL h n)
      exact ⟨e * f, Dyadic.mul_pos he hf, (option (sizeOf_right m) (sizeOf_left n) p q).cast⟩
  · refine (xl.mul xr yl yr).imp ?_
    rintro _ - ⟨e, f, rfl, ⟨⟨g, m, p⟩, h, n, q⟩ | ⟨⟨g, m, p⟩, h, n, q⟩⟩
    · exact ⟨_, mem_mul_left.2 (.inl ⟨g, m, h, n, rfl⟩), (option (sizeOf_left m) (sizeOf_left n) p q).cast⟩
    · exact ⟨_, mem_mul_left.2 (.inr ⟨g, m, h, n, rfl⟩), (option (sizeOf_right m) (sizeOf_right n) p q).cast⟩
  · rw [← Dyadic.neg_mul]
    refine (xr.mul ((Dyadic.neg_neg x).symm ▸ xl : Tight (- -x) fun e => ∃ g ∈ G.left, HasValue g (x - e)) yl yr).imp ?_
    rintro _ - ⟨e, f, rfl, ⟨⟨g, m, p⟩, h, n, q⟩ | ⟨⟨g, m, p⟩, h, n, q⟩⟩
    · exact ⟨_, mem_mul_right.2 (.inr ⟨g, m, h, n, rfl⟩), (option (sizeOf_right m) (sizeOf_left n) p q).cast⟩
    · exact ⟨_, mem_mul_right.2 (.inl ⟨g, m, h, n, rfl⟩), (option (sizeOf_left m) (sizeOf_right n) p q).cast⟩
termination_by sizeOf G + sizeOf H
decreasing_by all_goals omega

theorem hasValue_one : HasValue 1 1 := Fits.hasValue
  ⟨List.forall_mem_singleton.2 ⟨1, by decide, hasValue_zero⟩, nofun,
    fun _ => ⟨1, ⟨0, .head _, hasValue_zero⟩, by decide, 1, ⟨0, rfl⟩, ⟨1, rfl⟩, by decide⟩,
    fun needs => absurd (Dyadic.HasLeft.pos (n := -1) (Dyadic.cast_neg 1 ▸ needs)) (by decide)⟩

/-- `{0 | 1}` is one half. -/
theorem hasValue_half : HasValue ⟨[0], [1]⟩ half :=
  have close : Dyadic.Close half half := ⟨by decide, half, ⟨1, by decide⟩, ⟨1, by decide⟩, by decide⟩
  have zero : HasValue 0 (half - half) := hasValue_zero.cast (by decide)
  have one : HasValue 1 (half + half) := hasValue_one.cast (by decide)
  Fits.hasValue ⟨List.forall_mem_singleton.2 ⟨half, close.1, zero⟩, List.forall_mem_singleton.2 ⟨half, close.1, one⟩,
    fun _ => ⟨half, ⟨0, .head _, zero⟩, close⟩, fun _ => ⟨half, ⟨1, .head _, one⟩, close.neg⟩⟩

/-- The values are a ring that holds one half, so they are all the dyadic fractions. -/
theorem exists_hasValue (x : Dyadic) : ∃ G, HasValue G x := by
  have natural (n : Nat) : ∃ G, HasValue G ((n : Int) : Dyadic) := by
    induction n with
    | zero => exact ⟨0, hasValue_zero⟩
    | succ n ih => exact ih.elim fun _ h => ⟨_, (h.add hasValue_one).cast (Dyadic.cast_add n 1).symm⟩
  obtain ⟨k, n, rfl⟩ := Dyadic.exists_grid x
  induction k with
  | zero =>
    rw [Dyadic.pow_zero, Dyadic.mul_one]
    obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg
    · exact natural n
    · exact (natural n).elim fun _ h => ⟨_, Dyadic.cast_neg n ▸ h.neg⟩
  | succ k ih =>
    rw [Dyadic.pow_succ, ← Dyadic.mul_assoc]
    exact ih.elim fun _ h => ⟨_, h.mul hasValue_half⟩

theorem numbers_are_dyadic : NumbersAreDyadic :=
  ⟨value, fun q => (exists_hasValue q).imp fun _ h => ⟨h.isNumber, h.value_eq⟩,
    hasValue_zero.value_eq, hasValue_one.value_eq, fun _ _ x y =>
    ⟨x.hasValue.le_iff y.hasValue, (x.hasValue.add y.hasValue).value_eq, (x.hasValue.mul y.hasValue).value_eq⟩⟩

/-- Each law is carried over from the dyadic fractions. -/
theorem ordered_ring : OrderedRing where
  zero := hasValue_zero.isNumber
  one := hasValue_one.isNumber
  closed _ _ x y :=
    ⟨(x.hasValue.add y.hasValue).isNumber, x.hasValue.neg.isNumber, (x.hasValue.mul y.hasValue).isNumber⟩
  le_total _ _ x y := (Dyadic.le_total ..).imp (x.hasValue.le_iff y.hasValue).2 (y.hasValue.le_iff x.hasValue).2
  zero_lt_one := (hasValue_zero.lt_iff hasValue_one).2 (by decide)
  mul_pos _ _ x y p q := (hasValue_zero.lt_iff (x.hasValue.mul y.hasValue)).2 <|
    Dyadic.mul_pos ((hasValue_zero.lt_iff x.hasValue).1 p) ((hasValue_zero.lt_iff y.hasValue).1 q)
  mul_congr _ _ _ x y z same := ((x.hasValue.mul z.hasValue).equiv_iff (y.hasValue.mul z.hasValue)).2 <| by
    rw [(x.hasValue.equiv_iff y.hasValue).1 same]
  mul_assoc _ _ _ x y z :=
    (((x.hasValue.mul y.hasValue).mul z.hasValue).equiv_iff (x.hasValue.mul (y.hasValue.mul z.hasValue))).2
      (Dyadic.mul_assoc ..)
  mul_comm _ _ x y := ((x.hasValue.mul y.hasValue).equiv_iff (y.hasValue.mul x.hasValue)).2 (Dyadic.mul_comm ..)
  mul_one _ x := ((x.hasValue.mul hasValue_one).equiv_iff x.hasValue).2 (Dyadic.mul_one _)
  mul_add _ _ _ x y z :=
    ((x.hasValue.mul (y.hasValue.add z.hasValue)).equiv_iff
      ((x.hasValue.mul y.hasValue).add (x.hasValue.mul z.hasValue))).2 (Dyadic.mul_add ..)

end Game
