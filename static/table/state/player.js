/**
 * What the person at this screen is doing: the card they have raised or queued, and the moves that
 * the server has not answered yet. It turns presses into messages and touches no page.
 */

import { fourOfAKind, onTurn, ownSeat, rankOf, sameDeal, turnCame } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {{type: string, id?: number, [field: string]: unknown}} Message
 * @typedef {{id: number, code: string, message: string}} Refusal
 */

const RESEND_MS = 400;
const HINT_MS = 2500;
const LAST_MOMENT_MS = 500;

export class Player {
  /** @type {View | null} */
  view = null;
  /** @type {string | null} */
  raised = null;
  /** Whether the raised card goes as soon as the turn comes. */
  queued = false;
  /** @type {{id: number, card: string} | null} A card that has left, unless it is refused. */
  passing = null;
  /** @type {number | null} The id of a call that should count. */
  calling = null;
  /** @type {{text: string} | null} Why the last press came to nothing. */
  hint = null;
  /** @type {number | null} When the view's clock runs out, on the monotonic clock. */
  deadline = null;
  /** @type {number | null} When this race was first drawn, on the monotonic clock. */
  raceShownAt = null;
  online = false;
  onChange = () => {};

  #send;
  #lastId = 0;
  /** @type {Map<number, Message>} What may still be refused, or sent again. */
  #unanswered = new Map();

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** The cards in hand, less one that is on its way out. */
  get hand() {
    return (this.view?.hand ?? []).filter((card) => card !== this.passing?.card);
  }

  get mayPass() {
    return this.view !== null && onTurn(this.view) && !this.view.paused && !this.passing;
  }

  /** @param {View} view */
  receive(view) {
    const previous = this.view;
    const outOfTime =
      this.mayPass && (this.deadline ?? Infinity) - performance.now() < LAST_MOMENT_MS;
    this.view = view;
    this.online = true;
    this.deadline = view.clock_ms === null ? null : performance.now() + view.clock_ms;

    if (!sameDeal(previous, view) || previous.you !== view.you) {
      this.#forgetMoves();
      this.raised = this.raceShownAt = this.hint = null;
    } else if (previous.phase !== view.phase) {
      this.passing = this.raised = this.hint = null;
    } else if (previous.passes !== view.passes) {
      this.passing = null;
      if (outOfTime) this.#explain(gettext("Time ran out, so a card was passed for you."));
    }
    if (ownSeat(view)?.asleep || view.result) this.calling = null;
    if (this.raised && !view.hand.includes(this.raised)) this.raised = null;
    if (!this.raised) this.queued = false;
    if (turnCame(previous, view)) this.#takeTurn(view.hand[view.hand.length - 1]);
    if (this.queued && this.mayPass) this.pass();
    this.onChange();
  }

  /** @param {Refusal} refusal */
  refuse({ id, code, message }) {
    const refused = this.#unanswered.get(id);
    if (!refused) return;
    if (code === "unavailable") {
      setTimeout(() => this.#unanswered.has(id) && this.#send(refused), RESEND_MS);
      this.#explain(message);
      return;
    }
    this.#unanswered.delete(id);
    if (this.passing?.id === id) this.passing = null;
    if (this.calling === id) this.calling = null;
    // The table has moved on, and the page already shows how.
    const overtaken = code === "wrong_phase" || code === "already_called";
    if (overtaken) this.onChange();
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
    if (this.view?.phase !== "passing" || card === this.raised) return;
    if (card !== null && !this.hand.includes(card)) return;
    if (ownSeat(this.view)?.away) this.comeBack();
    this.raised = card;
    this.queued = false;
    this.hint = null;
    this.onChange();
  }

  /** Pass the raised card now or, off turn, queue it. */
  pass() {
    const { view, raised: card } = this;
    if (!view || !card || !this.online) return;
    this.queued = !this.mayPass;
    if (!this.queued) {
      const id = this.request({ type: "pass", round: view.round, passes: view.passes, card });
      this.passing = { id, card };
      this.raised = null;
    }
    this.onChange();
  }

  /** @param {number} pressedAt On the monotonic clock. */
  call(pressedAt) {
    const { view, raceShownAt } = this;
    if (!view || !this.online || !this.mayCall) return;
    /** @type {Message} */
    const message = { type: "call", round: view.round };
    if (raceShownAt !== null)
      message.reaction_ms = Math.max(0, Math.round(pressedAt - raceShownAt));

    if (view.phase === "race" || fourOfAKind(this.hand)) {
      this.calling = this.request(message);
      this.queued = false;
      this.onChange();
    } else {
      // The server counts false calls, and its race may have opened already. It is never resent.
      this.#send(message);
      this.#explain(gettext("Not yet: you need four of a kind."));
    }
  }

  get mayCall() {
    const { view } = this;
    const open = view?.phase === "race" || (view?.phase === "passing" && !view.paused);
    return open && this.calling === null && ownSeat(view)?.asleep === false;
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
  #takeTurn(arrived) {
    this.hint = null;
    if (this.queued && this.raised && rankOf(this.raised) === rankOf(arrived)) {
      this.raised = null;
      this.queued = false;
      this.#explain(gettext("The new card matches, so yours stayed."));
    }
  }

  #forgetMoves() {
    this.#unanswered.clear();
    this.passing = this.calling = null;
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
