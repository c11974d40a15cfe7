"""The least program that hosts VTE's widget, and writes its rows to DUMP for each line in ASK.

Usage: vte.py COLS ROWS AGENT ASK DUMP, or vte.py --version
"""

import os
import sys

import gi  # type: ignore[import]

gi.require_version("Vte", "2.91")
from gi.repository import GLib, Vte  # type: ignore[import]  # noqa: E402


def host(cols: int, rows: int, agent: str, ask: str, dump: str) -> None:
    # A widget that is not shown takes its input sooner, since it waits for no frame.
    terminal = Vte.Terminal()
    terminal.set_size(cols, rows)
    terminal.spawn_sync(0, None, [agent], None, 0, None, None, None)
    requests = os.open(ask, os.O_RDONLY)
    answers = os.open(dump, os.O_WRONLY)

    def answer(*_: object) -> bool:
        # VTE's rows count from the start of time, and the request has the cursor's on the screen.
        top = terminal.get_cursor_position().row - int(os.read(requests, 64))
        texts = [terminal.get_text_range(row, 0, row, cols, None, None)[0]
                 for row in range(top, top + rows)]
        os.write(answers, "".join(text.rstrip("\n") + "\n" for text in texts).encode())
        return True

    GLib.io_add_watch(requests, GLib.PRIORITY_DEFAULT, GLib.IO_IN, answer)
    GLib.MainLoop().run()


if sys.argv[1] == "--version":
    print(Vte.get_major_version(), Vte.get_minor_version(), Vte.get_micro_version(), sep=".")
else:
    from gi.repository import Gtk

    Gtk.init()
    host(int(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:6])
