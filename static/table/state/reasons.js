/** Why a seat was caught, worked out from the view that ends a round. */

/** @import { Result, View } from "./view.js" */

/**
 * @typedef {object} Reason
 * @property {"slowest" | "level" | "noCall" | "lot" | "falseCall" | "beaten"} kind
 * @property {number | null} rival The last seat to be safe, where there is one.
 * @property {number} gap How many milliseconds behind the rival, head starts taken off.
 * @property {boolean} headStarts Whether the gap differs from that of the true times.
 */

/**
 * @param {View} view
 * @param {number} seat
 */
export const headStart = (view, seat) => view.seats[seat]?.head_start_ms ?? 0;

/**
 * The time on which a seat is judged. A head start can take it below zero.
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
export const judgedTime = (view, result, seat) =>
  (result.reactions[seat] ?? 0) - headStart(view, seat);

/**
 * The seats that answered the race, quickest first. Of equal times, the first to arrive leads.
 * @param {View} view
 * @param {Result} result
 */
export function followers(view, result) {
  return view.called
    .filter((seat) => seat !== view.opener)
    .sort((one, other) => judgedTime(view, result, one) - judgedTime(view, result, other));
}

/**
 * The seats in play that never called, in the order of their numbers.
 * @param {View} view
 */
export const stragglers = ({ ring, called }) =>
  ring.filter((seat) => !called.includes(seat)).sort((one, other) => one - other);

/**
 * @param {View} view
 * @param {Result} result
 * @returns {Reason}
 */
export function whyCaught(view, result) {
  const { caught } = result;
  const plain = { rival: null, gap: 0, headStarts: false };
  if (result.reason === "false_call") return { ...plain, kind: "falseCall" };
  if (result.by_lot) return { ...plain, kind: "lot" };
  if (view.ring.length === 2 && view.opener !== null) {
    return { ...plain, kind: "beaten", rival: view.opener };
  }
  const rival = followers(view, result).findLast((seat) => seat !== caught);
  if (result.reactions[caught] === null || rival === undefined) return { ...plain, kind: "noCall" };

  const gap = judgedTime(view, result, caught) - judgedTime(view, result, rival);
  const headStarts = headStart(view, caught) !== headStart(view, rival);
  return { kind: gap ? "slowest" : "level", rival, gap, headStarts };
}
