/** Carrying lesson and drill progress to another browser, in a link. */

import { linkTo } from "../address.js";
import { quiet } from "../dom.js";
import { keep, kept } from "../kept.js";
import { popUp } from "../popup.js";
import { sharer } from "../sharing.js";

const KINDS = ["lessons", "drills"];

export function showCarrying() {
  const progress = btoa(JSON.stringify(KINDS.map(kept)));
  const why =
    "Open this link in another browser to bring your progress there. Keep it too: Safari clears what a page has kept after seven days without a visit.";
  popUp(
    "Carry your progress",
    quiet(why),
    sharer("The link to your progress", linkTo("learn", { progress })),
  );
}

/** @param {unknown} marks */
const isMarks = (marks) =>
  Boolean(marks) &&
  Object.values(Object(marks)).every((count) => Number.isFinite(count) && count >= 0);

/** Whichever browser has done more of each is kept. @param {string} progress @returns {boolean} whether it could be read */
export function takeProgress(progress) {
  try {
    const theirs = JSON.parse(atob(progress));
    if (!KINDS.every((_, place) => Object.values(theirs[place]).every(isMarks))) return false;
    KINDS.forEach((kind, place) => {
      for (const [name, marks] of Object.entries(theirs[place])) {
        const own = kept(kind)[name] ?? {};
        const further = ["times", "answered", "asked"]
          .map((key) => (marks[key] ?? 0) - (own[key] ?? 0))
          .find(Boolean);
        if (further ? further > 0 : !kept(kind)[name]) keep(kind, { [name]: marks });
      }
    });
    return true;
  } catch {
    return false;
  }
}
