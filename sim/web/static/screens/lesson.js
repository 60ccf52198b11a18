/** One lesson, a question at a time. */

/** @import {Visit} from "../types.js" */

import { linkTo } from "../address.js";
import { call } from "../api.js";
import { button, catchFocus, fault, h, link, quiet, refill } from "../dom.js";
import { Felt, stage } from "../felt.js";
import { keep, kept } from "../kept.js";
import { popUp } from "../popup.js";
import { oneAtATime } from "../taps.js";
import { prose } from "../words.js";

/** @param {HTMLElement} page @param {Visit} visit */
export async function lessonScreen(page, { path: [number], signal }) {
  const lessons = await call("lessons", undefined, { signal });
  const lesson = lessons[Number(number) - 1];
  if (!lesson) throw new Error(`There is no such lesson: choose from 1 to ${lessons.length}.`);
  const marks = () => kept("lessons")[lesson.name] ?? {};
  const [told, asking] = [h("div"), h("div", { class: "asked" })];
  /** @type {any} */
  let now = { answered: Math.min(Number(marks().answered) || 0, lesson.questions - 1) };

  /** With no move, the next question. @type {(move?: string) => unknown} */
  const go = oneAtATime(async (/** @type {string=} */ move) => {
    try {
      now = await call(`lessons/${lesson.number}`, { answered: now.answered, move }, { signal });
    } catch (error) {
      return refill(told, fault(error), !now.felt && button("Try again", () => go()));
    }
    const finished = now.answered === lesson.questions;
    const times = (marks().times ?? 0) + finished;
    keep("lessons", { [lesson.name]: { answered: finished ? 0 : now.answered, times } });
    const { verdict, words } = now.feedback ?? {};
    refill(
      told,
      words
        ? h("div", { class: `verdict ${verdict}` }, words.map(prose))
        : now.first && prose(now.intro),
    );
    felt.follow(now.felt, `${now.hand}`);
  });
  const felt = new Felt(go, drawQuestion);

  const text = () => [prose(lesson.text), quiet("Tap an underlined word for what it means.")];
  const read = () => popUp(`${lesson.number}. ${lesson.title}`, ...text());
  const hint = () => refill(told, h("div", { class: "verdict" }, prose(now.hint)));

  function drawQuestion() {
    const last = lesson.number === lessons.length;
    const [asked, done] = [felt.caughtUp && now.asked, now.answered === lesson.questions];
    const onward = done
      ? link(
          last ? "On to the drills" : "Next lesson",
          linkTo(last ? "learn" : `lesson/${lesson.number + 1}`),
          "main",
        )
      : button("Next hand", () => go(), { class: "main" });
    const over = felt.caughtUp && !now.asked;
    refill(
      asking,
      asked && prose(asked),
      over && done && h("p", {}, `Lesson ${lesson.number} is complete.`),
    );
    refill(felt.more, over && onward);
    refill(
      felt.tools,
      button("Hint", hint, { disabled: !asked }),
      button("The lesson", read, { class: "narrow" }),
      h("span", {}, `Hand ${now.hand} of ${now.hands}`),
    );
    catchFocus(felt.more.querySelector(".main"));
  }

  felt.title.textContent = `Lesson ${lesson.number}`;
  refill(felt.note, told, asking);
  const side = h("div", {}, h("h2", {}, lesson.title), ...text());
  refill(page, stage(felt.element, side));
  if (!(now.answered || side.offsetParent)) read();
  await go();
}
