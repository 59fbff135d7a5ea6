import Theory.Rules.Facts

/-! A relation between facts as a table for each byte of a set, so that `spread` takes a few look-ups. -/

namespace Rules

/-- For `count` bytes from the bit `first` on, and each value of the byte, all that its bits are related to. -/
def byteTables (links : Links) (fact : Nat → Nat) (first : Nat) : (count : Nat) → List (Vector Facts 256)
  | 0 => []
  | count + 1 =>
    let byte := Facts.unionOf (List.range 8) fun bit => .only (fact (first + bit))
    let near : Links := links.filter (·.1.Meets byte)
    let rows := (List.range 8).map fun bit => (bit, near.spread (.only (fact (first + bit))))
    (Vector.ofFn fun byte => Facts.unionOf (rows.filter (byte.val.testBit ·.1)) (·.2)) ::
      byteTables links fact (first + 8) count

def lookUpBytes (tables : @& List (Vector Facts 256)) (bits : Nat) (found : Facts) : Facts :=
  match tables with
  | [] => found
  | table :: later =>
    if bits = 0 then found
    else lookUpBytes later (bits >>> 8) (found ∪ table[bits &&& 255]'(Nat.lt_succ_of_le Nat.and_le_right))

theorem mem_lookUpBytes {links fact first count bits found j} :
    j ∈ lookUpBytes (byteTables links fact first count) bits found ↔
    j ∈ found ∨ ∃ i < 8 * count, bits.testBit i ∧ links.Relates (fact (first + i)) j := by
  induction count generalizing first bits found with
  | zero => simp [byteTables, lookUpBytes]
  | succ count ih =>
    simp only [byteTables, lookUpBytes]
    split
    · simp [*]
    have byte i : Nat.testBit 255 i = decide (i < 8) := Nat.testBit_two_pow_sub_one 8 i
    simp only [ih, Facts.mem_union, Vector.getElem_ofFn, Facts.mem_unionOf, List.mem_filter, List.mem_map,
      List.mem_range, Nat.testBit_and, byte, Nat.testBit_shiftRight, or_assoc, Nat.add_assoc]
    refine or_congr_right ⟨?_, fun ⟨i, below, bit, m⟩ => ?_⟩
    · rintro (⟨_, ⟨⟨i, _, rfl⟩, bit⟩, m⟩ | ⟨i, _, h⟩)
      · obtain ⟨_, only, link, near, related⟩ := Links.mem_spread.1 m
        exact ⟨i, by omega, (Bool.and_eq_true_iff.1 bit).1, link, (List.mem_filter.1 near).1,
          Facts.mem_only.1 only ▸ related⟩
      · exact ⟨8 + i, by omega, h⟩
    · by_cases low : i < 8
      · have ⟨link, listed, related⟩ := m
        refine .inl ⟨_, ⟨⟨i, low, rfl⟩, by simp [bit, low]⟩,
          Links.mem_spread.2 ⟨_, Facts.mem_only.2 rfl, link, ?_, related⟩⟩
        exact List.mem_filter.2 ⟨listed, decide_eq_true ⟨_, related.1, Facts.mem_unionOf.2 ⟨i, by simpa, by simp⟩⟩⟩
      · exact .inr ⟨i - 8, by omega, by rw [show 8 + (i - 8) = i by omega]; exact ⟨bit, m⟩⟩

/-- The tables of a relation. -/
structure Tabled (links : Links) where
  even : List (Vector Facts 256)
  odd : List (Vector Facts 256)
  agrees : ∀ s : Facts, lookUpBytes odd s.odd (lookUpBytes even s.even ∅) = links.spread s

def Links.tabled (links : Links) : Tabled links :=
  let count := if links.isEmpty then 0 else (Facts.unionOf links Prod.fst).bound / 16 + 1
  ⟨byteTables links (2 * ·) 0 count, byteTables links (2 * · + 1) 0 count, fun s => by
    have below {i j} (related : links.Relates i j) : i < 16 * count := by
      have ⟨link, m, a, _⟩ := related
      have := Facts.lt_bound (Facts.mem_unionOf (f := Prod.fst).2 ⟨link, m, a⟩)
      simp only [count, List.isEmpty_iff, List.ne_nil_of_mem m, if_false]; omega
    ext j
    simp only [mem_lookUpBytes, mem_spread, Facts.not_mem_empty, false_or,
      Nat.zero_add, ← Facts.even_mem, ← Facts.odd_mem]
    refine ⟨fun h => h.elim (fun ⟨_, _, h⟩ => ⟨_, h⟩) fun ⟨_, _, h⟩ => ⟨_, h⟩, fun ⟨i, h⟩ => ?_⟩
    have := below h.2
    by_cases parity : i % 2 = 0
    · exact .inl ⟨i / 2, by omega, by rwa [show 2 * (i / 2) = i by omega]⟩
    · exact .inr ⟨i / 2, by omega, by rwa [show 2 * (i / 2) + 1 = i by omega]⟩⟩

@[inline] def Tabled.spread {links : Links} (tabled : Tabled links) (s : Facts) : Facts :=
  lookUpBytes tabled.odd s.odd (lookUpBytes tabled.even s.even ∅)

@[simp] theorem Tabled.spread_eq {links : Links} (tabled : Tabled links) : tabled.spread = links.spread :=
  funext tabled.agrees

end Rules
