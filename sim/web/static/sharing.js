/** A link to hand to a friend, or to another browser. */

import { call } from "./api.js";
import { button, h, quiet, refill, svg } from "./dom.js";

const THIS_MACHINE = /^(localhost|127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1?\])$/;
const BORDER = 3; // of a QR code, in its own squares

/** @param {string[]} rows */
function drawCode(rows) {
  const squares = rows.flatMap((cells, y) =>
    [...cells].map((on, x) => (on === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * BORDER;
  const box = { viewBox: `${-BORDER} ${-BORDER} ${size} ${size}`, "shape-rendering": "crispEdges" };
  return svg(
    "svg",
    { ...box, role: "img", "aria-label": "The link, as a QR code" },
    svg("path", { d: squares.join("") }),
  );
}

/** @param {string} label @param {string} hash the part of the address from the # */
export function sharer(label, hash) {
  const input = h("input", { readonly: true, "aria-label": label, focus: () => input.select() });
  const [code, told] = [h("div", { class: "code" }), h("p", { class: "quiet", role: "status" })];
  const warning = quiet();

  async function copy() {
    input.select();
    // Over plain HTTP on a home network, a page may not use the clipboard but by this command.
    const copied = await (navigator.clipboard?.writeText(input.value).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    told.textContent = copied ? "The link is copied." : "Select the link, and copy it.";
  }

  async function fill() {
    const local = THIS_MACHINE.test(location.hostname);
    const outside = local && (await call("health")).address;
    input.value = (outside || location.origin + location.pathname) + hash;
    if (local && !outside) {
      warning.textContent =
        "It works on this machine only. “On a home network”, in the manual, says how to let others in.";
    }
    refill(code, drawCode(await call("qr", { link: input.value })));
  }

  input.value = location.origin + location.pathname + hash;
  fill().catch(() => code.remove());
  return h(
    "div",
    {},
    h("div", { class: "sharer" }, h("div", {}, input, button("Copy the link", copy), told), code),
    warning,
  );
}
