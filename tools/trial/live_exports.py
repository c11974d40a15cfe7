#!/usr/bin/python3
"""Exports each finding of a live terminal as a shell script, and runs that in the terminal.

gridcheck only starts the terminal, on a private display. The script runs before the agent does.
docs/findings.md has the figures.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from cores import TOP

GRIDCHECK = str(TOP / "build" / "bin" / "gridcheck")

# gridcheck also surveys a terminal of another size. A window takes time to get its own.
WRAPPER = """#!/bin/sh
if [ "$SIZE" = {size} ] && mkdir {folder}/started 2>/dev/null; then
  sleep 1
  sh {folder}/test.sh >/dev/null
  echo $? >{folder}/status
fi
exec "$AGENT"
"""
OUTCOMES = {"0": "passes", "1": "fails", "77": "says what to look for", "": "ends the terminal"}


def run_exported(subject: str, seed: Path) -> str:
    lines = (TOP / "seeds" / "subjects" / f"{subject}.subject").read_text().splitlines()
    size = next(line[5:] for line in seed.read_text().splitlines() if line.startswith("size "))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export = [GRIDCHECK, "export", str(seed), "--subject", subject, "--as", "sh"]
        subprocess.run([*export, "--out", folder / "test.sh"], check=True, capture_output=True)
        wrapper = folder / "wrapper"
        wrapper.write_text(WRAPPER.format(size=size, folder=folder))
        wrapper.chmod(0o755)
        start = next(line for line in lines if line.startswith("terminal "))
        command = start.removeprefix("terminal ").replace("${agent}", str(wrapper))
        kept = [line for line in lines if line.startswith(("gridcheck-", "display ", "dump "))]
        kept.insert(1, f"terminal env AGENT=${{agent}} SIZE=${{cols}}x${{rows}} {command}")
        (folder / "a.subject").write_text("\n".join(kept))
        (folder / "a.seed").write_text(f"gridcheck-seed 1\nsize {size}\ncr\n")
        replay = [GRIDCHECK, "replay", "--quiet", "a.seed", "--subject", "a.subject"]
        subprocess.run(replay, cwd=folder, capture_output=True, check=False)
        if not (folder / "started").exists():
            return "did not start"
        status = folder / "status"
        return OUTCOMES.get(status.read_text().strip() if status.exists() else "", "broke")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subjects", nargs="+", help="live terminals that are installed")
    for subject in parser.parse_args().subjects:
        counts: Counter[str] = Counter()
        for seed in sorted((TOP / "seeds" / "findings" / subject).glob("*.seed")):
            outcome = run_exported(subject, seed)
            counts[outcome] += 1
            print(f"{subject}/{seed.stem}: {outcome}", flush=True)
        print(f"{subject}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
