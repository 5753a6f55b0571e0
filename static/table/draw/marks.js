/** A seat's score: letters, marks or points. */

import { element } from "./dom.js";
import { lettersOf } from "../state/games.js";
import { playsForPoints } from "../state/view.js";

/** @import { Seat, View } from "../state/view.js" */

const MOST_MARKS = 4;

/**
 * @param {View} view
 * @param {Seat} seat
 */
export function scoreOf(view, seat) {
  const row = element("span", "caught-marks", ...marksOf(view, seat));
  row.translate = false;
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", scoreInWords(view, seat));
  return row;
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
export function scoreInWords(view, { caught, points }) {
  if (view.ending === "fours") {
    const words = ngettext("four of a kind once", "four of a kind %(points)s times", points);
    return interpolate(words, { points }, true);
  }
  if (view.ending === "points") {
    return interpolate(ngettext("%(points)s point", "%(points)s points", points), { points }, true);
  }
  const { limit } = view;
  const count = interpolate(gettext("caught %(caught)s of %(limit)s"), { caught, limit }, true);
  const spelt = lettersOf(view)?.slice(0, caught).join("-");
  return spelt ? `${count}: ${spelt}` : count;
}

/**
 * One for each time that a seat may be caught, or a fraction where marks would not fit.
 * @param {View} view
 * @param {Seat} seat
 */
function marksOf(view, { caught, points }) {
  const { limit } = view;
  if (playsForPoints(view) || limit === null) return [element("b", "points", String(points))];
  const letters = lettersOf(view);
  if (letters) {
    return letters.map((letter, index) =>
      index < caught ? element("b", "letter spent", letter) : element("b", "letter"),
    );
  }
  const pip = (/** @type {boolean} */ spent) => element("i", spent ? "spent" : "");
  return limit > MOST_MARKS
    ? [pip(caught > 0), `${caught}/${limit}`]
    : Array.from({ length: limit }, (_, index) => pip(index < caught));
}
