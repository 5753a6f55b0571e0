/** With a deck, every hand in a row of its own: round the board the fronts would be too small to read. */

import { cardFace } from "../table/draw/cards.js";
import { element, fill } from "../table/draw/dom.js";
import { cardName, seatName } from "../table/draw/words.js";
import { dealtOrder } from "../table/state/order.js";

/** @import { View } from "../table/state/view.js" */

/**
 * @param {HTMLElement} list
 * @param {View} view
 * @param {string[][]} hands By seat.
 */
export function drawHands(list, view, hands) {
  while (list.children.length < view.ring.length) list.append(element("li", ""));
  view.ring.forEach((seat, place) => {
    const cards = dealtOrder(hands[seat]);
    fill(list.children[place], cards.map((card) => cardName(view, card)), () => [
      element("b", "", seatName(view, seat)),
      element("span", "", ...cards.map((card) => cardFace(view, card))),
    ]);
  });
}
