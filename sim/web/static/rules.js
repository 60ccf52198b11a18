/** Choosing house rules, which the server names and takes as words. */

import { button, choice, field, h, quiet, refill, row, tick } from "./dom.js";
import { popUp } from "./popup.js";
import { ruleBook } from "./words.js";

/** @param {string} rules */
const wordsOf = (rules) =>
  rules
    .toLowerCase()
    .split(/[,; ]+/)
    .filter((word) => word && word !== "redeal");

/** @param {string} rules @param {string} name such as `hands` */
export function numberIn(rules, name) {
  return (
    wordsOf(rules)
      .find((word) => word.startsWith(`${name}=`))
      ?.split("=")[1] ?? ""
  );
}

/** @param {string | undefined} rules @param {RegExp} word */
const plays = (rules, word) => wordsOf(rules ?? "").some((each) => word.test(each));
/** @param {string | undefined} rules */
export const hasJoker = (rules) => plays(rules, /^(joker|benny)(?!=no)/);
/** @param {string | undefined} rules */
export const hasNoTrump = (rules) => plays(rules, /^no.?trump/);

/** @param {string} rules */
export function rulesTold(rules) {
  const words = wordsOf(rules);
  const ways = ruleBook.rules.flatMap((rule) => rule.ways);
  const played = ways.filter((way) => way.words.some((word) => words.includes(word)));
  const numbers = ruleBook.numbers.filter(({ word }) => numberIn(rules, word));
  const told = numbers.map(({ word, told }) => told.replace("{}", numberIn(rules, word)));
  return [...played.map((way) => way.told), ...told].join(" + ") || ruleBook.standard;
}

/** @param {{words: string[]}[]} ways @param {string} word */
const isAmong = (ways, word) => ways.some((way) => way.words.includes(word));

/** @param {string} title @param {string} given @param {(rules: string) => unknown} changed */
function chooseRules(title, given, changed) {
  const [presets, controls] = [row(), h("div")];
  let rules = given;

  /** @param {(word: string) => boolean} isOld @param {string} word */
  function replace(isOld, word) {
    rules =
      [...wordsOf(rules).filter((each) => !isOld(each)), word].filter(Boolean).join(",") ||
      "redeal";
    changed(rules);
    drawPresets();
  }

  function drawPresets() {
    const buttons = Object.entries(ruleBook.presets).map(([name, words]) => {
      const take = () => {
        replace(() => true, words);
        drawControls();
      };
      return button(name, take, { "aria-pressed": `${rulesTold(words) === rulesTold(rules)}` });
    });
    refill(presets, buttons);
  }

  function drawControls() {
    const each = ruleBook.rules.map(({ name, about, ways, excludes }) => {
      const barred = ruleBook.rules.find((rule) => rule.name === excludes)?.ways ?? [];
      /** @param {string} word */
      function take(word) {
        const clashes = word && wordsOf(rules).some((each) => isAmong(barred, each));
        replace((each) => isAmong(clashes ? [...ways, ...barred] : ways, each), word);
        if (clashes) drawControls();
      }
      const now = ways.find((way) => way.words.some((word) => wordsOf(rules).includes(word)));
      const options = [["", "Not played"], ...ways.map((way) => [way.words[0], way.label])];
      /** @param {{target: HTMLInputElement}} event */
      const change = ({ target }) => take(target.checked ? ways[0].words[0] : "");
      const control =
        ways.length === 1
          ? tick(name, { checked: Boolean(now), change })
          : choice(name, options, now?.words[0] ?? "", take);
      return h(
        "div",
        { class: "rule" },
        control,
        quiet(
          excludes
            ? `${about} It cannot be played with ${excludes.toLowerCase().split(",")[0]}.`
            : about,
        ),
      );
    });
    const numbers = ruleBook.numbers.map(({ word, name, about, least, most }) => {
      const within = (/** @type {string} */ text) =>
        Math.min(Math.max(Math.round(Number(text)), least), most);
      /** @param {{target: HTMLInputElement}} event */
      const change = ({ target }) => {
        target.value = numberIn(rules, word);
      };
      const input = { type: "number", min: least, max: most, value: numberIn(rules, word), change };
      const typed = (/** @type {string} */ text) =>
        replace((each) => each.startsWith(`${word}=`), text && `${word}=${within(text)}`);
      return h("div", { class: "rule" }, field(name, input, typed), quiet(about));
    });
    refill(controls, each, numbers);
  }

  drawPresets();
  drawControls();
  popUp(title, h("h3", {}, "Common sets"), presets, h("h3", {}, "Or one by one"), controls);
}

/** @param {string} title @param {string} given @param {(rules: string) => unknown} changed */
export function rulesPicker(title, given, changed) {
  const told = h("b", {}, rulesTold(given));
  let rules = given;
  const click = () =>
    chooseRules(title, rules, (chosen) => {
      rules = chosen;
      told.textContent = rulesTold(rules);
      changed(rules);
    });
  return h(
    "button",
    { type: "button", class: "opener", "data-key": title, click },
    `${title}: `,
    told,
  );
}
