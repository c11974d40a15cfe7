#!/usr/bin/env python3
"""Record the files of this folder again with Debian's asciinema, script and ttyrec.

Each recorder runs the same program on a 20x5 terminal. The program asks for a name, which is typed
without echo; then the terminal grows to 30x6.
"""

import fcntl
import os
import pty
import struct
import termios
import time
from pathlib import Path

PROGRAM = (
    r"stty -echo; printf 'one \033[1mbold\033[0m\nname?'; read name; sleep 0.2;"
    r"printf '\n\344\270'; sleep 0.1; printf '\255 two\nScript done on 12:00\nend'"
)
RECORDERS = [
    ["asciinema", "rec", "-q", "--overwrite", "--stdin", "-c", PROGRAM, "v2.cast"],
    ["script", "-q", "-c", PROGRAM, "-O", "classic.log", "-T", "classic.timing"],
    ["script", "-q", "-c", PROGRAM, "-B", "both.log", "-T", "both.timing"],
    ["script", "-q", "-c", PROGRAM, "-O", "apart.log", "-I", os.devnull, "-T", "apart.timing"],
    ["ttyrec", "-e", PROGRAM, "session.ttyrec"],
]
ENVIRONMENT = {"PATH": "/usr/bin:/bin", "SHELL": "/bin/sh", "TERM": "xterm", "LC_ALL": "C.UTF-8"}


def set_size(terminal: int, cols: int, rows: int) -> None:
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))


def read_until(terminal: int, text: bytes) -> None:
    seen = b""
    while text not in seen:
        seen += os.read(terminal, 4096)


def record(argv: list[str]) -> None:
    child, terminal = pty.fork()
    if child == 0:
        set_size(0, 20, 5)
        os.execvpe(argv[0], argv, ENVIRONMENT | {"HOME": os.environ["HOME"]})
    read_until(terminal, b"name?")
    os.write(terminal, b"secret\r")
    time.sleep(0.05)
    set_size(terminal, 30, 6)
    read_until(terminal, b"end")
    os.waitpid(child, 0)
    os.close(terminal)


if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    for recorder in RECORDERS:
        record(recorder)
