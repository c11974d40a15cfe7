// Walks at random through real reports in headless Chromium, and checks that the panels agree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openReport, shell, write, writeMergedReport } from "./harness.js";

/** @import { Page } from "playwright-core" */
/** @import { Report } from "../types.js" */

const MOVES = 150;

/** What the panels show. Runs in the page. */
function readPanels() {
  const all = (/** @type {string} */ query, /** @type {ParentNode} */ root = document) => [
    ...root.querySelectorAll(query),
  ];
  const selected = (/** @type {string} */ query) =>
    all(query).flatMap((item, i) =>
      (item.ariaSelected ?? item.ariaCurrent) === "true" ? [i] : [],
    );
  const texts = (/** @type {string} */ query) => all(query).map((item) => item.textContent);
  return {
    findings: selected(".findings a"),
    steps: selected(".steps li"),
    stepTexts: texts(".steps code").slice(1),
    slider: document.querySelector("input")?.valueAsNumber,
    position: texts(".position")[0],
    paths: texts(".differences td:first-child"),
    commands: texts(".copyable pre"),
    grids: all(".terminal").map((grid) => ({
      rows: all(".screen .cells", grid).map((row) => row.textContent?.replace(/ +$/, "")),
      marks: all(".mark", grid).reduce(
        (cells, mark) => cells + Number(getComputedStyle(mark).getPropertyValue("--span")),
        0,
      ),
    })),
  };
}

/**
 * Checks the panels against the data, and returns the names of the checks that had work to do.
 * @param {Page} page
 * @param {Report} report
 * @param {{finding: number, step: number}} at
 */
async function checkPanels(page, report, at) {
  const panels = await page.evaluate(readPanels);
  const finding = report.findings[at.finding];
  assert.deepEqual(panels.findings, [at.finding]);
  assert.deepEqual(panels.steps, [at.step + 1]);
  assert.deepEqual(panels.stepTexts, finding.steps);
  assert.equal(panels.slider, at.step);
  assert.equal(panels.position, `step ${at.step + 1} of ${finding.steps.length}`);
  const replay = finding.replay.map(({ text }) => text).join("");
  assert.deepEqual(panels.commands, [replay, finding.printf, finding.seed]);

  const frame = finding.frames.findLast(({ step }) => step === at.step);
  const differences = at.step === finding.witnessStep ? finding.differences : [];
  assert.deepEqual(
    panels.paths,
    differences.map(({ path }) => path),
  );
  if (!frame) {
    assert.deepEqual(panels.grids, []);
    return ["no frame"];
  }
  const textOf = (/** @type {number | null} */ id) =>
    (id === null ? [] : report.rows[id].cells)
      .map(([text]) => text)
      .join("")
      .replace(/ +$/, "");
  const screen = frame.lines.filter(([area]) => area === 1);
  const marks = frame.lines.flatMap((line) => line[4] ?? []).length;
  assert.deepEqual(panels.grids, [
    { rows: screen.map((line) => textOf(line[2])), marks },
    { rows: screen.map((line) => textOf(line[3])), marks },
  ]);
  const text = panels.grids[0].rows.some(Boolean);
  return [
    text && "text",
    marks > 0 && "marks",
    panels.paths.length > 0 ? "differences" : "agreement",
  ];
}

/**
 * Makes one move, and returns where that should lead.
 * @param {Page} page
 * @param {Report} report
 * @param {{finding: number, step: number}} at
 * @param {(count: number) => number} below
 */
async function makeMove(page, report, at, below) {
  const last = report.findings[at.finding].steps.length - 1;
  const toStep = (/** @type {number} */ step) => ({
    ...at,
    step: Math.max(-1, Math.min(step, last)),
  });
  const toFinding = (/** @type {number} */ index) => {
    const finding = report.findings[index];
    return finding ? { finding: index, step: finding.witnessStep } : at;
  };
  const key = (/** @type {string} */ name) => () => page.locator(".steps").press(name);
  const click =
    (/** @type {string} */ query, nth = 0) =>
    () =>
      page.locator(query).nth(nth).click();
  const [anyStep, anyFinding] = [below(last + 2), below(report.findings.length)];
  /** @type {[() => Promise<unknown>, typeof at][]} */
  const moves = [
    [key("ArrowLeft"), toStep(at.step - 1)],
    [key("ArrowRight"), toStep(at.step + 1)],
    [key("Home"), toStep(-1)],
    [key("End"), toStep(last)],
    [key("d"), toFinding(at.finding)],
    [key("n"), toFinding(at.finding + 1)],
    [key("p"), toFinding(at.finding - 1)],
    [click("[title^='Previous step']"), toStep(at.step - 1)],
    [click("[title^='Next step']"), toStep(at.step + 1)],
    [click(".steps li", anyStep), toStep(anyStep - 1)],
    [click(".findings li", anyFinding), toFinding(anyFinding)],
    [() => page.getByRole("slider").fill(`${anyStep - 1}`), toStep(anyStep - 1)],
  ];
  const [act, next] = moves[below(moves.length)];
  await act();
  return next;
}

test("the panels agree along a random walk", async () => {
  writeMergedReport();
  const { page, report, troubles } = await openReport("merged/report.html");

  for (const fold of await page.locator(".findings details:not([open]) summary").elementHandles()) {
    await fold.click();
  }
  const count = report.findings.length;
  assert.equal(await page.locator(".findings li").count(), count);
  assert.equal(await page.locator(".tile b").first().textContent(), `${count}`);
  const perRun = await page.locator(".runs td:nth-child(3)").allTextContents();
  assert.equal(
    perRun.reduce((total, text) => total + Number(text), 0),
    count,
  );
  assert.equal(await page.locator(".cores th").count(), 1 + 3);
  const situations = report.runs.flatMap((run) => run.coverage).length;
  assert.equal(await page.locator(".situations li").count(), situations);

  let state = Number(process.env.GRIDCHECK_SEED ?? 1);
  const below = (/** @type {number} */ limit) => (state = (state * 48271) % 2147483647) % limit;
  let at = { finding: 0, step: report.findings[0].witnessStep };
  const judged = new Set();
  for (let move = 0; move < MOVES; move++) {
    for (const check of await checkPanels(page, report, at)) judged.add(check);
    at = await makeMove(page, report, at, below);
  }
  for (const check of ["text", "marks", "differences", "agreement"]) {
    assert.ok(judged.has(check), `the walk never judged: ${check}`);
  }
  assert.deepEqual(troubles, []);
  await page.reload();
  await checkPanels(page, report, at);
});

test("each step shows what render gives, and markup stays text", async () => {
  const prints = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "中&amp;/*SCRIPT*/<i>"];
  const steps = prints.map((text) => `print "${text}"\n`).join("");
  write("<i>.seed", `gridcheck-seed 1\n# </pre><i>\nsize 40x3\n${steps}`);
  shell("gridcheck replay '<i>.seed' --html seed.html", 0);
  const { page, troubles } = await openReport("seed.html");
  await page.keyboard.press("Home");
  for (let count = 0; count <= prints.length; count++) {
    const rendered = shell(
      "gridcheck render --cols 40 --rows 3",
      0,
      prints.slice(0, count).join(""),
    );
    const rows = rendered.split("\n").slice(0, -1);
    assert.deepEqual((await page.evaluate(readPanels)).grids, [
      { rows, marks: 0 },
      { rows, marks: 0 },
    ]);
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(
    (await page.evaluate(readPanels)).stepTexts,
    prints.map((text) => `print "${text}"`),
  );
  assert.equal(await page.locator("img, i").count(), 0);
  assert.deepEqual(troubles, []);
});
