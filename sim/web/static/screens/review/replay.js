/** A reviewed game's deals, a move at a time, with every hand in view. */

/** @import {Given, ReviewedGame} from "../../types.js" */

import { linkTo } from "../../address.js";
import { button, choice, h, link, refill } from "../../dom.js";
import { Felt, stage } from "../../felt.js";
import { oursFirst } from "../../moment.js";
import { drawDecisions } from "./summary.js";

/**
 * @param {ReviewedGame} game
 * @param {number} chair
 * @param {Given} start its `deal` and `move`
 * @param {(place: Given) => string} linkAt
 * @param {(place: Given) => unknown} moved
 */
export function drawReplay(game, chair, start, linkAt, moved) {
  const [felt, { deals }] = [new Felt(null), game];
  const within = (/** @type {number} */ value, /** @type {number} */ most) =>
    Math.min(Math.max(Math.trunc(value) || 0, 0), most);

  /** Stand just before a move. @param {number} number @param {number} count */
  function stand(number, count) {
    const deal = deals[number];
    const coming = deal.events[count];
    const options = deals.map(({ call, score }, each) => [
      `${each}`,
      `${each + 1}. ${call}: ${oursFirst(score, chair).join("-")}`,
    ]);
    const back = () =>
      count ? stand(number, count - 1) : stand(number - 1, deals[number - 1].events.length);
    const on = () => (coming ? stand(number, count + 1) : stand(number + 1, 0));
    const verdict =
      coming &&
      h(
        "p",
        { class: coming.cost ? "verdict wrong" : "" },
        h("b", {}, `Next: ${coming.words} `),
        coming.remark,
      );
    moved({ deal: `${number + 1}`, move: `${count}` });
    felt.title.textContent = `Deal ${number + 1}`;
    felt.stand({ ...deal, you: deal.seats[chair] }, count);
    refill(
      felt.above,
      choice("Deal", options, `${number}`, (chosen) => stand(Number(chosen), 0)),
    );
    refill(felt.note, verdict);
    refill(
      felt.tools,
      link("Summary", linkAt({ deal: "", move: "" })),
      coming?.ask
        ? link("Ask", linkTo("ask", coming.ask))
        : button("Ask", () => {}, { disabled: true }),
      button("‹ Back", back, { disabled: !(number || count), "data-repeats": true }),
      button("Next ›", on, {
        class: "main",
        disabled: !(coming || deals[number + 1]),
        "data-repeats": true,
      }),
    );
  }

  const first = within(Number(start.deal) - 1, deals.length - 1);
  stand(first, within(Number(start.move), deals[first].events.length));
  return stage(
    felt.element,
    h("div", {}, h("h2", {}, "Your decisions"), drawDecisions(game, chair, linkAt)),
  );
}
