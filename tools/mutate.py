#!/usr/bin/env python3
"""Makes mechanical changes to the core's source, and counts how many the smoke tests notice.

Each mutant is one changed line. The sample depends on the text of the lines and not on their
places, so an edit elsewhere leaves it as it was. See docs/evidence.md.
"""

import argparse
import hashlib
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
CORE = TOP / "impl/internal"
VERDICTS = TOP / "seeds/mutants.txt"
CORPUS = TOP / "seeds/core.corpus"
# What turns bytes into a state, a snapshot or a log. invariants.cc is itself a check.
FOLDERS = ("control", "parser", "screen", "snapshot", "snapshot_log", "store", "unicode")
LEFT_OUT = ("_test.cc", "_main.cc", "invariants.cc")
LEAST_SCORE = 0.9  # What mutants that were not tuned on have reached.
QUICK_CASES = 2500  # Of grid's 25,000. Those that are known to be harmless get no more.
TABLE_COMMANDS = """c++ -std=c++20 -w -I"$1" -I"$1/impl/include" -o "$2.run" "$2" \\
  "$1/impl/internal/unicode/width_table_main.cc" $(pkg-config --cflags --libs libutf8proc) &&
  "$2.run" "$2.table" && cat "$2.table" >>"$2\""""

COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
COMPARISON = re.compile(r"(?<= )(?:[<>]=?|[=!]=)(?= )")
CONSTANT = re.compile(r"(?<![\w.'])(?:0x[0-9A-F]+|[1-9]\d*|0)(?![\w.'])")
NOT_CODE = re.compile(r"""//.*|/\*.*?\*/|"(?:\\.|[^"\\])*"|(?<!\d)'(?:\\.|[^'\\])+'""")
# A call, an assignment, an increment, or an `if` or `for` with its body on the same line.
STATEMENT = re.compile(r" +(?:(?:if|for) \(|\+\+|--|[\w.:>\[\]*-]+(?:\(| [-+|&]?= )).*; *")


@dataclass(frozen=True)
class Mutant:
    path: Path
    number: int
    before: str
    after: str
    repeat: int  # How many earlier lines of the file have the same text.

    @property
    def name(self) -> str:
        text = f"{self.path.name} {self.repeat} {self.before.split()} {self.after.split()}"
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    def source(self) -> str:
        lines = self.path.read_text(encoding="utf-8").splitlines()
        lines[self.number - 1] = self.after
        return "\n".join(lines) + "\n"

    def __str__(self) -> str:
        place = f"{self.path.relative_to(TOP)}:{self.number}"
        return f"{place}\n    - {self.before.strip()}\n    + {self.after.strip()}"


def changes_of(line: str, starts_statement: bool) -> Iterator[str]:
    code = NOT_CODE.sub(lambda match: " " * len(match[0]), line)
    if code.lstrip().startswith(("#", "static_assert")):
        return
    for match in COMPARISON.finditer(code):
        yield line[: match.start()] + COMPARISONS[match[0]] + line[match.end() :]
    for match in CONSTANT.finditer(code):
        yield line[: match.start()] + str(int(match[0], 0) + 1) + line[match.end() :]
    if starts_statement and STATEMENT.fullmatch(code):
        yield ";"


def mutants_of(path: Path) -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    previous = ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        for after in changes_of(line, previous.endswith((";", "{", "}", ":"))):
            yield Mutant(path, number, line, after, seen[line.strip()])
        seen[line.strip()] += 1
        previous = NOT_CODE.sub("", line).strip() or previous


def all_mutants() -> list[Mutant]:
    paths = [path for folder in FOLDERS for path in (CORE / folder).glob("*.cc")]
    mutants = [
        one for path in paths if not path.name.endswith(LEFT_OUT) for one in mutants_of(path)
    ]
    return sorted(mutants, key=lambda mutant: mutant.name)


def harmless_mutants() -> set[str]:
    rows = [line.split() for line in VERDICTS.read_text(encoding="utf-8").splitlines()]
    return {row[0] for row in rows if row[1:2] == ["same"]}


@cache
def build_commands(build: Path) -> str:
    """Those that compile and link a mutant. Asking Ninja each time would cost as much again."""
    ninja = ["ninja", "-C", str(build), "-t", "commands", "fault_mutant"]
    lines = subprocess.run(ninja, capture_output=True, text=True, check=True).stdout.splitlines()
    return " && ".join(line for line in lines if "mutant.cc.o" in line)


def screen(source: str, build: Path, quick: bool) -> str | None:
    """What `gridcheck faults --screen` says of a core with this file; None if it does not build."""
    copy = build / "mutant/impl/mutant.cc"
    copy.write_text(source, encoding="utf-8")
    # The table of widths is made from this file when the core is built.
    table = TABLE_COMMANDS if "int Width(char32_t" in source else ":"
    make = ["sh", "-c", f"{table} && {build_commands(build)}", "sh", str(TOP), str(copy)]
    if subprocess.run(make, cwd=build, capture_output=True, check=False).returncode != 0:
        return None
    command = [str(build / "bin/gridcheck"), "faults", "--screen", "mutant"]
    command += ["--corpus", str(CORPUS), "--cases", str(QUICK_CASES if quick else 0)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode < 0:
        return "it crashes as it is opened"
    if run.returncode not in (0, 2):
        return f"no verdict: {run.stderr.strip() or run.returncode}"
    return run.stdout.partition(": ")[2].strip()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only these mutants")
    parser.add_argument("--count", type=int, default=300, help="how many that build (default 300)")
    parser.add_argument("--skip", type=int, default=0, help="leave out so many first mutants")
    parser.add_argument("--quick", action="store_true", help="a tenth of the smoke budget for all")
    parser.add_argument("--build", type=Path, default=TOP / "build", help="the build folder")
    options = parser.parse_args()
    mutants = [one for one in all_mutants() if not options.names or one.name in options.names]
    if unknown := set(options.names) - {mutant.name for mutant in mutants}:
        parser.error(f"no mutant is named {', '.join(sorted(unknown))}")
    (options.build / "mutant/impl/mutant.cc").write_text("", encoding="utf-8")
    make = ["cmake", "--build", str(options.build), "--target", "gridcheck", "fault_mutant"]
    subprocess.run(make, stdout=sys.stderr, check=True)
    if (control := screen("", options.build, quick=True)) != "survives":
        sys.exit(
            f"the unchanged core must build and survive, but: {control or 'it does not build'}"
        )

    harmless = harmless_mutants()
    counts: Counter[str] = Counter()
    for mutant in mutants[options.skip :]:
        if counts.total() >= options.count:
            break
        result = screen(mutant.source(), options.build, options.quick or mutant.name in harmless)
        if result is None:
            continue
        if result == "survives":
            outcome = "harmless" if mutant.name in harmless else "missed"
        else:
            outcome = "unjudged" if result.startswith("no verdict") else "convicted"
        if outcome == "convicted" and mutant.name in harmless:
            sys.exit(f"{VERDICTS.name} says that {mutant.name} changes nothing, but: {result}")
        counts[outcome] += 1
        detail = result if outcome == "convicted" else f"{result}: {mutant}"
        print(f"{mutant.name} {outcome}, {detail}", flush=True)

    harmful = counts.total() - counts["harmless"]
    score = counts["convicted"] / max(harmful, 1)
    print(
        f"{counts.total()} mutants, of which {counts['harmless']} change no behaviour. "
        f"{counts['convicted']} of the other {harmful} are convicted: {score:.1%}."
    )
    return 0 if score >= LEAST_SCORE else 2


if __name__ == "__main__":
    sys.exit(main())
