/** Play: starting a table, and going back to one. */

import { linkTo } from "../address.js";
import { call } from "../api.js";
import { choice, fault, field, form, h, panel, quiet, refill, row, tick } from "../dom.js";
import { keep, kept } from "../kept.js";
import { rulesPicker } from "../rules.js";

const OPPONENTS = [
  ["casual", "Casual: an ordinary table"],
  ["club", "Club: keen players"],
  ["learned", "Strong: trained by self-play"],
  ["expert", "Expert: reads every card"],
];
const MOST_LISTED = 12;

/** @param {{id: string, secret: string}} seat */
export function keepSeat({ id, secret }) {
  keep("seats", { [id]: { secret, since: Date.now() } });
}

export function nameField() {
  return field("Your name", {
    name: "name",
    value: kept("choices").name ?? "",
    maxlength: 20,
    placeholder: "Player",
    autocapitalize: "words",
  });
}

/** @param {HTMLElement} page */
export function playScreen(page) {
  const [told, chosen] = [h("div", { role: "status" }), kept("choices")];

  /** @param {Record<string, string>} given */
  async function start({ friends, ...given }) {
    keep("choices", given);
    refill(told, quiet("Setting the table."));
    try {
      const room = await call("tables", { ...given, friends: Boolean(friends) });
      keepSeat(room);
      location.hash = linkTo(`table/${room.id}`);
    } catch (error) {
      refill(told, fault(error));
    }
  }

  const seats = Object.entries(kept("seats")).sort(([, one], [, other]) => other.since - one.since);
  const earlier = seats.slice(0, MOST_LISTED).map(([id, { since, standing }]) => {
    const when = new Date(since).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      {},
      h("a", { href: linkTo(`table/${id}`) }, when),
      h("span", { class: "quiet" }, standing),
    );
  });
  const asking = form(
    start,
    row(
      nameField(),
      choice("The computer plays as", OPPONENTS, chosen.opponents, { name: "opponents" }),
    ),
    rulesPicker("House rules", "rules", chosen.rules ?? "stick"),
    tick("Invite friends with a link", { name: "friends" }),
    row(h("button", { class: "main" }, "Sit down")),
  );
  refill(
    page,
    h("h1", {}, "Play a game"),
    h(
      "div",
      { class: "columns" },
      panel("A new table", asking, told),
      earlier.length > 0 && panel("Your tables", h("ul", { class: "list" }, earlier)),
    ),
  );
}
