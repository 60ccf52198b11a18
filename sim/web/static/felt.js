/** The card table, which fills one screen. Moves that arrive together are shown one after another. */

/** @import {Choice, Deal, Move} from "./types.js" */
/** @typedef {ReturnType<typeof momentOf>} Moment */

import { chip, drawCard, SUITS, SYMBOLS } from "./cards.js";
import { button, catchFocus, h, refill, unseen } from "./dom.js";
import { kept } from "./kept.js";
import { momentOf } from "./moment.js";

const PLACES = ["near", "left", "across", "right"];
const PAUSE = { move: 650, trick: 1200 };
const HURRIED = 0.15;
const GOING_UNDER = 3;
/** @type {Record<string, string>} */
const PROMPTS = {
  card: "Your card.",
  discard: "Tap a card to discard it.",
  give: "Tap a card to give to partner.",
  bid: "Your bid.",
  swap: "To go under, tap three cards.",
};

/** @param {Deal} deal @param {number} seat */
const placeOf = (deal, seat) => PLACES[(seat - deal.you + 4) % 4];
/** @param {string} words */
const caption = (words) => h("span", { class: "caption" }, words);

/** @param {Deal} deal @param {Moment} now */
function drawFacts(deal, now) {
  const ours = now.taken(deal.you) + now.taken(((deal.you + 1) % 4) + 1);
  const theirs = [1, 2, 3, 4].reduce((sum, seat) => sum + now.taken(seat), 0) - ours;
  const fate = now.turnedDown ? " down" : now.pickedUp ? " taken" : " up";
  const trump =
    now.call?.trump === "n"
      ? "No-trump"
      : now.call && [
          h(
            "span",
            { class: "suit", role: "img", "aria-label": SUITS[now.call.trump] },
            SYMBOLS[now.call.trump],
          ),
          " trump",
        ];
  return [
    h("span", { class: "upcard" }, chip(deal.up), fate),
    h("span", {}, trump ?? `Round ${now.turnedDown ? "two" : "one"}`),
    now.call && h("span", {}, `Tricks ${ours}-${theirs}`),
  ];
}

/** @param {Choice} choice @param {() => unknown} click */
function drawChoice({ label, suit, move }, click) {
  if (!suit) return button(label, click, { class: "choice", "data-key": move });
  const symbol = h("span", { class: `symbol ${"dh".includes(suit) ? "red" : ""}` }, SYMBOLS[suit]);
  const alone = move.endsWith("alone");
  const called = alone ? [symbol, " alone"] : ["Call ", symbol];
  const shown = suit === "n" ? h("small", {}, alone ? "No-trump alone" : "No-trump") : called;
  return h(
    "button",
    { type: "button", class: "choice", "aria-label": label, "data-key": move, click },
    shown,
  );
}

