/** The card table. Moves that arrive together are shown one after another. */

/** @import {Deal, Move} from "./types.js" */

import { chip, drawCard, SUITS, SYMBOLS } from "./cards.js";
import { button, catchFocus, h, refill, row, unseen } from "./dom.js";
import { kept } from "./kept.js";
import { momentOf } from "./moment.js";

const PLACES = ["near", "left", "across", "right"];
const PAUSE = { move: 650, trick: 1200 };
const HURRIED = 0.15;
/** @type {Record<string, string>} */
const PROMPTS = { card: "Your card.", discard: "Discard one card.", bid: "Your bid." };

export class Felt {
  #state = h("div", { class: "state" });
  #around = h("div", { class: "around" });
  #hand = h("div", { class: "cards hand", role: "group", "aria-label": "Your hand" });
  #words = h("p", { class: "words", "aria-live": "polite" });
  #choices = row();
  element = h(
    "section",
    { class: "felt", "aria-label": "The table" },
    this.#state,
    this.#around,
    this.#words,
    this.#choices,
  );
  /** @type {Deal | null} */
  deal = null;
  shown = 0;
  #name = "";
  #timer = 0;
  #laid = 0;

  /**
   * @param {((move: string) => unknown) | null} play is null for a deal that is only watched
   * @param {() => unknown} drawn is told of each move shown
   */
  constructor(play, drawn = () => {}) {
    this.play = play;
    this.drawn = drawn;
    if (play) this.#around.after(this.#hand);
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
    this.deal = deal;
    this.shown = count;
    this.#draw(deal);
  }

  /** @param {string} words */
  say(words) {
    if (this.#words.textContent !== words) this.#words.textContent = words;
  }

  /** @param {number} count */
  #advance(count) {
    clearTimeout(this.#timer);
    if (!this.deal) return;
    this.stand(this.deal, count);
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
    const place = (/** @type {number} */ seat) => PLACES[(seat - deal.you + 4) % 4];
    const turn = this.caughtUp ? deal.turn : deal.events[this.shown].seat;
    const over = this.caughtUp && deal.result;
    const seats = [1, 2, 3, 4].map((seat) => {
      const out = now.call?.out.includes(seat);
      const played = now.played(seat);
      const open = deal.hands && (over || !this.play);
      const roles = [seat === 4 && "dealer", seat === now.call?.maker && "maker"].filter(Boolean);
      const taken = now.taken(seat);
      const doing = out
        ? "sits out"
        : now.tricks.length
          ? `${taken} trick${taken === 1 ? "" : "s"}`
          : now.said(seat);
      const backs = Array.from({ length: seat === deal.you ? 0 : 5 - played.length }, () => h("i"));
      const cards = now.held(seat).filter((card) => over || !played.includes(card));
      return h(
        "div",
        { class: `seat ${place(seat)} ${seat === turn ? "turn" : ""} ${out ? "out" : ""}` },
        h("b", {}, seat === turn && "▸ ", deal.names[seat - 1]),
        h("span", {}, [...roles, doing].filter(Boolean).join(" · ")),
        open
          ? h("span", {}, cards.map(chip))
          : backs.length > 0 && h("span", { class: "backs" }, backs),
      );
    });
    refill(this.#around, seats, h("div", { class: "middle" }, this.#middle(deal, now, place)));
    this.#laid = this.shown;
    const ours = now.taken(deal.you) + now.taken(((deal.you + 1) % 4) + 1);
    const theirs = [1, 2, 3, 4].reduce((sum, seat) => sum + now.taken(seat), 0) - ours;
    refill(
      this.#state,
      h(
        "span",
        {},
        now.call
          ? `Trump: ${SYMBOLS[now.call.trump]} ${SUITS[now.call.trump]}`
          : `Bidding, round ${now.turnedDown ? "two" : "one"}`,
      ),
      now.call && this.play && h("span", {}, `Tricks: us ${ours}, them ${theirs}`),
    );
    const prompt = this.caughtUp && deal.question && (PROMPTS[deal.question] ?? "Your choice.");
    this.say(over || [now.last?.words, prompt].filter(Boolean).join(" "));
    this.#offer(deal);
    this.drawn();
  }

  /** @param {Deal} deal @param {ReturnType<typeof momentOf>} now @param {(seat: number) => string} place */
  #middle(deal, now, place) {
    const caption = (/** @type {string} */ words) => h("span", { class: "caption" }, words);
    const trick = now.tricks.at(-1);
    if (!trick) {
      const fate = now.turnedDown ? "turned down" : now.pickedUp ? "picked up" : "upcard";
      return h("div", { class: now.turnedDown ? "down" : "" }, drawCard(deal.up), caption(fate));
    }
    return trick.map((move) => {
      const won = trick.at(-1)?.taker === move.seat;
      const fresh = move === now.last && this.shown > this.#laid;
      const kind = `${place(move.seat)} ${won ? "won" : ""} ${fresh ? "fresh" : ""}`;
      const word = won ? "wins" : move === trick[0] && "led";
      return h("div", { class: kind }, drawCard(move.card ?? "Xx"), word && caption(word));
    });
  }

  /** @param {Deal} deal */
  #offer(deal) {
    const choosing = this.caughtUp && ["card", "discard"].includes(deal.question ?? "");
    const toCome = deal.events
      .slice(this.shown)
      .filter((move) => move.kind === "card" && move.seat === deal.you);
    const unplayed = toCome.map((move) => ({
      card: move.card ?? "",
      left: false,
      legal: false,
      why: null,
    }));
    const held = [...(deal.hand ?? []), ...unplayed].map(({ card, left, legal, why }) => {
      const playable = choosing && legal;
      const click = () =>
        playable
          ? this.play?.(card)
          : this.say((choosing && why) || "No card is due from you yet.");
      return h(
        "button",
        {
          type: "button",
          class: `held ${playable ? "playable" : choosing ? "barred" : ""}`,
          "data-key": card,
          click,
        },
        drawCard(card),
        left && h("span", { class: "tag" }, unseen("left "), "bower"),
        choosing && !legal && unseen("may not be played"),
      );
    });
    refill(this.#hand, held);
    const choices = this.caughtUp ? (deal.choices ?? []) : [];
    refill(
      this.#choices,
      choices.map(({ move, label }) => button(label, () => this.play?.(move), { class: "choice" })),
    );
    catchFocus(this.element.querySelector(".playable, .choice"));
  }

  /** The latest trick that is over. @returns {Move[]} */
  get lastTrick() {
    const tricks = this.deal ? momentOf(this.deal, this.shown).tricks : [];
    return tricks.findLast((trick) => trick.at(-1)?.taker) ?? [];
  }
}
