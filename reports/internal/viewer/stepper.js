// One finding, step by step.

import { badge, button, classBadge, countOf, el, set, table, withCommas } from "./dom.js";
import { drawWaysToReproduce } from "./reproduce.js";
import { drawLegend, drawTerminal } from "./terminal.js";

/** @import { Finding, Frame, Report } from "./types.js" */

/**
 * Scrolls `box`, and not the page, until `child` shows.
 * @param {Element} box
 * @param {Element | null} child
 */
function reveal(box, child) {
  if (!child) return;
  const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  // The row numbers and the wrap marks stay at the sides, over the cells.
  const edge = 40;
  if (inner.left < outer.left + edge || inner.right > outer.right - edge) {
    box.scrollLeft += inner.left - outer.left - Math.max(edge, (outer.width - inner.width) / 2);
  }
}

/** @param {Element[]} viewports Scrolled to the first difference, and from then on together. */
function alignViewports(viewports) {
  for (const viewport of viewports) {
    const wanted = [".cells .mark", ".line.differs .gutter", ".cursor"];
    reveal(viewport, wanted.map((query) => viewport.querySelector(query)).find(Boolean) ?? null);
    const follow = () => {
      if (!viewport.matches(":hover, :focus")) return;
      for (const other of viewports) {
        if (other !== viewport) other.scrollTo(viewport.scrollLeft, viewport.scrollTop);
      }
    };
    viewport.addEventListener("scroll", follow);
  }
}

export class Stepper {
  step = -1;
  grids = el("div.grids");
  legend = drawLegend();
  differences = el("div");
  position = set(el("span.position"), { "aria-live": "polite" });
  slider = document.createElement("input");

  /**
   * @param {Report} report
   * @param {Finding} finding
   * @param {(step: number) => void} onStep Told when the reader moves to a step.
   */
  constructor(report, finding, onStep) {
    this.report = report;
    this.finding = finding;
    this.onStep = onStep;
    this.last = finding.steps.length - 1;
    this.violated = finding.differences.length > 0;
    this.home = this.violated ? finding.witnessStep : this.last;
    this.frames = new Map(finding.frames.map((frame) => [frame.step, frame]));
    this.items = [`size ${finding.size}`, ...finding.steps].map((text, i) =>
      this.item(text, i - 1),
    );
    this.list = set(el("ol.steps", ...this.items), {
      role: "listbox",
      "aria-label": "Steps",
      tabindex: 0,
    });
    this.stage = el(
      "div.stage",
      this.list,
      el("div.view", this.controls(), this.grids, this.legend, this.differences),
    );
    set(this.stage, {
      "--cols": Math.max(1, ...finding.frames.map((frame) => frame.expected.cols)),
      "--steps": this.items.length,
    });
    const { copyReport, ways } = drawWaysToReproduce(finding, report.runs[finding.run ?? -1]);
    this.element = el("article.stepper", this.heading(copyReport), this.stage, ways);
  }

  /** @param {HTMLElement} copyReport */
  heading(copyReport) {
    const { run, property, subject, counts, witness, harm, fails, standing, explanation } =
      this.finding;
    const { runs, status } = this.report;
    const title = run === null ? `${property} on ${subject}` : runs[run].title;
    const sentence = this.violated || status === "clean" ? witness : "this seed was not judged";
    const capitalised = sentence[0].toUpperCase() + sentence.slice(1);
    return el(
      "header",
      el(this.finding.title ? "h3" : "h3.witness", this.finding.title || capitalised),
      this.finding.title && el("p.witness", capitalised),
      el(
        "p",
        standing && badge(standing, "plain"),
        this.violated ? classBadge(harm, fails) : badge(status),
        `${title} · ${counts}`,
        this.violated && copyReport,
      ),
      ...explanation.map((text) => el("p.explanation", text)),
    );
  }

  /**
   * @param {string} text
   * @param {number} step
   */
  item(text, step) {
    const atFault = this.violated && step === this.finding.witnessStep;
    const item = el(
      this.frames.has(step) ? "li" : "li.uncompared",
      el("span.number", step < 0 ? "·" : `${step + 1}`),
      el("code", text),
      atFault && el("span.fault", "≠"),
    );
    item.addEventListener("click", () => this.show(step));
    return set(item, { role: "option", title: text, id: `step-${step + 1}` });
  }

  controls() {
    set(this.slider, { type: "range", min: -1, max: this.last, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    return el(
      "div.controls",
      button("«", "First step (Home)", () => this.show(-1)),
      button("‹", "Previous step (←)", () => this.show(this.step - 1)),
      button("›", "Next step (→)", () => this.show(this.step + 1)),
      button("»", "Last step (End)", () => this.show(this.last)),
      this.violated && button("≠", "The difference (d)", () => this.show(this.home)),
      this.slider,
      this.position,
      el("small.keys", "← → step · d difference"),
    );
  }

  whyNoFrame() {
    const { run, witness, witnessStep, frames } = this.finding;
    if (frames.length === 0) {
      return run === null
        ? "No grids were compared."
        : "This report has no grids for the seed. The command below replays it.";
    }
    if (this.violated && this.step === witnessStep) return `No grids: ${witness}.`;
    if (this.violated && this.step > witnessStep) return "Judging ended at the difference.";
    return "The grids were not compared after this step.";
  }

  /** @param {Frame | undefined} frame */
  drawDifferences(frame) {
    // A crash, a false `expect` line or a lost log is a difference that no frame has.
    const own = this.step === this.finding.witnessStep ? this.finding.differences : [];
    const listed = frame?.differences.length ? frame.differences : own;
    if (listed.length === 0) return [el("p.agree", frame ? "✓ The two agree." : "")];
    const count = Math.max(frame?.differenceCount ?? 0, listed.length);
    const { mostMarks } = this.report;
    const capped = count >= mostMarks;
    const rows = listed.map(({ path, expected, actual }) => [path, expected, actual]);
    // Without a frame there is no way to count those that the run did not list.
    const title = frame
      ? `Differences (${withCommas(count)}${capped ? " or more" : ""})`
      : "First differences";
    const marked = capped ? `the first ${countOf(mostMarks, "difference")}` : "all of them";
    const cap = `The table lists the first ${listed.length} of ${withCommas(count)}. The grids mark ${marked}.`;
    return [
      table("differences", [title, "Expected", "Actual"], rows),
      ...(count > listed.length ? [el("p.cap", cap)] : []),
    ];
  }

  /** @param {number} step */
  draw(step) {
    this.step = Math.max(-1, Math.min(step, this.last));
    this.items.forEach((item, i) => set(item, { "aria-selected": i - 1 === this.step }));
    set(this.list, { "aria-activedescendant": `step-${this.step + 1}` });
    this.slider.valueAsNumber = this.step;
    this.position.textContent = `step ${this.step + 1} of ${this.last + 1}`;
    const frame = this.frames.get(this.step);
    const sides = /** @type {const} */ (["expected", "actual"]);
    this.grids.replaceChildren(
      ...(frame
        ? sides.map((side) => drawTerminal(this.report, this.finding, frame, side))
        : [el("p.no-frame", this.whyNoFrame())]),
    );
    this.legend.hidden = !frame;
    this.differences.replaceChildren(...this.drawDifferences(frame));
    reveal(this.list, this.items[this.step + 1]);
    alignViewports([...this.grids.querySelectorAll(".viewport")]);
  }

  /** @param {number} step */
  show(step) {
    this.draw(step);
    this.onStep(this.step);
  }
}
