/** The script of the guided round. It stands where the server would, and sends the same views. */

import { cardName } from "../draw/words.js";

/** @import { Message, Refusal } from "./player.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Pupil
 * @property {(view: View) => void} view
 * @property {(refusal: Refusal) => void} refused
 * @property {(words: string) => void} coach
 */

const YOU = 0;
const BOTS = ["Dormouse", "Sloth", "Koala"];
const PASS_MS = 650;
const READING_MS = 2600;
const CALLS_MS = [900, 1400, 2000];

export class Lesson {
  /** @type {View} */
  #view = firstView();
  /** @type {(message: Message) => void} */
  #onMessage = () => {};
  #pupil;

  /** @param {Pupil} pupil */
  constructor(pupil) {
    this.#pupil = pupil;
  }

  /** @param {Message} message */
  send(message) {
    // Like a server, it answers only after the sender has finished.
    setTimeout(() => this.#onMessage(message));
  }

  async run() {
    await this.#collect();
    await this.#open();
    await this.#follow();
  }

  async #collect() {
    const { coach } = this.#pupil;
    coach(gettext("The aim is four of a kind. You have three kings, and a card is on its way."));
    this.#show({});
    await wait(READING_MS);
    await this.#passRoundTo(YOU, "2D");
    coach(gettext("A two is no use to you. Raise it and press Pass, or drag it upward."));
    await this.#expect("pass", ({ id = 0, card }) => {
      if (card === "2D") return true;
      const message = interpolate(
        gettext("This time, pass: %(card)s."),
        { card: cardName("2D") },
        true,
      );
      this.#pupil.refused({ id, code: "lesson", message });
      return false;
    });
    coach(gettext("Cards go round to the left. The dealer, last in line, discards one."));
    this.#pass({ hand: this.#view.hand.slice(0, -1) });
    await this.#passRoundTo(YOU, "KC");
  }

  async #open() {
    const { coach } = this.#pupil;
    coach(gettext("Four kings! Do not pass yet: press Sleep."));
    await this.#expect("call");
    coach(gettext("You are safe. Now the others race to fall asleep too."));
    this.#show({ phase: "race", turn: null, opener: YOU, called: [YOU] });
    await Promise.all([2, 1, 3].map((seat, index) => this.#botCalls(seat, CALLS_MS[index])));
    this.#finish([null, CALLS_MS[1], CALLS_MS[0], CALLS_MS[2]], this.#view.hand);
    coach(gettext("The last one awake is caught. Press Ready to try it from the other side."));
    await this.#expect("ready");
  }

  async #follow() {
    const { coach } = this.#pupil;
    coach(gettext("When somebody else calls, press Sleep at once, whatever you hold. Watch…"));
    const { seats } = this.#view;
    const hand = ["9H", "9C", "QD", "4S"];
    const deal = { round: 2, deal: 2, dealer: YOU, ring: [1, 2, 3, YOU] };
    this.#show({ ...firstView(), seats, hand, ...deal, turn: 1, passes: 0 });
    await wait(READING_MS);
    await this.#passRoundTo(3);
    await wait(PASS_MS);

    coach(gettext("Now! Press Sleep!"));
    this.#show({ phase: "race", turn: null, opener: 3, called: [3] });
    const bots = Promise.all([this.#botCalls(1, CALLS_MS[1]), this.#botCalls(2, CALLS_MS[2])]);
    const time = Number((await this.#expect("call")).reaction_ms ?? 0);
    this.#show({ called: [...this.#view.called, YOU] });
    await bots;
    this.#finish([time, CALLS_MS[1], CALLS_MS[2], null], ["AS", "AH", "AD", "AC"]);
    coach(
      this.#view.result?.caught === YOU
        ? gettext("Caught, this time! When somebody is caught three times, the least caught win.")
        : gettext("Safe again! When somebody is caught three times, the least caught win."),
    );
  }

  /**
   * Wait for a move. A card passed instead comes back.
   * @param {string} type
   * @param {(message: Message) => boolean} accept
   * @returns {Promise<Message>}
   */
  #expect(type, accept = () => true) {
    return new Promise((resolve) => {
      this.#onMessage = (message) => {
        if (message.type === type && accept(message)) {
          this.#onMessage = () => {};
          resolve(message);
        } else if (message.type === "pass" && type === "call") {
          const words = gettext("Press Sleep first.");
          this.#pupil.refused({ id: message.id ?? 0, code: "lesson", message: words });
        }
      };
    });
  }

  /**
   * @param {number} seat
   * @param {string} [card] What reaches you at the end of it.
   */
  async #passRoundTo(seat, card) {
    while (this.#view.turn !== seat) {
      await wait(PASS_MS);
      const { turn, hand, seats } = this.#view;
      this.#pass(card && turn === seats.length - 1 ? { hand: [...hand, card] } : {});
    }
  }

  /** @param {Partial<View>} changes */
  #pass(changes) {
    const { turn, dealer, passes, stock, discards, seats } = this.#view;
    const drawn = turn === dealer ? 1 : 0;
    const piles = { stock: stock - drawn, discards: discards + drawn };
    this.#show({
      turn: ((turn ?? 0) + 1) % seats.length,
      passes: passes + 1,
      ...piles,
      ...changes,
    });
  }

  /**
   * @param {number} seat
   * @param {number} delay
   */
  async #botCalls(seat, delay) {
    await wait(delay);
    this.#show({ called: [...this.#view.called, seat] });
  }

  /**
   * @param {(number | null)[]} reactions
   * @param {string[]} openingHand
   */
  #finish(reactions, openingHand) {
    const { seats, opener } = this.#view;
    const caught = reactions.indexOf(Math.max(...reactions.map(Number)));
    const hands = seats.map((_, number) => (number === opener ? openingHand : []));
    this.#show({
      phase: "result",
      result: { caught, reactions, hands, by_lot: false, reason: "slowest", points: [] },
      seats: seats.map(
        (seat, n) => seat && { ...seat, caught: seat.caught + Number(n === caught) },
      ),
    });
  }

  /** @param {Partial<View>} changes */
  #show(changes) {
    const view = { ...this.#view, ...changes };
    const holder = ((view.dealer ?? 0) + 1 + view.passes) % view.seats.length;
    view.seats = view.seats.map(
      (seat, n) =>
        seat && { ...seat, cards: n === holder ? 5 : 4, asleep: view.called.includes(n) },
    );
    this.#pupil.view((this.#view = view));
  }
}

