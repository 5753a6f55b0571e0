/** What a live table has to tell: a pause, a fresh deal, an away seat, a request, its host. */

import { element, fill, write } from "./dom.js";
import { HostWatch } from "../state/absence.js";
import { inPlay, isHost, isRemoved, isRenamed, ownSeat, shownPhase } from "../state/view.js";
import { isolated, seatName, sentence } from "./words.js";

/** @import { Message, Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

/** The reason for a fresh deal stays up for this many laps of the table. */
const REDEALT_LAPS = 4;
const REDEALT = {
  restart: gettext("The server restarted, so this round was dealt again."),
  outage: gettext("The server stalled in the race, so this round was dealt again."),
  dead_heat: gettext("A dead heat! Everybody had four of a kind, so here are new cards."),
  offline: gettext("The connection was lost, so this round was dealt again."),
};
const TICK_MS = 250;

/** In a waiting room as in a match. */
export class Notices {
  #host = new HostWatch();
  #seconds = element("span", "");
  #timer = 0;
  /** @type {View | null} */
  #previous = null;
  #renamed = false;
  #removed = false;
  #player;
  #request;

  /**
   * @param {Player} player
   * @param {(message: Message) => void} request
   */
  constructor(player, request) {
    this.#player = player;
    this.#request = request;
    this.#seconds.setAttribute("role", "timer"); // So it is read once, and not every second.
  }

  /** @param {View} view */
  receive(view) {
    this.#host.receive(view);
    // A waiting room says so itself.
    this.#renamed ||= inPlay(view) && isRenamed(this.#previous, view);
    this.#removed ||= isRemoved(this.#previous, view);
    this.#previous = view;
  }

  /**
   * @param {HTMLElement} place
   * @param {View} view
   */
  draw(place, view) {
    const { secondsLeft, isNew, isRunning } = this.#host;
    const hosting = isHost(view);
    const deciding = hosting || (view.you !== null && view.you === view.decider);
    const claims = deciding ? view.claims.slice(0, 1) : [];
    const away = inPlay(view) && ownSeat(view)?.away && !ownSeat(view)?.out;
    const fresh = shownPhase(view) === "passing" && view.passes < REDEALT_LAPS * view.seats.length;
    const redealt = fresh ? view.redealt : null;
    const waiting = secondsLeft !== null && !hosting;
    const name = view.host !== null && (waiting || isNew) ? seatName(view, view.host) : "";
    const host = name && name.textContent;
    const newName = this.#renamed && ownSeat(view)?.name;

    clearTimeout(this.#timer);
    if (isRunning) this.#timer = setTimeout(() => this.draw(place, view), TICK_MS);
    write(this.#seconds, String(secondsLeft ?? ""));
    const removed = this.#removed;
    fill(place, [view.paused, redealt, away, claims, hosting, waiting, host, newName, removed], () => {
      const notices = claims.map((claim) => claimNotice(view, claim, this.#request));
      if (removed) notices.push(notice(gettext("You have been removed from this table.")));
      if (newName) {
        const words = sentence(gettext("Your name has been changed to %(name)s."), { name: isolated(newName) });
        const close = button(gettext("Close"), () => {
          this.#renamed = false;
          this.draw(place, this.#previous ?? view);
        });
        notices.push(notice(words, close));
      }
      if (away) {
        const back = button(gettext("I’m back"), () => this.#player.comeBack());
        notices.push(notice(gettext("You are away, so a bot plays for you."), back));
      }
      if (waiting) {
        const words = name
          ? gettext("The host, %(name)s, is offline. A new host in %(seconds)s s.")
          : gettext("The host is offline. A new host in %(seconds)s s.");
        notices.push(notice(sentence(words, { name, seconds: this.#seconds })));
      } else if (isNew) {
        const other = sentence(gettext("%(name)s is the host now."), { name });
        notices.push(notice(hosting ? gettext("You are the host now.") : other));
      }
      if (view.paused === "host") {
        const resume = button(gettext("Resume"), () => this.#request({ type: "resume" }));
        const words = gettext("The host has paused the match.");
        notices.push(notice(words, ...(hosting ? [resume] : [])));
      } else if (view.paused && !away) {
        notices.push(notice(gettext("Everybody is away, so the match is paused.")));
      }
      if (redealt) notices.push(notice(REDEALT[redealt]));
      return notices;
    });
  }
}

/**
 * @param {View} view
 * @param {View["claims"][number]} claim
 * @param {(message: Message) => void} request
 */
function claimNotice(view, { id, seat, name }, request) {
  const answer = (/** @type {boolean} */ granted) => () =>
    request({ type: "answer_claim", claim: id, granted });
  const names = { name: isolated(name), owner: seatName(view, seat) };
  const made = notice(
    sentence(gettext("%(name)s asks for the seat of %(owner)s."), names),
    button(gettext("Allow"), answer(true)),
    button(gettext("Refuse"), answer(false)),
  );
  made.classList.add("claim");
  return made;
}

/**
 * @param {Node | string} words
 * @param {HTMLElement[]} buttons
 */
function notice(words, ...buttons) {
  return element("div", "table-notice", element("p", "", words), element("div", "", ...buttons));
}

/**
 * @param {string} label
 * @param {() => void} act
 */
function button(label, act) {
  const made = element("button", "button small", label);
  made.addEventListener("click", act);
  return made;
}
