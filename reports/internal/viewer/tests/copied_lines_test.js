// Copies each line that a page offers, runs it where the run's files are not, and sees the fault.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  copy,
  folder,
  openReport,
  openSeed,
  programs,
  shell,
  write,
  writeMergedReport,
} from "./harness.js";

/** @import { Page } from "playwright-core" */

const OWN_FOLDER = "it's my folder";
const SUBJECT_FILE = "gridcheck-subject 1\ncommand ${adapters}/libvterm\n";
const CUT = "<cut>";
const PUT_BACK = "\x1bc\x1b[8;24;80t";

/** @param {Page} page What the heading says is wrong, without the step and a crash's details. */
async function faultOf(page) {
  const heading = (await page.locator(".witness").textContent()) ?? "";
  return heading.replace(/^After step \d+ \(.*?\), /, "").replace(/(crashed|hung):.*/, "$1");
}

/**
 * Keeps only the page, as a download from a CI server does.
 * @param {string} file
 * @param {string} others
 */
function download(file, others) {
  shell(`mkdir -p downloads && mv ${file} downloads/report.html && rm -r ${others}`, 0);
  return openReport("downloads/report.html");
}

/** @param {Page} page */
async function checkReplay(page) {
  const output = shell(`cd "$(mktemp -d)" && ${await copy(page, "replay command")}`, 2);
  assert.ok(output.includes(await faultOf(page)), output);
  return output;
}

/**
 * Runs the printf line on a pseudo-terminal, and gives what arrives, write by write, to a core of
 * 80x24 that shows a prompt. Of the line's needs, only those that the page states are met.
 * @param {Page} page
 * @param {string} subject
 * @param {string} [line]
 */
async function checkPrintf(page, subject, line) {
  write("pauses/sleep", `#!/bin/sh\nprintf '${CUT}'\n`);
  write("line.sh", `stty rows 24 cols 80\n${line ?? (await copy(page, "printf line"))}\n`);
  shell('PATH=$PWD/pauses:$PATH script -qec "sh line.sh" /dev/null >arrived', 0, "\n");
  const writes = readFileSync(join(folder, "arrived"), "latin1").replace(/^\r\n/, "").split(CUT);
  if (writes.at(-1)?.startsWith("Answer:")) writes.pop();
  assert.equal(writes.pop()?.trim(), PUT_BACK);
  const steps = writes.map((bytes) => {
    const [, rows, cols] = /^\x1b\[8;(\d+);(\d+)t$/.exec(bytes) ?? [];
    const hex = Buffer.from(bytes, "latin1").toString("hex").replace(/../g, "\\x$&");
    return rows ? `resize ${cols}x${rows}` : `bytes "${hex}"\ncut`;
  });
  const needs = (await page.locator(".printf .needs").textContent()) ?? "";
  const [, history = 10000] = /scrollback limit of exactly (\d+)/.exec(needs) ?? [];
  const property = /restore from/.test(needs)
    ? "snapshot"
    : /one write/.test(needs)
      ? "chunks"
      : "grid";
  const start = `gridcheck-seed 1\nproperty ${property}\nsize 80x24\nhistory ${history}\nprint "$"\n`;
  write("terminal.seed", `${start}${steps.join("\n")}\n`);
  const output = shell(`gridcheck replay terminal.seed --subject ${subject} --quiet`, 2);
  const fault = await faultOf(page);
  assert.ok(output.includes(fault), `wanted ${fault}, got ${output}${steps.join("\n")}`);
}

/**
 * Runs `line` on a pseudo-terminal of 80x24, and types `keys` once `cue` has arrived.
 * @param {string} sh
 * @param {string} line
 * @param {string} cue
 * @param {string} keys
 */
async function typeInto(sh, line, cue, keys) {
  const check = '[ "$before" = "$(stty -g)" ] && echo "same modes"';
  const TYPED = `trap : INT\nstty rows 24 cols 80\nbefore=$(stty -g)\n${line}\n${check}\n`;
  const child = spawn("script", ["-qec", `exec ${sh} -c "$TYPED"`, "/dev/null"], {
    env: { ...process.env, SHELL: "/bin/sh", TYPED },
    timeout: 20_000,
  });
  let arrived = "";
  for await (const bytes of child.stdout) {
    const cued = arrived.includes(cue);
    arrived += bytes;
    if (!cued && arrived.includes(cue)) child.stdin.write(keys);
  }
  return arrived;
}

test("the printf line shows a wrong answer, and Ctrl-C puts the terminal back", async () => {
  const { page } = await openSeed('size 2x1\nprint "ab"\ncpr', "--subject xtermjs", 2);
  const line = await copy(page, "printf line");
  const tries = ["sh", "bash"].flatMap((sh) => [
    [sh, "\x1b[6n", "\x1b[1;3R\r", "Answer: ^[[1;3R"],
    [sh, "\x1b[6n", "\x03", ""],
    [sh, "\x1b[3J", "\x03", ""],
  ]);
  const check = async (/** @type {string[]} */ [sh, cue, keys, shown]) => {
    const arrived = await typeInto(sh, line, cue, keys);
    assert.equal(arrived.split(PUT_BACK)[1]?.replace(/[\r\n]/g, ""), `${shown}same modes`);
  };
  await Promise.all(tries.map(check));
});

test("a bug report keeps markup as text, and its commands show the fault", async () => {
  const seed = 'size 20x2\nprint "```<b>@a"\nsgr 41\nsd 1';
  const { page } = await openSeed(seed, "--subject xtermjs", 2);
  await page.getByLabel("gridcheck").fill(join(programs, "gridcheck"));
  const text = await copy(page, "bug report");
  const blocks = /^(`{3,})(\w+)\n([^]*?)\n\1$/gm;
  const [steps, grids, printf, replay] = [...text.matchAll(blocks)].map((match) => match[3]);
  assert.equal(steps, seed);
  assert.match(grids, /model \(expected\)[^]*```<b>@a[^]*background/);
  assert.match(text.replace(blocks, ""), /^## SD [^]*screen\\\[0\\\]/);
  assert.ok(replay.startsWith(programs));
  assert.ok(shell(`cd "$(mktemp -d)" && ${replay}`, 2).includes(await faultOf(page)));
  await checkPrintf(page, "xtermjs", printf);
});

test("every line of a merged report shows its fault", async () => {
  writeMergedReport();
  const { page, report, troubles } = await download("merged/report.html", "merged runs");
  assert.ok(report.findings.length >= 8);
  for (const { subject } of report.findings) {
    await checkReplay(page);
    await checkPrintf(page, subject);
    await page.locator(".seed summary").click();
    write("copied.seed", await copy(page, "seed"));
    const output = shell(`gridcheck replay copied.seed --subject ${subject} --quiet`, 2);
    assert.ok(output.includes(await faultOf(page)), output);
    await page.keyboard.press("n");
  }
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download").click(),
  ]);
  assert.match(saved.suggestedFilename(), /^\w+-.*\.seed$/);
  assert.equal(readFileSync(await saved.path(), "utf8"), report.findings.at(-1)?.seed);
  assert.deepEqual(troubles, []);
});

