/** Why a seat was caught, worked out from the view that ends a round. */

import { ownSeat } from "./view.js";

/** @import { Result, View } from "./view.js" */

/**
 * @typedef {object} Reason
 * @property {"slowest" | "level" | "no_call" | "lot" | "false_call" | "beaten" | "mashed" | "behind_masher"} kind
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
 * How long a seat took, whether or not the round waited for it.
 * @param {Result} result
 * @param {number} seat
 */
export const timeOf = ({ reactions, late }, seat) => reactions[seat] ?? late?.[seat] ?? null;

/**
 * With two in play, the first call ends the round.
 * @param {View} view
 */
export const endedAtOnce = ({ ring, opener }) => ring.length === 2 && opener !== null;

/**
 * The time on which a seat is judged. A head start can take it below zero.
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
export const judgedTime = (view, result, seat) =>
  (timeOf(result, seat) ?? 0) - headStart(view, seat);

/**
 * The seats that answered the race, quickest first. Of equal times, the first to arrive leads.
 * @param {View} view
 * @param {Result} result
 */
export function followers(view, result) {
  const late = stragglers(view).filter((seat) => timeOf(result, seat) !== null);
  return [...view.called, ...late]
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
  if (result.reason === "false_call") return { ...plain, kind: "false_call" };
  if (result.by_lot) return { ...plain, kind: "lot" };
  if (endedAtOnce(view)) return { ...plain, kind: "beaten", rival: view.opener };
  if (result.penalised?.includes(caught)) return { ...plain, kind: "mashed" };
  const rival = followers(view, result).findLast((seat) => seat !== caught);
  if (timeOf(result, caught) === null || rival === undefined) return { ...plain, kind: "no_call" };
  if (result.penalised?.includes(rival)) return { ...plain, kind: "behind_masher", rival };

  const gap = judgedTime(view, result, caught) - judgedTime(view, result, rival);
  const headStarts = headStart(view, caught) !== headStart(view, rival);
  return { kind: gap ? "slowest" : "level", rival, gap, headStarts };
}

/**
 * Those who had four of a kind besides the opener. They were about to call anyway, which is why
 * their times can be quicker than any reaction.
 * @param {View} view
 * @param {Result} result
 */
export const otherHolders = (view, { holders = [] }) =>
  holders.filter((seat) => seat !== view.opener);

/**
 * How often you were caught without a call of your own, between the views on each side of a break.
 * @param {View} before
 * @param {View} after
 */
export function catchesMissed(before, after) {
  const [was, is] = [ownSeat(before), ownSeat(after)];
  if (!was || !is || before.you !== after.you) return 0;
  const hadCalled = was.asleep && !before.result && before.opener !== before.you; // An opener is safe.
  return Math.max(0, is.caught - was.caught - Number(hadCalled));
}
