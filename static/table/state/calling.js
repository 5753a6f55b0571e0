/** What a press on the call button means: when it was made, and whether it was meant. */

import { fourOfAKind, shownPhase } from "./view.js";

/** @import { View } from "./view.js" */

/** No browser takes longer than this to hand over a press. */
const LONGEST_DELIVERY_MS = 2000;
/** A press so soon after a pass is the same finger, slipping. */
const AFTER_PASS_MS = 350;
/** A press so soon after a deal was meant for the round before. */
const AFTER_DEAL_MS = 1000;

/**
 * Some browsers stamp events with 0, or by another clock.
 * @param {number} stamp An event's `timeStamp`.
 * @param {number} now
 */
export function timeOfPress(stamp, now) {
  return stamp > 0 && stamp <= now && now - stamp < LONGEST_DELIVERY_MS ? stamp : now;
}

/**
 * Whether a press that could get the player caught is more likely an accident.
 * @param {View} view
 * @param {string[]} hand
 * @param {{sincePass: number, sinceDeal: number, holdingCard: boolean}} press
 */
export function isSlip(view, hand, { sincePass, sinceDeal, holdingCard }) {
  const safe = view.false_call !== "caught" || shownPhase(view) === "race" || fourOfAKind(hand);
  if (safe) return false;
  // In a quiet race too, or resting a finger on a card would make drumming safe.
  if (holdingCard) return true;
  return view.phase === "passing" && (sincePass < AFTER_PASS_MS || sinceDeal < AFTER_DEAL_MS);
}
