//! The vt100 crate as a subject.

use protocol::{rgb, Core, Row, Shape, Style};
use serde_json::{json, Value};
use vt100::{Cell, Color, Parser, Screen};

fn color(color: Color) -> Value {
    match color {
        Color::Default => Value::Null,
        Color::Idx(index) => index.into(),
        Color::Rgb(red, green, blue) => rgb(red, green, blue),
    }
}

/// A cell and the screen's pen have the same accessors but no trait in common.
macro_rules! style_of {
    ($source:expr) => {{
        let mut style = Style::default();
        style.set("fg", color($source.fgcolor()));
        style.set("bg", color($source.bgcolor()));
        style.set("bold", $source.bold());
        style.set("italic", $source.italic());
        style.set("inverse", $source.inverse());
        if $source.underline() {
            style.set("underline", 1);
        }
        style
    }};
}

fn push_cell(row: &mut Row, cell: &Cell) {
    if cell.is_wide_continuation() {
        row.push("", 0, style_of!(cell));
    } else if cell.has_contents() {
        row.push(
            &cell.contents(),
            if cell.is_wide() { 2 } else { 1 },
            style_of!(cell),
        );
    } else {
        row.push(" ", 1, style_of!(cell));
    }
}

fn visible_row(screen: &Screen, index: u16) -> Value {
    let mut row = Row::default();
    for cell in (0..screen.size().1).filter_map(|col| screen.cell(index, col)) {
        push_cell(&mut row, cell);
    }
    row.finish()
}

struct Vt100(Parser);

impl Vt100 {
    /// Scrolls each row of the history to the top of the view, and reads it there.
    fn history(&mut self) -> (Vec<Value>, Vec<usize>) {
        self.0.set_scrollback(usize::MAX);
        let length = self.0.screen().scrollback();
        let (mut rows, mut wrapped) = (Vec::new(), Vec::new());
        for index in 0..length {
            self.0.set_scrollback(length - index);
            rows.push(visible_row(self.0.screen(), 0));
            if self.0.screen().row_wrapped(0) {
                wrapped.push(index);
            }
        }
        self.0.set_scrollback(0);
        (rows, wrapped)
    }
}

impl Core for Vt100 {
    fn new(shape: Shape) -> Self {
        Self(Parser::new(
            shape.rows as u16,
            shape.cols as u16,
            shape.history,
        ))
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.process(bytes);
    }

    fn resize(&mut self, shape: Shape) {
        self.0.set_size(shape.rows as u16, shape.cols as u16);
    }

    fn snapshot(&self) -> Vec<u8> {
        self.0.screen().state_formatted()
    }

    fn read(&mut self) -> Value {
        let screen = self.0.screen();
        let (rows, cols) = screen.size();
        let (row, col) = screen.cursor_position();
        let mut state = json!({
            "screen": (0..rows).map(|row| visible_row(screen, row)).collect::<Value>(),
            "wrapped": (0..rows).filter(|row| screen.row_wrapped(*row)).collect::<Value>(),
            "history": null,
            "cursor": [row, if col == cols { cols - 1 } else { col }],
            "pending_wrap": col == cols,
            "pen": Value::from(style_of!(screen)),
            "alternate_screen": screen.alternate_screen(),
        });
        // The main screen's history cannot be read while the alternate screen shows.
        if !screen.alternate_screen() {
            let (history, wrapped) = self.history();
            state["history"] = history.into();
            state["history_wrapped"] = wrapped.into();
        }
        state
    }
}

fn main() -> std::io::Result<()> {
    protocol::serve::<Vt100>(json!({
        "name": "vt100",
        "version": "0.15.1",
        "shows": [
            "text", "width", "cursor", "pending_wrap", "soft_wrap", "history", "pen",
            "alternate_screen", "foreground", "background", "bold", "italic", "inverse",
            "underline",
        ],
        "can": ["wide", "combining", "resize", "snapshot", "history_limit", "timing"],
        "ops": [
            "cr", "lf", "bs", "ht", "ri", "decsc", "decrc", "ris", "cuu", "cud", "cuf", "cub",
            "il", "dl", "su", "sd", "ich", "dch", "ech", "cup", "cha", "vpa", "decstbm", "el",
            "ed", "decom", "alt47", "alt1049", "sgr", "decset", "decrst", "deckpam", "deckpnm",
            "title", "unknown",
        ],
    }))
}
