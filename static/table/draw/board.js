/**
 * Draws views into templates/games/board.html. It knows of no socket and takes no input, so the
 * live table, the big screen, the guided round and the replay all share it.
 */

import { cardBack } from "./cards.js";
import { element, fill, find, mark, oncePerFrame, write } from "./dom.js";
import { fly } from "./motion.js";
import { createSeat, drawSeat } from "./seat.js";
import { PASS_LIMIT, sameDeal } from "../state/view.js";
import { seatName, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

/** Where the seats are, by their number: clockwise from the bottom. board.css places each. */
const SPOTS = [
  ["bottom", "top"],
  ["bottom", "upper-left", "upper-right"],
  ["bottom", "left", "top", "right"],
  ["bottom", "low-left", "top-left", "top-right", "low-right"],
  ["bottom", "lower-left", "upper-left", "top", "upper-right", "lower-right"],
];
const MOST_FLIGHTS = 3;
const FLIGHT_GAP_MS = 90;

export class Board {
  /** @type {HTMLElement[]} */
  #places = [];
  /** @type {View | null} */
  #drawn = null;
  /** @type {Parameters<Board["draw"]> | null} */
  #waiting = null;
  #drawSoon = oncePerFrame(() => this.#waiting && this.draw(...this.#waiting));

  /** @param {HTMLElement} root The element marked `data-board`. */
  constructor(root) {
    this.root = root;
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
    this.root.dataset.phase = view.phase;
    mark(this.root, { "face-up": Boolean(hands) });
    this.#drawSeats(view, hands);
    this.#drawDial(view);
    if (sameDeal(previous, view)) this.#flyPasses(previous, view, hands ? null : view.you);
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
    return this.box(seat === view.dealer ? "discards" : (seat + 1) % view.seats.length);
  }

  /**
   * Where the cards that `seat` gets come from.
   * @param {View} view
   * @param {number} seat
   */
  source(view, seat) {
    const giver = (seat + view.seats.length - 1) % view.seats.length;
    return this.box(giver === view.dealer ? "stock" : giver);
  }

  /** @param {number | "stock" | "discards"} holder */
  box(holder) {
    const selector =
      typeof holder === "number"
        ? `[data-seat="${holder}"] .place-face`
        : `[data-pile=${holder}] b`;
    return find(this.root, selector).getBoundingClientRect();
  }

  /**
   * @param {View} view
   * @param {string[][]} [hands]
   */
  #drawSeats(view, hands) {
    const count = view.seats.length;
    if (this.#places.length !== count) {
      this.#places = view.seats.map((_, number) => createSeat(number));
      find(this.root, ".places").replaceChildren(...this.#places);
    }
    this.#places.forEach((place, number) => {
      place.dataset.spot = SPOTS[count - 2][(number + count - (view.you ?? 0)) % count];
      drawSeat(place, view, number, hands?.[number]);
    });
  }

  /** @param {View} view */
  #drawDial(view) {
    for (const name of /** @type {const} */ (["stock", "discards"])) {
      const pile = find(this.root, `[data-pile=${name}] b`);
      write(pile, String(view[name]));
      mark(pile, { bare: view[name] === 0 });
    }
    const counts = { passes: view.passes, limit: PASS_LIMIT };
    const passes = sentence(gettext("%(passes)s/%(limit)s passes"), counts);
    write(find(this.root, ".pass-count"), passes);
    find(this.root, ".dial-progress").style.strokeDasharray = `${view.passes / PASS_LIMIT} 2`;

    const news = newsOf(view);
    const banner = find(this.root, ".dial-news");
    fill(
      banner,
      news.map((part) => part.textContent),
      () => news,
    );
    banner.hidden = news.length === 0;
    find(this.root, ".piles").hidden = news.length > 0;
  }

  /**
   * @param {View} previous
   * @param {View} view
   * @param {number | null} held The seat whose cards are seen to travel by hand.js instead.
   */
  #flyPasses(previous, view, held) {
    const count = view.seats.length;
    const first = Math.max(previous.passes, view.passes - MOST_FLIGHTS);
    for (let pass = first; pass < view.passes; pass++) {
      const giver = ((view.dealer ?? 0) + 1 + pass) % count;
      const taker = (giver + 1) % count;
      const delay = (pass - first) * FLIGHT_GAP_MS;
      const dealing = giver === view.dealer;
      if (giver !== held && (dealing || taker !== held)) {
        fly(cardBack(), this.root, this.box(giver), this.destination(view, giver), delay);
      }
      if (dealing && taker !== held) {
        fly(cardBack(), this.root, this.box("stock"), this.box(taker), delay + FLIGHT_GAP_MS);
      }
    }
  }
}

/**
 * What takes the place of the piles while no card can move.
 * @param {View} view
 */
function newsOf(view) {
  const headline = (/** @type {string} */ text) => element("strong", "", text);
  if (view.result) return [headline(gettext("Caught!")), seatName(view, view.result.caught)];
  if (view.phase === "race") {
    const cause =
      view.opener === null
        ? sentence(gettext("%(limit)s passes"), { limit: PASS_LIMIT })
        : seatName(view, view.opener);
    return [headline(gettext("Sleep!")), cause];
  }
  if (view.phase === "lobby") return [element("span", "", gettext("Waiting to start"))];
  return view.paused ? [headline(gettext("Paused"))] : [];
}
