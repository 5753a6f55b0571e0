/** Every page's WebSocket. It notices when it has gone quiet, and keeps coming back. */

import { withChanges } from "./changes.js";

/** @import { Changes } from "./changes.js" */
/** @import { Message, Refusal } from "./player.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {"connected" | "reconnecting" | "blocked" | "crowded" | "gone" | "banned"} State
 *
 * @typedef {object} Listener
 * @property {(view: any) => void} view
 * @property {(refusal: Refusal) => void} [refused]
 * @property {(state: State, reason: string) => void} state
 * @property {(milliseconds: number) => void} [roundTrip]
 */

const DEFAULTS = {
  /** The type of the messages that go to `listener.view`. */
  news: "view",
  // Together they show a dead line within five seconds.
  pingEveryMs: 1500,
  pongWithinMs: 3000,
  /** Quick while a server may be restarting, then easier on a long outage. */
  retryMs: [100, 250, 500, ...Array(30).fill(1000), 2000, 3000],
};

const OPEN_WITHIN_MS = 5000;
/** The server is there and has a queue. To start again would be to go to the back of it. */
const FIRST_VIEW_WITHIN_MS = 15_000;

/** The page came through, so a socket that never has is being stopped on its way. */
const BLOCKED_AFTER_MS = 5000;
/** After tries that got no answer in time: the server may have more than it can do. */
const UNANSWERED_RETRY_MS = [1000, 2000, 4000];
const TURNED_AWAY_RETRY_MS = 10_000;

const COME_BACK = 4503;
/** @type {Record<number, State | undefined>} */
const CLOSE_CODES = { 4403: "banned", 4404: "gone", 4429: "crowded" };

/** @param {State} state */
export const isFinal = (state) => state === "gone" || state === "banned";

/**
 * @param {number[]} waits
 * @param {number} tries
 */
const step = (waits, tries) => waits[Math.min(tries, waits.length - 1)];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {State} */
  #state = "reconnecting";
  #failures = 0;
  #unanswered = 0;
  /** The server that a proxy picks for this table has turned a try away. */
  #goesElsewhere = false;
  /** Never, once a socket has opened. */
  #blockedAt = performance.now() + BLOCKED_AFTER_MS;
  /** What the server said before it turned this socket away. */
  #reason = "";
  /** There is only ever one thing to wait for: a view, a pong, the next ping or the next try. */
  #timer = 0;
  /** @type {number | null} */
  #pingedAt = null;
  /** @type {View | null} The last, which the next message may change. */
  #view = null;
  #url;
  #listener;
  #options;

  /**
   * @param {string} path
   * @param {Listener} listener
   * @param {Partial<typeof DEFAULTS>} [options]
   */
  constructor(path, listener, options) {
    this.#options = { ...DEFAULTS, ...options };
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    this.#open();
    addEventListener("online", () => this.#checkNow());
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkNow());
  }

  /** @param {Message} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  restart() {
    this.#drop();
  }

  close() {
    this.#drop("gone");
  }

  #open() {
    const hint = this.#goesElsewhere ? `${this.#url.includes("?") ? "&" : "?"}elsewhere` : "";
    const socket = (this.#socket = new WebSocket(this.#url + hint));
    const giveUp = () => this.#drop("reconnecting", step(UNANSWERED_RETRY_MS, this.#unanswered++));
    socket.onopen = () => {
      this.#blockedAt = Infinity;
      this.#after(FIRST_VIEW_WITHIN_MS, giveUp);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#goesElsewhere ||= code === COME_BACK && this.#state !== "connected";
      this.#drop(CLOSE_CODES[code]);
    };
    this.#after(OPEN_WITHIN_MS, giveUp);
  }

  /** @param {{type: string} & View & Changes & Refusal} message */
  #receive(message) {
    if (message.type === this.#options.news) {
      if (this.#state !== "connected") {
        this.#failures = this.#unanswered = 0;
        this.#goesElsewhere = false;
        this.#enter("connected");
        this.#ping();
      }
      this.#listener.view((this.#view = message));
    } else if (message.type === "changes" && this.#view) {
      this.#listener.view((this.#view = withChanges(this.#view, message)));
    } else if (message.type === "refused") {
      if (this.#state === "connected") this.#listener.refused?.(message);
      else this.#reason = message.message;
    }
    const pingedAt = this.#pingedAt;
    // It may be the ping that was refused, and the line is plainly alive.
    const isRefused = message.type === "refused" && message.code === "rate_limited";
    if (pingedAt === null || !(isRefused || message.type === "pong")) return;
    this.#after(this.#options.pingEveryMs, () => this.#ping());
    if (isRefused) return;
    this.#pingedAt = null;
    this.#listener.roundTrip?.(Math.round(performance.now() - pingedAt));
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.send({ type: "ping", steady: true });
    this.#after(this.#options.pongWithinMs, () => this.#drop());
  }

  /**
   * Give the socket up without waiting for its close, which a dead line never delivers.
   * @param {State} state
   * @param {number} backOff
   */
  #drop(state = "reconnecting", backOff = step(this.#options.retryMs, this.#failures++)) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#pingedAt = null;
    const isBlocked = state === "reconnecting" && performance.now() >= this.#blockedAt;
    this.#enter(isBlocked ? "blocked" : state);
    clearTimeout(this.#timer);
    if (isFinal(state)) return;
    const wait = state === "reconnecting" ? backOff : TURNED_AWAY_RETRY_MS;
    this.#after(wait * (0.5 + Math.random()), () => this.#open());
  }

  /** The phone was unlocked or found a network: do not sit out a wait. */
  #checkNow() {
    if (this.#state === "connected") this.#ping();
    else if (!this.#socket && !isFinal(this.#state)) this.#open();
  }

  /** @param {State} state */
  #enter(state) {
    this.#state = state;
    this.#listener.state(state, this.#reason);
  }

  /**
   * @param {number} delay
   * @param {() => void} act
   */
  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }
}
