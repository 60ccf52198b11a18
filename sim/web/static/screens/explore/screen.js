/** Explore: the chart, a class of hands, and two sets of house rules. The address holds the form. */

/** @import {Answer, Given, Visit} from "../../types.js" */

import { linkTo, remember } from "../../address.js";
import { call, latestOf } from "../../api.js";
import { button, field, h, quiet, refill, row } from "../../dom.js";
import { note, noted, stash, stashed } from "../../kept.js";
import { styleOf, tablePicker } from "../../people.js";
import { rulesPicker } from "../../rules.js";
import { drawFinished, runInto } from "../../running.js";
import { drawSheet } from "../../sheet.js";
import { drawChart } from "./chart.js";
import { STUDY } from "./classes.js";
import { CHART, COMPARE, menusFor, some } from "./questions.js";

const QUESTIONS = new Map([
  ["chart", CHART],
  ["study", STUDY],
  ["compare", COMPARE],
]);
const SEATING = ["table", "bidder", "player", "seed"];

/** @param {HTMLElement} page @param {Visit} visit */
export async function exploreScreen(page, { path, query, signal }) {
  const name = QUESTIONS.has(path[0]) ? path[0] : "chart";
  const question = QUESTIONS.get(name) ?? CHART;
  const offered = await call("health", undefined, { signal });
  const [controls, answer, latest] = [h("div"), h("div", { class: "panel" }), latestOf(signal)];
  const [tabs, columns] = [h("div", { class: "segments" }), h("div", { class: "explore" })];
  /** With `draft`, the form is open and has not been run as it stands. @type {Given} */
  let given =
    Object.keys(query).length > 0 ? query : { draft: "1", ...(name === "study" && { rule: "1" }) };

  const keywords = () => ({ ...question.keywords(given), ...some(given, SEATING) });
  /** @param {Given} asked @returns {(found: Answer) => Node} */
  const drawing = (asked) => (found) =>
    found.data.cells ? drawChart(found, asked) : drawSheet(found.sheet);

  /** @param {Given} changes */
  function quietly(changes) {
    const fresh = { ...given, draft: "1", ...changes };
    given = some(fresh, Object.keys(fresh));
    remember(`explore/${name}`, given);
    note("explore", { [name]: given });
    columns.classList.toggle("drafting", Boolean(given.draft));
    const links = [...QUESTIONS].map(([each, { title }]) => {
      const carried = {
        draft: "1",
        ...(each === "study" && { rule: "1" }),
        ...some(given, each === "compare" ? [] : ["rules", "table"]),
      };
      const href = linkTo(`explore/${each}`, noted("explore")[each] ?? carried);
      return h("a", { class: "button", href, "aria-current": each === name && "page" }, title);
    });
    refill(tabs, links);
  }

  /** @param {Given} changes */
  function change(changes) {
    quietly(changes);
    drawControls();
  }

  /** @param {Given} changes */
  async function run(changes) {
    change({ ...changes, draft: "", run: "1" });
    scrollTo(0, 0);
    const asked = keywords();
    const last = await runInto(answer, name, asked, latest(), drawing(given));
    if (last) await stash(name, { asked: JSON.stringify(asked), answer: last });
  }

  function drawControls() {
    const [menu, allFour] = [menusFor(given, change), name === "compare"];
    const files = offered.players.filter((/** @type {string} */ each) => /\.toml$/i.test(each));
    const styles = [
      ["bidder", "Everyone bids as"],
      ["player", "Everyone plays as"],
    ].map(([kind, label]) => {
      const names = offered[`${kind}s`].map((/** @type {string} */ each) => [each, styleOf(each)]);
      return menu(kind, label, [["", "the table does"], ...names]);
    });
    const table = given.table ?? (allFour ? "strong" : "club");
    const open = Boolean(
      given.bidder || given.player || given.seed || controls.querySelector(".rare[open]"),
    );
    const seed = field(
      "The number of the shuffle",
      { inputmode: "numeric", value: given.seed },
      (seed) => quietly({ seed }),
    );
    refill(
      controls,
      quiet(question.about),
      question.controls(given, change, quietly, run),
      !allFour && rulesPicker("House rules", given.rules ?? "", (rules) => change({ rules })),
      row(
        tablePicker(
          allFour ? "All four are" : "The others are",
          table,
          (table) => change({ table }),
          files,
        ),
      ),
      h(
        "details",
        { class: "rare", open },
        h("summary", {}, "More choices"),
        h("div", { class: "fields" }, styles),
        seed,
      ),
    );
  }

  const asking = h(
    "div",
    { class: "panel asking" },
    controls,
    h(
      "div",
      { class: "foot" },
      button("Run it", () => run({}), { class: "main" }),
    ),
  );
  const again = button("Change the question", () => change({}), { class: "again" });
  refill(columns, asking, h("div", { class: "answer" }, again, answer));
  refill(page, h("div", { class: "page" }, h("h1", { class: "unseen" }, "Explore"), tabs, columns));
  change({ draft: given.draft ?? "" });
  const before = await stashed(name);
  if (signal.aborted) return;
  if (before?.asked === JSON.stringify(keywords()))
    refill(answer, drawFinished(before.answer, name, drawing(given)));
  else if (!given.draft) run({});
}
