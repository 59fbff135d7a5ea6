"""From a certificate to its verdict."""

from collections.abc import Callable
from typing import BinaryIO

from .budget import Budget
from .container import FRAME_TAGS, Body, Reader
from .faults import Fault, Unknown
from .hashes import Proved, claim_hash, result_hash
from .impartial import kinds as impartial
from .relations import kinds as relations
from .short import kinds as short
from .splythoff import kinds as splythoff

THEORIES = [short, relations, splythoff, impartial]
KINDS: dict[str, Callable[[Reader, Budget], Proved]] = {
    name: kind for theory in THEORIES for name, kind in theory.KINDS.items()
}
TAGS = FRAME_TAGS.union(*(theory.TAGS for theory in THEORIES))


def check(stream: BinaryIO, budget: Budget | None = None) -> Body:
    """The verdict on an uncompressed certificate, with the fields of `gameproof-check --json` but `file`."""
    budget = budget or Budget()
    reader = Reader(stream, budget)
    try:
        kind = reader.header()
        if kind not in KINDS:
            raise Unknown("kind", kind)
        reader.tags = TAGS
        proved = KINDS[kind](reader, budget)
        reader.end()
    except Fault as fault:
        return refusal(fault, fault.line or reader.line)
    return proved.facts | {
        "verdict": "accepted",
        "checked": True,
        "checker": "gameproof-second",
        "kind": kind,
        "claim": proved.claim,
        "result": proved.result,
        "claim_hash": claim_hash(kind, proved),
        "result_hash": result_hash(kind, proved),
        "statement": proved.statement,
        "theorems": sorted(proved.theorems),
    }


def refusal(fault: Fault, line: int | None) -> Body:
    message = str(fault) if line is None else f"line {line}: {fault}"
    empty = dict.fromkeys(["checker", "kind", "claim", "result", "claim_hash", "result_hash", "statement", "theorems"])
    return empty | {
        "verdict": fault.verdict,
        "checked": False,
        "error": {"line": line, "message": message, **fault.fields},
    }
