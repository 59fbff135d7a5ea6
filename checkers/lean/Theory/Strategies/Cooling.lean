import Theory.Dyadics

/-! The theorem `stop-bounds`: a sum of games has its stops near the sum of their means.

It is proved for an upper bound on the walls of a thermograph, which is all that a strategy needs. Numbers and
temperatures are counted in units of `1/2ᵉ`. -/

namespace Game

/-- `Taxed e .left G t m`: if each move is taxed by `t`, Left gets at most `m` by starting in `G`. That is, the Left
wall of `G` at the temperature `t` is at most `m`. `Taxed e .right G t m`: the Right wall is at most `m + t`. -/
inductive Taxed (e : Nat) : Player → Game → Nat → Int → Prop
  | stop {G t m} : G ≤ number m e → Taxed e .left G t m
  | pass {G} {t : Nat} {m} : Taxed e .left G t (m + t) → Taxed e .right G t m
  | answer {G r t m} : ¬ r ≤ G → Taxed e .left r t m → Taxed e .right G t m
  | play {G r t m} (s : Nat) : s ≤ t → (∀ l ∈ G.left, Taxed e .right l s m) → ¬ r ≤ G → Taxed e .left r s (m - s) →
      Taxed e .left G t m
  | shift {G H t m} (k : Int) : G ≤ number k e + H → Taxed e .left H t (m - k) → Taxed e .left G t m

namespace Taxed

variable {e t T : Nat} {m n : Int} {G H : Game} {first : Player}

theorem mono (taxed : Taxed e first G t m) (hotter : t ≤ T) (more : m ≤ n) : Taxed e first G T n := by
  induction taxed generalizing T n with
  | stop le => exact stop (le_trans le (number_le_iff.2 more))
  | pass _ ih => exact pass (ih hotter (by omega))
  | answer option _ ih => exact answer option (ih hotter more)
  | play s cool _ option _ left right =>
    exact play s (by omega) (fun l m => left l m (Nat.le_refl _) more) option (right (Nat.le_refl _) (by omega))
  | shift k le _ ih => exact shift k le (ih hotter (by omega))

theorem of_le (taxed : Taxed e .left H t m) (le : G ≤ H) : Taxed e .left G t m :=
  shift 0 (by simpa using le) (by simpa using taxed)

private theorem cast (taxed : Taxed e first G t m) (same : m = n := by omega) : Taxed e first G t n := same ▸ taxed

