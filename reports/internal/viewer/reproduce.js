// What a reader copies to see a finding again, or to report it.

import { copyable, copyButton, el, set } from "./dom.js";

/** @import { CommandPart, Finding, Run } from "./types.js" */

/**
 * What the reader has typed in place of a word of the replay commands. It holds for all findings.
 * @type {Map<string, string>}
 */
const typedWords = new Map();

/** @param {CommandPart} part */
const keyOf = ({ names, text }) => `${names} ${text}`;

/** @param {string} word As ShellQuote() in shell_text.cc, but ~/ stays the home folder. */
function shellQuote(word) {
  if (/^(~\/)?[\w+./:=@,-]+$/.test(word)) return word;
  const home = word.startsWith("~/") ? "~/" : "";
  return `${home}'${word.slice(home.length).replaceAll("'", "'\\''")}'`;
}

/** @param {CommandPart[]} parts */
const commandOf = (parts) =>
  parts
    .map((part) => (part.names ? shellQuote(typedWords.get(keyOf(part)) || part.text) : part.text))
    .join("");

/**
 * @param {Finding} finding
 * @param {() => void} onChange Told when the command changes.
 */
function drawReplay({ replay }, onChange) {
  const code = el("pre", commandOf(replay));
  const words = replay.filter((part) => part.names);
  const fields = words.map((part) => {
    const input = document.createElement("input");
    set(input, { type: "text", spellcheck: false, autocapitalize: "off", placeholder: part.text });
    input.value = typedWords.get(keyOf(part)) ?? part.text;
    input.addEventListener("input", () => {
      typedWords.set(keyOf(part), input.value.trim());
      code.textContent = commandOf(replay);
      onChange();
    });
    return el("label", part.names, input);
  });
  const paths = words.filter(({ text }) => /[/.]/.test(text)).map(({ names }) => names);
  return el(
    "div.way.replay",
    el("h4", "Replay it", el("small", "The command holds the seed, so it needs no seed file.")),
    copyable("replay command", code),
    paths.length > 0 &&
      el(
        "p.elsewhere",
        `The run was given a path for ${paths.join(" and ")}. ` +
          "If that is not right from the folder that you are in, type yours here.",
      ),
    el("div.fields", "On your machine:", ...fields),
  );
}

/** @param {Finding} finding */
function needsOf({ printfNeeds, harm, frames, witnessStep }) {
  const frame = frames.findLast(({ step }) => step === witnessStep);
  const unseen = frame?.differences.length && !frame.lines.some((line) => line[4]?.length);
  const look = unseen && !printfNeeds.some((need) => need.startsWith("A look"));
  return [
    ...printfNeeds,
    look ? "A look at the cursor or the core's other state, since no cell differs." : "",
    ["crash", "hang"].includes(harm) ? `A window that you can spare, since it may ${harm}.` : "",
  ].filter(Boolean);
}

const PRINTF_WARNING = "The line clears the terminal and its scrollback, and waits for Enter.";

/** @param {Finding} finding */
function drawPrintf(finding) {
  return el(
    "div.way.printf",
    el("h4", "See it in a terminal", el("small", PRINTF_WARNING)),
    copyable("printf line", el("pre", finding.printf)),
    el("p", "It also needs:"),
    el("ul.needs", ...needsOf(finding).map((need) => el("li", need))),
  );
}

/** @param {Finding} finding */
function drawSeed({ seed, property, name }) {
  const download = set(el("a", "Download"), {
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(seed)}`,
    download: `${[property, name].filter(Boolean).join("-")}.seed`,
  });
  return el(
    "details.way.seed",
    el("summary", "Seed file, to keep as a test"),
    copyable("seed", el("pre", seed)),
    download,
  );
}

/** @param {string} text As MarkdownText() in phrases.cc. */
const markdownText = (text) => text.replace(/[\\`*_[\]>|&#~!$@]/g, "\\$&").replaceAll("<", "&lt;");

/**
 * @param {string} language
 * @param {string} text
 */
function fenced(language, text) {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/**
 * Markdown, for an issue tracker.
 * @param {Finding} finding
 * @param {Run | undefined} run
 */
function bugReportOf(finding, run) {
  const { title, witness, harm, property, subject, explanation, size, steps, picture } = finding;
  const where = run ? `${run.title}, by gridcheck at ${run.commit}` : `${property} on ${subject}`;
  return [
    `## ${markdownText(title || witness)}`,
    markdownText(`Found in ${where} (${harm}): ${witness}.`),
    ...explanation.map(markdownText),
    "### Steps",
    fenced("text", [`size ${size}`, ...steps].join("\n")),
    ...(picture ? ["### Expected and actual", fenced("text", picture)] : []),
    "### See it in a terminal",
    fenced("sh", finding.printf),
    `${PRINTF_WARNING} It also needs:`,
    needsOf(finding)
      .map((need) => `- ${markdownText(need)}`)
      .join("\n"),
    "### Replay it with gridcheck",
    `${fenced("sh", commandOf(finding.replay))}\n`,
  ].join("\n\n");
}

/**
 * @param {Finding} finding
 * @param {Run | undefined} run
 */
export function drawWaysToReproduce(finding, run) {
  const text = el("pre", bugReportOf(finding, run));
  const replay = drawReplay(finding, () => (text.textContent = bugReportOf(finding, run)));
  const report = el("details.way.report", el("summary", "Bug report, in Markdown"), text);
  return {
    copyReport: copyButton("Copy as a bug report", "bug report", text),
    ways: el("div", replay, drawPrintf(finding), drawSeed(finding), report),
  };
}
