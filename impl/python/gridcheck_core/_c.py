"""gridcheck/core.h in ctypes."""

import ctypes
from ctypes import POINTER, c_bool, c_char_p, c_int, c_int64, c_size_t, c_uint, c_uint32, c_void_p
from pathlib import Path
from typing import Any


def struct(*groups: tuple[Any, str]) -> type[ctypes.Structure]:
    """Make a structure from pairs of a type and the names of its fields."""
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return type("Struct", (ctypes.Structure,), {"_fields_": fields})


Bytes = struct((c_void_p, "data"), (c_size_t, "size"))
Place = struct((c_int64, "row"), (c_int, "col"), (c_uint32, "id"))
Options = struct(
    (c_int, "cols rows history_rows"),
    (c_uint, "flags"),
    (c_uint32, "foreground background cursor"),
    (c_uint32 * 16, "named"),
    (c_char_p, "version"),
)
Event = struct(
    (c_int, "kind"),
    (Bytes, "text detail"),
    (Place, "place"),
    (c_bool, "has_exit_status"),
    (c_int, "exit_status"),
)
State = struct(
    (c_int, "cols rows cursor_row cursor_col cursor_shape"),
    (c_bool, "pending_wrap alternate_screen"),
    (c_int, "margin_top margin_bottom margin_left margin_right modify_other_keys keyboard_flags"),
    (c_int64, "first_row top_row"),
    (Place, "cursor_place"),
    (c_char_p, "title"),
)
Cell = struct(
    (c_char_p, "text"),
    (c_int, "width"),
    (c_uint32, "foreground background underline_color"),
    (c_uint, "attributes"),
    (c_int, "underline"),
    (c_char_p, "link_id link_uri"),
)
Row = struct((POINTER(Cell), "cells"), (c_int, "count"), (c_bool, "wrapped"))
Changes = struct((c_int, "scrolled top bottom"), (POINTER(c_int), "rows"), (c_int, "count"))
Mouse = struct((c_int, "action button row col"), (c_uint, "modifiers"), (c_int, "x y"))

# The result and then the arguments of each function.
SIGNATURES: dict[str, list[Any]] = {
    "error": [c_char_p],
    "default_options": [Options],
    "new": [c_void_p, POINTER(Options)],
    "free": [None, c_void_p],
    "feed": [c_bool, c_void_p, c_char_p, c_size_t],
    "resize": [c_bool, c_void_p, c_int, c_int],
    "queue_events": [c_bool, c_void_p],
    "get_event": [POINTER(Event), c_void_p, ctypes.c_uint64],
    "get_state": [POINTER(State), c_void_p],
    "dec_mode": [c_bool, c_void_p, c_int],
    "ansi_mode": [c_bool, c_void_p, c_int],
    "color": [ctypes.c_int32, c_void_p, c_int],
    "get_row": [POINTER(Row), c_void_p, c_int64],
    "styled_row": [Bytes, c_void_p, c_int64],
    "text": [Bytes, c_void_p, Place, Place],
    "text_left": [Bytes, c_void_p, Place, Place],
    "track": [c_bool, c_void_p, POINTER(Place)],
    "locate": [c_bool, c_void_p, Place, POINTER(Place), POINTER(c_bool)],
    "take_changes": [POINTER(Changes), c_void_p],
    "snapshot": [Bytes, c_void_p, c_int, c_uint],
    "key": [Bytes, c_void_p, c_char_p, c_int, c_char_p],
    "paste": [Bytes, c_void_p, c_char_p, c_size_t],
    "focus": [Bytes, c_void_p, c_bool],
    "color_scheme": [Bytes, c_void_p, c_bool],
    "mouse": [Bytes, c_void_p, POINTER(Mouse)],
    "start_log": [c_bool, c_void_p, c_uint],
    "unfinished_log": [Bytes, c_void_p],
    "finish_log": [c_bool, c_void_p],
}

library = ctypes.CDLL(str(Path(__file__).with_name("library.so")))
for _name, (_result, *_arguments) in SIGNATURES.items():
    _function = getattr(library, f"gridcheck_{_name}")
    _function.restype, _function.argtypes = _result, _arguments
