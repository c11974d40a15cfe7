// xterm.js as a subject. Its public write() is asynchronous and its public cells are slow to read,
// so this goes through private fields, which the pinned version keeps still.

import { createRequire } from "node:module";

import { Replies, RowWriter, serve } from "./serve.js";

const require = createRequire(import.meta.url);
/** @type {(name: string) => any} */
const load = (name) => require(`@xterm/${name}`);
const { Terminal } = load("headless");
const { SerializeAddon } = load("addon-serialize");
const { Unicode11Addon } = load("addon-unicode11");

// A cell is three 32-bit words: content, fg and bg. These are their bits.
const CODE_POINT = 0x1fffff;
const COMBINED = 0x200000;
const WIDTH_SHIFT = 22;
const COLOR_MODE = 0x3000000;
const FG_FLAGS = flagFields({ inverse: 26, bold: 27, blink: 29, invisible: 30, strike: 31 });
const BG_FLAGS = flagFields({ italic: 26, dim: 27, protected: 29, overline: 30 });
const FG_UNDERLINE = 1 << 28;
const BG_EXTENDED = 1 << 28;

/** @type {Record<string, number>} */
const MOUSE_MODES = { X10: 9, VT200: 1000, DRAG: 1002, ANY: 1003, SGR: 1006, SGR_PIXELS: 1016 };
/** @type {Record<string, number>} The steady ones, as in DECSCUSR. */
const CURSOR_SHAPES = { block: 2, underline: 4, bar: 6 };

// Making a terminal costs more than most cases, but one that is only ever reset grows.
const CASES_PER_TERMINAL = 500;

/** @param {Record<string, number>} places */
function flagFields(places) {
  return Object.entries(places).map(([name, at]) => ({ field: `,"${name}":true`, bit: 1 << at }));
}

/**
 * @param {string} name
 * @param {number} word
 */
function colorField(name, word) {
  const mode = word & COLOR_MODE;
  if (mode === 0) return "";
  if (mode !== COLOR_MODE) return `,"${name}":${word & 0xff}`;
  return `,"${name}":"#${(word & 0xffffff).toString(16).padStart(6, "0")}"`;
}

/**
 * @param {any} buffer
 * @param {number} place
 */
function lineOf(buffer, place) {
  const line = buffer.lines.get(place);
  if (line === undefined) throw new Error(`the buffer has lost its row ${place}`);
  return line;
}

class XtermJs {
  /** @type {any} */
  #terminal = null;
  /** @type {any} */
  #core = null;
  /** @type {any} */
  #serializer = null;
  #uses = 0;
  /** @type {number[][] | null} From the first request for it on. */
  #damage = null;
  /** @type {any[]} */
  #markers = [];
  #writer = new RowWriter();
  replies = new Replies();

