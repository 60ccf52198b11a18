/** Taking in recorded games: dropped, chosen or pasted. */

/** @import {Recorded} from "../../types.js" */

import { fault, field, form, h, quiet, refill, row } from "../../dom.js";

const LARGEST_RECORD = 1 << 20;

/**
 * @param {HTMLElement} told
 * @param {AbortSignal} signal
 * @param {(records: Recorded[]) => unknown} take
 * @param {Node | false} more
 */
export function drawOpener(told, signal, take, more) {
  /** @param {File[]} files */
  async function open(files) {
    const large = files.find((file) => file.size > LARGEST_RECORD);
    if (large)
      return refill(told, fault(`${large.name} is too large. Choose files of 1 MB at most.`));
    const read = files.map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() }));
    if (files.length > 0) await take(await Promise.all(read));
  }
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    open([...(target.files ?? [])]);
  const dropped = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", dropped, { signal });
  const box = h("textarea", { rows: 3, name: "pasted", required: true, spellcheck: "false" });
  const pasted = () => open([new File([box.value], "What you pasted")]);
  return h(
    "div",
    { class: "panel drop" },
    field("Drop a recorded game here, or choose its file", {
      type: "file",
      multiple: true,
      change,
    }),
    quiet("Its name ends in .egn, .emn or .ptn. You can give several at once."),
    form(
      pasted,
      h("label", { class: "wide" }, "Or paste hands from Trickster", box),
      row(h("button", {}, "Read them")),
    ),
    more,
  );
}
