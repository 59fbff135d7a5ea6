import Spec.Statement

/-! The hash of a question, and that of a question with its answer. -/

def Reading.claimHash (r : Reading) : String :=
  sha256 ("gameproof.claim.v1\n" ++ Json.spelling (.object [("claim", .object r.claim), ("kind", .text r.kind)]))

def Reading.resultHash (r : Reading) : String :=
  sha256 ("gameproof.result.v1\n" ++
    Json.spelling (.object [("claim", .object r.claim), ("kind", .text r.kind), ("result", .object r.result)]))
