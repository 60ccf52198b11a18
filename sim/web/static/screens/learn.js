/** Learn: the lessons and drills, and how far this browser has got with each. */

/** @import {Visit} from "../types.js" */

import { linkTo, remember } from "../address.js";
import { call } from "../api.js";
import { button, fault, h, panel, quiet, refill, row } from "../dom.js";
import { kept } from "../kept.js";
import { DRILLS, marksTold } from "./drill.js";
import { showCarrying, takeProgress } from "./progress.js";

/** @param {HTMLElement} page @param {Visit} visit */
export async function learnScreen(page, { query, signal }) {
  const taken = query.progress && takeProgress(query.progress);
  if (query.progress) remember("learn", {});
  /** @type {{number: number, name: string, title: string, questions: number}[]} */
  const lessons = await call("lessons", undefined, { signal });
  const listed = lessons.map(({ number, name, title, questions }) => {
    const { times, answered } = kept("lessons")[name] ?? {};
    const parts = [
      times && "✓ Done",
      answered && `${answered} of ${questions} answered${times ? " again" : ""}`,
    ];
    const state = parts.filter(Boolean).join("; ") || `${questions} questions`;
    return h(
      "li",
      {},
      h("a", { href: linkTo(`lesson/${number}`) }, `${number}. ${title}`),
      h("span", { class: "quiet" }, state),
    );
  });
  const drills = [...DRILLS].map(([kind, title]) =>
    h(
      "li",
      {},
      h("a", { href: linkTo(`drill/${kind}`) }, title),
      h("span", { class: "quiet" }, marksTold(kind)),
    ),
  );
  page.className = "page";
  refill(
    page,
    h("h1", {}, "Learn euchre"),
    taken && h("p", { class: "verdict", role: "status" }, "Your progress has been brought here."),
    taken === false &&
      fault("That link to your progress is cut short. Copy the whole of it, and open it again."),
    h(
      "div",
      { class: "columns" },
      panel(
        "Lessons",
        quiet("Guided hands, with a reason for every move."),
        h("ol", { class: "list" }, listed),
      ),
      panel(
        "Drills",
        quiet("Fresh decisions, each with a clear answer."),
        h("ul", { class: "list" }, drills),
      ),
    ),
    row(button("Carry my progress to another browser", showCarrying)),
  );
}
