#!/usr/bin/python3
"""Fills in each kind of exported test for a real terminal, and runs it with its own runner.

Each must pass on a seed that the terminal gets right, and fail on one that it gets wrong.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cores import HERE, TOP

GRIDCHECK = TOP / "build" / "bin" / "gridcheck"
RIGHT = 'size 6x3\nprint "a\\"\\\\?$"\ncr\nlf\nprint "\\u{e9}"\nresize 7x3\n'

PYTE = """import pyte
    screen = pyte.Screen(cols, rows)
    stream = pyte.ByteStream(screen)
    for step in steps:
        stream.feed(step) if isinstance(step, bytes) else screen.resize(step[2], step[1])
    text = [row.rstrip() for row in screen.display]
    return {"screen": text, "cursor": [screen.cursor.y, screen.cursor.x]}"""

XTERM_JS = """const { Terminal } = require(process.env.XTERM_JS);
  const terminal = new Terminal({ cols, rows, allowProposedApi: true });
  for (const step of steps) {
    if (step.resize) terminal.resize(...step.resize);
    else await new Promise((done) => terminal.write(step, done));
  }
  const buffer = terminal.buffer.active;
  const line = (_, row) => buffer.getLine(buffer.baseY + row).translateToString().trimEnd();
  const cursor = [buffer.cursorY, Math.min(buffer.cursorX, terminal.cols - 1)];
  return { screen: Array.from({ length: terminal.rows }, line), cursor };"""

LIBVTERM = """VTerm* vterm = vterm_new(rows, cols);
  vterm_set_utf8(vterm, 1);
  VTermScreen* screen = vterm_obtain_screen(vterm);
  vterm_screen_reset(screen, 1);
  for (const Step& step : steps) {
    if (step.kind == Step::kResize) vterm_set_size(vterm, rows = step.rows, cols = step.cols);
    vterm_input_write(vterm, step.bytes.data(), step.bytes.size());
  }
  Result result;
  for (int row = 0; row < rows; ++row) {
    char text[256];
    const VTermRect cells = {row, row + 1, 0, cols};
    result.screen.emplace_back(text, vterm_screen_get_text(screen, text, sizeof text, cells));
  }
  VTermPos at;
  vterm_state_get_cursorpos(vterm_obtain_state(vterm), &at);
  result.cursor = {at.row, at.col};
  return result;"""

# tmux does not pass on a pane's exit status, so it goes through a file.
IN_TMUX = """tmux -u -S socket -f /dev/null new-session -d -x 6 -y 3 \
'sh {0}; echo $? >status; tmux wait-for -S done' \\; set status off \\; wait-for done
tmux -S socket kill-server 2>/dev/null; exit $(cat status)"""


@dataclass(frozen=True)
class Kind:
    name: str
    file: str
    blank: str  # A pattern for the line that the user replaces.
    filling: str
    command: str
    wrong: str
    right: str = RIGHT


KINDS = [
    Kind(
        "pytest",
        "test_seed.py",
        "raise NotImplementedError",
        PYTE,
        "/usr/bin/python3 -m pytest -q {0}",
        'size 6x3\nprint "ab"\nnel\n',
    ),
    Kind(
        "jest",
        "seed.test.js",
        r"throw new Error.*",
        XTERM_JS,
        f"XTERM_JS='{TOP}/build/adapters/node/node_modules/@xterm/headless' "
        f"'{HERE}/node_modules/.bin/jest' --config '{{{{}}}}' --rootDir . {{0}}",
        'size 4x3\nprint "abcd"\nel\n',
    ),
    Kind(
        "gtest",
        "seed_test.cc",
        r"throw std::logic_error.*",
        LIBVTERM,
        "c++ -include vterm.h {0} -lvterm -lgtest -lgtest_main -o test || exit 2; ./test",
        'size 6x3\nprint "ab"\nil\n',
    ),
    Kind(
        "sh",
        "seed.sh",
        "return 1",
        "tmux capture-pane -p",
        IN_TMUX,
        'size 6x3\nprint "abcdef"\nel\n',
        RIGHT.removesuffix("resize 7x3\n"),
    ),
]


def run_export(kind: Kind, steps: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "a.seed").write_text("gridcheck-seed 1\n" + steps)
        export = [str(GRIDCHECK), "export", "a.seed", "--as", kind.name]
        text = subprocess.check_output(export, cwd=folder, text=True)
        (folder / kind.file).write_text(re.sub(kind.blank, lambda _: kind.filling, text, count=1))
        command = kind.command.format(kind.file)
        return subprocess.run(
            command, shell=True, cwd=folder, capture_output=True, text=True, timeout=300
        )


def main() -> int:
    status = 0
    for kind in KINDS:
        for steps, due in ((kind.right, 0), (kind.wrong, 1)):
            result = run_export(kind, steps)
            print(f"export --as {kind.name}: exit {result.returncode}, expected {due}")
            if result.returncode != due:
                print(result.stdout + result.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