  /** @type {import("./serve.js").Core["host"]} */
  host = {
    damage: () => ({ damage: (this.#damage ??= []).splice(0) }),
    place: ({ row }) => {
      this.#markers.push(this.#terminal.registerMarker(row - this.#core.buffer.y));
    },
    scroll_back: ({ by }) => this.#terminal.scrollToLine(Math.max(this.#core.buffer.ybase - by, 0)),
    places: () => {
      const { ybase, ydisp } = this.#core.buffers.normal;
      const places = this.#markers.map((one) => (!one || one.isDisposed ? null : one.line - ybase));
      return { places, scrolled_back: ybase - ydisp };
    },
    footprint: () => {
      // The first collection only queues the buffers outside the heap to be freed.
      globalThis.gc?.();
      globalThis.gc?.();
      const { heapUsed, arrayBuffers } = globalThis.process.memoryUsage();
      return { bytes: heapUsed + arrayBuffers };
    },
  };

  /** @type {import("./serve.js").Core["reset"]} */
  reset(cols, rows, history) {
    if (this.#terminal === null || ++this.#uses % CASES_PER_TERMINAL === 0) this.#create();
    this.#damage = null;
    this.#markers = [];
    const terminal = this.#terminal;
    const input = this.#core._inputHandler;
    input._parser.reset();
    input._utf8Decoder.clear();
    terminal.options.convertEol = false;
    // A reset makes new buffers to these measures, so the old ones need not be resized.
    this.#core.optionsService.rawOptions.scrollback = history;
    Object.assign(this.#core._bufferService, { cols, rows });
    terminal.reset();
    // A reset keeps the links, and one that is opened again would outlive its rows.
    this.#core._oscLinkService._entriesWithId.clear();
    this.#core._oscLinkService._dataByLinkId.clear();
    // It also keeps the cursor hidden or blinking, and the titles.
    this.#core.coreService.isCursorHidden = terminal.options.cursorBlink = false;
    input._windowTitle = "";
    input._windowTitleStack.length = input._iconNameStack.length = 0;
  }

  #create() {
    this.#terminal = new Terminal({
      allowProposedApi: true,
      logLevel: "off",
      reflowCursorLine: true,
      windowOptions: { getWinSizeChars: true, pushTitle: true, popTitle: true },
    });
    this.#core = this.#terminal._core;
    this.#serializer = new SerializeAddon();
    this.#terminal.loadAddon(this.#serializer);
    this.#terminal.loadAddon(new Unicode11Addon());
    this.#terminal.unicode.activeVersion = "11";
    this.#terminal.onData((/** @type {string} */ reply) => this.replies.add(reply));
    // In a browser, a resize and a reset redraw all rows without the input handler's asking.
    /** @param {{start: number, end: number}} [rows] */
    const refresh = (rows) => this.#damage?.push([rows?.start ?? 0, rows?.end ?? this.#core.rows]);
    this.#core._inputHandler.onRequestRefreshRows(refresh);
    this.#core._inputHandler.onRequestReset(refresh);
    this.#terminal.onResize(() => refresh());
  }

  discard() {
    this.#terminal = null;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    this.#core.writeSync(bytes);
  }

  /** @type {import("./serve.js").Core["resize"]} */
  resize(cols, rows) {
    this.#terminal.resize(cols, rows);
  }

  snapshot() {
    return this.#serializer.serialize();
  }

  /**
   * @param {number} fg
   * @param {number} bg
   * @param {any} extended
   */
  #style(fg, bg, extended) {
    if (fg === 0 && bg === 0) return "{}";
    let json = colorField("fg", fg) + colorField("bg", bg);
    for (const flag of FG_FLAGS) if (fg & flag.bit) json += flag.field;
    for (const flag of BG_FLAGS) if (bg & flag.bit) json += flag.field;
    const extra = bg & BG_EXTENDED ? extended : undefined;
    // Not `underlineStyle`, which gives the dashes that a link is drawn with.
    if (fg & FG_UNDERLINE) json += `,"underline":${((extra?._ext ?? 0) >> 26) & 7 || 1}`;
    const link = extra?.urlId && this.#core._oscLinkService.getLinkData(extra.urlId);
    if (link) json += `,"link":${JSON.stringify(`${link.id ?? ""};${link.uri}`)}`;
    return `{${json.slice(1)}}`;
  }

  /**
   * @param {any} line
   * @param {number} cols
   */
  #row(line, cols) {
    const row = this.#writer;
    const words = line._data;
    const end = Math.min(cols, line.length);
    for (let col = 0, fg = 0, bg = 0; col < end; col++) {
      if (words[3 * col + 1] !== fg || words[3 * col + 2] !== bg || bg & BG_EXTENDED) {
        fg = words[3 * col + 1];
        bg = words[3 * col + 2];
        row.style(this.#style(fg, bg, line._extendedAttrs[col]));
      }
      const content = words[3 * col];
      if (content & COMBINED) row.cluster(line._combined[col], content >> WIDTH_SHIFT);
      else row.character(content & CODE_POINT, content >> WIDTH_SHIFT);
    }
    row.endRow();
  }

  /**
   * @param {any} buffer
   * @param {string} field
   * @param {string} marksField
   * @param {number} first
   * @param {number} count
   */
  #rows(buffer, field, marksField, first, count) {
    const { cols, rows } = this.#core;
    this.#writer.beginList();
    let marks = "";
    for (let row = 0; row < count; row++) {
      const line = first + row;
      this.#row(lineOf(buffer, line), cols);
      // xterm.js marks the row that continues, and gridcheck the row that is continued.
      if (line + 1 < buffer.ybase + rows && lineOf(buffer, line + 1).isWrapped) {
        marks += marks === "" ? row : `,${row}`;
      }
    }
    return `"${field}":${this.#writer.endList()}${marks === "" ? "" : `,"${marksField}":[${marks}]`}`;
  }

