// Ghostty's core as a subject, through the WebAssembly module of ghostty-web. That module gives
// colours only as they are drawn, and hides the pending wrap, the margins and the history's marks.

import { Buffer } from "node:buffer";
import fs from "node:fs";
import { URL } from "node:url";

import { Replies, RowWriter, serve } from "./serve.js";

/** @param {string} name */
const packageFile = (name) =>
  fs.readFileSync(new URL(`node_modules/ghostty-web/${name}`, import.meta.url));
const { Module, Instance } = /** @type {any} */ (globalThis).WebAssembly;
const compiled = new Module(packageFile("ghostty-vt.wasm"));

// The layout of a cell, and the meaning of its flags from the lowest bit up.
const CELL = { size: 16, flags: 10, width: 11, extraCodePoints: 14 };
const FLAGS = ["bold", "italic", "underline", "strike", "inverse", "invisible", "blink", "dim"];
const STYLES = Array.from({ length: 256 }, (_, flags) => {
  const set = FLAGS.filter((_name, bit) => flags & (1 << bit));
  return `{${set.map((name) => `"${name}":${name === "underline" ? 1 : true}`).join(",")}}`;
});
/** @type {[field: string, mode: number, ansi: boolean][]} */
const MODES = [
  ["origin_mode", 6, false],
  ["autowrap", 7, false],
  ["reverse_wrap", 45, false],
  ["left_right_mode", 69, false],
  ["grapheme_mode", 2027, false],
  ["insert_mode", 4, true],
  ["newline_mode", 20, true],
  ["cursor_visible", 25, false],
  ["keypad", 66, false],
];
const PRIVATE_MODES = [1, 5, 9, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 1016, 2004, 2026];
const CONFIG_BYTES = 80;
const SCRATCH_BYTES = 1 << 16;
// Its history limit is in bytes. A cell, like a row's header, takes 8 of them and a share of its
// page, and whole pages are dropped. So it is given more than enough, and the newest rows are shown.
const BYTES_PER_CELL = 14;
const SPARE_BYTES = 2 << 20;

class Ghostty {
  /** @type {any} */
  #wasm = null;
  #handle = 0;
  #scratch = 0;
  #historyLimit = 0;
  #cells = { at: 0, bytes: 0 };
  #writer = new RowWriter();
  replies = new Replies();

