/** The part of the address after the #, which holds all that a link needs. */

/** @import {Keywords} from "./types.js" */

/** @param {string} path @param {Keywords} query */
export function linkTo(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  const told = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${path}${told && `?${told}`}`;
}

/** Change the address without leaving the screen. @param {string} path @param {Keywords} query */
export function remember(path, query) {
  history.replaceState(null, "", linkTo(path, query));
}

export function whereWeAre() {
  const [path, ...rest] = location.hash.replace(/^#\/?/, "").split("?");
  return {
    path: path.split("/").map(encodeURIComponent),
    query: Object.fromEntries(new URLSearchParams(rest.join("?"))),
  };
}
