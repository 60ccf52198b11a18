/** Your games: a person's record over the tables played here and the files that were dropped. */

/** @import {Answer, Recorded, Visit} from "../../types.js" */

import { linkTo, revisit } from "../../address.js";
import { button, choice, h, panel, quiet, refill, row } from "../../dom.js";
import { keep, kept, stash, stashed } from "../../kept.js";
import { runInto } from "../../running.js";
import { drawGrid } from "../../sheet.js";
import { drawOpener } from "../review/opener.js";
import { drawRecord } from "./record.js";
import { gamesKept, shelve, unshelve } from "./shelf.js";

/** @param {{name: string}[]} games */
function drawShelf(games) {
  const items = games.map(({ name }) =>
    h(
      "li",
      {},
      h("span", {}, name),
      button("Leave out", () => unshelve(name).then(revisit), { class: "small" }),
    ),
  );
  const list = h("ul", { class: "list" }, items.reverse());
  return h("details", {}, h("summary", {}, `What is counted (${games.length})`), list);
}

/** @param {Answer} answer @param {string | undefined} wanted */
function draw({ record, data }, wanted) {
  if (!record) return h("div");
  const { people, standings, notes } = record;
  const own = [wanted, kept("choices").record, kept("choices").name, "You"].map((name) =>
    people.find((each) => each.name.toLowerCase() === `${name}`.toLowerCase()),
  );
  const person = own.find(Boolean) ?? people.find((each) => !each.bot) ?? people[0];
  /** @param {string} who */
  function choose(who) {
    keep("choices", { record: who });
    location.replace(linkTo("games", { who }));
  }
  const names = people.map(({ name }) => [name]);
  return h(
    "div",
    {},
    data.partial && row(button("Grade the rest", revisit, { class: "main" })),
    row(choice("The record of", names, person.name, choose)),
    drawRecord(person),
    panel("Standings", drawGrid(standings)),
    notes.map((note) => quiet(note)),
  );
}

/** @param {HTMLElement} page @param {Visit} visit */
export async function gamesScreen(page, { query, signal }) {
  const [told, shown, games] = [h("div"), h("div"), await gamesKept(signal)];
  const add = (/** @type {Recorded[]} */ records) => shelve(records).then(revisit);
  const opener = drawOpener(told, signal, add, games.length > 0 && drawShelf(games));
  refill(page, h("div", { class: "page" }, h("h1", {}, "Your games"), told, shown, opener));
  if (games.length === 0) {
    const empty =
      "No games yet. Play one to its end, or add a record, to see what costs you most and how much was the cards.";
    return refill(shown, h("p", {}, empty));
  }
  const files = games.map(({ name, data }) => ({ name, data }));
  const [of, before] = [JSON.stringify(files), await stashed("record of games")];
  if (before?.of === of) return refill(shown, draw(before.answer, query.who));
  runInto(shown, "games", { files }, signal, (answer) => draw(answer, query.who)).then((answer) => {
    if (answer && !answer.data.partial) stash("record of games", { of, answer });
  });
}
