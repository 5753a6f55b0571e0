/** A card that shows a front of a deck. It needs front.css. templates/decks/front.html draws the same on a server's page. */

import { fitTexts } from "./fitting.js";

/**
 * A picture is a symbol in one of the files of `pictures/`, such as "animals.svg#owl". Its text is then for a screen reader.
 * @typedef {{text: string, picture?: string | null}} Front
 */

const SVG = "http://www.w3.org/2000/svg";
const PICTURES = new URL("pictures/", import.meta.url).pathname;

/** @param {Front} front */
export function frontFace({ text, picture }) {
  const face = document.createElement("span");
  face.className = "card-face front";
  face.translate = false;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", text);
  if (picture) {
    face.append(drawn(picture));
  } else {
    const words = face.appendChild(document.createElement("bdi"));
    words.className = "front-text";
    words.dir = "auto";
    words.textContent = text;
    fitTexts([words]);
  }
  return face;
}

/**
 * Fetches a deck's pictures now, so that they are there for the deal. The browser keeps a file for as long as the page uses it.
 * @param {Front[]} fronts
 */
export function preloadPictures(fronts) {
  const oneOfEachFile = new Map(fronts.flatMap(({ picture }) => (picture ? [[picture.split("#")[0], picture]] : [])));
  for (const picture of oneOfEachFile.values()) document.body.appendChild(drawn(picture)).setAttribute("class", "art");
}

/** @param {string} picture */
function drawn(picture) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "front-picture");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", PICTURES + picture);
  return svg;
}
