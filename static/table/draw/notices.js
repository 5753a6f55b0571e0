/** What a live table has to tell: a pause, a fresh deal, an away seat, a request, a rematch. */

import { element, fill, find, write } from "./dom.js";
import { inPlay, ownSeat, shownPhase } from "../state/view.js";
import { isolated, seatName, sentence } from "./words.js";

/** @import { Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

/** The reason for a fresh deal stays up for this many laps of the table. */
const REDEALT_LAPS = 4;
const REDEALT = {
  restart: gettext("The server restarted, so this round was dealt again."),
  outage: gettext("The server stalled in the race, so this round was dealt again."),
  dead_heat: gettext("A dead heat! Everybody had four of a kind, so here are new cards."),
};

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Player} player
 */
export function drawNotices(root, view, player) {
  const hosting = view.you !== null && view.you === view.host;
  const claims = hosting ? view.claims : [];
  const away = inPlay(view) && ownSeat(view)?.away && !ownSeat(view)?.out;
  const fresh = shownPhase(view) === "passing" && view.passes < REDEALT_LAPS * view.seats.length;
  const redealt = fresh ? view.redealt : null;

  fill(find(root, ".table-news"), [view.paused, redealt, away, claims, hosting], () => {
    const notices = claims.slice(0, 1).map((claim) => claimNotice(view, claim, player));
    if (away) {
      const back = button(gettext("I’m back"), () => player.comeBack());
      notices.push(notice(gettext("You are away, so a bot plays for you."), back));
    }
    if (view.paused === "host") {
      const resume = button(gettext("Resume"), () => player.request({ type: "resume" }));
      notices.push(notice(gettext("The host has paused the match."), ...(hosting ? [resume] : [])));
    } else if (view.paused && !away) {
      notices.push(notice(gettext("Everybody is away, so the match is paused.")));
    }
    if (redealt) notices.push(notice(REDEALT[redealt]));
    return notices;
  });
}

/**
 * A watcher may ask for the seat of a guest who is away.
 * @param {HTMLElement} form
 * @param {View} view
 */
export function drawSeatRequest(form, view) {
  const seats = [...view.seats.keys()].filter((n) => view.seats[n]?.away && view.seats[n].guest);
  const asked = view.claims.some(({ id }) => String(id) === form.dataset.player);
  form.hidden = view.you !== null || !inPlay(view) || seats.length === 0;
  write(find(form, "[role=status]"), asked ? gettext("The host has been asked.") : "");
  find(form, ".seat-choices").hidden = asked;
  fill(
    find(form, ".seat-choices"),
    seats.map((seat) => [seat, view.seats[seat]?.label]),
    () =>
      seats.map((seat) => {
        const words = sentence(gettext("Ask for the seat of %(name)s"), {
          name: seatName(view, seat),
        });
        return Object.assign(element("button", "button small", words), {
          name: "seat",
          value: seat,
        });
      }),
  );
}

/**
 * @param {View} view
 * @param {View["claims"][number]} claim
 * @param {Player} player
 */
function claimNotice(view, { id, seat, name }, player) {
  const answer = (/** @type {boolean} */ granted) => () =>
    player.request({ type: "answer_claim", claim: id, granted });
  const names = { name: isolated(name), owner: seatName(view, seat) };
  return notice(
    sentence(gettext("%(name)s asks for the seat of %(owner)s."), names),
    button(gettext("Allow"), answer(true)),
    button(gettext("Refuse"), answer(false)),
  );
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
