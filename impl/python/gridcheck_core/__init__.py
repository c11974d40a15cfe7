"""A headless terminal: bytes in; text, cells and events out. See gridcheck's docs/embedding.md.

    terminal = Terminal(cols=80, rows=24)
    terminal.feed(b"\\x1b[1mhello\\r\\n")
    assert terminal.screen()[0] == "hello"

Coordinates count from 0. Threads may share a terminal.
"""

import ctypes
import enum
import threading
import weakref
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from . import _c

Kind = Literal[
    "reply", "bell", "title", "directory", "prompt", "command", "output", "done",
    "clipboard", "notification", "unknown", "resized", "log",
]  # fmt: skip
Button = Literal[
    "none", "left", "middle", "right", "wheel_up", "wheel_down", "wheel_left", "wheel_right",
    "back", "forward",
]  # fmt: skip
Color = None | int | tuple[int, int, int]  # The default, a palette index, or red, green and blue.
_T = TypeVar("_T")
_ACTIONS = ["press", "repeat", "release", "move"]


class Error(ValueError):
    """The core refused a call."""


class Place(NamedTuple):
    """A row keeps its number as it scrolls into the history."""

    row: int
    col: int = 0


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


def _error() -> Error:
    return Error(_c.library.gridcheck_error().decode())


def _bytes(given: ctypes.Structure) -> bytes:
    return ctypes.string_at(given.data, given.size)


def _int(value: int, bits: int = 32) -> int:
    """ctypes would wrap a number that is too large, and so might make it valid."""
    return max(-(1 << bits - 1), min(value, (1 << bits - 1) - 1))


def _flags(*flags: bool) -> int:
    return sum(flag << bit for bit, flag in enumerate(flags))


def _color(bits: int) -> Color:
    kind, red, green, blue = bits.to_bytes(4, "big")
    return None if kind == 0 else (red, green, blue) if kind == 3 else blue


def _cell(cell: ctypes.Structure) -> Cell:
    return Cell(
        cell.text.decode(),
        cell.width,
        _color(cell.foreground),
        _color(cell.background),
        _color(cell.underline_color),
        Attribute(cell.attributes),
        cell.underline,
        cell.link_id.decode(),
        cell.link_uri.decode(),
    )


def _state(state: ctypes.Structure) -> State:
    fields = {name: getattr(state, name) for name in State._fields}
    fields["cursor_place"] = Place(state.cursor_place.row, state.cursor_place.col)
    fields["title"] = state.title.decode()
    return State(**fields)


def _event(event: ctypes.Structure) -> Event:
    return Event(
        get_args(Kind)[event.kind],
        _bytes(event.text),
        _bytes(event.detail).decode(),
        Place(event.place.row, event.place.col),
        event.exit_status if event.has_exit_status else None,
    )


