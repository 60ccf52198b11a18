/** This page's line to one table: what it was last told, and how it acts. */

/** @import {Room} from "../../types.js" */

import { revisit } from "../../address.js";
import { call, callWithin, Refusal } from "../../api.js";
import { h } from "../../dom.js";
import { keep, kept, note } from "../../kept.js";
import { tellOf } from "../../popup.js";
import { oneAtATime } from "../../taps.js";

// The server answers a wait within 15 seconds, and takes a seat for gone after 40.
const [PATIENCE, HEARTBEAT, RETRY] = [22_000, 15_000, 1000];

export class Seat {
  trouble = h("div");
  /** @type {Set<(before: Room) => unknown>} */
  listeners = new Set();

  /** @param {Room} room @param {AbortSignal} signal */
  constructor(room, signal) {
    this.room = room;
    this.signal = signal;
  }

  /** @returns {string | undefined} */
  get secret() {
    return kept("seats")[this.room.id]?.secret;
  }

  get own() {
    return this.room.chairs[this.room.chair ?? 0];
  }

  /** @param {string} route @param {object} [body] @param {AbortSignal} signal */
  ask(route, body, signal = this.signal) {
    return call(`tables/${this.room.id}/${route}`, body, { secret: this.secret, signal });
  }

  act = oneAtATime(
    async (
      /** @type {string} */ route,
      /** @type {object} */ body,
      /** @type {string=} */ method,
    ) => {
      try {
        const how = { secret: this.secret, method, signal: this.signal };
        const fresh = await callWithin(PATIENCE, `tables/${this.room.id}/${route}`, body, how);
        tellOf(this.trouble);
        if (!fresh.secret) return this.#take(fresh);
        keep("seats", { [fresh.id]: { secret: fresh.secret, since: Date.now() } });
        revisit();
      } catch (error) {
        tellOf(this.trouble, error);
      }
    },
  );

  /** @param {string} route @param {object} body */
  step(route, body = {}) {
    return this.act(route, { step: this.room.step, ...body }, "POST");
  }

  /** @param {object} wishes */
  wish(wishes) {
    return this.act("seat", wishes, "PATCH");
  }

  /** @param {Room} fresh */
  #take(fresh) {
    const before = this.room;
    if (Number.parseInt(fresh.tag, 10) < Number.parseInt(before.tag, 10)) return;
    this.room = fresh;
    for (const listener of this.listeners) listener(before);
  }

  /** A hidden page holds no connection open, as a browser has only six. It looks in now and then. */
  async watch() {
    const { signal } = this;
    let [round, lost] = [new AbortController(), false];
    const wake = () => round.abort();
    /** @param {number} time */
    const rest = (time) =>
      new Promise((resolve) => {
        setTimeout(resolve, time);
        round.signal.addEventListener("abort", resolve);
      });
    signal.addEventListener("abort", wake);
    document.addEventListener("visibilitychange", wake, { signal });
    for (const name of ["online", "pageshow"]) addEventListener(name, wake, { signal });
    while (!signal.aborted) {
      const waits = !(lost || document.hidden || round.signal.aborted);
      round = new AbortController();
      try {
        const path = `tables/${this.room.id}?after=${waits ? this.room.tag : ""}`;
        const fresh = await callWithin(PATIENCE, path, undefined, {
          secret: this.secret,
          signal: round.signal,
        });
        if (lost) tellOf(this.trouble);
        if (fresh.tag !== this.room.tag || fresh.chair !== this.room.chair) this.#take(fresh);
        lost = false;
        if (document.hidden) await rest(HEARTBEAT);
      } catch (error) {
        if (!(error instanceof Refusal)) continue;
        if (error.status === 403 && this.secret)
          return loseSeat(this.room.id, Boolean(this.room.asking));
        if ([403, 404, 410].includes(error.status)) return revisit();
        const cause = error.status ? error.message : "The connection is lost.";
        const told = `${cause} Your seat is safe, and this page is trying again.`;
        if (this.trouble.textContent !== told) tellOf(this.trouble, told);
        lost = true;
        await rest(RETRY);
      }
    }
  }
}

/** @param {string} id @param {boolean} wasAsking */
export function loseSeat(id, wasAsking) {
  keep("seats", { [id]: undefined });
  note("lost", {
    [id]: wasAsking
      ? "You were not let in. You may ask again."
      : "This browser no longer has a seat here.",
  });
  revisit();
}

/** Where the browser allows it, which takes HTTPS or this machine. @param {AbortSignal} signal */
export function stayAwake(signal) {
  async function hold() {
    if (document.hidden || !("wakeLock" in navigator)) return;
    // eslint-disable-next-line baseline-js/use-baseline -- it is looked for first
    const lock = await navigator.wakeLock.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
