#!/usr/bin/env python3
"""tmux as a subject: a server of its own on a private socket, driven in control mode.

A case is a fresh window whose terminal device this writes to. tmux tells its control client of
each byte as it parses it, so counting those tells when a write is done without adding to it.
The one optional argument is the tmux program.
"""

import contextlib
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import tty
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]

TMUX = sys.argv[1] if sys.argv[1:] else "tmux"
# The pane's program only says that it has started. It leaves tmux's answers on the device.
PANE = "/bin/sh -c 'printf \"\\000\"; exec sleep infinity'"
CONFIG = "set -g status off\nset -g automatic-rename off\nset -g default-shell /bin/sh\n"
FORMAT = (
    "#{cursor_y} #{cursor_x} #{history_size} #{scroll_region_upper} #{scroll_region_lower} "
    "#{origin_flag} #{wrap_flag} #{insert_flag} #{alternate_on} #{cursor_flag} #{keypad_flag}"
)
MODES = ("origin_mode", "autowrap", "insert_mode", "alternate_screen", "cursor_visible", "keypad")
LACKS = """declrmm decslrm graphemes reverse_wrap lnm decstr save1048 cht hpr vpr decfra decera
    decsera deccra deccara decrara decsace decic decdc sl sr decbi decfi decsca spa epa decsel
    decsed g2 g3 g0-uk g1-uk g2-uk g3-uk ss2 ss3 ls2 ls3 deccolm allow-deccolm tab-wrap decncsm
    xtsave xtrestore decscl kam srm other-keys kitty-push kitty-pop kitty-set decxcpr decdsr
    report-size rqm decrqm decrqss decrqcra deccir dectabsr xtqmodkeys"""
DEVICE_WRITE_BYTES = 2048  # Less than the device holds, so a write never blocks.
GRAPHICS = dict(enumerate(" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·", start=0x5F))
GRAPHICS |= {0x0E: "", 0x0F: ""}


def plain_text(capture: str) -> str:
    """A capture has styles as SGR, links as OSC 8, and DEC graphics between SO and SI."""
    unstyled = re.sub(r"\x1b\[[0-9;:]*m|\x1b\]8;[^\x1b]*\x1b\\", "", capture)
    return re.sub("\x0e[^\x0f]*\x0f?", lambda run: run[0].translate(GRAPHICS), unstyled)