class Terminal:
    """The options are those of gridcheck/core/options.h. Colours are 0xRRGGBB."""

    def __init__(
        self,
        cols: int = 80,
        rows: int = 24,
        history_rows: int = 10_000,
        *,
        allow_checksums: bool = False,
        allow_resize: bool = False,
        kitty_keyboard: bool = False,
        erase_keeps_pending_wrap: bool = False,
        erase_ends_line_above: bool = False,
        foreground: int = 0xE5E5E5,
        background: int = 0x000000,
        version: str = "gridcheck",
    ) -> None:
        options = _c.library.gridcheck_default_options()
        options.cols, options.rows, options.history_rows = map(_int, (cols, rows, history_rows))
        erasing = (erase_keeps_pending_wrap, erase_ends_line_above)
        options.flags = _flags(allow_checksums, allow_resize, kitty_keyboard, *erasing)
        options.foreground, options.background = foreground, background
        options.version = version.encode()
        self._handle = _c.library.gridcheck_new(options)
        if not self._handle:
            raise _error()
        # Not at exit, when another thread may still be using it.
        weakref.finalize(self, _c.library.gridcheck_free, self._handle).atexit = False
        self._lock = threading.RLock()
        events: list[Event] = []
        self._events = events
        self._listener = _c.Listener(lambda _, event: events.append(_event(event.contents)))
        self._change("listen", self._listener, None)

    def __reduce__(self) -> str:
        raise TypeError("a terminal cannot be copied; feed its snapshot() to a new one")

    def _call(self, name: str, convert: Callable[[Any], _T], *arguments: object) -> _T:
        with self._lock:
            result = getattr(_c.library, f"gridcheck_{name}")(self._handle, *arguments)
            if not getattr(result, "data", result):
                raise _error()
            return convert(getattr(result, "contents", result))

    def _change(self, name: str, *arguments: object) -> list[Event]:
        with self._lock:
            self._events.clear()
            return self._call(name, lambda _: self._events.copy(), *arguments)

    def feed(self, data: bytes) -> list[Event]:
        """Take a program's output. Write the data of each "reply" back to it."""
        return self._change("feed", data, len(data))

    def resize(self, cols: int, rows: int) -> list[Event]:
        return self._change("resize", _int(cols), _int(rows))

    def state(self) -> State:
        return self._call("get_state", _state)

    def mode(self, number: int, *, ansi: bool = False) -> bool:
        """Say whether a DEC private mode, or an ANSI mode, is set."""
        is_set = _c.library.gridcheck_ansi_mode if ansi else _c.library.gridcheck_dec_mode
        with self._lock:
            return bool(is_set(self._handle, _int(number)))

    def text(self, begin: Place | None = None, end: Place | None = None) -> str:
        """Give the text between two places, by default all of it, with soft wraps joined."""
        places = (begin or Place(0), end or Place(1 << 62))
        arguments = [_c.Place(_int(row, 64), _int(col)) for row, col in places]
        return self._call("text", _bytes, *arguments).decode()

    def screen(self) -> list[str]:
        """Give each row of the screen, without the spaces that end it."""
        with self._lock:
            state = self.state()
            numbers = range(state.top_row, state.top_row + state.rows)
            return [self.text(Place(n), Place(n, state.cols)).rstrip(" ") for n in numbers]

    def row(self, number: int) -> Row:
        def convert(row: ctypes.Structure) -> Row:
            return Row([_cell(cell) for cell in row.cells[: row.count]], row.wrapped)

        return self._call("get_row", convert, _int(number, 64))

    def styled_row(self, number: int) -> bytes:
        return self._call("styled_row", _bytes, _int(number, 64))

    def take_changes(self) -> Changes:
        return self._call(
            "take_changes", lambda c: Changes(c.scrolled, c.top, c.bottom, c.rows[: c.count])
        )

    def snapshot(self, history_rows: int | None = None, *, reset: bool = False) -> bytes:
        """Give bytes that bring a fresh terminal, or with `reset` a used one, to this state."""
        rows = -1 if history_rows is None else _int(history_rows)
        return self._call("snapshot", _bytes, rows, _flags(reset))

    def key(self, chord: str, action: Literal["press", "repeat", "release"] = "press") -> bytes:
        """Encode a key such as "a", "enter" or "ctrl+shift+f5"."""
        return self._call("key", _bytes, chord.encode(), _ACTIONS.index(action), None)

    def paste(self, text: str) -> bytes:
        data = text.encode(errors="replace")
        return self._call("paste", _bytes, data, len(data))

    def focus(self, focused: bool) -> bytes:
        return self._call("focus", _bytes, focused)

    def mouse(
        self,
        action: Literal["press", "release", "move"],
        button: Button,
        row: int,
        col: int,
        *,
        shift: bool = False,
        alt: bool = False,
        ctrl: bool = False,
        pixel: tuple[int, int] = (0, 0),
    ) -> bytes:
        """Encode the mouse. `pixel` is x and y, for mode 1016."""
        what = (_ACTIONS.index(action), get_args(Button).index(button))
        event = _c.Mouse(*what, _int(row), _int(col), _flags(shift, alt, ctrl), *map(_int, pixel))
        return self._call("mouse", _bytes, event)

    def start_log(self, *, hold: bool = False, drop_repainted: bool = False) -> None:
        """From now on, the text of the rows that leave the screen comes as "log" events."""
        self._change("start_log", _flags(hold, drop_repainted))

    def unfinished_log(self) -> str:
        """Give what finish_log() would."""
        return self._call("unfinished_log", _bytes).decode()

    def finish_log(self) -> str:
        """End the log, and give the rest of it."""
        return "".join(event.text for event in self._change("finish_log"))