/-- The case in which a player must move in `G`, by induction on the other summand. -/
private theorem play_add {r : Game} {s : Nat} (whole : Taxed e .left G s m) (option : ¬ r ≤ G)
    (left : ∀ l ∈ G.left, ∀ {T H n}, s ≤ T → Taxed e .left H T n → Taxed e .right (l + H) T (m + n))
    (right : ∀ {H n}, Taxed e .left H s n → Taxed e .left (r + H) s (m - s + n))
    (other : Taxed e first H t n) (hot : s ≤ T) (hot' : t ≤ T) : Taxed e first (G + H) T (m + n) := by
  induction other generalizing T with
  | @stop H _ n le =>
    exact shift n (le_trans (add_comm ..).1 (add_le_add le (le_refl G))) (whole.mono hot (by omega))
  | pass _ ih => exact pass ((ih hot hot').mono (Nat.le_refl _) (by omega))
  | answer reply _ ih => exact answer (mt (add_le_add_iff_left ..).1 reply) (ih hot hot')
  | @play H r' t n s' cool replies option' rest left' right' =>
    have again {u} (h : s' ≤ u) : Taxed e .left H u n := play s' h replies option' rest
    have lefts {u} (a : s ≤ u) (b : s' ≤ u) : ∀ l ∈ (G + H).left, Taxed e .right l u (m + n) :=
      forall_add_left.2 ⟨fun l m => left l m a (again b), fun l m => left' l m a b⟩
    rcases Nat.le_total s' s with h | h
    · exact play s hot (lefts (Nat.le_refl _) h) (mt (add_le_add_iff_right ..).1 option) (right (again h)).cast
    · exact play s' (by omega) (lefts h (Nat.le_refl _)) (mt (add_le_add_iff_left ..).1 option')
        (right' h (Nat.le_refl _)).cast
  | @shift H K _ _ k le _ ih =>
    refine shift k (le_trans (add_le_add (le_refl G) le) ?_) (ih hot hot').cast
    rw [← add_assoc, ← add_assoc]; exact add_le_add (add_comm ..).1 (le_refl K)

/-- Walls add, as upper bounds. -/
theorem add (taxed : Taxed e first G t m) (hot : t ≤ T) (other : Taxed e .left H T n) :
    Taxed e first (G + H) T (m + n) := by
  induction taxed generalizing T H n with
  | @stop _ _ m le => exact shift m (add_le_add le (le_refl H)) other.cast
  | pass _ ih => exact pass ((ih hot other).mono (Nat.le_refl _) (by omega))
  | answer reply _ ih => exact answer (mt (add_le_add_iff_right ..).1 reply) (ih hot other)
  | play s cool replies option rest left right =>
    exact play_add (play s (Nat.le_refl _) replies option rest) option (fun l m => left l m) (right (Nat.le_refl _))
      other (by omega) (Nat.le_refl _)
  | shift k le _ ih => exact shift k (add_assoc .. ▸ add_le_add le (le_refl H)) (ih hot other).cast

/-- Without the tax, Left gets at most `m + t` by starting, and at most `m` if Right starts. -/
theorem stops (taxed : Taxed e first G t m) (x : Int) :
    (m + t < x → ¬ number x e ≤ G) ∧ (first = .left → (m < x → ¬ number x e ≤ G) ∧ (m + t < x → G ≤ number x e)) := by
  induction taxed generalizing x with
  | @stop G t m le =>
    have above (lt : m < x) : ¬ number x e ≤ G := fun h => by have := number_le_iff.1 (le_trans h le); omega
    exact ⟨fun _ => above (by omega), fun _ => ⟨above, fun _ => le_trans le (number_le_iff.2 (by omega))⟩⟩
  | pass _ ih => exact ⟨((ih x).2 rfl).1, nofun⟩
  | answer reply _ ih => exact ⟨fun lt h => reply (le_trans (((ih x).2 rfl).2 lt) h), nofun⟩
  | @play G r t m s cool _ option _ left right =>
    have above {x} (lt : m < x) : ¬ number x e ≤ G := fun h => option (le_trans (((right x).2 rfl).2 (by omega)) h)
    refine ⟨fun _ => above (by omega), fun _ => ⟨above, fun lt => ?_⟩⟩
    refine le_trans (le_iff.2 ⟨fun l m h => ?_, List.forall_mem_map.2 fun y m => ?_⟩) (number_form x e).2
    · exact (left l m x).1 (by omega) (le_trans (number_form x e).1 h)
    · exact above (by have := eq_of_mem_numberRight m; omega)
  | @shift G H t m k le _ ih =>
    have split : number x e ≈ number k e + number (x - k) e := by
      simpa [show k + (x - k) = x by omega] using number_add k (x - k) e
    have ⟨a, b⟩ := (ih (x - k)).2 rfl
    have above (lt : m < x) : ¬ number x e ≤ G := fun h =>
      a (by omega) ((add_le_add_iff_left ..).1 (le_trans split.2 (le_trans h le)))
    exact ⟨fun _ => above (by omega), fun _ =>
      ⟨above, fun _ => le_trans le (le_trans (add_le_add (le_refl _) (b (by omega))) split.2)⟩⟩

theorem le_zero (taxed : Taxed e .left G t m) (negative : m + t < 0) : G ≤ 0 := ((taxed.stops 0).2 rfl).2 negative

theorem not_zero_le (taxed : Taxed e .left G t m) (negative : m < 0) : ¬ 0 ≤ G := ((taxed.stops 0).2 rfl).1 negative

end Taxed

end Game
