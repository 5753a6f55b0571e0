/** For whoever a round has passed by: room for a late press, and word of a catch while offline. */

import { find, write } from "./dom.js";

/** @import { Stage } from "./stage.js" */

const NOTICE_MS = 8000;

export class Aftermath {
  #stage;
  #shieldTimer = 0;
  #noticeTimer = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  draw() {
    this.#drawShield();
    this.#tellOfMissedCatches();
  }

  /** The result may put Ready or Rematch where the call button was, so its place is kept. */
  #drawShield() {
    const { root, player, redraw } = this.#stage;
    const [shield, left] = [find(root, ".late-call"), player.late.timeLeft];
    clearTimeout(this.#shieldTimer);
    shield.hidden = !left;
    if (!left) return;
    this.#shieldTimer = setTimeout(redraw, left);
    const box = find(root, ".sleep-button").getBoundingClientRect();
    for (const side of /** @type {const} */ (["left", "top", "width", "height"])) {
      shield.style[side] = `${box[side]}px`;
    }
  }

  #tellOfMissedCatches() {
    const { root, player } = this.#stage;
    const count = player.missed;
    if (!count) return;
    player.missed = 0;
    const notice = find(root, ".missed");
    const words = ngettext(
      "You were caught while you were offline.",
      "You were caught %(count)s times while you were offline.",
      count,
    );
    write(notice, interpolate(words, { count }, true));
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => write(notice, ""), NOTICE_MS);
  }
}
