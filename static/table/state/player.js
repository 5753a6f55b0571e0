/**
 * What the person at this screen is doing: the card they have raised or queued, and the moves that
 * the server has not answered yet. It turns presses into messages and touches no page.
 */

import { isFree, isSlip, LateCall, timeOfPress } from "./calling.js";
import { hidesMatches, plainlyFour } from "./decks.js";
import { handAfter, ownCount, owesAfter } from "./passing.js";
import { catchesMissed } from "./reasons.js";
import { dealtIn, ownSeat, quietRace, rankOf, sameDeal, shownPhase } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {{type: string, id?: number, [field: string]: unknown}} Message
 * @typedef {{id: number, code: string, message: string}} Refusal
 */

const RESEND_MS = 400;
const HINT_MS = 2500;
export const LAST_MOMENT_MS = 500;
export const HURRY_MS = 2000;

export class Player {
  /** @type {View | null} */
  view = null;
  /** @type {string | null} */
  raised = null;
  /** Whether the raised card goes as soon as the turn comes. */
  queued = false;
  /** @type {number | null} The id of a call that should count. */
  calling = null;
  /** @type {{text: string} | null} Why the last press came to nothing. */
  hint = null;
  /** @type {number | null} When the view's clock runs out, on the monotonic clock. */
  deadline = null;
  /** @type {number | null} When this race was first painted, on the monotonic clock. */
  raceShownAt = null;
  late = new LateCall();
  /** Catches that came while the connection was down, until they have been told. */
  missed = 0;
  online = false;
  onChange = () => {};

  #send;
  #lastId = 0;
  #dealtAt = -Infinity;
  #passedAt = -Infinity;
  /** @type {{id: number, card: string, count: number}[]} Passes that no view shows yet. */
  #passes = [];
  /** @type {Map<number, Message>} What may still be refused, or sent again. */
  #unanswered = new Map();
  /** @type {Set<number>} Which of those are about to be sent again. */
  #putOff = new Set();

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** The cards in hand, as if the server had every pass already. */
  get hand() {
    return this.view ? handAfter(this.view, this.#sentCards) : [];
  }

  /** The card that stays in the hand until everybody has chosen. */
  get chosen() {
    const { view } = this;
    if (view?.passing !== "together" || shownPhase(view) !== "passing") return null;
    return view.chosen ?? this.#sentCards[0] ?? null;
  }

  get mayPass() {
    const { view } = this;
    return view !== null && this.#passing && !view.paused && owesAfter(view, this.#sentCards);
  }

  get mayCall() {
    const { view } = this;
    const open = view?.phase === "race" || (view?.phase === "passing" && !view.paused);
    return open && dealtIn(view) && !this.hasCalled;
  }

  get hasCalled() {
    return this.calling !== null || Boolean(this.view && ownSeat(this.view)?.asleep);
  }

  /** Whether the clock is about to pass a card for you. */
  get hurried() {
    return this.mayPass && this.#passes.length === 0 && this.timeLeft <= HURRY_MS;
  }

  get timeLeft() {
    return Math.max(0, (this.deadline ?? Infinity) - performance.now());
  }

  get #sentCards() {
    return this.#passes.map(({ card }) => card);
  }

