/** How a deal stands after so many of its moves. */

/** @import {Deal, Move} from "./types.js" */

/** @param {number[]} score @param {number} chair */
export const oursFirst = (score, chair) => (chair % 2 ? [score[1], score[0]] : score);

/** @param {Deal} deal @param {number} count */
export function momentOf(deal, count) {
  const moves = deal.events.slice(0, count);
  const cards = moves.filter((move) => move.kind === "card");
  /** @type {Move[][]} */
  const tricks = [];
  for (const move of cards) {
    if (tricks.length === 0 || tricks.at(-1)?.at(-1)?.taker) tricks.push([]);
    tricks.at(-1)?.push(move);
  }
  const bids = moves.filter((move) => move.kind === "bid");
  const call = moves.findLast((move) => move.call)?.call;
  const turnedDown = bids.length > 4 || (bids.length === 4 && !call);
  const faceDown = moves.filter((move) => ["discard", "give", "return"].includes(move.kind));
  return {
    call,
    tricks,
    turnedDown,
    pickedUp: Boolean(call?.taken),
    last: moves.at(-1),
    /** @param {number} seat */
    taken: (seat) => cards.filter((move) => move.taker === seat).length,
    /** @param {number} seat */
    played: (seat) => cards.filter((move) => move.seat === seat).map((move) => move.card ?? ""),
    /** @param {number} seat */
    said: (seat) =>
      moves
        .filter((move) => move.seat === seat && move.said && move.said !== "Keep")
        .map((move) => move.said)
        .join(", "),
    /** The cards that a seat took into the play, where they are known. @param {number} seat */
    held(seat) {
      const later = deal.events.filter((move) => move.kind === "card" && move.seat === seat);
      const known = deal.hands?.[seat - 1] ?? [];
      if (known.length === 0) return later.map((move) => move.card ?? "");
      const cardOf = (/** @type {Move} */ move) => move.card ?? deal.face_down?.[move.kind] ?? "";
      const own = faceDown.filter((move) => move.seat === seat);
      const gifts = faceDown.filter((move) => move.kind === "give" && seat === call?.maker);
      const upcard = own.some((move) => move.kind === "discard") ? [deal.up] : [];
      const gone = own.map(cardOf);
      return [...gifts.map(cardOf), ...upcard, ...known].filter((card) => !gone.includes(card));
    },
  };
}
