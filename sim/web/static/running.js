/** A long run: its progress, a way to stop it, and its answers as they come. */

/** @import {Answer} from "./types.js" */

import { answers, call } from "./api.js";
import { button, download, fault, h, quiet, refill, row } from "./dom.js";

/** @param {Answer} answer @param {string} name */
function files({ csv, png }, name) {
  if (!csv || !png) return null;
  const picture = () =>
    download(
      `${name}.png`,
      Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0)),
    );
  return [
    row(
      button("Download CSV", () => download(`${name}.csv`, csv)),
      button("Download picture", picture),
    ),
    h("img", {
      class: "picture",
      src: `data:image/png;base64,${png}`,
      alt: "The figures above, as a picture",
    }),
  ];
}

/**
 * @param {HTMLElement} place
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => Node} draw
 */
export async function runInto(place, path, body, signal, draw) {
  const run = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const bar = h("progress", { "aria-label": "Progress" });
  const [count, shown] = [quiet("Waiting for the engine."), h("div")];
  const stop = button("Stop", () =>
    call(`runs/${run}`, undefined, { method: "DELETE" }).catch(() => {}),
  );
  const busy = h("div", {}, row(bar, stop), count);
  const ending = h("p", { role: "status" });
  refill(place, busy, ending, shown);
  try {
    for await (const answer of answers(path, body, signal, run)) {
      if (answer.progress) {
        const { done, total, unit } = answer.progress;
        bar.value = done / total;
        count.textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${unit}`;
      }
      if (answer.data) refill(shown, draw(answer), files(answer, path));
      if (answer.finished && answer.data.partial)
        ending.textContent = "Stopped early. This is the answer so far.";
    }
  } catch (error) {
    refill(shown, fault(error));
  }
  busy.remove();
}
