/** Ask: a position on the card table, and the advice on it. The address holds all that was entered. */

/** @import {Answer, Built, Given, Visit} from "../../types.js" */

import { remember } from "../../address.js";
import { drawAdvice, drawVerdict, showFigures } from "../../advice.js";
import { answers, call, latestOf } from "../../api.js";
import { drawPack } from "../../cards.js";
import { button, fault, h, quiet, refill, row } from "../../dom.js";
import { Felt, stage } from "../../felt.js";
import { note, noted } from "../../kept.js";
import { isWorthShowing } from "../../running.js";
import { answered } from "../../taps.js";
import { drawHandPicker, drawSeats, isDealt, jokerFor } from "./hand.js";
import { drawMoves } from "./moves.js";
import { showSetup } from "./setup.js";

const POSITION = [
  "hand",
  "up",
  "seat",
  "round",
  "bids",
  "discard",
  "played",
  "score",
  "hands_left",
  "rules",
  "at",
];
const SEATING = ["rules", "table", "bidder", "player", "seed", "against"];
const NO_CARDS = { hand: "", up: "", bids: "", discard: "", played: "" };
const EXAMPLE = { ...NO_CARDS, hand: "Jh Qh Ac 9c Ts", up: "9h" };
const [MOST_UNDONE, TAKEN] = [50, 3];

/** @param {Given} given @param {string[]} [names] */
const filled = (given, names) =>
  Object.fromEntries(
    Object.entries(given).filter(([name, value]) => value && (names?.includes(name) ?? true)),
  );

