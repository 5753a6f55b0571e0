/** Things seen to travel. The page is always in its final state first: these are only ghosts. */

import { element } from "./dom.js";

/** @import { View } from "../state/view.js" */

/** @typedef {{way: View["passing"], delay?: number}} Pace */

/** A beat is there to be seen, and a card from the pile to be read at once. */
const FLIGHT_MS = { turns: 260, together: 340, flow: 170 };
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
export function fly(ghost, layer, from, to, { way, delay = 0 }) {
  if (reduced.matches || !from.height || !to.height) return;
  ghost.classList.add("ghost");
  layer.append(ghost);
  const box = ghost.getBoundingClientRect();
  const path = [
    { transform: onto(box, from), opacity: 1 },
    { opacity: 1, offset: 0.92 },
    { transform: onto(box, to), opacity: 0 },
  ];
  const flight = ghost.animate(path, { duration: FLIGHT_MS[way] * 1.3, delay, easing: EASING });
  flight.onfinish = flight.oncancel = () => ghost.remove();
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
