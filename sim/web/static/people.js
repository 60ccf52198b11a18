/** Choosing who is at the table, which the server takes as `table`. */

import { choice } from "./dom.js";

const TABLES = [
  ["club", "Club players"],
  ["casual", "Casual players"],
  ["strong", "Strong players"],
];

/**
 * A table that came with a link is offered too.
 * @param {string} label @param {string} given @param {object} more @param {string[]} own
 */
export function tablePicker(label, given, more = {}, own = []) {
  const others = [...new Set([...own, given])].filter((name) => !TABLES.some(([n]) => n === name));
  const options = [...TABLES, ...others.map((name) => [name, name.replaceAll(",", ", ")])];
  return choice(label, options, given, { name: "table", ...more });
}
