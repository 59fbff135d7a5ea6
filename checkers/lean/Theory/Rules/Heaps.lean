import Theory.Rules.Worth

/-! A sum of heaps has the sum of their values. -/

namespace Rules

variable {text : String} {player : Player} {p q a b : List Heap} {heap : Heap}

theorem heapMove_singleton {parameters rules} (defined : define text heap.1 = some (.heaps parameters rules)) :
    HeapMove text player [heap] q ↔
    ∃ rule ∈ rules.of player, Gives rule.calls q (parameters.zip heap.2) rule.clauses := by
  refine ⟨?_, fun gives => ⟨[], heap, [], q, rfl, by simp, _, _, defined, gives⟩⟩
  rintro ⟨_ | ⟨_, before⟩, _, after, sum, e, rfl, _, _, same, gives⟩
  · obtain ⟨rfl, rfl⟩ := List.cons.inj e
    cases defined.symm.trans same
    simpa using gives
  · simp at e

theorem Lines.of_shared {Rule} {lines : Lines Rule} (shared : ∀ line ∈ lines, line.1 = [.left, .right]) :
    lines.of .right = lines.of .left :=
  congrArg (List.map Prod.snd) (List.filter_congr fun line m => by simp [shared line m])

theorem heapMove_append :
    HeapMove text player (a ++ b) q ↔
    ∃ pair, Worth.Beside (HeapMove text) player (a, b) pair ∧ pair.1 ++ pair.2 = q := by
  constructor
  · rintro ⟨before, heap, after, calls, whole, rfl, m⟩
    rcases List.append_eq_append_iff.1 whole with ⟨middle, rfl, rfl⟩ | ⟨_ | ⟨_, middle⟩, rfl, e⟩
    · exact ⟨(a, middle ++ calls ++ after), .inr ⟨rfl, middle, heap, after, calls, rfl, rfl, m⟩, by simp⟩
    · exact ⟨(before ++ [], calls ++ after), .inr ⟨rfl, [], heap, after, calls, e.symm, rfl, m⟩, by simp⟩
    · obtain ⟨rfl, rfl⟩ := List.cons.inj e
      exact ⟨(before ++ calls ++ middle, b), .inl ⟨⟨before, heap, middle, calls, rfl, rfl, m⟩, rfl⟩, by simp⟩
  · rintro ⟨⟨x, y⟩, ⟨⟨before, heap, after, calls, e, f, m⟩, g⟩ | ⟨g, before, heap, after, calls, e, f, m⟩, rfl⟩
    · exact ⟨before, heap, after ++ b, calls, by simp_all, by simp_all, m⟩
    · exact ⟨a ++ before, heap, after, calls, by simp_all, by simp_all, m⟩

theorem worth_no_heaps : Worth (HeapMove text) [] 0 := .zero (by simp [HeapMove])

theorem worth_heaps_append {G H} (g : Worth (HeapMove text) a G) (h : Worth (HeapMove text) b H) :
    Worth (HeapMove text) (a ++ b) (G + H) := by
  refine (g.add h).transfer (fun pair p => pair.1 ++ pair.2 = p) ?_ rfl
  rintro ⟨a, b⟩ _ rfl player
  exact ⟨fun pair move => ⟨_, heapMove_append.2 ⟨pair, move, rfl⟩, rfl⟩, fun _ => heapMove_append.1⟩

end Rules
