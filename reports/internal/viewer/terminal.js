// Draws one side of a frame as a terminal would, with the marks that a terminal hides.

import { el, set } from "./dom.js";

/** @import { Finding, Frame, Line, Report, Side, Style } from "./types.js" */

const SCREEN = 1;
const AREAS = ["history", "screen", "hidden"];
const ATTRIBUTES = ["bold", "dim", "italic", "blink", "inverse", "invisible", "strike", "overline"];
const UNDERLINES = ["", "solid", "double", "wavy", "dotted", "dashed"];

/** @param {number} bits A Color's kind and value. Gives "" for the default. */
function cssColor(bits) {
  const [kind, value] = [bits >>> 24, bits & 0xffffff];
  if (kind === 0) return "";
  if (kind === 3) return `#${value.toString(16).padStart(6, "0")}`;
  if (value < 16) return `var(--c${value})`;
  if (value >= 232)
    return `rgb(${Array(3)
      .fill(8 + 10 * (value - 232))
      .join(" ")})`;
  const levels = [36, 6, 1].map((place) => Math.floor((value - 16) / place) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level).join(" ")})`;
}

/**
 * @param {HTMLElement} cell
 * @param {Style} style
 */
function paint(cell, style) {
  const names = ATTRIBUTES.filter((_, bit) => style.attributes & (1 << bit));
  const colors = {
    "--fg": cssColor(style.foreground),
    "--bg": cssColor(style.background),
    "--line-color": cssColor(style.underlineColor),
  };
  cell.classList.add(...names);
  set(cell, colors);
  cell.style.textDecorationLine = [
    style.underline ? "underline" : "",
    names.includes("strike") ? "line-through" : "",
    names.includes("overline") ? "overline" : "",
  ].join(" ");
  cell.style.textDecorationStyle = UNDERLINES[style.underline] ?? "";
  if (style.link) cell.classList.add("link");
  return [...names, style.link && `link ${style.link}`].filter(Boolean);
}

/**
 * @param {Report} report
 * @param {Line} line
 * @param {number | null} rowId
 * @param {string[]} scope
 */
function drawLine(report, [, index, , , marked], rowId, scope) {
  const row = rowId === null ? null : report.rows[rowId];
  const cells = el(row ? "div.cells" : "div.cells.absent");
  row?.cells.forEach(([text, width, style], col) => {
    if (width === 0 && row.cells[col - 1]?.[1] === 2) return;
    const cell = el(width === 0 ? "span.cell.orphan" : "span.cell", text);
    const points = [...text].map((char) => char.codePointAt(0)?.toString(16).padStart(4, "0"));
    const notes = paint(cell, report.styles[style]);
    const title = [
      `[${index}][${col}]`,
      ...points.map((hex) => `U+${hex?.toUpperCase()}`),
      ...notes,
    ];
    const span = width === 2 && row.cells[col + 1]?.[1] === 0 ? 2 : 1;
    cells.append(set(cell, { "--col": col, "--span": span, title: title.join(" ") }));
  });
  marked?.forEach((col, i) => {
    const mark = set(el("span.mark"), { "--col": col });
    mark.classList.toggle("joins-left", marked[i - 1] === col - 1);
    mark.classList.toggle("joins-right", marked[i + 1] === col + 1);
    cells.append(mark);
  });
  const known = ["soft_wrap", "wrap_padding"].filter((aspect) => scope.includes(aspect)).length;
  const wrap = scope.includes("soft_wrap") ? Math.min(row?.wrap ?? 0, known) : 0;
  const wrapTitle = ["", "soft wrap", "soft wrap, after padding"][wrap];
  return set(
    el(
      marked ? "div.line.differs" : "div.line",
      el("span.gutter", `${marked ? "≠ " : ""}${index}`),
      cells,
      set(el("span.wrap", ["", "↩", "⇢↩"][wrap]), { title: wrapTitle }),
    ),
    { "data-row": index },
  );
}

/** @param {Side} side */
const hasMargins = ({ margins, rows, cols }) => `${margins}` !== `${[0, rows - 1, 0, cols - 1]}`;

/**
 * @param {Side} side
 * @param {string[]} scope
 */
function overlays(side, scope) {
  const [top, bottom, left, right] = side.margins;
  const [row, col] = side.cursor;
  const pending = scope.includes("pending_wrap") && side.pendingWrap;
  const box = {
    "--row": top,
    "--col": left,
    "--tall": bottom - top + 1,
    "--span": right - left + 1,
  };
  return [
    scope.includes("margins") && hasMargins(side) && set(el("span.margins"), box),
    scope.includes("cursor") &&
      set(el(pending ? "span.cursor.pending" : "span.cursor"), { "--row": row, "--col": col }),
  ];
}

/**
 * The state beside the cells, as [aspect, text].
 * @param {Side} side
 * @returns {[string, string | false][]}
 */
function facts(side) {
  const [top, bottom, left, right] = side.margins;
  return [
    ["cursor", `cursor ${side.cursor.join(",")}`],
    ["pending_wrap", side.pendingWrap && "pending wrap"],
    ["margins", hasMargins(side) && `margins ${top}–${bottom}, ${left}–${right}`],
    ["origin_mode", side.originMode && "origin mode"],
    ["alternate_screen", side.alternate && "alternate screen"],
    ["history", side.history > 0 && `history ${side.history}`],
  ];
}

/**
 * @param {Report} report
 * @param {Finding} finding
 * @param {Frame} frame
 * @param {"expected" | "actual"} which
 */
export function drawTerminal(report, finding, frame, which) {
  const side = frame[which];
  const { scope } = finding;
  const areas = AREAS.map((name, area) => {
    const lines = frame.lines
      .filter((line) => line[0] === area)
      .map((line) => drawLine(report, line, line[which === "expected" ? 2 : 3], scope));
    const extras = area === SCREEN ? overlays(side, scope) : [];
    const caption = area !== SCREEN && el("div.caption", area ? "hidden screen" : "history");
    return lines.length > 0 && el(`div.area.${name}`, caption, ...lines, ...extras);
  });
  const others = facts(frame[which === "expected" ? "actual" : "expected"]);
  const chips = facts(side).map(([aspect, text], i) => {
    if (!text || !scope.includes(aspect)) return null;
    return others[i][1] === text ? el("span.chip", text) : el("span.chip.differs", `≠ ${text}`);
  });
  const label = which === "expected" ? finding.expectedLabel : finding.actualLabel;
  return set(
    el(
      `figure.terminal.${which}`,
      el(
        "figcaption",
        el("span.role", which),
        el("b", label),
        el("span.size", `${side.cols}×${side.rows}`),
      ),
      el("div.viewport", el("div.areas", ...areas)),
      el("div.chips", ...chips),
    ),
    { "--cols": side.cols, "data-step": frame.step },
  );
}

export function drawLegend() {
  const entries = [
    [el("span.sample.mark"), "differs"],
    [el("span.sample.cursor"), "cursor"],
    [el("span.sample.cursor.pending"), "pending wrap"],
    [el("span.sample.margins"), "margins"],
    [el("span.wrap", "↩"), "soft wrap"],
  ];
  return el("div.legend", ...entries.map((entry) => el("span", ...entry)));
}
