/** The whole playing area of templates/games/table_stage.html, drawn at most once a frame. */

import { keepScreenOn } from "./awake.js";
import { Board } from "./board.js";
import { drawControls } from "./controls.js";
import { Countdown } from "./countdown.js";
import { find, mark, oncePerFrame, write } from "./dom.js";
import { drawFinish } from "./finish.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "../input/keys.js";
import { wobble } from "./motion.js";
import { listenToPreferences } from "../state/preferences.js";
import { announce, signal } from "./signals.js";
import { wakeSoundOnTouch } from "./sound.js";
import { listenToTouch } from "../input/touch.js";
import { inPlay } from "../state/view.js";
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
  #countdown = new Countdown(this);

  /**
   * @param {HTMLElement} root
   * @param {Player} player
   */
  constructor(root, player) {
    this.root = root;
    this.player = player;
    this.board = new Board(find(root, "[data-board]"));
    this.hand = new Hand(root, this.board);
    player.onChange = this.redraw;
    listenToTouch(this);
    listenToKeys(this);
    listenToPreferences(root);
    wakeSoundOnTouch();
  }

  /** Whether the person here holds cards. */
  get playing() {
    const { view } = this.player;
    return view !== null && view.you !== null && inPlay(view);
  }

  /** @param {View} view */
  receive(view) {
    signal(this.root, this.player.view, view);
    keepScreenOn(view.phase !== "over");
    this.player.receive(view);
  }

  /** @param {number} pressedAt */
  call(pressedAt) {
    const { player } = this;
    player.call(pressedAt);
    if (player.mayCall) wobble(find(this.root, ".sleep-button svg"));
  }

  #draw() {
    const { root, player } = this;
    if (!player.view) return;
    const previous = this.#drawn;
    const view = (this.#drawn = withOwnCall(player.view, player.calling !== null));
    const panel = find(root, ".finish");
    const focusWasOnPanel = panel.contains(document.activeElement);

    root.dataset.phase = view.phase;
    mark(root, {
      night: view.phase === "race",
      watching: view.you === null,
      offline: !player.online,
    });
    const round = sentence(gettext("Round %(round)s"), { round: view.round });
    write(find(root, ".round"), view.round ? round : "Sleep");
    this.board.draw(view);
    this.hand.draw(previous, view, player);
    drawControls(root, view, player);
    drawFinish(panel, view);
    this.#countdown.draw(view);
    this.onDraw(previous, view);

    if (view.phase === "over" && previous?.phase !== "over") find(panel, ".outcome").focus();
    else if (focusWasOnPanel && panel.hidden) this.hand.focus(this.hand.order[0]);
    if (player.hint && player.hint.text !== this.#announcedHint?.text) {
      announce(root, player.hint.text);
    }
    this.#announcedHint = player.hint;
    // Last of all, so that the time spent drawing is not charged to the player.
    if (view.phase === "race") player.raceShownAt ??= performance.now();
  }
}

/**
 * You fall asleep as you press, not a round trip later.
 * @param {View} view
 * @param {boolean} calling
 * @returns {View}
 */
function withOwnCall(view, calling) {
  if (!calling) return view;
  const seats = view.seats.map((seat, number) =>
    seat && number === view.you ? { ...seat, asleep: true } : seat,
  );
  return { ...view, seats };
}
