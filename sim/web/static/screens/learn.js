/** Learn: the lessons and drills, and how far this browser has got with each. */

/** @import {Visit} from "../types.js" */

import { linkTo } from "../address.js";
import { call } from "../api.js";
import { h, panel, quiet, refill } from "../dom.js";
import { kept } from "../kept.js";
import { DRILLS, marksTold } from "./drill.js";

/** @param {HTMLElement} page @param {Visit} visit */
export async function learnScreen(page, { signal }) {
  /** @type {{number: number, name: string, title: string, questions: number}[]} */
  const lessons = await call("lessons", undefined, { signal });
  const listed = lessons.map(({ number, name, title, questions }) => {
    const { times, answered } = kept("lessons")[name] ?? {};
    const state = answered
      ? `${answered} of ${questions} answered`
      : times
        ? "✓ Done"
        : `${questions} questions`;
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
  refill(
    page,
    h("h1", {}, "Learn euchre"),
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
    quiet("Your progress is kept in this browser."),
  );
}
