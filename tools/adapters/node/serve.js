// The adapter protocol for a core that runs under Node. See docs/adapter-protocol.md.

import { Buffer } from "node:buffer";
import fs from "node:fs";
import v8 from "node:v8";

// Importing node:process would open standard input as a stream, and make it non-blocking.
const { process } = globalThis;

/**
 * @typedef {object} Core
 * @property {Replies} replies
 * @property {(cols: number, rows: number, history: number) => void} reset Starts a fresh terminal.
 * @property {(bytes: Uint8Array) => void} write
 * @property {(cols: number, rows: number) => void} resize
 * @property {(recent: number) => string} read The reply to `read`, as JSON, with at most that
 *   many rows of history.
 * @property {() => void} discard Called after the core threw, so that it is not used again.
 * @property {() => string} [snapshot]
 * @property {Record<string, (request: any) => object | void>} [host] The replies to `damage`,
 *   `place`, `places`, `scroll_back` and `footprint`.
 */

// Random cases make much of a core warm and little of it hot, and optimizing all that is warm takes
// longer than a run.
if (parseInt(process.versions.v8) < 12) v8.setFlagsFromString("--interrupt-budget=1000000");

const FLUSH_LENGTH = 1 << 15;
const READ = { do: "read" };
const READ_LINE = JSON.stringify(READ);
const WRITE_START = '{"do":"write","hex":"';

/**
 * Nearly all requests are of two forms, which are known without a parser of JSON.
 * @param {string} line
 */
function parseRequest(line) {
  if (line === READ_LINE) return READ;
  const write = line.startsWith(WRITE_START) && line.endsWith('"}');
  return write ? { do: "write", hex: line.slice(WRITE_START.length, -2) } : JSON.parse(line);
}

/**
 * For a few bytes, this is several times as fast as Buffer.from().
 * @param {string} hex
 */
function fromHex(hex) {
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < hex.length; at++) {
    const code = hex.charCodeAt(at);
    bytes[at >> 1] = (bytes[at >> 1] << 4) | ((code & 15) + 9 * (code >> 6));
  }
  return bytes;
}

/** What a core has answered since `new`. */
export class Replies {
  #list = "";
  #report = "";

  clear() {
    this.#list = this.#report = "";
  }

  /** @param {string} text */
  add(text) {
    this.#list += (this.#list === "" ? "" : ",") + JSON.stringify(text);
    for (const [, row, col] of text.matchAll(/\[(\d+);(\d+)R/g)) {
      this.#report = `,"cursor_report":[${Number(row) - 1},${Number(col) - 1}]`;
    }
  }

  /** @returns {string} The fields of a state, each after a comma. */
  fields() {
    return this.#list === "" ? "" : `,"replies":[${this.#list}]${this.#report}`;
  }
}

/**
 * Builds the JSON of a list of rows from their cells, left to right. It does so in bytes, because
 * joining so many short strings keeps the garbage collector busy.
 */
export class RowWriter {
  #bytes = Buffer.alloc(1 << 16);
  #end = 0;
  #blanks = 0;
  #style = "{}";

  beginList() {
    this.#end = 0;
    this.#beginRow();
  }

