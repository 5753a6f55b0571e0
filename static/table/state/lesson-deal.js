/** The views of a guided round: how it is dealt, and how each way of passing moves a card. */

/** @import { Seat, View } from "./view.js" */

/**
 * @typedef {Pick<View, "game" | "passing" | "signal" | "false_call" | "ending" | "limit">} Rules
 * @typedef {(view: View, seat: number, supply: string[], card?: string) => void} Give
 * Changes the view. Only your own cards are known, and `supply` has those that will reach you.
 */

export const YOU = 0;
const HAND = 4;
const FIRST_PILE = 3;

/**
 * @param {Rules} rules
 * @returns {View}
 */
export function emptyTable(rules) {
  /** @type {(name: string, label: string, bot: Seat["bot"]) => Seat} */
  const seat = (name, label, bot) => ({
    name,
    label,
    bot,
    face: bot ? 0 : 1,
    cards: 0,
    caught: 0,
    wins: 0,
    asleep: false,
    away: false,
    ready: false,
    guest: false,
    online: true,
    passes: 0,
    pile: 0,
    out: false,
    points: 0,
    fours: 0,
    head_start_ms: 0,
    place: null,
    quickest_ms: null,
  });
  return {
    ...rules,
    phase: "lobby",
    round: 0,
    deal: 0,
    you: YOU,
    host: YOU,
    seats: [
      seat("Sleepyhead", gettext("Sleepyhead"), null),
      seat("Dormouse", gettext("Dormouse"), "easy"),
      seat("Sloth", gettext("Sloth"), "easy"),
      seat("Koala", gettext("Koala"), "easy"),
    ],
    hand: [],
    dealer: null,
    ring: [],
    turn: null,
    waiting_for: [],
    chosen: null,
    upcoming: null,
    passes: 0,
    stock: 0,
    discards: 0,
    opener: null,
    called: [],
    result: null,
    winners: null,
    paused: null,
    clock_ms: null,
    redealt: null,
    rated: false,
    watchers: 0,
    claims: [],
    emote: null,
    next: null,
  };
}

/**
 * @param {View} view
 * @param {number} number
 */
export const seatAt = (view, number) => /** @type {Seat} */ (view.seats[number]);

/**
 * @param {View} view
 * @param {{dealer: number, hand: string[]}} deal
 * @param {string[]} supply
 */
export function dealRound(view, { dealer, hand }, supply) {
  const { pack, begin } = PASSINGS[view.passing];
  const fromLeft = view.seats.map((_, step) => (dealer + 1 + step) % view.seats.length);
  const ring = fromLeft.filter((number) => !seatAt(view, number).out);
  const round = view.round + 1;
  Object.assign(view, { phase: "passing", round, deal: round, dealer, ring, hand: [...hand] });
  Object.assign(view, { passes: 0, stock: pack - HAND * ring.length, discards: 0 });
  Object.assign(view, { chosen: null, opener: null, called: [], result: null });
  for (const number of fromLeft) {
    const cards = ring.includes(number) ? HAND : 0;
    Object.assign(seatAt(view, number), { cards, passes: 0, pile: 0, asleep: false, ready: false });
  }
  begin(view, supply);
}

/** @type {Give} */
export function giveCard(view, seat, supply, card) {
  view.passes += 1;
  seatAt(view, seat).passes += 1;
  PASSINGS[view.passing].give(view, seat, supply, card);
}

/** @type {Record<View["passing"], {pack: number, begin: typeof fillHands, give: Give}>} */
const PASSINGS = {
  turns: { pack: 52, begin: fillHands, give: handOn },
  together: { pack: 20, begin: openBeat, give: choose },
  flow: { pack: 52, begin: startPile, give: handOn },
};

/**
 * @param {View} view
 * @param {string[]} supply
 */
function startPile(view, supply) {
  seatAt(view, YOU).pile = FIRST_PILE;
  view.stock -= FIRST_PILE;
  fillHands(view, supply);
}

/** @type {Give} */
function handOn(view, seat, supply, card) {
  seatAt(view, seat).cards -= 1;
  if (card) letGo(view, card, supply);
  if (seat === view.dealer) view.discards += 1;
  else seatAt(view, view.ring[view.ring.indexOf(seat) + 1]).pile += 1;
  fillHands(view, supply);
}

/**
 * Whoever has room takes a fifth card. By turns, the stock waits until nobody holds one.
 * @param {View} view
 * @param {string[]} supply
 */
function fillHands(view, supply) {
  const byTurns = view.passing === "turns";
  const holding = () => view.ring.filter((number) => seatAt(view, number).cards > HAND);
  const take = (/** @type {number} */ number) => {
    seatAt(view, number).cards += 1;
    if (number === YOU) view.hand.push(...supply.splice(0, 1));
  };
  for (const number of view.ring) {
    const seat = seatAt(view, number);
    if (seat.cards === HAND && seat.pile > 0) {
      seat.pile -= 1;
      take(number);
    }
  }
  const [first] = view.ring;
  if (byTurns ? holding().length === 0 : !holding().includes(first)) {
    drawFromStock(view);
    take(first);
  }
  view.waiting_for = holding().sort();
  view.turn = byTurns ? view.waiting_for[0] : null;
  view.upcoming = seatAt(view, YOU).pile > 0 ? supply[0] : null;
}

/** @param {View} view */
function openBeat(view) {
  view.waiting_for = [...view.ring].sort();
  view.chosen = null;
}

/** @type {Give} */
function choose(view, seat, supply, card) {
  view.waiting_for = view.waiting_for.filter((number) => number !== seat);
  view.chosen ??= card ?? null;
  if (view.waiting_for.length > 0 || view.phase === "race" || !view.chosen) return;
  letGo(view, view.chosen, supply);
  view.hand.push(...supply.splice(0, 1));
  view.discards += 1;
  drawFromStock(view);
  openBeat(view);
}

/**
 * A card that you pass comes round again, so the supply never runs out.
 * @param {View} view
 * @param {string} card
 * @param {string[]} supply
 */
function letGo(view, card, supply) {
  view.hand = view.hand.filter((held) => held !== card);
  supply.push(card);
}

/** @param {View} view */
function drawFromStock(view) {
  if (view.stock === 0) [view.stock, view.discards] = [view.discards, 0];
  view.stock -= 1;
}
