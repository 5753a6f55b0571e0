/** One place in the ring: a face, a name, cards and caught marks. */

import { cardBack, cardFace } from "./cards.js";
import { drawing, element, fill, find, mark, write } from "./dom.js";
import { dealtOrder } from "../state/order.js";
import { levelName, seatName } from "./words.js";

/** @import { Seat, View } from "../state/view.js" */

const MOST_MARKS = 4;

/** @param {number} number */
export function createSeat(number) {
  const picture = element(
    "div",
    "place-picture",
    element("span", "place-backs"),
    element("span", "place-face"),
    element("span", "place-dealer", pgettext("the dealer's initial", "D")),
    element("span", "place-clock"),
  );
  const details = element("div", "place-details");
  for (const part of [picture, details]) part.setAttribute("aria-hidden", "true");
  picture.translate = false;
  const place = element(
    "li",
    "place",
    picture,
    element("div", "place-name"),
    details,
    element("span", "visually-hidden"),
    element("div", "place-hand"),
  );
  place.dataset.seat = String(number);
  return place;
}

/**
 * @param {HTMLElement} place
 * @param {View} view
 * @param {number} number
 * @param {string[] | undefined} hand Given, it lies face up.
 */
export function drawSeat(place, view, number, hand) {
  const seat = view.seats[number];
  const caught = view.result?.caught === number;
  const face = caught ? "caught" : seat?.asleep ? "asleep" : "awake";
  mark(place, {
    free: !seat,
    you: view.you === number,
    dealer: view.dealer === number,
    turn: view.turn === number,
    away: Boolean(seat?.away),
    asleep: face === "asleep",
    caught,
  });
  write(find(place, ".place-name"), seatName(view, number));
  fill(find(place, ".place-face"), [face, !seat], () =>
    seat ? [drawing(`face-${face}`, "")] : [],
  );

  const backs = hand || !seat ? 0 : seat.cards;
  const fan = find(place, ".place-backs");
  while (fan.children.length < backs) fan.append(cardBack());
  while (fan.children.length > backs) fan.lastChild?.remove();
  fill(find(place, ".place-hand"), hand ?? [], () => dealtOrder(hand ?? []).map(cardFace));

  const tag = seat ? tagFor(view, seat, number) : "";
  fill(find(place, ".place-details"), [seat?.caught, view.limit, tag], () =>
    seat ? [caughtMarks(seat.caught, view.limit), element("span", "place-tag", tag)] : [],
  );
  write(find(place, ".visually-hidden"), seat ? describe(view, seat, number, tag) : "");
}

/**
 * One mark for each time a seat may be caught, or a fraction where they would not fit.
 * @param {number} caught
 * @param {number} limit
 */
export function caughtMarks(caught, limit) {
  const pip = (/** @type {boolean} */ spent) => element("i", spent ? "spent" : "");
  const marks =
    limit > MOST_MARKS
      ? [pip(caught > 0), `${caught}/${limit}`]
      : Array.from({ length: limit }, (_, index) => pip(index < caught));
  const row = element("span", "caught-marks", ...marks);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", caughtCount(caught, limit));
  return row;
}

/**
 * @param {number} caught
 * @param {number} limit
 */
function caughtCount(caught, limit) {
  return interpolate(gettext("caught %(caught)s of %(limit)s"), { caught, limit }, true);
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {number} number
 */
function tagFor(view, seat, number) {
  if (seat.away) return gettext("Away");
  if (seat.bot) return levelName(seat.bot);
  return view.you === number ? gettext("You") : "";
}

/**
 * All that the picture shows, for a screen reader.
 * @param {View} view
 * @param {Seat} seat
 * @param {number} number
 * @param {string} tag
 */
function describe(view, seat, number, tag) {
  const { cards } = seat;
  const facts = [
    seat.bot ? interpolate(gettext("%(level)s bot"), { level: tag }, true) : tag,
    view.dealer === number && gettext("dealer"),
    view.turn === number && gettext("on turn"),
    seat.asleep && gettext("asleep"),
    cards && interpolate(ngettext("%(cards)s card", "%(cards)s cards", cards), { cards }, true),
    caughtCount(seat.caught, view.limit),
  ];
  return facts.filter(Boolean).join(", ");
}
