/** The table of a guided round. It stands where the server would, and answers every move. */

import { dealRound, emptyTable, giveCard, seatAt, YOU } from "./lesson-deal.js";
import { fourOfAKind, quietRace } from "./view.js";

/** @import { Rules } from "./lesson-deal.js" */
/** @import { Message, Refusal } from "./player.js" */
/** @import { Result, View } from "./view.js" */

/**
 * @typedef {object} Pupil
 * @property {(view: View) => void} view
 * @property {(refusal: Refusal) => void} refused
 * @property {(words: string, pointing?: boolean) => void} coach It can point at those who called.
 */

const BOT_PASS_MS = { turns: 650, together: 350, flow: 280 };
/** The bots wait for a pupil who is reading. */
const TALLEST_PILE = 5;
const OPENING_BOT_HAND = ["AS", "AH", "AD", "AC"];

export class LessonTable {
  /** @type {(card: string) => string | null} Why this card is not to be passed now, if so. */
  objection = () => null;

  #pupil;
  /** @type {string[]} */
  #supply = [];
  /** @type {(number | null)[]} */
  #reactions = [];
  #botsPass = false;
  #botThinking = false;
  #onChange = () => {};

  /**
   * @param {Rules} rules
   * @param {Pupil} pupil
   */
  constructor(rules, pupil) {
    this.view = emptyTable(rules);
    this.#pupil = pupil;
  }

  /** @param {Message} message */
  send(message) {
    // Like a server, it answers only after the sender has finished.
    setTimeout(() => this.#answer(message), 0);
  }

  /**
   * @param {(view: View) => unknown} condition
   * @returns {Promise<void>}
   */
  until(condition) {
    return new Promise((resolve) => {
      this.#onChange = () => condition(this.view) && resolve();
      this.#onChange();
    });
  }

  /** @param {{dealer: number, hand: string[], supply: string[]}} deal */
  deal(deal) {
    this.#supply = [...deal.supply];
    this.#reactions = this.view.seats.map(() => null);
    this.#botsPass = false;
    this.objection = () => null;
    dealRound(this.view, deal, this.#supply);
    this.#show();
  }

  startBots() {
    this.#botsPass = true;
    this.#planBotPass();
  }

  /**
   * @param {number} seat
   * @param {number} reaction Of no account for the first call.
   */
  call(seat, reaction = 0) {
    const { view } = this;
    if (view.phase === "race") this.#reactions[seat] = reaction;
    else Object.assign(view, { phase: "race", opener: seat });
    view.called.push(seat);
    seatAt(view, seat).asleep = true;
    this.#show();
  }

  catchSlowest() {
    const times = this.#reactions.map((time) => time ?? -1);
    this.#catch(times.indexOf(Math.max(...times)), "slowest");
  }

  /** @param {number} seat */
  catchFalseCall(seat) {
    this.#catch(seat, "false_call");
  }

  /**
   * @param {number} caught
   * @param {Result["reason"]} reason
   */
  #catch(caught, reason) {
    const { view } = this;
    const seat = seatAt(view, caught);
    seat.caught += 1;
    seat.out = view.ending === "knockout" && seat.caught >= view.limit;
    if (seat.out) seat.place = view.ring.length;
    const hands = view.seats.map((_, number) =>
      number === YOU ? view.hand : number === view.opener ? OPENING_BOT_HAND : [],
    );
    const points = view.seats.map(() => 0);
    view.phase = "result";
    view.result = { caught, reason, hands, points, reactions: this.#reactions, by_lot: false };
    this.#show();
  }

  /** @param {Message} message */
  #answer(message) {
    const { view } = this;
    const { id = 0, type } = message;
    const refuse = (/** @type {string} */ code, words = "") =>
      this.#pupil.refused({ id, code, message: words });
    const awake = !view.result && !view.called.includes(YOU);

    if (type === "ready") {
      if (view.result) seatAt(view, YOU).ready = true;
      this.#show();
    } else if (!awake || message.deal !== view.deal) {
      refuse("wrong_phase");
    } else if (type === "pass") {
      const card = String(message.card);
      const count = view.passing === "turns" ? view.passes : seatAt(view, YOU).passes;
      const due = this.#owing.includes(YOU) && message.passes === count && view.hand.includes(card);
      const objection = due && this.objection(card);
      if (!due) refuse("wrong_phase");
      else if (objection) refuse("lesson", objection);
      else this.#pass(YOU, card);
    } else if (view.phase === "race" || fourOfAKind(view.hand)) {
      this.call(YOU, Number(message.reaction_ms ?? 0));
    } else {
      refuse("lesson", gettext("Too soon! In a match you would be caught."));
    }
  }

  /** The seats that may pass now. */
  get #owing() {
    const { view } = this;
    const cardsMove = view.phase === "passing" || quietRace(view);
    return cardsMove ? view.waiting_for.filter((seat) => !view.called.includes(seat)) : [];
  }

  /**
   * @param {number} seat
   * @param {string} [card]
   */
  #pass(seat, card) {
    giveCard(this.view, seat, this.#supply, card);
    this.#show();
  }

  /** Of the bots that may pass, the one that has passed least. */
  get #nextBot() {
    const { view } = this;
    const hasRoom = (/** @type {number | undefined} */ taker) =>
      taker === undefined || seatAt(view, taker).pile < TALLEST_PILE;
    return this.#owing
      .filter((seat) => this.#botsPass && seat !== YOU)
      .filter((seat) => hasRoom(view.ring[view.ring.indexOf(seat) + 1]))
      .sort((one, other) => seatAt(view, one).passes - seatAt(view, other).passes)
      .at(0);
  }

  #planBotPass() {
    if (this.#botThinking || this.#nextBot === undefined) return;
    this.#botThinking = true;
    setTimeout(() => {
      this.#botThinking = false;
      const bot = this.#nextBot;
      if (bot !== undefined) this.#pass(bot);
    }, BOT_PASS_MS[this.view.passing]);
  }

  #show() {
    const shown = { ...this.view, waiting_for: this.#owing };
    if (shown.waiting_for.length === 0) shown.turn = null;
    this.#pupil.view(JSON.parse(JSON.stringify(shown)));
    this.#planBotPass();
    this.#onChange();
  }
}
