/** A table. The server holds the game, and this shows what it says of it. */

/** @import {Room, Visit} from "../../types.js" */

import { remember, revisit } from "../../address.js";
import { call, Refusal } from "../../api.js";
import { button, h, refill, row } from "../../dom.js";
import { keep, kept } from "../../kept.js";
import { popUp } from "../../popup.js";
import { keepSeat } from "../play.js";
import { gameFor } from "./game.js";
import { lobbyFor } from "./lobby.js";
import { loseSeat, Seat, stayAwake } from "./seat.js";

/** @param {string} id @param {string | undefined} secret @param {AbortSignal} signal @returns {Promise<Room | undefined>} nothing, if the secret opens no seat */
function look(id, secret, signal) {
  return call(`tables/${id}`, undefined, { secret, signal }).catch((error) => {
    if (!(secret && error instanceof Refusal && error.status === 403)) throw error;
  });
}

/** @param {HTMLElement} page @param {Visit} visit */
export async function tableScreen(page, { path: [id], query, signal }) {
  const linked = query.seat ? await look(id, query.seat, signal) : undefined;
  const { secret } = kept("seats")[id] ?? {};
  const room = await look(id, secret, signal);
  remember(`table/${id}`, {});
  if (linked && linked.chair !== null && linked.chair !== room?.chair) {
    const take = () => {
      keepSeat({ id, secret: query.seat });
      revisit();
    };
    if (!room || room.chair === null) return take();
    const [own, other] = [room.chair, linked.chair].map((chair) => room.chairs[chair].name);
    popUp(
      "Change seats?",
      h("p", {}, `This browser has ${own}'s seat, and the link is to ${other}'s.`),
      row(button(`Be ${other} here`, take)),
    );
  }
  if (!room || (query.seat && !linked && !secret)) return loseSeat(id, false);

  const seat = new Seat(room, signal);
  const kindOf = (/** @type {Room} */ { chair, hands }) =>
    chair === null ? "outside" : hands ? "game" : "lobby";
  /** @type {{element: HTMLElement, draw: (before: Room) => void} | undefined} */
  let shown;

  /** @param {Room} before */
  function draw(before) {
    if (!shown || kindOf(before) !== kindOf(seat.room)) {
      shown = (kindOf(seat.room) === "game" ? gameFor : lobbyFor)(seat);
      refill(page, shown.element);
      if (kindOf(seat.room) === "lobby")
        keep("seats", { [id]: { ...kept("seats")[id], standing: "Not dealt yet" } });
    }
    shown.draw(before);
  }

  seat.listeners.add(draw);
  draw(room);
  stayAwake(signal);
  seat.watch();
}
