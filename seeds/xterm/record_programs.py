#!/usr/bin/env python3
"""Run vim, less and tmux on a pseudo-terminal; write what they send and what xterm makes of it.

Usage: record_programs.py GRIDCHECK > programs.jsonl
"""

import fcntl
import json
import os
import pathlib
import pty
import select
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


def read_until_quiet(fd: int) -> bytes:
    data = b""
    while select.select([fd], [], [], QUIET_S)[0]:
        data += os.read(fd, 65536)
    return data


def capture(command: list[str], keys: list[str], home: pathlib.Path) -> str:
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "SHELL": "/bin/sh",
           "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "LESSHISTFILE": "-"}
    master, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLS, 0, 0))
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


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    render = [sys.argv[1], "render", "--subject", "xterm", "--format", "json"]
    render += ["--cols", str(COLS), "--rows", str(ROWS)]
    for name, command, keys in SESSIONS:
        with tempfile.TemporaryDirectory() as folder:
            home = pathlib.Path(folder)
            (home / "sample.c").write_text(SAMPLE, encoding="utf-8")
            (home / "tmux.conf").write_text(TMUX_CONFIG, encoding="utf-8")
            sent = capture(command, keys, home)
        shown = json.loads(subprocess.check_output(render, input=sent.encode()))
        case = {"name": name, "input": sent} | shown
        sys.stdout.buffer.write(json.dumps(case, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main()
