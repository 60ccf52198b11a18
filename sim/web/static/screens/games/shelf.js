/** The games that this browser keeps for a person's record. */

/** @import {Recorded} from "../../types.js" */
/** @typedef {{name: string, data: string, table?: string}} Shelved `data` is in base64 */

import { call } from "../../api.js";
import { kept, stash, stashed } from "../../kept.js";

/** @param {ArrayBuffer | string} bytes */
async function inBase64(bytes) {
  const all = new Uint8Array(await new Blob([bytes]).arrayBuffer());
  return btoa(Array.from(all, (byte) => String.fromCharCode(byte)).join(""));
}

/** @returns {Promise<Shelved[]>} */
const shelved = async () => (await stashed("games")) ?? [];

/** One that is there already is not added again. @param {(Recorded & {table?: string})[]} records */
export async function shelve(records) {
  const games = await shelved();
  for (const { name, bytes, table } of records) {
    const data = await inBase64(bytes);
    const names = new Set(games.map((game) => game.name));
    let own = name;
    for (let number = 2; names.has(own); number++) own = `${name} (${number})`;
    if (!games.some((game) => game.data === data)) games.push({ name: own, data, table });
  }
  await stash("games", games);
}

/** A table is remembered with no record, so that it is not fetched again. @param {string} name */
export async function unshelve(name) {
  const games = (await shelved()).map((game) =>
    game.name === name ? { ...game, data: "" } : game,
  );
  await stash(
    "games",
    games.filter((game) => game.data || game.table),
  );
}

/** Oldest first. */
export function finishedTables() {
  return Object.entries(kept("seats"))
    .filter(([, { standing }]) => standing?.startsWith("Over"))
    .sort(([, one], [, other]) => one.since - other.since);
}

/** With every table that was played to its end here. @param {AbortSignal} signal */
export async function gamesKept(signal) {
  const known = new Set((await shelved()).map((game) => game.table));
  for (const [table, { secret, since }] of finishedTables().filter(([id]) => !known.has(id))) {
    const path = `tables/${encodeURIComponent(table)}/record`;
    const record = await call(path, undefined, { secret, signal }).catch(() => null);
    const name = `Played here, ${new Date(since).toLocaleDateString("en", { dateStyle: "medium" })}`;
    if (record) await shelve([{ name, bytes: JSON.stringify(record), table }]);
  }
  return (await shelved()).filter((game) => game.data);
}
