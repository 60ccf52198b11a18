/** Play: starting a table, and going back to one. */

import { linkTo } from "../address.js";
import { call } from "../api.js";
import { button, fault, field, h, panel, quiet, refill, segments } from "../dom.js";
import { keep, kept } from "../kept.js";
import { rulesPicker } from "../rules.js";
import { oneAtATime } from "../taps.js";

/** @type {Record<string, string[]>} */
export const OPPONENTS = {
  casual: ["Casual", "An ordinary table."],
  club: ["Club", "Keen players."],
  learned: ["Strong", "They seldom make a mistake."],
  expert: ["Expert", "They read every card."],
};
const MOST_LISTED = 12;

/** @param {{id: string, secret: string}} seat */
export function keepSeat({ id, secret }) {
  keep("seats", { [id]: { since: Date.now(), ...kept("seats")[id], secret } });
}

/** What is typed is kept at once. @param {string} [value] */
export function nameField(value = kept("choices").name) {
  const input = { value, maxlength: 20, placeholder: "Player", autocapitalize: "words" };
  return field("Your name", input, (name) => keep("choices", { name }));
}

function drawTables() {
  const seats = Object.entries(kept("seats")).filter(([, { standing }]) => standing);
  const latest = seats.sort(([, one], [, other]) => other.since - one.since).slice(0, MOST_LISTED);
  const tables = latest.map(([id, { since, standing }]) => {
    const when = new Date(since).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      {},
      h("a", { href: linkTo(`table/${id}`) }, when),
      h("span", { class: "quiet" }, standing),
    );
  });
  return tables.length > 0 && panel("Your tables", h("ul", { class: "list" }, tables));
}

/** @param {HTMLElement} page */
export function playScreen(page) {
  const [told, strength] = [h("div", { role: "status" }), h("div")];
  const chosen = () => ({ opponents: "casual", rules: "stick", name: "", ...kept("choices") });

  const start = oneAtATime(async (/** @type {boolean} */ friends) => {
    const { name, opponents, rules } = chosen();
    refill(told, quiet("Setting the table."));
    try {
      const room = await call("tables", { name: name || "Player", opponents, rules, friends });
      keepSeat(room);
      location.hash = linkTo(`table/${room.id}`);
    } catch (error) {
      refill(told, fault(error));
    }
  });

  /** @param {string} opponents */
  function choose(opponents) {
    keep("choices", { opponents });
    const options = Object.entries(OPPONENTS).map(([key, [name]]) => [key, name]);
    refill(
      strength,
      segments("The computer plays as", options, opponents, choose),
      quiet(OPPONENTS[opponents]?.[1]),
    );
  }

  choose(chosen().opponents);
  const asking = panel(
    "",
    nameField(),
    h("h2", {}, "The computer plays as"),
    strength,
    rulesPicker("House rules", chosen().rules, (rules) => keep("choices", { rules })),
    h(
      "div",
      { class: "row even" },
      button("Play the computer", () => start(false), { class: "main" }),
      button("Play with friends", () => start(true)),
    ),
    told,
  );
  page.className = "page";
  refill(page, h("h1", {}, "Play a game"), h("div", { class: "columns" }, asking, drawTables()));
}
