"""Six positions of six rulesets, beside cgt-py."""

import tempfile
from pathlib import Path

from measure import gameproof, table
from peer import peer

GRID_EDGES = [(v, v + 1) for v in range(15) if v % 5 < 4] + [(v, v + 5) for v in range(10)]
AMAZONS = "x.....|o....."
KONANE = "xoxox|oxoxo|xo..x|oxoxo|xoxox"
FISSION = "......|......|..x...|......|......"
SKI_JUMPS = "L.......|.......R|L.......|.......R|L.......|........"

# A name, our expression, and the peer's position.
SHARED = [
    ("Amazons 2x6", f'amazons("{AMAZONS}")', f"cgt_py.Amazons({AMAZONS!r})"),
    ("Snort 3x5", 'snort("grid",3,5)', f"cgt_py.Snort(cgt_py.Graph(15, {GRID_EDGES}))"),
    ("Konane 5x5", f'konane("{KONANE}")', f"cgt_py.Konane({KONANE!r})"),
    ("Fission 5x6", f'fission("{FISSION}")', f"cgt_py.Fission({FISSION!r})"),
]
# cgt-py does not wrap these two. Each has its value, and the seconds that the cgt 0.11 crate took on a machine where it
# took AMAZONS_SECONDS for Amazons; those are scaled by the time for Amazons in this run.
SCALED = [
    ("Toads and Frogs 15", 'toads_and_frogs("TTTTT.....FFFFF")', "*", 2.0),
    ("Ski Jumps 6x8", f'ski_jumps("{SKI_JUMPS}")', "8", 2.7),
]
AMAZONS_SECONDS = 1.7


def is_zero(expression: str) -> bool:
    """Whether a game is 0. It goes through a file, since a value may be too long for a command line."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.txt")
        file.write_text(expression + "\n", encoding="utf-8")
        return bool(gameproof("eval", "--file", str(file), runs=1).answer()["value"] == "0")


def run() -> list[str]:
    instances = []
    for name, game, position in SHARED:
        other = peer(f"{position}.canonical_form")
        instances.append((name, game, other.output, other.seconds))
    scale = instances[0][3] / AMAZONS_SECONDS
    instances += [(f"{name} (peer scaled)", game, value, scale * seconds) for name, game, value, seconds in SCALED]

    rows, missed = [], []
    for name, game, value, seconds in instances:
        if not is_zero(f"{game} - ({value})"):
            raise SystemExit(f"the peer gives another value for {name}")
        alone = gameproof("eval", game, "--no-check", "--threads", "1")
        unchecked, checked = gameproof("eval", game, "--no-check"), gameproof("eval", game)
        times = [f"{ours.seconds:.3f} s, {seconds / ours.seconds:.0f}x" for ours in (alone, unchecked, checked)]
        rows.append([name, f"{seconds:.1f} s", *times, f"{checked.mebibytes:.0f}"])
        targets = {
            "20x unchecked": seconds >= 20 * unchecked.seconds,
            "20x solved and checked": seconds >= 20 * checked.seconds,
        }
        missed += [f"{name}: {target}" for target, met in targets.items() if not met]
    table(
        "Rulesets",
        ["Position", "cgt-py", "Unchecked, 1 thread", "Unchecked", "Solved and checked", "Checked MiB"],
        rows,
    )
    return missed
