/** What need not be drawn again. At eight seats, passes come several times a second. */

import { owes } from "./passing.js";

/** @import { View } from "./view.js" */

/** The fields of a view that a pass may change. */
const MOVED_BY_A_PASS = new Set([
  ...["seats", "turn", "waiting_for", "passes", "stock", "discards"],
  ...["hand", "chosen", "upcoming", "fronts", "version", "clock_ms"],
]);

/**
 * The seats that may look different in `next`. After a pass that came as changes, that is only
 * those that it touched. Whole views share nothing, so after one of those it is every seat.
 * @param {View | null} previous
 * @param {View} next
 */
export function seatsToRedraw(previous, next) {
  const seats = [...next.seats.keys()];
  const fields = /** @type {(keyof View)[]} */ (Object.keys(next));
  const others = fields.filter((name) => !MOVED_BY_A_PASS.has(name));
  if (!previous || others.some((name) => previous[name] !== next[name])) return seats;
  return seats.filter(
    (seat) =>
      previous.seats[seat] !== next.seats[seat] || owes(previous, seat) !== owes(next, seat),
  );
}
