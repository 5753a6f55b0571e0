/**
 * Draws views into templates/games/board.html. It knows of no socket and takes no input, so the
 * live table, the big screen, the guided round and the replay all share it.
 */

import { find, mark, oncePerFrame } from "./dom.js";
import { drawMiddle } from "./middle.js";
import { FlyingBacks } from "./motion.js";
import { createSeat, drawSeat } from "./seat.js";
import { BOT_NAMES } from "../state/bot-names.js";
import { GAMES } from "../state/games.js";
import { giverTo, movesBetween, takerFrom } from "../state/passing.js";
import { seatsToRedraw } from "../state/redrawing.js";
import { spotOf } from "../state/seating.js";
import { sameDeal, shownPhase } from "../state/view.js";

/** @import { Holder } from "../state/passing.js" */
/** @import { View } from "../state/view.js" */

const FLIGHT_GAP_MS = 90;
/** With no more seats than this, those at the top and bottom have a row to themselves. */
const FEW_SEATS = 4;

const defined = JSON.parse(find(document, "#game-definitions").textContent ?? "");
Object.assign(GAMES, defined.games);
Object.assign(BOT_NAMES, defined.bots);

export class Board {
  /** @type {number | null} The seat at the bottom, in a view that is nobody's own. */
  nearest = null;
  /** @type {HTMLElement[]} */
  #places = [];
  /** @type {View | null} */
  #drawn = null;
  /** @type {Parameters<Board["draw"]> | null} */
  #waiting = null;
  #flights;
  #drawSoon = oncePerFrame(() => this.#waiting && this.draw(...this.#waiting));

  /** @param {HTMLElement} root The element marked `data-board`. */
  constructor(root) {
    this.root = root;
    this.#flights = new FlyingBacks(root);
  }

  /**
   * Draw a view in the next frame, unless a newer one comes first.
   * @param {View} view
   * @param {string[][]} [hands] By seat. Given, all hands lie face up.
   */
  show(view, hands) {
    this.#waiting = [view, hands];
    this.#drawSoon();
  }

  /**
   * @param {View} view
   * @param {string[][]} [hands]
   */
  draw(view, hands) {
    const previous = this.#drawn;
    this.#drawn = view;
    // Flights come first: to measure the page after a change would lay it out an extra time.
    if (sameDeal(previous, view)) this.#flyPasses(previous, view, hands ? null : view.you);
    const { phase, game, passing } = view;
    Object.assign(this.root.dataset, { phase, game, passing });
    mark(this.root, { "face-up": Boolean(hands), alarm: shownPhase(view) === "race" });
    this.#drawSeats(hands ? null : previous, view, hands);
    drawMiddle(this.root, view);
  }

  /** @param {number} seat */
  place(seat) {
    return this.#places[seat];
  }

  /**
   * Where the card that `seat` gives goes to.
   * @param {View} view
   * @param {number} seat
   */
  destination(view, seat) {
    return this.#landing(view, takerFrom(view, seat));
  }

  /**
   * Where the cards that `seat` gets come from.
   * @param {View} view
   * @param {number} seat
   */
  source(view, seat) {
    const giver = giverTo(view, seat);
    return this.#landing(view, giver !== "stock" && view.passing === "flow" ? seat : giver);
  }

  /** @param {Holder} holder */
  box(holder) {
    const selector =
      typeof holder === "number"
        ? `[data-seat="${holder}"] .place-face`
        : `[data-pile=${holder}] b`;
    return find(this.root, selector).getBoundingClientRect();
  }

  /**
   * Where cards never rest they keep to the piles, and leave the faces in sight.
   * @param {View} view
   * @param {Holder} holder
   */
  #landing(view, holder) {
    if (view.passing !== "flow" || typeof holder !== "number") return this.box(holder);
    return find(this.#places[holder], ".place-pile").getBoundingClientRect();
  }

  /**
   * @param {View | null} previous
   * @param {View} view
   * @param {string[][]} [hands]
   */
  #drawSeats(previous, view, hands) {
    const count = view.seats.length;
    if (this.#places.length !== count) {
      this.#places = view.seats.map((_, number) => createSeat(number));
      find(this.root, ".places").replaceChildren(...this.#places);
    }
    for (const number of seatsToRedraw(previous, view)) {
      const place = this.#places[number];
      const { x, y } = spotOf(number, count, view.you ?? this.nearest);
      place.style.setProperty("--x", String(x));
      place.style.setProperty("--y", String(y));
      mark(place, { roomy: count <= FEW_SEATS && x === 0.5 });
      drawSeat(place, view, number, hands?.[number]);
    }
  }

  /**
   * @param {View} previous
   * @param {View} view
   * @param {number | null} held The seat whose cards are seen to travel by hand.js instead.
   */
  #flyPasses(previous, view, held) {
    const piled = view.passing === "flow";
    const flights = movesBetween(previous, view)
      .filter(({ from, to }) => from !== held && (to !== held || (piled && from !== "stock")))
      .map(({ from, to, step }) => ({
        from: this.#landing(view, from),
        to: this.#landing(view, to),
        way: view.passing,
        delay: step * FLIGHT_GAP_MS,
      }));
    this.#flights.fly(flights);
  }
}
