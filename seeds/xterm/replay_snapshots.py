#!/usr/bin/env python3
"""Replay the core's snapshots of recorded cases into the real xterm, and count the exact ones.

Usage: replay_snapshots.py GRIDCHECK < cases.jsonl

A snapshot is exact if xterm ends in the state that it recorded for the case's own input. The exit
status is 1 unless all are.
"""

import json
import subprocess
import sys
from typing import Any

Record = dict[str, Any]

FIELDS = ("screen", "history", "cursor", "pending_wrap", "margins", "origin_mode")


def replay(gridcheck: str, case: Record) -> Record:
    size = ["--cols", str(case["cols"]), "--rows", str(case["rows"])]
    command = [gridcheck, "snapshot", "--erase-as-xterm", *size]
    snapshot = subprocess.check_output(command, input=case["input"].encode())
    render = [gridcheck, "render", "--subject", "xterm", "--format", "json", *size]
    return dict(json.loads(subprocess.check_output(render, input=snapshot)))


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = [json.loads(line) for line in sys.stdin.buffer if line.strip()]
    exact = 0
    for case in cases:
        replayed = replay(sys.argv[1], case)
        differing = [field for field in FIELDS if case[field] != replayed[field]]
        if differing:
            print(f"{case['name']}: {', '.join(differing)}")
        exact += not differing
    print(f"{exact} of {len(cases)} snapshots gave the original's state")
    return 0 if cases and exact == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
