#!/usr/bin/env python3
"""Write seeded random cases for ask_xterm.py as JSON Lines."""

import argparse
import json
import random
import string
import sys
from collections import Counter

CSI = "\x1b["
ASCII = string.ascii_letters + string.digits
WIDE = "中文字漢日本語山川木"
MARKS = "\u0301\u0308\u0323"

FIXED = {"CR": "\r", "LF": "\n", "BS": "\b", "HT": "\t", "IND": "\x1bD", "NEL": "\x1bE",
         "RI": "\x1bM", "DECSC": "\x1b7", "DECRC": "\x1b8"}
BY_ROWS = {"CUU": "A", "CUD": "B", "VPA": "d", "IL": "L", "DL": "M", "SU": "S", "SD": "T"}
BY_COLS = {"CUF": "C", "CUB": "D", "CHA": "G", "ICH": "@", "DCH": "P", "ECH": "X"}
MODES = {"DECAWM": ("?7", 0.6), "DECOM": ("?6", 0.6), "DECLRMM": ("?69", 0.8)}  # number, P(set)

# What --every-op adds.
MORE_FIXED = {"HTS": "\x1bH", "SO": "\x0e", "SI": "\x0f", "DECALN": "\x1b#8", "DECSTR": CSI + "!p",
              "SCOSC": CSI + "s", "SCORC": CSI + "u",
              # The alternate screen survives RIS in xterm, so it is cleared first.
              "RIS": f"{CSI}?1047h{CSI}?1047l\x1bc"}
MORE_BY_ROWS = {"CNL": "E", "CPL": "F", "VPR": "e"}
MORE_BY_COLS = {"HPA": "`", "HPR": "a", "CHT": "I", "CBT": "Z"}
MORE_MODES = {"IRM": ("4", 0.6), "LNM": ("20", 0.6), "reverse wrap": ("?45", 0.8),
              "47": ("?47", 0.5), "1047": ("?1047", 0.5), "1048": ("?1048", 0.5),
              "1049": ("?1049", 0.5)}

NARROW_WEIGHTS = dict.fromkeys([*FIXED, *BY_ROWS, *BY_COLS, *MODES], 2) | {
    "text": 26, "CUP": 8, "DECSTBM": 4, "DECSLRM": 4, "EL": 2, "ED": 1}
WIDE_WEIGHTS = NARROW_WEIGHTS | {"text": 12, "wide": 14, "combining": 5}
FULL_WEIGHTS = NARROW_WEIGHTS | dict.fromkeys(
    [*MORE_FIXED, *MORE_BY_ROWS, *MORE_BY_COLS, *MORE_MODES, "TBC", "ED3", "SCS", "SGR", "REP"], 2)

# What --vt420 adds.
VT420_FIXED = {"DECBI": "\x1b6", "DECFI": "\x1b9", "SS2": "\x1bN", "SS3": "\x1bO", "LS2": "\x1bn",
               "LS3": "\x1bo", "SI": "\x0f", "G2": "\x1b*0", "G3": "\x1b+0"}
VT420_BY_COLS = {"DECIC": "'}", "DECDC": "'~", "SL": " @", "SR": " A"}
VT420_WEIGHTS = NARROW_WEIGHTS | dict.fromkeys(VT420_FIXED, 1) | dict.fromkeys(
    [*VT420_BY_COLS, "DECFRA", "DECERA", "DECSERA", "DECCRA", "DECSEL", "DECSED"], 2) | {
    "text": 36, "DECSCA": 5}

# What --styles and --replies draw a subset of, beside text.
STYLE_KINDS = ["CUP", "LF", "DECSTBM", "DECSLRM", "DECOM", "DECSACE", "DECCRA", "DECSERA", "DECFRA",
               "DECIC", "DECDC", "EL", "DECSEL", "DECSCA", "DECSC", "DECRC", "DECSTR",
               *3 * ["DECCARA", "DECRARA", "attributes"]]
SETTING_KINDS = ["SPA", "EPA", "DECSACE", "DECSCUSR", "DECSCL", "XTMODKEYS", "attributes",
                 "DECKPAM", *3 * ["mode", "XTSAVE", "XTRESTORE"]]
