/** Who sits where at a table for friends: the link, the free chairs, and what all must agree. */

/** @import {Room} from "../types.js" */

import { call } from "../api.js";
import { button, copier, fault, h, quiet, refill, row, tick } from "../dom.js";
import { keep } from "../kept.js";
import { keepSeat, nameField } from "./play.js";

/**
 * @param {Room} room
 * @param {(wishes: object) => unknown} wish
 * @param {() => unknown} seated is told once a chair is taken
 */
export function drawChairs(room, wish, seated) {
  const [told, naming] = [h("div", { role: "status", class: "quiet" }), nameField()];
  const own = room.chair === null ? null : room.chairs[room.chair];

  /** @param {number} chair */
  async function sit(chair) {
    const name = naming.querySelector("input")?.value.trim() || `Player ${chair + 1}`;
    try {
      keepSeat(await call(`tables/${room.id}/seats`, { name, chair }));
      keep("choices", { name });
      seated();
    } catch (error) {
      refill(told, fault(error));
    }
  }

  const chairs = room.chairs.map(({ name, person, present, agrees }, chair) => {
    const partner = room.chairs[(chair + 2) % 4].name;
    const who =
      chair === room.chair
        ? "you"
        : !person
          ? "the computer"
          : present
            ? "here"
            : "gone: the computer stands in";
    const free = !own && !person && !room.over;
    return h(
      "li",
      {},
      h(
        "span",
        {},
        h("b", {}, name),
        h(
          "span",
          { class: "quiet" },
          ` ${who}; partner of ${partner}${agrees ? "; would like hints" : ""}`,
        ),
      ),
      free &&
        button("Sit here", () => sit(chair), {
          "aria-label": `Sit here, as partner of ${partner}`,
          "data-key": chair,
        }),
    );
  });
  return [
    h("h2", {}, "At the table"),
    !own && row(naming),
    h("ul", { class: "list" }, chairs),
    own && [
      tick("Allow hints and undo, if all agree", {
        checked: own.agrees,
        change: () => wish({ agrees: !own.agrees }),
      }),
      tick("Let the computer play for me", {
        checked: own.left,
        change: () => wish({ left: !own.left }),
      }),
      quiet("Friends join by this page's link. The computer takes the other chairs."),
      row(copier("Copy the link", () => location.href, told)),
    ],
    own &&
      ["localhost", "127.0.0.1"].includes(location.hostname) &&
      quiet(
        "This address works on this machine only. For friends on your network, start it with euchre-sim serve --host 0.0.0.0, and use this machine's name in the link.",
      ),
    told,
  ];
}
