// What a reader copies to see a finding again.

import { button, el, scroller, set } from "./dom.js";

/** @import { CommandPart, Finding } from "./types.js" */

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
 * @param {string} label
 * @param {HTMLElement} code
 */
function copyable(label, code) {
  const copy = button("Copy", `Copy the ${label}`, async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected";
    }
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  });
  return el("div.copyable", scroller(label, code), copy);
}

/** @param {Finding} finding */
function drawReplay({ replay }) {
  const code = el("pre", commandOf(replay));
  const words = replay.filter((part) => part.names);
  const fields = words.map((part) => {
    const input = document.createElement("input");
    set(input, { type: "text", spellcheck: false, autocapitalize: "off", placeholder: part.text });
    input.value = typedWords.get(keyOf(part)) ?? part.text;
    input.addEventListener("input", () => {
      typedWords.set(keyOf(part), input.value.trim());
      code.textContent = commandOf(replay);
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
function drawPrintf({ printf, printfNeeds, harm, frames, witnessStep }) {
  const frame = frames.findLast(({ step }) => step === witnessStep);
  const unseen = frame?.differences.length && !frame.lines.some((line) => line[4]?.length);
  const needs = [
    ...printfNeeds,
    unseen && "A look at the cursor or the core's other state, since no cell differs.",
    ["crash", "hang"].includes(harm) && `A window that you can spare, since it may ${harm}.`,
  ];
  return el(
    "div.way.printf",
    el(
      "h4",
      "See it in a terminal",
      el("small", "The line clears the terminal and its scrollback, and waits for Enter."),
    ),
    copyable("printf line", el("pre", printf)),
    el("p", "It also needs:"),
    el("ul.needs", ...needs.map((need) => (need ? el("li", need) : null))),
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

/** @param {Finding} finding */
export const drawWaysToReproduce = (finding) =>
  el("div", drawReplay(finding), drawPrintf(finding), drawSeed(finding));
