// The waiting room's own behaviour: copying and sharing the link, the seats that open, and the
// quick match's countdown.

import "./live.js";
import { copy, offerShareSheet } from "./sharing.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const link = /** @type {HTMLInputElement} */ (byId("invite-link"));
const copyButton = byId("copy-link");
const shareButton = byId("share-link");
const inviteStatus = byId("invite-status");
const seconds = document.querySelector("#room-countdown b");

async function copyLink() {
  inviteStatus.textContent = copyButton.dataset[await copy(link)] ?? "";
}

async function shareLink() {
  const invitation = { title: "Sleep", text: shareButton.dataset.text, url: link.value };
  if (!(await offerShareSheet(invitation))) await copyLink();
}

/**
 * The seats are drawn again whenever somebody comes or goes, perhaps while the host types a name.
 * @param {Event} event
 */
function keepTyped(event) {
  const { target: part, fragment } = /** @type {CustomEvent} */ (event).detail;
  for (const { id, value } of part.querySelectorAll("[open] [data-keep-typed]")) {
    fragment.querySelector(`#${id}`)?.setAttribute("value", value);
  }
}

/**
 * Not <details name>, which would also close a seat that is drawn again.
 * @param {EventTarget | null} kept The seat that holds this stays open.
 */
function closeSeats(kept = null) {
  for (const seat of document.querySelectorAll(".sitters [open]")) {
    if (!seat.contains(/** @type {Node | null} */ (kept))) seat.removeAttribute("open");
  }
}

/** @param {Event} event */
function showOpenSeat({ target }) {
  const fold = /** @type {Element} */ (target);
  fold.querySelector(".sitters [open] > .popup-sheet")?.scrollIntoView({ block: "nearest" });
}

let nextTick = 0;

/** @param {number} startsAt On the monotonic clock. */
function countDown(startsAt) {
  clearTimeout(nextTick);
  if (!seconds?.isConnected) return;
  const left = Math.max(0, startsAt - performance.now());
  seconds.textContent = String(Math.ceil(left / 1000));
  if (left) nextTick = window.setTimeout(() => countDown(startsAt), left % 1000 || 1000);
}

copyButton.addEventListener("click", copyLink);
shareButton.addEventListener("click", shareLink);
link.addEventListener("click", () => link.select());
document.addEventListener("toggle", showOpenSeat, true);
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab") closeSeats(target);
  if (key === "Escape") closeSeats();
});
document.addEventListener("htmx:oobBeforeSwap", keepTyped);
document.body.addEventListener("table-changed", (event) => {
  const left = /** @type {CustomEvent} */ (event).detail?.clock_ms;
  if (typeof left === "number") countDown(performance.now() + left);
});
