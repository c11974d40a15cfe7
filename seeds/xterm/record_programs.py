#!/usr/bin/env python3
"""Run vim, less and tmux on a pseudo-terminal; write what they send and what xterm makes of it.

Usage: record_programs.py GRIDCHECK > programs.jsonl
       record_programs.py --long > long_programs.jsonl

The long sessions are for the benchmark, and xterm is not asked about them. They work on this
project's files, and need `tools/dev need captures`.
"""

import fcntl
import json
import os
import pathlib
import pty
import select
import shutil
import struct
import subprocess
import sys
import tempfile
import termios

COLS, ROWS = 60, 16
QUIET_S = 0.6

PHRASE = "中文 cafe\u0301 "
SAMPLE = "".join(
    f"int row_{n}(void) {{\treturn {n * n}; }}  /* {PHRASE * (n % 7)}*/\n"
    for n in range(60)
)
TMUX_CONFIG = """
set -g status-right 'right'
set -g status-interval 0
set -g automatic-rename off
set -g default-command 'env PS1=% sh'
"""
VIM = ["vim", "-u", "NONE", "-i", "NONE", "-N", "-n", "-c", "syntax on", "-c", "set nu", "sample.c"]
LESS = ["less", "sample.c"]
TMUX = ["tmux", "-S", "socket", "-f", "tmux.conf"]
SPLITS = ["cat sample.c\r", "\x02%", "seq 40\r", '\x02"', "head -5 sample.c\r"]

# A name, a command, and the keys that are typed with a pause after each.
SESSIONS = [
    ("vim_edit", VIM, ["\x04", "5\x05", "3\x19", "Onew 日本語\x1b", "jdd", "/row_3\r"]),
    ("vim_split", VIM, [":vsplit\r", "\x06", "4\x05", ":split\r", "G", "Vkk"]),
    ("vim_quit", VIM, ["G", ":q\r"]),
    ("less_search", LESS, [" ", "jjj", "kkkkk", "/return 4\r", "n"]),
    ("less_inline", ["less", "-X", "sample.c"], [" ", " ", "kk", "q"]),
    ("tmux_splits", [*TMUX, "new", "-n", "shell"], SPLITS),
    ("tmux_copy_mode", [*TMUX, "new", "-n", "shell"], [*SPLITS, "\x02o", "\x02[", "\x1b[5~"]),
]

LONG_COLS, LONG_ROWS = 120, 40
PROJECT = pathlib.Path(__file__).parents[2]
LONG_FILES = ["impl/internal/control/dispatch.cc", "impl/internal/screen/emulator.h",
              "docs/architecture.md", "docs/adapter-protocol.md", "model/grid/print.cc"]
# As a coding agent does: an answer grows in a live region, above a spinner and a box for input.
AGENT = """
from rich.console import Console, Group
from rich.live import Live
from rich.markdown import Markdown
from rich.panel import Panel
from rich.spinner import Spinner
console = Console()
parts = open("adapter-protocol.md").read().split("\\n\\n")[:4]
parts += ["```cpp\\n" + open("print.cc").read()[:1100] + "\\n```"]
parts += open("architecture.md").read().split("\\n\\n")[1:16]
spinner = Spinner("dots", "[yellow]Working…[/] [dim](esc to interrupt)")
with Live(console=console, auto_refresh=False) as live:
    for part in (one for one in parts if not one.startswith("|")):
        for end in range(0, len(part), 32):
            prompt = Panel("> ", border_style="grey50")
            live.update(Group(Markdown(part[:end]), spinner, prompt), refresh=True)
        live.update("")
        console.print(Markdown(part))
"""
LONG_VIM = [*VIM[:-1], "-c", "set cursorline laststatus=2 ruler hlsearch", "dispatch.cc"]
LONG_SESSIONS = [
    ("agent", ["/usr/bin/python3", "-c", AGENT], [""] * 4),
    ("vim-long", LONG_VIM,
     [*"\x06" * 6, *"\x19k" * 8, "/emulator\r", *"n" * 6, "oreturn Erase(csi);\x1b", "5dd", "u",
      ":vsplit emulator.h\r", *"\x04" * 10, ":split architecture.md\r", *"\x06" * 4, "Vjjjj"]),
    ("tmux-long", [*TMUX, "new", "-n", "shell"],
     ["cat *.cc\r", "\x02%", "grep --color -n e *.md\r", '\x02"', "less emulator.h\r", *" " * 8,
      "\x02o", "vim -u NONE -i NONE -N -n -c 'syntax on' dispatch.cc\r", *"\x04" * 10, "\x02o",
      "\x02[", *["\x1b[5~"] * 8, "q", "\x02z", "cat *.h\r", "\x02z", "\x02 ", "\x02 "]),
]


def read_until_quiet(fd: int) -> bytes:
    data = b""
    while select.select([fd], [], [], QUIET_S)[0]:
        data += os.read(fd, 65536)
    return data


def capture(command: list[str], keys: list[str], home: pathlib.Path, cols: int, rows: int) -> str:
    (home / "tmux.conf").write_text(TMUX_CONFIG, encoding="utf-8")
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "SHELL": "/bin/sh",
           "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "LESSHISTFILE": "-"}
    master, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))
    with subprocess.Popen(["setsid", "--ctty", *command], cwd=home, env=env,
                          stdin=terminal, stdout=terminal, stderr=terminal) as child:
        data = read_until_quiet(master)
        for key in keys:
            os.write(master, key.encode())
            data += read_until_quiet(master)
        if command[0] == "tmux":
            subprocess.run([*TMUX, "kill-server"], cwd=home, env=env, check=True)
        child.kill()
    os.close(master)
    os.close(terminal)
    return data.decode()


def write_line(case: dict[str, object]) -> None:
    sys.stdout.buffer.write(json.dumps(case, ensure_ascii=False).encode() + b"\n")


def record_long_sessions() -> None:
    for name, command, keys in LONG_SESSIONS:
        with tempfile.TemporaryDirectory() as folder:
            for file in LONG_FILES:
                shutil.copy(PROJECT / file, folder)
            sent = capture(command, keys, pathlib.Path(folder), LONG_COLS, LONG_ROWS)
        write_line({"name": name, "cols": LONG_COLS, "rows": LONG_ROWS, "input": sent})


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if sys.argv[1] == "--long":
        record_long_sessions()
        return
    render = [sys.argv[1], "render", "--subject", "xterm", "--format", "json"]
    render += ["--cols", str(COLS), "--rows", str(ROWS)]
    for name, command, keys in SESSIONS:
        with tempfile.TemporaryDirectory() as folder:
            home = pathlib.Path(folder)
            (home / "sample.c").write_text(SAMPLE, encoding="utf-8")
            sent = capture(command, keys, home, COLS, ROWS)
        shown = json.loads(subprocess.check_output(render, input=sent.encode()))
        write_line({"name": name, "input": sent} | shown)


if __name__ == "__main__":
    main()
