"""The command line, which follows that of gameproof-check."""

import argparse
import json
import os
import re
import sys

from .budget import DEFAULT_MEMORY, DEFAULT_STEPS, Budget
from .container import Body
from .faults import Fault, Rejected
from .kinds import check, refusal


def main() -> int:
    options = _parser().parse_intermixed_args()
    statuses = []
    try:
        for file in options.files:
            verdict = _check_file(file, Budget(options.max_steps, options.max_memory, options.timeout))
            if verdict["checked"] and options.expect not in (None, verdict["result_hash"]):
                wrong = Rejected("expect", f"the result hash is {verdict['result_hash']}, not {options.expect}")
                verdict = refusal(wrong, None)
            verdict["file"] = os.fsencode(file).decode(errors="replace")
            text = json.dumps(verdict, sort_keys=True, separators=(",", ":")) if options.json else _in_words(verdict)
            sys.stdout.buffer.write(text.encode() + b"\n")
            sys.stdout.buffer.flush()
            statuses.append(_status(verdict))
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        print(f"error: cannot write the verdict: {error.strerror}", file=sys.stderr)
        # Python would otherwise flush once more on its way out, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    return 1 if 1 in statuses else max(statuses)


def _check_file(file: str, budget: Budget) -> Body:
    try:
        with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
            return check(stream, budget)
    except OSError as error:
        return refusal(Fault("gave-up", str(error.strerror), kind="io"), None)
    except MemoryError:
        return refusal(Fault("gave-up", "the machine ran out of memory", kind="limit", resource="memory_bytes"), None)


def _status(verdict: Body) -> int:
    return 0 if verdict["checked"] else {"rejected": 1, "io": 2}.get(verdict["error"]["kind"], 3)


def _in_words(verdict: Body) -> str:
    if not verdict["checked"]:
        return f"{verdict['file']}: {verdict['verdict']}: {verdict['error']['message']}"
    return (
        f"{verdict['file']}: accepted\n{verdict['statement']}\n"
        f"checker      {verdict['checker']}\n"
        f"theorems     {', '.join(verdict['theorems']) or 'none'}\n"
        f"claim hash   {verdict['claim_hash']}\nresult hash  {verdict['result_hash']}"
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gameproof-second",
        description="Check certificates from the definitions, and say what they prove",
        epilog="Pipe a compressed certificate in: zstd -dc FILE | gameproof-second -",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="uncompressed certificates; - is standard input")
    add("--json", action="store_true", help="print one JSON object for each file")
    add("--expect", metavar="HASH", type=_digest, help="reject a certificate whose result hash is another")
    add("--max-memory", metavar="SIZE", type=_size, default=DEFAULT_MEMORY, help="give up past this much memory (1G)")
    add("--max-steps", metavar="N", type=_size, default=DEFAULT_STEPS, help="give up past this many steps (10^8)")
    add("--timeout", metavar="SECONDS", type=_seconds, help="give up on a file after this long")
    add("--threads", metavar="N", type=_size, help="has no effect: one thread is used")
    return parser


def _digest(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise argparse.ArgumentTypeError("expected a SHA-256 digest of 64 hex digits")
    return text.strip().lower()


def _size(text: str) -> int:
    size = re.fullmatch(r"([0-9]{1,20}) ?(?:([KMG])(?:I?B)?)?", text.strip().upper())
    if size is None:
        raise argparse.ArgumentTypeError("expected a whole number, which may end in K, M or G")
    return int(size[1]) << 10 * " KMG".index(size[2] or " ")


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]*)?|\.[0-9]+", text.strip()):
        raise argparse.ArgumentTypeError("expected a number of seconds")
    return float(text)
