/** A game in play, as one seat sees it. */

/** @import {Answer, Room} from "../../types.js" */
/** @import {Seat} from "./seat.js" */

import { linkTo } from "../../address.js";
import { drawAdvice, drawVerdict, showFigures } from "../../advice.js";
import { latestOf } from "../../api.js";
import { button, catchFocus, fault, h, link, quiet, refill } from "../../dom.js";
import { Felt, stage } from "../../felt.js";
import { keep, kept } from "../../kept.js";
import { oursFirst } from "../../moment.js";
import { rulesTold } from "../../rules.js";
import { oneAtATime } from "../../taps.js";
import { keepSeat } from "../play.js";
import { drawNotices, tallyTold } from "./chairs.js";
import { waitingTold } from "./lobby.js";
import { showMenu } from "./menu.js";

/** @param {Seat} seat @returns {{element: HTMLElement, draw: (before: Room) => void}} */
export function gameFor(seat) {
  const [felt, latest] = [
    new Felt((move) => seat.step("moves", { move }), drawRest),
    latestOf(seat.signal),
  ];
  const [notices, hint, ending, side] = [h("div"), h("div"), h("div"), h("div")];
  /** It waits for the hand's last card to be shown. */
  let { score } = seat.room;
  /** @type {Answer | undefined} */
  let advice;

  const askForHint = oneAtATime(async () => {
    refill(hint, quiet("Thinking."));
    try {
      advice = /** @type {Answer} */ (await seat.ask("hint", {}, latest()));
      refill(hint, h("div", { class: "verdict" }, drawVerdict(advice)));
      drawRest();
    } catch (error) {
      refill(hint, fault(error));
    }
  });

  async function playAgain() {
    await seat.act("again", {}, "POST");
    if (seat.room.next) location.hash = linkTo(`table/${seat.room.next}`);
  }

  /** @param {number} us @param {number} them */
  function drawEnding(us, them) {
    const { room } = seat;
    if (!room.over) {
      const next = button("Next hand", () => seat.step("deal"), { class: "main" });
      return seat.own.ready
        ? refill(ending, h("p", {}, waitingTold(seat)))
        : refill(felt.more, next);
    }
    const result = `${us > them ? "You win" : us < them ? "You lose" : "A tie"}, ${us}-${them}. `;
    const waiting = room.friends && room.next && " Another game is ready for you.";
    refill(ending, h("p", {}, h("b", {}, result), room.games > 1 && tallyTold(seat), waiting));
    refill(
      felt.more,
      button("Play again", playAgain, { class: "main" }),
      link("Review the game", linkTo("review", { table: room.id })),
    );
  }

  function drawRest() {
    const { room } = seat;
    const settled = !room.felt || felt.caughtUp;
    if (settled) score = room.score;
    const [us, them] = oursFirst(score, room.chair ?? 0);
    felt.title.textContent = `Us ${us}, them ${them}`;
    keep("seats", {
      [room.id]: {
        ...kept("seats")[room.id],
        standing: `${room.over ? "Over: " : ""}us ${us}, them ${them}`,
      },
    });
    refill(notices, drawNotices(seat));
    refill(ending, !room.felt && h("p", {}, "You are dealt in from the next hand."));
    refill(felt.more);
    if (settled && room.felt?.result) drawEnding(us, them);
    catchFocus(felt.more.querySelector(".main"));
    const figures = button("Figures", () => advice && showFigures(advice), { "data-key": "Hint" });
    refill(
      felt.tools,
      room.aids &&
        (advice
          ? figures
          : button("Hint", askForHint, { disabled: !(settled && room.felt?.question) })),
      room.aids && button("Undo", () => seat.step("undo"), { disabled: !room.can_undo }),
      button("Last trick", () => felt.lookBack(), {
        "aria-pressed": `${felt.looksBack}`,
        disabled: !felt.lastTrick,
      }),
      button("Table", () => showMenu(seat)),
    );
    const said = (felt.deal?.events ?? [])
      .slice(0, felt.shown)
      .filter((move) => move.kind !== "card");
    const lines = said.map(({ words }) => h("p", {}, words));
    refill(
      side,
      advice
        ? drawAdvice(advice)
        : [h("h2", {}, `Hand ${room.hands}`), quiet(`${rulesTold(room.rules)}.`), ...lines],
    );
  }

  /** @param {Room} before */
  function draw(before) {
    const { room, secret } = seat;
    if (room.step !== before.step) {
      latest();
      refill(hint);
      advice = undefined;
    }
    if (room.next && secret) keepSeat({ id: room.next, secret });
    if (room.felt) felt.follow(room.felt, `${room.hands}`, room.hands > before.hands);
    drawRest();
  }

  refill(felt.note, seat.trouble, notices, hint, ending);
  return { element: stage(felt.element, side), draw };
}