export class Felt {
  title = h("h1");
  /** For a screen's own parts, from the top down. */
  above = h("div");
  note = h("div", { class: "note", role: "status", tabindex: -1 });
  more = h("div", { class: "more" });
  tools = h("div", { class: "tools" });
  #facts = h("div", { class: "facts" });
  #around = h("div", { class: "around" });
  #words = h("p", { class: "words", "aria-live": "polite" });
  #choices = h("div", { class: "choices" });
  #hand = h("div", { class: "hand", role: "group", "aria-label": "Your hand" });
  element = h(
    "section",
    { class: "felt", "aria-label": "The table" },
    this.above,
    h("div", { class: "strip" }, this.title, this.#facts),
    h("div", { class: "cloth" }, this.#around),
    this.#words,
    this.note,
    this.#choices,
    this.more,
    this.#hand,
    this.tools,
  );
  /** @type {Deal | null} */
  deal = null;
  shown = 0;
  /** Whether the trick before is on the table, in place of this one. */
  looksBack = false;
  /** For a tap on the hand when no card is due. */
  idleTap = () => this.say("No card is due from you yet.");
  #name = "";
  #timer = 0;
  #laid = 0;
  /** The cards that are chosen to go under. @type {Set<string>} */
  #picked = new Set();

  /**
   * @param {((move: string) => unknown) | null} play is null for a deal that is only watched
   * @param {() => unknown} drawn is told of each move shown
   */
  constructor(play, drawn = () => {}) {
    this.play = play;
    this.drawn = drawn;
  }

  get caughtUp() {
    return this.shown === this.deal?.events.length;
  }

  /**
   * @param {Deal} deal
   * @param {string} name tells it from the deal before
   * @param {boolean} fromStart whether a new deal's moves are shown one by one
   */
  follow(deal, name, fromStart = false) {
    const fresh = name !== this.#name;
    const waiting = !fresh && !this.caughtUp;
    this.deal = deal;
    this.#name = name;
    if (waiting && this.shown < deal.events.length) return;
    const start = fresh ? (fromStart ? 0 : deal.events.length) : this.shown + 1;
    this.#advance(Math.min(start, deal.events.length));
  }

  /** @param {Deal} deal @param {number} count */
  stand(deal, count) {
    this.looksBack &&= count === this.shown;
    if (deal.question !== "swap") this.#picked.clear();
    this.deal = deal;
    this.shown = count;
    this.#draw(deal);
  }

  /** @param {string} words */
  say(words) {
    if (this.#words.textContent !== words) this.#words.textContent = words;
  }

  lookBack() {
    this.looksBack = !this.looksBack;
    if (this.deal) this.#draw(this.deal);
  }

  /** The latest trick that is over. @returns {Move[] | undefined} */
  get lastTrick() {
    const tricks = this.deal ? momentOf(this.deal, this.shown).tricks : [];
    return tricks.findLast((trick) => trick.at(-1)?.taker);
  }

  /** @param {number} count */
  #advance(count) {
    clearTimeout(this.#timer);
    if (!this.deal) return;
    this.stand(this.deal, document.hidden ? this.deal.events.length : count);
    if (this.caughtUp || !this.element.isConnected) return;
    const wait = this.deal.events[count - 1]?.taker ? PAUSE.trick : PAUSE.move;
    this.#timer = setTimeout(
      () => this.#advance(count + 1),
      wait * (kept("choices").quick ? HURRIED : 1),
    );
  }

  /** @param {Deal} deal */
  #draw(deal) {
    const now = momentOf(deal, this.shown);
    const seats = [1, 2, 3, 4].map((seat) => this.#seat(deal, now, seat));
    refill(this.#around, seats, h("div", { class: "middle" }, this.#middle(deal, now)));
    this.#laid = this.shown;
    refill(this.#facts, drawFacts(deal, now));
    this.say(this.#told(deal, now));
    this.#offer(deal);
    this.drawn();
  }

  /** @param {Deal} deal @param {Moment} now */
  #told(deal, now) {
    const taker = this.looksBack && this.lastTrick?.at(-1)?.taker;
    if (taker) return `The last trick. ${deal.names[taker - 1]} took it.`;
    if (!this.caughtUp) return now.last?.words ?? "";
    const own = deal.question && (PROMPTS[deal.question] ?? "Your choice.");
    const theirs =
      deal.turn && deal.turn !== deal.you && `Waiting for ${deal.names[deal.turn - 1]}.`;
    return deal.result || [now.last?.words, deal.prompt || own || theirs].filter(Boolean).join(" ");
  }

  /** @param {Deal} deal @param {Moment} now @param {number} seat */
  #seat(deal, now, seat) {
    const turn = seat === (this.caughtUp ? deal.turn : deal.events[this.shown].seat);
    const over = this.caughtUp && deal.result;
    const [out, taken] = [now.call?.out.includes(seat), now.taken(seat)];
    const roles = [
      seat === 4 && "dealer",
      out && "sits out",
      taken && `${taken} trick${taken === 1 ? "" : "s"}`,
    ];
    const cards = now.held(seat).filter((card) => over || !now.played(seat).includes(card));
    const kinds = [
      placeOf(deal, seat),
      turn && "turn",
      out && "out",
      seat === now.call?.maker && "maker",
    ];
    return h(
      "div",
      { class: `seat ${kinds.filter(Boolean).join(" ")}` },
      h("b", {}, turn && "▸ ", deal.names[seat - 1]),
      now.said(seat) && h("span", { class: "said" }, now.said(seat)),
      h("span", {}, roles.filter(Boolean).join(" · ")),
      deal.hands && (over || !this.play) && h("span", { class: "shown" }, cards.map(chip)),
    );
  }

  /** @param {Deal} deal @param {Moment} now */
  #middle(deal, now) {
    const trick = (this.looksBack && this.lastTrick) || now.tricks.at(-1);
    if (!trick) {
      const up = deal.offers ? `for ${SUITS[deal.offers]}` : "upcard";
      const fate = now.turnedDown ? "turned down" : now.pickedUp ? "picked up" : up;
      return h(
        "div",
        { class: now.turnedDown ? "up down" : "up" },
        drawCard(deal.up),
        caption(fate),
      );
    }
    return trick.map((move) => {
      const won = trick.at(-1)?.taker === move.seat;
      const fresh = move === now.last && this.shown > this.#laid;
      const kind = `${placeOf(deal, move.seat)} ${won ? "won" : ""} ${fresh ? "fresh" : ""}`;
      const word = won ? "wins" : move === trick[0] && "led";
      return h("div", { class: kind }, drawCard(move.card ?? "Xx"), word && caption(word));
    });
  }

  /** @param {Deal} deal @param {string} card */
  #tap(deal, card) {
    if (deal.question !== "swap") return this.play?.(card);
    if (!this.#picked.delete(card)) this.#picked.add(card);
    const cards = [...this.#picked];
    if (cards.length === GOING_UNDER) this.#picked.clear();
    this.#offer(deal);
    return cards.length === GOING_UNDER && this.play?.(`under ${cards.join(" ")}`);
  }

  /** @param {Deal} deal */
  #offer(deal) {
    const choosing =
      this.caughtUp && ["card", "discard", "give", "swap"].includes(deal.question ?? "");
    const toCome = deal.events
      .slice(this.shown)
      .filter((move) => this.play && move.kind === "card" && move.seat === deal.you);
    const unplayed = toCome.map((move) => ({
      card: move.card ?? "",
      left: false,
      given: false,
      legal: false,
      why: null,
    }));
    const held = [...(deal.hand ?? []), ...unplayed].map(({ card, left, given, legal, why }) => {
      const playable = choosing && legal;
      const refuse = () =>
        choosing ? this.say(why ?? "That card may not go under.") : this.idleTap();
      return h(
        "button",
        {
          type: "button",
          class: `held ${playable ? "playable" : choosing ? "barred" : ""}`,
          "data-key": card,
          "aria-pressed": playable && deal.question === "swap" && `${this.#picked.has(card)}`,
          click: playable ? () => this.#tap(deal, card) : refuse,
        },
        drawCard(card),
        given
          ? h("span", { class: "tag" }, "given")
          : left && h("span", { class: "tag" }, unseen("left "), "bower"),
        choosing && !legal && unseen("may not be played"),
      );
    });
    refill(this.#hand, held);
    const choices = this.caughtUp ? (deal.choices ?? []) : [];
    this.#choices.classList.toggle(
      "suits",
      choices.some((choice) => choice.suit),
    );
    this.#choices.classList.toggle(
      "five",
      choices.some((choice) => choice.suit === "n"),
    );
    refill(
      this.#choices,
      choices.map((choice) => drawChoice(choice, () => this.play?.(choice.move))),
    );
    catchFocus(this.element.querySelector(".choice, .playable"));
  }
}

/** The table, with a panel beside it where the screen is wide. @param {Element} table @param {Element} side */
export function stage(table, side) {
  return h(
    "div",
    { class: "stage" },
    table,
    h("aside", { class: "panel", tabindex: 0, "aria-label": "More" }, side),
  );
}
