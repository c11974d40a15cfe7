#!/usr/bin/env python3
"""Run clang-tidy on every C++ file of the project, or on the units that hold the named files.

Most of clang-tidy's time goes into headers, so it is given the `lint` preset's unity files.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
# The static analyzer looks into included source files only if their includer's path has this word.
BUILD = TOP / "build" / "UnifiedSource"
SHALLOW = ["-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=20000"]
# For the files that other builds compile: adapters, fuzz targets and the consumer.
LOOSE_FLAGS = ["-std=c++20", '-DLIBVTERM_VERSION=""', '-DGRIDCHECK_SEEDS=""', f"-I{TOP}"]
LOOSE_FLAGS += [f"-I{folder}" for folder in TOP.glob("*/include")]


def output_of(*argv: str) -> str:
    return subprocess.run(argv, cwd=TOP, check=True, stdout=subprocess.PIPE, text=True).stdout


def sources_in(unit: Path) -> set[Path]:
    if not unit.name.startswith("unity_"):
        return {unit}
    return {Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())}


def plan(wanted: set[Path]) -> list[list[str]]:
    """Give clang-tidy's arguments for each run, the longest runs first."""
    database = json.loads((BUILD / "compile_commands.json").read_text())
    units = {Path(entry["file"]): sources_in(Path(entry["file"])) for entry in database}
    runs = []
    for unit, sources in sorted(units.items(), key=lambda item: -len(item[1])):
        if not sources & wanted:
            continue
        # The analyzer spends its time on a test in the expansions of GoogleTest's macros.
        is_test = all(source.stem.endswith("_test") for source in sources)
        runs.append([f"-p={BUILD}", *(["--checks=-clang-analyzer-*"] * is_test), str(unit)])
        wanted = wanted - sources
    return runs + [[str(source), "--", *LOOSE_FLAGS] for source in sorted(wanted)]


def passes(arguments: list[str]) -> bool:
    extra = [f"--extra-arg={flag}" for flag in SHALLOW]
    argv = ["clang-tidy", "--quiet", f"--config-file={TOP / '.clang-tidy'}", *extra, *arguments]
    result = subprocess.run(argv, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    listed = output_of("git", "ls-files", "--cached", "--others", "--exclude-standard", "*.cc")
    wanted = {Path(name).resolve() for name in sys.argv[1:]}
    wanted = wanted or {TOP / name for name in listed.splitlines() if (TOP / name).exists()}
    output_of("cmake", "--preset", "lint")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, plan(wanted)))
    print(f"clang-tidy: {len(wanted)} files in {len(results)} units, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
