/** A result in sentences and grids, as the terminal has it. */

/** @import {Estimate, Grid, Sheet} from "./types.js" */

import { h, quiet } from "./dom.js";

/** @param {string} label @param {HTMLElement} table */
export function scrolling(label, table) {
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": label, "data-key": label },
    table,
  );
}

/** @param {Grid} grid */
export function drawGrid({ header, rows, labels }) {
  const kind = (/** @type {number} */ place) => (place < labels ? "label" : "");
  const head = header.map((words, place) => h(words ? "th" : "td", { class: kind(place) }, words));
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((words, place) => h("td", { class: kind(place) }, words)),
    ),
  );
  return scrolling(
    header.join(", "),
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

/** @param {Sheet} sheet @returns {HTMLElement} */
export function drawSheet({ subject, finding, reasons, grids, notes, parts }) {
  return h(
    "div",
    {},
    subject && h("p", {}, subject),
    finding && h("p", { class: "finding" }, finding),
    reasons.map((reason) => h("p", {}, reason)),
    grids.map(drawGrid),
    parts.map(drawSheet),
    notes.map((note) => quiet(note)),
  );
}

/** @param {Estimate} estimate @param {boolean} chance whether it is a share, and not points */
export function withMargin({ mean, low, high }, chance) {
  const [scale, places] = chance ? [100, 1] : [1, 2];
  const margin = Math.max((scale * (high - low)) / 2, 0.1 ** places).toFixed(places);
  const size = Math.abs(scale * mean).toFixed(places);
  const worth = chance ? `${size}%` : `${mean < 0 && Number(size) ? "−" : "+"}${size}`;
  return high > low ? `${worth} ± ${margin}` : worth;
}
