#!/usr/bin/python3
"""pyte, with all that it can show. It has no history, alternate screen or soft-wrap marks."""

import json
import re
import sys
from importlib import metadata
from typing import Any

import pyte  # type: ignore
from wcwidth import wcwidth  # type: ignore

FLAGS = {
    "bold": "bold",
    "italics": "italic",
    "underscore": "underline",
    "strikethrough": "strike",
    "reverse": "inverse",
}
MODES = {
    "origin_mode": pyte.modes.DECOM,
    "autowrap": pyte.modes.DECAWM,
    "insert_mode": pyte.modes.IRM,
    "newline_mode": pyte.modes.LNM,
}
COLORS = "black red green brown blue magenta cyan white".split()
GREETING = {
    "protocol": 1,
    "name": "pyte",
    "version": metadata.version("pyte"),
    "shows": [
        *"text width cursor pending_wrap margins tab_stops pen cursor_report".split(),
        *["foreground", "background", *FLAGS.values(), *MODES],
    ],
    "can": ["wide", "combining"],
}


def style_of(char: Any) -> dict[str, Any]:  # noqa: ANN401 (pyte has no types)
    style: dict[str, Any] = {ours: True for its, ours in FLAGS.items() if getattr(char, its)}
    if "underline" in style:
        style["underline"] = 1
    for key, color in (("fg", char.fg), ("bg", char.bg)):
        if color != "default":
            style[key] = COLORS.index(color) if color in COLORS else "#" + color[-6:]
    return style


class Screen(pyte.Screen):  # type: ignore
    report: tuple[int, ...] = ()

    def write_process_input(self, data: str) -> None:
        if data.endswith("R"):
            self.report = tuple(int(number) - 1 for number in re.findall(r"-?\d+", data))

    def row(self, y: int) -> list[Any]:
        # Indexing the buffer would add the row, and some ops tell a missing row from a blank one.
        line = self.buffer.get(y)
        pieces: list[Any] = []
        look = pyte.screens.Char(" ")[1:]
        for x in range(self.columns if line is not None else 0):
            char = line[x]
            if char[1:] != look:
                look = char[1:]
                pieces.append(style_of(char))
            text = char.data
            if len(text) != 1 or not text.isascii():
                pieces.append([text, max(wcwidth(text[0]), 1) if text else 0])
            elif pieces and isinstance(pieces[-1], str):
                pieces[-1] += text
            else:
                pieces.append(text)
        return pieces

    def read(self) -> dict[str, Any]:
        top, bottom = self.margins or (0, self.lines - 1)
        state = {
            "screen": [self.row(y) for y in range(self.lines)],
            "cursor": [self.cursor.y, min(self.cursor.x, self.columns - 1)],
            "pending_wrap": self.cursor.x == self.columns,
            "margins": [top, bottom, 0, self.columns - 1],
            "tab_stops": sorted(stop for stop in self.tabstops if stop < self.columns),
            "pen": style_of(self.cursor.attrs),
            **{name: mode in self.mode for name, mode in MODES.items()},
        }
        if self.report:
            state["cursor_report"] = self.report
        return state


def main() -> None:
    print(json.dumps(GREETING), flush=True)
    unfinished = b""
    # One write answers all the requests that have come.
    while chunk := sys.stdin.buffer.read1():  # type: ignore
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        replies = []
        for line in lines:
            request = json.loads(line.decode())
            reply = "{}"
            try:
                if request["do"] == "new":
                    screen = Screen(request["cols"], request["rows"])
                    stream = pyte.ByteStream(screen)
                elif request["do"] == "write":
                    stream.feed(bytes.fromhex(request["hex"]))
                elif request["do"] == "read":
                    reply = json.dumps(screen.read())
            except Exception as error:  # An exception in the core is a finding.
                reply = json.dumps({"error": repr(error)})
            replies.append(reply + "\n")
        sys.stdout.write("".join(replies))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
