/** How a match stands: who is left, the places, the podium and the awards. */

/** @import { Seat, View } from "./view.js" */

/** @typedef {Seat & {number: number}} Entrant */
/** @typedef {"caught" | "catches" | "fours" | "scored-fours" | "points"} Figure */
/** @typedef {{name: "quickest" | "fours" | "uncaught", seats: number[], figure: number}} Award */

const PODIUM_PLACES = 3;
const MOST_AWARDS = 2;
/** An award that more would share honours nobody. */
const MOST_SHARING = 2;
/** In a shorter match, never being caught says little. */
const ROUNDS_FOR_UNCAUGHT = 3;

/** @type {Record<View["ending"], Figure[]>} The figures that the standings show. */
export const FIGURES = {
  limit: ["caught"],
  tiebreak: ["caught", "fours"],
  knockout: ["caught"],
  points: ["points"],
  fours: ["scored-fours", "catches"],
};

/**
 * @param {View} view
 * @returns {Entrant[]}
 */
const entrants = (view) =>
  view.seats.flatMap((seat, number) => (seat ? [{ ...seat, number }] : []));

/**
 * Best first. In an abandoned match only those who were out have a place, and they come last.
 * @param {View} view
 */
export function standings(view) {
  return entrants(view).sort(
    (one, other) =>
      (one.place ?? 0) - (other.place ?? 0) ||
      other.points - one.points ||
      one.caught - other.caught,
  );
}

/**
 * Your seat, if bots share the win: a podium full of them is no news, and your own place is.
 * @param {View} view
 */
export function leftToBots(view) {
  const winners = view.winners ?? [];
  if (winners.length < 2 || !winners.every((seat) => view.seats[seat]?.bot)) return undefined;
  return entrants(view).find((seat) => seat.number === view.you && seat.place);
}

/**
 * The steps from left to right: second, first, third. A place that sharing has skipped has none.
 * @param {View} view
 */
export function podium(view) {
  if (!view.winners) return [];
  const you = leftToBots(view);
  if (you?.place) return [{ place: you.place, seats: [you] }];
  return [2, 1, PODIUM_PLACES]
    .map((place) => ({ place, seats: entrants(view).filter((seat) => seat.place === place) }))
    .filter(({ seats }) => seats.length > 0);
}

/**
 * Those who are not on the podium, in the order of their seats so that nobody is shown as last.
 * @param {View} view
 */
export function onlookers(view) {
  if (!view.winners || leftToBots(view)) return [];
  const placed = podium(view).flatMap(({ seats }) => seats.map((seat) => seat.number));
  return entrants(view).filter((seat) => !placed.includes(seat.number));
}

/**
 * The two seats that are left of more, or else none.
 * @param {View} view
 */
export function finalists(view) {
  const all = entrants(view);
  const left = all.filter((seat) => !seat.out).map((seat) => seat.number);
  return left.length === 2 && all.length > 2 && view.phase !== "over" ? left : [];
}

/**
 * Whether the round that has just ended put its caught seat out.
 * @param {View} view
 */
export const knockedOut = ({ result, seats }) => Boolean(result && seats[result.caught]?.out);

/**
 * Whether a winner has no fewer catches than somebody who did not win, so that fours decided.
 * @param {View} view
 */
export function wonOnFours(view) {
  if (view.ending !== "tiebreak" || !view.winners) return false;
  const [best, ...rest] = standings(view);
  return rest.some((seat) => seat.caught === best.caught && seat.place !== best.place);
}

/**
 * Whether a winner has no more fours than somebody who did not win, so that catches decided.
 * @param {View} view
 */
export function wonOnCatches(view) {
  if (view.ending !== "fours" || !view.winners) return false;
  const [best, ...rest] = standings(view);
  return rest.some((seat) => seat.points === best.points && seat.place !== best.place);
}

/**
 * @param {View} view
 * @returns {Award[]}
 */
export function awards(view) {
  if (!view.winners) return [];
  const all = entrants(view);
  const holding = (/** @type {(seat: Entrant) => boolean} */ test) =>
    all.filter(test).map((seat) => seat.number);
  const quickest = Math.min(...all.map((seat) => seat.quickest_ms ?? Infinity));
  const fours = Math.max(1, ...all.map((seat) => seat.fours));
  // Where one catch puts a seat out, never being caught is only winning by another name.
  const suddenDeath = view.ending === "knockout" && view.limit === 1;
  const byFours = view.ending === "fours"; // Then the podium says who had most.
  const lasted = view.round >= ROUNDS_FOR_UNCAUGHT && !suddenDeath;

  /** @type {Award[]} */
  const candidates = [
    { name: "quickest", figure: quickest, seats: holding((seat) => seat.quickest_ms === quickest) },
    { name: "fours", figure: fours, seats: holding((seat) => !byFours && seat.fours === fours) },
    { name: "uncaught", figure: view.round, seats: holding((seat) => lasted && !seat.caught) },
  ];
  return candidates
    .filter(({ seats }) => seats.length > 0 && seats.length <= MOST_SHARING)
    .slice(0, MOST_AWARDS);
}
