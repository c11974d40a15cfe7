//! alacritty_terminal as a subject.

use alacritty_terminal::ansi::{Color, Processor};
use alacritty_terminal::config::Config;
use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Term, TermMode};
use protocol::{Core, Row, Shape, State, Style};
use serde_json::json;
use std::iter;
use std::rc::Rc;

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

fn color(color: Color) -> protocol::Color {
    match color {
        Color::Named(name) if (name as usize) < 16 => protocol::Color::Palette(name as u8),
        Color::Named(_) => protocol::Color::Default,
        Color::Indexed(index) => protocol::Color::Palette(index),
        Color::Spec(spec) => protocol::Color::Rgb(spec.r, spec.g, spec.b),
    }
}

fn style(cell: &Cell) -> Style {
    let has = |flag| cell.flags.contains(flag);
    let underline = UNDERLINES.into_iter().position(has);
    Style {
        fg: color(cell.fg),
        bg: color(cell.bg),
        underline_color: cell.underline_color().map(color).unwrap_or_default(),
        bold: has(Flags::BOLD),
        dim: has(Flags::DIM),
        italic: has(Flags::ITALIC),
        inverse: has(Flags::INVERSE),
        invisible: has(Flags::HIDDEN),
        strike: has(Flags::STRIKEOUT),
        underline: underline.map_or(0, |kind| kind as u8 + 1),
        link: cell.hyperlink().map(|link| {
            // It makes up an id for a link that has none.
            let made_up = link.id().ends_with("_alacritty");
            [if made_up { "" } else { link.id() }, link.uri()].join(";")
        }),
    }
}

fn push_cell(row: &mut Row, cell: &Cell) {
    if cell.flags.contains(Flags::WIDE_CHAR_SPACER) {
        return row.push(iter::empty(), 0, style(cell));
    }
    // It notes a tab in the blank cell where the tab began, for copying.
    let base = iter::once(if cell.c == '\t' { ' ' } else { cell.c });
    let marks = cell.zerowidth().unwrap_or_default().iter().copied();
    let wide = cell.flags.contains(Flags::WIDE_CHAR);
    row.push(base.chain(marks), if wide { 2 } else { 1 }, style(cell));
}

struct Alacritty {
    term: Term<Reports>,
    parser: Processor,
    reports: Reports,
}

impl Alacritty {
    /// Returns whether the row is soft-wrapped.
    fn fill(&self, line: i32, row: &mut Row) -> bool {
        let cells = &self.term.grid()[Line(line)];
        (0..self.term.columns()).for_each(|col| push_cell(row, &cells[Column(col)]));
        cells[self.term.last_column()]
            .flags
            .contains(Flags::WRAPLINE)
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

    fn read(&mut self, state: &mut State) {
        let mode = self.term.mode();
        state.screen(self.term.screen_lines(), |index, row| {
            self.fill(index as i32, row)
        });
        // The main screen's history cannot be read while the alternate screen shows.
        let length = self.term.history_size();
        state.history(
            (!mode.contains(TermMode::ALT_SCREEN)).then_some(length),
            |index, row| self.fill(index as i32 - length as i32, row),
        );
        let cursor = &self.term.grid().cursor;
        let point = cursor.point;
        state.numbers("cursor", &[point.line.0.into(), point.column.0 as i64]);
        state.flag("pending_wrap", cursor.input_needs_wrap, false);
        state.pen(&style(&cursor.template));
        for (name, flag) in [
            ("origin_mode", TermMode::ORIGIN),
            ("autowrap", TermMode::LINE_WRAP),
            ("insert_mode", TermMode::INSERT),
            ("newline_mode", TermMode::LINE_FEED_NEW_LINE),
            ("alternate_screen", TermMode::ALT_SCREEN),
        ] {
            state.flag(name, mode.contains(flag), flag == TermMode::LINE_WRAP);
        }
        if let Some((row, col)) = self.reports.0.get() {
            state.numbers("cursor_report", &[row, col]);
        }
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
        "can": ["wide", "combining", "resize", "reflow", "history_limit", "recent_history", "timing"],
        "lacks": [
            "declrmm", "decslrm", "graphemes", "reverse_wrap", "alt47", "alt1047", "save1048",
            "decstr",
        ],
    }))
}
