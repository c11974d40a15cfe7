// Lays out the page.

import { badge, el } from "./dom.js";
import { Findings } from "./findings.js";
import {
  drawCores,
  drawNotes,
  drawPaste,
  drawProblems,
  drawRuns,
  drawScopes,
  drawSituations,
  drawTiles,
  drawWaivers,
} from "./overview.js";

/** @import { Report } from "./types.js" */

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
      drawProblems(report),
      ...summary,
      findings && findings.element,
      drawPaste(report),
      drawScopes(report),
      drawNotes(report),
      drawWaivers(report),
      drawSituations(report),
    ),
  );
  findings?.start();
}

drawPage();
