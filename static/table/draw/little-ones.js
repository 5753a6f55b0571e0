/** What a table for little ones adds to the stage: a pointing hand, a voice, and results as pictures. */

import { cardFace } from "./cards.js";
import { drawing, element, fill, find, mark, write } from "./dom.js";
import { faceOf } from "./faces.js";
import { gameOf } from "../state/games.js";
import { adviceFor, cheerFor, fourShown, isForLittleOnes } from "../state/little-ones.js";
import { passesMade } from "../state/passing.js";
import { Voice } from "./voice.js";
import { fittingName } from "./words.js";

/** @import { Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

/** @type {Voice | undefined} */
let voice;

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Player} player
 */
export function drawLittleOnes(root, view, player) {
  if (!isForLittleOnes(view)) return;
  const isShowingHow = view.round === 1;
  const advice = adviceFor(view, player);
  const hasEnded = view.result !== null || view.winners !== null;
  mark(root, { "little-ones": true, "showing-how": isShowingHow });

  pointAtNextPress(root, view, player);
  const facts = [view.deal, view.phase, hasEnded];
  fill(find(root, ".cheer"), facts, () => (hasEnded ? cheer(view) : []));

  const aim = advice?.card && passesMade(view) === 0 ? `${gettext("Find four the same.")} ` : "";
  const guidance = isShowingHow && advice ? aim + advice.words : "";
  if (view.you !== null) (voice ??= new Voice()).say(hasEnded ? cheerFor(view) : guidance);
}

/**
 * @param {HTMLElement} side
 * @param {View} view
 * @param {Player} player
 */
export function pointAtNextPress(side, view, player) {
  const advice = adviceFor(view, player);
  mark(find(side, ".sleep-button"), { pointed: advice?.card === null });
  if (advice?.card === null && player.online) write(find(side, ".prompt"), gettext("Press the big button!"));
  for (const button of find(side, ".hand").children) {
    mark(button, { pointed: button.getAttribute("data-card") === advice?.card });
  }
}

/**
 * Everybody side by side, in the order of their seats.
 * @param {View} view
 */
function cheer(view) {
  const isOver = view.phase === "over";
  const four = isOver ? [] : fourShown(view).map((card) => cardFace(view, card));
  const heading = element("h2", "", cheerFor(view));
  heading.tabIndex = -1;
  const everybody = view.seats.map((_, number) => figure(view, number));
  return [heading, isOver ? drawing("trophy", "") : element("div", "cheer-four", ...four), element("ul", "", ...everybody)];
}

/**
 * After a round, whoever had four has a star, and whoever was caught dresses up.
 * @param {View} view
 * @param {number} number
 */
function figure(view, number) {
  const seat = view.seats[number];
  if (!seat) return "";
  const { costume } = gameOf(view);
  const round = view.phase === "over" ? null : view.result;
  const worn = costume && round?.caught === number ? drawing(costume, "") : "";
  const picture = element("span", "cheer-face", faceOf(seat, number, "happy"), worn);
  mark(picture, { starred: round ? Boolean(round.holders?.includes(number)) : true });
  return element("li", "", picture, fittingName(view, number));
}