test("a subject file or an adapter is found where the reader says it is", async () => {
  const adapter = `#!/bin/sh\nexec '${programs}/../libexec/gridcheck/libvterm'\n`;
  for (const [name, text] of Object.entries({ "my.subject": SUBJECT_FILE, adapter })) {
    write(`ci/${name}`, text);
    write(`${OWN_FOLDER}/${name}`, text);
    shell(`gridcheck run --subject "$PWD/ci/${name}" --cases 6 --out ci/out`, 2);
    const { page, report } = await download("ci/out/report.html", "ci");
    assert.match((await page.locator(".elsewhere").textContent()) ?? "", /path for --subject/);
    await page.getByLabel("--subject").pressSequentially(join(folder, OWN_FOLDER, "pnd"));
    await page.getByLabel("--subject").fill(join(folder, OWN_FOLDER, name));
    assert.ok(report.findings.length > 1);
    await page.getByRole("button", { name: "Next finding" }).click();
    assert.match(page.url(), /#finding-2$/, "typing moves to no finding");
    await checkReplay(page);
  }
});

test("two builds of one core are named by their files, and both are replayed", async () => {
  // The new build drops each write that is one "x".
  const broken = `#!/bin/sh\nsed -u 's/"78"/""/' | '${programs}/../libexec/gridcheck/libvterm'\n`;
  write("ci/old.subject", SUBJECT_FILE);
  write("ci/new", broken);
  const { page } = await openSeed(
    'size 4x2\nprint "x"',
    "--subject ci/new --against ci/old.subject",
    2,
  );
  assert.deepEqual(await page.locator("figcaption b").allTextContents(), [
    "ci/old.subject",
    "ci/new",
  ]);
  shell(`mv ci "${OWN_FOLDER} 2"`, 0);
  await page.getByLabel("--subject").fill(join(folder, `${OWN_FOLDER} 2`, "new"));
  await page.getByLabel("--against").fill(join(folder, `${OWN_FOLDER} 2`, "old.subject"));
  assert.match(await checkReplay(page), /old\.subject/);
});

test("a seed's page keeps --property, and its line keeps the write boundaries", async () => {
  const { page } = await openSeed(
    'size 4x2\ng0 graphics\nprint "éa"',
    "--subject libvterm --property chunks",
    2,
  );
  assert.match(await checkReplay(page), /chunks on libvterm/);
  await checkPrintf(page, "libvterm");
});

test("a linked core's finding is replayed in its program, also after a merge", async () => {
  for (const report of ["ci/runs/grid-deaf", "ci/merged"]) {
    shell(`mkdir -p "ci/a b" && ln -s '${programs}/faulty_linked_core' "ci/a b/it's"`, 0);
    shell(`cd ci && GRIDCHECK_OUT=runs "a b/it's"; gridcheck report runs --out merged`, 2);
    const { page } = await download(`${report}/report.html`, "ci");
    assert.equal(await page.getByLabel("test program").inputValue(), "a b/it's");
    await page.getByLabel("test program").fill(join(programs, "faulty_linked_core"));
    await checkReplay(page);
  }
});
