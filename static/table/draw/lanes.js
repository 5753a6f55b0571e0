/** The photo finish: a lane for each seat in the ring. */

import { cardFace } from "./cards.js";
import { element, mark } from "./dom.js";
import { faceOf } from "./faces.js";
import { gameOf } from "../state/games.js";
import { dealtOrder } from "../state/order.js";
import { followers, headStart, judgedTime, stragglers } from "../state/reasons.js";
import { gained, opening, openingCards } from "./verdict.js";
import { milliseconds, seatName } from "./words.js";

/** @import { Mood } from "./faces.js" */
/** @import { Result, View } from "../state/view.js" */

/** Room at the end of the longest bar, for those who never called to be seen to be longer. */
const STRAGGLERS_LEAD = 1.15;

/**
 * A seat's face and name.
 * @param {View} view
 * @param {number} number
 * @param {Mood} mood
 */
export function runner(view, number, mood) {
  const seat = view.seats[number];
  const face = seat ? faceOf(seat, number, mood) : "";
  const label = element("span", "runner", face, seatName(view, number));
  label.dataset.seat = String(number);
  mark(label, { you: number === view.you });
  return label;
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function lanes(view, result) {
  return result.reason === "false_call" ? falseCallLanes(view, result) : raceLanes(view, result);
}

/**
 * The hand that shows it. The others ran no race, and have a lane only for their points.
 * @param {View} view
 * @param {Result} result
 */
function falseCallLanes(view, result) {
  const { caught, hands } = result;
  const shown = smallCards(dealtOrder(hands[caught]));
  const others = view.ending === "points" ? stragglers(view).filter((n) => n !== caught) : [];
  return [
    lane(view, result, caught, shown, gettext("too soon")),
    ...others.map((seat) => lane(view, result, seat, element("span", ""), "")),
  ];
}

/**
 * The opener and their cards, then a bar for each time, then those who never called.
 * @param {View} view
 * @param {Result} result
 */
function raceLanes(view, result) {
  const [answered, awake] = [followers(view, result), stragglers(view)];
  const slowest = Math.max(1, ...answered.map((seat) => judgedTime(view, result, seat)));
  const longest = awake.length ? slowest * STRAGGLERS_LEAD : slowest;

  const rows = [
    ...answered.map((seat) => {
      const share = Math.max(0, judgedTime(view, result, seat)) / longest;
      return lane(view, result, seat, bar(share, ""), timeOf(view, result, seat));
    }),
    ...awake.map((seat) => lane(view, result, seat, bar(1, "endless"), gettext("no call"))),
  ];
  if (view.opener === null) return [element("li", "lane-note", opening(view)), ...rows];
  const cards = smallCards(openingCards(view, result));
  return [lane(view, result, view.opener, cards, gettext("opened")), ...rows];
}

/**
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 * @param {HTMLElement} middle
 * @param {string} note
 */
function lane(view, result, seat, middle, note) {
  const caught = seat === result.caught;
  const called = gameOf(view).sign ? "happy" : "asleep";
  const mood = caught ? "caught" : view.called.includes(seat) ? called : "awake";
  const label = element("span", "lane-time", note);
  const row = element("li", "lane", runner(view, seat, mood), middle, label);
  if (view.ending === "points") row.append(points(view, result, seat));
  mark(row, { caught });
  return row;
}

/** @param {string[]} cards */
const smallCards = (cards) => element("span", "small-cards", ...cards.map(cardFace));

/**
 * @param {number} share
 * @param {string} kind
 */
function bar(share, kind) {
  const made = element("span", `lane-bar ${kind}`);
  made.style.setProperty("--share", String(share));
  return made;
}

/**
 * The true time, less any head start: "640 − 400 ms".
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
function timeOf(view, { reactions }, seat) {
  const [time, start] = [reactions[seat] ?? 0, headStart(view, seat)];
  return start ? `${time} − ${milliseconds(start)}` : milliseconds(time);
}

/**
 * What the round gave a seat, and its total.
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
function points(view, result, seat) {
  const [gain, total] = [result.points[seat], view.seats[seat]?.points ?? 0];
  const figures = [element("b", "gain", `+${gain}`), element("b", "total", String(total))];
  const shown = element("span", "lane-points", ...figures);
  shown.dataset.gain = String(gain);
  shown.setAttribute("role", "img");
  shown.setAttribute("aria-label", gained(view, result, seat));
  return shown;
}
