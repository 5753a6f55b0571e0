/** What one player alone is shown of their mistakes: a false call, and a match that they passed away. */

import { cardFace } from "./cards.js";
import { element, fill } from "./dom.js";
import { partnerOf } from "../state/decks.js";
import { cardName, isolated, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

/**
 * The card that does not belong, and where it does.
 * @param {View} view
 * @param {string} card
 */
export function forfeitNews(view, card) {
  const partner = partnerOf(view, card);
  const words = partner
    ? gettext("Not four yet: %(card)s goes with %(partner)s.")
    : gettext("Not four yet: %(card)s does not belong.");
  const named = (/** @type {string} */ text) => element("b", "", isolated(text));
  return sentence(words, { card: named(cardName(view, card)), partner: named(partner ?? "") });
}

export const FORFEIT_ADVICE = gettext("Keep passing, and press when somebody else does.");

/**
 * @param {HTMLElement} notice
 * @param {View} view
 */
export function drawForfeit(notice, view) {
  const card = view.result ? undefined : view.forfeit?.card;
  notice.hidden = !card;
  if (!card) return;
  fill(notice, [card, cardName(view, card)], () => [
    cardFace(view, card),
    element("p", "", forfeitNews(view, card), " ", FORFEIT_ADVICE),
  ]);
}

/**
 * For a screen reader.
 * @param {View} view
 */
export function missedNews(view) {
  const [one, other] = (view.missed ?? []).map((card) => isolated(cardName(view, card)));
  return one ? sentence(gettext("You gave away a match: %(one)s and %(other)s."), { one, other }) : "";
}

/**
 * @param {HTMLElement} row
 * @param {View} view
 */
export function drawMissedMatch(row, view) {
  const cards = view.missed ?? [];
  row.hidden = cards.length === 0;
  fill(row, cards.map((card) => cardName(view, card)), () => [
    element("p", "", gettext("You gave away a match:")),
    element("span", "small-cards", ...cards.map((card) => cardFace(view, card))),
  ]);
}
