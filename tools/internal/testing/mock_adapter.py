#!/usr/bin/env python3
"""An adapter for a right terminal of text, CR, LF and BS, which misbehaves as its arguments say.

wrong=N  from its Nth terminal on, shows a wrong screen      die=N   the same, but aborts
only=N   shows a wrong screen in its Nth terminal alone      flaky=N shows one in N reads wrongly
keeps=X  once it has printed X, spoils its later terminals   slow=N  sleeps N ms in each terminal
cr, bs   ignores that control                                blank   never shows text
crlf=N   adds N line feeds to each CR                        blind   does not show the cursor
counts   takes CUB, as one BS after another                  stale=N never redraws its last N rows
log=FILE adds a line to FILE whenever it misbehaves
"""

import json
import os
import re
import sys
import time

OPTIONS = {word.partition("=")[0]: word.partition("=")[2] for word in sys.argv[1:]}


def number(name: str) -> int:
    return int(OPTIONS.get(name, "0"))


def confess() -> None:
    if "log" in OPTIONS:
        with open(OPTIONS["log"], "a", encoding="ascii") as log:
            log.write("misbehaved\n")


class Terminal:
    def __init__(self, cols: int, rows: int) -> None:
        self.screen = [[" "] * cols for _ in range(rows)]
        self.row = self.col = 0
        self.pending_wrap = False

    def line_feed(self) -> None:
        if self.row + 1 < len(self.screen):
            self.row += 1
        else:
            self.screen = [*self.screen[1:], [" "] * len(self.screen[0])]

    def write(self, text: str) -> None:
        for part in re.finditer(r"\x1b\[(\d*)D|.", text, re.DOTALL):
            if part[1] is None:
                self.take(part[0])
                continue
            for _ in range(max(int(part[1] or 1), 1)):
                self.take("\b")

    def take(self, char: str) -> None:
        if char >= " " and self.pending_wrap:
            self.col = 0
            self.line_feed()
        self.pending_wrap = char >= " " and self.col + 1 == len(self.screen[0])
        if char >= " ":
            self.screen[self.row][self.col] = char
            self.col += not self.pending_wrap
        for _ in range({"\n": 1, "\r": number("crlf")}.get(char, 0)):
            self.line_feed()
        if char == "\r" and "cr" not in OPTIONS:
            self.col = 0
        if char == "\b" and "bs" not in OPTIONS:
            self.col = max(self.col - 1, 0)


def serve() -> None:
    shows = ["text"] if "blind" in OPTIONS else ["text", "cursor"]
    greeting = {"protocol": 1, "name": "mock", "version": "1", "shows": shows}
    greeting["ops"] = ["cr", "lf", "bs", "cub"] if "counts" in OPTIONS else ["cr", "lf", "bs"]
    greeting["can"] = ["damage"] if "stale" in OPTIONS else []
    print(json.dumps(greeting), flush=True)
    terminal = Terminal(1, 1)
    count = 0
    printed = spoiled = False
    for line in sys.stdin:
        request = json.loads(line)
        reply: dict[str, object] = {}
        if request["do"] == "new":
            terminal = Terminal(request["cols"], request["rows"])
            count += 1
            spoiled = printed or count == number("only") or 0 < number("wrong") <= count
            time.sleep(number("slow") / 1000)
            if 0 < number("die") <= count:
                confess()
                os.abort()
        elif request["do"] == "write":
            text = bytes.fromhex(request["hex"]).decode()
            printed |= "keeps" in OPTIONS and OPTIONS["keeps"] in text
            terminal.write(text)
        elif request["do"] == "damage":
            reply = {"damage": list(range(len(terminal.screen) - number("stale")))}
        else:
            screen = ["" if "blank" in OPTIONS else "".join(row) for row in terminal.screen]
            # The point of `flaky` is that no seed decides it. The first terminal is not judged.
            luck = int.from_bytes(os.urandom(4), "big")
            if spoiled or (count > 1 and number("flaky") and luck % number("flaky") == 0):
                confess()
                screen[0] = "?" if screen[0].strip() != "?" else "!"
            reply = {"screen": screen, "cursor": [terminal.row, terminal.col]}
        print(json.dumps(reply), flush=True)


serve()
