/**
 * Calls from one screen. Equal times go against the call that arrives later, and a browser hands
 * over the fingers of one instant in a fixed order. So they are gathered, and sent by lot.
 */

import { sameDeal } from "./view.js";

/** @import { Player } from "./player.js" */

const GATHERING_MS = 16;
/** Each seat has its own socket, so calls that left together could arrive in any order. */
const GAP_MS = 8;

export class FairOrder {
  /** @type {{instant: number, lot: number, send: () => void}[]} */
  #waiting = [];

  /**
   * @param {number} pressedAt
   * @param {() => void} send
   */
  add(pressedAt, send) {
    this.#waiting.push({ instant: Math.round(pressedAt), lot: Math.random(), send });
    if (this.#waiting.length === 1) setTimeout(() => this.#sendFirst(), GATHERING_MS);
  }

  #sendFirst() {
    this.#waiting.sort((one, other) => one.instant - other.instant || one.lot - other.lot);
    const first = this.#waiting.shift();
    if (this.#waiting.length) setTimeout(() => this.#sendFirst(), GAP_MS);
    first?.send();
  }
}

/**
 * A press, to be sent in its turn. Everybody sees the race in one frame, which is drawn from the owner's view.
 * @param {Player} player
 * @param {Player} owner Of the screen.
 * @param {number} pressedAt
 * @param {boolean} isHoldingCard
 */
export function callForLater(player, { view, raceShownAt }, pressedAt, isHoldingCard) {
  return () => {
    // Or the next race would be timed from the start of the last.
    if (!player.view || !sameDeal(view, player.view)) return;
    player.raceShownAt ??= raceShownAt;
    player.call(pressedAt, isHoldingCard);
  };
}
