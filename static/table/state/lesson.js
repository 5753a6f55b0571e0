/** The script of a guided round: call first, see a false call if it costs, then follow a call. */

import { seatAt, YOU } from "./lesson-deal.js";
import { LessonTable } from "./lesson-table.js";
import { lastWords, wordsFor } from "./lesson-words.js";
import { fourOfAKind, rankOf } from "./view.js";

/** @import { Rules } from "./lesson-deal.js" */
/** @import { Pupil } from "./lesson-table.js" */
/** @import { Message } from "./player.js" */

const [DORMOUSE, SLOTH, KOALA] = [1, 2, 3];
const READING_MS = 2600;
const BLUFF_MS = 3600;
const WATCHING_MS = 5200;
/** How long the pupil has to notice a quiet sign, before the coach points at it. */
const NOTICING_MS = 1800;
/** When the bots follow a call. A quiet one leaves time to act on the coach's word. */
const FOLLOWING_MS = { loud: [1400, 2000], quiet: [2600, 3800] };
const FOLLOWING_YOU_MS = [900, 1400, 2000];

const THREE_KINGS = ["KS", "KH", "KD"];
/** The card beside the kings, and the cards that come. */
const COLLECTING = {
  turns: { spare: "7C", supply: ["2D", "KC"] },
  together: { spare: "JC", supply: ["QD", "KC"] },
  flow: { spare: "7C", supply: ["2D", "9S", "5H", "8C", "3D", "KC", "6S"] },
};
/** Without spades, these never make four of a kind. */
const HOPELESS = { hand: ["QH", "QC", "JD", "TD"], supply: ["KH", "TC", "JH", "KD", "TH", "JC"] };

export class Lesson {
  #table;
  #coach;
  #words;

  /**
   * @param {Pupil} pupil
   * @param {Rules} rules
   */
  constructor(pupil, rules) {
    this.#table = new LessonTable(rules, pupil);
    this.#coach = pupil.coach;
    this.#words = wordsFor(this.#table.view);
  }

  /** @param {Message} message */
  send(message) {
    this.#table.send(message);
  }

  async run() {
    const { view } = this.#table;
    await this.#collect();
    await this.#open();
    // Where one catch is the end, a bluff would leave too few seats for a race.
    if (view.false_call === "caught" && view.limit > 1) await this.#watchBluff();
    await this.#follow();
  }

  async #collect() {
    const [table, words] = [this.#table, this.#words];
    const { spare, supply } = COLLECTING[table.view.passing];
    this.#coach(words.aim);
    table.deal({ dealer: SLOTH, hand: [...THREE_KINGS, spare], supply });
    table.objection = (card) => {
      if (fourOfAKind(table.view.hand)) return words.callFirst;
      return rankOf(card) === "K" ? gettext("Keep your kings!") : null;
    };
    if (table.view.passing === "turns") await this.#awaitTurn();
    else table.startBots();
    await table.until((view) => seatAt(view, YOU).passes > 0);
    this.#coach(words.then);
    await table.until((view) => fourOfAKind(view.hand));
  }

  async #awaitTurn() {
    await wait(READING_MS);
    this.#table.startBots();
    await this.#table.until((view) => view.hand.includes("2D"));
    this.#coach(gettext("A two is no use to you. Tap it, and then press Pass."));
  }

  async #open() {
    const [table, words] = [this.#table, this.#words];
    this.#coach(words.four);
    await table.until((view) => view.called.includes(YOU));
    this.#coach(words.safe);
    await this.#botsFollow([SLOTH, DORMOUSE, KOALA], FOLLOWING_YOU_MS);
    table.catchSlowest();
    await this.#pause(words.lost, words.penalty);
  }

  async #watchBluff() {
    this.#coach(this.#words.bluff);
    this.#table.deal({ dealer: KOALA, ...HOPELESS });
    this.#table.startBots();
    await wait(BLUFF_MS);
    this.#table.catchFalseCall(KOALA);
    await this.#pause(this.#words.bluffed);
  }

  async #follow() {
    const [table, words] = [this.#table, this.#words];
    const { view } = table;
    this.#coach(words.watch);
    table.deal({ dealer: YOU, ...HOPELESS });
    table.startBots();
    await wait(WATCHING_MS);

    const [opener, ...others] = view.ring.filter((seat) => seat !== YOU);
    table.call(opener);
    const bots = this.#botsFollow(others, FOLLOWING_MS[view.signal].slice(-others.length));
    const quiet = view.signal === "quiet";
    const nudge = setTimeout(() => this.#coach(words.now, quiet), quiet ? NOTICING_MS : 0);
    await table.until(() => view.called.includes(YOU));
    clearTimeout(nudge);
    this.#coach(gettext("That’s it! Were you quick enough?"));
    await bots;
    table.catchSlowest();
    this.#coach(lastWords(view));
  }

  /**
   * @param {number[]} bots
   * @param {number[]} delays
   */
  #botsFollow(bots, delays) {
    const calls = bots.map(async (seat, index) => {
      await wait(delays[index]);
      this.#table.call(seat, delays[index]);
    });
    return Promise.all(calls);
  }

  /** @param {string[]} lines What to say of a result, which stays until Ready is pressed. */
  #pause(...lines) {
    this.#coach([...lines, gettext("Press Ready.")].filter(Boolean).join(" "));
    return this.#table.until((view) => seatAt(view, YOU).ready);
  }
}

/** @param {number} delay */
function wait(delay) {
  return new Promise((resolve) => setTimeout(resolve, delay));
}
