/** Cards: drawn, as small chips, and in words. */

import { h, svg } from "./dom.js";

/** @type {Record<string, string>} */
export const RANKS = { 9: "nine", T: "ten", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
export const SUITS = { c: "clubs", d: "diamonds", s: "spades", h: "hearts" };
/** @type {Record<string, string>} */
export const TRUMPS = { ...SUITS, n: "no-trump" };
export const JOKER = "B";
/** Each asks for the plain glyph, not the emoji. @type {Record<string, string>} */
export const SYMBOLS = { c: "♣\ufe0e", d: "♦\ufe0e", s: "♠\ufe0e", h: "♥\ufe0e" };

/** In a box of 20, round the origin. @type {Record<string, string>} */
const PIPS = {
  h: "M0 10C-6 3-10-1-10-5c0-6 8-7 10 0 2-7 10-6 10 0 0 4-4 8-10 15z",
  d: "M0-11Q4-5 8 0 4 5 0 11-4 5-8 0-4-5 0-11z",
  s: "M0-11C5-5 10-2 10 3c0 5-7 6-9 1 0 3 1 5 3 7h-8c2-2 3-4 3-7-2 5-9 4-9-1 0-5 5-8 10-14z",
  c: "M-2.6-1.6a4.8 4.8 0 1 1 5.2 0A4.8 4.8 0 1 1 1 4c0 3 1 5 3 6.5h-8C-2 9-1 7-1 4a4.8 4.8 0 1 1-1.6-5.6z",
};
const SIDES = [24, 38, 52, 66].flatMap((y) => [29, 48].map((x) => [x, y]));
/** @type {Record<string, number[][]>} */
const SPOTS = { 9: [...SIDES, [38.5, 45]], T: [...SIDES, [38.5, 31], [38.5, 59]] };
/** @type {Record<string, string>} */
const HATS = {
  K: "M30 32l-2-12 6 5 4.5-8 4.5 8 6-5-2 12z",
  Q: "M31 32l-1-8 5 3 3.5-6 3.5 6 5-3-1 8z",
  J: "M29 32q1-9 10-8l9-6-3 8q3 2 3 6z",
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  return svg("path", { d: PIPS[suit], transform: `translate(${x} ${y}) scale(${size / 20})` });
}

/** @param {string} rank @param {string} suit */
function court(rank, suit) {
  const outline = { stroke: "#1d2521", "stroke-width": 0.7 };
  const hair = rank === "Q" ? "M31 31q-6 14-3 21h21q3-7-3-21z" : "M31 31q-3 8-1 12h17q2-4-1-12z";
  return [
    svg("rect", { x: 22, y: 12, width: 33, height: 66, rx: 2, fill: "#fdf3d7", ...outline }),
    svg("path", { d: hair, fill: rank === "K" ? "#d8d8d8" : "#8a5a2b", ...outline }),
    svg("path", { d: "M23 77V60q4-12 15.5-13Q50 48 54 60v17z", ...outline }),
    svg("ellipse", { cx: 38.5, cy: 38, rx: 6.5, ry: 8.5, fill: "#fbe0c4", ...outline }),
    rank === "K" &&
      svg("path", { d: "M32 41q6.5 3 13 0-1 9-6.5 12Q33 50 32 41z", fill: "#d8d8d8", ...outline }),
    svg("path", { d: "M35 37h1.5M40.5 37H42M37 42.5h3", fill: "none", ...outline }),
    svg("path", { d: HATS[rank], fill: rank === "J" ? "#2a5c9a" : "#f2c14e", ...outline }),
    svg("g", { fill: "#fff" }, pip(suit, 38.5, 65, 14)),
  ];
}

function jester() {
  const bells = [
    [22, 35],
    [38.5, 20],
    [55, 35],
  ].map(([cx, cy]) => svg("circle", { cx, cy, r: 2.6, fill: "#f2c14e" }));
  const letters = [..."JOKER"].map((letter, place) =>
    svg("text", { x: 10, y: 16 + 13 * place, "font-size": 14, "text-anchor": "middle" }, letter),
  );
  return [
    letters,
    svg("path", { d: "M26 72l5-10h15l5 10-8-3-4.500 6-4.500-6z" }),
    svg("ellipse", {
      cx: 38.5,
      cy: 53,
      rx: 9,
      ry: 10,
      fill: "#fbe0c4",
      stroke: "#1d2521",
      "stroke-width": 0.7,
    }),
    svg("path", { d: "M29 48q0-9-7-13 9-2 12 5-1-12 4.500-20Q44 28 43 40q3-7 12-5-7 4-7 13z" }),
    svg("path", { d: "M34 52h2M41 52h2M34 56q4.500 5 9 0", fill: "none", stroke: "#1d2521" }),
    bells,
  ];
}

/** @param {string} card */
const colour = (card) => (card === JOKER ? "joker" : "dh".includes(card[1]) ? "red" : "black");
/** @param {string} card */
const index = (card) => card[0].replace("T", "10").replace("X", "?");

/** @param {string} card */
export function cardName(card) {
  const suit = SUITS[card[1]];
  if (card === JOKER) return "joker";
  return RANKS[card[0]]
    ? `${RANKS[card[0]]} of ${suit}`
    : `a forgotten ${suit?.slice(0, -1) ?? "card"}`;
}

/** @param {string} card */
export function cardText(card) {
  return card === JOKER ? "Joker" : index(card) + (SYMBOLS[card[1]] ?? "");
}

/** @param {string} card */
export function drawCard(card) {
  const [rank, suit] = card;
  const face =
    SPOTS[rank]?.map(([x, y]) => pip(suit, x, y, 10)) ??
    (HATS[rank] ? court(rank, suit) : rank === "A" && pip(suit, 35, 48, 32));
  const narrow = rank === "T" ? { textLength: 19, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "svg",
    {
      class: `card ${colour(card)}`,
      viewBox: "0 0 60 84",
      fill: "currentColor",
      role: "img",
      "aria-label": cardName(card),
    },
    svg("rect", { x: 0.5, y: 0.5, width: 59, height: 83, rx: 5, fill: "#fff", stroke: "#9aa29d" }),
    card === JOKER
      ? jester()
      : svg(
          "text",
          { x: 11.5, y: 19, "font-size": 19, "text-anchor": "middle", ...narrow },
          index(card),
        ),
    PIPS[suit] && pip(suit, 11.5, 32, 15),
    face,
  );
}

/** @param {string} card */
export function chip(card) {
  const named = { class: `chip ${colour(card)}`, role: "img", "aria-label": cardName(card) };
  return h("span", named, cardText(card));
}

/** @param {string} card @param {() => unknown} click @param {Record<string, any>} more */
function cardKey(card, click, more = {}) {
  const named = h("span", { role: "img", "aria-label": cardName(card) }, cardText(card));
  return h(
    "button",
    { type: "button", "data-key": card, class: colour(card), click, ...more },
    named,
  );
}

/**
 * The whole pack, with each card always in the same place.
 * @param {(card: string) => unknown} tap
 * @param {(card: string) => Record<string, any>} state
 * @param {string[]} more cards for the ends of the rows: forgotten ones, and the joker
 */
export function drawPack(tap, state, more = []) {
  const extras = Object.keys(SUITS).map((suit, place) =>
    more.filter((card) => card[1] === suit || card === ["Xx", "", "", JOKER][place]),
  );
  const width = ["", "wider", "widest"][Math.max(...extras.map((cards) => cards.length))];
  const rows = Object.keys(SUITS).map((suit, place) => {
    const cards = [...Object.keys(RANKS).map((rank) => rank + suit), ...extras[place]];
    return h(
      "div",
      {},
      cards.map((card) => cardKey(card, () => tap(card), state(card))),
    );
  });
  return h("div", { class: `pack ${width}`, role: "group", "aria-label": "The pack" }, rows);
}
