import Spec.Splythoff

/-! The two properties that define the mex of a list. -/

theorem mem_of_lt_mex {values : List Nat} {g : Nat} (lower : g < mex values) : g ∈ values := by
  simpa using List.not_of_lt_findIdx lower

theorem mex_not_mem (values : List Nat) : mex values ∉ values := fun mem => by
  by_cases found : mex values < (List.range values.length).length
  · have absent : (List.range values.length)[mex values] ∉ values :=
      of_decide_eq_true (List.findIdx_getElem (w := found))
    exact absent (by rwa [List.getElem_range])
  · have := (List.nodup_range (n := mex values + 1)).length_le_of_subset (l₂ := values) fun g small =>
      (Nat.lt_succ_iff_lt_or_eq.1 (List.mem_range.1 small)).elim mem_of_lt_mex (· ▸ mem)
    simp only [List.length_range] at this found
    omega
