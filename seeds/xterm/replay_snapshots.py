#!/usr/bin/env python3
"""Replay the core's snapshots of recorded cases into the real xterm, and count the exact ones.

Usage: replay_snapshots.py GRIDCHECK < cases.jsonl

A snapshot is exact if xterm ends in the state that it recorded for the case's own input. The exit
status is 1 unless all are.
"""

import json
import pathlib
import subprocess
import sys
from typing import Any

Record = dict[str, Any]

RECORDER = pathlib.Path(__file__).with_name("ask_xterm.py")
FIELDS = ("screen", "history", "cursor", "pending_wrap", "margins", "origin_mode")


def output_of(argv: list[str], text: str) -> str:
    return subprocess.check_output(argv, input=text.encode()).decode()


def with_snapshot(gridcheck: str, case: Record) -> Record:
    size = ["--cols", str(case["cols"]), "--rows", str(case["rows"])]
    return case | {"input": output_of([gridcheck, "snapshot", *size], case["input"])}


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = [json.loads(line) for line in sys.stdin.buffer if line.strip()]
    requests = "".join(json.dumps(with_snapshot(sys.argv[1], case)) + "\n" for case in cases)
    replies = output_of([str(RECORDER)], requests).split("\n")[:-1]
    exact = 0
    for case, replayed in zip(cases, map(json.loads, replies), strict=True):
        differing = [field for field in FIELDS if case[field] != replayed[field]]
        if differing:
            print(f"{case['name']}: {', '.join(differing)}")
        exact += not differing
    print(f"{exact} of {len(cases)} snapshots gave the original's state")
    return 0 if cases and exact == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
