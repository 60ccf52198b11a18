/** All that is not play: the chairs, the links, the choices, and keeping or deleting the game. */

/** @import {Seat} from "./seat.js" */

import { linkTo } from "../../address.js";
import { button, download, h, link, quiet, refill, row, savedTick } from "../../dom.js";
import { keep, kept } from "../../kept.js";
import { popUp, tellOf } from "../../popup.js";
import { rulesTold } from "../../rules.js";
import { sharer } from "../../sharing.js";
import { oneAtATime } from "../../taps.js";
import { OPPONENTS } from "../play.js";
import { drawChairs } from "./chairs.js";

/** @param {string} summary @param {() => (Node | false)[]} opened */
function folded(summary, opened) {
  const inside = h("div");
  return h(
    "details",
    { toggle: () => inside.firstChild ?? refill(inside, opened()) },
    h("summary", {}, summary),
    inside,
  );
}

/** @param {Seat} seat */
function askToDelete(seat) {
  const { id, friends } = seat.room;
  async function remove() {
    await seat.wish({ deletes: true });
    if (!seat.own.deletes) return;
    dialog.close();
    if (seat.room.chairs.some((each) => each.person && !each.deletes)) return;
    keep("seats", { [id]: undefined });
    location.hash = linkTo("play");
  }
  const asked = `It cannot be brought back.${friends ? " It goes once everyone with a seat has asked." : ""}`;
  const dialog = popUp(
    "Delete this game?",
    h("p", {}, asked),
    row(button("Yes, delete it", remove)),
  );
}

/** @param {Seat} seat */
export function showMenu(seat) {
  const [changing, { id, friends, rules, opponents }] = [h("div"), seat.room];
  const save = oneAtATime(() =>
    seat.ask("record").then(
      (record) => download("game.egn", JSON.stringify(record)),
      (error) => tellOf(seat.trouble, error),
    ),
  );
  /** @param {string} label @param {"agrees" | "left" | "deletes"} name */
  const wish = (label, name) =>
    savedTick(
      label,
      () => seat.own[name],
      (on) => seat.wish({ [name]: on }),
    );

  function draw() {
    const against = seat.room.chairs
      .filter((each) => each.present && !each.agrees)
      .map((each) => each.name);
    refill(
      changing,
      friends && [
        ...drawChairs(seat),
        wish("Allow hints and undo", "agrees"),
        quiet(
          seat.room.aids
            ? "Hints and undo are on."
            : `Hints and undo wait for ${new Intl.ListFormat("en-GB").format(against) || "everyone"} to agree.`,
        ),
        wish("Let the computer play for me", "left"),
      ],
      seat.own.deletes && wish("Delete the game once all have asked", "deletes"),
    );
  }

  const dialog = popUp(
    "This table",
    friends && folded("Invite a friend", () => [sharer("The invitation", linkTo(`table/${id}`))]),
    changing,
    savedTick(
      "Show moves quickly",
      () => Boolean(kept("choices").quick),
      async (quick) => keep("choices", { quick }),
    ),
    folded("Move my seat to another browser", () => [
      quiet("This private link opens your seat and your cards anywhere. Keep it to yourself."),
      sharer("Your private link", linkTo(`table/${id}`, { seat: seat.secret ?? "" })),
    ]),
    quiet(`${rulesTold(rules)}. The computer's play: ${OPPONENTS[opponents][0].toLowerCase()}.`),
    row(
      button("Download the record", save),
      button("Delete the game", () => askToDelete(seat)),
      link("All my tables", linkTo("play")),
    ),
  );
  seat.listeners.add(draw);
  dialog.addEventListener("close", () => seat.listeners.delete(draw));
  draw();
}
