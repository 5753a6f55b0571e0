/** Who shares a screen with whom. */

/** @import { View } from "./view.js" */

/**
 * The seats that are played on the same screen as this one, its owner's first.
 * @param {View["seats"]} seats
 * @param {number} number
 */
export function screenOf(seats, number) {
  const owner = seats[number]?.screen ?? number;
  return [owner, ...[...seats.keys()].filter((n) => n !== owner && seats[n]?.screen === owner)];
}

/**
 * The seats that are played on this screen, clockwise from its owner's. None, if it is not shared.
 * @param {View | null} view
 */
export function seatsHere(view) {
  if (!view || view.you === null || view.seats[view.you]?.screen === undefined) return [];
  const [owner, ...others] = screenOf(view.seats, view.you);
  return [owner, ...others.filter((n) => n > owner), ...others.filter((n) => n < owner)];
}

/** @param {View | null} view */
export const sharesScreen = (view) => seatsHere(view).length > 1;
