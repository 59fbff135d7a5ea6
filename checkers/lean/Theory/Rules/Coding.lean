import Theory.Rules.Changes
import Theory.Rules.Facts

/-! Positions of a board as sets of facts. An idle letter gives no fact, and letters that act alike may share one. -/

namespace Rules
open Facts

structure Coding where
  /-- The number of cells. -/
  size : Nat
  alphabet : List Char
  /-- The number of letters in play. -/
  width : Nat
  code : Char → Option (Fin width)

namespace Coding

variable (coding : Coding)

/-- The fact `i` says that the cell `c` holds the letter `a`. -/
def Says (i c : Nat) (a : Char) : Prop := ∃ letter, coding.code a = some letter ∧ i = c * coding.width + letter

/-- The facts that a cell holds one of these letters. -/
def facts (c : Nat) (letters : List Char) : Facts :=
  unionOf (letters.filterMap coding.code) fun letter => only (c * coding.width + letter)

/-- The facts that some cell holds one of these letters. -/
def anywhere (letters : List Char) : Facts := unionOf (List.range coding.size) (coding.facts · letters)

def encode (p : Letters) : Facts := unionOf (List.range coding.size) fun c => coding.facts c [p c]

/-- The facts tell whether a cell holds one of these letters. -/
abbrev Tells (letters : List Char) : Prop :=
  ∀ a ∈ letters, (coding.code a).isSome ∧ ∀ b ∈ coding.alphabet, coding.code b = coding.code a → b ∈ letters

variable {coding} {i c d : Nat} {a b : Char} {p : Letters} {letters : List Char}

theorem mem_facts : i ∈ coding.facts c letters ↔ ∃ a ∈ letters, coding.Says i c a := by
  simp only [facts, mem_unionOf, List.mem_filterMap, mem_only, Says]
  exact ⟨fun ⟨l, ⟨a, m, e⟩, h⟩ => ⟨a, m, l, e, h⟩, fun ⟨a, m, l, e, h⟩ => ⟨l, ⟨a, m, e⟩, h⟩⟩

theorem mem_encode : i ∈ coding.encode p ↔ ∃ c < coding.size, coding.Says i c (p c) := by simp [encode, mem_facts]

theorem Says.unique : coding.Says i c a → coding.Says i d b → c = d ∧ coding.code a = coding.code b := by
  rintro ⟨x, e, rfl⟩ ⟨y, f, h⟩
  have same : x = y := Fin.ext (by simpa [Nat.mod_eq_of_lt] using congrArg (· % coding.width) h)
  exact ⟨Nat.eq_of_mul_eq_mul_right x.pos (by rw [same] at h; omega), by rw [e, f, same]⟩

theorem says_congr (same : coding.code a = coding.code b) : coding.Says i c a ↔ coding.Says i c b := by
  simp only [Says, same]

theorem Tells.says (tells : coding.Tells letters) (m : a ∈ letters) (c : Nat) : ∃ i, coding.Says i c a :=
  let ⟨letter, e⟩ := Option.isSome_iff_exists.1 (tells a m).1
  ⟨_, letter, e, rfl⟩

theorem Tells.mem_facts (tells : coding.Tells letters) (spelled : Spelled coding.alphabet p)
    (says : coding.Says i d (p d)) : i ∈ coding.facts c letters ↔ c = d ∧ p d ∈ letters := by
  rw [Coding.mem_facts]
  exact ⟨fun ⟨a, m, h⟩ => ⟨(h.unique says).1, (tells a m).2 _ (spelled d) (says.unique h).2⟩,
    fun ⟨e, m⟩ => ⟨_, m, e ▸ says⟩⟩

theorem Tells.mem_anywhere (tells : coding.Tells letters) (spelled : Spelled coding.alphabet p)
    (says : coding.Says i d (p d)) (below : d < coding.size) : i ∈ coding.anywhere letters ↔ p d ∈ letters := by
  simp only [anywhere, mem_unionOf, tells.mem_facts spelled says, List.mem_range]
  exact ⟨fun ⟨_, _, _, m⟩ => m, fun m => ⟨d, below, rfl, m⟩⟩

theorem Tells.meets (tells : coding.Tells letters) (spelled : Spelled coding.alphabet p) (below : c < coding.size) :
    (coding.facts c letters).Meets (coding.encode p) ↔ p c ∈ letters := by
  constructor
  · intro ⟨i, m, h⟩
    have ⟨d, _, says⟩ := mem_encode.1 h
    obtain ⟨rfl, m⟩ := (tells.mem_facts spelled says).1 m
    exact m
  · exact fun m => (tells.says m c).imp fun i says => ⟨Coding.mem_facts.2 ⟨_, m, says⟩, mem_encode.2 ⟨c, below, says⟩⟩

end Coding

end Rules
