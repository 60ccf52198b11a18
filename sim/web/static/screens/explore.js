/** Explore: the chart, a class of hands, and two sets of house rules. */

/** @import {Visit} from "../types.js" */

import { linkTo, remember } from "../address.js";
import { call, latestOf } from "../api.js";
import { RANKS } from "../cards.js";
import { choice, field, form, h, panel, quiet, refill, row } from "../dom.js";
import { tablePicker } from "../people.js";
import { rulesPicker } from "../rules.js";
import { runInto } from "../running.js";
import { drawSheet } from "../sheet.js";
import { drawChart } from "./chart.js";
import { SEATS } from "./position.js";

/** @typedef {Record<string, string>} Given */

const OFFERS = [
  ["", "Round one"],
  ["next", "Round two: next"],
  ["green", "Round two: green"],
];
/** @type {[string, Given][]} */
const CLASSES = [
  ["Call next on two trump?", { seat: "1", suit: "next", where: "trumps == 2", by: "side_aces" }],
  [
    "Lead trump when partner ordered?",
    { seat: "1", bids: "pass pass order", try_: "highest(hand & TRUMP); highest(hand & SIDE)" },
  ],
  ["Donate at 9-6?", { seat: "1", up: "J", score: "9-6", by: "trumps" }],
];

/** @param {Given} given @param {string[][]} moreSeats @param {string[][]} moreRanks */
function turnFields(given, moreSeats, moreRanks) {
  return row(
    choice("Seat", [...SEATS, ...moreSeats], given.seat ?? "1", { name: "seat" }),
    choice("Turn", OFFERS, given.suit ?? "", { name: "suit" }),
    choice("Upcard", [...moreRanks, ...Object.entries(RANKS)], given.up ?? "", { name: "up" }),
    field("Score, ours first", {
      name: "score",
      placeholder: "such as 9-6",
      size: 10,
      value: given.score,
    }),
  );
}

/** @param {Given} given @param {string} name @param {string} label */
const typed = (given, name, label) => field(label, { name, value: given[name] }, "wide");

/** @type {Map<string, {title: string, about: string, fields: (given: Given) => Node[]}>} */
const QUESTIONS = new Map([
  [
    "chart",
    {
      title: "The chart",
      about:
        "Whether to pass, call or go alone with every kind of hand. Tap a cell to see its hands.",
      fields: (given) => [
        turnFields(given, [["all", "All, on one page"]], []),
        rulesPicker("House rules", "rules", given.rules ?? ""),
      ],
    },
  ],
  [
    "study",
    {
      title: "A class of hands",
      about:
        "One answer for every hand that fits. Before a call, use names such as trumps, right, left, side_aces and suits. After one, use hand, as in count(hand & TRUMP).",
      fields: (given) => [
        row(
          CLASSES.map(([label, query]) =>
            h("a", { class: "button", href: linkTo("explore/study", query) }, label),
          ),
        ),
        turnFields(given, [], [["", "any"]]),
        row(
          typed(given, "where", "Only hands where"),
          typed(given, "by", "Split by"),
          typed(given, "bids", "After the bids, for a question of cards"),
          typed(given, "try_", "Cards to try, with ; between"),
        ),
        rulesPicker("House rules", "rules", given.rules ?? ""),
      ],
    },
  ],
  [
    "compare",
    {
      title: "House rules",
      about: "The same deals, played under two sets of rules.",
      fields: (given) => [
        rulesPicker("First", "first", given.first ?? "stick"),
        rulesPicker("Second", "second", given.second ?? "redeal"),
        row(
          choice(
            "How long",
            [
              ["1M", "1 million hands"],
              ["10M", "10 million"],
              ["100M", "100 million"],
            ],
            given.hands ?? "1M",
            { name: "hands" },
          ),
        ),
      ],
    },
  ],
]);

/** @param {Given} given */
function keywordsFor({ try_, ...given }) {
  const { seat, suit, up, score, ...table } = given;
  if (seat === "all") return table;
  return { ...given, round: suit && 2, try_: try_?.split(";").filter((each) => each.trim()) };
}

/** @param {HTMLElement} page @param {Visit} visit */
export async function exploreScreen(page, { path, query, signal }) {
  const name = QUESTIONS.has(path[0]) ? path[0] : "chart";
  const { title = "", about, fields } = QUESTIONS.get(name) ?? {};
  const offered = await call("health", undefined, { signal });
  const [answer, latest] = [h("section", { class: "panel tall" }), latestOf(signal)];

  /** @param {Given} given */
  function run(given) {
    remember(`explore/${name}`, given);
    runInto(answer, name, keywordsFor(given), latest(), (found) =>
      found.data.cells ? drawChart(found, given) : drawSheet(found.sheet),
    );
    if (answer.offsetTop > asking.offsetTop) answer.scrollIntoView();
  }

  const tabs = [...QUESTIONS].map(([each, { title }]) =>
    h(
      "a",
      { class: "button", href: linkTo(`explore/${each}`), "aria-current": each === name && "page" },
      title,
    ),
  );
  const policies = [
    ["bidder", "Everyone bids as"],
    ["player", "and plays as"],
  ].map(([kind, label]) => {
    const names = offered[`${kind}s`].map((/** @type {string} */ each) => [each]);
    return choice(label, [["", "the table does"], ...names], query[kind] ?? "", { name: kind });
  });
  const allFour = name === "compare";
  const people = tablePicker(
    allFour ? "All four are" : "The others are",
    query.table ?? (allFour ? "strong" : "club"),
    {},
    offered.players.filter((/** @type {string} */ each) => /\.toml$/i.test(each)),
  );
  const outright = h(
    "details",
    { open: Boolean(query.bidder || query.player) },
    h("summary", {}, "Name the policies, or a seed"),
    row(policies, field("Seed", { name: "seed", size: 10, value: query.seed })),
  );
  const asking = form(
    run,
    fields?.(query),
    row(people),
    outright,
    row(h("button", { class: "main" }, "Run it")),
  );
  refill(
    page,
    h("h1", {}, "Explore"),
    h("div", { class: "row tabs" }, tabs),
    h("div", { class: "columns trail" }, panel(title, quiet(about), asking), answer),
  );
  if (Object.keys(query).length > 0) asking.requestSubmit();
}
