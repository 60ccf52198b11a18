/** A table in play. The server holds the game, and this shows what it says of it. */

/** @import {Room, Visit} from "../types.js" */

import { linkTo } from "../address.js";
import { drawHint } from "../advice.js";
import { call, latestOf, pause, Refusal } from "../api.js";
import { chip } from "../cards.js";
import { button, catchFocus, download, fault, h, panel, quiet, refill, row, tick } from "../dom.js";
import { Felt } from "../felt.js";
import { keep, kept } from "../kept.js";
import { drawChairs } from "./chairs.js";

const RETRY = 1000;

/** @param {HTMLElement} page @param {Visit} visit */
export async function tableScreen(page, { path: [id], signal }) {
  const [title, cloth, next, aids, trick, chairs] = [
    h("h1"),
    h("div"),
    h("div"),
    h("div"),
    h("div"),
    panel(""),
  ];
  const [told, hint] = [h("div"), h("div", { role: "status" })];
  const [felt, latest] = [
    new Felt((move) => act("moves", { step: room.step, move }), drawSide),
    latestOf(signal),
  ];
  const secret = () => kept("seats")[id]?.secret;
  /** @type {Room} */
  let room = await call(`tables/${id}`, undefined, { secret: secret(), signal });
  let { score } = room;
  let [acting, trickShown] = [false, false];

  /** @param {string} route @param {object} body @param {string} method */
  async function act(route, body, method = "POST") {
    if (acting) return;
    acting = true;
    try {
      take(await call(`tables/${id}/${route}`, body, { secret: secret(), method, signal }));
      refill(told);
    } catch (error) {
      refill(told, fault(error));
    }
    acting = false;
  }

  async function askForHint() {
    refill(hint, quiet("Thinking."));
    try {
      refill(
        hint,
        drawHint(await call(`tables/${id}/hint`, {}, { secret: secret(), signal: latest() })),
      );
    } catch (error) {
      refill(hint, fault(error));
    }
  }

  async function save() {
    try {
      download(
        "game.egn",
        JSON.stringify(await call(`tables/${id}/record`, undefined, { secret: secret() })),
      );
    } catch (error) {
      refill(told, fault(error));
    }
  }

  async function remove() {
    const question = "Delete this game for good? With friends, it goes once all of you have asked.";
    if (!confirm(question)) return;
    await act("seat", { deletes: true }, "PATCH");
    if (!room.chairs[room.chair ?? 0].deletes) return;
    const waiting = room.chairs.filter((each) => each.person && !each.deletes);
    if (waiting.length > 0)
      return refill(told, quiet(`It is kept until ${waiting[0].name} asks to delete it too.`));
    keep("seats", { [id]: undefined });
    location.hash = linkTo("play");
  }

  /** @param {number} chair @param {string} standing */
  function drawEnding(chair, standing) {
    if (room.over) {
      const lead = (score[0] - score[1]) * (chair % 2 ? -1 : 1);
      const review = h(
        "a",
        { class: "button main", href: linkTo("review", { table: id }) },
        "Review the game",
      );
      const again = h("a", { class: "button", href: linkTo("play") }, "Play again");
      return [
        h(
          "p",
          { class: "finding" },
          `${lead > 0 ? "You win" : lead < 0 ? "You lose" : "A tie"}: ${standing}.`,
        ),
        row(review, again),
      ];
    }
    const waiting = room.chairs
      .filter((each) => each.present && !each.ready)
      .map((each) => each.name);
    if (room.chairs[chair].ready) return h("p", {}, `Waiting for ${waiting.join(" and ")}.`);
    return row(
      button(room.hands ? "Next hand" : "Deal", () => act("deal", { step: room.step }), {
        class: "main",
      }),
    );
  }

  function drawSide() {
    const { chair } = room;
    const settled = !room.felt || felt.caughtUp;
    if (settled) score = room.score;
    const [us, them] = (chair ?? 0) % 2 ? score.toReversed() : score;
    const standing = `us ${us}, them ${them}`;
    title.textContent =
      chair === null || !room.hands ? "A table for friends" : `Us ${us}, them ${them}`;
    if (chair === null) return;
    const between = settled && (!room.hands || room.felt?.result);
    refill(
      next,
      between && drawEnding(chair, standing),
      room.hands > 0 && !room.felt && h("p", {}, "You are dealt in from the next hand."),
    );
    catchFocus(next.querySelector(".main"));
    keep("seats", {
      [id]: { ...kept("seats")[id], standing: room.over ? `Over: ${standing}` : standing },
    });
    const toggleTrick = () => {
      trickShown = !trickShown;
      drawSide();
    };
    refill(
      aids,
      room.felt &&
        row(
          room.aids && button("Hint", askForHint, { disabled: !(settled && room.felt.question) }),
          room.aids &&
            button("Undo", () => act("undo", { step: room.step }), { disabled: !room.can_undo }),
          button("Last trick", toggleTrick, { "aria-expanded": `${trickShown}` }),
        ),
    );
    const last = felt.lastTrick.map(({ seat, card }) => [
      `${felt.deal?.names[seat - 1]} `,
      chip(card ?? ""),
      " ",
    ]);
    const taker = felt.deal?.names[(felt.lastTrick.at(-1)?.taker ?? 0) - 1];
    refill(
      trick,
      trickShown &&
        h("p", {}, taker ? last : "No trick is over yet.", taker && `${taker} took it.`),
    );
  }

  /** @param {Room} fresh */
  function take(fresh) {
    const [version, before] = [fresh, room].map(({ tag }) => Number.parseInt(tag, 10));
    if (version < before) return;
    if (fresh.step !== room.step) {
      latest();
      refill(hint);
    }
    const dealt = fresh.hands > room.hands;
    const changed =
      JSON.stringify([fresh.chairs, fresh.chair, fresh.over]) !== chairs.dataset.shown;
    room = fresh;
    if (changed) {
      chairs.dataset.shown = JSON.stringify([room.chairs, room.chair, room.over]);
      refill(
        chairs,
        drawChairs(
          room,
          (wishes) => act("seat", wishes, "PATCH"),
          () => dispatchEvent(new Event("hashchange")),
        ),
      );
    }
    if (!room.felt) return drawSide();
    if (!felt.element.isConnected) refill(cloth, felt.element);
    cloth.parentElement?.classList.add("columns", "lead");
    felt.follow(room.felt, `${room.hands}`, dealt);
  }

  const quick = (/** @type {Event} */ event) =>
    keep("choices", { quick: /** @type {HTMLInputElement} */ (event.target).checked });
  const settings = [
    quiet(
      `A game ${room.length.startsWith("to") ? "" : "of "}${room.length}; rules ${room.rules}; the computer plays as ${room.opponents}.`,
    ),
    tick("Show moves quickly", { checked: Boolean(kept("choices").quick), change: quick }),
    room.chair !== null && row(button("Download as EGN", save), button("Delete the game", remove)),
  ];
  const side = h(
    "div",
    {},
    panel("", told, next, aids, trick, hint, settings),
    room.friends && chairs,
  );
  refill(page, title, h("div", {}, cloth, side));
  take(room);
  for (let lost = false; !signal.aborted; ) {
    try {
      take(
        await call(`tables/${id}?after=${lost ? "" : room.tag}`, undefined, {
          secret: secret(),
          signal,
        }),
      );
      if (lost) refill(told);
      lost = false;
    } catch (error) {
      if (error instanceof Refusal && [403, 404, 410].includes(error.status)) throw error;
      const cause =
        error instanceof Refusal && error.status ? error.message : "The connection is lost.";
      const trouble = `${cause} Your seat is safe, and this page is trying again.`;
      if (told.textContent !== trouble) refill(told, fault(new Error(trouble)));
      lost = true;
      await pause(RETRY);
    }
  }
}
