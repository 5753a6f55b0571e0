/** The keyboard: 1 to 5 choose a card, Enter passes it, S calls, R is ready. Tab is left alone. */

import { oneTap, preference } from "../state/preferences.js";

/** @import { Stage } from "../draw/stage.js" */

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
/** @type {Record<string, string | undefined>} */
const SIGNS = { Comma: ",", Period: "." };

/** @param {Stage} stage */
export function listenToKeys(stage) {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const typing = target.closest(
      "input:not([type=checkbox]), select, textarea, [contenteditable]",
    );
    const active = !stage.isShared && (stage.playing || stage.player.late.timeLeft > 0);
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !active) return;
    const action = actionFor(stage, event, target);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}

/**
 * @param {Stage} stage
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function actionFor(stage, event, target) {
  const { hand, player } = stage;
  const focused = hand.cardAt(event);
  const atOnce = oneTap(player.view);
  const moveTo = (/** @type {string | null | undefined} */ card) => () => {
    if (card && !atOnce) player.raise(card);
    hand.focus(card);
  };
  const choose = (/** @type {string | null | undefined} */ card) =>
    card && atOnce ? () => player.tap(card) : moveTo(card);

  if (target.matches(".sleep-button") && (event.key === "Enter" || event.key === " ")) {
    return () => stage.call(event.timeStamp);
  }
  if (event.key === "Enter") {
    if (focused && (atOnce || focused !== player.raised)) return choose(focused);
    if (focused) return () => player.pass();
    return target.closest("a, button, summary, input") ? null : () => player.pass();
  }
  if (event.key === "Escape" && player.raised) return () => player.raise(null);
  const step = STEPS[event.key];
  const cards = hand.order.filter(Boolean);
  if (focused && step) return moveTo(cards[cards.indexOf(focused) + step]);

  const character = preference("shortcuts") ? characterOf(event) : "";
  if (character === "s") return () => stage.call(event.timeStamp);
  if (character === "r") return () => player.ready();
  return /^[1-5]$/.test(character) ? choose(hand.order[Number(character) - 1]) : null;
}

/**
 * What the key types or, on a layout that has other signs there, what it would type in English.
 * @param {KeyboardEvent} event
 */
export function characterOf({ key, code }) {
  const character = /^[a-z\d,.]$/i.test(key) ? key : (SIGNS[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1]);
  return character?.toLowerCase() ?? "";
}
