/** A reviewed game from one chair: how it went, that person's decisions, and then the others'. */

/** @import {Given, ReviewedGame} from "../../types.js" */

import { linkTo } from "../../address.js";
import { h, link, panel, quiet, row } from "../../dom.js";
import { oursFirst } from "../../moment.js";
import { drawChances } from "./chances.js";

/** @param {ReviewedGame} game @param {number} chair */
function finding({ score, over, players, deals }, chair) {
  const [us, them] = oursFirst(score, chair);
  const result = !over ? "stand at" : us > them ? "won" : us < them ? "lost" : "tied";
  return `You and ${players[(chair + 2) % 4].name} ${result} ${us}-${them}, in ${deals.length} deal${deals.length === 1 ? "" : "s"}.`;
}

/** @param {ReviewedGame} game @param {number} chair @param {(place: Given) => string} linkAt */
export function drawDecisions({ players, deals }, chair, linkAt) {
  const { decisions, lost, worst } = players[chair];
  const costliest = worst.map(([deal, move]) => {
    const { moment, remark } = deals[deal].events[move];
    const href = linkAt({ deal: `${deal + 1}`, move: `${move}` });
    return h("li", {}, h("p", {}, h("a", { href }, `Deal ${deal + 1}, ${moment}`), `. ${remark}`));
  });
  const summary = lost
    ? `${decisions} decision${decisions === 1 ? "" : "s"}, which cost ${lost} in all.`
    : "No decision was graded.";
  return [
    quiet(summary, lost && worst.length === 0 && " None was a clear mistake."),
    h("ul", { class: "list" }, costliest),
  ];
}

/** @param {ReviewedGame} game @param {number} chair @param {(place: Given) => string} linkAt */
export function drawSummary(game, chair, linkAt) {
  const others = [2, 1, 3]
    .map((step) => (chair + step) % 4)
    .map((other, place) => [
      h("h3", {}, game.players[other].name, !place && ", your partner"),
      ...drawDecisions(game, other, linkAt),
    ]);
  const ungraded =
    game.ungraded > 0 &&
    quiet(`${game.ungraded} moves are not graded, as the cards are not known.`);
  const replay =
    game.deals.length > 0 &&
    link("Go through every deal", linkAt({ deal: "1", move: "0" }), "main");
  return [
    h("p", { class: "finding" }, finding(game, chair)),
    game.pending &&
      row(
        link(
          `It stops with ${game.pending.who} on turn: open it in Ask`,
          linkTo("ask", game.pending.ask),
          "main",
        ),
      ),
    game.split && h("p", {}, game.split),
    ...game.warnings.map((warning) => quiet(`Warning: ${warning}`)),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        {},
        panel("Your decisions", drawDecisions(game, chair, linkAt), replay),
        game.chances.length > 1 && panel("Your chance of winning", drawChances(game, chair)),
      ),
      panel("The others' decisions", others, ungraded),
    ),
  ];
}
