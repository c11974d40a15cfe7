// Builds elements. Strings become text nodes, so no data is ever read as markup.

/** @typedef {Node | string | false | null} Child */

/**
 * @param {string} spec A tag and its classes, such as "div.card.wide".
 * @param {Child[]} children
 */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number | boolean>} values Attributes, or CSS variables.
 */
export function set(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @param {string} label
 * @param {string} title
 * @param {() => void} act
 */
export function button(label, title, act) {
  const element = set(el("button", label), { type: "button", title, "aria-label": title });
  element.addEventListener("click", act);
  return element;
}

/**
 * A box that scrolls, and that the keyboard can reach.
 * @param {string} label
 * @param {HTMLElement} content
 */
export const scroller = (label, content) =>
  set(el("div.scroller", content), { tabindex: 0, role: "group", "aria-label": label });

/**
 * On a narrow screen a row may become a card, whose cells carry their headings.
 * @param {string} name
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(name, headings, rows) {
  const head = el("thead", el("tr", ...headings.map((heading) => el("th", heading))));
  const lines = rows.map((row) =>
    el("tr", ...row.map((cell, i) => set(el("td", cell), { "data-heading": headings[i] }))),
  );
  return scroller(name, el(`table.${name}`, head, el("tbody", ...lines)));
}

/** @param {Element} element */
export function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {number} number */
export const withCommas = (number) => number.toLocaleString("en-US");

/**
 * @param {number} count
 * @param {string} noun
 */
export const countOf = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} text A verdict, or any words if `tone` is given.
 * @param {string} [tone]
 */
export function badge(text, tone) {
  if (tone) return el(`span.badge.${tone}`, text);
  const [kind, sign] = { clean: ["good", "✓"], violated: ["bad", "✕"] }[text] ?? ["unsure", "!"];
  return el(`span.badge.${kind}`, `${sign} ${text}`);
}

/**
 * @param {string} harm A finding's class.
 * @param {boolean} fails
 */
export const classBadge = (harm, fails) =>
  badge(harm, fails && harm !== "terminals differ" ? "bad" : "unsure");

/**
 * @param {string} label
 * @param {string} what Its name in the button's title.
 * @param {HTMLElement} code Selected instead if the page may not write to the clipboard.
 */
export function copyButton(label, what, code) {
  const copy = button(label, `Copy the ${what}`, async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      code.closest("details")?.setAttribute("open", "");
      code.scrollIntoView({ block: "nearest" });
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected";
    }
    setTimeout(() => (copy.textContent = label), 1500);
  });
  return copy;
}

/**
 * @param {string} what
 * @param {HTMLElement} code
 */
export const copyable = (what, code) =>
  el("div.copyable", scroller(what, code), copyButton("Copy", what, code));
