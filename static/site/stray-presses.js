// Presses that were not meant do nothing: a second tap on a form that is being sent, and a tap on a
// control that has only just taken another's place, as Unlock takes that of Lock.

/** After this long, a second press is taken as meant. */
const PATIENCE_MS = 4000;
/** Time to notice that there is a new control under one's finger. */
const SETTLE_MS = 700;
/** The cards and the call button are not among them: a race needs those at once. */
const CONTROLS = "a[href], summary, form button, [form], [aria-haspopup], dialog button";

/** @typedef {{does: string, box: DOMRect}} Place What a control does, and where it is. */

/** @type {Place[]} Where a control was a moment ago, and is no longer. */
let vacated = [];
/** @type {WeakMap<Element, Animation>} */
let settling = new WeakMap();

/** @type {WeakMap<EventTarget, number>} */
let sentAt = new WeakMap();

/** @param {Element & {form?: Element | null}} control */
function placeOf(control) {
  const fields = control.form?.querySelectorAll("[type=hidden]:not([name^=csrf])") ?? [];
  const values = [control, ...fields].map((each) => each.getAttribute("value"));
  const does = [control.textContent, control.getAttribute("href"), values].join();
  return { does, box: control.getBoundingClientRect() };
}

/** The controls that can be pressed, with their places. */
function places() {
  const all = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS)];
  const unfolded = all.filter((each) => !each.closest("details:not([open]) > :not(summary)"));
  return new Map(unfolded.map((each) => [each, placeOf(each)]));
}

/**
 * @param {Place} one
 * @param {Place} other
 */
const overlap = ({ box: one }, { box: other }) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** @param {Place[]} before */
function settle(before) {
  const now = places();
  const key = (/** @type {Place} */ { does, box }) => [does, box.left, box.top].join();
  const kept = new Set([...now.values()].map(key));
  const gone = before.filter((place) => !kept.has(key(place)));
  vacated.push(...gone);
  setTimeout(() => (vacated = vacated.filter((place) => !gone.includes(place))), SETTLE_MS);
  const wasThere = new Set(before.map(key));
  for (const [control, place] of now) {
    if (wasThere.has(key(place))) continue;
    if (!vacated.some((old) => old.does !== place.does && overlap(old, place))) continue;
    // An animation ends by itself, and leaves alone the markup that live.js compares.
    settling.set(control, control.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS));
  }
}

/**
 * Call this just before changing a part of the page that has controls, or that moves them.
 * @param {(then: () => void) => unknown} afterwards Waits until the change has been made.
 */
export function beforeControlsMove(afterwards = queueMicrotask) {
  const before = [...places().values()];
  afterwards(() => settle(before));
}

/** @param {MouseEvent} event */
function checkPress(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  if (!control) return;
  // Enter in a text field also clicks the form's button, wherever that is.
  const isAimed = event.detail > 0 || control === document.activeElement;
  if (isAimed && settling.get(control)?.playState === "running") {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (control.matches("summary, [aria-haspopup], dialog *")) beforeControlsMove(setTimeout);
  try {
    sessionStorage.pressed = JSON.stringify([placeOf(control), Date.now()]);
  } catch {
    // Storage is blocked, so the next page will not know of this press.
  }
}

document.addEventListener("click", checkPress, true);
// Whoever has moved the focus means the control that now has it.
document.addEventListener("keydown", ({ key }) => key === "Tab" && (settling = new WeakMap()));

try {
  const [place, pressedAt] = JSON.parse(sessionStorage.pressed);
  if (Date.now() - pressedAt < PATIENCE_MS) settle([place]);
} catch {
  // No press has led to this page.
}

// Sent twice on a slow link, Join would seat two new guests.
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
