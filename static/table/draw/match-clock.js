/** The time left in a match that is played for a time, as in a tournament's timed heat. */

import { write } from "./dom.js";
import { minutesAndSeconds } from "../../site/minutes.js";

/** @import { View } from "../state/view.js" */

export class MatchClock {
  /** @type {number | null} */
  #endsAt = null;
  #timer = 0;
  #face;
  #onTimeUp;

  /**
   * @param {HTMLElement} face
   * @param {() => void} onTimeUp
   */
  constructor(face, onTimeUp) {
    this.#face = face;
    this.#onTimeUp = onTimeUp;
  }

  get isUp() {
    return this.#endsAt !== null && this.#endsAt <= performance.now();
  }

  /** @param {View} view */
  receive({ match_ms, phase }) {
    const runs = match_ms !== undefined && phase !== "over";
    this.#endsAt = runs ? performance.now() + match_ms : null;
  }

  /** It ticks by itself, so that the table is not drawn again each second. */
  draw() {
    const left = this.#endsAt === null ? 0 : this.#endsAt - performance.now();
    clearTimeout(this.#timer);
    this.#face.toggleAttribute("hidden", left <= 0);
    if (left <= 0) return;
    write(this.#face, minutesAndSeconds(left));
    const tick = () => (this.isUp ? this.#onTimeUp() : this.draw());
    this.#timer = setTimeout(tick, Math.ceil(left % 1000) || 1000);
  }
}
