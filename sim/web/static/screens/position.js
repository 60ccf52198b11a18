/** The controls that build a position. Each hands on the keywords that it leads to. */

/** @import {Building, Keywords} from "../types.js" */
/** @typedef {(keywords: Keywords) => unknown} Ask */

import { cardKey, chip, drawCard, RANKS, SUITS } from "../cards.js";
import { button, choice, field, h, quiet, row, unseen } from "../dom.js";

export const SEATS = [
  ["1", "Seat 1"],
  ["2", "Seat 2"],
  ["3", "Seat 3"],
  ["4", "Dealer"],
];

/** @param {string | number | undefined} text */
export function cardsOf(text) {
  return `${text ?? ""}`.split(" ").filter((card) => /^[9TJQKA][cdhs]$/.test(card));
}

/** A new hand or seat starts the deal again. @param {Keywords} asked @param {Keywords} changes */
function afresh({ bids, discard, played, ...rest }, changes) {
  return { ...rest, ...changes };
}

/** @param {string} card @param {string} label @param {() => unknown} click */
function cardButton(card, label, click) {
  return h("button", { type: "button", class: "held", click }, unseen(`${label} `), drawCard(card));
}

/** @param {Keywords} asked @param {Ask} ask */
export function drawHandPicker(asked, ask) {
  const hand = cardsOf(asked.hand).slice(0, 5);
  const [up = ""] = cardsOf(asked.up);
  const toggle = (/** @type {string} */ card) => () => {
    const others = hand.filter((each) => each !== card);
    const toHand = others.length === hand.length && hand.length < 5 && card !== up;
    const newUp = card === up ? "" : others.length === 5 ? card : up;
    ask(afresh(asked, { hand: (toHand ? [...hand, card] : others).join(" "), up: newUp }));
  };
  const slots = [0, 1, 2, 3, 4]
    .map((place) => hand[place] ?? "")
    .concat(up)
    .map((card, place) => {
      if (!card) return h("span", { class: "slot quiet" }, place === 5 && "up");
      const chosen = cardButton(card, "Take back the", toggle(card));
      if (place === 5) chosen.append(h("span", { class: "tag" }, "up"));
      return chosen;
    });
  const pack = Object.keys(SUITS).flatMap((suit) =>
    Object.keys(RANKS).map((rank) => {
      const card = rank + suit;
      return cardKey(card, toggle(card), { "aria-pressed": `${[...hand, up].includes(card)}` });
    }),
  );
  const prompt =
    hand.length < 5
      ? "Tap your five cards."
      : up
        ? "Tap a card to take it back."
        : "Now tap the upcard.";
  return [
    h("div", { class: "cards chosen" }, slots),
    quiet(prompt),
    !(hand.length === 5 && up) &&
      h("div", { class: "pack", role: "group", "aria-label": "The pack" }, pack),
    hand.length > 0 && row(button("Start again", () => ask(afresh(asked, { hand: "", up: "" })))),
  ];
}

/** @param {Keywords} asked @param {Ask} ask */
export function drawSeats(asked, ask) {
  const seats = SEATS.map(([seat, name]) =>
    button(name, () => ask(afresh(asked, { seat })), {
      "aria-pressed": `${seat === `${asked.seat}`}`,
    }),
  );
  return [
    h("h3", {}, "Your seat"),
    quiet("Seat 1 is on the dealer's left, and bids first."),
    h("div", { class: "row tabs" }, seats),
  ];
}

/** @param {Keywords} asked @param {Ask} changed */
export function drawScore(asked, changed) {
  const [us, them] = `${asked.score ?? ""}`.split("-");
  const number = (/** @type {string} */ label, /** @type {unknown} */ value) =>
    field(label, { type: "number", min: 0, value });
  const fields = row(
    number("Our score", us),
    number("Their score", them),
    `${asked.rules}`.includes("hands=") && number("Hands left", asked.hands_left),
  );
  fields.addEventListener("change", () => {
    const [ours, theirs, left = ""] = [...fields.querySelectorAll("input")].map(
      (input) => input.value,
    );
    changed({ score: ours || theirs ? `${ours || 0}-${theirs || 0}` : "", hands_left: left });
  });
  return [
    h("h3", {}, "The score"),
    quiet("With a score, options are ranked by the chance of winning."),
    fields,
  ];
}

/** @param {Building} built @param {Ask} ask */
export function drawSteps(built, ask) {
  const who = (/** @type {number} */ seat) =>
    seat === built.keywords.seat ? "You" : SEATS[seat - 1][1];
  const auction = built.auction.map(({ seat, round, said, steps }) => {
    const options = steps.map(({ label }, place) => [`${place}`, label]);
    const change = (/** @type {Event} */ event) =>
      ask(steps[Number(/** @type {HTMLSelectElement} */ (event.target).value)].keywords);
    const label = `${who(seat)}${round === 2 ? ", round two" : ""}`;
    return choice(label, said === null ? [["", "To bid"], ...options] : options, `${said ?? ""}`, {
      change,
    });
  });
  const tricks = built.tricks.map((trick) =>
    h(
      "li",
      {},
      trick.map(({ seat, card }) => [`${who(seat)} `, chip(card), " "]),
    ),
  );
  const cards = built.cards.map(({ label, keywords }) =>
    cardButton(label, "Add", () => ask(keywords)),
  );
  const due = built.question === "discard" ? "discard" : "card";
  const { back, turn } = built;
  return [
    h("h3", {}, "The bids"),
    row(auction),
    row(built.claims.map(({ label, keywords }) => button(label, () => ask(keywords)))),
    (cards.length > 0 || back) && h("h3", {}, "The cards so far"),
    built.keywords.discard && h("p", {}, "You discarded ", chip(`${built.keywords.discard}`)),
    tricks.length > 0 && h("ol", {}, tricks),
    turn &&
      cards.length > 0 &&
      quiet(
        built.ready
          ? `To go further, tap your ${due}.`
          : `Tap the card that ${who(turn).toLowerCase()} played.`,
      ),
    h("div", { class: "cards" }, cards),
    back && row(button("Take back a card", () => ask(back))),
  ];
}
