/** A class of hands, built from controls. They come to the expressions that `study` takes. */

/** @import {Given} from "../../types.js" */
/** @import {Change, Question} from "./questions.js" */

import { button, field, h, quiet, row, tick } from "../../dom.js";
import { hasNoTrump } from "../../rules.js";
import { SEATS } from "../ask/hand.js";
import { drawScore } from "../ask/setup.js";
import { menusFor, some, stakes, turns, upcards } from "./questions.js";

const ANY = ["", "Any"];
const MOMENTS = [
  ["", "A bid"],
  ["0", "The discard"],
  ...["1", "2", "3", "4"].map((trick) => [trick, `Trick ${trick}`]),
];
const OFFERS = [
  ["", "Round 1"],
  ["any", "Round 2: any"],
  ["next", "Round 2: next"],
  ["green", "Round 2: green"],
];
const CALLS = [
  ["order", "Ordered"],
  ["order alone", "Ordered alone"],
  ["next", "Next"],
  ["next alone", "Next alone"],
  ["green", "Green"],
  ["green alone", "Green alone"],
  ["nt", "No-trump"],
  ["nt alone", "No-trump alone"],
];
/** @param {number} least @param {number} most */
const counts = (least, most) => {
  const each = [...Array(most + 1).keys()].slice(least);
  return [
    ANY,
    ...each.map((n) => [`${n}`, `${n}`]),
    ...each.slice(1, -1).map((n) => [`${n}+`, `${n} or more`]),
  ];
};
/** @type {[string, string, string[][]][]} */
const COUNTS = [
  ["trumps", "Trump", counts(0, 5)],
  ["side_aces", "Side aces", counts(0, 3)],
  ["suits", "Suits held", counts(1, 4)],
];
/** @type {Record<string, string[]>} */
const BOWERS = {
  neither: ["Neither", "not right and not left"],
  one: ["At least one", "hand & BOWERS"],
  right: ["The right", "right"],
  left: ["The left only", "left and not right"],
  both: ["Both", "right and left"],
};
/** @type {Record<string, string[]>} */
const PLACES = {
  leading: ["Leading", "leading"],
  following: ["Following", "not leading"],
  last: ["Last to play", "last"],
};
/** @type {Record<string, string[]>} */
const SPLITS = {
  trumps: ["Trump", "trumps"],
  right: ["The right bower", "right"],
  side_aces: ["Side aces", "side_aces"],
  suits: ["Suits held", "suits"],
  jack: ["A green jack", "some(hand & JACKS & GREEN)"],
};
/** @type {Record<string, string[]>} */
const CARDS = {
  top: ["Highest trump", "highest(legal & TRUMP)"],
  low: ["Lowest trump", "lowest(legal & TRUMP)"],
  high: ["Highest side card", "highest(legal & SIDE)"],
  small: ["Lowest side card", "lowest(legal & SIDE)"],
};
/** @type {[string, Given][]} */
const PRESETS = [
  ["Call next on two trump?", { seat: "1", suit: "next", trumps: "2", split: "side_aces" }],
  ["Lead trump when partner ordered?", { seat: "1", moment: "1", maker: "3", cards: "top high" }],
  ["Donate at 9-6?", { seat: "1", up: "J", score: "9-6", split: "trumps" }],
];
const TYPED = [
  ["where", "Only hands where"],
  ["by", "Split them by"],
  ["bids", "After these bids"],
  ["try_", "Cards to try, with ; between"],
];
const OWN = [
  "seat",
  "suit",
  "up",
  "score",
  "hands_left",
  "moment",
  "maker",
  "call",
  "place",
  "bowers",
  "split",
  "cards",
];
const BLANK = Object.fromEntries(
  [...OWN, ...[...COUNTS, ...TYPED].map(([name]) => name)].map((name) => [name, ""]),
);

/** @param {Record<string, string[]>} named @param {string[]} first */
const optionsOf = (named, first = ANY) => [
  first,
  ...Object.entries(named).map(([key, [words]]) => [key, words]),
];

