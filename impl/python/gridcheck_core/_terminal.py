"""The terminal. No Python code runs inside the library, which queues its events."""

import ctypes
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar, get_args

from . import _c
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
    TrackedPlace,
)

_T = TypeVar("_T")
_ACTIONS = ["press", "repeat", "release", "move"]
_KINDS = get_args(Kind)
_DEFAULT_COLORS = {"foreground": 256, "background": 257, "cursor": 258}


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


def _place(given: ctypes.Structure) -> Place:
    place = TrackedPlace(given.row, given.col)
    place.id = given.id
    return place


def _c_place(place: Place) -> ctypes.Structure:
    row, col = place
    return _c.Place(_int(row, 64), _int(col), getattr(place, "id", 0))


def _state(state: ctypes.Structure) -> State:
    fields = {name: getattr(state, name) for name in State._fields}
    fields["cursor_place"] = _place(state.cursor_place)
    fields["title"] = state.title.decode()
    return State(**fields)


def _event(event: ctypes.Structure) -> Event:
    return Event(
        _KINDS[event.kind],
        _bytes(event.text),
        _bytes(event.detail).decode(),
        _place(event.place),
        event.exit_status if event.has_exit_status else None,
    )


class Terminal:
    """The options are those of gridcheck/core/options.h. Colours are 0xRRGGBB.

    `palette` replaces the first colours of xterm's, up to 16.
    """

    def __init__(
        self,
        cols: int = 80,
        rows: int = 24,
        history_rows: int = 10_000,
        *,
        allow_checksums: bool = False,
        allow_resize: bool = False,
        kitty_keyboard: bool = False,
        erase_keeps_pending_wrap: bool = True,
        erase_ends_line_above: bool = True,
        foreground: int = 0xE5E5E5,
        background: int = 0x000000,
        cursor: int = 0xE5E5E5,
        palette: Sequence[int] = (),
        version: str = "gridcheck",
    ) -> None:
        options = _c.library.gridcheck_default_options()
        options.cols, options.rows, options.history_rows = map(_int, (cols, rows, history_rows))
        erasing = (erase_keeps_pending_wrap, erase_ends_line_above, True)
        options.flags = _flags(allow_checksums, allow_resize, kitty_keyboard, *erasing)
        if len(palette) > len(options.named):
            raise Error(f"a palette has at most {len(options.named)} colours, not {len(palette)}")
        if not all(0 <= rgb <= 0xFFFFFF for rgb in (foreground, background, cursor, *palette)):
            raise Error("a colour must be from 0x000000 to 0xFFFFFF")
        options.foreground, options.background, options.cursor = foreground, background, cursor
        options.named[: len(palette)] = palette
        options.version = version.encode()
        self._handle = _c.library.gridcheck_new(options)
        if not self._handle:
            raise _error()
        # Not at exit, when another thread may still be using it.
        weakref.finalize(self, _c.library.gridcheck_free, self._handle).atexit = False
        self._lock = threading.RLock()
        self._events: list[Event] = []  # Read from the library's queue, and not yet given out.
        self._events_read = 0
        self._reading_events = False
        self._call("queue_events", bool)

    def __reduce__(self) -> str:
        raise TypeError("a terminal cannot be copied; feed its snapshot() to a new one")

    def _call(self, name: str, convert: Callable[[Any], _T], *arguments: object) -> _T:
        with self._lock:
            result = getattr(_c.library, f"gridcheck_{name}")(self._handle, *arguments)
            if not getattr(result, "data", result):
                raise _error()
            return convert(getattr(result, "contents", result))

    def _read_events(self) -> None:
        if self._reading_events:  # In a signal's handler: the call that it stopped goes on.
            return
        try:
            self._reading_events = True
            while queued := _c.library.gridcheck_get_event(self._handle, self._events_read):
                event = _event(queued.contents)
                # Python runs a handler only at a call or a loop, so never between these two.
                self._events += (event,)
                self._events_read += 1
        finally:
            self._reading_events = False

    def _change(self, name: str, *arguments: object) -> list[Event]:
        events: list[Event] = []
        try:
            with self._lock:
                self._call(name, bool, *arguments)
                self._read_events()
                events, self._events = self._events, []
        except BaseException:
            self._events[:0] = events
            raise
        return events

    def feed(self, data: bytes | bytearray | memoryview) -> list[Event]:
        """Take a program's output. Write the data of each "reply" back to it.

        If a signal's handler raises, the events wait for the next feed() or resize(). The data has
        been taken either whole or not at all.
        """
        data = data if isinstance(data, bytes) else memoryview(data).tobytes()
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

    def color(self, which: int | Literal["foreground", "background", "cursor"]) -> int:
        """Give a palette colour or a default one as 0xRRGGBB, as the stream has left it."""
        number = _DEFAULT_COLORS.get(which, -1) if isinstance(which, str) else _int(which)
        with self._lock:
            rgb = int(_c.library.gridcheck_color(self._handle, number))
            if rgb < 0:
                raise _error()
            return rgb

    def palette(self) -> list[int]:
        """Give all 256 colours of the palette."""
        with self._lock:
            return [self.color(number) for number in range(256)]

    def cursor_place(self) -> Place:
        """Give a place where the next character belongs, which then follows that character."""
        return self.state().cursor_place

    def track(self, cell: Place) -> Place:
        """Give a place that follows the character at a position."""
        place = _c_place(cell)
        return self._call("track", lambda _: _place(place), place)

    def locate(self, place: Place) -> Location | None:
        """Say where a place is now, or give None if its text is gone."""
        now, alternate = _c.Place(), ctypes.c_bool()
        with self._lock:
            if not _c.library.gridcheck_locate(self._handle, _c_place(place), now, alternate):
                return None
        return Location(Place(now.row, now.col), alternate.value)

    def text(self, begin: Place | None = None, end: Place | None = None) -> str:
        """Give the text between two places, by default all of it, with soft wraps joined.

        Raise TextLostError if the places follow their text and some of it is gone.
        """
        places = _c_place(begin or Place(0)), _c_place(end or Place(1 << 62))
        with self._lock:
            whole = _c.library.gridcheck_text(self._handle, *places)
            if whole.data:
                return _bytes(whole).decode()
            error = TextLostError(*_error().args)
            error.text = self._call("text_left", _bytes, *places).decode()
            raise error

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

    def snapshot(self, history_rows: int | None = None, *, reset: bool = False) -> Snapshot:
        """Give bytes that bring a fresh terminal, or with `reset` a used one, to this state."""
        rows = -1 if history_rows is None else _int(history_rows)
        with self._lock:
            snapshot = Snapshot(self._call("snapshot", _bytes, rows, _flags(reset)))
            snapshot.cols, snapshot.rows = self._call("get_state", lambda s: (s.cols, s.rows))
        return snapshot

    def key(self, chord: str, action: Literal["press", "repeat", "release"] = "press") -> bytes:
        """Encode a key such as "a", "enter" or "ctrl+shift+f5"."""
        return self._call("key", _bytes, chord.encode(), _ACTIONS.index(action), None)

    def paste(self, text: str) -> bytes:
        data = text.encode(errors="replace")
        return self._call("paste", _bytes, data, len(data))

    def focus(self, focused: bool) -> bytes:
        return self._call("focus", _bytes, focused)

    def color_scheme(self, *, dark: bool) -> bytes:
        """Encode a change of the host's theme."""
        return self._call("color_scheme", _bytes, dark)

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
        self._call("start_log", bool, _flags(hold, drop_repainted))

    def unfinished_log(self) -> str:
        """Give what finish_log() would."""
        return self._call("unfinished_log", _bytes).decode()

    def finish_log(self) -> str:
        """End the log, and give the rest of it."""
        with self._lock:
            self._call("finish_log", bool)
            self._read_events()
            text = "".join(event.text for event in self._events if event.kind == "log")
            self._events = [event for event in self._events if event.kind != "log"]
        return text
