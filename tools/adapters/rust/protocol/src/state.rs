//! Writes the reply to `read` straight into text, which is far faster than building JSON values.

use std::fmt::Write;
use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Color {
    #[default]
    Default,
    Palette(u8),
    Rgb(u8, u8, u8),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Style {
    pub fg: Color,
    pub bg: Color,
    pub underline_color: Color,
    pub bold: bool,
    pub dim: bool,
    pub italic: bool,
    pub inverse: bool,
    pub invisible: bool,
    pub strike: bool,
    /// As in SGR 4:N.
    pub underline: u8,
    /// "ID;URI".
    pub link: Option<String>,
}

/// JSON text in which each item is followed by a comma, until its list or object is closed.
struct Json<'a>(&'a mut String);

impl Json<'_> {
    fn put(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    fn key(&mut self, name: &str) -> &mut Self {
        self.put("\"").put(name).put("\":")
    }

    fn number(&mut self, number: i64) -> &mut Self {
        match number {
            0..=9 => self.0.push((b'0' + number as u8) as char),
            _ => write!(self.0, "{number}").expect("a string takes any text"),
        }
        self.put(",")
    }

    fn escaped(&mut self, letter: char) {
        if letter < ' ' || letter == '"' || letter == '\\' {
            self.put(&format!("\\u{:04x}", letter as u32));
        } else {
            self.0.push(letter);
        }
    }

    fn text(&mut self, letters: impl Iterator<Item = char>) -> &mut Self {
        self.put("\"");
        letters.for_each(|letter| self.escaped(letter));
        self.put("\",")
    }

    fn close(&mut self, bracket: &str) -> &mut Self {
        if self.0.ends_with(',') {
            self.0.pop();
        }
        self.put(bracket)
    }

    fn style(&mut self, style: &Style) -> &mut Self {
        self.put("{");
        for (name, color) in [
            ("fg", style.fg),
            ("bg", style.bg),
            ("underline_color", style.underline_color),
        ] {
            match color {
                Color::Default => continue,
                Color::Palette(index) => self.key(name).number(index.into()),
                Color::Rgb(r, g, b) => self.key(name).put(&format!("\"#{r:02x}{g:02x}{b:02x}\",")),
            };
        }
        for (name, on) in [
            ("bold", style.bold),
            ("dim", style.dim),
            ("italic", style.italic),
            ("inverse", style.inverse),
            ("invisible", style.invisible),
            ("strike", style.strike),
        ] {
            if on {
                self.key(name).put("true,");
            }
        }
        if style.underline != 0 {
            self.key("underline").number(style.underline.into());
        }
        if let Some(link) = &style.link {
            self.key("link").text(link.chars());
        }
        self.close("},")
    }
}

/// Takes a row's cells, left to right. A run of narrow cells is always open.
pub struct Row<'a> {
    json: Json<'a>,
    style: Style,
}

impl Row<'_> {
    pub fn push(&mut self, text: impl Iterator<Item = char> + Clone, width: u8, style: Style) {
        if style != self.style {
            self.json.put("\",").style(&style).put("\"");
            self.style = style;
        }
        let mut letters = text.clone();
        if let (1, Some(letter), None) = (width, letters.next(), letters.next()) {
            self.json.escaped(letter);
        } else {
            let cell = self.json.put("\",[").text(text);
            cell.number(width.into()).close("],\"");
        }
    }
}

pub struct State<'a> {
    json: Json<'a>,
    recent: usize,
}

impl<'a> State<'a> {
    /// Appends to `reply` the state that `fill` gives, with at most `recent` rows of history.
    pub(crate) fn write(reply: &'a mut String, recent: usize, fill: impl FnOnce(&mut Self)) {
        let json = Json(reply);
        let mut state = Self { json, recent };
        state.json.put("{");
        fill(&mut state);
        state.json.close("}");
    }

    /// `fill` gives the cells of the row with that index, and says whether it is soft-wrapped.
    pub fn screen(&mut self, rows: usize, fill: impl FnMut(usize, &mut Row) -> bool) {
        self.rows("screen", "wrapped", 0..rows, fill);
    }

    /// The same, oldest row first. `rows` is `None` while the history cannot be read.
    pub fn history(&mut self, rows: Option<usize>, fill: impl FnMut(usize, &mut Row) -> bool) {
        if let Some(rows) = rows {
            let skipped = rows.saturating_sub(self.recent);
            if skipped > 0 {
                self.json.key("history_skipped").number(skipped as i64);
            }
            self.rows("history", "history_wrapped", skipped..rows, fill);
        } else {
            self.json.key("history").put("null,");
        }
    }

    /// Left out while it is as in a fresh terminal.
    pub fn flag(&mut self, name: &str, on: bool, when_fresh: bool) {
        if on != when_fresh {
            self.json.key(name).put(if on { "true," } else { "false," });
        }
    }

    pub fn numbers(&mut self, name: &str, numbers: &[i64]) {
        self.json.key(name).put("[");
        for number in numbers {
            self.json.number(*number);
        }
        self.json.close("],");
    }

    /// Left out while it is empty.
    pub fn text(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.json.key(name).text(text.chars());
        }
    }

    /// All that the core has answered.
    pub fn replies(&mut self, text: &str) {
        if !text.is_empty() {
            self.json.key("replies").put("[").text(text.chars()).close("],");
        }
    }

    /// Each mode's number, and whether it is set.
    pub fn private_modes(&mut self, modes: &[(i64, bool)]) {
        let set: Vec<i64> = modes.iter().filter(|mode| mode.1).map(|mode| mode.0).collect();
        if !set.is_empty() {
            self.numbers("private_modes", &set);
        }
    }

    pub fn pen(&mut self, pen: &Style) {
        self.json.key("pen").style(pen);
    }

    fn rows(
        &mut self,
        name: &str,
        marks_name: &str,
        indices: Range<usize>,
        mut fill: impl FnMut(usize, &mut Row) -> bool,
    ) {
        let mut marks = Vec::new();
        self.json.key(name).put("[");
        for (place, index) in indices.enumerate() {
            let mut row = Row {
                json: Json(self.json.put("[\"").0),
                style: Style::default(),
            };
            if fill(index, &mut row) {
                marks.push(place as i64);
            }
            self.json.put("\"],");
        }
        self.json.close("],");
        if !marks.is_empty() {
            self.numbers(marks_name, &marks);
        }
    }
}
