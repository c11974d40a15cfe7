// What the runs came to.

import { badge, el, set, table, withCommas } from "./dom.js";

/** @import { Report, Run } from "./types.js" */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @param {string[]} names */
const distinct = (names) => [...new Set(names)];
/** @param {Run} run */
const reached = (run) => run.coverage.filter(([, count]) => count > 0).length;
/** @param {number} share Rounded down, so that only all is 100%. */
const percent = (share) => `${Math.floor(share * 1000) / 10}%`;

/**
 * @param {number} share
 * @param {string} text
 */
const meter = (share, text) => el("span.meter", set(el("span.bar"), { "--share": share }), text);

/**
 * @param {Report} report
 * @param {Run} run
 */
const findingsOf = (report, run) =>
  report.findings.filter((finding) => finding.run !== null && report.runs[finding.run] === run);

/**
 * @param {string} title
 * @param {(Node | string | false)[]} body
 */
export const section = (title, ...body) => el("section", el("h2", title), el("div.card", ...body));

/** @param {Report} report */
export function drawTiles({ runs, findings }) {
  /** @type {[string, number][]} */
  const tiles = [
    ["findings", findings.length],
    ["cases judged", sum(runs.map((run) => run.judged))],
    ["cases declined", sum(runs.map((run) => run.declined))],
    ["ops judged", sum(runs.map((run) => run.opsJudged))],
    ["waivers used", runs.flatMap((run) => run.waived).filter((use) => use.cases > 0).length],
  ];
  return el(
    "div.tiles",
    ...tiles.map(([name, count]) => el("div.tile", el("b", withCommas(count)), name)),
  );
}

/** @param {Report} report */
export function drawRuns(report) {
  const rows = report.runs.map((run) => [
    set(el("span", el("b", run.title), el("small", run.range)), {
      title: `Compared: ${run.scope.join(", ")}`,
    }),
    badge(run.status),
    withCommas(run.judged),
    withCommas(run.declined),
    meter(run.opsJudged / (run.ops || 1), percent(run.opsJudged / (run.ops || 1))),
    run.coverage.length > 0 ? `${reached(run)} of ${run.coverage.length}` : "–",
    `${findingsOf(report, run).length}`,
    `${run.seconds.toFixed(1)} s`,
  ]);
  const problems = report.runs.flatMap((run) =>
    run.problems.map((text) => el("li", `${run.title}: ${text}`)),
  );
  const headings = [
    "Run",
    "Verdict",
    "Judged",
    "Declined",
    "Ops judged",
    "Situations",
    "Findings",
    "Time",
  ];
  return section(
    "Runs",
    table("runs", headings, rows),
    problems.length > 0 && el("ul.problems", ...problems),
  );
}

/** @param {Report} report */
export function drawCores(report) {
  const subjects = distinct(report.runs.map((run) => run.subject));
  if (subjects.length < 2) return null;
  const rows = distinct(report.runs.map((run) => run.property)).map((property) => [
    el("b", property),
    ...subjects.map((subject) => {
      const runs = report.runs.filter(
        (run) => run.property === property && run.subject === subject,
      );
      const results = runs.map((run) => {
        const waived = withCommas(sum(run.waived.map((use) => use.cases)));
        return el(
          "div",
          badge(run.status),
          el("small", `${findingsOf(report, run).length} found, ${waived} waived`),
        );
      });
      return el("div", ...(runs.length > 0 ? results : ["not run"]));
    }),
  ]);
  return section("Cores side by side", table("cores", ["Property", ...subjects], rows));
}

/** @param {Report} report */
export function drawSituations({ runs }) {
  const covered = runs.filter((run) => run.coverage.length > 0);
  const groups = covered.map((run) => {
    const most = Math.log1p(Math.max(1, ...run.coverage.map(([, count]) => count)));
    const items = run.coverage.map(([name, count]) =>
      el(
        count > 0 ? "li" : "li.missed",
        el("span", name.replaceAll("_", " ")),
        meter(Math.log1p(count) / most, count > 0 ? withCommas(count) : "never"),
      ),
    );
    const summary = el("summary", `${run.title}: ${reached(run)} of ${items.length} reached`);
    const group = el("details.situations", summary, el("ul", ...items));
    return run === covered[0] ? set(group, { open: "" }) : group;
  });
  return groups.length > 0 && section("Situations", ...groups);
}

/** @param {Report} report */
export function drawWaivers({ runs }) {
  const rows = runs.flatMap((run) =>
    run.waived
      .toSorted((one, other) => other.cases - one.cases)
      .map(({ name, reason, cases, maxShare }) => {
        const share = cases / (run.judged + run.declined || 1);
        const allowance = meter(
          share / (maxShare || 1),
          `${percent(share)} of ${percent(maxShare)}`,
        );
        return [
          el("span", el("b", name), el("small", run.title)),
          reason,
          withCommas(cases),
          allowance,
        ];
      }),
  );
  const headings = ["Waiver", "Reason", "Cases", "Share, of that allowed"];
  return rows.length > 0 && section("Waivers", table("waivers", headings, rows));
}
