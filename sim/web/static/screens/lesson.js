/** One lesson, a question at a time. */

/** @import {Visit} from "../types.js" */

import { linkTo } from "../address.js";
import { call, latestOf } from "../api.js";
import { button, catchFocus, fault, h, quiet, refill, row } from "../dom.js";
import { Felt } from "../felt.js";
import { keep, kept } from "../kept.js";
import { prose } from "../words.js";

/** @param {HTMLElement} page @param {Visit} visit */
export async function lessonScreen(page, { path: [number], signal }) {
  const lessons = await call("lessons", undefined, { signal });
  const lesson = lessons[Number(number) - 1];
  if (!lesson) throw new Error(`There is no such lesson: choose from 1 to ${lessons.length}.`);
  const marks = () => kept("lessons")[lesson.name] ?? {};
  const [intro, feedback, asking, hint] = [
    h("div"),
    h("div", { role: "status" }),
    h("div"),
    h("div", { role: "status" }),
  ];
  const [felt, latest] = [new Felt(go, drawQuestion), latestOf(signal)];
  /** @type {any} */
  let now = { answered: Math.min(Number(marks().answered) || 0, lesson.questions - 1) };

  /** @param {string} [move] */
  async function go(move) {
    try {
      now = await call(
        `lessons/${lesson.number}`,
        { answered: now.answered, move },
        { signal: latest() },
      );
    } catch (error) {
      return refill(feedback, fault(error));
    }
    const finished = now.answered === lesson.questions;
    keep("lessons", {
      [lesson.name]: {
        answered: finished ? 0 : now.answered,
        times: (marks().times ?? 0) + finished,
      },
    });
    refill(intro, h("h2", {}, `Hand ${now.hand} of ${now.hands}`), prose(now.intro));
    refill(
      feedback,
      now.feedback &&
        h("div", { class: `verdict ${now.feedback.verdict}` }, now.feedback.words.map(prose)),
    );
    refill(hint);
    if (now.feedback) {
      text.open = false;
      feedback.scrollIntoView({ block: "nearest" });
    }
    felt.follow(now.felt, `${now.hand}`);
  }

  const askForHint = () => refill(hint, h("div", { class: "verdict" }, prose(now.hint)));

  function drawQuestion() {
    if (!felt.caughtUp) return refill(asking);
    if (now.asked) {
      return refill(
        asking,
        h("div", { class: "finding" }, prose(now.asked)),
        row(button("Hint", askForHint)),
      );
    }
    const last = lesson.number === lessons.length;
    const onward = h(
      "a",
      { class: "button main", href: linkTo(last ? "learn" : `lesson/${lesson.number + 1}`) },
      last ? "On to the drills" : "Next lesson",
    );
    if (now.answered < lesson.questions)
      refill(asking, row(button("Next hand", () => go(), { class: "main" })));
    else
      refill(
        asking,
        h("p", { class: "finding" }, `Lesson ${lesson.number} is complete.`),
        row(onward),
      );
    catchFocus(asking.querySelector(".main"));
  }

  const text = h(
    "details",
    { class: "panel lesson-text", open: !now.answered },
    h("summary", {}, "The lesson"),
    prose(lesson.text),
    quiet("Tap an underlined word for what it means."),
  );
  refill(
    page,
    h("h1", {}, `Lesson ${lesson.number}: ${lesson.title}`),
    text,
    h(
      "div",
      { class: "columns lead" },
      h("section", { class: "panel tutor" }, intro, feedback, asking, hint),
      felt.element,
    ),
  );
  await go();
}