def listening(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as attempt:
        return attempt.connect_ex(str(path)) == 0


class Server:
    """A tmux server in the foreground, so that it stays in this process group."""

    def __init__(self) -> None:
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        environment.pop("TMUX", None)
        # The socket is removed as soon as the one client has it, so a kill leaves nothing behind.
        with tempfile.TemporaryDirectory(prefix="gridcheck-tmux-") as folder:
            path, config = Path(folder, "socket"), Path(folder, "config")
            config.write_text(CONFIG)
            tmux = [TMUX, "-u", "-S", str(path), "-f", str(config)]
            self.process = subprocess.Popen(
                [*tmux, "-D"], stdin=subprocess.DEVNULL, stdout=sys.stderr, env=environment
            )
            while not listening(path) and self.process.poll() is None:
                time.sleep(0.002)
            self.client = subprocess.Popen(
                [*tmux, "-N", "-C", "new-session", "cat"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
            )
            self.parsed: dict[bytes, int] = {}
            self.block()

    def line(self) -> bytes:
        assert self.client.stdout
        line = self.client.stdout.readline()
        if not line or line.startswith(b"%exit"):
            sys.exit(f"the tmux server ended with status {self.process.wait()}")
        return line[:-1]

    def notice(self) -> bytes:
        line = self.line()
        if line.startswith(b"%output "):
            _, pane, data = line.split(b" ", 2)
            # A backslash starts an octal escape of four bytes.
            self.parsed[pane] = self.parsed.get(pane, 0) + len(data) - 3 * data.count(b"\\")
        return line

    def block(self) -> list[str]:
        """The output of the next command."""
        while not (begin := self.notice()).startswith(b"%begin "):
            pass
        stamp = begin.removeprefix(b"%begin ")
        lines: list[str] = []
        while (line := self.line()) != b"%end " + stamp:
            if line == b"%error " + stamp:
                raise RuntimeError(" ".join(lines))
            lines.append(line.decode(errors="replace"))
        return lines

    def run(self, *commands: str) -> list[list[str]]:
        assert self.client.stdin
        self.client.stdin.write("".join(f"{command}\n" for command in commands).encode())
        self.client.stdin.flush()
        return [self.block() for _ in commands]

    def await_parsed(self, pane: bytes, count: int) -> None:
        while self.parsed.get(pane, 0) < count:
            self.notice()
        del self.parsed[pane]

    def measure(self, work: Callable[[], object]) -> Message:
        def usage() -> tuple[float, int]:
            proc = Path("/proc", str(self.process.pid))
            nanoseconds = int((proc / "schedstat").read_text().split()[0])
            pages = int((proc / "statm").read_text().split()[1])
            return nanoseconds / 1e9, pages * os.sysconf("SC_PAGESIZE")

        before = usage()
        work()
        after = usage()
        return {"cpu_seconds": after[0] - before[0], "resident_bytes": after[1] - before[1]}


class Pane:
    def __init__(self, server: Server, cols: int, rows: int, history: int) -> None:
        self.server, self.cols, self.history = server, cols, history
        _, _, (made,), _ = server.run(
            # A full history loses a tenth of its rows at once.
            f"set -g history-limit {history * 10 // 9 + 2 if history else 0}",
            f"refresh-client -C {cols}x{rows}",
            f"new-window -P -F '#{{pane_id}} #{{pane_tty}}' {PANE}",
            "kill-window -a",
        )
        pane, device = made.split()
        self.id = pane.encode()
        server.await_parsed(self.id, 1)
        self.device = os.open(device, os.O_WRONLY | os.O_NOCTTY)
        self.answers = os.open(device, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        tty.setraw(self.device)
        self.replies = b""

    def close(self) -> None:
        os.close(self.device)
        os.close(self.answers)

    def take_replies(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self.replies += os.read(self.answers, 1 << 16)

    def write(self, data: bytes) -> None:
        for at in range(0, len(data), DEVICE_WRITE_BYTES):
            part = data[at : at + DEVICE_WRITE_BYTES]
            os.write(self.device, part)
            self.server.await_parsed(self.id, len(part))
            self.take_replies()

    def resize(self, cols: int, rows: int) -> None:
        self.cols = cols
        self.server.run(f"resize-window -x {cols} -y {rows}")

    def time_feed(self, data: bytes, write_size: int) -> Message:
        """With nobody told of the output, as for a window that is not shown."""

        def feed() -> None:
            for at in range(0, len(data), write_size):
                os.write(self.device, data[at : at + write_size])
            os.write(self.device, b"\x1b]2;fed\x1b\\")
            while self.server.run("display -p '#{pane_title}'") != [["fed"]]:
                time.sleep(0.001)

        self.server.run("refresh-client -f no-output", "select-pane -T feeding")
        measured = self.server.measure(feed)
        self.server.run("refresh-client -f !no-output")
        return measured

    def expand_tabs(self, text: str, row: int) -> str:
        """From 3.6 on, a capture has a TAB for the cells that HT passed, and only copy mode can
        tell how many they are. The history's rows count back from -1."""
        first, *pieces = text.rstrip("\t ").split("\t")
        if not pieces:
            return first
        moves = [f"goto-line {max(-row, 0)}", "top-line", "rectangle-on", "begin-selection"]
        moves += ["cursor-down"] * row
        commands = ["copy-mode", *(f"send -X {move}" for move in moves)]
        column = "display -p '#{copy_cursor_x}'"
        for before in [first, *pieces[:-1]]:
            commands += ['send -X jump-forward "\\t"'] if before else []
            commands += [column, "send -X cursor-right", column]
        edges = [int(said[0]) for said in self.server.run(*commands, "copy-mode -q") if said]
        spans = zip(edges[::2], edges[1::2], pieces, strict=True)
        return first + "".join(" " * (end - start) + piece for start, end, piece in spans)

    def read(self) -> Message:
        (facts,), lines = self.server.run(f"display -p '{FORMAT}'", "capture-pane -pe -S -")
        row, col, history, top, bottom, *modes = map(int, facts.split())
        captured = plain_text("\n".join(lines)).split("\n")
        rows = [self.expand_tabs(text, place) for place, text in enumerate(captured, -history)]
        # tmux has written its answers by the time that it has run a command.
        self.take_replies()
        return {
            "replies": [self.replies.decode(errors="replace")],
            "history": rows[max(history - self.history, 0) : history],
            "screen": rows[history:],
            "cursor": [row, col - 1 if col == self.cols else col],
            "pending_wrap": col == self.cols,
            "margins": [top, bottom, 0, self.cols - 1],
            **{name: bool(mode) for name, mode in zip(MODES, modes, strict=True)},
        }


def answer(request: Message, pane: Pane) -> Message:
    match request["do"]:
        case "write":
            pane.write(bytes.fromhex(request["hex"]))
        case "resize":
            pane.resize(request["cols"], request["rows"])
        case "read":
            return pane.read()
        case "time_feed":
            return pane.time_feed(Path(request["file"]).read_bytes(), request["write_size"])
        case "time_resize":
            return pane.server.measure(lambda: pane.resize(request["cols"], request["rows"]))
        case _:
            return {"error": "unknown request"}
    return {}


def main() -> None:
    version = subprocess.check_output([TMUX, "-V"], text=True).split()[1]
    server = Server()
    greeting = {
        "protocol": 1,
        "name": "tmux",
        "version": version,
        "shows": ["text", "cursor", "pending_wrap", "history", "margins", "replies", *MODES],
        "vocabulary": 2,
        "can": ["wide", "combining", "resize", "reflow", "timing"],
        "lacks": LACKS.split(),
    }
    print(json.dumps(greeting), flush=True)
    pane = None
    try:
        for line in sys.stdin:
            request, reply = json.loads(line), {}
            if request["do"] == "new":
                if pane:
                    pane.close()
                pane = Pane(server, request["cols"], request["rows"], request["history"])
            elif pane:
                reply = answer(request, pane)
            print(json.dumps(reply), flush=True)
    finally:
        server.process.kill()


if __name__ == "__main__":
    main()
