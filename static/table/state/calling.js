/** What a press on the call button means: when it was made, and whether it was meant. */

import { plainlyFour } from "./decks.js";
import { dealtIn, ownSeat, sameDeal, shownPhase } from "./view.js";

/** @import { View } from "./view.js" */

/** No browser takes longer than this to hand over a press. */
const LONGEST_DELIVERY_MS = 2000;
/** A press so soon after a pass is the same finger, slipping. */
const AFTER_PASS_MS = 350;
/** A press so soon after a deal was meant for the round before. */
const AFTER_DEAL_MS = 1000;
/** A press so soon after a result was meant for its race. */
const AFTER_RESULT_MS = 2000;

/**
 * Some browsers stamp events with 0, or by another clock.
 * @param {number} stamp An event's `timeStamp`.
 * @param {number} now
 */
export function timeOfPress(stamp, now) {
  return stamp > 0 && stamp <= now && now - stamp < LONGEST_DELIVERY_MS ? stamp : now;
}

/**
 * Whether a false call would cost nothing. Nobody forfeits twice in one deal.
 * @param {View} view
 */
export const isFree = (view) => view.false_call === "free" || Boolean(view.forfeit);

/**
 * Whether a press that could cost the player something is more likely an accident.
 * @param {View} view
 * @param {string[]} hand
 * @param {{sincePass: number, sinceDeal: number, holdingCard: boolean}} press
 */
export function isSlip(view, hand, { sincePass, sinceDeal, holdingCard }) {
  const safe = isFree(view) || shownPhase(view) === "race" || plainlyFour(view, hand);
  if (safe) return false;
  // In a quiet race too, or resting a finger on a card would make drumming safe.
  if (holdingCard) return true;
  return view.phase === "passing" && (sincePass < AFTER_PASS_MS || sinceDeal < AFTER_DEAL_MS);
}

/** The moment after a round has ended with your finger still on its way to the call button. */
export class LateCall {
  #until = 0;
  #taken = false;

  get timeLeft() {
    return Math.max(0, this.#until - performance.now());
  }

  /**
   * @param {View | null} previous
   * @param {View} view
   * @param {boolean} unbroken Whether the connection held between them.
   */
  follow(previous, view, unbroken) {
    if (!view.result || !unbroken || !sameDeal(previous, view)) this.#until = 0;
    else if (!previous.result && dealtIn(view) && !ownSeat(view)?.asleep) {
      this.#until = performance.now() + AFTER_RESULT_MS;
      this.#taken = false;
    }
  }

  /** Whether a press now is the late call. There is only one. */
  take() {
    if (this.#taken || !this.timeLeft) return false;
    return (this.#taken = true);
  }
}
