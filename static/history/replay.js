/** Steps through a finished round. The server made the views, and the table's board draws them. */

import { Board } from "../table/draw/board.js";
import { prepareDeck } from "../table/draw/deck.js";
import { find } from "../table/draw/dom.js";
import { hasFronts } from "../table/state/decks.js";
import { drawHands } from "./replay-hands.js";

/** @import { View } from "../table/state/view.js" */

/** A step is one pass, or a whole beat where cards move together. */
const PASS_MS = { turns: 600, together: 1200, flow: 300 };
const CALL_MS = 1000;

/** @type {{ view: View, hands: string[][] }[]} */
const frames = JSON.parse(find(document, "#frames").textContent ?? "");
const last = frames.length - 1;
const race = frames.findIndex(({ view }) => view.phase === "race");
// A false call has no race: it comes just before the result.
const firstCall = race < 0 ? last - 1 : race;
const board = new Board(find(document, "[data-board]"));
const slider = /** @type {HTMLInputElement} */ (find(document, "[data-slider]"));
const handList = find(document, ".replay-hands");
const caption = find(document, "[data-caption]");
const moves = find(document, "[data-moves]").children;
const playButton = find(document, "[data-play]");

let position = 0;
let timer = 0;

/** @param {number} wanted */
function show(wanted) {
  position = Math.min(Math.max(wanted, 0), last);
  const move = moves[position];
  const { view, hands } = frames[position];
  handList.hidden = !hasFronts(view);
  if (hasFronts(view)) drawHands(handList, view, hands);
  board.show(view, hasFronts(view) ? hands.map(() => []) : hands);
  caption.replaceChildren(...move.cloneNode(true).childNodes);
  slider.valueAsNumber = position;
  slider.setAttribute("aria-valuetext", move.textContent ?? "");
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(timer);
  const delay = position < firstCall ? PASS_MS[frames[position].view.passing] : CALL_MS;
  timer = playing ? window.setTimeout(advance, delay) : 0;
  find(playButton, ":first-child").hidden = playing;
  find(playButton, ":last-child").hidden = !playing;
  // A screen reader could not keep up with the passes.
  caption.setAttribute("aria-live", playing ? "off" : "polite");
}

function advance() {
  show(position + 1);
  setPlaying(position < last);
}

/** @param {number} wanted */
function stopAt(wanted) {
  setPlaying(false);
  show(wanted);
}

playButton.addEventListener("click", () => {
  if (position === last) show(0);
  setPlaying(!timer);
});
slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
find(document, "[data-step='-1']").addEventListener("click", () => stopAt(position - 1));
find(document, "[data-step='1']").addEventListener("click", () => stopAt(position + 1));
find(document, "[data-to-race]").addEventListener("click", () => stopAt(firstCall));

show(0);
if (hasFronts(frames[0].view)) prepareDeck(frames[0].view).then(() => show(position));
