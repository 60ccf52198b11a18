/** Prose in which euchre's words can be tapped for what they mean. */

/** @import {RuleBook} from "./types.js" */

import { call } from "./api.js";
import { chip } from "./cards.js";
import { h } from "./dom.js";
import { popUp } from "./popup.js";

/** @typedef {{word: string, forms: string, means: string}} Word */

/** @type {Word[]} */
let words = [];

/** @type {RuleBook} */
export const ruleBook = { rules: [], numbers: [], presets: {}, standard: "" };

export async function loadWords() {
  if (words.length > 0) return;
  const { words: meanings, ...rules } = await call("words");
  words = meanings;
  Object.assign(ruleBook, rules);
}

/** @param {string} text @param {Word} word */
function tappable(text, { word, means }) {
  const click = () => popUp(word[0].toUpperCase() + word.slice(1), h("p", {}, `${means}.`));
  const keydown = (/** @type {KeyboardEvent} */ event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    click();
  };
  // A real button would not wrap with the comma after it.
  return h(
    "span",
    { role: "button", tabindex: 0, class: "word", "data-key": word, click, keydown },
    text,
  );
}

/**
 * Cards are written as `Jh`, and a new word as `*trump*`. A word can be tapped where it first stands.
 * @param {string} text
 */
export function prose(text) {
  const forms = ["([9TJQKA][cdhs])", ...words.map((word) => `(${word.forms})`)];
  const pattern = new RegExp(`\\b(?:${forms.join("|")})\\b`, "gi");
  const met = new Set();

  /** @param {string} paragraph */
  function drawParagraph(paragraph) {
    /** @param {string} part */
    function drawPart(part) {
      const drawn = [];
      let end = 0;
      for (const found of part.matchAll(pattern)) {
        const word = words[found.slice(2).findIndex(Boolean)];
        if (word ? met.has(word) : !/^[9TJQKA][cdhs]$/.test(found[0])) continue;
        drawn.push(part.slice(end, found.index), word ? tappable(found[0], word) : chip(found[0]));
        end = found.index + found[0].length;
        met.add(word);
      }
      return [...drawn, part.slice(end)];
    }

    const parts = paragraph.replaceAll("\n", " ").split("*").map(drawPart);
    const marked = parts.map((part, place) => (place % 2 ? h("b", {}, part) : part));
    return h("p", {}, marked);
  }

  return text.trim().split("\n\n").map(drawParagraph);
}
