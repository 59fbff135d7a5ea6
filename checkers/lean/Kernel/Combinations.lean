import Kernel.Short

/-! The kind `combinations`: whether each of some integer combinations of games is 0. -/

namespace Kernel
open Game

variable {t : Table}

/-- Adds the multiples of some rows to the row `start`, from the first to the last. -/
private def addMultiples? (e : Equations t) (start : Nat) : (vector : List Int) → (rows : List Nat) →
    Option (Value t (t.game start + (vector.zipWith times (rows.map t.game)).sum))
  | [], _ | _ :: _, [] => some ⟨start, by simpa using equiv_refl _⟩
  | n :: vector, i :: rows => do
    let ⟨multiple, scaled⟩ ← e.times? n i
    let ⟨next, added⟩ ← e.sum? start multiple
    let ⟨total, rest⟩ ← addMultiples? e next vector rows
    return ⟨total, by
      rw [List.map_cons, List.zipWith_cons_cons, List.sum_cons, ← add_assoc]
      exact equiv_trans (add_congr_left (equiv_trans (add_congr_right scaled) added)) rest⟩

private def isRelation (e : Equations t) (rows : List Nat) (vector : List Int) :
    Check t {zero : Bool // (vector.zipWith times (rows.map t.game)).sum ≈ 0 ↔ zero} := do
  let sum ← need (addMultiples? e t.zero vector rows) "missing-step"
    "no earlier line gives a sum that a combination needs"
  let (atMost, atLeast) := (← t.le sum.val t.zero, ← t.le t.zero sum.val)
  return ⟨atMost.decide && atLeast.decide, by
    have value := equiv_trans (add_congr_left (equiv_symm t.game_zero)) sum.property
    rw [zero_add] at value
    simp only [equiv_iff (H := 0), le_congr value (equiv_symm t.game_zero), le_congr (equiv_symm t.game_zero) value,
      Bool.and_eq_true, decide_eq_true_eq]⟩

def checkCombinations : Reader Proved := withValues fun t rules e positions => do
  let generators := (← foldLines ["generator"] #[] fun all _ => all.push <$> Evaluated.read e positions).toList
  discard <| ensure (generators ≠ []) "arity" "there is no generator"
  if 256 < generators.length then giveUp "generators" "there are more than 256 generators"
  let rows := generators.map (·.value)
  let vectors : Array {entry : List Int × Bool // entry.1.length = (rows.map t.game).length ∧
      ((entry.1.zipWith times (rows.map t.game)).sum ≈ 0 ↔ entry.2)} ← foldLines ["vector"] #[] fun all line => do
    let vector := line.numbers.map signed
    let ⟨shape⟩ ← ensure (vector.length = rows.length) "shape" "a vector has not one integer for each generator"
    let zero ← isRelation e rows vector
    return all.push ⟨(vector, zero.val), by simpa using shape, zero.property⟩
  discard <| ensure ((← Reader.line "result").numbers = vectors.toList.map (·.val.2.toNat)) "result"
    "the result does not say which combinations are 0"
  return ⟨.combinations rules (generators.map (·.terms)) (vectors.toList.map (·.val)), rows.map t.game, by simp [rows],
    by simpa only [rows, List.map_map, List.zip_map', List.forall_mem_map] using fun g _ => g.means,
    fun _ _ mem => let ⟨entry, _, same⟩ := List.mem_map.1 mem; by simpa only [same] using entry.property⟩

end Kernel
