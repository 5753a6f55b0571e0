// A refresh that fails is tried again until it works, and the page says so meanwhile. The element
// that asks lists `retry` in its hx-trigger, and the page includes site/stale.html.

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;
const PATIENCE_MS = 10_000;

const notice = document.getElementById("stale");

/** @type {Element | null} Whose refresh has failed. */
let asker = null;
let waitMs = FIRST_WAIT_MS;
let timer = 0;

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

/** A press is never repeated unasked. @param {Event} event */
const isRefresh = (event) => detailOf(event).requestConfig?.verb === "get";

function retry() {
  clearTimeout(timer);
  asker?.dispatchEvent(new CustomEvent("retry"));
}

/** @param {string} [words] */
function say(words = "") {
  if (!notice || words === notice.textContent) return;
  notice.className = words ? "stale notice warning" : "stale";
  notice.textContent = words;
}

/** @param {Event} event */
function failed(event) {
  if (!isRefresh(event)) return say(notice?.dataset.unsent);
  asker = detailOf(event).requestConfig.elt;
  say(notice?.dataset.words);
  clearTimeout(timer);
  timer = window.setTimeout(retry, waitMs * (0.5 + Math.random()));
  waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
}

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, failed);
}

// Htmx would wait for ever on a silent connection, with every later refresh queued behind.
document.addEventListener("htmx:configRequest", (event) => {
  if (detailOf(event).verb === "get") detailOf(event).timeout = PATIENCE_MS;
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (!isRefresh(event) || !detailOf(event).successful) return;
  clearTimeout(timer);
  asker = null;
  waitMs = FIRST_WAIT_MS;
  say();
});

window.addEventListener("online", retry);
