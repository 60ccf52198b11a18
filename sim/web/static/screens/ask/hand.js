/** Tapping in five cards, the upcard and a seat. */

/** @import {Given} from "../../types.js" */

import { drawCard, drawPack, JOKER } from "../../cards.js";
import { h, segments, unseen } from "../../dom.js";
import { hasJoker } from "../../rules.js";

export const SEATS = [
  ["1", "Seat 1"],
  ["2", "Seat 2"],
  ["3", "Seat 3"],
  ["4", "Dealer"],
];

/** @param {string | undefined} text */
export function cardsOf(text = "") {
  return text.split(" ").filter((card) => /^([9TJQKA][cdhs]|B)$/.test(card));
}

/** For the end of the pack. @param {Given} asked */
export const jokerFor = (asked) => (hasJoker(asked.rules) ? [JOKER] : []);

/** Whether there is anything to send. What was typed is the server's to read. @param {Given} asked */
export function isDealt({ hand = "", up = "" }) {
  return Boolean(hand && up) && (cardsOf(hand).length >= 5 || cardsOf(hand).join(" ") !== hand);
}

/** @param {Given} asked @param {(changes: Given) => unknown} change */
export function drawSeats(asked, change) {
  return segments("Your seat", SEATS, asked.seat, (seat) => change({ seat }));
}

/** @param {Given} asked @param {(changes: Given) => unknown} change */
export function drawHandPicker(asked, change) {
  const hand = cardsOf(asked.hand).slice(0, 5);
  const [up = ""] = cardsOf(asked.up);

  /** @param {string} card */
  function toggle(card) {
    if (card === up) return change({ up: "" });
    if (hand.includes(card))
      return change({ hand: hand.filter((each) => each !== card).join(" ") });
    return change(hand.length < 5 ? { hand: [...hand, card].join(" ") } : { up: card });
  }

  const slots = [...[0, 1, 2, 3, 4].map((place) => hand[place]), up].map((card, place) => {
    const tag = place === 5 && h("span", { class: "tag" }, "up");
    if (!card) return h("span", { class: "slot" }, tag);
    const named = { type: "button", class: "held", click: () => toggle(card) };
    return h("button", named, unseen("Change the "), drawCard(card), tag);
  });
  const prompt =
    hand.length < 5
      ? "Tap your five cards."
      : up
        ? "Tap a card to change it."
        : "Now tap the upcard.";
  return [
    h("p", { class: "words", "aria-live": "polite" }, prompt),
    h("div", { class: "chosen" }, slots),
    drawPack(
      toggle,
      (card) => ({ "aria-pressed": `${[...hand, up].includes(card)}` }),
      jokerFor(asked),
    ),
  ];
}
