/** A second tap does nothing more, even where another control has come under the finger. */

const SAME_PLACE = 20; // pixels
const SAME_TAP = 700; // milliseconds
const [AFTER_AN_ANSWER, LONGEST_WAIT] = [300, 3000];
const TYPING = "select, textarea, input:not([type=checkbox], [type=radio])";

let last = { x: 0, y: 0, until: 0, depth: 0, key: "" };
/** The control that a label hands its tap on to. @type {Element | null | undefined} */
let labelled;

const depth = () =>
  scrollY + ([...document.querySelectorAll("dialog .body")].at(-1)?.scrollTop ?? 0);

/** Whether the last control is still there, and has only been scrolled from under the finger. */
function isScrolledAway() {
  const control = document.querySelector(`[data-key="${CSS.escape(last.key)}"]`);
  const covered = document.querySelector("dialog") && !control?.closest("dialog");
  return (
    depth() !== last.depth && control instanceof HTMLElement && control.offsetParent && !covered
  );
}

/** @param {MouseEvent} event */
function heard(event) {
  const { target, clientX: x, clientY: y, timeStamp } = event;
  const handedOn = target === labelled;
  labelled = null;
  if (!(target instanceof Element) || handedOn || !event.detail || target.closest(TYPING)) return;
  const near = Math.hypot(x - last.x, y - last.y) < SAME_PLACE;
  if (timeStamp < last.until && near && !isScrolledAway()) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const control = target.closest("label")?.control;
  const key = (control ?? target).closest("[data-key]")?.getAttribute("data-key") ?? "";
  const until = target.closest("[data-repeats]") ? 0 : timeStamp + SAME_TAP;
  labelled = control === target ? null : control;
  last = { x, y, until, depth: depth(), key };
}

export function guardTaps() {
  addEventListener("click", heard, true);
  addEventListener(
    "input",
    ({ target }) => {
      if (target instanceof Element && target.matches(TYPING)) last.until = 0;
    },
    true,
  );
  addEventListener("keydown", (event) => {
    const repeats = document.activeElement?.matches("[data-repeats]");
    if (event.repeat && event.key === "Enter" && !repeats) event.preventDefault();
  });
}

/**
 * The same work, but a call that comes while it is under way is dropped.
 * @template {unknown[]} A
 * @param {(...given: A) => unknown} work
 */
export function oneAtATime(work) {
  let busy = false;
  return async (/** @type {A} */ ...given) => {
    if (busy) return;
    busy = true;
    try {
      await work(...given);
    } finally {
      busy = false;
      answered();
    }
  };
}

/** A slow answer may change the screen just as an impatient second tap lands. */
export function answered() {
  const now = performance.now();
  if (last.until && now < last.until + LONGEST_WAIT)
    last.until = Math.max(last.until, now + AFTER_AN_ANSWER);
}
