#!/usr/bin/python3
"""Takes real cores from a bare adapter to a gate, plants changes, and sees what the gate says.

The exit status is 1 if a verdict is wrong.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any

from cores import CORES, HERE, TOP

SUBJECT = "core.subject"
# So many unseen base seeds, and every n-th change.
FULL, SMALL = (20, 1), (3, 4)


class Trial:
    """Of one core."""

    def __init__(self, core: str, program: Path, work: Path) -> None:
        self.core = core
        self.program = program
        self.work = work
        self.old = work / core / "old"
        self.misses: list[str] = []

    def gridcheck(self, folder: Path, *words: str | int | Path) -> tuple[int, str, float]:
        """The status, the output and the seconds that it took."""
        began = time.monotonic()
        command = [str(word) for word in (self.program, *words)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout + done.stderr, time.monotonic() - began

    def report(self, line: str, met: bool) -> None:
        print(f"{self.core}: {line}{'' if met else '  <- MISSED'}", flush=True)
        if not met:
            self.misses.append(f"{self.core}: {line}")

    def record(self) -> None:
        self.old.mkdir(parents=True)
        CORES[self.core](self.old, self.work, None)
        words = ("baseline", "--subject", "./adapter", "--out", SUBJECT)
        status, output, seconds = self.gridcheck(self.old, *words)
        if status != 0:
            sys.exit(f"{output}\n{self.core}: baseline failed")
        print(f"{self.core}: baseline took {seconds:.0f} s")

    def gate_unchanged(self, seeds: int) -> None:
        runs = [
            self.gridcheck(self.old, "run", "--subject", SUBJECT, "--seed", seed, "--out", "run")
            for seed in range(1, seeds + 1)
        ]
        clean = sum(status == 0 for status, _, _ in runs)
        slowest = max(seconds for _, _, seconds in runs)
        line = f"clean on {clean} of {seeds} seeds, in {slowest:.0f} s at most"
        self.report(line, clean == seeds)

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

    def shows_change(self, folder: Path, seed: Path) -> bool:
        """Whether the seed fails, and not as it does on the old core."""
        new, old = (
            self.gridcheck(where, "replay", seed, "--subject", SUBJECT)[:2]
            for where in (folder, self.old)
        )
        return new[0] == 2 and new != old

    def try_change(self, file: str, change: dict[str, Any]) -> None:
        folder = self.plant(file, change)
        gates: dict[str, list[str | Path]] = {
            "record": ["--subject", SUBJECT],
            "base": ["--subject", "./adapter", "--base", self.old / "adapter"],
        }
        for gate, words in gates.items():
            flags = ["--out", gate] + ([] if change.get("fix") else ["--fail-fast"])
            status, output, seconds = self.gridcheck(folder, "run", *words, *flags)
            (folder / f"{gate}.log").write_text(output)
            if change.get("fix"):
                right = status == 0 and "fixed: " in output
            else:
                seeds = folder.glob(f"{gate}/seeds/*.seed")
                right = status == 2 and any(self.shows_change(folder, seed) for seed in seeds)
            self.report(f"{change['name']}, by the {gate}: status {status}, {seconds:.0f} s", right)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--core", action="append", choices=list(CORES), help="only this core")
    parser.add_argument("--small", action="store_true", help="pyte alone, on some of its changes")
    parser.add_argument("--gridcheck", type=Path, default=TOP / "build/bin/gridcheck")
    parser.add_argument("--work", type=Path, help="keep the files here, and reuse its baselines")
    args = parser.parse_args()
    table = tomllib.loads((HERE / "changes.toml").read_text())
    seeds, stride = SMALL if args.small else FULL
    misses: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for core in args.core or (["pyte"] if args.small else CORES):
            trial = Trial(core, args.gridcheck.resolve(), (args.work or Path(scratch)).resolve())
            if not (trial.old / SUBJECT).exists():
                trial.record()
            trial.gate_unchanged(seeds)
            for change in table[core]["changes"][::-stride]:  # From the end, where the fix is.
                trial.try_change(table[core]["file"], change)
            misses += trial.misses
    if misses:
        sys.exit("\n  ".join(["missed:", *misses]))


if __name__ == "__main__":
    main()
