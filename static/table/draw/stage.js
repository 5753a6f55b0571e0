/** The whole playing area of templates/games/table_stage.html, drawn at most once a frame. */

import { Aftermath } from "./aftermath.js";
import { keepScreenOn } from "./awake.js";
import { Board } from "./board.js";
import { drawControls } from "./controls.js";
import { drawForfeit } from "./corrections.js";
import { Countdown } from "./countdown.js";
import { prepareDeck } from "./deck.js";
import { awaitsDeck } from "../state/decks.js";
import { afterPaint, find, mark, oncePerFrame, write } from "./dom.js";
import { drawFinish } from "./finish.js";
import { keepFocus } from "./focus.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "../input/keys.js";
import { drawLittleOnes } from "./little-ones.js";
import { MatchClock } from "./match-clock.js";
import { wobble } from "./motion.js";
import { listenToPreferences } from "../state/preferences.js";
import { announce, announceCard, announceHand, signal } from "./signals.js";
import { wakeSoundOnTouch } from "./sound.js";
import { listenToTouch } from "../input/touch.js";
import { gameOf } from "../state/games.js";
import { finalists } from "../state/standings.js";
import { dealtIn, inPlay, ownSeat, playsForPoints, shownPhase } from "../state/view.js";
import { sentence } from "./words.js";

/** @import { Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

export class Stage {
  /** @type {(previous: View | null, view: View) => void} A page's own additions to each draw. */
  onDraw = () => {};
  redraw = oncePerFrame(() => this.#draw());

  /** @type {View | null} */
  #drawn = null;
  /** @type {Player["hint"]} */
  #announcedHint = null;
  #showDeck = oncePerFrame(() => {
    if (this.player.view) announceHand(this.root, this.player.view);
    this.redraw();
  });
  #countdown = new Countdown(this);
  #aftermath = new Aftermath(this);

  /**
   * @param {HTMLElement} root
   * @param {Player} player
   */
  constructor(root, player) {
    this.root = root;
    this.player = player;
    this.board = new Board(find(root, "[data-board]"));
    this.matchClock = new MatchClock(find(root, ".match-clock"), this.redraw);
    this.hand = new Hand(root, this.board);
    player.onChange = this.redraw;
    listenToTouch(this);
    listenToKeys(this);
    listenToPreferences(root, this.redraw);
    wakeSoundOnTouch();
  }

  /** Whether the person here holds cards. */
  get playing() {
    const { view } = this.player;
    return view !== null && dealtIn(view) && inPlay(view);
  }

  /** @param {View} view */
  receive(view) {
    if (awaitsDeck(view)) prepareDeck(view).then(this.#showDeck);
    signal(this.root, this.player.view, view);
    keepScreenOn(view.phase !== "over");
    this.matchClock.receive(view);
    this.player.receive(view);
  }

  /** @param {number} pressedAt */
  call(pressedAt) {
    const { player } = this;
    player.call(pressedAt, this.hand.held !== null);
    if (player.mayCall) wobble(find(this.root, ".sleep-button svg"));
  }

  #draw() {
    const { root, player } = this;
    if (!player.view) return;
    const previous = this.#drawn;
    const view = (this.#drawn = withOwnMoves(player.view, player));
    const focused = document.activeElement;

    Object.assign(root.dataset, { phase: view.phase, game: view.game });
    mark(root, {
      night: shownPhase(view) === "race",
      watching: view.you === null,
      "knocked-out": Boolean(ownSeat(view)?.out) && !dealtIn(view),
      offline: !player.online,
    });
    this.board.draw(view);
    write(find(root, ".round"), this.matchClock.isUp ? gettext("Last round") : titleOf(view));
    this.matchClock.draw();
    drawControls(root, view, player);
    const [arrival] = this.hand.draw(previous, view, player);
    drawForfeit(find(root, ".forfeit"), view);
    drawFinish(find(root, ".finish"), view);
    drawLittleOnes(root, view, player);
    this.#countdown.draw(view);
    this.#aftermath.draw();
    this.onDraw(previous, view);
    keepFocus(this, focused, previous, view);

    if (arrival && view.passing !== "turns" && !ownSeat(view)?.away) announceCard(root, view, arrival);
    if (player.hint && player.hint.text !== this.#announcedHint?.text) {
      announce(root, player.hint.text);
    }
    this.#announcedHint = player.hint;
    if (view.phase === "race") player.noteRaceDrawn(afterPaint);
  }
}

/** @param {View} view */
function titleOf(view) {
  const { round, limit } = view;
  if (!round) return gameOf(view).name;
  if (inPlay(view) && finalists(view).length === view.ring.length) return gettext("The final");
  return playsForPoints(view) && limit !== null && round <= limit
    ? sentence(gettext("Round %(round)s/%(limit)s"), { round, limit })
    : sentence(gettext("Round %(round)s"), { round });
}

/**
 * Your sign shows and your pile shrinks as you press, not a round trip later.
 * @param {View} view
 * @param {Player} player
 * @returns {View}
 */
function withOwnMoves(view, { hasCalled, hand }) {
  const drawn = hand.filter((card) => !view.hand.includes(card)).length;
  const seats = view.seats.map((seat, number) =>
    seat && number === view.you
      ? { ...seat, asleep: hasCalled, pile: Math.max(0, seat.pile - drawn) }
      : seat,
  );
  return { ...view, seats };
}
