/** Review: a game from a table or a file. The address holds whose side it is told from, and the place in it. */

/** @import {Answer, Given, Recorded, ReviewedGame, Visit} from "../../types.js" */

import { linkTo, remember, revisit } from "../../address.js";
import { call, Refusal } from "../../api.js";
import { button, choice, download, fault, h, link, quiet, refill, row } from "../../dom.js";
import { kept, stash, stashed } from "../../kept.js";
import { runInto } from "../../running.js";
import { finishedTables, shelve } from "../games/shelf.js";
import { drawOpener } from "./opener.js";
import { drawReplay } from "./replay.js";
import { drawSummary } from "./summary.js";

/** One is reviewed here, and several in "Your games". @param {Recorded[]} records */
async function take(records) {
  if (records.length > 1) return shelve(records).then(() => location.assign(linkTo("games")));
  await stash("record", records[0]);
  await stash("review", null);
  remember("review", { file: records[0].name });
  revisit();
}

function drawLatest() {
  const links = finishedTables()
    .slice(-3)
    .map(([table, { standing }]) =>
      link(standing.replace("Over:", "Your game:"), linkTo("review", { table })),
    );
  return row(links.reverse());
}

/** @param {string} table @param {AbortSignal} signal */
async function playedAt(table, signal) {
  const [path, how] = [
    `tables/${encodeURIComponent(table)}`,
    { secret: kept("seats")[table]?.secret, signal },
  ];
  const text = JSON.stringify(await call(`${path}/record`, undefined, how));
  return { name: "game.egn", bytes: text, chair: (await call(path, undefined, how)).chair };
}

/** @param {ReviewedGame} game */
function ownChair({ players }) {
  const own = ["you", `${kept("choices").name}`.toLowerCase()];
  return Math.max(
    players.findIndex(({ name }) => own.includes(name.toLowerCase())),
    0,
  );
}

/** @param {HTMLElement} page @param {Visit} visit */
export async function reviewScreen(page, { query, signal }) {
  const [told, shown] = [h("div"), h("div")];
  const frame = h(
    "div",
    { class: "page" },
    h("h1", {}, "Review a game"),
    row(link("Your games: the record, the leaks and the luck", linkTo("games"))),
    told,
    shown,
    drawOpener(told, signal, take, drawLatest()),
  );
  /** @param {Given} place */
  const linkAt = (place) => linkTo("review", { ...query, ...place });
  let record;
  try {
    record = query.table
      ? await playedAt(query.table, signal)
      : query.file && (await stashed("record"));
  } catch (error) {
    const seatless = error instanceof Refusal && error.status === 403;
    const back = link(
      "Ask for my seat back",
      linkTo(`table/${encodeURIComponent(query.table)}`),
      "main",
    );
    refill(
      told,
      fault(
        seatless
          ? "A game is reviewed by those who played it, and this browser has no seat there."
          : error,
      ),
      row(seatless ? back : button("Try again", revisit)),
    );
  }
  refill(page, frame);
  if (query.file && record?.name !== query.file)
    return refill(told, fault(`This browser no longer has ${query.file}. Choose it again.`));
  if (!record) return;
  const { name, bytes, chair: seated } = record;

  /** @param {Answer} answer */
  function draw({ games = [], sheet }) {
    const game = games[Number(query.game)] ?? games[0];
    if (game.pending && games.length === 1 && game.deals.length === 1 && !query.deal) {
      remember("review", {});
      location.assign(linkTo("ask", game.pending.ask));
    }
    const chair =
      seated ?? (game.players[Number(query.chair)] ? Number(query.chair) : ownChair(game));
    if (query.deal && game.deals.length > 0) {
      refill(
        page,
        drawReplay(game, chair, query, linkAt, (place) =>
          remember("review", { ...query, ...place }),
        ),
      );
      return h("div");
    }
    /** @param {string} key @returns {(value: string) => void} */
    const go = (key) => (value) => location.replace(linkAt({ [key]: value }));
    const names = game.players.map((player, place) => [`${place}`, player.name]);
    const numbers = games.map((_, place) => [`${place}`, `Game ${place + 1}`]);
    return h(
      "div",
      {},
      row(
        games.length > 1 && choice(name, numbers, query.game, go("game")),
        !query.table && choice("Told for", names, `${chair}`, go("chair")),
      ),
      drawSummary(game, chair, linkAt),
      sheet.notes.map((note) => quiet(note)),
      query.table &&
        row(
          button("Download the record", () => download(name, bytes)),
          link("Back to the table", linkTo(`table/${encodeURIComponent(query.table)}`)),
        ),
    );
  }

  const [of, before] = [query.table ? bytes : name, await stashed("review")];
  if (before?.of === of) return refill(shown, draw(before.answer));
  // One seed for all, so that everyone who played reads the same review.
  const asked = new URLSearchParams({ name, packed: `${/\.e[gm]nb$/i.test(name)}`, seed: "1" });
  let counted = Boolean(query.table);
  /** A file counts in "Your games" once it is known to be a game. @param {Answer} answer */
  function countAndDraw(answer) {
    if (!counted) shelve([{ name, bytes }]);
    counted = true;
    return draw(answer);
  }
  runInto(shown, `review?${asked}`, new Blob([bytes]), signal, countAndDraw).then((answer) => {
    if (answer && !answer.data.partial) stash("review", { of, answer });
  });
}
