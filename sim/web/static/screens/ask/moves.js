/** The list of moves, in which any can be tapped and changed. */

/** @import {Built} from "../../types.js" */

import { chip } from "../../cards.js";
import { button, h, refill } from "../../dom.js";

/**
 * @param {HTMLElement} list
 * @param {Built} built
 * @param {(at: string) => unknown} standAt is given nothing for the end
 * @param {() => unknown} clear drops the moves that no longer fit
 */
export function drawMoves(list, { moves, at, unfit }, standAt, clear) {
  const entries = moves.map(({ who, said, card, leads, assumed }, place) =>
    h(
      "button",
      {
        type: "button",
        class: `${assumed ? "assumed" : ""} ${leads ? "leads" : ""}`,
        "aria-current": place === at && "step",
        "data-key": `move ${place}`,
        click: () => standAt(`${place}`),
      },
      h("small", {}, `${who} `),
      h("span", {}, said, said && card && " ", card && chip(card)),
    ),
  );
  const now = button("Now", () => standAt(""), { "aria-current": at === moves.length && "step" });
  const aside = h(
    "button",
    { type: "button", class: "unfit", click: clear },
    h("small", {}, "Tap to clear what does not fit "),
    h("s", {}, unfit.join(" ")),
  );
  const { scrollLeft } = list;
  refill(list, entries, (moves.length > 0 || unfit.length > 0) && now, unfit.length > 0 && aside);
  const current = list.querySelector("[aria-current]");
  list.scrollLeft =
    at === moves.length && current instanceof HTMLElement
      ? current.offsetLeft - list.clientWidth / 2
      : scrollLeft;
}
