//! alacritty_terminal as a subject.

use alacritty_terminal::ansi::{Color, Processor};
use alacritty_terminal::config::Config;
use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Term, TermMode};
use protocol::{rgb, Core, Row, Shape, Style};
use serde_json::{json, Value};
use std::ops::Range;
use std::rc::Rc;

const ATTRIBUTES: [(&str, Flags); 6] = [
    ("bold", Flags::BOLD),
    ("dim", Flags::DIM),
    ("italic", Flags::ITALIC),
    ("inverse", Flags::INVERSE),
    ("invisible", Flags::HIDDEN),
    ("strike", Flags::STRIKEOUT),
];
const UNDERLINES: [Flags; 5] = [
    Flags::UNDERLINE,
    Flags::DOUBLE_UNDERLINE,
    Flags::UNDERCURL,
    Flags::DOTTED_UNDERLINE,
    Flags::DASHED_UNDERLINE,
];

/// Keeps the last answer to CPR.
#[derive(Clone, Default)]
struct Reports(Rc<std::cell::Cell<Option<(i64, i64)>>>);

fn parse_report(reply: &str) -> Option<(i64, i64)> {
    let (row, col) = reply
        .strip_prefix("\x1b[")?
        .strip_suffix('R')?
        .split_once(';')?;
    Some((row.parse::<i64>().ok()? - 1, col.parse::<i64>().ok()? - 1))
}

impl EventListener for Reports {
    fn send_event(&self, event: Event) {
        if let Event::PtyWrite(reply) = event {
            self.0.set(parse_report(&reply).or_else(|| self.0.get()));
        }
    }
}

fn color(color: Color) -> Value {
    match color {
        Color::Named(name) if (name as usize) < 16 => (name as usize).into(),
        Color::Named(_) => Value::Null,
        Color::Indexed(index) => index.into(),
        Color::Spec(spec) => rgb(spec.r, spec.g, spec.b),
    }
}

fn style(cell: &Cell) -> Style {
    let mut style = Style::default();
    style.set("fg", color(cell.fg));
    style.set("bg", color(cell.bg));
    style.set(
        "underline_color",
        cell.underline_color().map_or(Value::Null, color),
    );
    for (name, flag) in ATTRIBUTES {
        style.set(name, cell.flags.contains(flag));
    }
    if let Some(kind) = UNDERLINES
        .iter()
        .position(|flag| cell.flags.contains(*flag))
    {
        style.set("underline", kind + 1);
    }
    if let Some(link) = cell.hyperlink() {
        // It makes up an id for a link that has none.
        let id = if link.id().ends_with("_alacritty") {
            ""
        } else {
            link.id()
        };
        style.set("link", format!("{};{}", id, link.uri()));
    }
    style
}

fn push_cell(row: &mut Row, cell: &Cell) {
    if cell.flags.contains(Flags::WIDE_CHAR_SPACER) {
        return row.push("", 0, style(cell));
    }
    // It notes a tab in the blank cell where the tab began, for copying.
    let mut text = String::from(if cell.c == '\t' { ' ' } else { cell.c });
    text.extend(cell.zerowidth().unwrap_or_default());
    let width = if cell.flags.contains(Flags::WIDE_CHAR) {
        2
    } else {
        1
    };
    row.push(&text, width, style(cell));
}

struct Alacritty {
    term: Term<Reports>,
    parser: Processor,
    reports: Reports,
}

impl Alacritty {
    /// The rows, and which of them are soft-wrapped.
    fn rows(&self, lines: Range<i32>) -> (Vec<Value>, Vec<usize>) {
        let (mut rows, mut wrapped) = (Vec::new(), Vec::new());
        for (index, line) in lines.enumerate() {
            let cells = &self.term.grid()[Line(line)];
            let mut row = Row::default();
            (0..self.term.columns()).for_each(|col| push_cell(&mut row, &cells[Column(col)]));
            rows.push(row.finish());
            if cells[self.term.last_column()]
                .flags
                .contains(Flags::WRAPLINE)
            {
                wrapped.push(index);
            }
        }
        (rows, wrapped)
    }
}

impl Core for Alacritty {
    fn new(shape: Shape) -> Self {
        let mut config = Config::default();
        config.scrolling.set_history(shape.history as u32);
        let reports = Reports::default();
        let term = Term::new(
            &config,
            &TermSize::new(shape.cols, shape.rows),
            reports.clone(),
        );
        Self {
            term,
            parser: Processor::new(),
            reports,
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.parser.advance(&mut self.term, *byte);
        }
    }

    fn resize(&mut self, shape: Shape) {
        self.term.resize(TermSize::new(shape.cols, shape.rows));
    }

    fn read(&mut self) -> Value {
        let (screen, wrapped) = self.rows(0..self.term.screen_lines() as i32);
        let cursor = &self.term.grid().cursor;
        let mode = self.term.mode();
        let mut state = json!({
            "screen": screen,
            "wrapped": wrapped,
            "history": null,
            "cursor": [cursor.point.line.0, cursor.point.column.0],
            "pending_wrap": cursor.input_needs_wrap,
            "pen": Value::from(style(&cursor.template)),
            "origin_mode": mode.contains(TermMode::ORIGIN),
            "autowrap": mode.contains(TermMode::LINE_WRAP),
            "insert_mode": mode.contains(TermMode::INSERT),
            "newline_mode": mode.contains(TermMode::LINE_FEED_NEW_LINE),
            "alternate_screen": mode.contains(TermMode::ALT_SCREEN),
        });
        // The main screen's history cannot be read while the alternate screen shows.
        if !mode.contains(TermMode::ALT_SCREEN) {
            let (history, wrapped) = self.rows(-(self.term.history_size() as i32)..0);
            state["history"] = history.into();
            state["history_wrapped"] = wrapped.into();
        }
        if let Some((row, col)) = self.reports.0.get() {
            state["cursor_report"] = json!([row, col]);
        }
        state
    }
}

fn main() -> std::io::Result<()> {
    protocol::serve::<Alacritty>(json!({
        "name": "alacritty",
        "version": "0.17.0",
        "shows": [
            "text", "width", "cursor", "pending_wrap", "soft_wrap", "history", "pen",
            "cursor_report", "origin_mode", "autowrap", "insert_mode", "newline_mode",
            "alternate_screen", "foreground", "background", "underline_color", "bold", "dim",
            "italic", "inverse", "invisible", "strike", "underline", "underline_style", "links",
        ],
        "can": ["wide", "combining", "resize", "reflow", "history_limit", "timing"],
        "lacks": [
            "declrmm", "decslrm", "graphemes", "reverse_wrap", "alt47", "alt1047", "save1048",
            "decstr",
        ],
    }))
}
