"""Runs both checkers on all fixtures and on seeded mutants of them: python3 tests/agreement.py GAMEPROOF_CHECK

It fails unless they agree wherever the second checker knows the kind. checkers/python/README.md says what that means.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

from mutants import Mutator

ROOT = Path(__file__).resolve().parent.parent
SECOND = [sys.executable, str(ROOT / "checkers/python/check.py")]
FILES_TO_A_PROCESS = 1000
SMALL_BYTES = 20_000

# The second checker may give up on any other kind, ruleset or operator. This list is kept apart from its own.
COVERED = {
    *("eval", "compare", "catalogue", "relations", "combinations", "exterior", "clifford"),
    *("splythoff-table", "splythoff-rows", "splythoff-window", "splythoff-diagonals"),
    *("octal-period", "octal-values", "domineering"),
    *("negative", "times", "tiny", "miny", "up_sum", "up_nth", "mean", "cool", "heat", "atomic_weight"),
}
# Each checker has its own words, and lists the theorems that it used itself.
OWN_FIELDS = {"file", "checker", "statement", "theorems"}

Verdict = dict[str, Any]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", metavar="GAMEPROOF_CHECK")
    parser.add_argument("more", metavar="FILE", nargs="*", type=Path, help="certificates to take beside the fixtures")
    parser.add_argument("--mutants", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="save the files on which they disagree")
    options = parser.parse_intermixed_args()

    paths = sorted(ROOT.glob("fixtures/v1/*/*.jsonl*")) + options.more
    originals = {f"{path.parent.name}-{path.name}": data for path in paths if (data := expanded(path)) is not None}
    if len(originals) < len(paths):
        print(f"{len(paths) - len(originals)} compressed files are left out: zstd is missing, or cannot expand them")
    outcomes = compare_all("fixtures", originals, options, steps=10**8)

    small = {name: data for name, data in originals.items() if len(data) <= SMALL_BYTES}
    random = Random(options.seed)
    mutator = Mutator(random, list(small.values()))
    # A change to a true certificate gets further than one to a forgery, so those are drawn more often.
    weights = [{"accepted": 8, "rejected": 1}.get(outcomes[name], 0) for name in small]
    parents = enumerate(random.choices(list(small), weights, k=options.mutants))
    mutants = {f"{number}-{name}": mutator.mutant(small[name]) for number, name in parents}
    outcomes |= compare_all("mutants", mutants, options, steps=10**6)
    found = set(outcomes.values())
    return 0 if "disagree" not in found and {"accepted", "rejected"} <= found else 1


def expanded(path: Path) -> bytes | None:
    if path.suffix != ".zst":
        return path.read_bytes()
    if shutil.which("zstd") is None:
        return None
    run = subprocess.run(["zstd", "-dcq", path], capture_output=True, check=False)
    return run.stdout if run.returncode == 0 else None


def compare_all(title: str, files: dict[str, bytes], options: argparse.Namespace, steps: int) -> dict[str, str]:
    """How the checkers stand on each file."""
    outcomes, names = {}, list(files)
    commands = [[options.checker, "--max-steps", str(100 * steps)], [*SECOND, "--max-steps", str(steps)]]
    for start in range(0, len(names), FILES_TO_A_PROCESS):
        batch = names[start : start + FILES_TO_A_PROCESS]
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
            paths = [Path(folder, str(number)) for number in range(len(batch))]
            for name, path in zip(batch, paths, strict=True):
                path.write_bytes(files[name])
            firsts, seconds = pool.map(verdicts, commands, [paths, paths])
        for name, first, second in zip(batch, firsts, seconds, strict=True):
            outcomes[name] = outcome(first, second)
            if outcomes[name] == "disagree":
                print(f"{name}\n  first:  {account(first, second)}\n  second: {account(second, first)}")
                if options.keep:
                    options.keep.mkdir(parents=True, exist_ok=True)
                    (options.keep / name.removesuffix(".zst")).write_bytes(files[name])
    counts = Counter({"disagree": 0, **Counter(outcomes.values())})
    print(f"{len(files)} {title}: " + ", ".join(f"{count} {name}" for name, count in counts.most_common()))
    return outcomes


def verdicts(command: list[str], paths: list[Path]) -> list[Verdict]:
    run = subprocess.run([*command, "--json", "--max-memory", "1G", *paths], stdout=subprocess.PIPE, check=False)
    found = [json.loads(line) for line in run.stdout.splitlines()]
    if len(found) != len(paths):
        sys.exit(
            f"{' '.join(command)} stopped with the status {run.returncode} on:\n{paths[len(found)].read_bytes()!r}"
        )
    return found


def outcome(first: Verdict, second: Verdict) -> str:
    if first["verdict"] == second["verdict"] == "accepted":
        return "disagree" if differing_fields(first, second) else "accepted"
    one, two = first.get("error", {}), second.get("error", {})
    stop, second_stop = (error.get("line") or sys.maxsize for error in (one, two))
    is_supplied = two.get("what") == "step" and two["name"] in ("graph", "rules", "stage")
    is_foreign = two.get("what") in ("kind", "ruleset", "operator", "compression") and two["name"] not in COVERED
    if is_supplied or is_foreign:
        return "not covered" if second_stop <= stop else "disagree"
    if "limit" in (one.get("kind"), two.get("kind")):
        # Limits are each checker's own. A band's faults are placed on earlier lines, so the lines say nothing.
        return "past a limit"
    if stop != second_stop:
        return "disagree"
    if first["verdict"] == second["verdict"] == "gave-up":
        return "unknown to both"
    return "rejected" if one.get("rule") == two.get("rule") else "stopped on one line by two rules"


def differing_fields(first: Verdict, second: Verdict) -> list[str]:
    """The second checker gives only some of the facts, but always both hashes."""
    fields = (second.keys() | {"claim_hash", "result_hash"}) - OWN_FIELDS
    return sorted(field for field in fields if field not in first or first[field] != second.get(field))


def account(verdict: Verdict, other: Verdict) -> str:
    if verdict["verdict"] != "accepted":
        return f"{verdict['verdict']}: {verdict['error']['message']}"
    fields = [field for field in sorted(verdict.keys() & other.keys() - OWN_FIELDS) if verdict[field] != other[field]]
    return f"accepted {json.dumps({field: verdict[field] for field in fields})[:300]}"


if __name__ == "__main__":
    sys.exit(main())
