/** A table before its first deal, or as one with no seat sees it. */

/** @import {Seat} from "./seat.js" */

import { linkTo } from "../../address.js";
import { button, catchFocus, h, link, quiet, refill, row } from "../../dom.js";
import { note, noted } from "../../kept.js";
import { rulesTold } from "../../rules.js";
import { sharer } from "../../sharing.js";
import { nameField } from "../play.js";
import { drawChairs, drawNotices, tallyTold } from "./chairs.js";
import { showMenu } from "./menu.js";

/** @param {Seat} seat */
export function waitingTold({ room }) {
  const names = room.waiting.map((chair) => room.chairs[chair].name);
  return `Waiting for ${new Intl.ListFormat("en-GB").format(names) || "the deal"}.`;
}

/** @param {Seat} seat @returns {{element: HTMLElement, draw: () => void}} */
export function lobbyFor(seat) {
  const { id, chair, games, friends, rules } = seat.room;
  const [chairs, notices, onward] = [
    h("div"),
    h("div", { role: "status" }),
    h("div", { class: "row even" }),
  ];
  const naming = nameField(chair === null ? undefined : seat.own.name);
  const input = /** @type {HTMLInputElement} */ (naming.querySelector("input"));
  const lost = noted("lost")[id];
  note("lost", { [id]: undefined });

  /** A name that was being typed is saved before the next thing is done. */
  let renamed = Promise.resolve();
  input.addEventListener("change", () => {
    if (seat.room.chair !== null) renamed = seat.wish({ name: input.value });
  });
  async function deal() {
    await renamed;
    if (input.value.trim() === seat.own.name) await seat.step("deal");
  }

  function draw() {
    const { room } = seat;
    refill(chairs, (friends || room.chair !== null) && drawChairs(seat));
    if (room.chair === null) {
      const { asking, hands, over, score } = room;
      const asked =
        asking &&
        `You have asked for ${room.chairs[asking.chair].name}'s seat. Tell the others the number ${asking.code}: all who have the table open must agree.`;
      const state = over
        ? "The game is over."
        : `The game stands at ${score.join("-")}. One who joins is dealt in from the next hand.`;
      const alone = "This table is for one person. If it is yours, open your private link to it.";
      refill(
        notices,
        (asked || lost) && h("p", { class: "verdict" }, asked || lost),
        friends ? hands > 0 && quiet(state) : h("p", {}, alone),
      );
      return refill(onward, !friends && link("Start a game", linkTo("play"), "main"));
    }
    refill(
      notices,
      drawNotices(seat),
      games > 0 && h("p", {}, tallyTold(seat), " To change partners, tap a chair."),
    );
    const main = seat.own.ready
      ? h("p", {}, waitingTold(seat))
      : button(games ? "Ready" : "Deal", deal, { class: "main" });
    refill(
      onward,
      main,
      button("Table", () => showMenu(seat)),
    );
    catchFocus(onward.querySelector(".main"));
  }

  const inviting = chair !== null && !games;
  const element = h(
    "div",
    { class: "page lobby" },
    h(
      "h1",
      {},
      inviting ? "Invite your friends" : chair === null ? "Join the table" : "Another game",
    ),
    inviting && sharer("The invitation", linkTo(`table/${id}`)),
    seat.trouble,
    notices,
    friends && !seat.room.over && row(naming),
    chairs,
    onward,
    quiet(`${rulesTold(rules)}.`),
  );
  return { element, draw };
}
