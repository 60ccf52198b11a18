/** Making elements. Text is only ever set as text. */

/** @typedef {Node | string | number | null | undefined | false} Part */
/** @typedef {Part | Part[] | (Part | Part[])[]} Child */

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((part) => part || part === 0)
    .map((part) => (part instanceof Node ? part : String(part)));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes a function is a listener, and false is left out
 * @param {Child[]} children
 */
function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return made(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace what an element holds. The focus stays on the control with the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** Give the focus to a control, if the one that had it has gone. @param {Element | null} element */
export function catchFocus(element) {
  const lost = document.activeElement === document.body || document.activeElement?.matches("main");
  if (lost && element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** @param {string} label @param {() => unknown} click @param {Record<string, any>} more */
export function button(label, click, more = {}) {
  return h("button", { type: "button", "data-key": label, click, ...more }, label);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** @param {string} title @param {Child[]} children */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, title && h("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function quiet(...children) {
  return h("p", { class: "quiet" }, ...children);
}

/** @param {string} label @param {Record<string, any>} attributes @param {(text: string) => unknown} [typed] */
export function field(label, attributes, typed) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", { ...plain, "data-key": label, ...attributes });
  input.addEventListener("input", () => typed?.(input.value.trim()));
  return h("label", { class: attributes.type === "number" ? "" : "wide" }, label, input);
}

/** @param {string} label @param {Record<string, any>} attributes */
export function tick(label, attributes) {
  const box = h("input", { type: "checkbox", "data-key": label, ...attributes });
  return h("label", { class: "tick" }, box, label);
}

/**
 * A tick for something that must be saved first. It shows only what was.
 * @param {string} label @param {() => boolean} saved @param {(on: boolean) => Promise<unknown>} save
 */
export function savedTick(label, saved, save) {
  /** @param {{target: HTMLInputElement}} event */
  async function change({ target }) {
    await save(target.checked);
    target.checked = saved();
  }
  return tick(label, { checked: saved(), change });
}

/**
 * A few choices side by side, of which one is pressed.
 * @param {string} label @param {string[][]} options each a value and its words
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export function segments(label, options, chosen, choose) {
  const buttons = options.map(([value, words]) =>
    button(words, () => choose(value), {
      "aria-pressed": `${value === chosen}`,
      "data-key": `${label} ${value}`,
    }),
  );
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/** @param {string} label @param {string} href @param {string} kind */
export function link(label, href, kind = "") {
  return h("a", { class: `button ${kind}`, href, "data-key": label }, label);
}

/**
 * @param {string} label
 * @param {string[][]} options each a value, and its words if they differ
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function choice(label, options, chosen, choose) {
  const listed = options.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words ?? value),
  );
  const menu = h("select", { "data-key": label, "aria-label": label }, listed);
  menu.addEventListener("change", () => choose(menu.value));
  return h("label", {}, label, menu);
}

/** @param {(given: Record<string, string>) => unknown} submitted @param {Child[]} children */
export function form(submitted, ...children) {
  const element = h("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const entries = [...new FormData(element)].map(([name, value]) => [name, `${value}`.trim()]);
    submitted(Object.fromEntries(entries.filter(([, value]) => value)));
  });
  return element;
}

/** What went wrong. Work that was given up on purpose is not told. @param {unknown} error */
export function fault(error) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  const told = error instanceof Error ? error.message : String(error);
  return h("p", { class: told.includes("^") ? "fault marked" : "fault", role: "alert" }, told);
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Words for a screen reader alone. @param {string} words */
export function unseen(words) {
  return h("span", { class: "unseen" }, words);
}
