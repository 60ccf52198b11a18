/** Which screen is shown, and whether the engine is ready. */

/** @import {Visit} from "./types.js" */

import { whereWeAre } from "./address.js";
import { call, pause } from "./api.js";
import { fault, h, refill } from "./dom.js";
import { askScreen } from "./screens/ask.js";
import { drillScreen } from "./screens/drill.js";
import { exploreScreen } from "./screens/explore.js";
import { learnScreen } from "./screens/learn.js";
import { lessonScreen } from "./screens/lesson.js";
import { playScreen } from "./screens/play.js";
import { reviewScreen } from "./screens/review.js";
import { tableScreen } from "./screens/table.js";
import { loadWords } from "./words.js";

/** Each with its place in the menu. @type {Map<string, [string, (page: HTMLElement, visit: Visit) => unknown]>} */
const SCREENS = new Map([
  ["ask", ["Ask", askScreen]],
  ["explore", ["Explore", exploreScreen]],
  ["learn", ["Learn", learnScreen]],
  ["lesson", ["Learn", lessonScreen]],
  ["drill", ["Learn", drillScreen]],
  ["play", ["Play", playScreen]],
  ["table", ["Play", tableScreen]],
  ["review", ["Review", reviewScreen]],
]);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { path, query } = whereWeAre();
  const [menu, screen] = SCREENS.get(path[0]) ?? ["Ask", askScreen];
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.textContent === menu ? "page" : null;
  }
  document.title = `${menu} · euchre-sim`;
  const page = h("div");
  refill(main, page);
  const { signal } = visit;
  try {
    await loadWords();
    if (!signal.aborted) await screen(page, { path: path.slice(1), query, signal });
  } catch (error) {
    refill(page, h("h1", {}, menu), fault(error));
  }
}

async function watchEngine() {
  const banner = /** @type {HTMLElement} */ (document.getElementById("engine"));
  while (!(await call("health").catch(() => ({}))).ready) {
    banner.textContent ||=
      "The engine is compiling, which takes about a minute the first time. Whatever you ask will be answered then.";
    await pause(700);
  }
  banner.textContent = "";
}

addEventListener("hashchange", () => {
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  show();
});
show();
watchEngine();
