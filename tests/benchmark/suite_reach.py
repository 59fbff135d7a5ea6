"""Large boards whose winners are sought by strategies, each once, in 16 GiB."""

import tempfile
from pathlib import Path

from measure import gameproof, table

# Each question, with the seconds after which it is stopped.
CASES = [
    ("winner domineering(7,9)", 270),
    ("winner domineering(9,9)", 420),
    ("winner clobber(4,7)", 200),
    ("winner clobber(5,6)", 780),
    ("winner nogo(1,30)", 200),
    ("eval cram(5,9)", 270),
    ("eval cram(6,7)", 780),
]


def row(question: str, seconds: int, certificate: Path) -> list[str]:
    try:
        ran = gameproof(*question.split(), f"--timeout={seconds}", "--max-memory=16G", f"--cert={certificate}", runs=1)
    except SystemExit:
        return [f"`{question}`", "Stopped", str(seconds), "", ""]
    found = ran.answer()["value" if question.startswith("eval") else "outcome"]
    figures = [f"{ran.seconds:.0f}", f"{ran.mebibytes / 1024:.1f}", f"{certificate.stat().st_size / 1e6:.0f}"]
    return [f"`{question}`", found, *figures]


def run() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(question, seconds, Path(folder, "strategy.jsonl")) for question, seconds in CASES]
    table("Large boards", ["Question", "Answer", "Seconds", "Peak GiB", "Certificate MB"], rows)
    return [f"{question}: {seconds} s" for question, answer, seconds, *_ in rows if answer == "Stopped"]
