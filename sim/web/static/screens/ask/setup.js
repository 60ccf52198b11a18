/** All of a question but its cards: the score, the table and the rules; typing it; its link. */

/** @import {Given} from "../../types.js" */

import { choice, field, form, h, quiet, refill, row } from "../../dom.js";
import { note, noted } from "../../kept.js";
import { tablePicker } from "../../people.js";
import { popUp } from "../../popup.js";
import { numberIn, rulesPicker } from "../../rules.js";
import { sharer } from "../../sharing.js";

const TYPED = [
  ["hand", "Hand", "Jh Jd Ah 9c 10s"],
  ["up", "Upcard", "9h"],
  ["bids", "Bids from seat 1", "pass pass order"],
  ["discard", "Your discard, if you picked up", ""],
  ["played", "Cards played, in order", "Ac 9c Kc"],
];
const [USUAL_TARGET, MOST_A_HAND] = [10, 4];

/** @param {number} count @param {string} [more] */
const numbers = (count, more) =>
  [...new Set([...Array(count).keys()].map(String).concat(more || []))].map((each) => [each]);

/** @param {Given} asked @param {(changes: Given) => unknown} change */
export function drawScore(asked, change) {
  const rules = asked.rules ?? "";
  const hands = Number(numberIn(rules, "hands"));
  const target = Number(numberIn(rules, "target")) || MOST_A_HAND * hands || USUAL_TARGET;
  const [us = "", them = ""] = (asked.score ?? "").split("-");
  /** @param {string} label @param {string} now @param {(value: string) => string} score */
  const side = (label, now, score) =>
    choice(label, [["", "None"], ...numbers(target, now)], now, (value) =>
      change({ score: value && score(value) }),
    );
  const left = [["", "Choose"], ...numbers(hands + 1, asked.hands_left).slice(1)];
  return row(
    side("Our score", us, (ours) => `${ours}-${them || 0}`),
    side("Their score", them, (theirs) => `${us || 0}-${theirs}`),
    hands > 0 &&
      choice("Hands left", left, asked.hands_left ?? "", (hands_left) => change({ hands_left })),
  );
}

/** @param {() => Given} asked @param {(changes: Given) => unknown} change */
export function showSetup(asked, change) {
  const score = h("div");
  const drawStakes = () => refill(score, drawScore(asked(), changed));

  /** @param {Given} changes */
  function changed(changes) {
    change(changes);
    drawStakes();
  }

  drawStakes();
  const typing = h(
    "details",
    { open: Boolean(noted("ask").typing) },
    h("summary", {}, "Type or paste it instead"),
  );
  const sharing = h("details", {}, h("summary", {}, "A link to this question"), h("div"));
  sharing.addEventListener("toggle", () =>
    refill(sharing.children[1], sharer("The link", location.hash)),
  );
  const dialog = popUp(
    "Score, table and rules",
    score,
    quiet("With a score, options are ranked by the chance of winning the game."),
    row(
      tablePicker("The others are", asked().table ?? "club", (table) =>
        changed({ table, bidder: "", player: "" }),
      ),
    ),
    rulesPicker("House rules", asked().rules ?? "", (rules) => changed({ rules })),
    typing,
    sharing,
  );
  const fields = TYPED.map(([name, label, placeholder]) => {
    const value = noted("ask").typing?.[name] ?? asked()[name];
    return field(label, { name, placeholder, value }, (text) =>
      note("ask", { typing: { ...noted("ask").typing, [name]: text } }),
    );
  });

  /** @param {Given} given */
  function read(given) {
    note("ask", { typing: undefined });
    dialog.close();
    change(Object.fromEntries(TYPED.map(([name]) => [name, given[name] ?? ""])));
  }

  typing.append(form(read, row(fields, h("button", { class: "main" }, "Read it"))));
}
