"""Stands between a program and its terminal, and gives the terminal a fault.

Usage: faulty_terminal.py FAULT PROGRAM, where FAULT is `short-cuf`, `short-ech`, `crash` or `hang`.
"""

import os
import pty
import signal
import sys

REVERSE_INDEX = b"\x1bM"


def from_program(fd: int) -> bytes:
    data = os.read(fd, 65536)
    if sys.argv[1] == "short-cuf":
        return data.replace(b"\x1b[2C", b"\x1b[1C")
    if sys.argv[1] == "short-ech":
        return data.replace(b"\x1b[2X", b"\x1b[1X")
    if REVERSE_INDEX in data and sys.argv[1] == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if REVERSE_INDEX in data:
        signal.pause()
    return data


pty.spawn(sys.argv[2:], from_program)
