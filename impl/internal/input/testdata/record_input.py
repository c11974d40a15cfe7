#!/usr/bin/env python3
"""Record what the real xterm or kitty sends for keys, the mouse and focus.

Usage: record_input.py xterm|kitty > TERMINAL.tsv

It needs Debian's xvfb and xdotool and the terminal, and starts an X server of its own. A line that
starts with `=` has the sequences that were sent to the terminal after RIS. Each line after it has
an event, a tab, and what the terminal sent. Both are written with C's escapes.
"""

import os
import select
import socket
import subprocess
import sys
import tempfile
import tty
from collections.abc import Iterator

KEYSYMS = {
    "escape": "Escape", "enter": "Return", "tab": "Tab", "backspace": "BackSpace",
    "insert": "Insert", "delete": "Delete", "left": "Left", "right": "Right", "up": "Up",
    "down": "Down", "page_up": "Prior", "page_down": "Next", "home": "Home", "end": "End",
    "menu": "Menu", "kp_enter": "KP_Enter", "kp_add": "KP_Add", "kp_divide": "KP_Divide",
    "kp_left": "83", "kp_begin": "84", "kp_delete": "91", "[": "bracketleft", "/": "slash",
    ";": "semicolon", "-": "minus", "`": "grave", "\\": "backslash",
} | {f"f{n}": f"F{n}" for n in range(1, 13)}  # fmt: skip
TEXT = "a i 1 2 3 6 8 [ / ; - ` \\ space".split()
CONTROLS = "escape enter tab backspace".split()
CURSOR = "up down left right home end".split()
OTHERS = "delete page_up f1 f4 f5 f12".split()
KEYPAD = "kp_enter kp_add kp_divide kp_left kp_begin kp_delete".split()
CHORDS = ["", "shift+", "alt+", "ctrl+", "ctrl+shift+", "ctrl+alt+", "alt+shift+"]
CELL = (6, 13)  # Of xterm's default font.
XTERM_RESOURCES = [
    "*metaSendsEscape: true",
    "*backarrowKey: false",
    "*backarrowKeyIsErase: false",
    "*deleteIsDEL: false",
    "*omitTranslation: fullscreen,scroll-lock,shift-fonts,paging,popup-menu,reset",
]


def chords(keys: list[str], prefixes: list[str] = CHORDS) -> list[str]:
    every = [f"key {prefix}{key}" for key in keys for prefix in prefixes]
    # The X server keeps these for switching consoles.
    return [event for event in every if "ctrl+alt+f" not in event]


def xterm_plan() -> Iterator[tuple[str, list[str]]]:
    plain = chords("insert page_down menu f2 f3 f6 f7 f8 f9 f10 f11".split() + KEYPAD, [""])
    yield "", chords(TEXT + CONTROLS + CURSOR + OTHERS) + plain
    yield "\033[?1h\033=", chords(CURSOR + KEYPAD, ["", "ctrl+"])
    yield "\033[?67h\033[20h", chords(["backspace", "enter", "kp_enter"], ["", "ctrl+"])
    for level in (1, 2):
        yield f"\033[>4;{level}m", chords(TEXT + CONTROLS + ["up", "delete"])
    clicks = ["press left", "move left", "release left", "move none", "press alt+right"]
    clicks += ["release alt+right", "press ctrl+middle", "release ctrl+middle"]
    clicks += ["press wheel_up", "press wheel_right", "release wheel_right"]
    clicks += ["press back", "release back"]
    for modes in ("9", "1000", "1002", "1003", "1003;1005", "1003;1006", "1003;1015", "1000;1016"):
        yield f"\033[?{modes}h", [f"{c} 2 {3 + i * 8}" for i, c in enumerate(clicks)]
    for modes in ("?1049;1007h", "?1049;1007;1h"):
        yield f"\033[{modes}", ["press wheel_down 1 1"]
    yield "\033[?1004h", ["focus out", "focus in"]


def kitty_plan() -> Iterator[tuple[str, list[str]]]:
    yield "\033[>1u", chords([*TEXT[:4], "[", "space", *CONTROLS, "up", "home", *OTHERS])
    yield "\033[>1u\033[?1h\033=", chords(CURSOR + KEYPAD + ["menu", "insert"], ["", "super+"])
    some = ["a", "2", "space", "escape", "up", "f1", "f5", "kp_add"]
    every = some + CONTROLS[1:]
    # Without flag 1, kitty 0.26.5 sends some keys in the old way where its protocol says not to.
    few = ["a", "space", "up", "f5"]
    keys = {2: few, 3: some, 4: some, 5: every, 8: few, 9: every, 10: every, 25: every, 31: every}
    for flags, names in keys.items():
        yield f"\033[>{flags}u", chords(names, ["", "shift+", "ctrl+", "ctrl+shift+"])


