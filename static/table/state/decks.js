/** A table's deck. A view only numbers the fronts, so the page fetches each version once and keeps it. */

import { fetchOrGiveUp } from "./fetching.js";
import { fourOfAKind } from "./view.js";

/** @import { Front } from "../../decks/front.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {{label: string, fronts: Front[]}} CardSet
 * @typedef {{learning: boolean, sets: CardSet[]}} Deck
 */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 4000;

/** @type {Map<string, Deck | "deleted">} By address. */
const known = new Map();
/** @type {Map<string, Promise<void>>} */
const asked = new Map();

/** @param {NonNullable<View["deck"]>} deck */
const addressOf = ({ code, version }) => `/api/v1/decks/${code}?version=${version}`;

/**
 * Settles when the view's deck has come, or is known to be deleted.
 * @param {View} view
 */
export function loadDeck({ deck }) {
  if (!deck) return Promise.resolve();
  const address = addressOf(deck);
  const loading = asked.get(address) ?? keepAsking(address);
  asked.set(address, loading);
  return loading;
}

/** @param {string} address */
async function keepAsking(address) {
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    try {
      const answer = await fetchOrGiveUp(address);
      if (answer.ok) known.set(address, await answer.json());
      else if (answer.status === 404) known.set(address, "deleted");
    } catch {
      // The network failed, so it is asked again.
    }
    if (known.has(address)) return;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/**
 * Whether the view has a deck that has not come yet. Its cards are blank meanwhile.
 * @param {View} view
 */
export const awaitsDeck = ({ deck }) => Boolean(deck && !known.has(addressOf(deck)));

/**
 * Null for ordinary cards, which also stand in for a deck that was deleted.
 * @param {View} view
 */
export function deckOf({ deck }) {
  const found = deck && known.get(addressOf(deck));
  return found && found !== "deleted" ? found : null;
}

/**
 * Whether the cards show something other than ranks, or will.
 * @param {View} view
 */
export const hasFronts = (view) => awaitsDeck(view) || deckOf(view) !== null;

/**
 * Whether the page must not let on which cards match, because seeing that is the player's task.
 * @param {View} view
 */
export const hidesMatches = (view) => awaitsDeck(view) || Boolean(deckOf(view)?.learning);

/**
 * Whether the page may act on a hand's having four of a kind.
 * @param {View} view
 * @param {string[]} hand
 */
export const plainlyFour = (view, hand) =>
  !hidesMatches(view) && !view.forfeit && fourOfAKind(hand) !== null;

/**
 * @param {View} view
 * @param {string} card
 * @returns {CardSet | undefined}
 */
export const setOf = (view, card) => deckOf(view)?.sets[view.fronts?.[card]?.[0] ?? -1];

/**
 * @param {View} view
 * @param {string} card
 * @returns {Front | undefined}
 */
export const frontOf = (view, card) => setOf(view, card)?.fronts[view.fronts?.[card]?.[1] ?? -1];

/**
 * What a card goes with: its set's label or, if the card shows just that, another front of the set.
 * @param {View} view
 * @param {string} card
 */
export function partnerOf(view, card) {
  const [set, own] = [setOf(view, card), frontOf(view, card)];
  if (!set || set.fronts.length === 1) return null;
  const texts = [set.label, ...set.fronts.map(({ text }) => text)];
  return texts.find((text) => text !== own?.text) ?? null;
}