/** @param {HTMLElement} page @param {Visit} visit */
export function askScreen(page, { query, signal }) {
  const [felt, latest] = [new Felt(play), latestOf(signal)];
  const [side, pack] = [h("div"), h("div")];
  const list = h("div", { class: "moves", role: "group", "aria-label": "The moves" });
  const picker = h("section", { class: "felt picker", "aria-label": "Your cards" });
  const shown = h("div", { class: "either" });
  /** @type {Given} */
  let asked = { seat: "1", ...query };
  /** What the server made of it, once it has answered. @type {Built | undefined} */
  let built;
  /** @type {Answer | undefined} */
  let advice;
  let picking = false;
  /** @type {Given[]} */
  let earlier = noted("ask").address === location.hash ? noted("ask").earlier : [];

  /** @param {Given} changes */
  function change(changes) {
    const changed = Object.entries(changes).some(([name, value]) => value !== (asked[name] ?? ""));
    if (changed) earlier = [...earlier.slice(-MOST_UNDONE), asked];
    picking &&= !(changes.hand || changes.up);
    ask({ ...asked, at: "", against: "", ...changes });
  }

  function undo() {
    const before = earlier.at(-1) ?? (built?.back && { ...asked, at: "", ...built.back });
    earlier = earlier.slice(0, -1);
    picking = false;
    if (before) ask(before);
  }

  function pickCards() {
    picking = !picking;
    ask(asked);
  }

  /** @param {string} move */
  function play(move) {
    const sorted = (/** @type {string} */ name) => name.split(" ").sort().join();
    const [, step] =
      Object.entries(built?.steps ?? {}).find(([name]) => sorted(name) === sorted(move)) ?? [];
    if (step?.bids.includes("{taken}")) return pickTaken(step, []);
    return step && change(step);
  }

  /** After going under. @param {Given} step @param {string[]} taken */
  function pickTaken(step, taken) {
    if (taken.length === TAKEN)
      return change({ ...step, bids: step.bids.replace("{taken}", taken.join(" ")) });
    const toggle = (/** @type {string} */ card) =>
      pickTaken(
        step,
        taken.includes(card) ? taken.filter((each) => each !== card) : [...taken, card],
      );
    const state = (/** @type {string} */ card) => ({
      disabled: !built?.felt.takeable?.includes(card),
      "aria-pressed": `${taken.includes(card)}`,
    });
    latest();
    refill(felt.note);
    felt.say("Now tap the three cards that you took.");
    refill(pack, drawPack(toggle, state, jokerFor(asked)));
  }

  function drawTools() {
    const cards = isDealt(asked)
      ? button(picking ? "Back to the table" : "Cards", pickCards, { "data-key": "cards" })
      : button("Example", () => change(EXAMPLE));
    const last = shown.contains(picker)
      ? button("Clear", () => change(NO_CARDS), { disabled: !(asked.hand || asked.up) })
      : button("Figures", () => advice && showFigures(advice), {
          disabled: !advice,
          class: "narrow",
        });
    const setup = button("Set-up", () => showSetup(() => asked, change));
    refill(
      felt.tools,
      button("Undo", undo, { disabled: !(earlier.length || built?.back) }),
      cards,
      setup,
      last,
    );
  }

  /** @param {Node | null} [trouble] */
  function drawPicker(trouble) {
    refill(
      picker,
      drawSeats(asked, change),
      h("h1", {}, "What should I do?"),
      trouble,
      drawHandPicker(asked, change),
      felt.tools,
    );
    if (!shown.contains(picker)) refill(shown, picker);
    refill(
      side,
      quiet(
        "Seat 1 is on the dealer's left, and bids first. Once the cards are in, the answer appears, and you can tap in the bids and the play.",
      ),
    );
    drawTools();
  }

  /** @param {Built} fresh */
  function drawTable(fresh) {
    const { pack: open = [] } = fresh.felt;
    felt.element.append(felt.tools);
    if (!shown.contains(felt.element)) refill(shown, felt.element);
    felt.title.textContent = asked.score ? `At ${asked.score}` : "Ask";
    felt.stand(fresh.felt, fresh.felt.events.length);
    drawMoves(
      list,
      fresh,
      (at) => built && ask({ ...asked, at, against: "" }),
      () => built?.back && change(built.back),
    );
    const forgotten = open.filter((card) => card[0] === "X");
    refill(
      pack,
      open.length > 0 &&
        drawPack(play, (card) => ({ disabled: !open.includes(card) }), [
          ...forgotten,
          ...jokerFor(asked),
        ]),
    );
    refill(
      felt.note,
      fresh.trouble && [
        fault(fresh.trouble),
        row(button("Change the score", () => showSetup(() => asked, change))),
      ],
    );
    refill(
      side,
      quiet(
        fresh.ask
          ? "Thinking."
          : "There is an answer whenever it is your turn. Tap any move in the list to go back to it, or to change it.",
      ),
    );
    drawTools();
  }

  /** @param {object} position @param {AbortSignal} signal */
  async function advise(position, signal) {
    refill(felt.note, quiet("Thinking."));
    for await (const found of answers(
      "advise",
      { seed: 1, ...position, ...filled(asked, SEATING) },
      signal,
    )) {
      if (!(found.named && isWorthShowing(found))) continue;
      advice = found;
      const verdict = h(
        "div",
        { class: "verdict", "aria-busy": `${!found.finished}` },
        drawVerdict(found),
      );
      refill(felt.note, verdict);
      refill(side, drawAdvice(found));
      drawTools();
    }
  }

  function noteAsked() {
    remember("ask", asked);
    note("ask", { address: location.hash, earlier });
  }

  /** @param {Given} given */
  async function ask(given) {
    const signal = latest();
    [asked, built, advice] = [filled(given), undefined, undefined];
    noteAsked();
    refill(felt.above, drawSeats(asked, change));
    if (picking || !isDealt(asked) || shown.contains(picker) || !shown.firstChild) drawPicker();
    if (picking || !isDealt(asked)) return;
    try {
      built = /** @type {Built} */ (await call("position", filled(asked, POSITION), { signal }));
      asked = filled({ ...asked, round: "", ...built.draft });
      noteAsked();
      drawTable(built);
      answered();
      if (built.ask) await advise(built.ask, signal);
    } catch (error) {
      if (signal.aborted) return;
      const trouble = h(
        "div",
        { class: "note" },
        fault(error),
        row(button("Try again", () => ask(asked))),
      );
      if (built) refill(felt.note, [...trouble.children]);
      else drawPicker(trouble);
    }
  }

  felt.idleTap = pickCards;
  felt.more.append(pack);
  felt.note.before(list);
  refill(page, stage(shown, side));
  ask(asked);
}
