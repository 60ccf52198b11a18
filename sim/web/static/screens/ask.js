/** Ask: a position, tapped in or typed, and the advice on it. */

/** @import {Building, Keywords, Visit} from "../types.js" */

import { remember } from "../address.js";
import { drawAdvice } from "../advice.js";
import { answers, call, latestOf } from "../api.js";
import { catchFocus, copier, fault, field, form, h, panel, quiet, refill, row } from "../dom.js";
import { tablePicker } from "../people.js";
import { rulesPicker } from "../rules.js";
import { cardsOf, drawHandPicker, drawScore, drawSeats, drawSteps } from "./position.js";

const TYPED = [
  ["hand", "Hand", "Jh Jd Ah 9c 10s"],
  ["up", "Upcard", "9h"],
  ["bids", "Bids from seat 1", "pass pass order"],
  ["discard", "Your discard, if you picked up", ""],
  ["played", "Cards played, in order", "Ac 9c Kc"],
];
const SEATING = ["table", "bidder", "player", "seed"];
const EXAMPLE = "#/ask?hand=Jh+Qh+Ac+9c+Ts&up=9h&seat=1";

/** @param {Keywords} keywords @param {string[]} names */
const without = (keywords, names) =>
  Object.fromEntries(Object.entries(keywords).filter(([name]) => !names.includes(name)));

/** @param {HTMLElement} page @param {Visit} visit */
export function askScreen(page, { query, signal }) {
  const [picker, seats, steps, score, typed] = [h("div"), h("div"), h("div"), h("div"), h("div")];
  const [told, answer, copied] = [quiet(), h("div"), quiet()];
  // On a phone the answer is below the controls, so its first line stays in sight.
  const peek = h("button", {
    type: "button",
    class: "main peek",
    click: () => answer.scrollIntoView(),
  });
  const latest = latestOf(signal);
  /** @type {Keywords} */
  let asked = { seat: 1, ...query };
  told.role = copied.role = "status";

  /** What stays as it is from one position to the next. */
  const settings = () =>
    Object.fromEntries(Object.entries(asked).filter(([n]) => ["rules", ...SEATING].includes(n)));

  /** @param {Keywords} keywords */
  async function advise(keywords, /** @type {AbortSignal} */ signal) {
    told.textContent = "Dealing.";
    for await (const found of answers("advise", keywords, signal)) {
      if (found.named) refill(answer, h("p", {}, found.sheet.subject), drawAdvice(found));
      if (found.named) peek.textContent = `${found.sheet.finding} ↓`;
      const dealt = found.data && `${found.data.deals.toLocaleString("en")} deals`;
      told.textContent = !dealt
        ? "Working out what each score is worth."
        : found.finished
          ? `From ${dealt}${found.data.partial ? ", when the time ran out" : ""}.`
          : "Sharpening.";
    }
  }

  function drawAsked() {
    remember("ask", asked);
    refill(picker, drawHandPicker(asked, ask));
    refill(seats, drawSeats(asked, ask));
    const fields = TYPED.map(([name, label, placeholder]) =>
      field(label, { name, placeholder, value: asked[name] ?? "", "data-key": name }, "wide"),
    );
    const read = h("button", { class: "main", "data-key": "read" }, "Read it");
    const { seat, score = "", hands_left = "" } = asked;
    refill(
      typed,
      form((given) => ask({ seat, score, hands_left, ...settings(), ...given }), row(fields, read)),
    );
  }

  /** @param {Keywords} keywords */
  async function ask(keywords) {
    const signal = latest();
    asked = Object.fromEntries(Object.entries(keywords).filter(([, value]) => value !== ""));
    drawAsked();
    told.textContent = peek.textContent = "";
    const tapped = cardsOf(asked.hand);
    if (!asked.hand || (tapped.join(" ") === asked.hand && (tapped.length < 5 || !asked.up))) {
      refill(steps);
      const example = h("a", { href: EXAMPLE }, "try an example");
      return refill(answer, h("p", {}, "Choose five cards and the upcard, or ", example, "."));
    }
    refill(answer);
    try {
      /** @type {Building} */
      const built = await call("position", without(asked, SEATING), { signal });
      asked = { ...built.keywords, ...settings() };
      drawAsked();
      refill(
        steps,
        drawSteps(built, (next) => ask({ ...next, ...settings() })),
      );
      catchFocus(steps.querySelector("button.held"));
      if (built.ready) return await advise(asked, signal);
      refill(
        answer,
        h(
          "p",
          {},
          built.turn
            ? "Give the moves up to your turn."
            : "You have nothing left to decide in this hand.",
        ),
      );
    } catch (error) {
      if (signal.aborted) return;
      told.textContent = "";
      refill(answer, fault(error));
    }
  }

  const drawStakes = () =>
    refill(
      score,
      drawScore(asked, (stakes) => ask({ ...asked, ...stakes })),
    );
  const rules = rulesPicker("House rules", "rules", `${asked.rules ?? ""}`, (rules) => {
    ask({ ...asked, rules, ...(rules.includes("hands=") ? {} : { hands_left: "" }) });
    drawStakes();
  });
  const others = tablePicker("The others are", `${asked.table ?? "club"}`, {
    change: (/** @type {Event} */ event) => {
      const table = /** @type {HTMLSelectElement} */ (event.target).value;
      ask({ ...without(asked, ["bidder", "player"]), table });
    },
  });
  const typing = h("details", {}, h("summary", {}, "Type or paste it instead"), typed);
  refill(
    page,
    h("h1", {}, "What should I do?"),
    h(
      "div",
      { class: "columns" },
      panel("Your hand", picker, typing, seats, steps, score, row(others), rules, peek),
      panel(
        "The answer",
        told,
        answer,
        row(copier("Copy a link", () => location.href, copied)),
        copied,
      ),
    ),
  );
  drawStakes();
  ask(asked);
}
