/** Choosing who is at the table, which the server takes as `table`. */

import { choice } from "./dom.js";

const TABLES = ["club", "casual", "strong"];
/** @type {Record<string, string>} */
const NAMES = {
  club: "club",
  casual: "casual",
  strong: "strong",
  solved: "strong",
  learned: "strong",
  "solved+expert": "expert",
  points: "a point count",
  cautious: "a cautious count",
  bold: "a bold count",
  tuned: "the best count",
  guide: "three trump or pass",
  never: "always pass",
  basic: "rules of thumb",
  sampler: "guess and solve",
  open: "all cards seen",
};

/** A policy or a table, in words. A file keeps its name. @param {string} name */
export function styleOf(name) {
  return name
    .split(",")
    .map(
      (each) =>
        NAMES[each] ??
        each
          .split("+")
          .map((part) => NAMES[part] ?? part)
          .join(" with "),
    )
    .join(", ");
}

/**
 * A table that came with a link is offered too.
 * @param {string} label @param {string} given @param {(table: string) => unknown} choose @param {string[]} own
 */
export function tablePicker(label, given, choose, own = []) {
  const options = [...new Set([...TABLES, ...own, given])].map((name) => [
    name,
    `${styleOf(name)} players`,
  ]);
  return choice(label, options, given, choose);
}
