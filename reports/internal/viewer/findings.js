// The chosen finding and the filter, which the address names and the keys move through.

import { button, el, isOnScreen, set } from "./dom.js";
import { FindingList } from "./list.js";
import { Stepper } from "./stepper.js";

/** @import { Report } from "./types.js" */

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

const PLACE = /^finding-(\d+)(?:-step-(\d+))?$/;

export class Findings {
  chosen = 0;
  /** @type {Stepper | undefined} */
  stepper;
  notice = set(el("p.notice"), { role: "status" });
  // The pager outlasts each finding, so that its buttons keep the focus.
  place = set(el("b"), { "aria-live": "polite" });
  previous = button("‹ Previous", "Previous finding (p)", () => this.move(-1));
  next = button("Next ›", "Next finding (n)", () => this.move(1));
  toList = button("List", "List of findings", () => this.showList());
  pager = el("nav.pager", this.place, this.previous, this.next, this.toList);
  body = el("div");
  detail = set(el("div.card.detail", this.notice, this.pager, this.body), { tabindex: -1 });

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.list = new FindingList(report, (filter) => {
      this.narrow(filter);
      this.choose(this.list.shown.at(0) ?? -1);
      changeAddress(() => history.pushState(null, "", this.address()));
    });
    this.list.groups.addEventListener("keydown", (event) => this.onListKey(event));
    this.list.links.forEach((link, index) =>
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        this.open(index);
      }),
    );
    const several = report.findings.length > 1 || !report.findings[0].fails;
    this.list.element.hidden = this.pager.hidden = !several || report.runs.length === 0;
    const failing = report.findings.filter(({ fails }) => fails).length;
    const title = report.runs.length > 0 ? `Findings (${failing})` : "Seed";
    this.element = el(
      "section",
      el("h2", title, failing > 1 && el("small", "worst first")),
      this.list.element,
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

  /** @param {string} [place] As `PLACE` reads it. */
  address(place) {
    return `#${[place, `${this.list.filter}`].filter(Boolean).join("&")}`;
  }

  /** @param {URLSearchParams} filter */
  narrow(filter) {
    this.list.apply(filter);
    this.list.links.forEach((link, i) => set(link, { href: this.address(`finding-${i + 1}`) }));
  }

  /** @param {number} by 1 for the next finding that the filter shows, or -1. */
  neighbour(by) {
    const { shown } = this.list;
    return by > 0 ? shown.find((i) => i > this.chosen) : shown.findLast((i) => i < this.chosen);
  }

  /** @param {number} by */
  move(by) {
    const index = this.neighbour(by);
    if (index !== undefined) this.open(index);
  }

  /**
   * @param {number} index -1 for none.
   * @param {number} [step]
   */
  choose(index, step) {
    const finding = this.report.findings[index];
    this.chosen = index;
    this.list.highlight(index);
    this.notice.textContent = finding ? "" : "No finding passes this filter.";
    this.place.textContent = finding ? `Finding ${index + 1} of ${this.list.links.length}` : "";
    set(this.previous, { "aria-disabled": this.neighbour(-1) === undefined });
    set(this.next, { "aria-disabled": this.neighbour(1) === undefined });
    const onStep = (/** @type {number} */ shown) =>
      changeAddress(() =>
        history.replaceState(null, "", this.address(`finding-${index + 1}-step-${shown + 1}`)),
      );
    this.stepper = finding && new Stepper(this.report, finding, onStep);
    this.body.replaceChildren(this.stepper?.element ?? "");
    this.stepper?.draw(step ?? this.stepper.home);
  }

  /**
   * Chooses a finding so that Back returns to the one before.
   * @param {number} index
   */
  open(index) {
    const address = this.address(`finding-${index + 1}`);
    if (address !== location.hash) changeAddress(() => history.pushState(null, "", address));
    this.choose(index);
    this.showDetail();
  }

  showDetail() {
    if (!this.pager.contains(document.activeElement)) this.detail.focus({ preventScroll: true });
    this.detail.scrollIntoView();
  }

  showList(index = this.chosen) {
    const link = this.list.links[index];
    const target = link?.checkVisibility() ? link : this.list.selects[0];
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
  }

  /** Returns whether the address names a finding. */
  followAddress() {
    const words = new URLSearchParams(location.hash.slice(1));
    const [, finding, step] = [...words.keys()].map((key) => PLACE.exec(key)).find(Boolean) ?? [];
    const index = Number(finding) - 1;
    this.narrow(words);
    if (this.report.findings[index]) {
      this.choose(index, step === undefined ? undefined : Number(step) - 1);
    } else {
      this.choose(this.list.shown.at(0) ?? -1);
      if (finding) this.notice.textContent = `This report has no finding ${finding}.`;
    }
    if (finding) this.showDetail();
    else if (this.list.filter.size > 0) this.element.scrollIntoView();
    return Boolean(finding);
  }

  /** @param {KeyboardEvent} event */
  onListKey(event) {
    const links = this.list.links.filter((link) => link.checkVisibility());
    // From the summary of a fold, the arrows go to the rows around it.
    const target = /** @type {Node} */ (event.target);
    /** @type {(side: number) => (link: Node) => number} */
    const lies = (side) => (link) => target.compareDocumentPosition(link) & side;
    actOn(event, {
      ArrowUp: () => links.findLast(lies(Node.DOCUMENT_POSITION_PRECEDING))?.focus(),
      ArrowDown: () => links.find(lies(Node.DOCUMENT_POSITION_FOLLOWING))?.focus(),
      Home: () => links.at(0)?.focus(),
      End: () => links.at(-1)?.focus(),
    });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { stepper } = this;
    const { target } = event;
    if (!stepper || !(target instanceof Element) || target.matches("[type=text], select")) return;
    actOn(event, {
      d: () => {
        stepper.show(stepper.home);
        this.showDetail();
      },
      p: () => this.move(-1),
      n: () => this.move(1),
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
