"""What the adapter does not reach of the installed Python module."""

import copy
import unittest

from gridcheck_core import Changes, Error, Place, Terminal


class TerminalTest(unittest.TestCase):
    def test_events(self) -> None:
        events = Terminal().feed(b"\a\x1b]7;file://box/%ff\aab\x1b]133;D;0\a\x1b]777;notify;t;b\a")
        self.assertEqual([e.kind for e in events], ["bell", "directory", "done", "notification"])
        self.assertEqual((events[1].data, events[1].detail), (b"/\xff", "box"))
        self.assertEqual((events[2].place, events[2].exit_status), (Place(0, 2), 0))
        self.assertIsNone(events[3].exit_status)

    def test_input(self) -> None:
        terminal = Terminal()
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

    def test_refusals(self) -> None:
        self.assertRaisesRegex(Error, "columns must be from 1", Terminal, 2**32 + 80)
        self.assertRaisesRegex(Error, "no row", Terminal().row, 24)
        self.assertRaisesRegex(Error, "not a key", Terminal().key, "ctrl+")
        self.assertRaises(TypeError, copy.copy, Terminal())


if __name__ == "__main__":
    unittest.main()
