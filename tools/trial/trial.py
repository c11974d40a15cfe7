#!/usr/bin/python3
"""Takes real cores from a bare adapter to a baseline, and sees what that catches.

The exit status is 1 if a target is missed.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cores import CORES, HERE, TOP

SUBJECT = "core.subject"


@dataclass(frozen=True)
class Scale:
    baseline_flags: list[str]
    seeds: int
    least_clean: int
    cases: int
    least_judged: float


FULL = Scale([], seeds=10, least_clean=9, cases=1000, least_judged=0.85)
# Bounded by cases and not by time, so that it is the same on every machine. It learns from few
# cases and is measured on few, so its bars are lower.
SMALL = Scale(
    ["--cases", "1500", "--for", "30m"], seeds=5, least_clean=3, cases=200, least_judged=0.8
)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Trial:
    """Of one core."""

    def __init__(self, core: str, args: argparse.Namespace) -> None:
        self.core = core
        self.args = args
        self.scale = SMALL if args.small else FULL
        self.work: Path = args.work
        self.old = self.work / core / "old"
        self.clean_seed = 1
        self.misses: list[str] = []

    def gridcheck(self, folder: Path, *words: str | int | Path) -> tuple[int, str]:
        command = [self.args.gridcheck, *map(str, words)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout + done.stderr

    def campaign(self, folder: Path, out: str, *flags: str | int | Path) -> tuple[int, Any]:
        words = ("--subject", SUBJECT, "--cases", self.scale.cases, "--out", out)
        status, output = self.gridcheck(folder, "run", *words, *flags)
        (folder / f"{out}.log").write_text(output)
        manifest = folder / out / "manifest.json"
        return status, json.loads(manifest.read_text()) if manifest.exists() else {}

    def report(self, line: str, met: bool = True) -> None:
        print(f"{self.core}: {line}{'' if met else '  <- MISSED'}", flush=True)
        if not met:
            self.misses.append(f"{self.core}: {line}")

    def learn(self) -> None:
        self.old.mkdir(parents=True)
        CORES[self.core](self.old, self.work, None)
        began, cpu = time.monotonic(), cpu_seconds()
        words = ("--subject", "./adapter", "--out", SUBJECT, *self.scale.baseline_flags)
        status, output = self.gridcheck(self.old, "baseline", *words)
        print(output)
        if status != 0:
            sys.exit(f"{self.core}: baseline failed")
        seconds = time.monotonic() - began
        line = f"baseline took {seconds:.0f} s ({cpu_seconds() - cpu:.0f} s of CPU)"
        self.report(line, self.args.small or seconds <= 300)

    def run_unseen(self) -> None:
        seeds = range(1, self.scale.seeds + 1)
        runs = {seed: self.campaign(self.old, f"seed-{seed}", "--seed", seed) for seed in seeds}
        clean = [seed for seed, (status, _) in runs.items() if status == 0]
        self.clean_seed = clean[0] if clean else 1
        line = f"clean on {len(clean)} of {len(seeds)} unseen seeds of {self.scale.cases} cases"
        self.report(line, len(clean) >= self.scale.least_clean)
        judged, ops = (sum(run[key] for _, run in runs.values()) for key in ("ops_judged", "ops"))
        share = judged / ops
        self.report(f"{share:.1%} of the implemented ops judged", share >= self.scale.least_judged)

    def is_waived(self, op: str) -> bool:
        lines = [line.split(" if ")[0].split() for line in (self.old / SUBJECT).open()]
        return any(words[:1] == ["when"] and op in words for words in lines)

    def plant(self, file: str, change: dict[str, Any]) -> Path:
        def edit(source: Path) -> None:
            text = (source / file).read_text()
            at = text.index(change["from"], text.index(change["after"]))
            (source / file).write_text(text[:at] + change["to"] + text[at + len(change["from"]) :])

        folder: Path = self.work / self.core / change["name"]
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.old / "core.baseline", folder / "core.baseline")
        shutil.copy(self.old / SUBJECT, folder)
        CORES[self.core](folder, self.work, edit)
        return folder

    def shows_change(self, folder: Path, status: int, run: dict[str, Any]) -> bool:
        """Whether the run failed with a seed that fails, and not as it does on the old core."""

        def replay(where: Path, seed: Path) -> tuple[int, str]:
            return self.gridcheck(where, "replay", seed, "--subject", SUBJECT)

        for finding in run["findings"] if status == 2 else []:
            new = replay(folder, folder / finding["seed_path"])
            if new[0] == 2 and new != replay(self.old, folder / finding["seed_path"]):
                return True
        return False

    def try_base(self, folder: Path, change: dict[str, Any]) -> None:
        """Gates the changed core on the old one, both from their bare adapters."""
        words = ("--subject", "./adapter", "--base", self.old / "adapter", "--out", "base")
        flags = ("--cases", self.scale.cases, "--fail-fast")
        status, output = self.gridcheck(folder, "run", *words, *flags)
        (folder / "base.log").write_text(output)
        if change.get("uncovers"):  # The fault hid another, so some step goes from right to wrong.
            right = status == 2 and "fixed: " in output
        elif change.get("fix"):
            right = status == 0 and "fixed: " in output
        else:
            right = status == 2 and any(folder.glob("base/seeds/*.seed"))
        self.report(f"{change['name']} with --base: status {status}", right)

    def try_change(self, file: str, change: dict[str, Any]) -> bool:
        """Whether the run gives the right verdict."""
        folder = self.plant(file, change)
        self.try_base(folder, change)
        status, run = self.campaign(folder, "run", "--seed", self.clean_seed, "--fail-fast")
        if change.get("fix"):
            mended = status == 0 and any(note.startswith("mended") for note in run["notes"])
            self.report(f"fix {change['name']}: status {status}{', mended' * mended}", mended)
            return mended
        caught = self.shows_change(folder, status, run)
        ground = "waived" if self.is_waived(change["op"]) else "unwaived"
        self.report(f"{change['name']} ({ground} op): {'caught' if caught else 'not caught'}")
        return caught


def try_cores(args: argparse.Namespace) -> list[str]:
    table = tomllib.loads((HERE / "changes.toml").read_text())
    misses: list[str] = []
    catches: list[bool] = []
    for core in args.core or (["pyte"] if args.small else CORES):
        trial = Trial(core, args)
        if not (trial.old / SUBJECT).exists():
            trial.learn()
        trial.run_unseen()
        for change in table[core]["changes"]:
            right = trial.try_change(table[core]["file"], change)
            if not change.get("fix"):
                catches.append(right)
        misses += trial.misses
    line = f"{sum(catches)} of {len(catches)} regressions caught"
    print(line)
    return misses + [line] * (10 * sum(catches) < 9 * len(catches))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--core", action="append", choices=list(CORES), help="only this core")
    parser.add_argument("--small", action="store_true", help="pyte alone, on fewer cases")
    parser.add_argument("--gridcheck", type=Path, default=TOP / "build/bin/gridcheck")
    parser.add_argument("--work", type=Path, help="keep the files here, and reuse its baselines")
    args = parser.parse_args()
    args.gridcheck = args.gridcheck.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        args.work = (args.work or Path(scratch)).resolve()
        misses = try_cores(args)
    if misses:
        sys.exit("\n  ".join(["missed:", *misses]))


if __name__ == "__main__":
    main()
