//! The adapter protocol for a core written in Rust. See docs/adapter-protocol.md.

mod state;

pub use state::{Color, Row, State, Style};

use serde_json::{json, Value};
use std::io::{self, BufRead, BufReader, Write};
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
    /// Writes the reply to `read`.
    fn read(&mut self, state: &mut State);
    /// Only called if the greeting offers it.
    fn snapshot(&self) -> Vec<u8> {
        Vec::new()
    }
    /// The reply to `damage`, `place`, `places` or `scroll_back`, if the greeting offers it.
    fn host(&mut self, _request: &Value) -> Value {
        json!({"error": "unknown request"})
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

pub fn number(request: &Value, field: &str) -> usize {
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

/// Nearly all requests are of two forms, which are known without a parser of JSON.
fn answer_quickly(line: &str, core: &mut impl Core, reply: &mut String) -> Option<()> {
    if line == "{\"do\":\"read\"}\n" {
        State::write(reply, usize::MAX, |state| core.read(state));
    } else {
        let rest = line.strip_prefix("{\"do\":\"write\",\"hex\":\"")?;
        core.write(&from_hex(rest.strip_suffix("\"}\n")?));
        reply.push_str("{}");
    }
    Some(())
}

fn answer<C: Core>(line: &str, shape: &mut Shape, slot: &mut Option<C>, reply: &mut String) {
    if let Some(()) = slot
        .as_mut()
        .and_then(|core| answer_quickly(line, core, reply))
    {
        return;
    }
    let request: &Value = &serde_json::from_str(line).expect("bad JSON");
    if request.get("cols").is_some() {
        (shape.cols, shape.rows) = (number(request, "cols"), number(request, "rows"));
    }
    let done = || json!({});
    let value = match (request["do"].as_str().unwrap_or_default(), slot) {
        ("new", slot) => {
            shape.history = number(request, "history");
            *slot = None;
            *slot = Some(C::new(*shape));
            done()
        }
        (_, None) => json!({"error": "there is no terminal"}),
        ("read", Some(core)) => {
            let recent = request["recent"].as_u64().unwrap_or(u64::MAX) as usize;
            return State::write(reply, recent, |state| core.read(state));
        }
        ("write", Some(core)) => {
            core.write(&from_hex(request["hex"].as_str().unwrap_or_default()));
            done()
        }
        ("resize", Some(core)) => {
            core.resize(*shape);
            done()
        }
        ("restore", Some(core)) => {
            let snapshot = core.snapshot();
            *core = C::new(*shape);
            core.write(&snapshot);
            done()
        }
        ("time_feed", Some(core)) => time_feed(core, request),
        ("time_resize", Some(core)) => {
            json!({ "cpu_seconds": cpu_seconds(|| core.resize(*shape)) })
        }
        ("time_snapshot", Some(core)) => {
            json!({ "cpu_seconds": cpu_seconds(|| drop(core.snapshot())) })
        }
        ("footprint", _) => {
            // SAFETY: it only reads the allocator's counts.
            let heap = unsafe { libc::mallinfo2() };
            json!({ "bytes": heap.uordblks + heap.hblkhd })
        }
        (_, Some(core)) => core.host(request),
    };
    reply.push_str(&value.to_string());
}

/// Answers requests until standard input ends. A panic in the core becomes an error reply.
pub fn serve<C: Core>(mut greeting: Value) -> io::Result<()> {
    // Otherwise each terminal's large buffers come from the kernel and go back to it.
    // SAFETY: no other thread runs yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
    let mut input = BufReader::with_capacity(1 << 16, io::stdin());
    greeting["protocol"] = 1.into();
    let mut replies = format!("{greeting}\n");
    let mut line = String::new();
    let mut shape = Shape::default();
    let mut core: Option<C> = None;
    loop {
        // The replies to all the requests that came together leave together.
        if input.buffer().is_empty() {
            io::stdout().write_all(replies.as_bytes())?;
            replies.clear();
        }
        line.clear();
        if input.read_line(&mut line)? == 0 {
            return Ok(());
        }
        let start = replies.len();
        let attempt = AssertUnwindSafe(|| answer(&line, &mut shape, &mut core, &mut replies));
        if let Err(cause) = panic::catch_unwind(attempt) {
            core = None;
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| cause.downcast_ref::<&str>().copied());
            let error = json!({ "error": format!("panic: {}", text.unwrap_or_default()) });
            replies.replace_range(start.., &error.to_string());
        }
        replies.push('\n');
    }
}
