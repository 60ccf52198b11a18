/** Advice: the options with their intervals, the reasons, and where the cards probably are. */

/** @import {Answer, Estimate} from "./types.js" */

import { chip } from "./cards.js";
import { h, quiet, svg } from "./dom.js";
import { popUp } from "./popup.js";
import { drawGrid, withMargin } from "./sheet.js";
import { prose } from "./words.js";

/** @param {Estimate} worth @param {(value: number) => string} across @param {boolean} best */
function interval(worth, across, best) {
  const level = (/** @type {string} */ x1, /** @type {string} */ x2) => ({ x1, x2, y1: 7, y2: 7 });
  const ink = best ? "var(--accent)" : "var(--quiet)";
  return svg(
    "svg",
    { "aria-hidden": "true" },
    svg("line", { ...level("0", "100%"), stroke: "var(--rule)", "stroke-width": 2 }),
    svg("line", {
      ...level(across(worth.low), across(worth.high)),
      stroke: ink,
      "stroke-width": 4,
    }),
    svg("circle", {
      cx: across(worth.mean),
      cy: 7,
      r: 5,
      fill: best ? ink : "var(--panel)",
      stroke: ink,
      "stroke-width": 2,
    }),
  );
}

/** @param {Answer} answer */
function drawOptions({ data, people, named = [] }) {
  const scored = Boolean(data.options[0].win);
  const shown = named.map(([name, key]) => {
    const option = data.options.find((/** @type {{option: string}} */ each) => each.option === key);
    return {
      name,
      close: data.too_close.includes(key),
      worth: /** @type {Estimate} */ (option.win ?? option.points),
    };
  });
  const least = Math.min(...shown.map(({ worth }) => worth.low));
  const span = Math.max(...shown.map(({ worth }) => worth.high)) - least || 1;
  const across = (/** @type {number} */ value) => `${3 + (94 * (value - least)) / span}%`;
  const options = shown.map(({ name, close, worth }, place) =>
    h(
      "li",
      { class: place ? "" : "best" },
      h("span", {}, name, place ? close && " (a toss-up)" : " (best)"),
      h("span", {}, withMargin(worth, scored)),
      interval(worth, across, !place),
    ),
  );
  const meaning = scored
    ? "Your team's chance of winning the game"
    : "Your team's points less theirs, on an average hand";
  return [
    quiet(`${meaning}. The others are ${people}. ± and the bars are 95% intervals.`),
    h("ol", { class: "list options" }, options),
  ];
}

/** @param {Record<string, Record<string, number>>} holdings @param {number} you */
function drawHoldings(holdings, you) {
  const places = [1, 2, 3].map((step) => String(((you + step - 1) % 4) + 1)).concat("kitty");
  const heads = ["Card", "Left", "Partner", "Right", "Kitty"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const rows = Object.entries(holdings).map(([card, chances]) => {
    const cells = places.map((place) => {
      const cell = h("td", {}, `${Math.round(100 * chances[place])}%`);
      cell.style.setProperty("--share", `${100 * chances[place]}%`);
      return cell;
    });
    return h("tr", {}, h("th", { scope: "row" }, chip(card)), cells);
  });
  const table = h(
    "table",
    { class: "holdings", width: "100%" },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, rows),
  );
  return [
    h("h3", {}, "Where the cards probably are"),
    quiet("The chance that each is there now. The moves have told little about any other card."),
    table,
  ];
}

/** @param {Answer} answer */
export function drawAdvice(answer) {
  const { data, sheet, telling = [] } = answer;
  const told = Object.fromEntries(telling.map((card) => [card, data.holdings[card]]));
  return h(
    "div",
    {},
    quiet(sheet.subject),
    h("p", { class: "finding" }, sheet.finding),
    sheet.reasons.map(prose),
    drawOptions(answer),
    h("h3", {}, "How the hand goes"),
    drawGrid(sheet.grids[0]),
    telling.length > 0 && drawHoldings(told, data.position.seat),
    sheet.notes.map((note) => quiet(note)),
  );
}

/** The verdict and its reason. @param {Answer} answer @param {string} [verdict] */
export function drawVerdict(answer, verdict = answer.verdict) {
  const [reason] = answer.sheet.reasons;
  return [h("p", {}, h("b", {}, verdict)), reason ? prose(reason) : null].flat();
}

/** @param {Answer} answer */
export function showFigures(answer) {
  popUp("Figures", drawAdvice(answer));
}
