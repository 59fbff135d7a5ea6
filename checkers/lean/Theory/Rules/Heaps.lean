import Theory.Rules.Worth

/-! A sum of heaps has the sum of their values. -/

namespace Rules

variable {text : String} {player : Player} {p q a b : List Heap} {heap : Heap}

theorem heapMove_singleton {moves} (defined : heapMoves (define text) player heap = some moves) :
    HeapMove text player [heap] q ↔ q ∈ moves := by
  refine ⟨?_, fun m => ⟨[], heap, [], q, rfl, by simp, by simpa [defined]⟩⟩
  rintro ⟨_ | ⟨_, before⟩, _, after, calls, e, rfl, m⟩
  · obtain ⟨rfl, rfl⟩ := List.cons.inj e
    simpa using m _ defined
  · simp at e

/-- A game of heaps in which each rule is for both players. -/
def Definition.isShared : Definition → Bool
  | .heaps _ rules => rules.all (·.1 = [.left, .right])
  | .board .. => false

theorem heapMove_shared (shared : (define text heap.1).all Definition.isShared) :
    HeapMove text .right [heap] q ↔ HeapMove text .left [heap] q := by
  have same : heapMoves (define text) .right heap = heapMoves (define text) .left heap := by
    unfold heapMoves
    match define text heap.1, shared with
    | none, _ => rfl
    | some (.heaps _ rules), shared =>
      have : rules.of .right = rules.of .left := congrArg (List.map Prod.snd) <| List.filter_congr fun line m => by
        simp [show line.1 = _ from of_decide_eq_true (List.all_eq_true.1 shared line m)]
      simp only [Option.bind_eq_bind, Option.bind_some, this]
  refine exists_congr fun before => exists_congr fun other => exists₂_congr fun _ _ => and_congr_right fun e => ?_
  obtain rfl : other = heap := List.mem_singleton.1 (e ▸ by simp)
  rw [same]

theorem heapMove_append :
    HeapMove text player (a ++ b) q ↔ ∃ pair, Worth.Beside (HeapMove text) player (a, b) pair ∧ pair.1 ++ pair.2 = q := by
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
