/** One keyboard for several people: each has a row of keys for their cards, and one to call. */

import { characterOf } from "./keys.js";
import { preference } from "../state/preferences.js";

/** @import { Edge } from "../draw/edge.js" */

/** @typedef {{cards: string, call: string}} Keys */

/** From left to right, as the people sit. */
const CLUSTERS = [
  { cards: "asdfg", call: "x" },
  { cards: "12345", call: "e" },
  { cards: "bnm,.", call: "k" },
  { cards: "67890", call: "p" },
];

/**
 * The last person has the rightmost keys, so that two have room for their elbows.
 * @param {number} place
 * @param {number} people
 * @returns {Keys}
 */
export const keysOf = (place, people) => CLUSTERS[place === people - 1 ? CLUSTERS.length - 1 : place];

/** @param {() => Edge[]} edges */
export function listenToClusters(edges) {
  addEventListener("keydown", (event) => {
    const character = preference("shortcuts") ? characterOf(event) : "";
    if (!character || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const edge = edges().find(({ keys }) => (keys.cards + keys.call).includes(character));
    if (!edge) return;
    event.preventDefault();
    const card = edge.hand.order[edge.keys.cards.indexOf(character)];
    if (character === edge.keys.call) edge.call(event.timeStamp);
    else if (card) edge.player.tap(card);
  });
}
