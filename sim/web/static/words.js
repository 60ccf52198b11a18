/** Prose in which euchre's words can be tapped for what they mean. */

import { call } from "./api.js";
import { chip } from "./cards.js";
import { h } from "./dom.js";

/** @typedef {{word: string, forms: string, means: string}} Word */

/** @type {Word[]} */
let words = [];

/** Without them prose is still shown, so a failure is not told. */
export async function loadWords() {
  if (words.length === 0) words = await call("words").catch(() => []);
}

/** @param {string} text @param {Word} word */
function tappable(text, { word, means }) {
  const meaning = h(
    "span",
    { class: "meaning", hidden: true },
    h("b", {}, `${word}: `),
    `${means}.`,
  );
  const toggle = h("button", { type: "button", class: "word", "aria-expanded": "false" }, text);
  toggle.addEventListener("click", () => {
    meaning.hidden = !meaning.hidden;
    toggle.setAttribute("aria-expanded", `${!meaning.hidden}`);
  });
  return { toggle, meaning };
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
    /** @type {HTMLElement[]} */
    const meanings = [];

    /** @param {string} part */
    function drawPart(part) {
      const drawn = [];
      let end = 0;
      for (const found of part.matchAll(pattern)) {
        const word = words[found.slice(2).findIndex(Boolean)];
        if (word ? met.has(word) : !/^[9TJQKA][cdhs]$/.test(found[0])) continue;
        const tap = word && tappable(found[0], word);
        drawn.push(part.slice(end, found.index), tap ? tap.toggle : chip(found[0]));
        end = found.index + found[0].length;
        met.add(word);
        if (tap) meanings.push(tap.meaning);
      }
      return [...drawn, part.slice(end)];
    }

    const parts = paragraph.replaceAll("\n", " ").split("*").map(drawPart);
    const marked = parts.map((part, place) => (place % 2 ? h("b", {}, part) : part));
    return h("p", {}, marked, meanings);
  }

  return text.trim().split("\n\n").map(drawParagraph);
}
