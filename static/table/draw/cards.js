/** Cards, face up and down. templates/games/rules_card.html draws the same without a script. */

import { drawing, element } from "./dom.js";
import { cardName } from "./words.js";

const COURT = "JQK";

/** @param {string} card */
export function cardFace(card) {
  const [rank, suit] = card;
  const face = element(
    "span",
    `card-face suit-${suit}`,
    rank === "T" ? element("b", "card-rank ten", "10") : element("b", "card-rank", rank),
    drawing(`suit-${suit}`, "card-suit"),
    COURT.includes(rank)
      ? drawing(`court-${rank}`, "card-figure court")
      : drawing(`suit-${suit}`, "card-figure"),
  );
  face.translate = false;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardName(card));
  return face;
}

export function cardBack() {
  return element("span", "card-back");
}