  #modes() {
    const { buffers, coreService, optionsService } = this.#core;
    const modes = coreService.decPrivateModes;
    let json = "";
    if (modes.origin) json += ',"origin_mode":true';
    if (!modes.wraparound) json += ',"autowrap":false';
    if (modes.reverseWraparound) json += ',"reverse_wrap":true';
    if (coreService.modes.insertMode) json += ',"insert_mode":true';
    if (optionsService.rawOptions.convertEol) json += ',"newline_mode":true';
    if (buffers.active === buffers.alt) json += ',"alternate_screen":true';
    return json;
  }

  #settings() {
    const { coreMouseService: mouse, coreService, _inputHandler: input } = this.#core;
    const modes = coreService.decPrivateModes;
    let json = "";
    if (coreService.isCursorHidden) json += ',"cursor_visible":false';
    if (modes.applicationKeypad) json += ',"keypad":true';
    if (input._windowTitle !== "") json += `,"title":${JSON.stringify(input._windowTitle)}`;
    if (modes.cursorStyle) {
      json += `,"cursor_shape":${CURSOR_SHAPES[modes.cursorStyle] - Number(modes.cursorBlink)}`;
    }
    const set = [
      modes.applicationCursorKeys && 1,
      MOUSE_MODES[mouse.activeProtocol],
      modes.sendFocus && 1004,
      MOUSE_MODES[mouse.activeEncoding],
      modes.bracketedPasteMode && 2004,
      modes.synchronizedOutput && 2026,
    ].filter(Boolean);
    return set.length === 0 ? json : `${json},"private_modes":[${set}]`;
  }

  /** @param {number} recent */
  read(recent) {
    const { buffer, cols, rows } = this.#core;
    let json = `{${this.#rows(buffer, "screen", "wrapped", buffer.ybase, rows)}`;
    json += `,"cursor":[${buffer.y},${buffer.x === cols ? cols - 1 : buffer.x}]`;
    if (buffer.x === cols) json += ',"pending_wrap":true';
    const main = this.#core.buffers.normal;
    const skipped = Math.max(0, main.ybase - recent);
    if (skipped > 0) json += `,"history_skipped":${skipped}`;
    if (main.ybase > 0) {
      json += `,${this.#rows(main, "history", "history_wrapped", skipped, main.ybase - skipped)}`;
    }
    if (buffer.scrollTop !== 0 || buffer.scrollBottom !== rows - 1) {
      json += `,"margins":[${buffer.scrollTop},${buffer.scrollBottom},0,${cols - 1}]`;
    }
    const { fg, bg, extended } = this.#core._inputHandler._curAttrData;
    if (fg !== 0 || bg !== 0) json += `,"pen":${this.#style(fg, bg, extended)}`;
    return `${json}${this.#modes()}${this.#settings()}${this.replies.fields()}}`;
  }
}

serve(
  {
    name: "xtermjs",
    version: `${load("headless/package.json").version} (serialize ${load("addon-serialize/package.json").version})`,
    shows: `text width cursor pending_wrap soft_wrap history margins pen cursor_report origin_mode
      autowrap insert_mode newline_mode reverse_wrap alternate_screen foreground background bold dim
      italic blink inverse invisible strike overline underline underline_style links protected
      replies title cursor_shape cursor_visible keypad private_modes`.split(/\s+/),
    can: `wide combining resize reflow snapshot history_limit recent_history timing damage places
      viewport${globalThis.gc ? " footprint" : ""}`.split(/\s+/),
    vocabulary: 2,
    lacks:
      `declrmm decslrm graphemes decfra decera decsera deccra deccara decrara decsace decbi decfi
      spa epa ss2 ss3 deccolm allow-deccolm tab-wrap decncsm xtsave xtrestore decscl kam srm
      other-keys kitty-push kitty-pop kitty-set decdsr decrqcra deccir dectabsr xtqmodkeys
      xtversion`.split(/\s+/),
    min_size: [2, 1],
  },
  new XtermJs(),
);
