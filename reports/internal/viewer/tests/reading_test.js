// What a reader can see and reach: verdicts, marks, links, keys, themes and a phone's width.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openReport, openSeed, shell, writeMergedReport } from "./harness.js";

/** @import { Page } from "playwright-core" */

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
  const ranks = report.findings.map(({ harm, counts }) => {
    const cases = Number(/^(\d+) case/.exec(counts)?.[1] ?? 1);
    const lesser = ["terminals differ", "wrong result"].indexOf(harm);
    return 1000 * (lesser >= 0 ? lesser : ["crash", "hang"].includes(harm) ? 3 : 2) + cases;
  });
  assert.ok(ranks[0] > 2000 && new Set(ranks).size > 2, `${ranks}`);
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
  const { page, report } = await openReport(MERGED, { viewport: { width: 1280, height: 500 } });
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
  await press("End", "ArrowUp", "Enter");
  assert.match(page.url(), new RegExp(`#finding-${report.findings.length - 1}$`));
  await press("Home");
  const first = await textOf(page, ".position");
  await press("ArrowRight");
  assert.notEqual(await textOf(page, ".position"), first);
  await press("ArrowLeft", "ArrowLeft");
  assert.equal(await textOf(page, ".position"), first);
});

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
  });
}

test("a wrap mark that differs far down a wide grid is in view", async () => {
  const seed = `size 200x100\ncup 90 200\nprint "ab"\ncup 91 1\nel 2`;
  const { page } = await openSeed(seed, "--subject xtermjs", 2, PHONE);
  await page.locator(".expected").evaluate((figure) => figure.scrollIntoView());
  assert.ok(await isSeen(page, ".expected .wrap .differs"));
});

test("nothing but a grid is cut off at a phone's width", async () => {
  const { page } = await openReport(MERGED, PHONE);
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
});
