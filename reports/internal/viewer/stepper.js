// One finding, step by step.

import { badge, button, el, set, table } from "./dom.js";
import { drawLegend, drawTerminal } from "./terminal.js";

/** @import { Finding, Report } from "./types.js" */

/**
 * @param {string} label
 * @param {string} text
 */
function copyable(label, text) {
  const code = el("pre", text);
  const copy = button("Copy", `Copy the ${label}`, async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected";
    }
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  });
  return el("div.copyable", el("span.label", label), code, copy);
}

/**
 * Scrolls `box`, and not the page, until `child` shows.
 * @param {Element} box
 * @param {Element | null} child
 */
export function reveal(box, child) {
  if (!child) return;
  const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}

export class Stepper {
  step = -1;
  grids = el("div.grids");
  differences = el("div");
  position = set(el("span.position"), { "aria-live": "polite" });
  slider = document.createElement("input");

  /**
   * @param {Report} report
   * @param {Finding} finding
   * @param {() => void} onStep
   */
  constructor(report, finding, onStep) {
    this.report = report;
    this.finding = finding;
    this.onStep = onStep;
    this.last = finding.steps.length - 1;
    this.home = finding.violated ? finding.witnessStep : this.last;
    this.frames = new Map(finding.frames.map((frame) => [frame.step, frame]));
    this.items = [`size ${finding.size}`, ...finding.steps].map((text, i) =>
      this.item(text, i - 1),
    );
    this.list = set(el("ol.steps", ...this.items), {
      role: "listbox",
      "aria-label": "Steps",
      tabindex: 0,
    });
    this.element = el(
      "article.stepper",
      this.heading(),
      el(
        "div.stage",
        this.list,
        el("div.view", this.controls(), this.grids, drawLegend(), this.differences),
      ),
      finding.replay && copyable("replay command", finding.replay),
      copyable("printf line", finding.printf),
      el("details", el("summary", "Seed file"), copyable("seed", finding.seed)),
    );
  }

  heading() {
    const { run, property, counts, violated, witness } = this.finding;
    const title = run === null ? property : this.report.runs[run].title;
    return el(
      "header",
      el("h3.witness", witness[0].toUpperCase() + witness.slice(1)),
      el("p", violated && badge("violated"), `${title} · ${counts}`),
    );
  }

  /**
   * @param {string} text
   * @param {number} step
   */
  item(text, step) {
    const atFault = this.finding.violated && step === this.finding.witnessStep;
    const item = el(
      this.frames.has(step) ? "li" : "li.uncompared",
      el("span.number", step < 0 ? "·" : `${step + 1}`),
      el("code", text),
      atFault && el("span.fault", "≠"),
    );
    item.addEventListener("click", () => this.show(step));
    return set(item, { role: "option", title: text });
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
      this.finding.violated && button("≠", "The difference (d)", () => this.show(this.home)),
      this.slider,
      this.position,
    );
  }

  whyNoFrame() {
    const { violated, witness, witnessStep, frames } = this.finding;
    if (violated && this.step === witnessStep && frames.length > 0) return `No grids: ${witness}.`;
    if (violated && this.step > witnessStep) return "Judging ended at the difference.";
    if (frames.length === 0) return "This report has no grids for the seed. Replay it to see them.";
    return "The grids were not compared after this step.";
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.max(-1, Math.min(step, this.last));
    this.items.forEach((item, i) => set(item, { "aria-selected": i - 1 === this.step }));
    this.slider.valueAsNumber = this.step;
    this.position.textContent = `step ${this.step + 1} of ${this.last + 1}`;
    const frame = this.frames.get(this.step);
    const sides = /** @type {const} */ (["expected", "actual"]);
    this.grids.replaceChildren(
      ...(frame
        ? sides.map((side) => drawTerminal(this.report, this.finding, frame, side))
        : [el("p.no-frame", this.whyNoFrame())]),
    );
    const rows = (frame?.differences ?? []).map((it) => [it.path, it.expected, it.actual]);
    this.differences.replaceChildren(
      rows.length > 0
        ? table("differences", [`Differences (${rows.length})`, "Expected", "Actual"], rows)
        : el("p.agree", frame ? "✓ The two agree." : ""),
    );
    reveal(this.list, this.items[this.step + 1]);
    for (const viewport of this.grids.querySelectorAll(".viewport")) {
      reveal(viewport, viewport.querySelector(".mark") ?? viewport.querySelector(".cursor"));
    }
    this.onStep();
  }
}
