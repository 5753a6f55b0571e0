/** How a round or a match ended, in words. */

import { fourOfAKind, PASS_LIMIT } from "../state/view.js";
import { seatName, seatNames, sentence } from "./words.js";

/** @import { Result, View } from "../state/view.js" */

/** @param {View} view */
export function opening(view) {
  if (view.opener === null) {
    return sentence(gettext("%(limit)s passes opened the race."), { limit: PASS_LIMIT });
  }
  if (view.opener === view.you) return gettext("You opened the race.");
  return sentence(gettext("%(name)s opened the race."), { name: seatName(view, view.opener) });
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function openingCards({ opener }, { hands }) {
  const hand = opener === null ? [] : hands[opener];
  return hand.filter(([rank]) => rank === fourOfAKind(hand));
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function verdict(view, { caught }) {
  if (caught === view.you) return gettext("You are caught");
  return sentence(gettext("%(name)s is caught"), { name: seatName(view, caught) });
}

/**
 * The seats that answered the race, quickest first. Of equal times, the first to arrive leads.
 * @param {View} view
 * @param {Result} result
 */
export function followers({ called, opener }, { reactions }) {
  return called
    .filter((seat) => seat !== opener)
    .sort((one, other) => (reactions[one] ?? 0) - (reactions[other] ?? 0));
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function margin(view, result) {
  const { caught, reactions } = result;
  const time = reactions[caught];
  const nearest = followers(view, result).findLast((seat) => seat !== caught);
  if (result.by_lot) return gettext("Drawn by lot from those still awake.");
  if (view.seats.length === 2 && view.opener !== null) {
    return gettext("At two seats, the first call ends the round.");
  }
  if (time === null || nearest === undefined) return gettext("Still awake when time ran out.");

  const gap = time - (reactions[nearest] ?? 0);
  const name = seatName(view, nearest);
  if (gap === 0) return sentence(gettext("Level with %(name)s, whose call came first."), { name });
  return sentence(gettext("By %(gap)s ms, behind %(name)s."), { gap, name });
}

/** @param {View} view */
export function outcome(view) {
  const { winners, you } = view;
  if (view.round === 0) return gettext("This table has closed");
  if (!winners) return gettext("The match was abandoned");
  const names = seatNames(view, winners);
  if (winners.length > 1) return sentence(gettext("%(names)s share the win"), { names });
  return winners[0] === you
    ? gettext("You win!")
    : sentence(gettext("%(name)s wins"), { name: names });
}
