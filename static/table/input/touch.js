/** Fingers and the mouse: tapping and dragging cards, Pass and the call. */

import { find } from "../draw/dom.js";
import { oneTap } from "../state/preferences.js";

/** @typedef {Pick<import("../draw/stage.js").Stage, "root" | "player" | "hand" | "call" | "redraw">} Side A stage, or an edge. */

/** Less than this is a tap with an unsteady finger. */
const SLOP_PX = 8;
/** How far up a card must be let go to be passed, in card widths. */
const PASSING_HEIGHT = 0.7;
/** How far a hurried tap may slide and still pass its card, in card widths. */
const TAP_REACH = 0.6;

/** @param {Side} stage */
export function listenToTouch(stage) {
  const { root, player } = stage;
  const callButton = find(root, ".sleep-button");
  // Whoever sees spoons on a table reaches for them.
  for (const target of [callButton, root.querySelector(".tokens"), root.querySelector(".late-call")]) {
    if (!(target instanceof HTMLElement)) continue;
    target.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) stage.hand.held = null;
      if (event.button === 0) stage.call(event.timeStamp);
    });
  }
  onClickWithoutPointer(callButton, (event) => stage.call(event.timeStamp));
  find(root, ".pass-button").addEventListener("click", () => player.pass());
  root.querySelector(".ready-button")?.addEventListener("click", () => player.ready());
  for (const area of root.querySelectorAll(".hand, .controls")) {
    area.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  let gesture = new AbortController();
  stage.hand.root.addEventListener("pointerdown", (event) => {
    // A first finger means that the last one has gone, even if the browser never said so.
    if (event.button !== 0 || (stage.hand.held && !event.isPrimary)) return;
    gesture.abort();
    gesture = new AbortController();
    hold(stage, event, gesture);
  });
  onClickWithoutPointer(stage.hand.root, (event) => {
    const card = stage.hand.cardAt(event);
    if (card && oneTap(player.view)) player.tap(card);
    else if (card) player.raise(player.raised === card ? null : card);
    stage.hand.focus(card);
  });
}

/**
 * Keyboards and screen readers click without touching down first.
 * @param {HTMLElement} target
 * @param {(event: MouseEvent) => void} act
 */
function onClickWithoutPointer(target, act) {
  let touched = false;
  target.addEventListener("pointerdown", () => (touched = true));
  target.addEventListener("click", (event) => {
    if (!touched || event.detail === 0) act(event);
    touched = false;
  });
}

/**
 * Follow one finger from the card it lands on until it lets go.
 * @param {Side} stage
 * @param {PointerEvent} down
 * @param {AbortController} gesture
 */
function hold(stage, down, gesture) {
  const { hand, player } = stage;
  const card = hand.cardAt(down);
  hand.held = null;
  if (!card) return;
  const wasRaised = player.raised === card;
  const wasQueued = wasRaised && player.queued;
  const tapReach = hand.widthOf(card) * TAP_REACH;
  const reach = hand.widthOf(card) * PASSING_HEIGHT;
  const held = (hand.held = { card, x: 0, y: 0, armed: false });
  const movedBy = movesFrom(down, hand.root);
  let dragged = false;
  player.raise(card);
  // Enter acts on the focused card, and not every browser focuses a button that is pressed.
  if (hand.root.contains(document.activeElement)) hand.focus(card);

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== down.pointerId) return;
    const [x, y] = movedBy(event);
    dragged ||= Math.hypot(x, y) > SLOP_PX;
    if (dragged && !player.chosen) {
      Object.assign(held, { x, y: Math.min(y, 0), armed: -y >= reach });
    }
    stage.redraw();
  }

  /** @param {PointerEvent} event */
  function letGo(event) {
    if (event.pointerId !== down.pointerId) return;
    gesture.abort();
    hand.held = null;
    stage.redraw();
    if (player.raised !== card) return;
    const lifted = event.type === "pointerup";
    const [x, y] = movedBy(event);
    if (lifted && -y >= reach) player.pass();
    else if (oneTap(player.view)) {
      // Sliding away sideways or down is how to think again.
      const tapped = lifted && Math.hypot(x, Math.max(y, 0)) < tapReach;
      if (tapped && !wasQueued) player.pass();
      else player.raise(null);
    } else if (lifted && wasRaised && !dragged) player.raise(null);
  }

  // On the window, because the card may be taken from under the finger by the turn clock.
  addEventListener("pointermove", follow, { signal: gesture.signal });
  addEventListener("pointerup", letGo, { signal: gesture.signal });
  addEventListener("pointercancel", letGo, { signal: gesture.signal });
}

/**
 * How far a finger has moved as its owner sees it, whose edge of the screen may be turned.
 * @param {PointerEvent} down
 * @param {HTMLElement} hand
 */
function movesFrom(down, hand) {
  const turned = getComputedStyle(hand.closest(".edge-turned") ?? hand).rotate;
  const back = new DOMMatrix().rotate(-parseFloat(turned) || 0);
  return (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { x, y } = back.transformPoint({ x: clientX - down.clientX, y: clientY - down.clientY });
    return [x, y];
  };
}
