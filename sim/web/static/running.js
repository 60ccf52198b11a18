/** A long run: its progress, a way to stop it, and its answers as they come. */

/** @import {Answer} from "./types.js" */

import { answers, call } from "./api.js";
import { button, download, fault, h, quiet, refill, row } from "./dom.js";

const FEWEST_DEALS = 500;

/** @param {Answer} answer @param {string} name */
function files({ csv, png }, name) {
  if (!csv || !png) return null;
  const picture = () =>
    download(
      `${name}.png`,
      Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0)),
    );
  return row(
    button("Download CSV", () => download(`${name}.csv`, csv)),
    button("Download picture", picture),
  );
}

/** @param {Answer} answer @param {string} path @param {(answer: Answer) => Node} draw */
export function drawFinished(answer, path, draw) {
  const stopped = answer.finished && answer.data.partial;
  return [
    stopped && h("p", { class: "verdict wrong" }, "Stopped early. This is the answer so far."),
    draw(answer),
    files(answer, path),
  ];
}

/**
 * @param {HTMLElement} place
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => Node} draw
 * @returns {Promise<Answer | undefined>} the last, unless it failed
 */
export async function runInto(place, path, body, signal, draw) {
  const run = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const bar = h("progress", { "aria-label": "Progress" });
  const [count, shown] = [quiet("Starting."), h("div")];
  const stop = button("Stop", () =>
    call(`runs/${run}`, undefined, { method: "DELETE" }).catch(() => {}),
  );
  const busy = h("div", { class: "busy" }, row(bar, stop), count);
  let last;
  refill(place, busy, shown);
  try {
    for await (const answer of answers(path, body, signal, run)) {
      if (answer.progress) {
        const { done, total, unit } = answer.progress;
        bar.value = done / total;
        count.textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${unit}`;
      }
      if (isWorthShowing(answer)) refill(shown, drawFinished(answer, path, draw));
      last = answer;
    }
  } catch (error) {
    refill(shown, fault(error));
    last = undefined;
  }
  busy.remove();
  return last;
}

/** No verdict is shown from the first handful of deals. @param {Answer} answer */
export function isWorthShowing({ data, finished }) {
  return Boolean(data && (finished || !(data.deals < FEWEST_DEALS)));
}
