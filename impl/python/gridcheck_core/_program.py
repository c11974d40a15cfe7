"""A program on a pseudo-terminal."""

import errno
import os
import select
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self

from ._terminal import Terminal
from ._values import Event

# Python code between fork and exec is not safe beside threads, so a fresh interpreter takes the
# terminal as its controlling one. It also undoes Python's own ignoring of two signals.
_START = """import os, signal, sys
os.login_tty(os.dup(0))
signal.signal(signal.SIGPIPE, signal.SIG_DFL), signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
try: os.execvp(sys.argv[1], sys.argv[1:])
except OSError as error: print(f"{sys.argv[1]}: {error.strerror}"); sys.exit(127)"""
_MOST_UNREAD_INPUT = 1 << 20  # A program that asks and never reads loses the answers past this.


class Program:
    """Runs a program, feeds its output to `terminal` and answers its queries.

    with Program(["ls", "--color"]) as program:
        status = program.wait()
        print(program.terminal.text())
    """

    def __init__(
        self,
        argv: Sequence[str],
        terminal: Terminal | None = None,
        *,
        env: Mapping[str, str] | None = None,
        cwd: str | os.PathLike[str] | None = None,
    ) -> None:
        """`env` is added to this process's environment, in which TERM is xterm-256color."""
        self.terminal = terminal or Terminal()
        self.events: list[Event] = []  # All but the replies, until you take them out.
        self._unsent = bytearray()
        self._ended = False
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self._fd, child = os.openpty()
        try:
            os.set_blocking(self._fd, False)
            self._tell_size()
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _START, *argv],
                stdin=child,
                env={**inherited, "TERM": "xterm-256color", **(env or {})},
                cwd=cwd,
            )
        except BaseException:
            os.close(self._fd)
            raise
        finally:
            os.close(child)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, data: bytes) -> None:
        """Write input. What the program has no room for yet goes out while you wait."""
        self._unsent += data
        with suppress(BlockingIOError):
            del self._unsent[: os.write(self._fd, self._unsent)]

    def type(self, text: str = "", *keys: str) -> None:
        """Paste `text`, and then press keys such as "enter" or "ctrl+c"."""
        pasted = self.terminal.paste(text) if text else b""
        self.send(pasted + b"".join(map(self.terminal.key, keys)))

    def resize(self, cols: int, rows: int) -> None:
        events = self.terminal.resize(cols, rows)
        self._tell_size()
        self._take(events)

    def wait_until(self, condition: Callable[[], object], timeout: float | None = None) -> None:
        """Take output until `condition` holds. Raise EOFError or TimeoutError if it cannot."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while not condition():
            if self._ended:
                raise EOFError("the program has ended")
            if deadline is not None and time.monotonic() > deadline:
                raise TimeoutError(f"still waiting for the program after {timeout} s")
            self._exchange()

    def wait(self, timeout: float | None = None) -> int:
        """Take all the output, and give the exit status: -N for signal N."""
        self.wait_until(lambda: self._ended, timeout)
        return self._process.returncode

    def close(self) -> None:
        """Hang up, and kill the program if that does not end it within a second."""
        if self._fd >= 0:
            os.close(self._fd)
            self._fd, self._ended = -1, True
        try:
            self._process.wait(1)
        except subprocess.TimeoutExpired:
            self._process.send_signal(signal.SIGKILL)
            self._process.wait()

    def _tell_size(self) -> None:
        state = self.terminal.state()
        termios.tcsetwinsize(self._fd, (state.rows, state.cols))

    def _take(self, events: list[Event]) -> None:
        self.events += [event for event in events if event.kind != "reply"]
        if any(event.kind == "resized" for event in events):
            self._tell_size()
        replies = b"".join(event.data for event in events if event.kind == "reply")
        if replies and len(self._unsent) < _MOST_UNREAD_INPUT:
            self.send(replies)

    def _exchange(self) -> None:
        exited = self._process.poll() is not None
        poll = select.poll()
        poll.register(self._fd, select.POLLIN | (select.POLLOUT if self._unsent else 0))
        poll.poll(50)
        try:
            if self._unsent and not exited:
                self.send(b"")
            output = os.read(self._fd, 1 << 16)
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EIO):
                raise
            if error.errno == errno.EIO:  # Nothing has the terminal open.
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(0.05)
            self._ended = exited
        else:
            self._take(self.terminal.feed(output))
