// Draws one side of a frame as a terminal would, with the marks that a terminal hides.

import { el, scroller, set } from "./dom.js";

/** @import { Finding, Frame, Line, Report, Row, Side, Style } from "./types.js" */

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
  if (colors["--bg"] && !names.includes("inverse")) cell.classList.add("on-color");
  return [...names, style.link && `link ${style.link}`].filter(Boolean);
}

/** @param {number[]} columns Ascending. Neighbours share one mark. */
function drawMarks(columns) {
  /** @type {{"--col": number, "--span": number}[]} */
  const runs = [];
  columns.forEach((col, i) => {
    if (columns[i - 1] === col - 1) runs[runs.length - 1]["--span"]++;
    else runs.push({ "--col": col, "--span": 1 });
  });
  return runs.map((run) => set(el("span.mark"), run));
}

/**
 * As much of a row's wrap mark as was compared.
 * @param {Row | null} row
 * @param {string[]} scope
 */
function wrapOf(row, scope) {
  if (!row || !scope.includes("soft_wrap")) return 0;
  return Math.min(row.wrap, scope.includes("wrap_padding") ? 2 : 1);
}

/**
 * @param {Report} report
 * @param {Line} line
 * @param {"expected" | "actual"} which
 * @param {string[]} scope
 */
function drawLine(report, [, index, expected, actual, marked], which, scope) {
  const ids = which === "expected" ? [expected, actual] : [actual, expected];
  const [row, other] = ids.map((id) => (id === null ? null : report.rows[id]));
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
  cells.append(...drawMarks(marked ?? []));
  const wrap = wrapOf(row, scope);
  const wrapDiffers = marked && wrap !== wrapOf(other, scope);
  const wrapMark = set(el(wrapDiffers ? "span.differs" : "span", ["", "↩", "⇢↩"][wrap]), {
    title: ["no soft wrap", "soft wrap", "soft wrap, after padding"][wrap],
  });
  return set(
    el(
      marked ? "div.line.differs" : "div.line",
      el("span.gutter", `${marked ? "≠" : ""}${index}`),
      cells,
      el("span.wrap", wrapMark),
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
    "--row": top + 1,
    "--col": left,
    "--tall": bottom - top + 1,
    "--span": right - left + 1,
  };
  const onGrid = row >= 0 && row < side.rows && col >= 0 && col <= side.cols;
  const boxFits = Math.min(top, left) >= 0 && bottom < side.rows && right < side.cols;
  return [
    scope.includes("margins") && hasMargins(side) && boxFits && set(el("span.margins"), box),
    scope.includes("cursor") &&
      onGrid &&
      set(el(pending ? "span.cursor.pending" : "span.cursor"), { "--row": row + 1, "--col": col }),
  ];
}

/**
 * The state beside the cells, as [aspect, text].
 * @param {Side} side
 * @returns {[string, string | false][]}
 */
function facts(side) {
  return [
    ["cursor", `cursor ${side.cursorText}`],
    ["pending_wrap", side.pendingWrap && "pending wrap"],
    ["margins", hasMargins(side) && `margins ${side.marginsText}`],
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
      .map((line) => drawLine(report, line, which, scope));
    const extras = area === SCREEN ? overlays(side, scope) : [];
    const caption = area !== SCREEN && el("div.caption", area ? "hidden screen" : "history");
    return lines.length > 0 && el(`div.area.${name}`, caption, ...lines, ...extras);
  });
  const others = facts(frame[which === "expected" ? "actual" : "expected"]);
  const chips = facts(side).map(([aspect, text], i) => {
    const other = others[i][1];
    if (!(text || other) || !scope.includes(aspect)) return null;
    if (text === other) return el("span.chip", text);
    return el("span.chip.differs", `≠ ${text || `no ${aspect.replace("_", " ")}`}`);
  });
  const label = which === "expected" ? finding.expectedLabel : finding.actualLabel;
  const viewport = scroller(`${which} grid`, el("div.areas", ...areas));
  viewport.classList.add("viewport");
  // A finger cannot hover.
  const touched = el("span.chip.touched");
  viewport.addEventListener("click", ({ target }) => {
    touched.textContent = target instanceof HTMLElement ? target.title : "";
  });
  return set(
    el(
      `figure.terminal.${which}`,
      el(
        "figcaption",
        el("span.role", which),
        el("b", label),
        el("span.size", `${side.cols}×${side.rows}`),
      ),
      viewport,
      el("div.chips", ...chips, touched),
    ),
    { "--cols": side.cols, "--rows": side.rows, "data-step": frame.step },
  );
}

export function drawLegend() {
  const entries = [
    [el("span.sample.mark"), "differs"],
    [el("span.sample.cursor"), "cursor"],
    [el("span.sample.cursor.pending"), "pending wrap"],
    [el("span.sample.margins"), "margins"],
    [el("span.sample.link"), "link"],
    [el("span.wrap", "↩"), "soft wrap"],
  ];
  return el("div.legend", ...entries.map((entry) => el("span", ...entry)));
}
