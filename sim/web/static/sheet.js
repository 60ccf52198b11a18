/** A result in sentences and grids, as the terminal has it. */

/** @import {Estimate, Grid, Sheet} from "./types.js" */

import { h, quiet } from "./dom.js";

/** A grid that is too wide for its place has its rows set one under another, as lists. */
const fitter = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const place = target.parentElement;
    if (!(place && target.isConnected)) continue;
    requestAnimationFrame(() => {
      place.classList.remove("stacked");
      place.classList.toggle("stacked", place.scrollWidth > place.clientWidth);
    });
  }
});

/** @param {Grid} grid */
export function drawGrid({ header, rows, labels }) {
  const kind = (/** @type {number} */ place) => (place < labels ? "label" : "");
  const head = header.map((words, place) => h(words ? "th" : "td", { class: kind(place) }, words));
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((words, place) =>
        h("td", { class: kind(place), "data-head": header[place] }, words),
      ),
    ),
  );
  const ruler = h("div");
  fitter.observe(ruler);
  return h(
    "div",
    { class: "grid" },
    ruler,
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
