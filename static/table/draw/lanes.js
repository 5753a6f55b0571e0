/** The photo finish: a lane for each seat in the ring. */

import { cardFace } from "./cards.js";
import { hasFronts, hidesMatches, setOf } from "../state/decks.js";
import { element, mark } from "./dom.js";
import { faceOf } from "./faces.js";
import { gameOf } from "../state/games.js";
import { dealtOrder } from "../state/order.js";
import { endedAtOnce, followers, headStart, judgedTime, stragglers, timeOf } from "../state/reasons.js";
import { gained, opening, openingCards, otherFours } from "./verdict.js";
import { playsForPoints } from "../state/view.js";
import { fittingName, inSeconds, isolated, RACE_DIGITS, raceTime, seconds } from "./words.js";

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
  const label = element("span", "runner", face, fittingName(view, number));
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
  const others = playsForPoints(view) ? stragglers(view).filter((n) => n !== caught) : [];
  return [
    ...laneWithCards(view, result, caught, dealtOrder(hands[caught]), gettext("too soon")),
    ...others.map((seat) => lane(view, result, seat, element("span", ""), "")),
  ];
}

/**
 * The opener and their cards, then a bar for each time, then those who never called.
 * @param {View} view
 * @param {Result} result
 */
function raceLanes(view, result) {
  const answered = followers(view, result);
  const awake = stragglers(view).filter((seat) => !answered.includes(seat));
  const slowest = Math.max(1, ...answered.map((seat) => judgedTime(view, result, seat)));
  const longest = awake.length ? slowest * STRAGGLERS_LEAD : slowest;

  const rows = [
    ...answered.map((seat) => {
      const share = Math.max(0, judgedTime(view, result, seat)) / longest;
      return lane(view, result, seat, bar(share, ""), timeNote(view, result, seat));
    }),
    ...awake.map((seat) =>
      endedAtOnce(view)
        ? lane(view, result, seat, element("span", ""), "")
        : lane(view, result, seat, bar(1, "endless"), excuse(result, seat)),
    ),
  ];
  const fours = otherFours(view, result);
  if (fours) rows.push(element("li", "lane-note", fours));
  if (view.opener === null) return [element("li", "lane-note", opening(view)), ...rows];
  const four = openingCards(view, result);
  const label = hidesMatches(view) ? setOf(view, four[0])?.label : "";
  return [...laneWithCards(view, result, view.opener, four, gettext("called first"), label), ...rows];
}

/**
 * A deck's fronts are too large for a lane, so they get a row of their own above it.
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 * @param {string[]} cards
 * @param {string} note
 */
function laneWithCards(view, result, seat, cards, note, label = "") {
  const faces = element("span", "small-cards", ...cards.map((card) => cardFace(view, card)));
  if (!hasFronts(view)) return [lane(view, result, seat, faces, note)];
  const row = element("li", "lane-cards", label && element("b", "", isolated(label)), faces);
  return [row, lane(view, result, seat, element("span", ""), note)];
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
  if (playsForPoints(view)) row.append(points(view, result, seat));
  mark(row, { caught });
  return row;
}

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
 * @param {Result} result
 * @param {number} seat
 */
const excuse = ({ absence, caught }, seat) =>
  absence && seat === caught ? gettext("not here") : gettext("no call");

/**
 * The true time, less any head start: "0.640 − 0.4 s".
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
function timeNote(view, result, seat) {
  if (result.penalised?.includes(seat)) return gettext("too many presses");
  const [time, start] = [timeOf(result, seat) ?? 0, headStart(view, seat)];
  return start ? `${inSeconds(time, RACE_DIGITS)} − ${seconds(start)}` : raceTime(time);
}

/**
 * What the round gave a seat, and its total.
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
function points(view, result, seat) {
  const [gain, total] = [result.points[seat], view.seats[seat]?.points ?? 0];
  const signed = gain < 0 ? `−${-gain}` : `+${gain}`;
  const figures = [element("b", "gain", signed), element("b", "total", String(total))];
  const shown = element("span", "lane-points", ...figures);
  shown.dataset.gain = String(gain);
  mark(shown, { "had-four": gain > 0 && Boolean(result.holders?.includes(seat)) });
  shown.setAttribute("role", "img");
  shown.setAttribute("aria-label", gained(view, result, seat));
  return shown;
}