/** @param {Given} given @param {Change} change */
function drawCards(given, change) {
  const ticked = given.cards?.split(" ") ?? [];
  const ticks = Object.entries(CARDS).map(([key, [words]]) => {
    const others = ticked.filter((each) => each !== key);
    const toggle = () =>
      change({ cards: (ticked.includes(key) ? others : [...others, key]).join(" ") });
    return tick(words, { checked: ticked.includes(key), change: toggle });
  });
  return h(
    "fieldset",
    { class: "fields" },
    h("legend", {}, "Cards to set against the usual one"),
    ticks,
  );
}

/** @param {Given} given */
function moment({ moment = "", maker = "4", call = "order", suit = "", seat = "1", bids }) {
  if (!moment)
    return bids ? { seat, bids } : { seat, round: suit ? 2 : 1, suit: suit || undefined };
  const ordered = call.startsWith("order") || moment === "0";
  const said = ordered ? call.replace(/^\w+/, "order") : call;
  const auction = bids ?? "pass ".repeat(Number(maker) - 1 + (ordered ? 0 : 4)) + said;
  return moment === "0" ? { seat: "4", bids: auction } : { seat, bids: auction, trick: moment };
}

/** @type {Question} */
export const STUDY = {
  title: "A class of hands",
  about: "One answer for every hand that fits, and a rule to remember.",
  /** @param {Given} given @param {Change} change @param {Change} quietly @param {Change} run */
  controls(given, change, quietly, run) {
    const menu = menusFor(given, change);
    const isCard = Number(given.moment) > 0;
    const seats = [...SEATS.slice(-1), ...SEATS.slice(0, -1)];
    const turn = given.moment
      ? [
          menu("maker", "The maker", seats),
          menu(
            "call",
            "The call",
            CALLS.slice(0, !isCard ? 2 : hasNoTrump(given.rules) ? undefined : -2),
          ),
        ]
      : [menu("suit", "Turn", turns(given, OFFERS))];
    const typed = TYPED.map(([name, label]) =>
      field(label, { value: given[name] }, (text) => quietly({ [name]: text })),
    );
    const toggle = () => change({ rule: given.rule ? "" : "1" });
    return [
      row(
        PRESETS.map(([label, own]) =>
          button(label, () => run({ ...BLANK, ...own }), { class: "small" }),
        ),
      ),
      h(
        "div",
        { class: "fields" },
        menu("moment", "The decision", MOMENTS),
        given.moment !== "0" && menu("seat", "Your seat", SEATS),
        turn,
        isCard && menu("place", "In the trick", optionsOf(PLACES)),
        menu("up", "Upcard", [ANY, ...upcards(given)]),
        COUNTS.map(([name, label, options]) => menu(name, label, options)),
        menu("bowers", "Bowers", optionsOf(BOWERS)),
        menu("split", "Split by", optionsOf(SPLITS, ["", "Nothing"])),
      ),
      given.moment && drawCards(given, change),
      drawScore(given, change),
      tick("Find a rule to remember", { checked: Boolean(given.rule), change: toggle }),
      h(
        "details",
        { open: TYPED.some(([name]) => given[name]) },
        h("summary", {}, "Write expressions too"),
        quiet("The manual's page on classes of hands says how."),
        row(typed),
      ),
    ];
  },
  /** @param {Given} given */
  keywords(given) {
    const sizes = COUNTS.filter(([name]) => given[name]).map(
      ([name]) =>
        `${name} ${given[name].endsWith("+") ? ">=" : "=="} ${Number.parseInt(given[name], 10)}`,
    );
    const place = Number(given.moment) > 0 && PLACES[given.place]?.[1];
    const tests = [...sizes, BOWERS[given.bowers]?.[1], place].filter(Boolean);
    const typed = given.where && (tests.length ? `(${given.where})` : given.where);
    const ticked = given.moment ? (given.cards?.split(" ") ?? []) : [];
    const tries = [...ticked.map((key) => CARDS[key]?.[1]), ...(given.try_?.split(";") ?? [])];
    return {
      ...moment(given),
      ...some(given, ["up", "rules"]),
      ...stakes(given),
      where: [...tests, typed].filter(Boolean).join(" and ") || undefined,
      by: [SPLITS[given.split]?.[1], given.by].filter(Boolean),
      try_: tries.filter((each) => each?.trim()),
      rule: Boolean(given.rule),
    };
  },
};
