/-! A sum over a list, with one term for each class of members that are alike. -/

namespace Catalogue

variable {α : Type}

/-- Merges neighbours with one key, and adds up their weights. -/
def merged : (done pending : List (Nat × α × Nat)) → List (Nat × α × Nat)
  | done, [] => done
  | [], next :: pending => merged [next] pending
  | last :: done, next :: pending =>
    if last.1 = next.1 then merged ((last.1, last.2.1, last.2.2 + next.2.2) :: done) pending
    else merged (next :: last :: done) pending

/-- Each key that occurs, with one member that has it and the number that have it. -/
def classes (key : α → Nat) (xs : List α) : List (Nat × α × Nat) :=
  merged [] ((xs.map fun x => (key x, x, 1)).mergeSort (·.1 ≤ ·.1))

def total (f : α → Nat) (classes : List (Nat × α × Nat)) : Nat := (classes.map fun c => c.2.2 * f c.2.1).sum

theorem total_classes {key f : α → Nat} {xs : List α} (alike : ∀ a ∈ xs, ∀ b ∈ xs, key a = key b → f a = f b) :
    total f (classes key xs) = (xs.map f).sum := by
  have keeps (done pending) (keyed : ∀ c ∈ done ++ pending, c.2.1 ∈ xs ∧ key c.2.1 = c.1) :
      total f (merged done pending) = total f done + total f pending := by
    fun_induction merged done pending with
    | case1 => rfl
    | case2 next pending ih => rw [ih keyed]; simp [total]
    | case3 last done next pending same ih =>
      have a := keyed last (by simp)
      have b := keyed next (by simp)
      rw [ih (by simp only [List.forall_mem_append, List.forall_mem_cons] at keyed ⊢; exact ⟨keyed.1, keyed.2.2⟩)]
      simp only [total, List.map_cons, List.sum_cons, Nat.add_mul, alike _ a.1 _ b.1 (by omega)]
      omega
    | case4 last done next pending _ ih =>
      rw [ih fun c m => keyed c (List.perm_middle.mem_iff.2 m)]
      simp only [total, List.map_cons, List.sum_cons]
      omega
  rw [classes, keeps _ _ (by simp)]
  simp [total, ((List.mergeSort_perm _ _).map _).sum_nat, Function.comp_def]

end Catalogue
