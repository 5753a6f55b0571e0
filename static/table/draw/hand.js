/** Your own cards: a button each, kept from draw to draw so that focus and a finger stay on it. */

import { cardFace } from "./cards.js";
import { hasFronts, hidesMatches } from "../state/decks.js";
import { element, fill, find, mark } from "./dom.js";
import { addFlightLayer, arrive, fly } from "./motion.js";
import { dealtOrder, grouped, inPlace } from "../state/order.js";
import { passesMade } from "../state/passing.js";
import { preference } from "../state/preferences.js";
import { FULL_HAND, sameDeal, shownPhase } from "../state/view.js";
import { cardName } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Order } from "../state/order.js" */
/** @import { Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

const DEAL_GAP_MS = 40;

export class Hand {
  /** @type {{card: string, x: number, y: number, armed: boolean} | null} Under a finger. */
  held = null;
  /** @type {Order} */
  order = [];
  /** @type {string[]} The order with no finger down. It keeps a place for a card being passed. */
  #tidy = [];
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #flights;
  #board;
  #keys;

  /**
   * @param {HTMLElement} stage
   * @param {Board | null} board What cards fly to and from, if they do.
   * @param {string} keys One for each slot.
   */
  constructor(stage, board, keys = "12345") {
    this.#keys = keys;
    this.root = find(stage, ".hand");
    this.#flights = addFlightLayer(stage);
    this.#board = board;
  }

  /** @param {string | null | undefined} card */
  focus(card) {
    if (card) this.#buttons.get(card)?.focus({ preventScroll: true });
  }

  /**
   * The card whose button an event happened on.
   * @param {Event} event
   */
  cardAt({ target }) {
    const buttons = target instanceof Node ? [...this.#buttons] : [];
    return buttons.find(([, button]) => button.contains(/** @type {Node} */ (target)))?.[0];
  }

  /** @param {string} card */
  widthOf(card) {
    return this.#buttons.get(card)?.offsetWidth ?? 0;
  }

  focusFirst() {
    this.focus(this.order.find(Boolean));
  }

  /**
   * @param {View | null} previous
   * @param {View} view
   * @param {Player} player
   * @returns {string[]} The cards that have reached the hand since the deal's last draw.
   */
  draw(previous, view, player) {
    const cards = player.hand;
    const dealt = !sameDeal(previous, view) || this.order.length === 0;
    const focused = this.order.find((card) => card && this.#buttons.get(card)?.matches(":focus"));
    const focusedSlot = focused ? this.order.indexOf(focused) : -1;
    this.#arrange(view, cards, dealt);

    for (const card of this.#buttons.keys()) {
      // With a deck, the same card has another front in the next deal.
      if (!cards.includes(card) || (dealt && view.deck)) this.#remove(card, dealt ? null : view);
    }
    const arrivals = cards.filter((card) => !this.#buttons.has(card));
    for (const card of arrivals) this.#buttons.set(card, createButton());
    for (const card of view.deck ? cards : arrivals) this.#paint(view, card);
    const slots = view.passing === "together" ? FULL_HAND - 1 : FULL_HAND;
    const drawn = cards.length === slots && (slots === FULL_HAND || passesMade(view) > 0);
    const gap = [...this.order, null].indexOf(null);
    this.root.style.setProperty("--slots", String(slots));
    this.root.style.setProperty("--gap", String(gap));
    mark(this.root, { full: cards.length >= slots, settled: player.chosen !== null });
    mark(this.root, { "with-fronts": hasFronts(view) });
    this.#lay(player, drawn && shownPhase(view) === "passing" ? cards.at(-1) : null);
    this.#flyIn(previous, view, arrivals, dealt);

    if (focused) {
      const heir = this.order[focusedSlot] ?? this.order.findLast(Boolean);
      this.focus(cards.includes(focused) ? focused : heir);
    }
    return dealt ? [] : arrivals;
  }

  /**
   * @param {View} view
   * @param {string[]} cards
   * @param {boolean} dealt
   */
  #arrange(view, cards, dealt) {
    const known = [...new Set([...view.hand, ...cards])];
    this.#tidy = dealt ? dealtOrder(view.hand) : grouped(this.#tidy, known);
    const tidy = this.#tidy.filter((card) => cards.includes(card));
    if (preference("grouped") && !hidesMatches(view) && (dealt || !this.held)) this.order = tidy;
    else this.order = inPlace(dealt ? [] : this.order, cards);
  }

  /**
   * A card is painted again when its deck arrives.
   * @param {View} view
   * @param {string} card
   */
  #paint(view, card) {
    const button = /** @type {HTMLElement} */ (this.#buttons.get(card));
    const name = cardName(view, card);
    fill(find(button, ".hand-lift"), name, () => {
      const face = cardFace(view, card);
      face.setAttribute("aria-hidden", "true");
      button.setAttribute("aria-label", name);
      if (!hidesMatches(view)) button.dataset.card = card;
      return [face];
    });
  }

  /**
   * @param {Player} player
   * @param {string | null | undefined} newest
   */
  #lay({ raised, queued, chosen }, newest) {
    let position = 0;
    this.order.forEach((card, slot) => {
      const button = card && this.#buttons.get(card);
      if (!button) return;
      // Tab follows the page's order, so that has to be the order on screen.
      const occupant = this.root.children[position++] ?? null;
      if (occupant !== button) this.root.insertBefore(button, occupant);

      const held = this.held?.card === card ? this.held : null;
      const waiting = queued && raised === card;
      button.style.setProperty("--slot", String(slot));
      button.style.setProperty("--drag", held?.y ? `${held.x}px ${held.y}px` : "");
      button.setAttribute("aria-pressed", String(raised === card || chosen === card));
      button.setAttribute("aria-keyshortcuts", this.#keys[slot]);
      button.dataset.note = noteFor(chosen === card, waiting, card === newest);
      mark(button, {
        new: card === newest,
        chosen: chosen === card,
        queued: waiting,
        dragged: Boolean(held?.y),
        armed: Boolean(held?.armed),
      });
    });
  }

  /**
   * @param {string} card
   * @param {View | null} view Given, the card is seen to go to the next seat.
   */
  #remove(card, view) {
    const button = /** @type {HTMLElement} */ (this.#buttons.get(card));
    if (view && view.you !== null && this.#board) {
      const face = find(button, ".card-face");
      const from = face.getBoundingClientRect();
      const to = this.#board.destination(view, view.you);
      fly(/** @type {HTMLElement} */ (face.cloneNode(true)), this.#flights, from, to, { way: view.passing });
    }
    button.remove();
    this.#buttons.delete(card);
  }

  /**
   * Only the picture travels: its button can be pressed at once.
   * @param {View | null} previous
   * @param {View} view
   * @param {string[]} arrivals
   * @param {boolean} dealt
   */
  #flyIn(previous, view, arrivals, dealt) {
    if (!this.#board || view.you === null || shownPhase(view) !== "passing") return;
    const way = view.passing;
    for (const card of arrivals) {
      const face = find(/** @type {HTMLElement} */ (this.#buttons.get(card)), ".card-face");
      if (dealt) {
        const delay = this.order.indexOf(card) * DEAL_GAP_MS;
        arrive(face, this.#board.box("stock"), { way, delay });
      } else if (previous?.hand.includes(card)) {
        arrive(face, this.#board.destination(view, view.you), { way });
      } else {
        arrive(face, this.#board.source(view, view.you), { way });
      }
    }
  }
}

/**
 * @param {boolean} chosen
 * @param {boolean} queued
 * @param {boolean} newest
 */
function noteFor(chosen, queued, newest) {
  if (chosen) return pgettext("a card that is chosen", "Going");
  return queued ? gettext("Next") : newest ? gettext("New") : "";
}

function createButton() {
  return element("button", "hand-card", element("span", "hand-lift"));
}
