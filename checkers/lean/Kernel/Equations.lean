import Kernel.Comparison

/-! The lines `negative`, `sum` and `pair`. Each is confirmed from the definition, with the values of earlier lines. -/

namespace Kernel
open Game

variable {t : Table} {G H : Game}

/-- The games of a table are never computed. So what takes one as an argument is a macro, which drops it. -/
@[macro_inline] def Value.cast (v : Value t H) (e : G ≈ H) : Value t G := ⟨v.val, equiv_trans e v.property⟩

/-- Rows with the values of some games. -/
abbrev Values (t : Table) (games : List Game) := {rows : List Nat // SameValues games (rows.map t.game)}

/-- A row for each member of a list, if all are found. -/
@[specialize] def findAll? {α : Type} {R : α → Nat → Prop} (find? : ∀ a, Option {v // R a v}) :
    (items : List α) → Option {rows // Matched R items rows}
  | [] => some ⟨[], .nil⟩
  | a :: items => do
    let v ← find? a
    let rest ← findAll? find? items
    return ⟨v.val :: rest.val, .cons v.property rest.property⟩

theorem sameValues_of_matched {α : Type} {game : α → Game} {items : List α} {rows : List Nat}
    (h : Matched (game · ≈ t.game ·) items rows) : SameValues (items.map game) (rows.map t.game) :=
  ⟨List.forall_mem_map.2 fun a m => let ⟨_, n, e⟩ := h.1 a m; ⟨_, List.mem_map_of_mem n, e⟩,
   List.forall_mem_map.2 fun v m => let ⟨_, n, e⟩ := h.2 v m; ⟨_, List.mem_map_of_mem n, e⟩⟩

/-- The value of a game for each member of a list, if all are found. -/
@[macro_inline] def Values.find? {α : Type} {game : α → Game} (value? : ∀ a, Option (Value t (game a)))
    (items : List α) : Option (Values t (items.map game)) :=
  (findAll? value? items).map fun rows => ⟨rows.val, sameValues_of_matched rows.property⟩

@[macro_inline] def Values.append {a b : List Game} (x : Values t a) (y : Values t b) : Values t (a ++ b) :=
  ⟨x.val ++ y.val, List.map_append ▸ x.property.append y.property⟩

/-- What earlier lines have proved. A pair of rows is kept as `i·size + j`, with `i ≤ j`. -/
structure Equations (t : Table) where
  negatives : Std.DHashMap Nat fun i => Value t (-t.game i) := {}
  sums : Std.DHashMap Nat fun key => Value t (t.game (key / t.rows.size) + t.game (key % t.rows.size)) := {}
  /-- The values of `{i | j}`. -/
  pairs : Std.DHashMap (Nat × Nat) fun rows => Value t (t.form [rows.1] [rows.2]) := {}

namespace Equations

def negative? (e : @& Equations t) (i : Nat) : Option (Value t (-t.game i)) :=
  if zero : i = t.zero then
    some ⟨i, zero ▸ equiv_trans (neg_congr t.game_zero) (by simpa using equiv_symm t.game_zero)⟩
  else e.negatives.get? i

@[inline] private def orderedSum? (e : Equations t) (i j : Nat) : Option (Value t (t.game i + t.game j)) :=
  if inside : j < t.rows.size then
    (e.sums.get? (i * t.rows.size + j)).map (·.cast (by simp only [unpair i inside]; exact equiv_refl _))
  else none

def sum? (e : @& Equations t) (i j : Nat) : Option (Value t (t.game i + t.game j)) :=
  if zero : i = t.zero then some ⟨j, by simpa [zero] using add_congr_left (K := t.game j) t.game_zero⟩
  else if zero : j = t.zero then some ⟨i, by simpa [zero] using add_congr_right (K := t.game i) t.game_zero⟩
  else if i ≤ j then e.orderedSum? i j
  else (e.orderedSum? j i).map (·.cast (add_comm ..))

/-- Row `i` plus some more rows, added from the first to the last. -/
def sumOnto? (e : @& Equations t) (i : Nat) : (rows : @& List Nat) → Option (Value t (t.game i + (rows.map t.game).sum))
  | [] => some ⟨i, by simpa using equiv_refl _⟩
  | j :: rows => do
    let v ← e.sum? i j
    return (← e.sumOnto? v.val rows).cast (by simpa [← add_assoc] using add_congr_left v.property)

@[inline] def sumAll? (e : Equations t) (rows : List Nat) : Option (Value t (rows.map t.game).sum) :=
  (e.sumOnto? t.zero rows).map (·.cast (by simpa using add_congr_left (equiv_symm t.game_zero)))

/-- Confirms that a form equals row `v`, if the values of all its options were found. -/
@[macro_inline] private def settle {L R : List Game} (left : Option (Values t L)) (right : Option (Values t R))
    (v : Nat) (rule : String) : Check t (Proof (⟨L, R⟩ ≈ t.game v)) := do
  let left ← need left "missing-step" s!"no earlier line gives a {rule} that is needed"
  let right ← need right "missing-step" s!"no earlier line gives a {rule} that is needed"
  let h ← t.settle left.val right.val v rule
  return ⟨equiv_trans (equiv_of_options left.property right.property) h.down⟩

/-- Confirms that row `v` holds an atom. -/
private def isAtom (a : Atom) (v : Nat) (rule : String) : Check t (Proof (a.game ≈ t.game v)) :=
  match atom : t.atom? v with
  | some b => do
    let ⟨h⟩ ← ensure (a.game ≈ b.game) rule s!"row {v} is another atom than the {rule}"
    return ⟨equiv_trans h (equiv_symm (t.game_atom atom))⟩
  | none => reject rule s!"the {rule} is an atom, and row {v} is not"

/-- `-G = {-Gᴿ | -Gᴸ}`. An atom is negated by parts. -/
private def isNegative (e : @& Equations t) (i v : Nat) : Check t (Proof (-t.game i ≈ t.game v)) :=
  match atom : t.atom? i with
  | some a => do
    let ⟨h⟩ ← isAtom a.neg v "negative"
    return ⟨equiv_trans (neg_congr (t.game_atom atom)) (a.game_neg ▸ h)⟩
  | none =>
    if listed : (t.row i).listed then do
      let ⟨h⟩ ← settle (Values.find? e.negative? (t.row i).right) (Values.find? e.negative? (t.row i).left)
        v "negative"
      return ⟨equiv_trans (neg_form (t.game_listed listed)) (by simpa only [List.map_map, Function.comp_def] using h)⟩
    else unlisted

/-- `G + x = {Gᴸ + x | Gᴿ + x}`, where row `j` is a number and row `i` is not. -/
private def isTranslate (e : @& Equations t) (i j v : Nat) (listed : (t.row i).listed)
    (number : (t.row j).lower = (t.row j).upper) : Check t (Proof (t.game i + t.game j ≈ t.game v)) := do
  let ⟨h⟩ ← settle (Values.find? (e.sum? · j) (t.row i).left) (Values.find? (e.sum? · j) (t.row i).right) v "sum"
  let k := (t.row j).upper
  let ⟨moved⟩ ← ensure ((t.row v).lower = (t.row i).lower + k ∧ (t.row v).upper = (t.row i).upper + k)
    "sum" s!"row {v} has other stops than the sum"
  return ⟨by
    have x : t.game j ≈ Game.number k t.scale := ⟨(t.bounds j).le_upper, (number ▸ t.bounds j).lower_le⟩
    refine equiv_trans (add_congr_right x) (add_number_equiv (t.game_listed listed) (t.bounds i) (equiv_trans ?_ h) ?_)
    · simp only [List.map_map]
      apply equiv_of_options <;> exact .map fun _ _ => add_congr_right (equiv_symm x)
    · rw [← moved.1, ← moved.2]; exact t.bounds v⟩

/-- `G + H = {Gᴸ + H, G + Hᴸ | Gᴿ + H, G + Hᴿ}`. Atoms are added by parts. -/
private def isSum (e : @& Equations t) (i j v : Nat) : Check t (Proof (t.game i + t.game j ≈ t.game v)) :=
  match first : t.atom? i, second : t.atom? j with
  | some a, some b => do
    let ⟨h⟩ ← isAtom (a.add b) v "sum"
    return ⟨equiv_trans (add_congr (t.game_atom first) (t.game_atom second))
      (equiv_trans (equiv_symm (a.game_add b)) h)⟩
  | _, _ => do
    if listed : (t.row i).listed ∧ (t.row j).listed then
      if number : (t.row j).lower = (t.row j).upper then e.isTranslate i j v listed.1 number
      else if number : (t.row i).lower = (t.row i).upper then
        return ⟨equiv_trans (add_comm ..) (← e.isTranslate j i v listed.2 number).down⟩
      else
        let side (a b : List Nat) : Option (Values t (a.map (t.game · + t.game j) ++ b.map (t.game i + t.game ·))) :=
          return (← Values.find? (e.sum? · j) a).append (← Values.find? (e.sum? i ·) b)
        let ⟨h⟩ ← settle (side (t.row i).left (t.row j).left) (side (t.row i).right (t.row j).right) v "sum"
        return ⟨equiv_trans (add_form (t.game_listed listed.1) (t.game_listed listed.2))
          (by simpa only [List.map_map, Function.comp_def] using h)⟩
    else unlisted

private def step (e : Equations t) (line : Line) : Check t (Equations t) := do
  if let some i := line.numbers.find? (t.rows.size ≤ ·) then reject "reference" s!"there is no row {i}"
  match line.tag, line.numbers with
  | "sum", [v, a, b] =>
    let (i, j) := (min a b, max a b)
    let ⟨inside⟩ ← ensure (j < t.rows.size) "reference" s!"there is no row {j}"
    let ⟨h⟩ ← e.isSum i j v
    return { e with sums := e.sums.insert (i * t.rows.size + j) ⟨v, by simpa only [unpair i inside] using h⟩ }
  | "negative", [v, i] =>
    let ⟨h⟩ ← e.isNegative i v
    let back : Value t (-t.game v) := ⟨i, by simpa using neg_congr (equiv_symm h)⟩
    return { e with negatives := (e.negatives.insert i ⟨v, h⟩).insert v back }
  | "pair", [v, i, j] =>
    let ⟨h⟩ ← t.settle [i] [j] v "form"
    return { e with pairs := e.pairs.insert (i, j) ⟨v, h⟩ }
  | _, _ => line.malformed

def read (t : Table) : Check t (Equations t) := foldLines ["sum", "negative", "pair"] {} step

end Equations
end Kernel
