/** What the server shows one client (games/rules/view.py), and what follows from it. */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} label Empty for a deleted player.
 * @property {"easy" | "medium" | "hard" | "expert" | "master" | null} bot
 * @property {number} cards
 * @property {number} caught
 * @property {boolean} asleep
 * @property {boolean} away
 * @property {boolean} ready
 * @property {boolean} guest
 * @property {number} wins
 * @property {boolean} online
 * @property {number} face 0 for a bot.
 * @property {number} passes In `together`, a choice counts.
 * @property {number} pile
 * @property {boolean} out
 * @property {number} points
 * @property {number} fours
 * @property {number} head_start_ms
 * @property {number | null} place
 * @property {number | null} quickest_ms
 * @property {number} [screen] Only on the seats of a shared screen: the seat of its owner.
 *
 * @typedef {object} Result
 * @property {number} caught
 * @property {(number | null)[]} reactions
 * @property {string[][]} hands
 * @property {boolean} by_lot
 * @property {number[]} points What the round gave each seat.
 * @property {"slowest" | "lot" | "false_call"} reason
 * @property {(number | null)[]} [late] The times of calls that came after the result.
 * @property {number[]} [holders] The seats that had four of a kind at the first call.
 * @property {number[]} [penalised] The seats whose time is the penalty for button mashing.
 * @property {"away" | "offline" | null} [absence] Why the caught seat ran no race of its own.
 *
 * @typedef {object} View
 * @property {"lobby" | "passing" | "race" | "result" | "over"} phase
 * @property {string} game
 * @property {{advice: string, pointing: boolean, over: boolean}} [lesson] In a guided round.
 * @property {"turns" | "together" | "flow"} passing
 * @property {"loud" | "quiet"} signal
 * @property {"free" | "caught" | "forfeit"} false_call
 * @property {"limit" | "tiebreak" | "knockout" | "points" | "fours"} ending
 * @property {{code: string, version: number} | null} [deck]
 * @property {Record<string, [number, number]>} [fronts] The set and front of each card named here.
 * @property {{card: string} | null} [forfeit] After your false call, the card that did not belong.
 * @property {string[]} [missed] In a result, two cards of a match that you passed away.
 * @property {number} round
 * @property {number} deal Rises with every deal, a repeated one too.
 * @property {number | null} limit Null in a match that is played for a time.
 * @property {number} [match_ms] Until that time is up.
 * @property {number | null} you
 * @property {string[]} hand The newest card is last.
 * @property {number | null} dealer
 * @property {number[]} ring The seats in play, from the first player round to the dealer.
 * @property {number | null} turn Null unless passing is by turns.
 * @property {number[]} waiting_for The seats that owe a card.
 * @property {string | null} chosen In `together`, your card for this beat.
 * @property {string | null} upcoming In `flow`, the card that you will draw next.
 * @property {number} passes
 * @property {number} stock
 * @property {number} discards
 * @property {number | null} opener
 * @property {number[]} called
 * @property {(Seat | null)[]} seats
 * @property {Result | null} result
 * @property {number[] | null} winners
 * @property {number | null} host
 * @property {boolean} [reserved]
 * @property {number} turn_seconds 0 for no clock.
 * @property {"online" | "offline"} [presenter] A host without a seat.
 * @property {boolean} [presents] Added by the presenter's own page.
 * @property {"host" | "away" | null} paused
 * @property {number | null} clock_ms
 * @property {"restart" | "outage" | "dead_heat" | "offline" | null} redealt
 * @property {boolean} rated
 * @property {number} watchers
 * @property {{id: number, seat: number, name: string}[]} claims
 * @property {number | null} [decider] The seat that is asked, while there are claims.
 * @property {{id: number, outcome: "refused" | "lapsed" | "unseated"}[]} [claim_news]
 * @property {number} [host_ms] Until somebody takes over from a host who is offline.
 * @property {boolean} [quick]
 * @property {number} [checking] The seat that must show that it is connected.
 * @property {{seat: number, name: string, serial: number} | null} emote
 * @property {string | null} next
 */

