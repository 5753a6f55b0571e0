// Live refreshes that leave people alone. Htmx offers every data-live part of the page on each
// refresh. A part is replaced only if the server now draws it differently, so typing, focus and a
// press that is under way all survive other people's changes.

import "./csrf.js";
import "./retry.js";
import { beforeControlsMove } from "./stray-presses.js";

const MASKED_TOKEN = /name="csrfmiddlewaretoken" value="\w+"/g;

/** @type {Map<string, string>} What the server last drew, by the part's id. */
const drawn = new Map();

/** @type {string | null} The part that was replaced while the focus was in it. */
let heldFocus = null;

/** @param {Element} part */
function likeness(part) {
  return part.outerHTML.replace(MASKED_TOKEN, "");
}

/**
 * Show a part that the server has pushed.
 * @param {string} id
 * @param {string} html
 */
export function showPushed(id, html) {
  const { htmx } = /** @type {any} */ (window);
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 }, { selectOOB: `#${id}` });
}

for (const part of document.querySelectorAll("[data-live]")) drawn.set(part.id, likeness(part));

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target: part, fragment } = /** @type {CustomEvent} */ (event).detail;
  const fresh = fragment.firstElementChild;
  if (drawn.get(part.id) === likeness(fresh)) return event.preventDefault();
  beforeControlsMove();
  drawn.set(part.id, likeness(fresh));
  for (const { id } of part.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  if (part.contains(document.activeElement)) heldFocus = part.id;
});

// Htmx hands the focus to the control with the same id. If that is gone, its part takes it.
document.addEventListener("htmx:afterSettle", () => {
  if (heldFocus && document.activeElement === document.body) {
    document.getElementById(heldFocus)?.focus({ preventScroll: true });
  }
  heldFocus = null;
});
