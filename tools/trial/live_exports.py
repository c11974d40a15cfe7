#!/usr/bin/python3
"""Exports each crash, broken invariant and lone fault as a script, and runs that in its terminal.

gridcheck only starts the terminal, on a private display. The script runs before the agent does.
Its `screen_text` is filled in with the terminal's own dump.
"""

import argparse
import re
import subprocess
import sys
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
exec "$REAL_AGENT"
"""
# gridcheck holds both FIFOs open, but does not use them until the agent runs. So a dump has no end,
# and is read for a while. Some hold NULs, U+FFFF or sequences beside the text.
READ_DUMP = r"""timeout --foreground 2 cat "$DUMP" | tr -d '\000\014\015' |
    sed 's/\xef\xbf\xbf//g; s/\x1b\(#5\|[[][0-9;]*m\)//g'"""
ASK_AND_READ = f'row=$(cursor); echo $((${{row%;*}} - 1)) >"$ASK"; {READ_DUMP}'
PRINT_AND_READ = f"{{ {READ_DUMP}; }} >/dev/null; send '\\033[i'; {READ_DUMP}"
SCREEN_TEXT = {
    "ask": ASK_AND_READ,
    "joined": ASK_AND_READ,
    "print": PRINT_AND_READ,
    "xterm": PRINT_AND_READ,
    "kitty": "kitty @ get-text <&3",
    "tmux": "tmux capture-pane -p",
}
# The subject tmux has an adapter, but it is a whole terminal too.
WHOLE_TMUX = """gridcheck-subject 1
terminal tmux -u -f /dev/null start ";" set -g status off ";" new ${agent}
display pty"""
# Its script must pass in every terminal, or else a failure of the others says nothing.
CONTROL = 'gridcheck-seed 1\nsize 10x5\nprint "ab"\nlf\nprint "c"\n'
OUTCOMES = {"0": "passes", "1": "fails", "77": "says what to look for", "": "ends the terminal"}


def run_exported(subject: str, seed: Path) -> str:
    file = TOP / "seeds" / "subjects" / f"{subject}.subject"
    lines = (WHOLE_TMUX if subject == "tmux" else file.read_text()).splitlines()
    size = next(line[5:] for line in seed.read_text().splitlines() if line.startswith("size "))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export = [GRIDCHECK, "export", str(seed), "--subject", subject, "--as", "sh"]
        subprocess.run([*export, "--out", folder / "test.sh"], check=True, capture_output=True)
        dump = next((line[5:] for line in lines if line.startswith("dump ")), subject)
        script = (folder / "test.sh").read_text()
        if dump in SCREEN_TEXT:
            (folder / "test.sh").write_text(script.replace("return 1", SCREEN_TEXT[dump]))
        wrapper = folder / "wrapper"
        wrapper.write_text(WRAPPER.format(size=size, folder=folder))
        wrapper.chmod(0o755)
        start = next(line for line in lines if line.startswith("terminal "))
        command = start.removeprefix("terminal ").replace("${agent}", str(wrapper))
        kept = [line for line in lines if line.startswith(("gridcheck-", "display ", "dump "))]
        variables = "REAL_AGENT=${agent} SIZE=${cols}x${rows} ASK=${ask} DUMP=${dump}"
        kept.insert(1, f"terminal env {variables} {command}")
        (folder / "a.subject").write_text("\n".join([*kept, f"sizes {size}"]))
        (folder / "a.seed").write_text(f"gridcheck-seed 1\nsize {size}\ncr\n")
        replay = [GRIDCHECK, "replay", "--quiet", "a.seed", "--subject", "a.subject"]
        subprocess.run(replay, cwd=folder, capture_output=True, check=False)
        if not (folder / "started").exists():
            return "did not start"
        status = folder / "status"
        return OUTCOMES.get(status.read_text().strip() if status.exists() else "", "broke")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subjects", nargs="+", help="live terminals that are installed, or tmux")
    for subject in parser.parse_args().subjects:
        with tempfile.NamedTemporaryFile("w", suffix=".seed") as control:
            print(CONTROL, file=control, flush=True)
            if (outcome := run_exported(subject, Path(control.name))) != "passes":
                sys.exit(f"{subject}: a script that shows no fault {outcome}")
        counts: Counter[str] = Counter()
        for seed in sorted((TOP / "seeds" / "findings" / subject).glob("*.seed")):
            if not re.search("^# class: (crash|broken|lone)", seed.read_text(), re.MULTILINE):
                continue
            outcome = run_exported(subject, seed)
            counts[outcome] += 1
            print(f"{subject}/{seed.stem}: {outcome}", flush=True)
        print(f"{subject}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
