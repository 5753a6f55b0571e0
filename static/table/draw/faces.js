/** The face of a seat, from static/site/faces.svg. templates/site/face.html draws the same without a script. */

import { BOT_NAMES } from "../state/bot-names.js";

/** @typedef {"awake" | "asleep" | "caught" | "happy"} Mood */
/** @typedef {{face?: number, bot: string | null, name?: string}} Sitter */

const SVG = "http://www.w3.org/2000/svg";
const SPRITE = new URL("../../site/faces.svg", import.meta.url).pathname;

/**
 * The id of a seat's head. A seat that names none goes by its number.
 * @param {Sitter} seat
 * @param {number} number
 */
export function headOf({ face, bot, name = "" }, number) {
  if (!bot) return `person-${face || number + 1}`;
  const animal = name in BOT_NAMES ? name : Object.keys(BOT_NAMES)[number];
  return `bot-${animal.toLowerCase()}`;
}

/**
 * A picture 48 units square, with the nose at 24,33, for whatever is drawn over it.
 * @param {Sitter} seat
 * @param {number} number
 * @param {Mood} mood
 */
export function faceOf(seat, number, mood = "awake") {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "face");
  picture.setAttribute("viewBox", "0 0 48 48");
  picture.setAttribute("aria-hidden", "true");
  picture.dataset.mood = mood;
  const overHead = seat.bot ? [`level-${seat.bot}`, `bot-${mood}`] : [`person-${mood}`];
  for (const id of [headOf(seat, number), ...overHead]) {
    const layer = picture.appendChild(document.createElementNS(SVG, "use"));
    layer.setAttribute("href", `${SPRITE}#${id}`);
  }
  return picture;
}
