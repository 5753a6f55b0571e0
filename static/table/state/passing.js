/** What each way of passing means for the page: who owes a card, and which cards have moved. */

import { FULL_HAND, ownSeat, PASS_LIMIT, quietRace } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {number | "stock" | "discards"} Holder
 * @typedef {{from: Holder, to: Holder, step: number}} Move Moves of one step are made together.
 */

const PASS_LIMIT_FOR_EACH_SEAT = 50;
/** Of a longer gap between two views, only the end is worth showing. */
const MOST_TURNS_SHOWN = 3;

/**
 * After how many passes the race opens by itself.
 * @param {View} view
 */
export const passLimit = (view) =>
  view.passing === "turns" ? PASS_LIMIT : PASS_LIMIT_FOR_EACH_SEAT;

/**
 * The passes that count toward that limit.
 * @param {View} view
 */
export function passesMade(view) {
  if (view.passing === "turns" || view.ring.length === 0) return view.passes;
  const counts = view.ring.map((seat) => passesOf(view, seat));
  const least = Math.min(...counts);
  // In a quiet race everybody can have chosen, and still no card moves.
  const allChose = view.waiting_for.length === 0 && counts.every((count) => count === least);
  return view.passing === "together" && quietRace(view) && allChose ? least - 1 : least;
}

/**
 * Whether all cards have moved at once between two views of one deal.
 * @param {View} previous
 * @param {View} view
 */
export const beatPlayed = (previous, view) =>
  view.passing === "together" &&
  previous.phase === "passing" &&
  passesMade(view) > passesMade(previous);

/**
 * The count that your next pass must name.
 * @param {View} view
 */
export const ownCount = (view) =>
  view.passing === "turns" ? view.passes : (ownSeat(view)?.passes ?? 0);

/**
 * Your hand as it will be once the server has the cards that you have sent.
 * @param {View} view
 * @param {string[]} sent
 */
export function handAfter(view, sent) {
  if (view.passing === "together" || sent.length === 0) return view.hand;
  const drawn = view.upcoming ? [view.upcoming] : [];
  return [...view.hand, ...drawn].filter((card) => !sent.includes(card));
}

/**
 * Whether you will owe a card then.
 * @param {View} view
 * @param {string[]} sent
 */
export function owesAfter(view, sent) {
  if (view.you === null) return false;
  if (sent.length === 0) return owes(view, view.you);
  return view.passing === "flow" && handAfter(view, sent).length === FULL_HAND;
}

/**
 * Whether a seat is seen to owe a card. A quiet call changes nothing here, or it would show.
 * @param {View} view
 * @param {number} seat
 */
export function owes(view, seat) {
  if (view.passing === "turns") return view.turn === seat;
  if (!(quietRace(view) && view.called.includes(seat))) return view.waiting_for.includes(seat);
  return view.passing === "together"
    ? passesOf(view, seat) === passesMade(view)
    : view.seats[seat]?.cards === FULL_HAND;
}

/**
 * Where the card that `seat` gives goes to.
 * @param {View} view
 * @param {number} seat
 * @returns {Holder}
 */
export const takerFrom = ({ ring }, seat) => ring[ring.indexOf(seat) + 1] ?? "discards";

/**
 * Where the cards that `seat` gets come from.
 * @param {View} view
 * @param {number} seat
 * @returns {Holder}
 */
export const giverTo = ({ ring }, seat) => ring[ring.indexOf(seat) - 1] ?? "stock";

/**
 * The cards that have moved between two views of one deal.
 * @param {View} previous
 * @param {View} view
 * @returns {Move[]}
 */
export function movesBetween(previous, view) {
  const { ring } = view;
  const gift = (/** @type {number} */ seat, step = 0) => ({
    from: seat,
    to: takerFrom(view, seat),
    step,
  });
  /** @type {(step: number) => Move} */
  const draw = (step) => ({ from: "stock", to: ring[0], step });

  if (view.passing === "together") {
    return beatPlayed(previous, view) ? [draw(0), ...ring.map((seat) => gift(seat))] : [];
  }
  if (view.passing === "flow") {
    const givers = ring.filter((seat) => passesOf(view, seat) > passesOf(previous, seat));
    return [...givers.map((seat) => gift(seat)), ...(givers.includes(ring[0]) ? [draw(1)] : [])];
  }
  const first = Math.max(previous.passes, view.passes - MOST_TURNS_SHOWN);
  return Array.from({ length: view.passes - first }, (_, step) => {
    const giver = ring[(first + step) % ring.length];
    return giver === view.dealer ? [gift(giver, step), draw(step + 1)] : [gift(giver, step)];
  }).flat();
}

/**
 * @param {View} view
 * @param {number} seat
 */
const passesOf = (view, seat) => view.seats[seat]?.passes ?? 0;
