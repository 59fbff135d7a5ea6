import Spec.Rules
import Theory.Sums

/-! The value of a position, for any rules: it is unique, and it follows simulations, negatives and sums. -/

def Player.opponent : Player → Player
  | .left => .right
  | .right => .left

namespace Rules
open Game

variable {P Q : Type} {move : Player → P → P → Prop} {move' : Player → Q → Q → Prop} {p : P} {p' : Q} {G H : Game}

/-- Each of the first moves has an answer among the second, after which the positions are related. -/
def Answered (R : P → Q → Prop) (first : P → Prop) (second : Q → Prop) : Prop := ∀ q, first q → ∃ q', second q' ∧ R q q'

/-- The list holds the values of these followers, and no others. -/
def Lists (move : Player → P → P → Prop) (followers : P → Prop) (values : List Game) : Prop :=
  (∀ q, followers q → ∃ g ∈ values, Worth move q g) ∧ ∀ g ∈ values, ∃ q, followers q ∧ Worth move q g

namespace Worth

theorem congr (worth : Worth move p G) (e : G ≈ H) : Worth move p H :=
  let ⟨value, options, followers, listed, equal⟩ := worth
  ⟨value, options, followers, listed, equiv_trans equal e⟩

/-- A position is at most another if Left can copy her moves from it, and Right his moves into it. -/
theorem le_of_simulation (R : P → Q → Prop)
    (step : ∀ p p', R p p' → Answered R (move .left p) (move' .left p') ∧
      Answered (flip R) (move' .right p') (move .right p))
    (worth : Worth move p G) (worth' : Worth move' p' H) (related : R p p') : G ≤ H := by
  induction worth generalizing p' H with
  | mk value options _ listed equal ih =>
    obtain ⟨value', options', followers', listed', equal'⟩ := worth'
    refine (le_congr equal equal').1 (le_of_options (fun g m => ?_) fun h m => ?_)
    · obtain ⟨q, moved, rfl⟩ := (listed .left g).1 m
      obtain ⟨q', moved', related⟩ := (step _ _ related).1 q moved
      exact ⟨_, (listed' .left _).2 ⟨q', moved', rfl⟩, ih _ q moved (followers' _ q' moved') related⟩
    · obtain ⟨q', moved', rfl⟩ := (listed' .right h).1 m
      obtain ⟨q, moved, related⟩ := (step _ _ related).2 q' moved'
      exact ⟨_, (listed .right _).2 ⟨q, moved, rfl⟩, ih _ q moved (followers' _ q' moved') related⟩

theorem unique (g : Worth move p G) (h : Worth move p H) : G ≈ H :=
  have le {G H} (g : Worth move p G) (h : Worth move p H) : G ≤ H :=
    le_of_simulation Eq (by rintro p _ rfl; exact ⟨fun q m => ⟨q, m, rfl⟩, fun q m => ⟨q, m, rfl⟩⟩) g h rfl
  ⟨le g h, le h g⟩

/-- A position has the value of any form that lists the values of its followers. -/
theorem of_form (form : Game) (lists : ∀ player, Lists move (move player p) (form.options player)) :
    Worth move p form := by
  classical
  let all := form.left ++ form.right
  let value q := if h : ∃ g ∈ all, Worth move q g then h.choose else 0
  have chosen {player q} (moved : move player p q) : value q ∈ all ∧ Worth move q (value q) := by
    have ⟨g, m, worth⟩ := (lists player).1 q moved
    have h : ∃ g ∈ all, Worth move q g := ⟨g, by cases player <;> simp_all [all, options], worth⟩
    simpa only [value, dif_pos h] using h.choose_spec
  let listed player := all.filter fun g => ∃ q, move player p q ∧ value q = g
  have mem player g : g ∈ listed player ↔ ∃ q, move player p q ∧ value q = g := by
    simp only [listed, List.mem_filter, decide_eq_true_eq, and_iff_right_iff_imp]
    rintro ⟨q, moved, rfl⟩; exact (chosen moved).1
  have same player : SameValues (listed player) (form.options player) := by
    refine ⟨fun g m => ?_, fun g m => ?_⟩
    · obtain ⟨q, moved, rfl⟩ := (mem ..).1 m
      exact ((lists player).1 q moved).imp fun _ h => ⟨h.1, (chosen moved).2.unique h.2⟩
    · obtain ⟨q, moved, worth⟩ := (lists player).2 g m
      exact ⟨_, (mem ..).2 ⟨q, moved, rfl⟩, (chosen moved).2.unique worth⟩
  exact ⟨value, listed, fun _ _ moved => (chosen moved).2, mem, equiv_of_options (same .left) (same .right)⟩

/-- Positions whose moves answer each other have the same value. -/
theorem transfer (R : P → Q → Prop)
    (step : ∀ p p', R p p' → ∀ player, Answered R (move player p) (move' player p') ∧
      Answered (flip R) (move' player p') (move player p))
    (worth : Worth move p G) (related : R p p') : Worth move' p' G := by
  induction worth generalizing p' with
  | mk value options _ listed equal ih =>
    refine (of_form _ fun player => ?_).congr equal
    rw [show Game.options ⟨options .left, options .right⟩ player = options player by cases player <;> rfl]
    refine ⟨fun q' moved' => ?_, fun g m => ?_⟩
    · obtain ⟨q, moved, related⟩ := (step _ _ related player).2 q' moved'
      exact ⟨_, (listed ..).2 ⟨q, moved, rfl⟩, ih _ q moved related⟩
    · obtain ⟨q, moved, rfl⟩ := (listed ..).1 m
      exact ((step _ _ related player).1 q moved).imp fun _ h => ⟨h.1, ih _ q moved h.2⟩

theorem transfer_iff (R : P → Q → Prop)
    (step : ∀ p p', R p p' → ∀ player, Answered R (move player p) (move' player p') ∧
      Answered (flip R) (move' player p') (move player p))
    (related : R p p') : Worth move p G ↔ Worth move' p' G :=
  ⟨(transfer R step · related), (transfer (flip R) (fun _ _ h player => (step _ _ h player).symm) · related)⟩

/-- Exchanging the players negates the value. -/
theorem neg (worth : Worth move p G) : Worth (fun player => move player.opponent) p (-G) := by
  induction worth with
  | mk value options _ listed equal ih =>
    refine ⟨fun q => -value q, fun player => (options player.opponent).map (-·), fun _ => ih _, ?_, ?_⟩
    · intro player g; simp only [List.mem_map, listed]
      exact ⟨fun ⟨_, ⟨q, m, e⟩, f⟩ => ⟨q, m, e ▸ f⟩, fun ⟨q, m, e⟩ => ⟨_, ⟨q, m, rfl⟩, e⟩⟩
    · exact equiv_trans (equiv_of_eq (Game.ext (neg_left ⟨_, _⟩).symm (neg_right ⟨_, _⟩).symm)) (neg_congr equal)

/-- Two positions side by side: a move is made in one of them. -/
def Beside (move : Player → P → P → Prop) (player : Player) (x y : P × P) : Prop :=
  move player x.1 y.1 ∧ y.2 = x.2 ∨ y.1 = x.1 ∧ move player x.2 y.2

theorem add {a b : P} (first : Worth move a G) (second : Worth move b H) : Worth (Beside move) (a, b) (G + H) := by
  induction first generalizing b H with
  | @mk a G value options _ listed equal ih =>
    induction second with
    | @mk b H value' options' followers' listed' equal' ih' =>
      have second : Worth move b H := ⟨value', options', followers', listed', equal'⟩
      refine (of_form _ fun player => ?_).congr (add_congr equal equal')
      have inFirst {q} (m : move player a q) := ih _ q m (second.congr (equiv_symm equal'))
      have inSecond {q} (m : move player b q) := (ih' _ q m).congr (add_congr (equiv_symm equal) (equiv_refl _))
      have sum : ((⟨options .left, options .right⟩ : Game) + ⟨options' .left, options' .right⟩).options player =
          (options player).map (· + ⟨options' .left, options' .right⟩) ++
          (options' player).map (⟨options .left, options .right⟩ + ·) := by
        cases player; exact add_left ..; exact add_right ..
      simp only [Lists, sum, List.mem_append, List.mem_map, listed, listed']
      constructor
      · rintro ⟨x, y⟩ (⟨m, rfl⟩ | ⟨rfl, m⟩)
        · exact ⟨_, .inl ⟨_, ⟨x, m, rfl⟩, rfl⟩, inFirst m⟩
        · exact ⟨_, .inr ⟨_, ⟨y, m, rfl⟩, rfl⟩, inSecond m⟩
      · rintro _ (⟨_, ⟨x, m, rfl⟩, rfl⟩ | ⟨_, ⟨y, m, rfl⟩, rfl⟩)
        · exact ⟨(x, b), .inl ⟨m, rfl⟩, inFirst m⟩
        · exact ⟨(a, y), .inr ⟨rfl, m⟩, inSecond m⟩

/-- A position without moves is worth 0. -/
theorem zero (stuck : ∀ player q, ¬ move player p q) : Worth move p 0 :=
  ⟨fun _ => 0, fun _ => [], fun player q m => (stuck player q m).elim, by simp [stuck], equiv_refl _⟩

end Worth

theorem HasValue.congr {text name cells} (has : HasValue text name cells G) (e : G ≈ H) :
    HasValue text name cells H := by
  unfold HasValue at *
  split at has
  · exact has
  · exact has.imp fun _ h => ⟨h.1, h.2.congr e⟩
  · exact has.imp fun _ h => h.imp fun _ h => ⟨h.1, h.2.congr e⟩

theorem HasValue.unique {text name cells} (g : HasValue text name cells G) (h : HasValue text name cells H) :
    G ≈ H := by
  unfold HasValue at *
  split at g
  · exact g.elim
  · obtain ⟨_, a, g⟩ := g; simp only [*] at h; obtain ⟨_, ⟨⟩, h⟩ := h; exact g.unique h
  · obtain ⟨_, _, a, g⟩ := g; simp only [*] at h; obtain ⟨_, _, ⟨⟩, h⟩ := h; exact g.unique h

end Rules
