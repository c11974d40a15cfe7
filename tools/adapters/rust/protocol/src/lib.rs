//! The adapter protocol for a core written in Rust. See docs/adapter-protocol.md.

use serde_json::{json, Map, Value};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub cols: usize,
    pub rows: usize,
    pub history: usize,
}

pub trait Core {
    fn new(shape: Shape) -> Self;
    fn write(&mut self, bytes: &[u8]);
    fn resize(&mut self, shape: Shape);
    /// The reply to `read`.
    fn read(&mut self) -> Value;
    /// Only called if the greeting offers it.
    fn snapshot(&self) -> Vec<u8> {
        Vec::new()
    }
}

/// A style, with only the fields that differ from the default.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Style(Map<String, Value>);

impl Style {
    pub fn set(&mut self, field: &str, value: impl Into<Value>) {
        let value = value.into();
        if !matches!(value, Value::Null | Value::Bool(false)) {
            self.0.insert(field.to_owned(), value);
        }
    }
}

impl From<Style> for Value {
    fn from(style: Style) -> Self {
        Value::Object(style.0)
    }
}

pub fn rgb(red: u8, green: u8, blue: u8) -> Value {
    format!("#{red:02x}{green:02x}{blue:02x}").into()
}

/// Builds a row from its cells, left to right.
#[derive(Default)]
pub struct Row {
    pieces: Vec<Value>,
    style: Style,
}

impl Row {
    pub fn push(&mut self, text: &str, width: u8, style: Style) {
        if style != self.style {
            self.pieces.push(style.clone().into());
            self.style = style;
        }
        if width != 1 || text.chars().count() != 1 {
            self.pieces.push(json!([text, width]));
        } else if let Some(Value::String(run)) = self.pieces.last_mut() {
            run.push_str(text);
        } else {
            self.pieces.push(text.into());
        }
    }

    pub fn finish(self) -> Value {
        self.pieces.into()
    }
}

fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let now = || {
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: `time` is valid for the call to write.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    };
    let start = now();
    work();
    now() - start
}

fn resident_bytes() -> i64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut words = status
        .split_whitespace()
        .skip_while(|word| *word != "VmRSS:");
    words.nth(1).and_then(|kib| kib.parse().ok()).unwrap_or(0) * 1024
}

fn number(request: &Value, field: &str) -> usize {
    request[field].as_u64().expect("a number is missing") as usize
}

fn from_hex(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).expect("bad hex");
    (0..hex.len()).step_by(2).map(byte).collect()
}

fn time_feed(core: &mut impl Core, request: &Value) -> Value {
    let bytes = std::fs::read(request["file"].as_str().unwrap_or_default()).expect("no such file");
    let writes = bytes.chunks(number(request, "write_size"));
    let before = resident_bytes();
    let seconds = cpu_seconds(|| writes.for_each(|write| core.write(write)));
    json!({"cpu_seconds": seconds, "resident_bytes": resident_bytes() - before})
}

fn answer<C: Core>(request: &Value, shape: &mut Shape, slot: &mut Option<C>) -> Value {
    if request.get("cols").is_some() {
        (shape.cols, shape.rows) = (number(request, "cols"), number(request, "rows"));
    }
    if request["do"] == "new" {
        shape.history = number(request, "history");
        *slot = Some(C::new(*shape));
        return json!({});
    }
    let core = match slot {
        Some(core) => core,
        None => return json!({"error": "there is no terminal"}),
    };
    match request["do"].as_str().unwrap_or_default() {
        "write" => core.write(&from_hex(request["hex"].as_str().unwrap_or_default())),
        "resize" => core.resize(*shape),
        "restore" => {
            let snapshot = core.snapshot();
            *core = C::new(*shape);
            core.write(&snapshot);
        }
        "read" => return core.read(),
        "time_feed" => return time_feed(core, request),
        "time_resize" => return json!({ "cpu_seconds": cpu_seconds(|| core.resize(*shape)) }),
        "time_snapshot" => return json!({ "cpu_seconds": cpu_seconds(|| drop(core.snapshot())) }),
        _ => return json!({"error": "unknown request"}),
    }
    json!({})
}

/// Answers requests until standard input ends. A panic in the core becomes an error reply.
pub fn serve<C: Core>(mut greeting: Value) -> io::Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, io::stdin());
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    greeting["protocol"] = 1.into();
    writeln!(output, "{greeting}")?;
    let mut shape = Shape::default();
    let mut core: Option<C> = None;
    loop {
        if input.buffer().is_empty() {
            output.flush()?;
        }
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(());
        }
        let request = serde_json::from_str(&line)?;
        let attempt = AssertUnwindSafe(|| answer(&request, &mut shape, &mut core));
        let reply = panic::catch_unwind(attempt).unwrap_or_else(|cause| {
            core = None;
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| cause.downcast_ref::<&str>().copied());
            json!({ "error": format!("panic: {}", text.unwrap_or_default()) })
        });
        writeln!(output, "{reply}")?;
    }
}
