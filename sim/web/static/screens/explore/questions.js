/** Each question's controls, and the keywords that they come to. */

/** @import {Given} from "../../types.js" */
/** @typedef {(changes: Given) => unknown} Change */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} about
 * @property {(given: Given, change: Change, quietly: Change, run: Change) => (Node | string)[]} controls
 * @property {(given: Given) => object} keywords
 */

import { JOKER, RANKS } from "../../cards.js";
import { choice, h } from "../../dom.js";
import { hasJoker, hasNoTrump, numberIn, rulesPicker } from "../../rules.js";
import { SEATS } from "../ask/hand.js";
import { drawScore } from "../ask/setup.js";

const OFFERS = [
  ["", "Round 1"],
  ["next", "Round 2: next"],
  ["green", "Round 2: green"],
];
const LENGTHS = [
  ["1M", "A quick look"],
  ["10M", "Ten times as long"],
  ["100M", "A hundred times"],
];
const HANDS_IN_A_GAME = 10;

/** A maker of menus that each set one name. @param {Given} given @param {Change} change */
export function menusFor(given, change) {
  /** @param {string} name @param {string} label @param {string[][]} options */
  return (name, label, options) =>
    choice(label, options, given[name] ?? options[0][0], (value) => change({ [name]: value }));
}

/** @param {Given} given */
export function upcards({ rules }) {
  return [...Object.entries(RANKS), ...(hasJoker(rules) ? [[JOKER, "joker"]] : [])];
}

/** @param {Given} given @param {string[][]} suits */
export function turns({ rules }, suits) {
  return hasNoTrump(rules) ? [...suits, ["nt", "Round 2: no-trump"]] : suits;
}

/** @param {Given} given @param {string[]} names */
export function some(given, names) {
  return Object.fromEntries(names.filter((name) => given[name]).map((name) => [name, given[name]]));
}

/** @param {Given} given */
export function stakes(given) {
  return some(
    given,
    given.score && numberIn(given.rules ?? "", "hands") ? ["score", "hands_left"] : ["score"],
  );
}

/** @type {Question} */
export const CHART = {
  title: "The chart",
  about: "Whether to pass, call or go alone with every kind of hand.",
  /** @param {Given} given @param {Change} change */
  controls(given, change) {
    const menu = menusFor(given, change);
    const seats = menu("seat", "Seat", [...SEATS, ["all", "All, on one page"]]);
    if (given.seat === "all") return [h("div", { class: "fields" }, seats)];
    const turn = [
      seats,
      menu("suit", "Turn", turns(given, OFFERS)),
      menu("up", "Upcard", upcards(given)),
    ];
    return [h("div", { class: "fields" }, turn), drawScore(given, change)];
  },
  /** @param {Given} given */
  keywords(given) {
    if (given.seat === "all") return some(given, ["rules"]);
    const turn = { seat: given.seat ?? "1", up: given.up ?? "9", round: given.suit ? 2 : 1 };
    return { ...turn, ...some(given, ["suit", "rules"]), ...stakes(given) };
  },
};

/** @type {Question} */
export const COMPARE = {
  title: "House rules",
  about: "The same deals, played under two sets of rules.",
  /** @param {Given} given @param {Change} change @param {Change} quietly changes without drawing again */
  controls(given, change, quietly) {
    return [
      rulesPicker("First", given.first ?? "stick", (first) => quietly({ first })),
      rulesPicker("Second", given.second ?? "redeal", (second) => quietly({ second })),
      h("div", { class: "fields" }, menusFor(given, change)("hands", "How long", LENGTHS)),
    ];
  },
  /** Games of different lengths differ in no single hand. @param {Given} given */
  keywords({ first = "stick", second = "redeal", hands = "1M" }) {
    const sameLength = ["target", "hands"].every(
      (name) => numberIn(first, name) === numberIn(second, name),
    );
    const games = (Number.parseInt(hands, 10) * 1e6) / HANDS_IN_A_GAME;
    return { first, second, ...(sameLength ? { hands } : { games }) };
  },
};
