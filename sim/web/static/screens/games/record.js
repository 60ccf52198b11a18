/** One person's record: what costs them most, their trend, and the luck of each game. */

/** @import {PersonShown} from "../../types.js" */

import { linkTo } from "../../address.js";
import { h, link, panel, quiet, row, svg } from "../../dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 330, 10, 110];
const [WIDTH, ROW] = [340, 14];
const PARTS = /** @type {const} */ ([
  ["cards", "The cards", "#e69f00"],
  ["decisions", "Decisions", "var(--blue)"],
  ["rest", "The rest", "#8b938e"],
]);

/** @param {number} points @param {number} places */
const signed = (points, places) =>
  `${points < 0 && Number(points.toFixed(places)) ? "−" : "+"}${Math.abs(points).toFixed(places)}`;

/** @param {PersonShown} person */
function drawLeaks({ leaks, too_few }) {
  const items = leaks.map(({ told, example, ask, drill, about }) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("p", {}, h("b", {}, told), ` ${example}`),
        row(
          link("Look at it", linkTo("ask", ask)),
          drill && link("Drill it", linkTo(`drill/${drill}`, { about })),
        ),
      ),
    ),
  );
  return [
    too_few && quiet("So far the deals are too few to tell a habit from a slip."),
    items.length > 0
      ? h("ul", { class: "list" }, items)
      : quiet("No decision was a clear mistake."),
  ];
}

/** @param {PersonShown} person */
function drawTrend({ trend, trend_told }) {
  const top = Math.max(0.1, Math.ceil(10 * Math.max(...trend)) / 10);
  const x = (/** @type {number} */ game) => LEFT + ((RIGHT - LEFT) * (game + 0.5)) / trend.length;
  const y = (/** @type {number} */ lost) => BOTTOM - ((BOTTOM - TOP) * Math.max(lost, 0)) / top;
  const levels = [0, top].flatMap((lost) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(lost), y2: y(lost), stroke: "var(--rule)" }),
    svg("text", { x: LEFT - 5, y: y(lost) + 4, "text-anchor": "end" }, lost.toFixed(1)),
  ]);
  const inWords = `In each game: ${trend.map((lost) => lost.toFixed(2)).join(", ")}`;
  const points = trend.map((lost, game) => `${x(game)},${y(lost)}`).join(" ");
  return [
    h("p", {}, `Points lost a deal, game by game: ${trend_told}.`),
    svg(
      "svg",
      { class: "chances", viewBox: `0 0 ${WIDTH} 130`, role: "img", "aria-label": inWords },
      levels,
      svg("polyline", { points, fill: "none", stroke: "var(--blue)", "stroke-width": 2 }),
      trend.map((lost, game) =>
        svg("circle", { cx: x(game), cy: y(lost), r: 3, fill: "var(--blue)" }),
      ),
      svg("text", { x: LEFT, y: 126 }, "First game"),
      svg("text", { x: RIGHT, y: 126, "text-anchor": "end" }, "Latest"),
    ),
  ];
}

/** What helped goes to the right of the line, and what hurt to the left. @param {PersonShown} person */
function drawLuck({ splits }) {
  const sides = splits.flatMap((split) =>
    [1, -1].map((sign) => PARTS.reduce((sum, [key]) => sum + Math.max(sign * split[key], 0), 0)),
  );
  const scale = WIDTH / 2 / Math.max(...sides, 1);
  const games = splits.map((split) => {
    const ends = [WIDTH / 2, WIDTH / 2];
    const boxes = PARTS.map(([key, , fill]) => {
      const [side, width] = [Number(split[key] > 0), scale * Math.abs(split[key])];
      ends[side] += side ? width : -width;
      return svg("rect", {
        x: side ? ends[1] - width : ends[0],
        y: 2,
        width,
        height: ROW - 4,
        fill,
      });
    });
    const middle = svg("line", { x1: WIDTH / 2, x2: WIDTH / 2, y2: ROW, stroke: "currentColor" });
    const parts = PARTS.map(([key, name]) => `${name.toLowerCase()} ${signed(split[key], 1)}`);
    return [
      h("p", { class: "split" }, h("b", {}, split.score), ` ${split.source}: ${parts.join(", ")}`),
      svg(
        "svg",
        { class: "chances", viewBox: `0 0 ${WIDTH} ${ROW}`, "aria-hidden": "true" },
        boxes,
        middle,
      ),
    ];
  });
  const key = PARTS.map(([, name, fill]) =>
    h(
      "span",
      {},
      svg(
        "svg",
        { width: 12, height: 12, "aria-hidden": "true" },
        svg("rect", { width: 12, height: 12, fill }),
      ),
      ` ${name}`,
    ),
  );
  return [
    quiet(
      "The three add up to your team's points less theirs. Decisions are what they lost, less what your team lost.",
    ),
    row(key),
    games.flat(),
  ];
}

/** @param {PersonShown} person */
export function drawRecord(person) {
  return [
    h("p", { class: "finding" }, person.finding),
    h(
      "div",
      { class: "columns" },
      panel("What costs most", drawLeaks(person)),
      h(
        "div",
        {},
        person.trend.length > 1 && panel("The trend", drawTrend(person)),
        person.splits.length > 0 && panel("Was it the cards?", drawLuck(person)),
      ),
    ),
  ];
}
