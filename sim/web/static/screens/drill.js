/** A drill: one fresh decision after another. */

/** @import {Visit} from "../types.js" */

import { linkTo } from "../address.js";
import { drawHint } from "../advice.js";
import { call } from "../api.js";
import { button, catchFocus, fault, h, panel, quiet, refill, row } from "../dom.js";
import { Felt } from "../felt.js";
import { keep, kept } from "../kept.js";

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
export async function drillScreen(page, { path: [kind], signal }) {
  if (!DRILLS.has(kind)) throw new Error("There is no such drill: choose one under Learn.");
  const [told, marks, felt] = [
    h("div", { role: "status" }),
    quiet(marksTold(kind)),
    new Felt(answer),
  ];
  const soFar = h("div");
  const onward = () => button("Next decision", next, { class: "main" });
  /** @type {any} */
  let open;

  async function next() {
    refill(told, quiet("Finding a decision."));
    try {
      const missed = kept("drills")[`${kind}/missed`] ?? {};
      open = { ...(await call(`drills/${kind}`, { missed }, { signal })), missed };
      refill(
        soFar,
        open.so_far.map((/** @type {string} */ line) => h("p", {}, line)),
      );
      refill(told, h("p", { class: "finding" }, "What would you do?"));
      felt.follow(open.felt, `${open.seed}`);
    } catch (error) {
      refill(told, fault(error), row(onward()));
    }
  }

  /** @param {string} move */
  async function answer(move) {
    felt.follow({ ...open.felt, question: null, choices: [] }, `${open.seed}`);
    try {
      const given = { seed: open.seed, missed: open.missed, move };
      const { cost, marked, missed, advice } = await call(`drills/${kind}`, given, { signal });
      const { asked = 0, right = 0, lost = 0 } = kept("drills")[kind] ?? {};
      keep("drills", {
        [kind]: { asked: asked + 1, right: right + !cost, lost: lost + cost },
        [`${kind}/missed`]: missed,
      });
      marks.textContent = marksTold(kind);
      const verdict = h("p", { class: cost ? "verdict wrong" : "verdict" }, marked);
      const further = h(
        "a",
        { class: "button", href: linkTo("ask", { ...open.ask, seed: advice.data.seed }) },
        "Open in Ask",
      );
      refill(told, verdict, drawHint(advice), row(onward(), further));
    } catch (error) {
      refill(told, fault(error), row(onward()));
    }
    catchFocus(told.querySelector(".main"));
  }

  refill(
    page,
    h("h1", {}, `Drill: ${DRILLS.get(kind)?.toLowerCase()}`),
    h("div", { class: "columns lead" }, felt.element, panel("", soFar, told, marks)),
  );
  await next();
}
