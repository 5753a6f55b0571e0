/** Names of cards and seats, and sentences with names in them. */

import { labelOf } from "../state/bot-names.js";
import { frontOf, hasFronts } from "../state/decks.js";
import { element, mark } from "./dom.js";

/** @import { Seat, View } from "../state/view.js" */

export const RACE_DIGITS = 3;
const LONG_NAME = 11;

/**
 * Fill a translated sentence's %(placeholders)s. Values go in as nodes or as text, never as HTML.
 * @param {string} format
 * @param {Record<string, Node | string | number>} values
 */
export function sentence(format, values) {
  const parts = format.split(/%\((\w+)\)s/).map((part, index) => {
    const value = index % 2 ? values[part] : part;
    return value instanceof Node ? value : String(value);
  });
  return element("span", "", ...parts);
}

/**
 * What somebody typed, kept from reordering the line around it and from being translated.
 * @param {string} text
 */
export function isolated(text) {
  const name = element("bdi", "", text);
  name.translate = false;
  return name;
}

/**
 * @param {View} view
 * @param {number} number
 */
export function seatName(view, number) {
  const seat = view.seats[number];
  return isolated(seat ? labelOf(seat) || gettext("Former player") : gettext("Free seat"));
}

/**
 * A name that gives way to a narrow place, but keeps the "(2)" that tells it from its twin.
 * @param {View} view
 * @param {number} number
 */
export function fittingName(view, number) {
  const name = seatName(view, number);
  const label = name.textContent ?? "";
  const twin = label.match(/ \(\d+\)$/)?.[0] ?? "";
  name.replaceChildren(element("span", "", label.slice(0, label.length - twin.length)), twin);
  mark(name, { "fitting-name": true, long: label.length > LONG_NAME });
  return name;
}

/**
 * "Ada, Bo and Cy".
 * @param {View} view
 * @param {number[]} numbers
 */
export function seatNames(view, numbers) {
  const list = new Intl.ListFormat(document.documentElement.lang);
  const parts = list
    .formatToParts(numbers.map(String))
    .map(({ type, value }) => (type === "element" ? seatName(view, Number(value)) : value));
  return element("span", "", ...parts);
}

/** @param {NonNullable<Seat["bot"]>} level */
export function levelName(level) {
  return {
    easy: gettext("Easy"),
    medium: gettext("Medium"),
    hard: gettext("Hard"),
    expert: gettext("Expert"),
    master: gettext("Master"),
  }[level];
}

/** @type {Record<string, string>} */
const RANKS = {
  A: gettext("Ace"),
  2: gettext("Two"),
  3: gettext("Three"),
  4: gettext("Four"),
  5: gettext("Five"),
  6: gettext("Six"),
  7: gettext("Seven"),
  8: gettext("Eight"),
  9: gettext("Nine"),
  T: gettext("Ten"),
  J: gettext("Jack"),
  Q: gettext("Queen"),
  K: gettext("King"),
};

/** @type {Record<string, string>} */
const SUITS = {
  S: gettext("%(rank)s of spades"),
  H: gettext("%(rank)s of hearts"),
  D: gettext("%(rank)s of diamonds"),
  C: gettext("%(rank)s of clubs"),
};

/**
 * @param {View} view
 * @param {string} card
 */
export function cardName(view, card) {
  if (hasFronts(view)) return frontOf(view, card)?.text ?? "…";
  const [rank, suit] = card;
  return interpolate(SUITS[suit], { rank: RANKS[rank] }, true);
}

/** @param {number} count */
export function milliseconds(count) {
  return interpolate(gettext("%(count)s ms"), { count }, true);
}

/**
 * Never rounded, since one millisecond can decide a race.
 * @param {number} count Of milliseconds.
 * @param {number} digits The fewest after the point.
 */
export const inSeconds = (count, digits) =>
  (count / 1000).toLocaleString(document.documentElement.lang, { minimumFractionDigits: digits });

/** @param {number} count Of milliseconds. */
export function seconds(count, digits = 0) {
  return interpolate(gettext("%(time)s s"), { time: inSeconds(count, digits) }, true);
}

/**
 * Times that are compared have the same length: to a child, 0.64 looks less than 0.597.
 * @param {number} count Of milliseconds.
 */
export const raceTime = (count) => seconds(count, RACE_DIGITS);
