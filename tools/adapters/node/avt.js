// avt, the core of asciinema, as a subject, through the WebAssembly module inside asciinema-player.
// That module gives only what the player draws: no history, no modes and no answers.

import { Buffer } from "node:buffer";
import fs from "node:fs";
import { URL } from "node:url";
import { TextDecoder } from "node:util";

import { Replies, serve } from "./serve.js";

const bundle = fs.readFileSync(
  new URL("node_modules/asciinema-player/dist/bundle/asciinema-player.js", import.meta.url),
  "utf8",
);
// "AGFzbQ" is how a WebAssembly module starts in Base64.
const moduleBytes = Buffer.from(bundle.match(/AGFzbQ[\w+/=]+/)?.[0] ?? "", "base64");
const { Module, Instance } = /** @type {any} */ (globalThis).WebAssembly;
const compiled = new Module(moduleBytes);

// The sizes of the module's records. Each starts with its column, in two bytes. A span goes on with
// the index of its first code point, and a symbol has its code point at byte 4.
const SPAN_BYTES = 12;
const SYMBOL_BYTES = { raster_symbols: 12, vector_symbols: 16 };
// The module knows JavaScript's values by their places in a list, and lower places are constants.
const FIRST_PLACE = 132;

/** A terminal, in an instance of the module of its own. */
class Screen {
  /** @type {any[]} */
  #values = new Array(FIRST_PLACE);
  #wasm;
  #terminal;

  /**
   * @param {number} cols
   * @param {number} rows
   */
  constructor(cols, rows) {
    const values = this.#values;
    /** @param {unknown} value */
    const keep = (value) => values.push(value) - 1;
    /** @type {Record<string, (...args: any[]) => unknown>} By the start of the import's name. */
    const services = {
      __wbg_new_: () => keep([]), // An array will do for an object too.
      __wbg_set_3f: (to, key, value) => (values[to][values[key]] = values[value]),
      __wbg_set_8b: (to, index, value) => (values[to][index] = values[value]),
      __wbindgen_cast_22: (at, length) => keep(this.#memory().toString("utf8", at, at + length)),
      __wbindgen_cast_: (number) => keep(Number(number)),
      __wbindgen_object_: (place) => place,
      __wbg_: () => {
        throw new Error("the module reported an error");
      },
    };
    const imports = Module.imports(compiled).map((/** @type {{name: string}} */ { name }) => [
      name,
      Object.entries(services).find(([start]) => name.startsWith(start))?.[1],
    ]);
    this.#wasm = new Instance(compiled, { wbg: Object.fromEntries(imports) }).exports;
    const result = this.#wasm.__wbindgen_add_to_stack_pointer(-16);
    this.#wasm.create(result, cols, rows, /* history */ 0, /* bold is bright */ false);
    this.#terminal = this.#memory().readUInt32LE(result);
  }

  /** Valid until the next call into the module, which may move its memory. */
  #memory() {
    return Buffer.from(this.#wasm.memory.buffer);
  }

  /** @param {string} text */
  feed(text) {
    const length = Buffer.byteLength(text);
    const at = this.#wasm.__wbindgen_export(length, 1); // Its allocator; it frees the text itself.
    this.#memory().write(text, at);
    this.#wasm.vt_feed(this.#terminal, at, length);
  }

  /** @returns {[col: number, row: number] | undefined} Nothing while the cursor is hidden. */
  cursor() {
    return this.#values[this.#wasm.vt_getCursor(this.#terminal)];
  }

  /** @param {number} row */
  text(row) {
    const line = this.#values[this.#wasm.vt_getLine(this.#terminal, row, false)];
    const memory = this.#memory();
    /** @type {(list: [at: number, count: number], size: number) => number[]} */
    const places = ([at, count], size) => Array.from({ length: count }, (_, i) => at + i * size);
    const points = places(line.codepoints, 4).map((at) => memory.readUInt32LE(at));
    // A block or a triangle is drawn as a shape, and leaves a space among the code points.
    const spans = places(line.text, SPAN_BYTES);
    for (const [kind, size] of Object.entries(SYMBOL_BYTES)) {
      for (const symbol of places(line[kind], size)) {
        const col = memory.readUInt16LE(symbol);
        const span = spans.filter((at) => memory.readUInt16LE(at) <= col).pop() ?? 0;
        const index = memory.readUInt16LE(span + 2) + col - memory.readUInt16LE(span);
        points[index] = memory.readUInt32LE(symbol + 4);
      }
    }
    return String.fromCodePoint(...points);
  }
}

class Avt {
  #size = { cols: 1, rows: 1 };
  #screen = new Screen(1, 1);
  #decoder = new TextDecoder();
  #fed = "";
  replies = new Replies();

  /** @type {import("./serve.js").Core["reset"]} */
  reset(cols, rows) {
    this.#size = { cols, rows };
    this.#screen = new Screen(cols, rows);
    this.#decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    this.#fed = "";
  }

  discard() {}

  resize() {
    throw new Error("this adapter does not resize");
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    const text = this.#decoder.decode(bytes, { stream: true });
    this.#fed += text;
    this.#screen.feed(text);
  }

  /** A read must change nothing, so it is a twin whose cursor is shown again. */
  #hiddenCursor() {
    const twin = new Screen(this.#size.cols, this.#size.rows);
    twin.feed(`${this.#fed}\x18\x1b[?25h`);
    return twin.cursor() ?? [-1, -1];
  }

  read() {
    const { cols, rows } = this.#size;
    const [col, row] = this.#screen.cursor() ?? this.#hiddenCursor();
    return JSON.stringify({
      screen: Array.from({ length: rows }, (_, index) => this.#screen.text(index)),
      cursor: [row, Math.min(col, cols - 1)],
      pending_wrap: col === cols,
    });
  }
}

serve(
  {
    name: "avt",
    version: moduleBytes.toString("latin1").match(/avt-(\d+\.\d+\.\d+)/)?.[1],
    shows: ["text", "cursor", "pending_wrap"],
    can: ["wide"],
    lacks: ["cpr"],
  },
  new Avt(),
);
