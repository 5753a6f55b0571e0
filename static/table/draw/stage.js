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
import { sharesScreen } from "../state/screens.js";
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
    if (this.player.view) announceHand(this.root, forAllHere(this.player.view));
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

  /** Whether several people play here. Each then has an edge, and the stage is for them all. */
  get isShared() {
    return sharesScreen(this.player.view);
  }

  /** Whether the one person here holds cards. */
  get playing() {
    const { view } = this.player;
    return view !== null && !this.isShared && dealtIn(view) && inPlay(view);
  }

  /** @param {View} view */
  receive(view) {
    if (awaitsDeck(view)) prepareDeck(view).then(this.#showDeck);
    signal(this.root, this.player.view && forAllHere(this.player.view), forAllHere(view));
    keepScreenOn(view.phase !== "over");
    this.matchClock.receive(view);
    this.player.receive(view);
  }

  /** @param {number} pressedAt */
  call(pressedAt) {
    const { player, isShared } = this;
    if (isShared) return;
    player.call(pressedAt, this.hand.held !== null);
    if (player.mayCall) wobble(find(this.root, ".sleep-button svg"));
  }

  #draw() {
    const { root, player } = this;
    if (!player.view) return;
    const previous = this.#drawn;
    const view = (this.#drawn = this.isShared ? player.view : withOwnMoves(player.view, player));
    const [shown, focused] = [forAllHere(view), document.activeElement];

    Object.assign(root.dataset, { phase: view.phase, game: view.game });
    mark(root, {
      night: shownPhase(view) === "race",
      shared: this.isShared,
      watching: view.you === null,
      "knocked-out": Boolean(ownSeat(shown)?.out) && !dealtIn(view),
      offline: !player.online,
    });
    this.board.nearest = view.you;
    this.board.draw(shown);
    write(find(root, ".round"), this.matchClock.isUp ? gettext("Last round") : titleOf(view));
    this.matchClock.draw();
    if (this.isShared) mark(root, { "your-turn": false, "one-tap": false });
    else this.#drawOwnSide(previous, view);
    drawForfeit(find(root, ".forfeit"), shown);
    drawFinish(find(root, ".finish"), shown);
    drawLittleOnes(root, shown, player);
    this.#countdown.draw(view);
    this.#aftermath.draw();
    this.onDraw(previous, view);
    keepFocus(this, focused, previous, view);
    if (view.phase === "race") player.noteRaceDrawn(afterPaint);
  }

  /**
   * @param {View | null} previous
   * @param {View} view
   */
  #drawOwnSide(previous, view) {
    const { root, player } = this;
    drawControls(root, view, player);
    const [arrival] = this.hand.draw(previous, view, player);
    if (arrival && view.passing !== "turns" && !ownSeat(view)?.away) announceCard(root, view, arrival);
    if (player.hint && player.hint.text !== this.#announcedHint?.text) {
      announce(root, player.hint.text);
    }
    this.#announcedHint = player.hint;
  }
}

/**
 * On a shared screen nobody is "you".
 * @param {View} view
 * @returns {View}
 */
const forAllHere = (view) =>
  sharesScreen(view) ? { ...view, you: null, hand: [], forfeit: undefined, missed: undefined } : view;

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
