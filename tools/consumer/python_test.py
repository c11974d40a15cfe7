"""What the adapter does not reach of the installed Python module."""

import copy
import signal
import unittest

from gridcheck_core import Changes, Error, Location, Place, Program, Terminal, TextLostError


class TerminalTest(unittest.TestCase):
    def test_events(self) -> None:
        events = Terminal().feed(b"\a\x1b]7;file://box/%ff\aab\x1b]133;D;0\a\x1b]777;notify;t;b\a")
        self.assertEqual([e.kind for e in events], ["bell", "directory", "done", "notification"])
        self.assertEqual((events[1].data, events[1].detail), (b"/\xff", "box"))
        self.assertEqual((events[2].place, events[2].exit_status), (Place(0, 2), 0))
        self.assertIsNone(events[3].exit_status)

    def test_input(self) -> None:
        terminal = Terminal(kitty_keyboard=True)
        self.assertEqual(terminal.focus(True), b"")
        terminal.feed(b"\x1b[?1000;1004;1006;2004h\x1b[>3u")
        self.assertEqual(terminal.focus(True), b"\x1b[I")
        self.assertEqual(terminal.key("ctrl+a", "release"), b"\x1b[97;5:3u")
        self.assertEqual(terminal.paste("a\0\n"), b"\x1b[200~a\r\x1b[201~")
        self.assertEqual(terminal.mouse("release", "right", 1, 2, ctrl=True), b"\x1b[<18;3;2m")

    def test_reading_and_the_log(self) -> None:
        terminal = Terminal(4, 2)
        terminal.start_log()
        terminal.feed(b"a\r\nb")
        terminal.take_changes()
        self.assertEqual([e.text for e in terminal.feed(b"\r\n\x1b[1mc")], ["a\n"])
        self.assertEqual(terminal.take_changes(), Changes(1, 0, 1, [1]))
        self.assertEqual((terminal.screen(), terminal.text()), (["b", "c"], "a\nb\nc\n"))
        self.assertEqual(terminal.styled_row(2), b"\x1b[0;1mc\x1b[0m")
        self.assertEqual((terminal.unfinished_log(), terminal.finish_log()), ("b\nc\n", "b\nc\n"))
        terminal.feed(terminal.snapshot(0, reset=True))
        self.assertEqual(terminal.text(), "b\nc\n")

    def test_buffers_and_key_names(self) -> None:
        terminal = Terminal()
        terminal.feed(bytearray(b"a"))
        terminal.feed(memoryview(b"b-c-")[::2])
        self.assertEqual(terminal.screen()[0], "abc")
        self.assertEqual(b"".join(map(terminal.key, ["esc", "return", "pageup"])), b"\x1b\r\x1b[5~")

    def test_colors_and_the_snapshots_size(self) -> None:
        terminal = Terminal(7, 3, cursor=0x123456, palette=[1, 2])
        terminal.feed(b"\x1b]4;0;#ff0000\a\x1b[?2031h")
        self.assertEqual(terminal.palette()[:3], [0xFF0000, 2, 0x00CD00])
        self.assertEqual(terminal.color("cursor"), 0x123456)
        self.assertEqual(terminal.color_scheme(dark=False), b"\x1b[?997;2n")
        self.assertEqual((terminal.snapshot().cols, terminal.snapshot().rows), (7, 3))

    def test_places(self) -> None:
        terminal = Terminal(4, 2, 1)
        terminal.feed(b"abcd\r\n")
        seen, cell = terminal.cursor_place(), terminal.track(Place(0, 3))
        terminal.feed(b"ef")
        terminal.resize(2, 2)
        self.assertEqual(terminal.text(seen, terminal.cursor_place()), "ef")
        self.assertEqual(terminal.locate(cell), Location(Place(1, 1), alternate_screen=False))
        terminal.feed(b"\r\n1\r\n2\r\n3")
        self.assertIsNone(terminal.locate(cell))
        with self.assertRaisesRegex(TextLostError, "start of the text is gone") as lost:
            terminal.text(seen, terminal.cursor_place())
        self.assertEqual(lost.exception.text, "1\n2\n3")

    def test_a_signal_is_raised_and_loses_no_event(self) -> None:
        terminal, count = Terminal(), 50_000
        before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGVTALRM, before)
        titles = b"".join(b"\x1b]2;%d\a" % number for number in range(count))
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            terminal.feed(titles)
        self.assertEqual([int(event.data) for event in terminal.feed(b"")], list(range(count)))

    def test_a_program_gets_answers_keys_and_sizes(self) -> None:
        script = r"stty -echo; printf 'a\e[6n'; read -rd R at; echo ${at#*[}; read -r; stty size"
        with Program(["bash", "-c", script + "; exit 3"], Terminal(20, 5)) as program:
            program.wait_until(lambda: program.terminal.screen()[0] == "a1;2", timeout=60)
            program.resize(30, 3)
            program.type("", "enter")
            self.assertEqual(program.wait(timeout=60), 3)
            self.assertEqual(program.terminal.screen(), ["a1;2", "3 30", ""])
            self.assertRaises(EOFError, program.wait_until, lambda: False)

    def test_refusals(self) -> None:
        self.assertRaisesRegex(Error, "columns must be from 1", Terminal, 2**32 + 80)
        self.assertRaisesRegex(Error, "no row", Terminal().row, 24)
        self.assertRaisesRegex(Error, "not a key", Terminal().key, "ctrl+")
        self.assertRaises(TypeError, copy.copy, Terminal())


if __name__ == "__main__":
    unittest.main()
