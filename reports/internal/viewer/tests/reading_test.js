// What a reader can see and reach: verdicts, marks, links, keys, themes and a phone's width.

import assert from "node:assert/strict";
import { test } from "node:test";
import { copy, openChanged, openReport, openSeed, shell, writeMergedReport } from "./harness.js";

/** @import { Page } from "playwright-core" */
/** @import { Report } from "../types.js" */

const MERGED = "merged/report.html";
const PHONE = { viewport: { width: 390, height: 800 } };
const RED_SCREEN = "size 80x24\nsgr 41\ndecaln";

writeMergedReport();

/**
 * @param {Page} page
 * @param {string} query
 */
const textOf = (page, query) => page.locator(query).first().innerText();

/**
 * Whether the middle of the element is on the screen and under nothing else.
 * @param {Page} page
 * @param {string} query
 */
const isSeen = (page, query) =>
  page.$eval(query, (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("a clean run says what was and was not compared, and what was waived", async () => {
  shell("gridcheck run --subject libvterm --cases 40 --out clean", 0);
  const { page, report } = await openReport("clean/report.html");
  const [run] = report.runs;
  assert.match(await textOf(page, ".compared"), new RegExp(`\\(${run.scope.length}\\)\\s+text, `));
  assert.match(await textOf(page, ".left-out"), /tab stops.*links/);
  assert.ok(run.opsWaived > 0);
  assert.match(await textOf(page, ".waived p"), new RegExp(`took out ${run.opsWaived} of .* ops`));
  assert.match(await textOf(page, ".waivers tbody tr"), /\d+ of 40 cases/);
});

/** @param {Report} report Gets two far-fetched findings, then a fix, and all that a gate says. */
function addGateResults({ runs, findings }) {
  findings.forEach((finding, i) => (finding.farFetched = [2, 3].includes(findings.length - i)));
  Object.assign(findings[findings.length - 1], { fails: false, standing: "fixed", frames: [] });
  Object.assign(runs[0], {
    omitted: [{ reason: "ops that the core lacks", names: [["decfra", "\\e[…$x"]] }],
    policies: [["no_bce", "erasing ignores the background"]],
    notes: ["left out cases 5 to 9"],
    paste: "meant <b>\n",
    recordedCases: 1000,
    recordedSteps: 52000,
  });
}

test("what was left out, allowed or recorded stands beside what was compared", async () => {
  const { page } = await openChanged(MERGED, addGateResults);
  const scope = await textOf(page, ".scope");
  assert.match(scope, /Compared[^]*1,000 cases and 52,000 steps/);
  assert.match(scope, /Never tried \(1\)\s+Ops that the core lacks:\s+decfra \\e\[…\$x/);
  assert.match(scope, /Allowed to differ \(1\)[^]*Erasing ignores the background no_bce/);
  assert.match(await textOf(page, "section:has(.notes)"), /^Notes\s.*left out cases 5 to 9/);
  assert.equal(await page.locator(".problems").count(), 0);
  assert.equal(await copy(page, "lines for the subject file"), "meant <b>\n");
});

test("far-fetched findings are folded, and those that fail nothing come last", async () => {
  const { page, report, troubles } = await openChanged(MERGED, addGateResults);
  const count = report.findings.length;
  assert.equal(await textOf(page, ".tile b"), `${count - 1}`);
  assert.equal(await page.locator(".failing a:visible").count(), count - 3);
  assert.match(await textOf(page, ".failing summary"), /^2 far-fetched findings/);
  assert.match(await textOf(page, ".listed"), /do not fail the run \(1\)[^]*fixed/);
  await page.locator(".listed a").click();
  assert.match(await textOf(page, ".no-frame"), /no grids/);
  await page.keyboard.press("p");
  assert.equal(await page.locator(".failing a:visible").count(), count - 1);
  assert.deepEqual(troubles, []);
});

test("each row names its op, and no two look the same", async () => {
  const { page, report } = await openChanged(MERGED, ({ findings }) => {
    const steps = Array(9).fill("lf");
    findings.push(...["cr", "bs"].map((op) => ({ ...findings[0], steps: [op, ...steps] })));
  });
  const rows = await page.locator(".findings a").allTextContents();
  assert.equal(new Set(rows.map((row) => row.replace(/^\d+/, ""))).size, report.findings.length);
  const ops = await page.locator(".findings .op").allTextContents();
  assert.deepEqual(ops.toSorted(), report.findings.map(({ op }) => op).toSorted());
  assert.ok(ops.includes("snapshot") && new Set(ops).size > 4, `${ops}`);
});

test("the filter narrows the list by op, class and run, and is kept in the address", async () => {
  const { page, report, troubles } = await openReport(MERGED);
  const { op, harm, run } = report.findings[report.findings.length - 1];
  let left = report.findings;
  const listed = async () => (await page.locator(".findings .number").allTextContents()).join();
  const numbers = () => left.map((finding) => report.findings.indexOf(finding) + 1);
  const pick = async (/** @type {string} */ name, /** @type {string} */ value) => {
    await page.getByLabel(`Filter by ${name}`).selectOption(value);
    assert.equal(await listed(), numbers().join());
  };
  left = left.filter((finding) => finding.harm === harm);
  await pick("class", harm);
  await page.getByLabel("Filter by class").selectOption("");
  left = report.findings.filter((finding) => finding.run === run);
  await pick("run", `${Number(run) + 1}`);
  const ofRun = numbers();
  await page.locator(".findings a").first().click();
  await page.keyboard.press("n");
  await page.keyboard.press("Home");
  assert.ok(page.url().endsWith(`#finding-${ofRun[1]}-step-0&run=${Number(run) + 1}`), page.url());
  left = left.filter((finding) => finding.op === op);
  await pick("op", op);
  await page.reload();
  assert.equal(await listed(), numbers().join());
  assert.equal(await page.getByLabel("Filter by op").inputValue(), op);
  await page.goBack();
  await page.getByText(`Finding ${ofRun[1]} of`).waitFor();
  assert.equal(await listed(), ofRun.join());
  await page.goto(page.url().replace(/#.*/, "#op=%3Ci%3E&constructor=1&run=99"));
  await page.getByText("No finding passes").waitFor();
  assert.equal(await listed(), "");
  assert.deepEqual(troubles, []);
});

test("Enter on Next goes on and on, and the last finding keeps the focus", async () => {
  const { page, report } = await openReport(MERGED);
  await page.getByRole("button", { name: "Next finding" }).focus();
  for (let i = 0; i < report.findings.length; i++) await page.keyboard.press("Enter");
  assert.match(page.url(), new RegExp(`#finding-${report.findings.length}$`));
  assert.equal(await textOf(page, ":focus"), "Next ›");
});

test("a snapshot finding has grids at each step", async () => {
  const { page, report } = await openReport(MERGED);
  const restored = report.findings.filter(({ property }) => property === "snapshot");
  assert.ok(restored.some(({ steps }) => steps.length > 1));
  for (const { frames, witnessStep } of restored) {
    const steps = Array.from({ length: witnessStep + 2 }, (_, i) => i - 1);
    assert.deepEqual(
      frames.map(({ step }) => step),
      steps,
    );
  }
  await page.getByLabel("Filter by op").selectOption("snapshot");
  const labels = await page.locator("figcaption b").allTextContents();
  assert.deepEqual(labels, ["original", "restored from snapshot"]);
});

test("a declined seed has no verdict, and says why", async () => {
  const { page } = await openSeed("snapshot", "--subject libvterm", 1);
  assert.equal(await textOf(page, ".top .badge"), "! no verdict");
  assert.match(await textOf(page, ".problems"), /does not take the op snapshot/);
  assert.doesNotMatch(await textOf(page, "body"), /clean|No difference|agree/);
});

test("a false expect line is a difference", async () => {
  const { page } = await openSeed('print "a"\nexpect row 1 "b"', "", 2);
  assert.match(await textOf(page, ".differences tbody"), /"b"/);
  assert.equal(await page.locator(".agree").count(), 0);
});

test("findings are worst first", async () => {
  const { report } = await openReport(MERGED);
  const ranks = report.findings.map(({ harm, counts, everyday, farFetched }) => {
    const cases = Number(/^(\d+) case/.exec(counts)?.[1] ?? 1);
    const lesser = ["terminals differ", "wrong result"].indexOf(harm);
    const breaks = ["crash", "hang"].includes(harm);
    const reach = (farFetched ? 0 : 4) + (breaks ? 2 : 0) + (everyday ? 1 : 0);
    return 10000 * reach + 1000 * (lesser >= 0 ? lesser : 2) + cases;
  });
  assert.ok(ranks[0] > 50000 && new Set(ranks).size > 2, `${ranks}`);
  assert.deepEqual(
    ranks,
    ranks.toSorted((one, other) => other - one),
  );
});

test("a link leads to its finding, and Back to the one before", async () => {
  const { page, troubles } = await openReport(MERGED, { hash: "#finding-7-step-1" });
  const isAt = async (/** @type {number} */ finding) => {
    await page.getByText(`Finding ${finding} of`).waitFor();
    assert.ok(await isSeen(page, ".witness"));
  };
  await isAt(7);
  assert.match(await textOf(page, ".position"), /^step 1 of/);
  await page.locator(".findings a").nth(1).click();
  await page.keyboard.press("Home");
  await page.keyboard.press("n");
  await isAt(3);
  await page.goBack();
  await isAt(2);
  assert.match(await textOf(page, ".position"), /^step 0 of/);
  await page.goBack();
  await isAt(7);
  await page.goto(page.url().replace(/#.*/, "#finding-999"));
  await page.getByText("no finding 999").waitFor();
  assert.deepEqual(troubles, []);
});

test("keys act where the focus is", async () => {
  const { page } = await openReport(MERGED, { viewport: { width: 1280, height: 500 } });
  const position = await textOf(page, ".position");
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("ArrowLeft", "Home");
  await page.getByRole("group", { name: "runs" }).focus();
  await press("ArrowLeft", "Home");
  await page.getByRole("group", { name: "differences" }).focus();
  await press("ArrowLeft", "Home");
  assert.equal(await textOf(page, ".position"), position);
  await page.locator(".findings a").first().focus();
  const unfolded = await page.locator(".findings a:visible").count();
  await press("End", "ArrowUp", "Enter");
  assert.match(page.url(), new RegExp(`#finding-${unfolded - 1}$`));
  await press("Home");
  const first = await textOf(page, ".position");
  await press("ArrowRight");
  assert.notEqual(await textOf(page, ".position"), first);
  await press("ArrowLeft", "ArrowLeft");
  assert.equal(await textOf(page, ".position"), first);
});

/** The texts, outside the cells, whose contrast by WCAG 2 is under 4.5. Runs in the page. */
function faintWords() {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return ["no canvas"];
  const luminance = (/** @type {string[]} */ layers) => {
    for (pen.fillStyle of layers) pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  /** @type {(element: Element | null) => string[]} */
  const behind = (element) =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  return [...document.querySelectorAll("body *:not(.cell)")]
    .filter((element) => element.checkVisibility() && element.firstChild instanceof Text)
    .filter((element) => {
      const ratio = luminance(behind(element)) / luminance([getComputedStyle(element).color]);
      return Math.max(ratio, 1 / ratio) < 4.5;
    })
    .map((element) => element.outerHTML.slice(0, 80));
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`all differences of a full screen are marked, and legible when ${colorScheme}`, async () => {
    const { page } = await openSeed(RED_SCREEN, "--subject xtermjs", 2, { colorScheme });
    assert.equal(await textOf(page, ".differences th"), "Differences (1,920)");
    assert.match(await textOf(page, ".cap"), /first 256.*mark all/);
    assert.equal(await page.locator(".actual .mark").count(), 24);
    const cell = await page.$eval(".expected .cell", (element) => {
      const { fontSize, color } = getComputedStyle(element);
      return { size: parseFloat(fontSize), light: Number(/\d+/.exec(color)) > 128 };
    });
    assert.ok(cell.size >= 11, `${cell.size}`);
    assert.equal(cell.light, colorScheme === "dark");
    const [left, right] = await page.$$eval(".viewport", (grids) =>
      grids.map((grid) => [grid.getBoundingClientRect().top, grid.scrollWidth - grid.clientWidth]),
    );
    assert.deepEqual([left[1], right], [0, left], "whole, and side by side at 1280 px");
  });

  test(`all words have a contrast of 4.5 to 1 when ${colorScheme}`, async () => {
    const { page } = await openChanged(MERGED, addGateResults, { colorScheme });
    assert.deepEqual(await page.evaluate(faintWords), []);
  });
}

test("a wrap mark that differs far down a wide grid is in view", async () => {
  const seed = `size 200x100\ncup 90 200\nprint "ab"\ncup 91 1\nel 2`;
  const { page } = await openSeed(seed, "--subject xtermjs", 2, PHONE);
  await page.locator(".expected").evaluate((figure) => figure.scrollIntoView());
  assert.ok(await isSeen(page, ".expected .wrap .differs"));
});

test("nothing but a grid is cut off at a phone's width", async () => {
  const { page } = await openChanged(MERGED, addGateResults, PHONE);
  const cutOff = await page.$$eval("body *:not(.viewport, .viewport *, .steps code)", (elements) =>
    elements
      .filter((element) => element.checkVisibility() && !element.matches("input, .sample"))
      .filter((element) => {
        const overflows = element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
        return overflows || element.getBoundingClientRect().right > innerWidth;
      })
      .map((element) => element.outerHTML.slice(0, 80)),
  );
  assert.deepEqual(cutOff, []);
  assert.match(await textOf(page, ".findings small"), / on .* · \d+ /);
  assert.ok(await page.locator(".differences th").last().isVisible());
});
