/** The chart of one turn, in which a cell opens its hands. */

/** @import {Answer, Estimate, Keywords} from "../../types.js" */

/**
 * @typedef {object} Cell
 * @property {string} trump
 * @property {number} side_aces
 * @property {number} suits
 * @property {string} best
 * @property {boolean} too_close
 * @property {boolean} too_few
 * @property {{by: string, with: string, without: string} | null} split
 * @property {Estimate} pass
 * @property {Estimate} call
 * @property {Estimate} alone
 */

import { linkTo } from "../../address.js";
import { call } from "../../api.js";
import { chip, TRUMPS } from "../../cards.js";
import { fault, h, quiet, refill, row, unseen } from "../../dom.js";
import { popUp } from "../../popup.js";
import { withMargin } from "../../sheet.js";

const KEY =
  "and columns the side aces and suits. P is pass, C call and A alone. ? is too close to call, * a cell whose hands disagree, and a dot too few deals. Tap a cell for its hands.";

/** @param {Cell} cell */
const kindOf = ({ trump, side_aces, suits }) =>
  `${trump}, ${side_aces} side ace${side_aces === 1 ? "" : "s"}, ${suits} suit${suits === 1 ? "" : "s"}`;

/** @param {Cell} cell @param {Answer} chart @param {Keywords} given */
async function openCell(cell, { data, people }, given) {
  const { seat, round, up, suit, score, seed } = data;
  const { rules = "", table = "", bidder = "", player = "" } = given;
  const hands = h("div", {}, quiet("Listing the hands."));
  const worths = /** @type {const} */ (["pass", "call", "alone"]).map((name) =>
    h(
      "li",
      {},
      h("span", {}, name, name === cell.best && " (best)"),
      withMargin(cell[name], Boolean(score)),
    ),
  );
  const worth = score ? "The chance of winning the game" : "Points a hand, on average";
  const meaning = quiet(`${worth}. The others are ${people}.`);
  const { split, too_few } = cell;
  popUp(
    kindOf(cell),
    too_few
      ? h("p", {}, "Too few deals had such a hand to tell.")
      : [meaning, h("ul", { class: "list" }, worths)],
    split &&
      h(
        "p",
        { class: "verdict" },
        `Its hands disagree. With ${split.by}: ${split.with}. Without: ${split.without}.`,
      ),
    hands,
  );
  try {
    const { trump, side_aces, suits } = cell;
    const found = await call("cell", {
      seat,
      round,
      up,
      suit: round === 2 ? suit : null,
      rules,
      trump,
      side_aces,
      suits,
    });
    const links = found.hands.map((/** @type {string} */ hand) => {
      const same = {
        table,
        bidder,
        player,
        rules,
        score: score?.join("-") ?? "",
        hands_left: data.hands_left ?? "",
        seed,
      };
      const asked = { hand, up: found.up, seat, round, ...same };
      return h("a", { class: "button", href: linkTo("ask", asked) }, hand.split(" ").map(chip));
    });
    const told = `${links.length} of its ${found.count.toLocaleString("en")} hands, as dealt, for a call of ${TRUMPS[found.trump]} with `;
    refill(hands, h("p", {}, told, chip(found.up), " up. Tap one to ask about it."), row(links));
  } catch (error) {
    refill(hands, fault(error));
  }
}

/** @param {Answer} answer @param {Keywords} given */
export function drawChart(answer, given) {
  const { data, sheet } = answer;
  const [{ header, rows }] = sheet.grids;
  /** @type {Map<string, Cell>} */
  const cells = new Map(
    data.cells.map((/** @type {Cell} */ cell) => [
      `${cell.trump}:${cell.side_aces}/${cell.suits}`,
      cell,
    ]),
  );
  const heads = ["Aces", "Suits"].map((name, part) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      header.slice(1).map((column) => h("th", { scope: "col" }, column.split("/")[part])),
    ),
  );
  const body = rows.map(([trump]) => {
    const across = header.slice(1).map((column) => {
      const cell = cells.get(`${trump}:${column}`);
      if (!cell) return h("td");
      const mark = cell.split ? "*" : cell.too_close ? "?" : "";
      const word = cell.too_few ? "too few to tell" : cell.best + mark;
      const named = {
        type: "button",
        click: () => openCell(cell, answer, given),
        class: cell.too_few ? "" : cell.best,
        "data-key": kindOf(cell),
      };
      const letters = [cell.best[0].toUpperCase(), h("i", {}, cell.best.slice(1)), mark];
      const shown = h("span", { "aria-hidden": "true" }, cell.too_few ? "·" : letters);
      return h("td", {}, h("button", named, shown, unseen(`${word}: ${kindOf(cell)}`)));
    });
    return h("tr", {}, h("th", { scope: "row" }, trump), across);
  });
  return h(
    "div",
    {},
    h("p", {}, sheet.subject),
    h("p", { class: "finding" }, sheet.finding),
    quiet(`Rows are the ${data.suit === "nt" ? "kings" : "trump"} held, ${KEY}`),
    h("table", { class: "chart" }, h("thead", {}, heads), h("tbody", {}, body)),
    sheet.notes
      .slice(1)
      .filter((note) => !note.startsWith("*"))
      .map((note) => quiet(note)),
  );
}
