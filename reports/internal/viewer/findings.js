// The list of findings and the chosen one, which the address names and the keys move through.

import { button, classBadge, el, isOnScreen, set } from "./dom.js";
import { Stepper } from "./stepper.js";

/** @import { Finding, Report } from "./types.js" */

/** @param {() => void} change */
function changeAddress(change) {
  try {
    change();
  } catch {
    // A sandboxed frame, as CI servers show reports in, has no address to keep.
  }
}

/**
 * Runs the action that `event` has a key for, if any.
 * @param {KeyboardEvent} event
 * @param {Record<string, (() => void) | undefined>} actions
 */
function actOn(event, actions) {
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  event.preventDefault();
  action();
}

export class Findings {
  chosen = 0;
  /** @type {Stepper | undefined} */
  stepper;
  notice = set(el("p.notice"), { role: "status" });
  detail = set(el("div.card.detail"), { tabindex: -1 });

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.links = report.findings.map((finding, index) => this.link(finding, index));
    this.list = el("ol.findings.card", ...this.links.map((link) => el("li", link)));
    this.list.addEventListener("keydown", (event) => this.onListKey(event));
    const count = this.links.length;
    const title = report.runs.length > 0 ? `Findings (${count})` : "Seed";
    this.element = el(
      "section",
      el("h2", title, count > 1 && el("small", "worst first")),
      count > 1 && this.list,
      this.detail,
    );
  }

  /** Call once the element is in the page. */
  start() {
    this.followAddress();
    if (this.report.runs.length === 0) this.detail.focus({ preventScroll: true });
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => {
      const left = this.chosen;
      if (!this.followAddress()) this.showList(left);
    });
    addEventListener("keydown", (event) => this.onKey(event));
  }

  /**
   * @param {Finding} finding
   * @param {number} index
   */
  link({ run, harm, title, witness, counts }, index) {
    const { runs } = this.report;
    const ofRun = run !== null && runs.length > 1 ? `${runs[run].title} · ` : "";
    const link = el(
      "a",
      el("span.number", `${index + 1}`),
      el("span.what", classBadge(harm), title || witness),
      el("small", ofRun + counts),
    );
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.open(index);
    });
    return set(link, { href: `#finding-${index + 1}` });
  }

  pager() {
    const count = this.links.length;
    const previous = button("‹ Previous", "Previous finding (p)", () => this.open(this.chosen - 1));
    const next = button("Next ›", "Next finding (n)", () => this.open(this.chosen + 1));
    previous.toggleAttribute("disabled", this.chosen === 0);
    next.toggleAttribute("disabled", this.chosen === count - 1);
    return el(
      "nav.pager",
      el("b", `Finding ${this.chosen + 1} of ${count}`),
      previous,
      next,
      button("List", "List of findings", () => this.showList()),
    );
  }

  /**
   * @param {number} index
   * @param {number} [step]
   */
  choose(index, step) {
    this.chosen = index;
    this.links.forEach((link, i) =>
      set(link, { "aria-current": i === index, tabindex: i === index ? 0 : -1 }),
    );
    this.stepper = new Stepper(this.report, this.report.findings[index], (shown) =>
      changeAddress(() =>
        history.replaceState(null, "", `#finding-${index + 1}-step-${shown + 1}`),
      ),
    );
    const pager = this.links.length > 1 ? [this.pager()] : [];
    this.notice.textContent = "";
    this.detail.replaceChildren(this.notice, ...pager, this.stepper.element);
    this.stepper.draw(step ?? this.stepper.home);
  }

  /**
   * Chooses a finding so that Back returns to the one before.
   * @param {number} index
   */
  open(index) {
    if (!this.links[index]) return;
    const address = `#finding-${index + 1}`;
    if (address !== location.hash) changeAddress(() => history.pushState(null, "", address));
    this.choose(index);
    this.showDetail();
  }

  showDetail() {
    this.detail.focus({ preventScroll: true });
    this.detail.scrollIntoView();
  }

  showList(index = this.chosen) {
    const link = this.links[index];
    link.focus({ preventScroll: true });
    link.scrollIntoView({ block: "center" });
  }

  /** Returns whether the address names a finding. */
  followAddress() {
    const [, finding, step] = /^#finding-(\d+)(?:-step-(\d+))?$/.exec(location.hash) ?? [];
    const index = Number(finding ?? 1) - 1;
    if (this.links[index]) {
      this.choose(index, step === undefined ? undefined : Number(step) - 1);
    } else {
      this.choose(0);
      this.notice.textContent = `This report has no finding ${finding}. Here is its first.`;
    }
    if (finding !== undefined) this.showDetail();
    return finding !== undefined;
  }

  /** @param {KeyboardEvent} event */
  onListKey(event) {
    const at = this.links.findIndex((link) => link === event.target);
    const focus = (/** @type {number} */ index) => () => this.links[index]?.focus();
    actOn(event, {
      ArrowUp: focus(at - 1),
      ArrowDown: focus(at + 1),
      Home: focus(0),
      End: focus(this.links.length - 1),
    });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { stepper } = this;
    const { target } = event;
    if (!stepper || !(target instanceof Element) || target.matches("input[type=text]")) return;
    actOn(event, {
      d: () => {
        stepper.show(stepper.home);
        this.showDetail();
      },
      p: () => this.open(this.chosen - 1),
      n: () => this.open(this.chosen + 1),
    });
    // What scrolls or slides keeps its own keys, and so does the rest of the page.
    const inside = this.detail.contains(target) && !target.closest(".scroller, input");
    if (!(inside || target === document.body) || !isOnScreen(stepper.stage)) return;
    const back = () => stepper.show(stepper.step - 1);
    const forward = () => stepper.show(stepper.step + 1);
    actOn(event, {
      ArrowLeft: back,
      ArrowRight: forward,
      ...(inside && { Home: () => stepper.show(-1), End: () => stepper.show(stepper.last) }),
      ...(target === stepper.list && { ArrowUp: back, ArrowDown: forward }),
    });
  }
}
