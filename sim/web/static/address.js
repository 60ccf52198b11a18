/** The part of the address after the #, which holds all that a link needs. */

/** @import {Keywords} from "./types.js" */

import { note, noted } from "./kept.js";

/** @param {string} path @param {Keywords} query */
export function linkTo(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  const told = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${path}${told && `?${told}`}`;
}

/** The menu leads back to where these screens were left. */
export function noteWhereWeAre() {
  const [screen] = whereWeAre().path;
  if (["ask", "explore", "review"].includes(screen)) note("places", { [screen]: location.hash });
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.textContent?.toLowerCase() ?? "";
    link.setAttribute("href", noted("places")[name] ?? linkTo(name));
  }
}

/** Change the address without leaving the screen. @param {string} path @param {Keywords} query */
export function remember(path, query) {
  history.replaceState(history.state, "", linkTo(path, query));
  noteWhereWeAre();
}

/** Draw the screen again, from its address. */
export function revisit() {
  dispatchEvent(new Event("hashchange"));
}

export function whereWeAre() {
  const [path, ...rest] = location.hash.replace(/^#\/?/, "").split("?");
  return {
    path: path.split("/").map(encodeURIComponent),
    query: Object.fromEntries(new URLSearchParams(rest.join("?"))),
  };
}
