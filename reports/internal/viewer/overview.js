// What the runs came to.

import { badge, copyable, countOf, el, set, table, withCommas } from "./dom.js";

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
  report.findings.filter((finding) => finding.fails && report.runs[finding.run ?? -1] === run);

/**
 * @param {string} title
 * @param {(Node | string | false)[]} body
 */
const section = (title, ...body) => el("section", el("h2", title), el("div.card", ...body));

/**
 * @param {string} title
 * @param {string} kind
 * @param {string[]} texts
 */
const listSection = (title, kind, texts) =>
  texts.length > 0 && section(title, el(`ul.${kind}`, ...texts.map((text) => el("li", text))));

/**
 * @param {Run[]} runs
 * @param {"problems" | "notes"} kind
 */
const linesOf = (runs, kind) =>
  runs.flatMap((run) =>
    run[kind].map((text) => (runs.length > 1 ? `${run.title}: ${text}` : text)),
  );

/** @param {string} status */
const isVerdict = (status) => ["clean", "violated"].includes(status);

/** @param {Report} report */
export const drawProblems = ({ status, reasons, runs }) =>
  isVerdict(status)
    ? listSection("Problems", "problems", linesOf(runs, "problems"))
    : listSection("Why there is no verdict", "problems", [
        ...reasons,
        ...linesOf(runs, "problems"),
      ]);

/** @param {Report} report */
export const drawNotes = ({ status, reasons, runs }) =>
  listSection("Notes", "notes", [...(isVerdict(status) ? reasons : []), ...linesOf(runs, "notes")]);

/** @param {Report} report */
export function drawPaste({ runs }) {
  const groups = runs
    .filter((run) => run.paste)
    .map(({ title, paste }) =>
      el(
        "div.paste",
        `If you meant what ${title} found, add these lines to its subject file.`,
        copyable("lines for the subject file", el("pre", paste)),
      ),
    );
  return groups.length > 0 && section("Accepting the findings", ...groups);
}

/** @param {Report} report */
export function drawTiles({ runs, findings }) {
  const failing = findings.filter(({ fails }) => fails).length;
  /** @type {[string, number][]} */
  const tiles = [
    [failing === 1 ? "finding" : "findings", failing],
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
  const about =
    "An op is one control sequence, piece of text or resize. A case is a list of ops, played on a " +
    "fresh terminal. It is declined if it cannot be judged, as when it has an op that the core lacks.";
  return section("Runs", table("runs", headings, rows), el("p.about", about));
}

/** @type {Record<string, string | undefined>} For the aspects whose names do not say it. */
const ASPECTS_IN_WORDS = {
  width: "character width",
  pen: "current style",
  mark_target: "where a mark joins",
  repeatable: "what REP repeats",
  g2_g3: "character sets G2 and G3",
  charsets: "character sets",
  guard: "kind of erase protection",
  extent: "shape of a rectangle op",
  level: "VT level",
  color_form: "named or palette colour",
};

/** @type {(kind: string, term: string, ...body: (Node | string)[]) => HTMLElement} */
const entry = (kind, term, ...body) => el(`div.${kind}`, el("dt", term), el("dd", ...body));

/**
 * @param {string[]} aspects
 * @param {string[]} scope
 */
const scopeEntries = (aspects, scope) =>
  [true, false].map((compared) => {
    const names = aspects.filter((name) => scope.includes(name) === compared);
    const words = names.map((name) => ASPECTS_IN_WORDS[name] ?? name.replaceAll("_", " "));
    const [kind, term] = compared ? ["compared", "Compared"] : ["left-out", "Not compared"];
    return entry(kind, `${term} (${names.length})`, words.join(", ") || "nothing");
  });

/** @param {string} text */
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Run} run */
function reachEntries({ omitted, policies, recordedCases, recordedSteps }) {
  const never = omitted.map(({ reason, names }) => {
    const items = names.map(([name, bytes]) => el("li", name, bytes && el("code", ` ${bytes}`)));
    const list = el("ul.names", ...items);
    return entry("omitted", `Never tried (${names.length})`, `${sentence(reason)}:`, list);
  });
  const allowed = policies.map(([name, meaning]) =>
    el("li", sentence(meaning), " ", el("code", name)),
  );
  const about =
    "Terminals rightly differ on these points, so this core was held to its own way (a policy):";
  const played = `${countOf(recordedCases, "case")} and ${countOf(recordedSteps, "step")}`;
  return [
    recordedCases > 0 &&
      entry("recorded", "Played again", `${played}, from the record of what the core did before`),
    ...never,
    allowed.length > 0 &&
      entry("policies", `Allowed to differ (${allowed.length})`, about, el("ul.needs", ...allowed)),
  ];
}

/** @param {Report} report */
export function drawScopes({ runs, findings, aspects }) {
  const lists = runs.map((run) =>
    el("dl", ...scopeEntries(aspects, run.judged ? run.scope : []), ...reachEntries(run)),
  );
  // Only a seed's grids tell what was compared.
  if (runs.length === 0 && findings[0]?.frames.length > 0) {
    lists.push(el("dl", ...scopeEntries(aspects, findings[0].scope)));
  }
  const texts = lists.map((list) => list.textContent ?? "");
  const groups = distinct(texts).map((text) =>
    el(
      "div.scope",
      runs.length > 1 &&
        el(
          "h3",
          distinct(runs.filter((_, i) => texts[i] === text).map((run) => run.title)).join("; "),
        ),
      lists[texts.indexOf(text)],
    ),
  );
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
  const about = "How often the cases brought about each thing that terminals often get wrong.";
  return groups.length > 0 && section("Situations", el("p.about", about), ...groups);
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
