/** A drill: one fresh decision after another. */

/** @import {Visit} from "../types.js" */

import { linkTo } from "../address.js";
import { drawAdvice, drawVerdict, showFigures } from "../advice.js";
import { call } from "../api.js";
import { button, catchFocus, fault, h, link, quiet, refill } from "../dom.js";
import { Felt, stage } from "../felt.js";
import { keep, kept, note, noted } from "../kept.js";
import { oneAtATime } from "../taps.js";

export const DRILLS = new Map([
  ["call", "Call or pass"],
  ["discard", "The discard"],
  ["lead", "The lead"],
  ["follow", "Following to a trick"],
]);

/** @param {string} kind */
export function marksTold(kind) {
  const { asked, right, lost } = kept("drills")[kind] ?? {};
  return asked
    ? `${right} right of ${asked}, ${Number(lost).toFixed(2)} points lost`
    : "Not tried yet";
}

/** @param {HTMLElement} page @param {Visit} visit */
export async function drillScreen(page, { path: [kind], query: { about }, signal }) {
  if (!DRILLS.has(kind)) throw new Error("There is no such drill: choose one under Learn.");
  const side = h("div");
  /** The decision, and once it is `marked`, how. It outlasts a reload. @type {any} */
  let open = noted("drills")[kind]?.about === about && noted("drills")[kind];

  /** @param {() => Promise<any>} ask @param {() => unknown} again */
  async function change(ask, again) {
    try {
      open = { ...(await ask()), about };
      note("drills", { [kind]: open });
      draw();
    } catch (error) {
      refill(felt.note, fault(error));
      refill(felt.more, button("Try again", again, { class: "main" }));
    }
  }

  async function fresh() {
    const missed = kept("drills")[`${kind}/missed`] ?? {};
    refill(felt.note, quiet("Finding a decision."));
    return { ...(await call(`drills/${kind}`, { missed, about }, { signal })), missed };
  }

  /** @param {string} move */
  async function marked(move) {
    refill(felt.note, quiet("Thinking."));
    const found = await call(
      `drills/${kind}`,
      { seed: open.seed, missed: open.missed, about, move },
      { signal },
    );
    const { asked = 0, right = 0, lost = 0 } = kept("drills")[kind] ?? {};
    keep("drills", {
      [kind]: { asked: asked + 1, right: right + !found.cost, lost: lost + found.cost },
      [`${kind}/missed`]: found.missed,
    });
    return { ...found, move };
  }

  /** With no move, the next decision. @type {(move?: string) => unknown} */
  const go = oneAtATime((/** @type {string=} */ move) =>
    change(
      () => (move ? marked(move) : fresh()),
      () => go(move),
    ),
  );
  const felt = new Felt(go);

  function draw() {
    const { advice, cost, move, so_far } = open;
    const lines = () => so_far.map((/** @type {string} */ line) => h("p", {}, line));
    felt.follow(
      advice ? { ...open.felt, question: null, choices: [], prompt: open.marked } : open.felt,
      `${open.seed}`,
    );
    const verdict =
      advice && h("div", { class: cost ? "verdict wrong" : "verdict" }, drawVerdict(advice));
    refill(
      felt.note,
      verdict || [lines().slice(1), h("p", { class: "asked" }, "What would you do?")],
    );
    refill(felt.more, advice && button("Next decision", () => go(), { class: "main" }));
    const further = advice && { ...open.ask, seed: advice.data.seed, against: cost ? move : "" };
    const figures = advice && button("Figures", () => showFigures(advice), { class: "narrow" });
    refill(
      felt.tools,
      advice
        ? [figures, link("Open in Ask", linkTo("ask", further))]
        : h("span", {}, marksTold(kind)),
    );
    refill(
      side,
      h("h2", {}, DRILLS.get(kind)),
      quiet(marksTold(kind)),
      advice ? drawAdvice(advice) : lines(),
    );
    catchFocus(felt.more.querySelector(".main"));
  }

  felt.title.textContent = "Drill";
  refill(page, stage(felt.element, side));
  if (open) draw();
  else await go();
}
