"""Winners by strategies, in units of the time that cgt-py takes for the value of Domineering 5x5, and beside igsolve."""

import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, gameproof, measure, table
from peer import peer

# The seconds that the peer takes on the machine for which the targets are set.
UNIT = 7
# A question, the seconds that it may take there, and those of the quickest known program that checks nothing.
CASES = [
    (["winner", "domineering(7,7)"], 0.1, None),
    (["winner", "domineering(8,8)"], 5, 1.5),
    (["winner", "domineering(8,9)"], 5, None),
    (["winner", "clobber(4,6)"], 20, None),
    (["winner", "clobber(5,5)"], 20, None),
    (["winner", "clobber(1,42)"], 5, None),
    (["winner", "nogo(4,4)"], 3, None),
    (["winner", "nogo(1,24)"], 3, None),
    (["eval", "cram(5,8)"], 20, None),
]
MOST_BYTES = 5e6


def igsolve(folder: Path, rows: int, columns: int) -> float:
    """The seconds that igsolve takes for Cram. It is GPL, so it lives in a throw-away folder and is only run."""
    subprocess.run(["cargo", "install", "--quiet", "--root", folder, "igsolve"], cwd=folder, check=True)
    return measure([folder / "bin/igsolve", "--tt", "hash-map", "cram", "-r", str(rows), "-c", str(columns)], 1).seconds


def run() -> list[str]:
    unit = peer('cgt_py.Domineering("' + "|".join(["....."] * 5) + '").canonical_form').seconds
    rows, missed, seconds = [], [], {}
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder) / "strategy.jsonl"
        for question, most, record in CASES:
            search = gameproof(*question, "--no-check", runs=3)
            whole = gameproof(*question, f"--cert={certificate}", runs=3)
            check, size = gameproof("check", str(certificate), runs=3), certificate.stat().st_size
            name, units, seconds[question[1]] = " ".join(question), whole.seconds / unit, whole.seconds
            found = whole.answer()["value" if question[0] == "eval" else "outcome"]
            times = [f"{measured.seconds:.2f} s" for measured in (search, check, whole)]
            rows.append([f"`{name}`", found, *times, f"{units:.2g}", f"{size / 1e6:.2f}"])
            targets = {f"{limit / UNIT:.2g} units": units <= limit / UNIT for limit in (most, record) if limit}
            targets["checking takes less than the search"] = check.seconds < max(search.seconds, 0.1)
            targets["a certificate under 5 MB"] = record is None or size < MOST_BYTES
            missed += [f"{name}: {target}" for target, met in targets.items() if not met]
        other = igsolve(Path(folder), 5, 8)
    header = ["Question", "Answer", "Search", "Check", "Solved and checked", "Units", "Certificate MB"]
    table(f"Winners, where a unit is {unit:.1f} s", header, rows)

    written = gameproof("winner", "clobber(4,6)", f"--rules={ROOT}/engine/rules/clobber.rules", runs=3).seconds
    pairs = [
        ("Cram 5x8", "igsolve", other, seconds["cram(5,8)"], 1),
        ("Clobber 4x6 from a rule file", "The built-in", seconds["clobber(4,6)"], written, 3),
    ]
    rows = [
        [name, base, f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.2f}x"]
        for name, base, theirs, ours, _ in pairs
    ]
    table("Beside baselines", ["Position", "Baseline", "Its time", "Solved and checked", "Ratio"], rows)
    return missed + [
        f"{name}: at most {most} times the time of {base}"
        for name, base, theirs, ours, most in pairs
        if ours > most * theirs
    ]
