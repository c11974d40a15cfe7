// Lays out the page, and keeps the chosen finding and step in the address.

import { badge, el, set } from "./dom.js";
import { drawCores, drawRuns, drawSituations, drawTiles, drawWaivers } from "./overview.js";
import { Stepper, reveal } from "./stepper.js";

/** @import { Report } from "./types.js" */

class Findings {
  chosen = 0;
  /** @type {Stepper | undefined} */
  stepper;
  detail = el("div.detail");

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.items = report.findings.map(({ run, witness, counts }, i) => {
      const title = run === null ? "" : report.runs[run].title;
      const item = el(
        "li",
        el("span.number", `${i + 1}`),
        el("span.what", witness),
        el("small", `${title} · ${counts}`),
      );
      item.addEventListener("click", () => this.choose(i));
      return set(item, { role: "option" });
    });
    this.list = set(el("ol.findings", ...this.items), {
      role: "listbox",
      "aria-label": "Findings",
      tabindex: 0,
    });
    const several = this.items.length > 1;
    const keys = several ? "← → step · n p finding · d difference" : "← → step · d difference";
    const title = report.runs.length > 0 ? `Findings (${this.items.length})` : "Seed";
    this.element = el(
      "section",
      el("h2", title, el("small", keys)),
      el("div.card", several && this.list, this.detail),
    );
  }

  /**
   * @param {number} index
   * @param {number} [step]
   */
  choose(index, step) {
    this.chosen = Math.max(0, Math.min(index, this.items.length - 1));
    this.items.forEach((item, i) => set(item, { "aria-selected": i === this.chosen }));
    const stepper = new Stepper(this.report, this.report.findings[this.chosen], () =>
      this.remember(),
    );
    this.stepper = stepper;
    this.detail.replaceChildren(stepper.element);
    stepper.show(step ?? stepper.home);
    reveal(this.list, this.items[this.chosen]);
  }

  remember() {
    try {
      history.replaceState(
        null,
        "",
        `#finding-${this.chosen + 1}-step-${(this.stepper?.step ?? 0) + 1}`,
      );
    } catch {
      // A sandboxed frame, as CI servers show reports in, has no address to keep.
    }
  }

  followAddress() {
    const [, finding, step] = /^#finding-(\d+)(?:-step-(\d+))?$/.exec(location.hash) ?? [];
    this.choose(Number(finding ?? 1) - 1, step === undefined ? undefined : Number(step) - 1);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { stepper } = this;
    if (!stepper || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => stepper.show(stepper.step - 1),
      ArrowRight: () => stepper.show(stepper.step + 1),
      Home: () => stepper.show(-1),
      End: () => stepper.show(stepper.last),
      d: () => stepper.show(stepper.home),
      p: () => this.choose(this.chosen - 1),
      n: () => this.choose(this.chosen + 1),
    };
    // Elsewhere these two scroll the page.
    if (event.target === this.list)
      Object.assign(actions, { ArrowUp: actions.p, ArrowDown: actions.n });
    if (event.target === stepper.list) {
      Object.assign(actions, { ArrowUp: actions.ArrowLeft, ArrowDown: actions.ArrowRight });
    }
    const action = actions[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}

function drawPage() {
  /** @type {Report} */
  const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
  const findings = report.findings.length > 0 ? new Findings(report) : null;
  const [run] = report.runs;
  const commit =
    run && el("small", `commit ${run.commit.replace(/^([0-9a-f]{12})[0-9a-f]+/, "$1")}`);
  const summary = run ? [drawTiles(report), drawCores(report), drawRuns(report)] : [];
  document.title = `gridcheck: ${report.status}`;
  document.body.append(
    el("header.top", el("span.logo"), el("h1", "gridcheck"), badge(report.status), commit),
    el(
      "main",
      ...summary,
      findings && findings.element,
      drawSituations(report),
      drawWaivers(report),
    ),
  );
  if (!findings) return;
  findings.followAddress();
  addEventListener("hashchange", () => findings.followAddress());
  addEventListener("keydown", (event) => findings.onKey(event));
}

drawPage();
