import Std.Data.HashSet

/-! Lists as sets. -/

namespace Rules

/-- The members of a short list in increasing order, each once. -/
def sortedSet {α : Type} [Ord α] [DecidableEq α] (xs : List α) : List α :=
  (xs.mergeSort fun a b => (compare a b).isLE).eraseDups

@[simp] theorem mem_sortedSet {α : Type} [Ord α] [DecidableEq α] {xs : List α} {x : α} : x ∈ sortedSet xs ↔ x ∈ xs := by
  simp [sortedSet]

variable {α : Type} [BEq α] [LawfulBEq α] [Hashable α]

/-- The members of a long list, each once. -/
def distinct (xs : List α) : List α := (Std.HashSet.ofList xs).toList

@[simp] theorem mem_distinct {xs : List α} {x : α} : x ∈ distinct xs ↔ x ∈ xs := by simp [distinct]

def decideSubset (xs ys : List α) : Decidable (xs ⊆ ys) :=
  let set := Std.HashSet.ofList ys
  decidable_of_iff (xs.all set.contains) (by simp [set, List.subset_def])

end Rules
