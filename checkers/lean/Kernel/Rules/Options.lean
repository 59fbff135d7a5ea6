import Kernel.Equations
import Theory.Rules.Worth

/-! From the values of the parts after each move to the value of a position.

The value of an option is a row, and parts are added by earlier `sum` lines. In an impartial game it is the size of a
nimber instead, and parts are added by XOR. -/

namespace Rules
open Kernel Game

variable {t : Table}

/-- Puts a row among rows in increasing order, which is the order in which they are added. -/
def insertRow (row : Nat) : List Nat → List Nat
  | [] => [row]
  | first :: rest => if row ≤ first then row :: first :: rest else first :: insertRow row rest

theorem sum_insertRow (row : Nat) (rows : List Nat) :
    t.game row + (rows.map t.game).sum ≈ ((insertRow row rows).map t.game).sum := by
  fun_induction insertRow with
  | case1 | case2 => exact equiv_refl _
  | case3 first rest _ ih =>
    refine equiv_trans ?_ (add_congr_right ih)
    simpa only [List.map_cons, List.sum_cons, ← add_assoc] using add_congr_left (add_comm ..)

noncomputable def optionGame (t : Table) (impartial : Bool) (option : Nat) : Game :=
  if impartial then nimber option else t.game option

@[inline] def nimberAt (t : Table) (row : Nat) : Option { size // t.game row ≈ nimber size } :=
  match atom : t.atom? row with
  | some ⟨0, 0, 0, size⟩ => some ⟨size, Atom.game_ofNimber size ▸ t.game_atom atom⟩
  | _ => none

def nimSum (t : @& Table) : (rows : @& List Nat) → Option { size // (rows.map t.game).sum ≈ nimber size }
  | [] => some ⟨0, equiv_refl _⟩
  | row :: rows => do
    let (a, b) := (← nimberAt t row, ← nimSum t rows)
    return ⟨a.1 ^^^ b.1, equiv_trans (add_congr a.2 b.2) (nimber_add ..)⟩

/-- The option that is the sum of these rows. -/
@[inline] def addParts {m : Type → Type} [Monad m] [MonadExcept Fault m] (e : Equations t) (impartial : Bool)
    (rows : List Nat) : m { option // (rows.map t.game).sum ≈ optionGame t impartial option } :=
  match impartial with
  | true => need (nimSum t rows) "position" "a value in an impartial game is not a nimber"
  | false => need (e.sumAll? rows) "missing-step" s!"no line gives the sum of the rows {rows}"

/-- The row of the sum of these rows. A sum of nimbers needs no line. -/
def sumOfParts? (e : Equations t) (rows : List Nat) : Option (Value t (rows.map t.game).sum) :=
  e.sumAll? rows <|> do
    let size ← nimSum t rows
    let row ← t.rowOf? (.ofNimber size)
    return ⟨row, equiv_trans size.2 (equiv_symm (Atom.game_ofNimber _ ▸ row.2))⟩

/-- Whether `size` is the least number that is not in the list. -/
def isMex (sizes : List Nat) (size : Nat) : Bool :=
  size ≤ sizes.length && size ∉ sizes &&
    (sizes.foldl (fun seen k => seen.setIfInBounds k true) (Array.replicate size false)).all id

theorem hasMex_of_isMex {sizes size} (mex : isMex sizes size) : HasMex (sizes.map nimber) size := by
  simp only [isMex, Bool.and_eq_true, decide_eq_true_eq, Array.all_eq_true_iff_forall_mem, id] at mex
  have marked (sizes : List Nat) (seen : Array Bool) (k : Nat) (absent : k ∉ sizes) :
      (sizes.foldl (fun seen k => seen.setIfInBounds k true) seen)[k]? = seen[k]? := by
    induction sizes generalizing seen <;> grind
  refine ⟨List.forall_mem_map.2 fun k m => ⟨k, fun e => mex.1.2 (e ▸ m), equiv_refl _⟩, fun k below => ?_⟩
  refine ⟨_, List.mem_map_of_mem (Decidable.by_contra fun absent => ?_), equiv_refl _⟩
  have := marked sizes (.replicate size false) k absent
  rw [Array.getElem?_replicate, if_pos below] at this
  exact Bool.noConfusion (mex.2 _ (Array.mem_of_getElem? this))

variable {P : Type} {move : Player → P → P → Prop}

/-- The options of one player in a position. -/
abbrev Options (t : Table) (impartial : Bool) (move : Player → P → P → Prop) (followers : P → Prop) :=
  { options : List Nat // Lists move followers (options.map (optionGame t impartial)) }

variable {impartial : Bool} {done all : P → Prop}

@[inline] def Options.congr (options : Options t impartial move done) (same : ∀ q, done q ↔ all q) :
    Options t impartial move all :=
  ⟨options.1, by simpa only [Lists, same] using options.2⟩

@[inline] def Options.cons (options : Options t impartial move done) {q : P} (option : Nat)
    (worth : Worth move q (optionGame t impartial option)) : Options t impartial move fun x => x = q ∨ done x :=
  ⟨option :: options.1,
    fun x h => h.elim (· ▸ ⟨_, List.mem_cons_self, worth⟩)
      fun h => (options.2.1 x h).imp fun _ h => ⟨List.mem_cons_of_mem _ h.1, h.2⟩,
    List.forall_mem_cons.2 ⟨⟨q, .inl rfl, worth⟩, fun g m => (options.2.2 g m).imp fun _ h => ⟨.inr h.1, h.2⟩⟩⟩

/-- Finds the option for each of a list of followers, in order. -/
@[specialize] def listOptions {m : Type → Type} [Monad m] (followers : List P)
    (value : ∀ q, m { option // Worth move q (optionGame t impartial option) }) :
    m (Options t impartial move (· ∈ followers)) :=
  go followers (fun _ => False) ⟨[], by simp [Lists]⟩ (by simp)
where
  @[specialize] go (pending : List P) (done : P → Prop) (found : Options t impartial move done)
      (all : ∀ q, done q ∨ q ∈ pending ↔ q ∈ followers) : m (Options t impartial move (· ∈ followers)) :=
    match pending with
    | [] => pure (found.congr (by simpa using all))
    | q :: pending => do
      let ⟨option, worth⟩ ← value q
      go pending _ (found.cons option worth) (by simp only [← all, List.mem_cons]; grind only)

/-- Confirms that the options of both players make the value in a row. -/
def makeValue {p : P} (impartial : Bool) (left : Options t impartial move (move .left p))
    (right : Options t impartial move (move .right p)) (row : Nat) : Check t (Proof (Worth move p (t.game row))) :=
  have worth := Worth.of_form ⟨left.1.map (optionGame t impartial), right.1.map (optionGame t impartial)⟩
    fun | .left => left.2 | .right => right.2
  match impartial with
  | false => do return ⟨worth.congr (← t.settle left.1 right.1 row "position").down⟩
  | true => do
    let size ← need (nimberAt t row) "position" "a value in an impartial game is not a nimber"
    let ⟨mex⟩ ← ensure (isMex left.1 size ∧ isMex right.1 size) "position" s!"the options do not have the mex {size}"
    return ⟨worth.congr
      (equiv_trans (equiv_nimber (hasMex_of_isMex mex.1) (hasMex_of_isMex mex.2)) (equiv_symm size.2))⟩

end Rules
