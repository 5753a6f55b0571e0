/** One place in the ring: a face, its sign, a name, cards and a score. */

import { cardBack, cardFace } from "./cards.js";
import { drawing, element, fill, find, mark, write } from "./dom.js";
import { faceOf, headOf } from "./faces.js";
import { scoreInWords, scoreOf } from "./marks.js";
import { gameOf } from "../state/games.js";
import { dealtOrder } from "../state/order.js";
import { owes } from "../state/passing.js";
import { inPlay, shownPhase } from "../state/view.js";
import { fittingName, levelName, seconds } from "./words.js";

/** @import { Seat, View } from "../state/view.js" */

/** A pile is drawn no taller than this many cards. */
const TALLEST_PILE = 9;

/** @param {number} number */
export function createSeat(number) {
  const picture = element(
    "div",
    "place-picture",
    element("span", "place-backs"),
    element("span", "place-pile"),
    element("span", "place-face"),
    element("span", "place-sign"),
    element("span", "place-clock"),
    element("span", "place-thinking"),
    element("span", "place-head-start"),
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
 * @param {string[] | undefined} hand Given, it lies face up, as in a replay.
 */
export function drawSeat(place, view, number, hand) {
  const seat = view.seats[number];
  const offline = !hand && inPlay(view) && seat?.online === false && view.you !== number;
  const choosing = view.passing === "together" && shownPhase(view) === "passing";
  mark(place, {
    free: !seat,
    you: view.you === number,
    dealer: view.dealer === number,
    turn: view.turn === number,
    choosing: choosing && owes(view, number),
    chosen: choosing && view.ring.includes(number) && !owes(view, number),
    away: Boolean(seat?.away),
    offline,
    out: Boolean(seat?.out),
  });
  fill(find(place, ".place-name"), [seat?.label], () => [fittingName(view, number)]);
  drawFace(place, view, number);
  drawCards(place, view, seat, hand);

  const headStart = seat?.head_start_ms && !seat.out ? `+${seconds(seat.head_start_ms)}` : "";
  write(find(place, ".place-head-start"), headStart);
  const status = seat ? statusOf(seat, offline) : "";
  const tag = status || roleOf(view, number);
  fill(find(place, ".place-details"), [seat && scoreInWords(view, seat), tag], () =>
    seat ? [scoreOf(view, seat), element("span", "place-tag", tag)] : [],
  );
  write(find(place, ".visually-hidden"), seat ? describe(view, seat, number, status) : "");
}

/**
 * @param {HTMLElement} place
 * @param {View} view
 * @param {number} number
 */
function drawFace(place, view, number) {
  const seat = view.seats[number];
  const { sign, costume } = gameOf(view);
  const caught = view.result?.caught === number;
  const called = Boolean(seat?.asleep) && !caught;
  const asleep = called && !sign;
  const cheering = called && shownPhase(view) !== "passing";
  const mood = caught ? "caught" : asleep ? "asleep" : cheering ? "happy" : "awake";
  mark(place, { caught, called, asleep });
  fill(find(place, ".place-face"), [seat && headOf(seat, number), seat?.bot, mood], () =>
    seat ? [faceOf(seat, number, mood)] : [],
  );
  const worn = called ? sign : caught || seat?.out ? costume : null;
  fill(find(place, ".place-sign"), worn, () => (worn ? [drawing(worn, worn)] : []));
}

/**
 * @param {HTMLElement} place
 * @param {View} view
 * @param {Seat | null} seat
 * @param {string[] | undefined} hand
 */
function drawCards(place, view, seat, hand) {
  const backs = hand || !seat ? 0 : seat.cards;
  const fan = find(place, ".place-backs");
  while (fan.children.length < backs) fan.append(cardBack());
  while (fan.children.length > backs) fan.lastChild?.remove();
  fill(find(place, ".place-hand"), hand ?? [], () =>
    dealtOrder(hand ?? []).map((card) => cardFace(view, card)),
  );

  const size = view.passing === "flow" ? (seat?.pile ?? 0) : 0;
  const pile = find(place, ".place-pile");
  pile.style.setProperty("--cards", String(Math.min(size, TALLEST_PILE)));
  fill(pile, size, () => (size ? [element("b", "", String(size))] : []));
}

/**
 * @param {Seat} seat
 * @param {boolean} offline
 */
function statusOf(seat, offline) {
  if (seat.out) return pgettext("a seat that is knocked out", "Out");
  if (seat.away) return gettext("Away");
  return offline ? gettext("Offline") : "";
}

/**
 * @param {View} view
 * @param {number} number
 */
function roleOf(view, number) {
  if (view.dealer === number) return gettext("dealer");
  return view.you === number ? gettext("You") : "";
}

/**
 * All that the picture shows, for a screen reader.
 * @param {View} view
 * @param {Seat} seat
 * @param {number} number
 * @param {string} status
 */
function describe(view, seat, number, status) {
  const { cards, pile, head_start_ms: headStart } = seat;
  const facts = [
    status,
    view.you === number && gettext("You"),
    seat.bot && interpolate(gettext("%(level)s bot"), { level: levelName(seat.bot) }, true),
    view.dealer === number && gettext("dealer"),
    view.turn === number && gettext("on turn"),
    view.passing === "together" && owes(view, number) && gettext("choosing"),
    seat.asleep && gameOf(view).called,
    cards && interpolate(ngettext("%(cards)s card", "%(cards)s cards", cards), { cards }, true),
    pile && interpolate(gettext("%(pile)s in the pile"), { pile }, true),
    scoreInWords(view, seat),
    headStart && interpolate(gettext("head start of %(time)s"), { time: seconds(headStart) }, true),
  ];
  return facts.filter(Boolean).join(", ");
}
