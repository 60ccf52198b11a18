/** A sheet that slides over the screen, for what does not fit on it. */

/** @import {Child} from "./dom.js" */

import { button, fault, h, refill } from "./dom.js";

/** @param {string} title @param {Child[]} children */
export function popUp(title, ...children) {
  const dialog = h("dialog", { "aria-label": title, close: () => dialog.remove() });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  const close = button("Done", () => dialog.close(), { class: "main" });
  const body = h("div", { class: "body", tabindex: 0 }, ...children);
  refill(
    dialog,
    h("div", { class: "head" }, h("h2", {}, title), close),
    h("div", { class: "trouble" }),
    body,
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Tell of a fault, or of none, where it will be seen. @param {Element} usually @param {unknown} [error] */
export function tellOf(usually, error) {
  const covering = [...document.querySelectorAll("dialog .trouble")].at(-1);
  for (const place of [usually, covering]) if (place) refill(place, error ? fault(error) : null);
}
