/** One team's chance of winning, through a game. */

/** @import {ReviewedGame} from "../../types.js" */

import { quiet, svg } from "../../dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 330, 10, 140];
const MOST_NUMBERED = 14;

/** @param {ReviewedGame} game @param {number} chair whose team it is for */
export function drawChances(game, chair) {
  const chances = game.chances.map(({ mean, low, high }) =>
    chair % 2 ? { mean: 1 - mean, low: 1 - high, high: 1 - low } : { mean, low, high },
  );
  const x = (/** @type {number} */ deal) => LEFT + ((RIGHT - LEFT) * deal) / (chances.length - 1);
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const points = (/** @type {"mean" | "low" | "high"} */ part) =>
    chances.map((each, deal) => `${x(deal)},${y(each[part])}`);
  const levels = [0, 0.5, 1].flatMap((chance) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance), stroke: "var(--rule)" }),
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
        fill: "var(--blue)",
        opacity: 0.3,
      }),
      svg("polyline", {
        points: points("mean").join(" "),
        fill: "none",
        stroke: "var(--blue)",
        "stroke-width": 2,
      }),
      chances.map(({ mean }, deal) =>
        svg("circle", { cx: x(deal), cy: y(mean), r: 3, fill: "var(--blue)" }),
      ),
      chances.map(
        (_, deal) =>
          deal % every === 0 && svg("text", { x: x(deal), y: 156, "text-anchor": "middle" }, deal),
      ),
      svg("text", { x: (LEFT + RIGHT) / 2, y: 171, "text-anchor": "middle" }, "Deals played"),
    ),
    quiet("It goes by the score, and by who deals next."),
  ];
}
