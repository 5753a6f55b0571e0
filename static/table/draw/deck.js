/** Gets a page ready to draw a deck. */

import { preloadPictures } from "../../decks/front.js";
import { awaitsDeck, deckOf, loadDeck } from "../state/decks.js";

/** @import { Deck } from "../state/decks.js" */
/** @import { View } from "../state/view.js" */

/** @type {WeakSet<Deck>} */
const preloaded = new WeakSet();

/**
 * Fetch the view's deck and its pictures, unless the page has them.
 * @param {View} view
 */
export async function prepareDeck(view) {
  if (!awaitsDeck(view)) return;
  await loadDeck(view);
  const deck = deckOf(view);
  if (deck && !preloaded.has(deck)) {
    preloaded.add(deck);
    preloadPictures(deck.sets.flatMap(({ fronts }) => fronts));
  }
}
