#!/usr/bin/env python3
"""An adapter for the installed Python module, so that gridcheck can hold it to the model."""

import json
import sys
from typing import Any

from gridcheck_core import Cell, Color, Terminal

ATTRIBUTES = "bold dim italic blink inverse invisible strike overline protected".split()
FLAGS = "pending_wrap alternate_screen title cursor_shape modify_other_keys keyboard_flags".split()
OTHERS = """text width cursor history soft_wrap margins autowrap insert_mode replies foreground
    background underline_color underline underline_style links""".split()
GREETING = {
    "protocol": 1,
    "name": "gridcheck_core",
    "version": "installed",
    "vocabulary": 2,
    "shows": ATTRIBUTES + FLAGS + OTHERS,
    "can": "wide combining history_limit resize reflow snapshot".split(),
}


def new_terminal(cols: int, rows: int, history: int) -> Terminal:
    return Terminal(
        cols,
        rows,
        history,
        allow_checksums=True,
        kitty_keyboard=True,
        erase_keeps_pending_wrap=False,
        erase_ends_line_above=False,
    )


def color_of(color: Color) -> int | str | None:
    return f"#{bytes(color).hex()}" if isinstance(color, tuple) else color


def style_of(cell: Cell) -> dict[str, Any]:
    style = {
        "fg": color_of(cell.foreground),
        "bg": color_of(cell.background),
        "underline_color": color_of(cell.underline_color),
        "underline": cell.underline or None,
        "link": f"{cell.link_id};{cell.link_uri}" if cell.link_uri else None,
    }
    flags = {str(attribute.name).lower(): True for attribute in cell.attributes}
    return {name: value for name, value in style.items() if value is not None} | flags


def read(terminal: Terminal) -> dict[str, Any]:
    state = terminal.state()
    reply = {name: getattr(state, name) for name in FLAGS}
    reply["cursor"] = [state.cursor_row, state.cursor_col]
    reply["margins"] = [
        state.margin_top,
        state.margin_bottom,
        state.margin_left,
        state.margin_right,
    ]
    reply["autowrap"], reply["insert_mode"] = terminal.mode(7), terminal.mode(4, ansi=True)
    for name, marks, numbers in (
        ("history", "history_wrapped", range(state.first_row, state.top_row)),
        ("screen", "wrapped", range(state.top_row, state.top_row + state.rows)),
    ):
        rows = [terminal.row(number) for number in numbers]
        reply[marks] = [index for index, row in enumerate(rows) if row.wrapped]
        reply[name] = [
            [piece for cell in row.cells for piece in (style_of(cell), [cell.text, cell.width])]
            for row in rows
        ]
    return reply


def main() -> None:
    print(json.dumps(GREETING), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        reply = {}
        if request["do"] == "new":
            history = request["history"]
            terminal = new_terminal(request["cols"], request["rows"], history)
            replies: list[str] = []
        elif request["do"] == "write":
            events = terminal.feed(bytes.fromhex(request["hex"]))
            replies += [event.text for event in events if event.kind == "reply"]
        elif request["do"] == "resize":
            terminal.resize(request["cols"], request["rows"])
        elif request["do"] == "restore":
            snapshot = terminal.snapshot()
            terminal = new_terminal(snapshot.cols, snapshot.rows, history)
            terminal.feed(snapshot)
        else:
            reply = read(terminal) | {"replies": replies}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