def relay(path: str) -> None:
    """Run inside the terminal, and pass bytes both ways."""
    tty.setraw(0)
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(path)
        while True:
            if 0 in select.select([0, link.fileno()], [], [])[0]:
                link.sendall(os.read(0, 4096))
            elif data := link.recv(4096):
                os.write(1, data)
            else:
                return


def xdotool(*words: object) -> str:
    argv = ["xdotool", *map(str, words)]
    return subprocess.run(argv, check=True, stdout=subprocess.PIPE, text=True).stdout


def exchange(link: socket.socket, output: str = "") -> bytes:
    """Give all that the terminal sends until it has been silent between two status reports."""
    got = b""
    while True:
        select.select([], [], [], 0.03)
        link.sendall(output.encode() + b"\033[5n")
        more, output = b"", ""
        while b"\033[0n" not in more:
            more += link.recv(4096)
        if more == b"\033[0n":
            return got
        got += more.replace(b"\033[0n", b"")


def perform(event: str, window: str, link: socket.socket) -> bytes:
    """Hold the modifiers, and give what the terminal sends for the event itself."""
    verb, chord, *place = event.split()
    if verb == "focus":
        root = xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
        xdotool("windowfocus", window if chord == "in" else root)
        return exchange(link)
    *held, name = chord.split("+")
    buttons = "none left middle right wheel_up wheel_down wheel_left wheel_right back".split()
    if verb == "key":
        # A lone digit would be read as a key code.
        key = str(9 + int(name)) if name.isdigit() else KEYSYMS.get(name, name)
        before: list[str] = []
        action = ["key", "--delay", "0", key]
    else:
        x, y = int(place[1]) * CELL[0], int(place[0]) * CELL[1]
        move = ["mousemove", "--window", window, str(x), str(y)]
        click = ["mousedown" if verb == "press" else "mouseup", str(buttons.index(name))]
        if name in ("wheel_up", "wheel_down"):
            click[0] = "click"  # X sends a turn of the wheel as a press and a release.
        before, action = ([], move) if verb == "move" else (move, click)
    if before or held:
        xdotool(*before, *(["keydown", "+".join(held)] if held else []))
        exchange(link)
    xdotool(*action)
    sent = exchange(link)
    if held:
        xdotool("keyup", "+".join(held))
        exchange(link)
    return sent


def escaped(data: bytes) -> str:
    return "".join(chr(b) if 32 < b < 127 and b != 92 else f"\\{b:03o}" for b in data)


def command(terminal: str, program: list[str]) -> list[str]:
    if terminal == "xterm":
        resources = [word for resource in XTERM_RESOURCES for word in ("-xrm", resource)]
        return ["xterm", "-u8", "-b", "0", "-geometry", "120x5", *resources, "-e", *program]
    settings = ["clear_all_shortcuts=yes", "remember_window_size=no", "cursor_blink_interval=0"]
    settings += ["initial_window_width=60", "initial_window_height=40", "input_delay=0"]
    return [
        "kitty",
        "--config",
        "NONE",
        *(f"--override={setting}" for setting in settings),
        *program,
    ]


def record(terminal: str, folder: str) -> None:
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/link")
        listener.listen()
        listener.settimeout(120)
        program = [sys.executable, os.path.abspath(__file__), "relay", f"{folder}/link"]
        with subprocess.Popen(command(terminal, program)), listener.accept()[0] as link:
            link.settimeout(60)
            window = xdotool("search", "--sync", "--onlyvisible", "--class", terminal).split()[0]
            xdotool("windowfocus", "--sync", window)
            for modes, events in xterm_plan() if terminal == "xterm" else kitty_plan():
                exchange(link, "\033[?1007l\033c" + modes)
                print("=" + escaped(modes.encode()))
                for event in events:
                    print(event, escaped(perform(event, window, link)), sep="\t", flush=True)


def main() -> None:
    if sys.argv[1] == "relay":
        return relay(sys.argv[2])
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb,
    ):
        assert xvfb.stdout is not None
        display = ":" + xvfb.stdout.readline().strip()
        os.environ.update(DISPLAY=display, HOME=folder, LC_ALL="C.UTF-8")
        try:
            record(sys.argv[1], folder)
        finally:
            xvfb.terminate()


if __name__ == "__main__":
    main()
