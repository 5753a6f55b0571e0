// A double tap on a slow link sends a form once. Sent twice, Join would seat two new guests.

/** After this long, a second press is taken as meant. */
const PATIENCE_MS = 4000;

/** @type {WeakMap<EventTarget, number>} */
let sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// The back button may bring this very page back.
addEventListener("pagehide", () => {
  sentAt = new WeakMap();
});
