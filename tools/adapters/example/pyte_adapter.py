#!/usr/bin/python3
"""A minimal gridcheck adapter, for pyte (Debian's python3-pyte). Copy it for your own core."""

import json
import sys
from importlib import metadata
from typing import Any

import pyte  # type: ignore

GREETING = {
    "protocol": 1,
    "name": "pyte",
    "version": metadata.version("pyte"),
    # Only this much is compared. Show more as you go.
    "shows": ["text", "cursor"],
    # Only these ops are generated, beside ASCII text. Leave the line out to get them all.
    "ops": "cr lf bs ht ind ri cuu cud cuf cub cup el ed il dl ich dch ech decstbm".split(),
}


class Terminal:
    """The part to rewrite."""

    def __init__(self, cols: int, rows: int) -> None:
        self.screen = pyte.Screen(cols, rows)
        self.stream = pyte.ByteStream(self.screen)

    def write(self, data: bytes) -> None:
        self.stream.feed(data)

    def read(self) -> dict[str, Any]:
        cursor = self.screen.cursor
        # While a wrap is pending, pyte's cursor is past the last column and gridcheck's is on it.
        col = min(cursor.x, self.screen.columns - 1)
        rows = [self.row(y) for y in range(self.screen.lines)]
        return {"screen": rows, "cursor": [cursor.y, col]}

    def row(self, y: int) -> str:
        # A read must change nothing, and `screen.display` would create the rows that are missing.
        cells = self.screen.buffer.get(y)
        return "".join([cells[x].data for x in range(self.screen.columns)]) if cells else ""


def main() -> None:
    print(json.dumps(GREETING), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        reply = {}
        try:
            if request["do"] == "new":
                terminal = Terminal(request["cols"], request["rows"])
            elif request["do"] == "write":
                terminal.write(bytes.fromhex(request["hex"]))
            elif request["do"] == "read":
                reply = terminal.read()
        except Exception as error:  # An exception in the core is a finding.
            reply = {"error": repr(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
