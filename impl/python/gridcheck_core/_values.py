"""What a terminal gives and takes."""

import enum
from typing import Literal, NamedTuple

Kind = Literal[
    "reply", "bell", "title", "directory", "prompt", "command", "output", "done",
    "clipboard", "notification", "unknown", "resized", "log",
]  # fmt: skip
Button = Literal[
    "none", "left", "middle", "right", "wheel_up", "wheel_down", "wheel_left", "wheel_right",
    "back", "forward",
]  # fmt: skip
Color = None | int | tuple[int, int, int]  # The default, a palette index, or red, green and blue.


class Error(ValueError):
    """The core refused a call."""


class TextLostError(Error):
    """Some of the text between two places is gone. `text` is what is left of it."""

    text = ""


class Place(NamedTuple):
    """A row keeps its number as it scrolls into the history.

    A place that a terminal has given out follows its text: `row` and `col` say where it was then,
    and Terminal.locate() where it is now. One that you make is only a position.
    """

    row: int
    col: int = 0


class TrackedPlace(Place):
    id = 0


class Event(NamedTuple):
    """gridcheck/core.h says what each kind holds; `data` is its `text`."""

    kind: Kind
    data: bytes
    detail: str
    place: Place
    exit_status: int | None

    @property
    def text(self) -> str:
        return self.data.decode(errors="surrogateescape")


class Attribute(enum.IntFlag):
    BOLD, DIM, ITALIC, BLINK, INVERSE, INVISIBLE, STRIKE, OVERLINE = 1, 2, 4, 8, 16, 32, 64, 128
    PROTECTED = 256


class Cell(NamedTuple):
    text: str  # Empty in the right half of a wide character, whose width is 0.
    width: int
    foreground: Color
    background: Color
    underline_color: Color
    attributes: Attribute
    underline: int  # As in SGR 4:N.
    link_id: str
    link_uri: str


class Row(NamedTuple):
    cells: list[Cell]
    wrapped: bool


class State(NamedTuple):
    cols: int
    rows: int
    cursor_row: int
    cursor_col: int
    cursor_shape: int
    pending_wrap: bool
    alternate_screen: bool
    margin_top: int
    margin_bottom: int
    margin_left: int
    margin_right: int
    modify_other_keys: int
    keyboard_flags: int
    first_row: int  # The number of the oldest row,
    top_row: int  # and of the screen's top row.
    cursor_place: Place
    title: str


class Changes(NamedTuple):
    """The rows from `top` to `bottom` inclusive moved up by `scrolled`; then `rows` changed."""

    scrolled: int
    top: int
    bottom: int
    rows: list[int]


class Location(NamedTuple):
    """Where a place is now."""

    place: Place
    alternate_screen: bool


class Snapshot(bytes):
    """Bytes that restore a terminal, and the size that it must have for that."""

    cols: int
    rows: int