/** @param {number} delay */
function wait(delay) {
  return new Promise((resolve) => setTimeout(resolve, delay));
}

/** @returns {View} */
function firstView() {
  const seat = {
    cards: 4,
    caught: 0,
    wins: 0,
    asleep: false,
    away: false,
    ready: false,
    guest: false,
    online: true,
    face: 0,
    passes: 0,
    pile: 0,
    out: false,
    points: 0,
    fours: 0,
    head_start_ms: 0,
    place: null,
    quickest_ms: null,
  };
  return {
    phase: "passing",
    game: "sleep",
    passing: "turns",
    signal: "loud",
    false_call: "free",
    ending: "limit",
    deal: 1,
    ring: [0, 1, 2, 3],
    waiting_for: [],
    chosen: null,
    upcoming: null,
    round: 1,
    limit: 3,
    you: YOU,
    hand: ["KS", "KH", "KD", "7C"],
    dealer: 3,
    turn: 2,
    passes: 2,
    stock: 35,
    discards: 0,
    opener: null,
    called: [],
    seats: [
      { ...seat, label: gettext("Sleepyhead"), bot: null },
      ...BOTS.map((label) => ({ ...seat, label, bot: /** @type {const} */ ("easy") })),
    ],
    result: null,
    winners: null,
    host: YOU,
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
