"""Runs the workflows under real Snakemake: python3 tests/workflow.py GAMEPROOF SNAKEMAKE [--slurm [OPTION ...]]

Snakemake needs snakemake-executor-plugin-slurm beside it. With --slurm the workflow runs on the Slurm cluster of
this machine, with any further options of Snakemake; the working folder must then be one that the nodes share.
"""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

BOARD = ["domineering", "3", "3"]
SHARDS = "shards/domineering-3-3-in-3"

# Stands in for gameproof and logs each job. Once, it lets shard 2 meet the fate in the file `fate`, after cutting the
# certificate short as a lost node might.
WRAPPER = """#!/bin/sh
job=$(echo "$*" | sed -e 's|.*--shard \\([0-9]*\\)/.*|\\1|' -e 's|^census merge.*|merge|')
echo "$job" >> jobs
{gameproof} "$@" || exit
if [ "$job" = 2 ] && [ -e fate ]; then
    head -c 40 {shards}/2.jsonl.zst > cut && mv cut {shards}/2.jsonl.zst
    mv fate met
    . ./met
fi
"""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise SystemExit(f"failed: {message}")


def ask(*command: str | Path) -> Any:
    return json.loads(subprocess.run([*command, "--json"], capture_output=True, check=True).stdout)


class Workflow:
    """A fresh workflow of three shards, whose program has a name that needs quoting."""

    def __init__(self, gameproof: str, snakemake: str, folder: Path, fate: str | None, check_merge: bool = True):
        self.gameproof, self.snakemake, self.folder = gameproof, snakemake, folder
        job = ["--threads", "1", "--memory", "256M", "--minutes", "5"]
        ask(gameproof, "census", "workflow", *BOARD, "--shards", "3", "--folder", folder, *job)
        wrapper = folder / "it's {a} program"
        wrapper.write_text(WRAPPER.format(gameproof=shlex.quote(gameproof), shards=SHARDS))
        wrapper.chmod(0o755)
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(
            json.dumps(config | {"gameproof": str(wrapper), "check_merge": check_merge})
        )
        if fate:
            (folder / "fate").write_text(fate)

    def run(self, *options: str, succeeds: bool = True) -> list[str]:
        """Runs Snakemake, and returns the jobs that it started."""
        jobs = self.folder / "jobs"
        jobs.write_text("")
        command = [self.snakemake, *options]
        ran = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=280, check=False)
        require((ran.returncode == 0) == succeeds, f"{command} gave {ran.returncode}:\n{ran.stdout}{ran.stderr}")
        return sorted(jobs.read_text().split())

    def answer(self) -> Any:
        return json.loads((self.folder / "census.json").read_text())

    def require_the_whole_census(self) -> None:
        whole = ask(self.gameproof, "census", *BOARD)["result_hash"]
        require(self.answer()["result_hash"] == whole, "the merged hash is not that of the whole census")
        ask(self.gameproof, "check", "--expect", whole, self.folder / "census.jsonl.zst")


def killed_shard(workflow: Workflow) -> None:
    jobs = workflow.run("--cores", "1", "--keep-going", succeeds=False)
    require(jobs == ["1", "2", "3"], f"with a killed shard, the jobs were {jobs}")
    require(not (workflow.folder / "census.json").exists(), "there is an answer without shard 2")
    jobs = workflow.run("--cores", "1")
    require(jobs == ["2", "merge"], f"the resumed run had the jobs {jobs}")
    workflow.require_the_whole_census()
    workflow.run("--profile", "profiles/slurm", "--dry-run")


def killed_run(workflow: Workflow) -> None:
    command = [workflow.snakemake, "--cores", "1"]
    with subprocess.Popen(command, cwd=workflow.folder, start_new_session=True, stderr=subprocess.DEVNULL) as first:
        deadline = time.monotonic() + 200
        while not (workflow.folder / "met").exists() and time.monotonic() < deadline:
            require(first.poll() is None, "Snakemake ended before shard 2")
            time.sleep(0.05)
        os.killpg(first.pid, signal.SIGKILL)
    done = set((workflow.folder / "jobs").read_text().split()) - {"2"}
    require((workflow.folder / SHARDS / "2.jsonl.zst").stat().st_size == 40, "no damaged shard was left")
    workflow.run("--unlock")
    jobs = workflow.run("--cores", "1", "--rerun-incomplete")
    require(set(jobs) == {"1", "2", "3", "merge"} - done, f"after {done}, the resumed run had the jobs {jobs}")
    workflow.require_the_whole_census()


def unchecked_merge(workflow: Workflow) -> None:
    workflow.run("--cores", "1")
    answer = workflow.answer()
    require((answer["checked"], answer["positions"]) == (False, 512), f"the unchecked merge gave {answer}")


def lemmas(gameproof: str, snakemake: str, folder: Path) -> None:
    """The second player wins this sum, so its lemmas take both rounds. Its text needs quoting."""
    folder.mkdir()
    (folder / "my.rules").write_text(
        "game mine on grid\nleft 'xo' -> '.x' in 4 directions\nright 'ox' -> '.o' in 4 directions\n"
    )
    question: list[str | Path] = ["-mine('xoxo|oxox|xoxo') + {-1|1}", "--first", "left", "--rules", folder / "my.rules"]
    ask(gameproof, "winner", "workflow", *question, "--folder", folder, "--threads", "1", "--memory", "256M")
    ran = subprocess.run(
        [snakemake, "--cores", "2"], cwd=folder, capture_output=True, text=True, timeout=280, check=False
    )
    require(ran.returncode == 0, f"the workflow of winner failed:\n{ran.stderr}")
    rounds = [json.loads(file.read_text())["lemmas"] for file in folder.glob("lemmas/*/round-*.json")]
    require(len(rounds) == 2 and all(rounds), f"the rounds were {rounds}")
    ask(gameproof, "check", "--expect", ask(gameproof, "winner", *question)["result_hash"], folder / "winner.jsonl.zst")


def on_slurm(workflow: Workflow, options: list[str]) -> None:
    jobs = workflow.run("--profile", "profiles/slurm", *options)
    require(jobs == ["1", "2", "2", "3", "merge"], f"on Slurm, the jobs were {jobs}")
    workflow.require_the_whole_census()


def main(gameproof: str, snakemake: str, *slurm: str) -> None:
    programs = [os.path.abspath(shutil.which(program) or program) for program in (gameproof, snakemake)]
    with tempfile.TemporaryDirectory(dir="." if slurm else None) as root:

        def fresh(name: str, fate: str | None, check_merge: bool = True) -> Workflow:
            return Workflow(programs[0], programs[1], Path(root, name).resolve(), fate, check_merge)

        if slurm:
            on_slurm(fresh("slurm", "kill -KILL $$"), list(slurm[1:]))
            print("on Slurm, a killed shard was tried again, and the merged hash is that of the whole census")
            return
        killed_shard(fresh("killed shard", "kill -KILL $$"))
        killed_run(fresh("killed run", "sleep 200"))
        unchecked_merge(fresh("unchecked", None, check_merge=False))
        lemmas(programs[0], programs[1], Path(root, "lemmas").resolve())
    print("after a killed shard and a killed run, Snakemake resumed, and each merged hash is that of the whole")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[3:4] not in ([], ["--slurm"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