  /** @type {import("./serve.js").Core["host"]} */
  host = {
    damage: () => {
      const wasm = this.#wasm;
      wasm.ghostty_render_state_update(this.#handle);
      const rows = [...Array(wasm.ghostty_render_state_get_rows(this.#handle)).keys()];
      const damage = rows.filter((y) => wasm.ghostty_render_state_is_row_dirty(this.#handle, y));
      wasm.ghostty_render_state_mark_clean(this.#handle);
      return { damage };
    },
    footprint: () => ({ bytes: this.#wasm.memory.buffer.byteLength }),
  };

  /** @type {import("./serve.js").Core["reset"]} */
  reset(cols, rows, history) {
    // A new terminal in a used instance would show the cells of the last one.
    this.#wasm = new Instance(compiled, { env: { log() {} } }).exports;
    this.#scratch = this.#wasm.ghostty_wasm_alloc_u8_array(SCRATCH_BYTES);
    this.#cells = { at: 0, bytes: 0 };
    const config = this.#memory(this.#scratch, CONFIG_BYTES).fill(0);
    const bytes = (history + rows) * (cols + 1) * BYTES_PER_CELL + SPARE_BYTES;
    config.writeUInt32LE(Math.min(bytes, 2 ** 31));
    this.#historyLimit = history;
    this.#handle = this.#wasm.ghostty_terminal_new_with_config(cols, rows, this.#scratch);
    // ghostty-web turns this mode on, and RIS turns it off.
    this.write(Buffer.from("\x1b[?2027l"));
  }

  discard() {
    this.#wasm = null;
  }

  /**
   * Valid until the next call into the module, which may move its memory.
   * @param {number} at
   * @param {number} length
   */
  #memory(at, length) {
    return Buffer.from(this.#wasm.memory.buffer, at, length);
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    for (let at = 0; at < bytes.length; at += SCRATCH_BYTES) {
      const part = bytes.subarray(at, at + SCRATCH_BYTES);
      this.#memory(this.#scratch, part.length).set(part);
      this.#wasm.ghostty_terminal_write(this.#handle, this.#scratch, part.length);
    }
  }

  /** @type {import("./serve.js").Core["resize"]} */
  resize(cols, rows) {
    this.#wasm.ghostty_terminal_resize(this.#handle, cols, rows);
  }

  /**
   * @param {number} at Where the row's cells are.
   * @param {number} cols
   * @param {(col: number) => number} fetchCluster Puts code points in the scratch space.
   */
  #row(at, cols, fetchCluster) {
    const row = this.#writer;
    let cells = this.#memory(at, cols * CELL.size);
    for (let col = 0; col < cols; col++) {
      const cell = col * CELL.size;
      let width = cells[cell + CELL.width];
      // In the last column, width 0 is also the padding before a wide character that wrapped.
      if (width === 0 && col === cols - 1 && cells[cell - CELL.size + CELL.width] !== 2) width = 1;
      row.style(STYLES[cells[cell + CELL.flags]]);
      if (cells[cell + CELL.extraCodePoints] === 0) {
        row.character(cells.readUInt32LE(cell), width);
        continue;
      }
      const count = fetchCluster(col);
      const points = this.#memory(this.#scratch, 4 * count);
      const cluster = Array.from({ length: count }, (_, i) => points.readUInt32LE(4 * i));
      row.cluster(String.fromCodePoint(...cluster), width);
      cells = this.#memory(at, cols * CELL.size);
    }
    row.endRow();
  }

  #takeReplies() {
    const wasm = this.#wasm;
    while (wasm.ghostty_terminal_has_response(this.#handle)) {
      const count = wasm.ghostty_terminal_read_response(this.#handle, this.#scratch, SCRATCH_BYTES);
      this.replies.add(this.#memory(this.#scratch, count).toString("latin1"));
    }
    return this.replies.fields();
  }

  /** @param {number} recent */
  read(recent) {
    const wasm = this.#wasm;
    const handle = this.#handle;
    wasm.ghostty_render_state_update(handle);
    const cols = wasm.ghostty_render_state_get_cols(handle);
    const rows = wasm.ghostty_render_state_get_rows(handle);
    const bytes = cols * rows * CELL.size;
    if (this.#cells.bytes < bytes)
      this.#cells = { at: wasm.ghostty_wasm_alloc_u8_array(bytes), bytes };
    const { at } = this.#cells;

    wasm.ghostty_render_state_get_viewport(handle, at, cols * rows);
    this.#writer.beginList();
    for (let row = 0; row < rows; row++) {
      this.#row(at + row * cols * CELL.size, cols, (col) =>
        wasm.ghostty_render_state_get_grapheme(handle, row, col, this.#scratch, 256),
      );
    }
    const screen = this.#writer.endList();
    const kept = wasm.ghostty_terminal_get_scrollback_length(handle);
    const length = Math.min(kept, this.#historyLimit);
    const skipped = Math.max(0, length - recent);
    this.#writer.beginList();
    for (let row = kept - length + skipped; row < kept; row++) {
      wasm.ghostty_terminal_get_scrollback_line(handle, row, at, cols);
      this.#row(at, cols, (col) =>
        wasm.ghostty_terminal_get_scrollback_grapheme(handle, row, col, this.#scratch, 256),
      );
    }
    const history = this.#writer.endList();
    const alternate = Boolean(wasm.ghostty_terminal_is_alternate_screen(handle));

    const modes = MODES.map(
      ([field, mode, ansi]) =>
        `"${field}":${Boolean(wasm.ghostty_terminal_get_mode(handle, mode, ansi))}`,
    );
    const set = PRIVATE_MODES.filter((mode) => wasm.ghostty_terminal_get_mode(handle, mode, false));
    modes.push(`"private_modes":[${set}]`);
    const row = wasm.ghostty_render_state_get_cursor_y(handle);
    const col = wasm.ghostty_render_state_get_cursor_x(handle);
    // The main screen's history cannot be read while the alternate screen shows.
    const past = alternate ? null : `${history},"history_skipped":${skipped}`;
    const grid = `"screen":${screen},"history":${past},"cursor":[${row},${col}]`;
    return `{${grid},${modes},"alternate_screen":${alternate}${this.#takeReplies()}}`;
  }
}

serve(
  {
    name: "ghostty",
    version: `ghostty-web ${JSON.parse(packageFile("package.json").toString()).version}`,
    shows: ["text", "width", "cursor", "history", "cursor_report", "alternate_screen"].concat(
      MODES.map(([field]) => field),
      FLAGS,
      ["replies", "private_modes"],
    ),
    can: [
      "wide",
      "combining",
      "resize",
      "reflow",
      "recent_history",
      "timing",
      "damage",
      "footprint",
    ],
    vocabulary: 2,
    lacks:
      `decfra decera decsera deccra deccara decrara decsace decic decdc sl sr decbi decfi deccolm
      allow-deccolm tab-wrap decncsm decscl push-title pop-title other-keys kitty-push kitty-pop
      kitty-set decxcpr decdsr report-size rqm decrqm decrqss decrqcra deccir dectabsr xtqmodkeys
      da1 da2 xtversion`.split(/\s+/),
  },
  new Ghostty(),
);
