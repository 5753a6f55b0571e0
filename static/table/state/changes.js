/** A socket opened with `?changes` is sent only what differs from the view before. */

/** @import { Seat, View } from "./view.js" */

/** @typedef {Partial<Omit<View, "seats">> & {seats: Record<number, Partial<Seat>>}} Changes */

/**
 * The next view. The last is left as it was, and shares the seats that have not changed.
 * @param {View} view
 * @param {Changes} changes
 * @returns {View}
 */
export function withChanges(view, changes) {
  const seats = view.seats.map((seat, number) =>
    seat && changes.seats[number] ? { ...seat, ...changes.seats[number] } : seat,
  );
  return Object.assign({ ...view }, changes, { type: "view", seats });
}
