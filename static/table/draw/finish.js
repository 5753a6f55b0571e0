/** The panel that follows a round: who was caught and why, what comes next, and at last the podium. */

import { drawMissedMatch } from "./corrections.js";
import { deckOf, hasFronts } from "../state/decks.js";
import { drawing, element, fill, find, mark, write } from "./dom.js";
import { faceOf } from "./faces.js";
import { gameOf } from "../state/games.js";
import { lanes } from "./lanes.js";
import { drawPodium } from "./podium.js";
import { scoreOf } from "./marks.js";
import { otherHolders } from "../state/reasons.js";
import { finalists, knockedOut } from "../state/standings.js";
import { farewell, margin, prospect, verdict } from "./verdict.js";
import { dealtIn, ownSeat, playsForPoints } from "../state/view.js";

/** @import { Result, View } from "../state/view.js" */

/** More lanes than this need the room of the hand as well as that of the ring. */
const MOST_LANES_OVER_RING = 4;

/**
 * @param {HTMLElement} panel
 * @param {View} view
 */
export function drawFinish(panel, view) {
  const { result, winners } = view;
  const over = view.phase === "over";
  panel.hidden = !over && !result;
  if (panel.hidden) return;

  // Not whole seats: somebody pressing Ready must not start the animations again.
  const looks = view.seats.map((seat) => [seat?.label, seat?.face]);
  const facts = [view.round, over, view.you, looks, hasFronts(view), deckOf(view) !== null];
  find(panel, ".finish-match").hidden = !over;
  find(panel, ".standings").hidden = !over || view.round === 0;
  // A round's result lies open. The end of the match folds it away, once.
  const more = find(panel, ".finish-more");
  if (!over || !panel.classList.contains("night")) more.toggleAttribute("open", !over);
  more.hidden = view.round === 0;
  mark(panel, { night: over });
  panel.style.setProperty("--catch", gameOf(view).catch);
  if (over) drawPodium(panel, view, facts);

  const finish = over && !winners ? null : result;
  find(panel, ".finish-round").hidden = !finish;
  if (finish) drawRound(panel, view, finish, [facts, result]);

  const seat = ownSeat(view);
  const ready = find(panel, ".ready-button");
  find(panel, ".finish-next").hidden = over;
  ready.hidden = !dealtIn(view);
  ready.setAttribute("aria-disabled", String(Boolean(seat?.ready)));
  write(ready, seat?.ready ? gettext("Waiting…") : gettext("Ready"));
  // A keyboard must be able to scroll the panel, also where it has no button.
  if (over || ready.hidden) panel.tabIndex = 0;
  else panel.removeAttribute("tabindex");
}

/**
 * @param {HTMLElement} panel
 * @param {View} view
 * @param {Result} result
 * @param {unknown} facts
 */
function drawRound(panel, view, result, facts) {
  const goesOn = view.phase !== "over";
  const goodnight = goesOn && knockedOut(view);
  const counted = goesOn && !goodnight && !playsForPoints(view);
  const next = goesOn ? prospect(view) : "";
  const pair = finalists(view);
  const wordy = next !== "" || Boolean(result.absence) || otherHolders(view, result).length > 0;
  mark(panel, { goodnight, tall: wordy || hasFronts(view) || view.ring.length > MOST_LANES_OVER_RING });

  const caught = view.seats[result.caught];
  const marks = counted && caught ? scoreOf(view, caught) : "";
  fill(find(panel, ".verdict"), facts, () => [verdict(view, result), marks]);
  fill(find(panel, ".culprit"), facts, () => (goodnight ? tuckedIn : inCostume)(view, result.caught));
  write(find(panel, ".farewell"), goodnight ? farewell(view, result) : "");
  write(find(panel, ".margin"), margin(view, result));
  mark(find(panel, ".lanes"), { scored: playsForPoints(view) });
  fill(find(panel, ".lanes"), facts, () => lanes(view, result));
  drawMissedMatch(find(panel, ".missed-match"), view);

  const line = find(panel, ".prospect");
  line.hidden = next === "";
  mark(line, { final: pair.length > 0 });
  fill(line, facts, () => {
    const [one = "", other = ""] = pair.map((number) => face(view, number, "awake"));
    return [one, element("span", "", next), other];
  });
}

/**
 * @param {View} view
 * @param {number} number
 */
function inCostume(view, number) {
  const { costume } = gameOf(view);
  return [face(view, number, "caught"), costume ? drawing(costume, "") : ""];
}

/**
 * Whoever is out is put to bed.
 * @param {View} view
 * @param {number} number
 */
function tuckedIn(view, number) {
  return [drawing("bed-pillow", ""), face(view, number, "asleep"), drawing("bed-quilt", "")];
}

/**
 * @param {View} view
 * @param {number} number
 * @param {import("./faces.js").Mood} mood
 */
function face(view, number, mood) {
  const seat = view.seats[number];
  return seat ? faceOf(seat, number, mood) : "";
}
