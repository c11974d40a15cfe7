// Headless Chromium and a scratch folder, for tests of real reports.
// Usage: node --test *_test.js, with GRIDCHECK naming the command, faulty_linked_core built beside
// it, and the xtermjs and libvterm subjects installed. CHROMIUM names the browser if it is not
// `chromium` on PATH.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Report } from "../types.js" */

export const programs = dirname(resolve(process.env.GRIDCHECK ?? "build/bin/gridcheck"));
export const folder = mkdtempSync(join(tmpdir(), "gridcheck-viewer-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  // A scroll that a key has started would still be gliding when the next key comes.
  args: ["--disable-gpu", "--disable-quic", "--disable-smooth-scrolling"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs shell text in the scratch folder, with gridcheck on PATH, and returns what it printed.
 * @param {string} line
 * @param {number} status
 */
export function shell(line, status, input = "") {
  const PATH = `${programs}:${process.env.PATH}`;
  const env = { ...process.env, PATH, TMPDIR: folder, GITHUB_STEP_SUMMARY: "" };
  const result = spawnSync("bash", ["-c", line], { cwd: folder, env, input, encoding: "utf8" });
  assert.equal(result.status, status, `${line}\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

/**
 * @param {string} file
 * @param {string} text
 */
export function write(file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text, { mode: 0o755 });
}

/**
 * @param {string} file
 * @param {BrowserContextOptions & {hash?: string}} options
 */
export async function openReport(file, { hash = "", ...options } = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ permissions, ...options });
  const url = pathToFileURL(join(folder, file)).href;
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  await page.goto(url + hash);
  /** @type {Report} */
  const report = JSON.parse((await page.locator("#data").textContent()) ?? "");
  return { page, report, troubles };
}

/**
 * Opens a copy of a page with other data, for what a quick run does not bring about.
 * @param {string} file
 * @param {(report: Report) => void} change
 * @param {BrowserContextOptions} [options]
 */
export function openChanged(file, change, options) {
  const data = /(?<=type="application\/json">)[^<]*/;
  const html = readFileSync(join(folder, file), "utf8").replace(data, (json) => {
    const report = JSON.parse(json);
    change(report);
    return JSON.stringify(report).replaceAll("<", "\\u003c");
  });
  write("changed.html", html);
  return openReport("changed.html", options);
}

/**
 * @param {Page} page
 * @param {string} label
 */
export async function copy(page, label) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("button", { name: `Copy the ${label}` }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/**
 * Writes the page of one seed, and opens it.
 * @param {string} lines Of the seed.
 * @param {string} flags
 * @param {number} status
 * @param {BrowserContextOptions} [options]
 */
export function openSeed(lines, flags, status, options) {
  write("one.seed", `gridcheck-seed 1\n${lines}\n`);
  shell(`gridcheck replay one.seed ${flags} --html one.html`, status);
  rmSync(join(folder, "one.seed"));
  return openReport("one.html", options);
}

/** Writes merged/report.html, of three cores, two of which have findings. */
export function writeMergedReport() {
  shell("gridcheck run --cases 200 --out runs/a", 0);
  shell("gridcheck run --subject libvterm --cases 40 --no-waivers --out runs/b", 2);
  shell(
    "gridcheck run --subject xtermjs --property snapshot --cases 6 --no-waivers --out runs/c",
    2,
  );
  shell("gridcheck run --subject xtermjs --cases 8 --no-waivers --out runs/d", 2);
  shell("gridcheck report runs --out merged", 2);
}
