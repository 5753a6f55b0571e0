// Live refreshes that leave people alone. Htmx offers every data-live part of the page on each
// refresh. A part is replaced only if the server now draws it differently, so typing, focus and a
// press that is under way all survive other people's changes.

import "./retry.js";
import { beforeControlsMove } from "./stray-presses.js";

const TOKEN = "csrfmiddlewaretoken";
const MASKED_TOKEN = new RegExp(`name="${TOKEN}" value="\\w+"`, "g");

/** @type {Map<string, string>} What the server last drew, by the part's id. */
const drawn = new Map();

/** @type {string | null} The part that was replaced while the focus was in it. */
let heldFocus = null;

/** @param {Element} part */
function likeness(part) {
  return part.outerHTML.replace(MASKED_TOKEN, "");
}

/**
 * Logging in from another tab changes the token that forms must carry.
 * @param {Element} part
 * @param {Element} fresh
 */
function renewTokens(part, fresh) {
  const token = fresh.querySelector(`[name=${TOKEN}]`)?.getAttribute("value") ?? "";
  for (const input of part.querySelectorAll(`[name=${TOKEN}]`)) input.setAttribute("value", token);
}

/**
 * Show a part that the server has pushed. It was drawn for many, so its forms lack a token.
 * @param {string} id
 * @param {string} html
 * @param {string} token
 */
export function showPushed(id, html, token) {
  const own = html.replace(MASKED_TOKEN, `name="${TOKEN}" value="${token}"`);
  const { htmx } = /** @type {any} */ (window);
  htmx.swap(document.body, own, { swapStyle: "none", settleDelay: 0 }, { selectOOB: `#${id}` });
}

for (const part of document.querySelectorAll("[data-live]")) drawn.set(part.id, likeness(part));

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target: part, fragment } = /** @type {CustomEvent} */ (event).detail;
  const fresh = fragment.firstElementChild;
  if (drawn.get(part.id) === likeness(fresh)) {
    event.preventDefault();
    renewTokens(part, fresh);
    return;
  }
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
