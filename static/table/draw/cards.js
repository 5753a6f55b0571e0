/** Cards, face up and down. templates/games/rules_card.html draws the same without a script. */

import { frontFace } from "../../decks/front.js";
import { frontOf, hasFronts } from "../state/decks.js";
import { drawing, element } from "./dom.js";
import { cardName } from "./words.js";

/** @import { View } from "../state/view.js" */

const COURT = "JQK";

/**
 * @param {View} view
 * @param {string} card
 */
export function cardFace(view, card) {
  if (hasFronts(view)) return frontFace(frontOf(view, card) ?? { text: cardName(view, card) });
  const [rank, suit] = card;
  const letter = pgettext("court cards", "JQK")[COURT.indexOf(rank)] ?? rank;
  const face = element(
    "span",
    `card-face suit-${suit}`,
    rank === "T" ? element("b", "card-rank ten", "10") : element("b", "card-rank", letter),
    drawing(`suit-${suit}`, "card-suit"),
    COURT.includes(rank)
      ? drawing(`court-${rank}`, "card-figure court")
      : drawing(`suit-${suit}`, "card-figure"),
  );
  face.translate = false;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardName(view, card));
  return face;
}

export function cardBack() {
  return element("span", "card-back");
}
