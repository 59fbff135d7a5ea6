import Spec.Sha256

/-! The digests of long lists of numbers, and the digest that chooses a random family of splits. -/

/-- Appends a number in four bytes, the lowest first. -/
def pushLittle (bytes : ByteArray) (n : UInt32) : ByteArray :=
  (((bytes.push n.toUInt8).push (n >>> 8).toUInt8).push (n >>> 16).toUInt8).push (n >>> 24).toUInt8

/-- Appends a number in four bytes, the highest first. -/
def pushBig (bytes : ByteArray) (n : UInt32) : ByteArray :=
  (((bytes.push (n >>> 24).toUInt8).push (n >>> 16).toUInt8).push (n >>> 8).toUInt8).push n.toUInt8

/-- Whether the first byte of a digest is odd. -/
def Splythoff.coinToss (seed c d : Nat) : Bool :=
  let message := ([seed, seed >>> 32, c, d].map .ofNat).foldl pushLittle "gameproof.splythoff.random.v1\n".toUTF8
  (Sha256.words message)[0]! >>> 24 &&& 1 = 1

/-- The digest of a list for each value, with the column of each row. -/
def Splythoff.entriesDigest (rows values : Nat) (column : (x g : Nat) → Nat) : String :=
  let list g := sha256OfBytes <|
    (rows + 1).fold (fun x _ bytes => pushLittle bytes (.ofNat (column x g))) "gameproof.splythoff.list.v1\n".toUTF8
  digestOfLines ["gameproof.splythoff.entries.v1", String.join ((List.range (values + 1)).map list)]

def Octal.tableDigest (values : Array Nat) : String :=
  sha256OfBytes (values.foldl (pushBig · <| .ofNat ·) "gameproof.table.v1\n".toUTF8)
