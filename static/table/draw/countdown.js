/** The seconds left on a turn or before the next deal, by the monotonic clock alone. */

import { showsClock } from "./controls.js";
import { find, mark, write } from "./dom.js";
import { announce } from "./signals.js";
import { HURRY_MS, LAST_MOMENT_MS } from "../state/player.js";
import { onTurn } from "../state/view.js";
import { sentence } from "./words.js";

/** @import { Stage } from "./stage.js" */
/** @import { View } from "../state/view.js" */

const URGENT_SECONDS = 5;

export class Countdown {
  #timer = 0;
  #shown = 0;
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {View} view */
  draw(view) {
    const { root, board, player, redraw } = this.#stage;
    const left = player.deadline === null ? null : Math.max(0, player.deadline - performance.now());
    const seconds = Math.ceil((left ?? 0) / 1000);
    clearTimeout(this.#timer);
    if (left) {
      const moments = [left % 1000 || 1000, left - HURRY_MS, left - LAST_MOMENT_MS];
      this.#timer = setTimeout(redraw, Math.min(...moments.filter((wait) => wait > 0)));
    }
    // The clock would choose for itself, and ignore the card that is raised.
    if (player.hurried && player.timeLeft <= LAST_MOMENT_MS) player.pass();

    if (view.turn !== null && showsClock(view)) {
      const clock = find(board.place(view.turn), ".place-clock");
      write(clock, left === null ? "" : String(seconds));
      mark(clock, { urgent: seconds <= URGENT_SECONDS });
    }
    const turnedUrgent = this.#shown > URGENT_SECONDS && seconds === URGENT_SECONDS;
    if (onTurn(view) && turnedUrgent) {
      announce(root, sentence(gettext("%(seconds)s s left to pass."), { seconds }));
    }
    this.#shown = seconds;

    const dealing = view.phase === "result" && left !== null;
    const words = dealing ? sentence(gettext("Next round in %(seconds)s s"), { seconds }) : "";
    write(find(root, ".next-deal"), words);
  }
}
