/** How a round or a match ended, in words. */

import { hidesMatches, setOf } from "../state/decks.js";
import { gameOf } from "../state/games.js";
import { otherHolders, whyCaught } from "../state/reasons.js";
import { finalists, knockedOut, leftToBots, wonOnCatches, wonOnFours } from "../state/standings.js";
import { fourOfAKind, ownSeat, playsForPoints } from "../state/view.js";
import { cardName, raceTime, seatName, seatNames, sentence } from "./words.js";

/** @import { Result, View } from "../state/view.js" */

const MOST_WINNERS_NAMED = 3;
const PLACES = [
  gettext("1st"),
  gettext("2nd"),
  gettext("3rd"),
  gettext("4th"),
  gettext("5th"),
  gettext("6th"),
  gettext("7th"),
  gettext("8th"),
];

/** @param {number | null | undefined} place */
export const placeName = (place) => (place ? PLACES[place - 1] : "");

/** @param {View} view */
export function opening(view) {
  if (view.opener === null) return gettext("Nobody called, so the race began by itself.");
  if (view.opener === view.you) return gettext("You called first.");
  return sentence(gettext("%(name)s called first."), { name: seatName(view, view.opener) });
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function openingCards({ opener }, { hands }) {
  const hand = opener === null ? [] : hands[opener];
  return hand.filter(([rank]) => rank === fourOfAKind(hand));
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function verdict(view, { caught }) {
  const out = knockedOut(view);
  if (caught === view.you) return out ? gettext("You are out") : gettext("You are caught");
  const words = out ? gettext("%(name)s is out") : gettext("%(name)s is caught");
  return sentence(words, { name: seatName(view, caught) });
}

/**
 * Why the seat was caught.
 * @param {View} view
 * @param {Result} result
 */
export function margin(view, result) {
  const { kind, rival, gap, headStarts } = whyCaught(view, result);
  if (kind === "mashed") return gettext("Too many presses before the race, so the call counts as slow.");
  const name = rival === null ? "" : seatName(view, rival);
  const level = gettext("Level with %(name)s, whose call came first.");
  const behindMasher = gettext("Slower than %(name)s, who pressed too often.");
  const words = sentence({ ...gameOf(view), level, behind_masher: behindMasher }[kind], { gap: raceTime(gap), name });
  const notes = [headStarts ? gettext("Head starts are counted.") : "", absence(view, result)];
  for (const note of notes.filter(Boolean)) words.append(" ", note);
  return words;
}

/**
 * @param {View} view
 * @param {Result} result
 */
function absence(view, { absence, caught }) {
  if (!absence) return "";
  const words =
    absence === "away"
      ? gettext("%(name)s was away, so a bot played.")
      : gettext("%(name)s had lost the connection.");
  return sentence(words, { name: seatName(view, caught) });
}

/**
 * Why some times are quicker than any reaction.
 * @param {View} view
 * @param {Result} result
 */
export function otherFours(view, result) {
  const seats = otherHolders(view, result);
  if (!seats.length) return "";
  const words =
    view.opener === null
      ? ngettext("%(names)s had four of a kind.", "%(names)s each had four of a kind.", seats.length)
      : ngettext(
          "%(names)s had four of a kind too.",
          "%(names)s each had four of a kind too.",
          seats.length,
        );
  return sentence(words, { names: seatNames(view, seats) });
}

/**
 * A kind word for the seat that has just gone out.
 * @param {View} view
 * @param {Result} result
 */
export function farewell(view, { caught }) {
  const words =
    caught === view.you
      ? gettext("Well played! You finish %(place)s. Stay and cheer: you are in the next match.")
      : gettext("%(place)s place. Well played, and sweet dreams!");
  return sentence(words, { place: placeName(view.seats[caught]?.place) });
}

/**
 * What comes next, where the ending has something to say of it.
 * @param {View} view
 */
export function prospect(view) {
  const pair = finalists(view);
  if (pair.length) {
    return sentence(gettext("The final: %(names)s!"), { names: seatNames(view, pair) });
  }
  if (knockedOut(view)) {
    const count = view.ring.length - 1;
    return sentence(ngettext("%(count)s player left", "%(count)s players left", count), { count });
  }
  if (!playsForPoints(view)) return "";
  if (view.limit === null) return "";
  const count = view.limit - view.round;
  if (count <= 0) return gettext("The lead is shared, so there is another round.");
  return sentence(ngettext("%(count)s round left", "%(count)s rounds left", count), { count });
}

/** @param {View} view */
export function outcome(view) {
  const { winners, you } = view;
  if (view.round === 0) return gettext("This table has closed");
  if (!winners) return gettext("The match was abandoned");
  const names = seatNames(view, winners);
  if (winners.length === 1) {
    if (winners[0] === you) return gettext("You win!");
    return sentence(gettext("%(name)s wins"), { name: names });
  }
  const place = placeName(leftToBots(view)?.place);
  if (place) return sentence(gettext("You finish %(place)s"), { place });
  if (winners.every((seat) => view.seats[seat]?.bot)) return gettext("The bots win this one");
  if (winners.length <= MOST_WINNERS_NAMED) {
    return sentence(gettext("%(names)s share the win"), { names });
  }
  return sentence(gettext("%(count)s players share the win"), { count: winners.length });
}

/**
 * What the headline leaves unsaid: how a tie was broken, and where you came or why.
 * @param {View} view
 */
export function postscript(view) {
  if (leftToBots(view)) return view.result?.caught === view.you ? margin(view, view.result) : "";
  const place = view.winners && ownSeat(view)?.place;
  const lines = [];
  if (wonOnFours(view)) lines.push(gettext("Level on catches, so most fours wins."));
  if (wonOnCatches(view)) lines.push(gettext("Level on fours, so whoever was caught least wins."));
  if (place && place > 1) {
    lines.push(interpolate(gettext("You finish %(place)s."), { place: placeName(place) }, true));
  }
  return lines.join(" ");
}

/**
 * The opener's four under their label, where a deck gives them one.
 * @param {View} view
 * @param {Result} result
 */
function fourInWords(view, result) {
  const four = openingCards(view, result);
  const set = setOf(view, four[0]);
  if (!set || !hidesMatches(view)) return "";
  const cards = [...new Set(four.map((card) => cardName(view, card)))].join(", ");
  return sentence(gettext("The four were %(label)s: %(cards)s."), { label: set.label, cards });
}

/**
 * What a screen reader is told when a round ends.
 * @param {View} view
 * @param {Result} result
 */
export function roundNews(view, result) {
  const lines = [verdict(view, result), margin(view, result)];
  lines.push(fourInWords(view, result), otherFours(view, result));
  if (view.phase === "over") return lines.filter(Boolean);
  if (knockedOut(view)) lines.push(farewell(view, result));
  if (playsForPoints(view) && view.you !== null) lines.push(gained(view, result, view.you));
  return [...lines, prospect(view)].filter(Boolean);
}

/**
 * What a screen reader is told when the match ends.
 * @param {View} view
 */
export function matchNews(view) {
  // Why you were caught has just been said, with the round.
  return [outcome(view), leftToBots(view) ? "" : postscript(view)].filter(Boolean);
}

/**
 * @param {View} view
 * @param {Result} result
 * @param {number} seat
 */
export function gained(view, result, seat) {
  const [gain, total] = [result.points[seat], view.seats[seat]?.points];
  const words = ngettext(
    "%(gain)s point, %(total)s in all",
    "%(gain)s points, %(total)s in all",
    Math.abs(gain),
  );
  return interpolate(words, { gain, total }, true);
}
