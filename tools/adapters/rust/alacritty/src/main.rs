//! alacritty_terminal as a subject.

use alacritty_terminal::ansi::{Color, Processor};
use alacritty_terminal::config::Config;
use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::{Dimensions, Scroll};
use alacritty_terminal::index::{Column, Line, Point, Side};
use alacritty_terminal::selection::{Selection, SelectionType};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Term, TermDamage, TermMode, MIN_COLUMNS};
use protocol::{number, Core, Row, Shape, State, Style};
use serde_json::{json, Value};
use std::cell::RefCell;
use std::iter;
use std::rc::Rc;

const UNDERLINES: [Flags; 5] = [
    Flags::UNDERLINE,
    Flags::DOUBLE_UNDERLINE,
    Flags::UNDERCURL,
    Flags::DOTTED_UNDERLINE,
    Flags::DASHED_UNDERLINE,
];

/// What the terminal has told its host.
#[derive(Default)]
struct Told {
    replies: String,
    cursor_report: Option<(i64, i64)>,
    title: String,
}

#[derive(Clone, Default)]
struct Reports(Rc<RefCell<Told>>);

fn parse_report(reply: &str) -> Option<(i64, i64)> {
    let (row, col) = reply
        .strip_prefix("\x1b[")?
        .strip_suffix('R')?
        .split_once(';')?;
    Some((row.parse::<i64>().ok()? - 1, col.parse::<i64>().ok()? - 1))
}

impl EventListener for Reports {
    fn send_event(&self, event: Event) {
        let mut told = self.0.borrow_mut();
        match event {
            Event::PtyWrite(reply) => {
                told.cursor_report = parse_report(&reply).or(told.cursor_report);
                told.replies += &reply;
            }
            Event::Title(title) => told.title = title,
            Event::ResetTitle => told.title.clear(),
            _ => {}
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
    places: usize,
}

impl Alacritty {
    fn take_damage(&mut self) -> Value {
        let rows = self.term.screen_lines();
        let damage = match self.term.damage(None) {
            TermDamage::Full => json!([[0, rows - 1]]),
            // Its window redraws one cell more on each side, for wide characters.
            TermDamage::Partial(lines) => lines
                .map(|at| json!([at.line, at.line, at.left.saturating_sub(1), at.right + 1]))
                .collect(),
        };
        self.term.reset_damage();
        json!({ "damage": damage })
    }

    /// A place is a selection of one cell, and there is only ever one selection.
    fn add_place(&mut self, row: usize, col: usize) {
        let point = Point::new(Line(row as i32), Column(col));
        let mut selection = Selection::new(SelectionType::Simple, point, Side::Left);
        selection.update(point, Side::Right);
        self.term.selection = Some(selection);
        self.places += 1;
    }

    fn places(&self) -> Value {
        let mut places = vec![Value::Null; self.places];
        let selection = self.term.selection.as_ref();
        if let Some(range) = selection.and_then(|one| one.to_range(&self.term)) {
            places[self.places - 1] = json!([range.start.line.0, range.start.column.0]);
        }
        json!({ "places": places, "scrolled_back": self.term.grid().display_offset() })
    }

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
            places: 0,
        }
    }

    fn host(&mut self, request: &Value) -> Value {
        match request["do"].as_str().unwrap_or_default() {
            "damage" => return self.take_damage(),
            "places" => return self.places(),
            "place" => self.add_place(number(request, "row"), number(request, "col")),
            "scroll_back" => {
                self.term.scroll_display(Scroll::Bottom);
                let rows = number(request, "by") as i32;
                self.term.scroll_display(Scroll::Delta(rows));
            }
            _ => return json!({"error": "unknown request"}),
        }
        json!({})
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
            ("cursor_visible", TermMode::SHOW_CURSOR),
            ("keypad", TermMode::APP_KEYPAD),
        ] {
            state.flag(name, mode.contains(flag), TermMode::default().contains(flag));
        }
        state.private_modes(
            &[
                (1, TermMode::APP_CURSOR),
                (1000, TermMode::MOUSE_REPORT_CLICK),
                (1002, TermMode::MOUSE_DRAG),
                (1003, TermMode::MOUSE_MOTION),
                (1004, TermMode::FOCUS_IN_OUT),
                (1005, TermMode::UTF8_MOUSE),
                (1006, TermMode::SGR_MOUSE),
                (2004, TermMode::BRACKETED_PASTE),
            ]
            .map(|(number, flag)| (number, mode.contains(flag))),
        );
        let told = self.reports.0.borrow();
        state.text("title", &told.title);
        state.replies(&told.replies);
        if let Some((row, col)) = told.cursor_report {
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
            "replies", "title", "cursor_visible", "keypad", "private_modes",
        ],
        "vocabulary": 2,
        "min_size": [MIN_COLUMNS, 1],
        "can": [
            "wide", "combining", "resize", "reflow", "history_limit", "recent_history", "timing",
            "damage", "places", "viewport", "footprint",
        ],
        "lacks": [
            "declrmm", "decslrm", "graphemes", "reverse_wrap", "alt47", "alt1047", "save1048",
            "decstr", "decfra", "decera", "decsera", "deccra", "deccara", "decrara", "decsace",
            "decic", "decdc", "sl", "sr", "decbi", "decfi", "decsca", "spa", "epa", "decsel",
            "decsed", "g2", "g3", "g0-uk", "g1-uk", "g2-uk", "g3-uk", "ss2", "ss3", "ls2", "ls3",
            "deccolm", "allow-deccolm", "tab-wrap", "decncsm", "xtsave", "xtrestore", "decscl",
            "kam", "srm", "other-keys", "kitty-push", "kitty-pop", "kitty-set", "decxcpr",
            "decdsr", "rqm", "decrqm", "decrqss", "decrqcra", "deccir", "dectabsr", "xtqmodkeys",
            "xtversion",
        ],
    }))
}
