// What the runs came to.

import { badge, countOf, el, set, table, withCommas } from "./dom.js";

/** @import { Report, Run } from "./types.js" */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @param {string[]} names */
const distinct = (names) => [...new Set(names)];
/** @param {Run} run */
const reached = (run) => run.coverage.filter(([, count]) => count > 0).length;
/** @param {Run} run Those of declined cases, and those that follow a failure. */
const opsLeftOut = (run) => Math.max(0, run.ops - run.opsJudged - run.opsWaived);
/** @param {number} share Rounded down, so that only all is 100%. */
const percent = (share) => `${Math.floor(share * 1000 + 1e-9) / 10}%`;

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
const section = (title, ...body) => el("section", el("h2", title), el("div.card", ...body));

/** @param {Report} report */
export function drawProblems({ status, reasons, runs }) {
  const problems = [
    ...reasons,
    ...runs.flatMap((run) =>
      [...run.problems, ...run.notes].map((text) => `${run.title}: ${text}`),
    ),
  ];
  const judged = ["clean", "violated"].includes(status);
  const items = problems.map((text) => el("li", text));
  const title = judged ? "Problems" : "Why there is no verdict";
  return items.length > 0 && section(title, el("ul.problems", ...items));
}

/** @param {Report} report */
export function drawTiles({ runs, findings }) {
  /** @type {[string, number][]} */
  const tiles = [
    [findings.length === 1 ? "finding" : "findings", findings.length],
    ["cases judged", sum(runs.map((run) => run.judged))],
    ["cases declined", sum(runs.map((run) => run.declined))],
    ["ops judged", sum(runs.map((run) => run.opsJudged))],
    ["ops waived", sum(runs.map((run) => run.opsWaived))],
    ["other ops not judged", sum(runs.map(opsLeftOut))],
  ];
  return el(
    "div.tiles",
    ...tiles.map(([name, count]) => el("div.tile", el("b", withCommas(count)), name)),
  );
}

/** @param {Report} report */
export function drawRuns(report) {
  const rows = report.runs.map((run) => [
    el("span", el("b", run.title), el("small", run.range)),
    badge(run.status),
    `${findingsOf(report, run).length}`,
    el("span", withCommas(run.judged), el("small", `${withCommas(run.declined)} declined`)),
    el(
      "span",
      meter(run.opsJudged / (run.ops || 1), percent(run.opsJudged / (run.ops || 1))),
      el("small", `of ${countOf(run.ops, "op")}; ${withCommas(run.opsWaived)} waived`),
    ),
    run.coverage.length > 0 ? `${reached(run)} of ${run.coverage.length}` : "–",
    `${run.seconds.toFixed(1)} s`,
  ]);
  const headings = [
    "Run",
    "Verdict",
    "Findings",
    "Cases judged",
    "Ops judged",
    "Situations",
    "Time",
  ];
  return section("Runs", table("runs", headings, rows));
}

/** @type {Record<string, string | undefined>} For the aspects whose names do not say it. */
const ASPECTS_IN_WORDS = {
  width: "character width",
  pen: "current style",
  mark_target: "where a mark joins",
  repeatable: "what REP repeats",
  color_form: "named or palette colour",
};

/** @param {Report} report */
export function drawScopes({ runs, findings, aspects }) {
  const judged = runs.map(({ title, scope, judged }) => ({ title, scope: judged ? scope : [] }));
  // Only a seed's grids tell what was compared.
  if (runs.length === 0 && findings[0]?.frames.length > 0) {
    judged.push({ title: "", scope: findings[0].scope });
  }
  const groups = distinct(judged.map(({ scope }) => `${scope}`)).map((key) => {
    const alike = judged.filter(({ scope }) => `${scope}` === key);
    const part = (/** @type {string} */ title, /** @type {boolean} */ compared) => {
      const names = aspects.filter((name) => alike[0].scope.includes(name) === compared);
      const words = names.map((name) => ASPECTS_IN_WORDS[name] ?? name.replaceAll("_", " "));
      return el(
        compared ? "div.compared" : "div.left-out",
        el("dt", `${title} (${names.length})`),
        el("dd", words.join(", ") || "nothing"),
      );
    };
    return el(
      "div.scope",
      runs.length > 1 && el("h3", distinct(alike.map(({ title }) => title)).join("; ")),
      el("dl", part("Compared", true), part("Not compared", false)),
    );
  });
  return groups.length > 0 && section("What was compared", ...groups);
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
        const found = countOf(findingsOf(report, run).length, "finding");
        return el(
          "div",
          badge(run.status),
          el("small", `${found}, ${countOf(run.opsWaived, "op")} waived`),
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
  const groups = runs
    .filter((run) => run.waived.length > 0)
    .map((run) => {
      const total = run.judged + run.declined;
      const rowOf = (/** @type {Run["waived"][0]} */ { name, reason, cases, maxShare }) => [
        el("b", name),
        reason,
        `${withCommas(cases)} of ${countOf(total, "case")}`,
        meter(
          cases / (total * maxShare || 1),
          `${percent(cases / (total || 1))}, of ${percent(maxShare)} allowed`,
        ),
      ];
      const waivers = (/** @type {Run["waived"]} */ uses) =>
        table("waivers", ["Waiver", "Reason", "Used in", "Share of cases"], uses.map(rowOf));
      const used = run.waived.filter(({ cases }) => cases > 0);
      const unused = run.waived.filter(({ cases }) => cases === 0);
      const taken = `${withCommas(run.opsWaived)} of ${countOf(run.ops, "op")}`;
      return el(
        "div.waived",
        el("p", el("b", run.title), `: ${countOf(used.length, "waiver")} took out ${taken}.`),
        used.length > 0 && waivers(used.toSorted((one, other) => other.cases - one.cases)),
        unused.length > 0 &&
          el("details", el("summary", countOf(unused.length, "unused waiver")), waivers(unused)),
      );
    });
  const about =
    groups.length > 0
      ? "A waiver names a known fault. The op that meets it is taken out, and the rest of its case is judged."
      : "Nothing was waived.";
  return runs.length > 0 && section("What was waived", el("p.about", about), ...groups);
}
