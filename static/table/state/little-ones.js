/** A table for those who cannot read: which table that is, what to point at, and what to say. */

import { deckOf, frontOf } from "./decks.js";
import { dealtIn, fourOfAKind, rankOf } from "./view.js";

/** @import { Player } from "./player.js" */
/** @import { View } from "./view.js" */

/** @typedef {{card: string | null, words: string}} Advice Without a card, it is to press the call button. */

/**
 * Cards that are only pictures, under rules that can be followed by watching: one tap passes, no
 * clock runs, the race is loud, a press too soon costs nothing and nobody goes out.
 * @param {View} view
 */
export function isForLittleOnes(view) {
  const isGentle =
    view.passing === "together" &&
    view.turn_seconds === 0 &&
    view.signal === "loud" &&
    view.false_call === "free" &&
    (view.ending === "limit" || view.ending === "tiebreak");
  const deck = isGentle && !view.reserved ? deckOf(view) : null;
  return deck !== null && !deck.learning && deck.sets.every(({ fronts }) => fronts[0].picture);
}

/**
 * What to press now, or null while there is only waiting to do.
 * @param {View} view
 * @param {Pick<Player, "hand" | "mayPass" | "chosen" | "hasCalled">} player
 * @returns {Advice | null}
 */
export function adviceFor(view, { hand, mayPass, chosen, hasCalled }) {
  if (!dealtIn(view) || hasCalled || view.paused) return null;
  if (view.phase === "race") return { card: null, words: gettext("Quick! Press the big button!") };
  if (view.phase !== "passing") return null;
  if (fourOfAKind(hand)) return { card: null, words: gettext("Four the same! Press the big button!") };
  if (!mayPass || chosen) return null;

  // Of cards that are equally spare, the one held longest goes.
  const alike = (/** @type {string} */ card) => hand.filter((other) => rankOf(other) === rankOf(card)).length;
  const card = hand.reduce((spare, other) => (alike(other) < alike(spare) ? other : spare));
  const words = interpolate(gettext("Tap this card: %(name)s."), { name: frontOf(view, card)?.text }, true);
  return { card, words };
}

/**
 * How a round or the match ended. It names nobody as last.
 * @param {View} view
 */
export function cheerFor(view) {
  if (view.phase === "over") return gettext("Well played, everybody!");
  const four = fourShown(view);
  const name = four.length ? frontOf(view, four[0])?.text : "";
  return name ? interpolate(gettext("Four the same: %(name)s!"), { name }, true) : gettext("Here come new cards!");
}

/**
 * The cards that ended the round: your own four if you had one, or else the first caller's.
 * @param {View} view
 */
export function fourShown({ result, you, opener }) {
  const hands = [you, opener].map((seat) => (seat === null ? null : result?.hands[seat]) ?? []);
  return hands.find(fourOfAKind) ?? [];
}
