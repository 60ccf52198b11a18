/** Which screen is shown, and whether the engine is ready. */

/** @import {Visit} from "./types.js" */

import { linkTo, noteWhereWeAre, whereWeAre } from "./address.js";
import { call, pause } from "./api.js";
import { button, fault, h, refill, row } from "./dom.js";
import { note, noted } from "./kept.js";
import { askScreen } from "./screens/ask/screen.js";
import { drillScreen } from "./screens/drill.js";
import { exploreScreen } from "./screens/explore/screen.js";
import { gamesScreen } from "./screens/games/screen.js";
import { learnScreen } from "./screens/learn.js";
import { lessonScreen } from "./screens/lesson.js";
import { playScreen } from "./screens/play.js";
import { reviewScreen } from "./screens/review/screen.js";
import { tableScreen } from "./screens/table/screen.js";
import { guardTaps } from "./taps.js";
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
  ["games", ["Review", gamesScreen]],
]);
const MOST_DEPTHS = 20;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { path, query } = whereWeAre();
  const [menu, screen] = SCREENS.get(path[0]) ?? ["Ask", askScreen];
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.textContent === menu ? "page" : "false");
  }
  document.title = `${menu} · euchre-sim`;
  noteWhereWeAre();
  const [page, { signal }] = [h("div"), visit];
  const depth = noted("depths")[location.hash] ?? 0;
  refill(main, page);
  try {
    await loadWords();
    if (!signal.aborted) await screen(page, { path: path.slice(1), query, signal });
    if (signal.aborted) return;
    if (depth) scrollTo(0, depth);
    addEventListener("scroll", noteDepth, { signal, passive: true });
  } catch (error) {
    const home = h("a", { class: "button", href: linkTo(menu.toLowerCase()) }, `Go to ${menu}`);
    const ways = row(
      button("Try again", show, { class: "main" }),
      path[1] || query.table ? home : null,
    );
    refill(page, h("div", { class: "page" }, h("h1", {}, menu), fault(error), ways));
  }
}

function noteDepth() {
  const latest = Object.entries(noted("depths")).slice(-MOST_DEPTHS);
  const earlier = Object.keys(noted("depths")).map((address) => [address, undefined]);
  note("depths", { ...Object.fromEntries([...earlier, ...latest]), [location.hash]: scrollY });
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
  show();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
history.scrollRestoration = "manual";
guardTaps();
show();
watchEngine();
