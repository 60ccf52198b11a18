/** Choosing house rules, which the server takes as words. */

import { choice, field, h, row, tick } from "./dom.js";

const SWITCHES = [
  ["stick", "Stick the dealer"],
  ["canadian", "Canadian loner"],
  ["must-hold-trump", "A caller must hold the suit"],
  ["super-euchre", "A shutout scores 4"],
  ["lone-euchre=4", "A euchred loner gives 4"],
  ["loner-lead=loner", "Lead from the loner's left"],
  ["redeal-by=same", "The same seat deals again after a throw-in"],
];
/** @type {[string, string[][]][]} */
const MENUS = [
  [
    "Defending alone",
    [
      ["defend-alone", "Against a loner"],
      ["defend-alone=any", "Against any call"],
    ],
  ],
  [
    "Going under",
    [
      ["go-under=farmer", "All nines and tens"],
      ["go-under=same", "Three of one rank"],
      ["go-under", "Any three nines and tens"],
    ],
  ],
  [
    "Misdeal",
    [
      ["misdeal=farmer", "All nines and tens"],
      ["misdeal=ace-no-face", "Ace, no face"],
    ],
  ],
];
const NUMBERS = [
  ["target", "Points to win", "10"],
  ["hands", "Or so many hands", ""],
  ["lone-march", "A lone march", "4"],
];

/**
 * In a form, its words are under `name`.
 * @param {string} title
 * @param {string} name
 * @param {string} given
 * @param {(words: string) => unknown} changed
 */
export function rulesPicker(title, name, given, changed = () => {}) {
  const words = given.split(",").map((word) => word.trim());
  const said = h("span", { class: "quiet" }, given || "redeal");
  const stored = h("input", { type: "hidden", name, value: given || "redeal" });
  const controls = h(
    "div",
    {},
    SWITCHES.map(([value, label]) => tick(label, { value, checked: words.includes(value) })),
    row(
      MENUS.map(([label, options]) =>
        choice(
          label,
          [["", "No"], ...options],
          options.find(([word]) => words.includes(word))?.[0] ?? "",
        ),
      ),
    ),
    row(
      NUMBERS.map(([key, label, placeholder]) => {
        const value = words.find((word) => word.startsWith(`${key}=`))?.split("=")[1];
        return field(label, {
          type: "number",
          min: 0,
          max: 100,
          placeholder,
          value,
          "data-rule": key,
        });
      }),
    ),
  );
  controls.addEventListener("input", () => {
    const chosen = [...controls.querySelectorAll("input, select")].map((control) => {
      const { type, checked, value, dataset } = /** @type {HTMLInputElement} */ (control);
      if (type === "checkbox") return checked && value;
      return value && (dataset.rule ? `${dataset.rule}=${value}` : value);
    });
    stored.value = said.textContent = chosen.filter(Boolean).join(",") || "redeal";
    changed(stored.value);
  });
  return h("details", {}, h("summary", {}, `${title}: `, said), controls, stored);
}
