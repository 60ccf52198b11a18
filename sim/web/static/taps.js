/** A second tap does nothing more, even where another control has come under the finger. */

const SAME_PLACE = 20; // pixels
const SAME_TAP = 700; // milliseconds
const AFTER_AN_ANSWER = 300;
const TYPING = "select, textarea, input:not([type=checkbox], [type=radio])";

let last = { x: 0, y: 0, until: 0 };
/** The control that a label hands its tap on to. @type {Element | null | undefined} */
let labelled;

/** @param {MouseEvent} event */
function heard(event) {
  const { target, clientX: x, clientY: y, timeStamp } = event;
  const handedOn = target === labelled;
  labelled = null;
  if (!(target instanceof Element) || handedOn || !event.detail || target.closest(TYPING)) return;
  if (timeStamp < last.until && Math.hypot(x - last.x, y - last.y) < SAME_PLACE) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const control = target.closest("label")?.control;
  labelled = control === target ? null : control;
  last = { x, y, until: target.closest("[data-repeats]") ? 0 : timeStamp + SAME_TAP };
}

export function guardTaps() {
  addEventListener("click", heard, true);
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
  if (last.until) last.until = Math.max(last.until, performance.now() + AFTER_AN_ANSWER);
}
