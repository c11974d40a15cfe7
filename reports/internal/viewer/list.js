// The list of findings, and the filter that narrows it.

import { badge, classBadge, countOf, el, set } from "./dom.js";

/** @import { Finding, Report } from "./types.js" */

const STEPS_IN_A_ROW = 5;

/**
 * Runs may share a title, as two ranges of one campaign do.
 * @param {Report} report
 * @param {number} index
 */
function runName({ runs }, index) {
  const { title, range } = runs[index];
  return runs.filter((run) => run.title === title).length > 1 ? `${title}, ${range}` : title;
}

/**
 * Its last steps, or all of them if another finding ends alike.
 * @param {Finding[]} findings
 */
function previewsOf(findings) {
  /** @type {(finding: Finding, most: number) => string} */
  const preview = ({ size, steps }, most) =>
    [
      `size ${size}`,
      ...(steps.length > most ? ["…"] : []),
      ...steps.slice(-most).map((step) => step.replace(/^(.{40}).+/u, "$1…")),
    ].join(" · ");
  const short = findings.map((finding) => preview(finding, STEPS_IN_A_ROW));
  return short.map((text, i) =>
    short.indexOf(text) === short.lastIndexOf(text) ? text : preview(findings[i], Infinity),
  );
}

export class FindingList {
  /** By their names in the address. @type {Record<string, (finding: Finding) => string>} */
  facets = { op: ({ op }) => op, class: ({ harm }) => harm, run: ({ run }) => `${(run ?? 0) + 1}` };
  filter = new URLSearchParams();
  /** The indices of the findings that pass the filter. @type {number[]} */
  shown = [];
  count = set(el("small"), { role: "status" });
  groups = el("div.findings");

  /**
   * @param {Report} report
   * @param {(filter: URLSearchParams) => void} onFilter Told when the reader picks another.
   */
  constructor(report, onFilter) {
    this.report = report;
    const previews = previewsOf(report.findings);
    this.links = report.findings.map((finding, i) => this.link(finding, i, previews[i]));
    this.selects = Object.keys(this.facets).map((name) => {
      const select = document.createElement("select");
      select.addEventListener("change", () => {
        const chosen = this.selects.filter(({ value }) => value);
        onFilter(new URLSearchParams(chosen.map((each) => [each.name, each.value])));
      });
      set(select, { name, "aria-label": `Filter by ${name}` });
      return select;
    });
    const labels = this.selects.map((select) => el("label", select.name, select));
    this.element = el("div.card.list", el("div.filters", ...labels, this.count), this.groups);
  }

  /**
   * @param {Finding} finding
   * @param {number} index
   * @param {string} preview
   */
  link({ run, op, harm, fails, standing, title, witness, counts }, index, preview) {
    const ofRun = run !== null && this.report.runs.length > 1 && runName(this.report, run);
    return el(
      "a",
      el("span.number", `${index + 1}`),
      el("code.op", op),
      el("span.what", el("span", title || witness), el("code.preview", preview)),
      el(
        "span.about-finding",
        el("span", standing && badge(standing, "plain"), " ", classBadge(harm, fails)),
        el("small", ofRun ? `${ofRun} · ${counts}` : counts),
      ),
    );
  }

  /**
   * @param {Finding} finding
   * @param {string} [except] A facet to leave out.
   */
  passes(finding, except) {
    return [...this.filter].every(
      ([name, value]) => name === except || this.facets[name](finding) === value,
    );
  }

  /** @param {URLSearchParams} filter Names that are not those of facets are ignored. */
  apply(filter) {
    const { findings } = this.report;
    this.filter = new URLSearchParams(
      [...filter].filter(([name, value]) => value && Object.hasOwn(this.facets, name)),
    );
    this.shown = [...findings.keys()].filter((index) => this.passes(findings[index]));
    this.selects.forEach((select) => this.fill(select));
    this.count.textContent =
      this.filter.size > 0 ? `${this.shown.length} of ${findings.length} shown` : "";
    this.groups.replaceChildren(...[true, false].map((fails) => this.group(fails)));
  }

  /** @param {HTMLSelectElement} select Each choice says how many findings it would show. */
  fill(select) {
    const { name } = select;
    const { findings, runs } = this.report;
    const current = this.filter.get(name) ?? "";
    const left = findings.filter((finding) => this.passes(finding, name)).map(this.facets[name]);
    const values = [...new Set([current, ...left])].filter(Boolean);
    const options = values
      .sort((one, other) => one.localeCompare(other, "en", { numeric: true }))
      .map((value) => {
        const label = name === "run" && runs[+value - 1] ? runName(this.report, +value - 1) : value;
        return new Option(`${label} (${left.filter((each) => each === value).length})`, value);
      });
    select.replaceChildren(new Option("all", ""), ...options);
    select.value = current;
  }

  /** @param {boolean} fails */
  group(fails) {
    const [ordinary, farFetched] = [false, true].map((far) =>
      this.shown
        .filter((index) => this.report.findings[index].fails === fails)
        .filter((index) => this.report.findings[index].farFetched === far)
        .map((index) => el("li", this.links[index])),
    );
    const count = ordinary.length + farFetched.length;
    const folded =
      `${countOf(farFetched.length, "far-fetched finding")}: ` +
      "absurd parameters, malformed input, one-column grids and xterm's oddities";
    return el(
      fails ? "div.failing" : "div.listed",
      !fails && count > 0 && el("h3", `Findings that do not fail the run (${count})`),
      el("ol", ...ordinary),
      farFetched.length > 0 && el("details", el("summary", folded), el("ol", ...farFetched)),
    );
  }

  /** @param {number} chosen Its fold opens. */
  highlight(chosen) {
    this.links.forEach((link, i) =>
      set(link, { "aria-current": i === chosen, tabindex: i === chosen ? 0 : -1 }),
    );
    this.links[chosen]?.closest("details")?.setAttribute("open", "");
  }
}
