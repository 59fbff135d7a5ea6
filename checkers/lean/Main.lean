import Kernel.Check
import Spec.Hashes

/-! `gameproof-verified`: runs `check` on each file, and prints what the statement that it returns says. -/

def usage := "Usage: gameproof-verified FILE...

Checks kernel files, which `gameproof elaborate` makes from certificates. The file - is standard input.
Exit status: 0 accepted; 1 rejected; 2 bad usage or input; 3 gave up."

/-- The lines of a verdict, and the exit status. -/
def verdict (bytes : ByteArray) : String × UInt32 :=
  match check bytes with
  | .ok statement =>
    let reading := statement.reading
    (s!"accepted\n{reading.words}\nclaim hash   {reading.claimHash}\nresult hash  {reading.resultHash}" ++
      .join (reading.facts.map fun (name, value) => s!"\n{name}   {value}"), 0)
  | .error { rule, message, gaveUp, line } =>
    (s!"{if gaveUp then "gave-up" else "rejected"}: line {line}: {message} [{rule}]", if gaveUp then 3 else 1)

def readInput (path : String) : IO ByteArray := do
  if path == "-" then (← IO.getStdin).readBinToEnd else IO.FS.readBinFile path

def main (paths : List String) : IO UInt32 := do
  if paths == ["--help"] then IO.println usage; return 0
  if paths.isEmpty || paths.any (·.startsWith "--") then IO.eprintln usage; return 2
  let mut worst := 0
  for path in paths do
    let (text, status) := match ← (readInput path).toBaseIO with
      | .ok bytes => verdict bytes
      | .error error => (s!"gave-up: cannot read it: {(toString error).takeWhile (· != '\n')}", 2)
    -- A file's name must not be able to pass for a line of the verdict.
    IO.println s!"{path.map fun c => if c < ' ' then '?' else c}: {text}"
    (← IO.getStdout).flush
    -- A rejection says the most, so no other failure may hide it.
    worst := if worst == 1 || status == 1 then 1 else max worst status
  return worst