export const PASS_LIMIT = 200;
export const FULL_HAND = 5;

/** @param {string} card */
export const rankOf = (card) => card[0];

/**
 * Whether the match is a set number of rounds, in which seats gather points.
 * @param {Pick<View, "ending">} view
 */
export const playsForPoints = ({ ending }) => ending === "points" || ending === "fours";

/** @param {View} view */
export const inPlay = (view) => view.phase !== "lobby" && view.phase !== "over";

/** @param {View} view */
export const isHost = (view) => (view.you === null ? !!view.presents : view.you === view.host);

/** @param {View} view */
export const onTurn = (view) => view.you !== null && view.turn === view.you;

/** @param {View} view */
export const ownSeat = (view) => (view.you === null ? null : view.seats[view.you]);

/**
 * Whether the viewer was dealt into this round.
 * @param {View} view
 */
export const dealtIn = (view) => view.you !== null && view.ring.includes(view.you);

/**
 * A race of which nothing may show but the signs. One that opened by itself has no sign to notice.
 * @param {View} view
 */
export const quietRace = (view) =>
  view.phase === "race" && view.signal === "quiet" && view.opener !== null;

/**
 * The phase that the page lets on.
 * @param {View} view
 */
export const shownPhase = (view) => (quietRace(view) ? "passing" : view.phase);

/**
 * The rank of which a hand holds all four, if any.
 * @param {string[]} hand
 */
export function fourOfAKind(hand) {
  const ranks = hand.map(rankOf);
  return ranks.find((rank) => ranks.filter((other) => other === rank).length === 4) ?? null;
}

/**
 * Whether `next` goes on with the cards of `previous`. A table rebuilt from its record may count a
 * deal twice, so the number alone does not tell.
 * @param {View | null} previous
 * @param {View} next
 * @returns {previous is View}
 */
export function sameDeal(previous, next) {
  return (
    previous !== null &&
    previous.deal === next.deal &&
    previous.round === next.round &&
    previous.redealt === next.redealt &&
    previous.passes <= next.passes &&
    (previous.phase === "passing" || next.phase !== "passing")
  );
}

/**
 * Whether a card has reached your hand between two views.
 * @param {View | null} previous
 * @param {View} next
 */
export function turnCame(previous, next) {
  return onTurn(next) && !(sameDeal(previous, next) && previous.passes === next.passes);
}

/**
 * @param {View | null} previous
 * @param {View} next
 */
export function raceOpened(previous, next) {
  return next.phase === "race" && !(sameDeal(previous, next) && previous.phase === "race");
}

/**
 * Whether a race has opened that everybody is to be told of.
 * @param {View | null} previous
 * @param {View} next
 */
export const alarmRaised = (previous, next) => raceOpened(previous, next) && !quietRace(next);

/**
 * @param {View | null} previous
 * @param {View} next
 */
export function roundEnded(previous, next) {
  return next.result !== null && !(sameDeal(previous, next) && previous.result !== null);
}

/**
 * The seats that have called between two views.
 * @param {View | null} previous
 * @param {View} next
 */
export function newCallers(previous, next) {
  const known = sameDeal(previous, next) ? previous.called : [];
  return next.called.filter((seat) => !known.includes(seat));
}

/**
 * Whether one's own seat has been given another name.
 * @param {View | null} previous
 * @param {View} view
 */
export const isRenamed = (previous, view) =>
  previous?.you === view.you && ownSeat(previous)?.name !== ownSeat(view)?.name;

/**
 * Whether the viewer's seat has just been emptied, and not handed to somebody else.
 * @param {View | null} previous
 * @param {View} view
 */
export const isRemoved = (previous, view) => view.seats[previous?.you ?? -1]?.name === "";
