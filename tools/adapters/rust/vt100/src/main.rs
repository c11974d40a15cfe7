//! The vt100 crate as a subject.

use protocol::{Core, Row, Shape, State, Style};
use serde_json::json;
use vt100::{Cell, Color, MouseProtocolEncoding, MouseProtocolMode, Parser, Screen};

fn color(color: Color) -> protocol::Color {
    match color {
        Color::Default => protocol::Color::Default,
        Color::Idx(index) => protocol::Color::Palette(index),
        Color::Rgb(red, green, blue) => protocol::Color::Rgb(red, green, blue),
    }
}

/// A cell and the screen's pen have the same accessors but no trait in common.
macro_rules! style_of {
    ($source:expr) => {
        Style {
            fg: color($source.fgcolor()),
            bg: color($source.bgcolor()),
            bold: $source.bold(),
            italic: $source.italic(),
            inverse: $source.inverse(),
            underline: $source.underline().into(),
            ..Style::default()
        }
    };
}

fn push_cell(row: &mut Row, cell: &Cell) {
    if cell.is_wide_continuation() {
        row.push("".chars(), 0, style_of!(cell));
    } else if cell.has_contents() {
        let width = if cell.is_wide() { 2 } else { 1 };
        row.push(cell.contents().chars(), width, style_of!(cell));
    } else {
        row.push(" ".chars(), 1, style_of!(cell));
    }
}

/// Returns whether the row is soft-wrapped.
fn fill_visible(screen: &Screen, index: u16, row: &mut Row) -> bool {
    for cell in (0..screen.size().1).filter_map(|col| screen.cell(index, col)) {
        push_cell(row, cell);
    }
    screen.row_wrapped(index)
}

struct Vt100(Parser);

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

    fn read(&mut self, state: &mut State) {
        let screen = self.0.screen();
        let (rows, cols) = screen.size();
        let (row, col) = screen.cursor_position();
        let alternate = screen.alternate_screen();
        state.screen(rows.into(), |index, row| {
            fill_visible(screen, index as u16, row)
        });
        let shown_col = if col == cols { cols - 1 } else { col };
        state.numbers("cursor", &[row.into(), shown_col.into()]);
        state.flag("pending_wrap", col == cols, false);
        state.pen(&style_of!(screen));
        state.flag("alternate_screen", alternate, false);
        state.flag("cursor_visible", !screen.hide_cursor(), true);
        state.flag("keypad", screen.application_keypad(), false);
        state.text("title", screen.title());
        let tracking = screen.mouse_protocol_mode();
        let encoding = screen.mouse_protocol_encoding();
        state.private_modes(&[
            (1, screen.application_cursor()),
            (9, tracking == MouseProtocolMode::Press),
            (1000, tracking == MouseProtocolMode::PressRelease),
            (1002, tracking == MouseProtocolMode::ButtonMotion),
            (1003, tracking == MouseProtocolMode::AnyMotion),
            (1005, encoding == MouseProtocolEncoding::Utf8),
            (1006, encoding == MouseProtocolEncoding::Sgr),
            (2004, screen.bracketed_paste()),
        ]);

        // Each row of the history is scrolled to the top of the view, and read there. That cannot
        // be done while the alternate screen shows.
        self.0.set_scrollback(usize::MAX);
        let length = self.0.screen().scrollback();
        state.history((!alternate).then_some(length), |index, row| {
            self.0.set_scrollback(length - index);
            fill_visible(self.0.screen(), 0, row)
        });
        self.0.set_scrollback(0);
    }
}

fn main() -> std::io::Result<()> {
    protocol::serve::<Vt100>(json!({
        "name": "vt100",
        "version": "0.15.1",
        "shows": [
            "text", "width", "cursor", "pending_wrap", "soft_wrap", "history", "pen",
            "alternate_screen", "foreground", "background", "bold", "italic", "inverse",
            "underline", "title", "cursor_visible", "keypad", "private_modes",
        ],
        "vocabulary": 2,
        "can": ["wide", "combining", "resize", "snapshot", "history_limit", "recent_history", "timing"],
        "ops": [
            "cr", "lf", "bs", "ht", "ri", "decsc", "decrc", "ris", "cuu", "cud", "cuf", "cub",
            "il", "dl", "su", "sd", "ich", "dch", "ech", "cup", "cha", "vpa", "decstbm", "el",
            "ed", "decom", "alt47", "alt1049", "sgr", "decset", "decrst", "deckpam", "deckpnm",
            "title", "unknown", "decsel", "decsed",
        ],
    }))
}
