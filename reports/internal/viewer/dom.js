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
 * @param {string} name
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(name, headings, rows) {
  const head = el("thead", el("tr", ...headings.map((heading) => el("th", heading))));
  const lines = rows.map((row) => el("tr", ...row.map((cell) => el("td", cell))));
  return el("div.scroller", el(`table.${name}`, head, el("tbody", ...lines)));
}

/** @param {number} number */
export const withCommas = (number) => number.toLocaleString("en-US");

/** @param {string} status */
export function badge(status) {
  const [kind, sign] = { clean: ["good", "✓"], violated: ["bad", "✕"] }[status] ?? ["unsure", "!"];
  return el(`span.badge.${kind}`, `${sign} ${status}`);
}