  /** Whether cards still move, as far as this player is to know. */
  get #passing() {
    return this.view !== null && shownPhase(this.view) === "passing" && !this.hasCalled;
  }

  /** @param {View} view */
  receive(view) {
    const { view: previous, hand: held, hurried } = this;
    const outOfTime = hurried && this.timeLeft < LAST_MOMENT_MS;
    const continued = sameDeal(previous, view) && previous.you === view.you;
    const passed = continued && ownCount(previous) !== ownCount(view);
    if (previous && !this.online) this.missed += catchesMissed(previous, view);
    this.late.follow(previous, view, this.online);
    this.view = view;
    this.online = true;
    // A quiet race stops the clock, but a warning that went away would tell of it.
    if (!(quietRace(view) && continued && hurried && !passed)) {
      this.deadline = view.clock_ms === null ? null : performance.now() + view.clock_ms;
    }

    if (!continued) {
      this.#forgetMoves();
      this.raised = this.raceShownAt = this.hint = null;
      this.#dealtAt = performance.now();
    } else if (shownPhase(previous) !== shownPhase(view)) {
      this.#passes = [];
      this.raised = this.hint = null;
    } else if (passed) {
      this.#passes = this.#passes.filter(({ count }) => count >= ownCount(view));
      if (outOfTime) this.#explain(gettext("Time ran out, so a card was passed for you."));
    }
    if (ownSeat(view)?.asleep || view.result) this.calling = null;
    if (view.forfeit && view.phase === "passing") this.calling = null;
    if (this.chosen || (this.raised && !this.hand.includes(this.raised))) this.raised = null;
    if (!this.raised) this.queued = false;
    const arrived = this.hand.findLast((card) => !held.includes(card));
    if (arrived && !outOfTime) this.hint = null;
    if (arrived && !hidesMatches(view)) this.#keepIfMatched(arrived);
    if (this.queued && this.mayPass) this.pass();
    this.onChange();
  }

  /**
   * Start timing the reaction. A slow phone is not charged for laying out and painting the race.
   * @param {(act: () => void) => void} afterPaint
   */
  noteRaceDrawn(afterPaint) {
    if (this.raceShownAt !== null) return;
    const drawnAt = (this.raceShownAt = performance.now());
    afterPaint(() => {
      if (this.raceShownAt === drawnAt) this.raceShownAt = performance.now();
    });
  }

  /** @param {Refusal} refusal */
  refuse({ id, code, message }) {
    if (!this.#unanswered.has(id)) return;
    if (code === "unavailable") {
      this.#putOff.add(id);
      setTimeout(() => this.#resend(id), RESEND_MS);
      this.#explain(message);
      return;
    }
    this.#unanswered.delete(id);
    // Passes sent after a refused one name counts that will not come.
    if (this.#passes.some((pass) => pass.id === id)) {
      this.#passes = this.#passes.filter((pass) => pass.id < id);
    }
    if (this.calling === id) this.calling = null;
    // The table has moved on, and the page already shows how.
    const crossed = this.view?.passing !== "turns" && ["stale", "not_your_turn"].includes(code);
    const overtaken = crossed || code === "wrong_phase" || code === "already_called";
    const isShown = code === "no_four_of_a_kind" && this.view?.forfeit;
    if (overtaken || isShown) this.onChange();
    else this.#explain(message);
  }

  /** Nothing pressed before a break is played after it. */
  disconnect() {
    this.online = false;
    this.deadline = null;
    this.#forgetMoves();
    this.onChange();
  }

  /** @param {string | null} card */
  raise(card) {
    if (!this.view || !this.#passing || this.chosen || card === this.raised) return;
    if (card !== null && !this.hand.includes(card)) return;
    if (ownSeat(this.view)?.away) this.comeBack();
    this.raised = card;
    this.queued = false;
    this.hint = null;
    this.onChange();
  }

  /** Pass the raised card now or, if none is owed yet, queue it. */
  pass() {
    const { view, raised: card } = this;
    if (!view || !card || !this.online) return;
    this.queued = !this.mayPass;
    if (!this.queued) {
      const count = ownCount(view) + this.#passes.length;
      const id = this.request({ type: "pass", ...dealOf(view), passes: count, card });
      this.#passes.push({ id, card, count });
      this.#passedAt = performance.now();
      this.raised = null;
    }
    this.onChange();
  }

  /**
   * Raise and pass in one go, or take back a card that is queued.
   * @param {string} card
   */
  tap(card) {
    const takingBack = this.queued && this.raised === card;
    this.raise(takingBack ? null : card);
    if (this.raised === card) this.pass();
  }

  /**
   * @param {number} stamp The `timeStamp` of the press.
   * @param {boolean} holdingCard Whether another finger is on a card.
   */
  call(stamp, holdingCard = false) {
    const { view, raceShownAt, hand } = this;
    if (!view || !this.online) return;
    const pressedAt = timeOfPress(stamp, performance.now());
    const reaction = Math.max(0, Math.round(pressedAt - (raceShownAt ?? pressedAt)));
    if (raceShownAt !== null && this.late.take()) {
      this.request({ type: "call", ...dealOf(view), reaction_ms: reaction });
    }
    if (!this.mayCall) return;
    const [sincePass, sinceDeal] = [pressedAt - this.#passedAt, pressedAt - this.#dealtAt];
    if (isSlip(view, hand, { sincePass, sinceDeal, holdingCard })) {
      const warning =
        view.false_call === "caught"
          ? gettext("Careful! Call too soon and you are caught.")
          : gettext("Look at your cards first. Four of a kind? Press again.");
      this.#explain(holdingCard ? gettext("Let go of the card first.") : warning);
      return;
    }

    /** @type {Message} */
    const message = { type: "call", ...dealOf(view) };
    const hasFour = plainlyFour(view, hand);
    if (raceShownAt !== null || hasFour) message.reaction_ms = reaction;

    // Where the page may not tell whether the hand has four, the server says.
    const mayHaveFour = hasFour || (hidesMatches(view) && !view.forfeit);
    if (view.phase === "race" || mayHaveFour || !isFree(view)) {
      // The fourth card may have been drawn by a pass that the server could not take yet.
      for (const id of this.#putOff) this.#resend(id);
      this.calling = this.request(message);
      this.queued = false;
      this.hint = null;
      this.onChange();
    } else {
      // The server counts false calls, and its race may have opened already. It is never resent.
      this.#send(message);
      this.#explain(
        view.forfeit
          ? gettext("This round, somebody else has to press first.")
          : gettext("Not yet: you need four of a kind."),
      );
    }
  }

  ready() {
    if (this.view?.phase === "result") this.comeBack();
  }

  /** A `ready` takes an away seat back at any moment, and costs nothing when it is refused. */
  comeBack() {
    if (this.view && ownSeat(this.view)) this.request({ type: "ready", round: this.view.round });
  }

  /**
   * Send a message whose refusal is to be shown.
   * @param {Message} message
   */
  request(message) {
    const id = ++this.#lastId;
    if (this.online) {
      this.#unanswered.set(id, { ...message, id });
      this.#send({ ...message, id });
    }
    return id;
  }

  /** @param {string} arrived */
  #keepIfMatched(arrived) {
    if (this.queued && this.raised && rankOf(this.raised) === rankOf(arrived)) {
      this.raised = null;
      this.queued = false;
      this.#explain(gettext("The new card matches, so yours stayed."));
    }
  }

  /** @param {number} id */
  #resend(id) {
    const message = this.#unanswered.get(id);
    if (this.#putOff.delete(id) && message) this.#send(message);
  }

  #forgetMoves() {
    this.#unanswered.clear();
    this.#passes = [];
    this.calling = null;
    this.queued = false;
  }

  /** @param {string} text */
  #explain(text) {
    const hint = (this.hint = { text });
    setTimeout(() => {
      if (this.hint !== hint) return;
      this.hint = null;
      this.onChange();
    }, HINT_MS);
    this.onChange();
  }
}

/**
 * What keeps a move from being played in a later deal.
 * @param {View} view
 */
const dealOf = ({ round, deal }) => ({ round, deal });
