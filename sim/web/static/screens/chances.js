/** One team's chance of winning, through a game. */

/** @import {ReviewedGame} from "../types.js" */

import { quiet, svg } from "../dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 330, 10, 140];
const MOST_NUMBERED = 14;

/** @param {ReviewedGame} game */
export function drawChances({ chances, team }) {
  const x = (/** @type {number} */ deal) => LEFT + ((RIGHT - LEFT) * deal) / (chances.length - 1);
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const points = (/** @type {"mean" | "low" | "high"} */ part) =>
    chances.map((each, deal) => `${x(deal)},${y(each[part])}`);
  const levels = [0, 0.5, 1].flatMap((chance) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance), stroke: "#d9d4c6" }),
    svg("text", { x: LEFT - 5, y: y(chance) + 4, "text-anchor": "end" }, `${100 * chance}%`),
  ]);
  const every = Math.ceil(chances.length / MOST_NUMBERED);
  const inWords = chances.map(({ mean }) => `${Math.round(100 * mean)}%`).join(", ");
  return [
    svg(
      "svg",
      {
        class: "chances",
        viewBox: "0 0 340 174",
        role: "img",
        "aria-label": `At the start and after each deal: ${inWords}`,
      },
      levels,
      svg("polygon", {
        points: [...points("low"), ...points("high").reverse()].join(" "),
        fill: "#a6d4f0",
      }),
      svg("polyline", {
        points: points("mean").join(" "),
        fill: "none",
        stroke: "#0a629a",
        "stroke-width": 2,
      }),
      chances.map(({ mean }, deal) =>
        svg("circle", { cx: x(deal), cy: y(mean), r: 3, fill: "#0a629a" }),
      ),
      chances.map(
        (_, deal) =>
          deal % every === 0 && svg("text", { x: x(deal), y: 156, "text-anchor": "middle" }, deal),
      ),
      svg("text", { x: (LEFT + RIGHT) / 2, y: 171, "text-anchor": "middle" }, "Deals played"),
    ),
    quiet(`For ${team}, by the score and who deals next, between strong players.`),
  ];
}
