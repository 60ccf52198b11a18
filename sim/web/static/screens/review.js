/** Review: a game from a table or a file, and what each decision in it cost. */

/** @import {Answer, ReviewedGame, Visit} from "../types.js" */

import { call, latestOf } from "../api.js";
import { button, download, field, h, panel, quiet, refill, row } from "../dom.js";
import { kept } from "../kept.js";
import { runInto } from "../running.js";
import { drawChances } from "./chances.js";
import { replayOf } from "./replay.js";

/** The latest, so that coming back from Ask costs no wait. @type {{of: string, answer: Answer} | undefined} */
let latestReview;

/** @param {ReviewedGame} game */
function drawGame(game) {
  const replay = replayOf(game);
  const players = game.players.map(({ name, decisions, lost, worst }) => {
    const costliest = worst.map(([deal, place]) => {
      const { moment, remark } = game.deals[deal].events[place];
      const where = `Deal ${deal + 1}, ${moment}`;
      return h(
        "li",
        {},
        h("span", {}, h("b", {}, `${where}. `), remark),
        button("Show", () => replay.show(deal, place), { "aria-label": `Show ${name}: ${where}` }),
      );
    });
    const summary = lost
      ? `${decisions} decisions, which cost ${lost} in all.`
      : "No decision could be graded.";
    return [
      h("h3", {}, name),
      quiet(summary, lost && worst.length === 0 && " None was a clear mistake."),
      h("ul", { class: "list" }, costliest),
    ];
  });
  return h(
    "div",
    {},
    h("p", { class: "finding" }, game.finding),
    game.warnings.map((warning) => quiet(`Warning: ${warning}`)),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        {},
        game.chances.length > 1 && panel("The chance of winning", drawChances(game)),
        replay.element,
      ),
      panel(
        "The costliest decisions",
        players,
        game.ungraded > 0 &&
          quiet(`${game.ungraded} moves are not graded, as the cards are not known.`),
      ),
    ),
  );
}

/** @param {Answer} answer */
function drawReview({ games = [], sheet }) {
  return h(
    "div",
    {},
    games.map(drawGame),
    sheet.notes.map((note) => quiet(note)),
  );
}

/** @param {HTMLElement} page @param {Visit} visit */
export async function reviewScreen(page, { query: { table = "" }, signal }) {
  const [shown, latest] = [h("div"), latestOf(signal)];

  /** @param {Blob} record @param {string} of */
  function review(record, of, packed = false) {
    runInto(shown, `review?packed=${packed}`, record, latest(), (answer) => {
      latestReview = { of, answer };
      return drawReview(answer);
    });
  }

  /** @param {File | undefined} file */
  const open = (file) => file && review(file, "", /\.e[gm]nb$/i.test(file.name));
  const change = (/** @type {Event} */ event) =>
    open(/** @type {HTMLInputElement} */ (event.target).files?.[0]);
  const drop = h(
    "div",
    { class: "panel drop" },
    field("Drop a recorded game here, or choose its file", { type: "file", change }, "wide"),
    quiet("It may be EGN or EMN. Games from Play are reviewed from their table."),
  );
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      open(event.dataTransfer?.files[0]);
    },
    { signal },
  );
  const secret = kept("seats")[table]?.secret;
  const record =
    table &&
    JSON.stringify(
      await call(`tables/${encodeURIComponent(table)}/record`, undefined, { secret, signal }),
    );
  refill(
    page,
    h("h1", {}, "Review a game"),
    record ? row(button("Download as EGN", () => download("game.egn", record))) : drop,
    shown,
  );
  if (latestReview?.of === record) refill(shown, drawReview(latestReview.answer));
  else if (record) review(new Blob([record]), record);
}
