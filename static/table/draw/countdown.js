/** The seconds left on a turn or before the next deal, by the monotonic clock alone. */

import { find, mark, write } from "./dom.js";
import { announce } from "./signals.js";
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
    if (left) this.#timer = setTimeout(redraw, left % 1000 || 1000);

    if (view.turn !== null) {
      const clock = find(board.place(view.turn), ".place-clock");
      write(clock, left === null ? "" : String(seconds));
      mark(clock, { urgent: seconds <= URGENT_SECONDS });
    }
    if (onTurn(view) && this.#shown > URGENT_SECONDS && seconds === URGENT_SECONDS) {
      announce(root, sentence(gettext("%(seconds)s s left to pass."), { seconds }));
    }
    this.#shown = seconds;

    const dealing = view.phase === "result" && left !== null;
    const words = dealing ? sentence(gettext("Next round in %(seconds)s s"), { seconds }) : "";
    write(find(root, ".next-deal"), words);
  }
}
