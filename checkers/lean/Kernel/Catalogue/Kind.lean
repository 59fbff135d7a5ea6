import Kernel.Catalogue.Count
import Kernel.Short

/-! The kind `catalogue`. The checker counts for itself. A list of so many distinct values of the day is complete. -/

namespace Kernel
open Game Catalogue

variable {t : Table} {small : Bool}

private def ensureBorn (t : Table) (small : Bool) : (n v : Nat) → Check t (Proof (BornBefore small n (t.game v)))
  | 0, _ => reject "birthday" "a listed value is born too late"
  | n + 1, v => do
    let ⟨listed⟩ ← ensure (t.row v).listed "birthday" "a listed value is born too late"
    let ⟨both⟩ ← ensure (small → ((t.row v).left = [] ↔ (t.row v).right = [])) "all-small"
      "a listed value is not all-small"
    let ⟨options⟩ ← ensureAll ((t.row v).left ++ (t.row v).right) (ensureBorn t small n)
    return ⟨_, _, t.game_listed listed, by rwa [← List.map_append, List.forall_mem_map], by simpa using both⟩

/-- Most pairs of values differ in their bounds, and need no comparison. -/
@[inline] private def sameBounds (t : Table) (i j : Nat) : Bool :=
  (t.row i).lower = (t.row j).lower ∧ (t.row i).upper = (t.row j).upper

private theorem sameBounds_of_equiv {i j : Nat} (same : t.game i ≈ t.game j) : sameBounds t i j := by
  have := (t.bounds i).monotone (t.bounds j) same.1
  have := (t.bounds j).monotone (t.bounds i) same.2
  exact decide_eq_true (by omega)

private def ensureDifferent (i j : Nat) : Check t (Proof (¬ t.game i ≈ t.game j)) := do
  if let .isFalse h ← t.le i j then return ⟨(h ·.1)⟩
  if let .isFalse h ← t.le j i then return ⟨(h ·.2)⟩
  reject "duplicate" "a value is listed twice"

/-- A value of the day, with its canonical form. -/
private structure Listed (t : Table) (small : Bool) (day : Nat) where
  row : Nat
  form : Expression
  born : BornBefore small (day + 1) (t.game row)
  spells : ∃ K, form.Spells K ∧ K ≈ t.game row

/-- The pigeonhole principle: distinct values, as many as there are, are all of them. -/
private theorem enumerates_of_length {P : Game → Prop} {all games : List Game} (complete : Enumerates P (· ≈ ·) all)
    (distinct : games.Pairwise (¬ · ≈ ·)) (members : ∀ G ∈ games, P G) (enough : games.length = all.length) :
    Enumerates P (· ≈ ·) games := by
  refine ⟨distinct, members, fun G member => Classical.byContradiction fun missing => ?_⟩
  let find (H : Game) := @Classical.epsilon _ ⟨0⟩ fun K => K ∈ all ∧ H ≈ K
  have found : ∀ H ∈ G :: games, find H ∈ all ∧ H ≈ find H := fun H mem =>
    Classical.epsilon_spec (complete.2.2 H (List.forall_mem_cons.2 ⟨member, members⟩ H mem))
  have more : ((G :: games).map find).Nodup := List.pairwise_map.2 <|
    (distinct.cons (a := G) fun H mem same => missing ⟨H, mem, same⟩).imp_of_mem fun a b differ same =>
      differ (equiv_trans (found _ a).2 (same ▸ equiv_symm (found _ b).2))
  have := more.length_le_of_subset (l₂ := all) fun _ mem => let ⟨H, m, same⟩ := List.mem_map.1 mem; same ▸ (found H m).1
  simp only [List.length_map, List.length_cons] at this
  omega

private def readValues (t : Table) (small : Bool) (day : Nat) :
    Check t {values : List (Listed t small day) // values.Pairwise fun a b => ¬ t.game a.row ≈ t.game b.row} :=
  foldLines ["value"] ⟨[], .nil⟩ fun ⟨values, distinct⟩ line => do
    let [v] := line.numbers | line.malformed
    let ⟨born⟩ ← ensureBorn t small (day + 1) v
    let ⟨fresh⟩ ← ensureAll (values.filter (sameBounds t v ·.row)) (ensureDifferent v ·.row)
    let ⟨form, spells⟩ ← readCanonical t v
    return ⟨⟨v, form, born, spells⟩ :: values,
      distinct.cons fun w mem same => fresh w (List.mem_filter.2 ⟨mem, sameBounds_of_equiv same⟩) same⟩

def checkCatalogue : Reader Proved := do
  let line ← Reader.line "claim"
  let [day, small, listed] := line.numbers | line.malformed
  if 1 < max small listed then line.malformed
  let small := small == 1
  if (if small then 4 else 3) < day then giveUp "catalogue_values" "the day before has too many antichains to list"
  let counts := count small day
  have all := enumerates_bornBefore small (day + 1)
  have antichains : CountsAntichains (BornBefore small day) counts.1 :=
    ⟨_, by simp only [counts, count_eq], enumerates_antichains (enumerates_bornBefore small day)⟩
  have length : (bornBefore small (day + 1)).length = counts.2 := by simp only [counts, count_eq]
  discard <| ensure ((← Reader.line "result").numbers = [counts.1, counts.2]) "result"
    s!"there are {counts.1} antichains and {counts.2} values"
  if listed = 0 then return ⟨.catalogue day small counts.1 counts.2 none, antichains, _, length, all, nofun⟩
  let t ← readTable
  StateT.run' (s := Memo.empty t) do
    let ⟨values, distinct⟩ ← readValues t small day
    let ⟨complete⟩ ← ensure (values.length = counts.2) "incomplete" s!"{values.length} of {counts.2} values are listed"
    return ⟨.catalogue day small counts.1 counts.2 (some (values.map (·.form))), antichains, by
      have same (v : Listed t small day) := v.spells.choose_spec.2
      refine ⟨values.map (·.spells.choose), by simpa using complete,
        enumerates_of_length all ?_ ?_ (by simp; omega), ?_⟩
      · exact List.pairwise_map.2 (distinct.imp fun differ equal =>
          differ (equiv_trans (equiv_symm (same _)) (equiv_trans equal (same _))))
      · exact List.forall_mem_map.2 fun v _ => v.born.congr (same v)
      · rintro _ ⟨⟩
        rw [List.zip_map', List.forall_mem_map]
        exact ⟨by simpa using complete, fun v _ => v.spells.choose_spec.1⟩⟩

end Kernel
