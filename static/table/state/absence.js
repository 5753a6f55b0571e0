/** Who the table is waiting for, and where a request for a seat stands. */

import { screenOf } from "./screens.js";
import { inPlay } from "./view.js";

/** @import { View } from "./view.js" */

/** A host who only reloads the page is back before anybody is told. */
const GRACE_MS = 2000;
const NEW_HOST_MS = 8000;

/**
 * The guests' seats that a watcher may ask for. A shared screen is asked for by its owner's seat.
 * @param {View} view
 */
export function claimableSeats({ seats, you, phase, quick }) {
  if (you !== null || quick || phase === "over") return [];
  const isEmpty = (/** @type {number} */ n) => seats[n]?.away || !seats[n]?.online;
  return [...seats.keys()].filter((n) => {
    const screen = screenOf(seats, n);
    return seats[n]?.guest && screen[0] === n && screen.every(isEmpty);
  });
}

/**
 * @param {View} view
 * @param {number} id The tag, at this table, of the player whose page this is.
 */
export function standingOf(view, id) {
  if (view.you !== null) return null;
  if (view.claims.some((claim) => claim.id === id)) {
    if (view.presenter === "online") return "asked the screen";
    if (typeof view.decider === "number") return "asked";
    return view.host_ms === undefined ? "nobody there" : "awaiting host";
  }
  return view.claim_news?.find((news) => news.id === id)?.outcome ?? null;
}

/** Follows the host from view to view, by the monotonic clock alone. */
export class HostWatch {
  /** @type {View | null} */
  #view = null;
  #missedSince = Infinity;
  #deadline = 0;
  #changedAt = -Infinity;

  /** @param {View} view */
  receive(view) {
    const [previous, now] = [this.#view, performance.now()];
    this.#view = view;
    this.#missedSince = view.host_ms === undefined ? Infinity : Math.min(this.#missedSince, now);
    this.#deadline = now + (view.host_ms ?? 0);
    // A waiting room names its host itself, and renumbers its seats.
    if (previous && inPlay(previous) && previous.host !== view.host) this.#changedAt = now;
  }

  /** Until somebody else takes over, if the table is being held up for that; else null. */
  get secondsLeft() {
    const [view, now] = [this.#view, performance.now()];
    if (!view || now - this.#missedSince < GRACE_MS) return null;
    const isHeldUp = (view.phase === "lobby" && !view.quick) || view.paused === "host";
    const isNeeded = isHeldUp || view.decider === null;
    return isNeeded ? Math.max(0, Math.ceil((this.#deadline - now) / 1000)) : null;
  }

  /** Whether to tell of a new host. One of a quick or a rated match can do nothing. */
  get isNew() {
    const view = this.#view;
    const matters = view !== null && inPlay(view) && !view.quick && !view.rated;
    return matters && view.host !== null && performance.now() - this.#changedAt < NEW_HOST_MS;
  }

  /** Whether the passing of time alone may change what it says. */
  get isRunning() {
    return this.#missedSince < Infinity || this.isNew;
  }
}
