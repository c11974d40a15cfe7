"""A headless terminal: bytes in; text, cells and events out. See gridcheck's docs/embedding.md.

    terminal = Terminal(cols=80, rows=24)
    terminal.feed(b"\\x1b[1mhello\\r\\n")
    assert terminal.screen()[0] == "hello"

Coordinates count from 0. Threads may share a terminal.
"""

from ._program import Program
from ._terminal import Terminal
from ._values import (
    Attribute,
    Button,
    Cell,
    Changes,
    Color,
    Error,
    Event,
    Kind,
    Location,
    Place,
    Row,
    Snapshot,
    State,
    TextLostError,
)

__all__ = [
    "Attribute",
    "Button",
    "Cell",
    "Changes",
    "Color",
    "Error",
    "Event",
    "Kind",
    "Location",
    "Place",
    "Program",
    "Row",
    "Snapshot",
    "State",
    "Terminal",
    "TextLostError",
]
