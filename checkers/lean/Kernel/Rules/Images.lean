import Kernel.Rules.Hints
import Theory.Rules.Images
import Theory.Rules.Tabled

/-! Confirms that a map of facts is an image. -/

namespace Rules
open Kernel

structure Image (source target : System) where
  links : Links
  tables : Tabled links
  domain : Facts
  exchange : Bool
  keeps : ∀ p G, p ⊆ domain → Worth target.Move (tables.spread p) G → Worth source.Move p (signedGame exchange G)

/-- The checker gives up on a map of higher facts. A board of 1,024 cells with 16 letters has so many. -/
def maxFacts : Nat := 2 ^ 14

/-- The map takes the first fact of each pair to the second. -/
def Image.confirm (source target : System) (exchange : Bool) (pairs : List (Nat × Nat)) :
    Except Fault (Image source target) := do
  if pairs.any fun (i, j) => max i j ≥ maxFacts then giveUp "stage_facts" s!"a map has a fact of {maxFacts} or more"
  let ⟨injective⟩ ← ensure (∀ a ∈ pairs, ∀ b ∈ pairs, a.2 = b.2 → a.1 = b.1) "map" "the map takes two facts to one"
  let links : Links := pairs.map fun pair => (.only pair.1, .only pair.2)
  let tables := links.tabled
  let domain := Facts.unionOf pairs (.only ·.1)
  let range := tables.spread domain
  let ⟨keeps⟩ ← ensure (source.Keeps domain ∧ target.Keeps range)
    "image" "play leaves the domain or the range of the map"
  let ⟨same⟩ ← ensure ((source.carry tables.spread domain).Same (target.carry (· ∩ range) range) exchange)
    "image" "the map does not take the rewrites onto the rewrites, or the neighbours onto the neighbours"
  have injects : Injects tables.spread domain fun i j => (i, j) ∈ pairs := by
    refine ⟨fun s j => ?_, by simp [domain], fun _ _ _ a b => injective _ a _ b rfl⟩
    simp only [Tabled.spread_eq, Links.mem_spread, Links.Relates, links, List.mem_map]
    refine exists_congr fun i => and_congr_right fun _ => ⟨?_, fun m => ⟨_, ⟨_, m, rfl⟩, by simp⟩⟩
    rintro ⟨_, ⟨pair, m, rfl⟩, a, b⟩
    rwa [Facts.mem_only.1 a, Facts.mem_only.1 b]
  return ⟨links, tables, domain, exchange, fun _ _ => worth_of_image injects keeps.1 keeps.2 same⟩

/-- `image EXCHANGE PAIRS` -/
def Image.read (system : System) : Reader (Image system system) := do
  ofExcept (confirm system system (← Hints.flag) (← Hints.list (Hints.pair Hints.number)))

end Rules
