/** A reviewed game's deals, a move at a time, with every hand in view. */

/** @import {ReviewedGame} from "../types.js" */

import { linkTo } from "../address.js";
import { button, choice, h, panel, refill, row } from "../dom.js";
import { Felt } from "../felt.js";

/** @param {ReviewedGame} game */
export function replayOf({ deals }) {
  const [felt, picker, steps, about] = [new Felt(null), row(), row(), h("div", { role: "status" })];
  const element = panel("Every deal", picker, felt.element, steps, about);

  /** Stand just before a move. @param {number} number @param {number} count */
  function stand(number, count) {
    const deal = deals[number];
    const coming = deal.events[count];
    const options = deals.map(({ call, score }, each) => [
      `${each}`,
      `${each + 1}. ${call}: ${score.join("-")}`,
    ]);
    const change = (/** @type {Event} */ event) =>
      stand(Number(/** @type {HTMLSelectElement} */ (event.target).value), 0);
    const back = () =>
      count
        ? stand(number, count - 1)
        : number && stand(number - 1, deals[number - 1].events.length);
    const on = () =>
      coming ? stand(number, count + 1) : deals[number + 1] && stand(number + 1, 0);
    felt.stand(deal, count);
    refill(picker, choice("Deal", options, `${number}`, { change }));
    refill(
      steps,
      button("Back", back),
      button("Next move", on, { class: "main" }),
      coming?.ask && h("a", { class: "button", href: linkTo("ask", coming.ask) }, "Ask about this"),
    );
    refill(
      about,
      coming &&
        h(
          "p",
          { class: coming.cost ? "verdict wrong" : "" },
          `Next: ${coming.words} `,
          coming.remark,
        ),
    );
  }

  if (deals.length > 0) stand(0, 0);
  return {
    element,
    /** @param {number} number @param {number} count */
    show(number, count) {
      stand(number, count);
      element.scrollIntoView({ block: "nearest" });
      steps.querySelector("button")?.focus({ preventScroll: true });
    },
  };
}
