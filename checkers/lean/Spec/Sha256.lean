/-! SHA-256, as FIPS 180-4 defines it. -/

namespace Sha256

/-- The first 32 bits after the point of the `n`th root of each of the first primes. -/
def rootBits (n count : Nat) : Array UInt32 :=
  let primes := (List.range' 2 310).filter fun p => (List.range' 2 (p - 2)).all (p % · != 0)
  (primes.take count).toArray.map fun p => UInt32.ofNat <|
    (List.range 40).foldr (init := 0) fun bit root =>
      if (root + 2 ^ bit) ^ n ≤ p <<< (32 * n) then root + 2 ^ bit else root

def initial : Array UInt32 := rootBits 2 8

def roundConstants : Array UInt32 := rootBits 3 64

@[inline] def rotate (x n : UInt32) : UInt32 := x >>> n ||| x <<< (32 - n)

/-- The message, a one bit, zeros, and the length in bits. -/
def padded (message : ByteArray) : ByteArray :=
  let length := (List.range 8).reverse.map fun place => UInt8.ofNat ((8 * message.size) >>> (8 * place))
  message ++ (0x80 :: List.replicate ((119 - message.size % 64) % 64) 0 ++ length).toByteArray

def schedule (bytes : ByteArray) (start : Nat) : Array UInt32 := Id.run do
  let mut w := Array.emptyWithCapacity 64
  for t in [0:16] do
    let byte (i : Nat) := bytes[start + 4 * t + i]!.toUInt32
    w := w.push (byte 0 <<< 24 ||| byte 1 <<< 16 ||| byte 2 <<< 8 ||| byte 3)
  for t in [16:64] do
    let (x, y) := (w[t - 15]!, w[t - 2]!)
    w := w.push ((rotate y 17 ^^^ rotate y 19 ^^^ y >>> 10) + w[t - 7]! +
      (rotate x 7 ^^^ rotate x 18 ^^^ x >>> 3) + w[t - 16]!)
  return w

/-- The rounds from `t` on. -/
def rounds (w : Array UInt32) (t : Nat) (a b c d e f g h : UInt32) : Array UInt32 :=
  if t < 64 then
    let t₁ := h + (rotate e 6 ^^^ rotate e 11 ^^^ rotate e 25) + (e &&& f ^^^ ~~~e &&& g) + roundConstants[t]! + w[t]!
    let t₂ := (rotate a 2 ^^^ rotate a 13 ^^^ rotate a 22) + (a &&& b ^^^ a &&& c ^^^ b &&& c)
    rounds w (t + 1) (t₁ + t₂) a b c (d + t₁) e f g
  else #[a, b, c, d, e, f, g, h]

/-- The digest of some bytes, as eight words. -/
def words (message : ByteArray) : Array UInt32 := Id.run do
  let bytes := padded message
  let mut h := initial
  for block in [0:bytes.size / 64] do
    h := h.zipWith (· + ·) (rounds (schedule bytes (64 * block)) 0 h[0]! h[1]! h[2]! h[3]! h[4]! h[5]! h[6]! h[7]!)
  return h

end Sha256

/-- The digest of some bytes, as 64 hex digits. -/
def sha256OfBytes (message : ByteArray) : String :=
  (Sha256.words message).foldl (init := "") fun hex word =>
    [28, 24, 20, 16, 12, 8, 4, 0].foldl (fun hex shift => hex.push (word >>> shift &&& 15).toNat.digitChar) hex

def sha256 (text : String) : String := sha256OfBytes text.toUTF8

/-- The digest of some lines, each ended by a line feed. -/
def digestOfLines (lines : List String) : String := sha256 (String.join (lines.map (· ++ "\n")))