  /** @param {string} style The JSON of the style of the cells that follow. */
  style(style) {
    if (style === this.#style) return;
    this.#add('",');
    this.#add(style);
    this.#add(',"');
    this.#style = style;
  }

  /**
   * @param {number} codePoint 0 for a blank.
   * @param {number} width
   */
  character(codePoint, width) {
    if (width === 1 && (codePoint === 0 || codePoint === 0x20)) {
      this.#blanks++;
    } else if (width === 1 && codePoint > 0x22 && codePoint < 0x7f && codePoint !== 0x5c) {
      this.#prepare(1);
      this.#bytes[this.#end++] = codePoint;
    } else {
      this.cluster(codePoint === 0 ? "" : String.fromCodePoint(codePoint), width);
    }
  }

  /**
   * @param {string} text
   * @param {number} width
   */
  cluster(text, width) {
    this.#add('",["');
    // JSON cannot carry half of a surrogate pair to a reader of UTF-8.
    this.#add(text.replace(/\p{Surrogate}/gu, "\ufffd"), true);
    this.#add(`",${width}],"`);
  }

  /** Leaves out the default blanks that end the row. */
  endRow() {
    if (this.#style === "{}") this.#blanks = 0;
    this.#add('"],');
    this.#beginRow();
  }

  /** @returns {string} The rows that were ended. */
  endList() {
    return `[${this.#bytes.toString("latin1", 0, this.#end - ',["'.length)}]`;
  }

  #beginRow() {
    this.#blanks = 0;
    this.#style = "{}";
    this.#add('["');
  }

  /** @param {number} room For what follows the blanks that are due. */
  #prepare(room) {
    const needed = this.#end + this.#blanks + room;
    if (needed > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * needed);
    for (; this.#blanks > 0; this.#blanks--) this.#bytes[this.#end++] = 0x20;
  }

  /**
   * @param {string} text JSON, in which only what is beyond ASCII gets escaped.
   * @param {boolean} escapesAll
   */
  #add(text, escapesAll = false) {
    this.#prepare(6 * text.length);
    const bytes = this.#bytes;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 0x7f && !escapesAll) {
        bytes[this.#end++] = code;
        continue;
      }
      bytes[this.#end++] = 0x5c;
      bytes[this.#end++] = 0x75;
      for (let shift = 12; shift >= 0; shift -= 4) {
        bytes[this.#end++] = "0123456789abcdef".charCodeAt((code >> shift) & 15);
      }
    }
  }
}

/**
 * @param {() => void} work
 * @returns {number}
 */
function cpuSeconds(work) {
  const before = process.cpuUsage();
  work();
  const used = process.cpuUsage(before);
  return (used.user + used.system) / 1e6;
}

function residentBytes() {
  globalThis.gc?.();
  return process.memoryUsage.rss();
}

/**
 * @param {Core} core
 * @param {string} file
 * @param {number} writeSize
 */
function timeFeed(core, file, writeSize) {
  const bytes = fs.readFileSync(file);
  const before = residentBytes();
  const seconds = cpuSeconds(() => {
    for (let at = 0; at < bytes.length; at += writeSize) {
      core.write(bytes.subarray(at, at + writeSize));
    }
  });
  // The length is read last so that the input is not collected in between.
  return { cpu_seconds: seconds, resident_bytes: residentBytes() - before, bytes: bytes.length };
}

/**
 * @param {Core} core
 * @returns {(request: any) => string}
 */
function answerer(core) {
  let shape = { cols: 0, rows: 0, history: 0 };
  return (request) => {
    switch (request.do) {
      case "read":
        return core.read(request.recent ?? Infinity);
      case "write":
        core.write(fromHex(request.hex));
        return "{}";
      case "new":
        shape = request;
        core.replies.clear();
        core.reset(shape.cols, shape.rows, shape.history);
        return "{}";
      case "resize":
        shape = { ...shape, ...request };
        core.resize(shape.cols, shape.rows);
        return "{}";
      case "restore": {
        const snapshot = Buffer.from(core.snapshot?.() ?? "");
        core.reset(shape.cols, shape.rows, shape.history);
        core.write(snapshot);
        return "{}";
      }
      case "time_feed":
        return JSON.stringify(timeFeed(core, request.file, request.write_size));
      case "time_resize":
        return `{"cpu_seconds":${cpuSeconds(() => core.resize(request.cols, request.rows))}}`;
      case "time_snapshot":
        return `{"cpu_seconds":${cpuSeconds(() => core.snapshot?.())}}`;
      default:
        if (!core.host?.[request.do]) throw new Error(`unknown request ${request.do}`);
        return JSON.stringify(core.host[request.do](request) ?? {});
    }
  };
}

/** @param {string} text */
function send(text) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) at += fs.writeSync(1, bytes, at);
}

/**
 * Answers requests until standard input ends. Replies are held back while more requests wait.
 * @param {object} greeting
 * @param {Core} core
 */
export function serve(greeting, core) {
  send(`${JSON.stringify({ protocol: 1, ...greeting })}\n`);
  const answer = answerer(core);
  const chunk = Buffer.alloc(1 << 16);
  let partial = "";
  /** @type {string | null} The reply to every request from a throw until the next `new`. */
  let failure = null;
  for (let count; (count = fs.readSync(0, chunk)) > 0;) {
    const lines = (partial + chunk.toString("latin1", 0, count)).split("\n");
    partial = lines.pop() ?? "";
    let replies = "";
    for (const line of lines) {
      const request = parseRequest(line);
      if (request.do === "new") failure = null;
      try {
        replies += `${failure ?? answer(request)}\n`;
      } catch (error) {
        core.discard();
        failure = JSON.stringify({ error: String(error) });
        replies += `${failure}\n`;
      }
      if (replies.length < FLUSH_LENGTH) continue;
      send(replies);
      replies = "";
    }
    send(replies);
  }
}