SETTINGS = [1, 3, 5, 6, 7, 9, 12, 25, 40, 41, 42, 45, 47, 66, 67, 69, 1000, 1002, 1003, 1004, 1005,
            1006, 1007, 1015, 1016, 1034, 1036, 1047, 1049, 2004]
QUERIES = [*(CSI + rest for rest in ("5n", "6n", "?6n", "18t", "1$w", "1$w", "2$w", "4$p", "20$p",
                                     "?4m", "?15n", "?26n", "?62n", "?85n")),
           *(f"\x1bP$q{name}\x1b\\" for name in ("m", "r", "s", " q", '"q', '"p', "$|", "*|"))]

FIXED |= MORE_FIXED | VT420_FIXED | {"SPA": "\x1bV", "EPA": "\x1bW", "DECKPAM": "\x1b="}
BY_ROWS |= MORE_BY_ROWS
BY_COLS |= MORE_BY_COLS
MODES |= MORE_MODES


class Generator:
    """Makes the operations of one case."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.cols = rng.randint(4, 12)
        self.rows = rng.randint(3, 6)
        self.lr_mode = False
        self.settings: list[int] = []

    def param(self, limit: int) -> str:
        """Mostly within 1..limit; sometimes missing, zero or too large."""
        if self.rng.random() < 0.25:
            return self.rng.choice(["", "", "0", str(limit + 1), "99"])
        return str(self.rng.randint(1, limit))

    def region(self, limit: int) -> str:
        if self.rng.random() < 0.25:
            return f"{self.param(limit)};{self.param(limit)}"
        low, high = sorted(self.rng.sample(range(1, limit + 1), 2))
        return f"{low};{high}"

    def rectangle(self) -> str:
        (top, bottom), (left, right) = (self.region(n).split(";") for n in (self.rows, self.cols))
        return f"{top};{left};{bottom};{right}"

    def attributes(self) -> str:
        codes = ["", "0", "1", "1", "4", "4", "5", "7", "7", "22", "24", "25", "27"]
        return ";".join(self.rng.choices(codes, k=self.rng.randint(0, 3)))

    def op(self, kind: str) -> str:
        rng = self.rng
        if kind in VT420_BY_COLS:
            return CSI + self.param(3) + VT420_BY_COLS[kind]
        if kind in FIXED:
            return FIXED[kind]
        if kind in BY_ROWS:
            return CSI + self.param(rng.choice([2, self.rows])) + BY_ROWS[kind]
        if kind in BY_COLS:
            return CSI + self.param(rng.choice([3, self.cols])) + BY_COLS[kind]
        if kind in MODES:
            number, chance = MODES[kind]
            on = rng.random() < chance
            if kind == "DECLRMM":
                self.lr_mode = on
            return f"{CSI}{number}{'h' if on else 'l'}"
        match kind:
            case "text":
                return "".join(rng.choices(ASCII, k=rng.randint(1, self.cols + 2)))
            case "wide":
                return "".join(rng.choices(WIDE, k=rng.randint(1, self.cols // 2 + 1)))
            case "combining":
                return rng.choice(rng.choice([ASCII, ASCII, WIDE])) + rng.choice(MARKS)
            case "CUP":
                return f"{CSI}{self.param(self.rows)};{self.param(self.cols)}H"
            case "DECSTBM":
                return f"{CSI}{self.region(self.rows)}r"
            case "DECSLRM":
                # Without DECLRMM, CSI s is another function (SCOSC): set the mode first.
                prefix = "" if self.lr_mode else CSI + "?69h"
                self.lr_mode = True
                return f"{prefix}{CSI}{self.region(self.cols)}s"
            case "EL" | "ED":
                return CSI + rng.choice(["", "0", "1", "1", "2"]) + ("K" if kind == "EL" else "J")
        return self.further_op(kind)

    def further_op(self, kind: str) -> str:
        rng = self.rng
        match kind:
            case "TBC":
                return CSI + rng.choice(["", "0", "0", "1", "2", "3", "3"]) + "g"
            case "ED3":
                return CSI + "3J"
            case "SCS":
                return "\x1b" + rng.choice("()") + rng.choice("00B")
            case "SGR":
                return CSI + rng.choice(["", "1", "7;44"]) + "m"
            case "REP":
                return f"{rng.choice(ASCII)}{CSI}{self.param(self.cols)}b"
        return self.vt420_op(kind)

    def vt420_op(self, kind: str) -> str:
        rng = self.rng
        match kind:
            case "DECSEL" | "DECSED":
                final = "K" if kind == "DECSEL" else "J"
                return f"{CSI}?{rng.choice(['', '0', '1', '2'])}{final}"
            case "DECSCA":
                return CSI + rng.choice(["", "0", "1", "1", "1", "2"]) + '"q'
            case "DECFRA":
                return f"{CSI}{ord(rng.choice('*#='))};{self.rectangle()}$x"
            case "DECERA" | "DECSERA":
                return CSI + self.rectangle() + ("$z" if kind == "DECERA" else "${")
            case "DECCRA":
                source = self.rectangle()
                return f"{CSI}{source};1;{self.param(self.rows)};{self.param(self.cols)};1$v"
            case "DECCARA" | "DECRARA":
                final = "$r" if kind == "DECCARA" else "$t"
                return f"{CSI}{self.rectangle()};{self.attributes()}{final}"
            case "DECSACE":
                return CSI + rng.choice("0122") + "*x"
        return self.setting_op(kind)

    def setting_op(self, kind: str) -> str:
        rng = self.rng
        match kind:
            case "attributes":
                return f"{CSI}{self.attributes()}m"
            case "DECSCUSR":
                return f"{CSI}{rng.randint(0, 7)} q"
            case "DECSCL":
                # The recorder's own queries need a VT420, so the level ends there.
                return f'{CSI}{rng.randint(62, 64)};1"p{self.op("query")}{CSI}64;1"p'
            case "XTMODKEYS":
                return f"{CSI}>{rng.choice(['', '4', '4;1', '4;2', '1;2'])}m"
            case "mode":
                return f"{CSI}?{rng.choice(self.settings)}{rng.choice('hhl')}"
            case "XTSAVE" | "XTRESTORE":
                return f"{CSI}?{rng.choice(self.settings)}{'s' if kind == 'XTSAVE' else 'r'}"
            case "query":
                return rng.choice([rng.choice(QUERIES), f"{CSI}?{rng.choice(self.settings)}$p"])
        raise ValueError(kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--narrow", action="store_true", help="ASCII text only")
    parser.add_argument("--every-op", action="store_true",
                        help="ASCII text and every other op, a random subset in each case")
    parser.add_argument("--vt420", action="store_true",
                        help="ASCII text, with rectangles, columns, protection and shifts")
    parser.add_argument("--styles", action="store_true",
                        help="what changes or moves attributes, for ask_xterm.py --attributes")
    parser.add_argument("--replies", action="store_true",
                        help="queries among a random subset of all ops, for ask_xterm.py --replies")
    args = parser.parse_args()
    label, weights = ("narrow", NARROW_WEIGHTS) if args.narrow else ("wide", WIDE_WEIGHTS)
    if args.every_op:
        label = "every"
    if args.vt420:
        label, weights = "vt420", VT420_WEIGHTS
    if args.styles:
        label, weights = "styles", dict(Counter(STYLE_KINDS), text=10)
    if args.replies:
        label = "replies"
    rng = random.Random(args.seed)
    for index in range(args.count):
        gen = Generator(rng)
        if args.every_op:
            weights = {kind: weight for kind, weight in FULL_WEIGHTS.items()
                       if kind == "text" or rng.random() < 0.35}
        if args.replies:
            every = FULL_WEIGHTS | VT420_WEIGHTS | dict(Counter(3 * SETTING_KINDS))
            weights = {kind: weight for kind, weight in every.items() if rng.random() < 0.3}
            weights |= {"text": 12, "query": 25}
            # With both 3 and 40, xterm would resize.
            gen.settings = rng.sample(SETTINGS, 4)
            gen.settings = [mode for mode in gen.settings if mode != 40 or 3 not in gen.settings]
        kinds = rng.choices(list(weights), list(weights.values()), k=rng.randint(5, 40))
        case = {"name": f"{label}_{args.seed}_{index}", "cols": gen.cols, "rows": gen.rows,
                "input": "".join(map(gen.op, kinds))}
        sys.stdout.buffer.write(json.dumps(case, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main()
