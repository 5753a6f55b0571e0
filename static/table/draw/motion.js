/** Things seen to travel. The page is always in its final state first: these are only ghosts. */

import { element } from "./dom.js";

/** @import { View } from "../state/view.js" */

/** @typedef {{way: View["passing"], delay?: number}} Pace */

/** A beat is there to be seen, and a card from the pile to be read at once. */
const FLIGHT_MS = { turns: 260, together: 340, flow: 170 };
/** A beat at eight seats, with the stock's card and the discard. */
const MOST_IN_THE_AIR = 9;
const EASING = "cubic-bezier(0.3, 0.6, 0.3, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The transform that lays a box over another.
 * @param {DOMRect} box
 * @param {DOMRect} target
 */
function onto(box, target) {
  const x = target.x + target.width / 2 - (box.x + box.width / 2);
  const y = target.y + target.height / 2 - (box.y + box.height / 2);
  return `translate(${x}px, ${y}px) scale(${target.height / box.height})`;
}

/**
 * Add the layer in which ghosts fly over `parent`. They come and go many times a second, and in a
 * layer of their own the browser need not lay out anything else for them.
 * @param {HTMLElement} parent A positioned element.
 */
export function addFlightLayer(parent) {
  const layer = element("div", "flights");
  layer.setAttribute("aria-hidden", "true");
  return parent.appendChild(layer);
}

/**
 * Send a throwaway card from one box to another.
 * @param {HTMLElement} ghost
 * @param {HTMLElement} layer From `addFlightLayer`.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {Pace} pace
 */
export function fly(ghost, layer, from, to, pace) {
  if (reduced.matches || !from.height || !to.height) return;
  ghost.classList.add("ghost");
  layer.append(ghost);
  const flight = launch(ghost, ghost.getBoundingClientRect(), from, to, pace);
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

/**
 * Face-down cards that fly again and again. They stay in the page, unseen, because adding and
 * removing one for each pass costs a slow phone two layouts.
 */
export class FlyingBacks {
  #layer;
  #backs;

  /** @param {HTMLElement} parent A positioned element. */
  constructor(parent) {
    this.#layer = addFlightLayer(parent);
    this.#backs = Array.from({ length: MOST_IN_THE_AIR }, () => element("span", "card-back ghost"));
    this.#layer.append(...this.#backs);
  }

  /** @param {({from: DOMRect, to: DOMRect} & Pace)[]} flights */
  fly(flights) {
    if (reduced.matches || !flights.length) return;
    const { x, y } = this.#layer.getBoundingClientRect();
    const box = new DOMRect(x, y, this.#backs[0].offsetWidth, this.#backs[0].offsetHeight);
    for (const { from, to, ...pace } of flights) {
      if (!from.height || !to.height) continue;
      const longestLanded = /** @type {HTMLElement} */ (this.#backs.shift());
      this.#backs.push(longestLanded);
      launch(longestLanded, box, from, to, pace);
    }
  }
}

/**
 * @param {HTMLElement} ghost
 * @param {DOMRect} box Where it lies when it is not flying.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {Pace} pace
 */
function launch(ghost, box, from, to, { way, delay = 0 }) {
  const path = [
    { transform: onto(box, from), opacity: 1 },
    { opacity: 1, offset: 0.92 },
    { transform: onto(box, to), opacity: 0 },
  ];
  return ghost.animate(path, { duration: FLIGHT_MS[way] * 1.3, delay, easing: EASING });
}

/**
 * Let something that is already in its place seem to come from elsewhere.
 * @param {HTMLElement} target
 * @param {DOMRect} from
 * @param {Pace} pace
 */
export function arrive(target, from, { way, delay = 0 }) {
  if (reduced.matches || !from.height) return;
  const transform = [onto(target.getBoundingClientRect(), from), "none"];
  const duration = FLIGHT_MS[way];
  target.animate({ transform }, { duration, delay, easing: EASING, fill: "backwards" });
}

/**
 * A gentle shake of the head.
 * @param {Element} target
 */
export function wobble(target) {
  if (reduced.matches) return;
  target.animate({ rotate: ["0deg", "-4deg", "3deg", "-2deg", "0deg"] }, 320);
}
