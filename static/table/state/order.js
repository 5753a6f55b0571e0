/** Where each card of a hand lies. An order lists cards by slot, with null for an empty one. */

import { rankOf } from "./view.js";

/** @typedef {(string | null)[]} Order */

/**
 * A hand just dealt: the largest group first.
 * @param {string[]} hand
 */
export function dealtOrder(hand) {
  const size = (/** @type {string} */ card) =>
    hand.filter((other) => rankOf(other) === rankOf(card)).length;
  return grouped(
    [],
    [...hand].sort((one, other) => size(other) - size(one)),
  );
}

/**
 * Equal ranks side by side, disturbing `order` as little as that allows.
 * @param {string[]} order
 * @param {string[]} hand
 */
export function grouped(order, hand) {
  const cards = [...new Set([...order, ...hand])].filter((card) => hand.includes(card));
  const ranks = cards.map(rankOf);
  return cards.sort((one, other) => ranks.indexOf(rankOf(one)) - ranks.indexOf(rankOf(other)));
}

/**
 * Every card stays in its slot, and new ones take the empty slots.
 * @param {Order} order
 * @param {string[]} hand
 * @returns {Order}
 */
export function inPlace(order, hand) {
  const arrivals = hand.filter((card) => !order.includes(card));
  const kept = order.map((card) =>
    card && hand.includes(card) ? card : (arrivals.shift() ?? null),
  );
  return [...kept, ...arrivals];
}
