/** Draws the grid as cards. It changes only what differs, so the card that is being written on keeps the focus. */

import { frontFace } from "./front.js";
import { isBlank, mistakes } from "./grid.js";

const dropButton = /** @type {HTMLTemplateElement} */ (document.getElementById("drop-button"));

/**
 * @param {HTMLElement} list
 * @param {import("./grid.js").Grid} grid
 */
export function drawGrid(list, grid) {
  const wrong = mistakes(grid);
  grid.rows.forEach((row, number) => {
    const line = list.children[number] ?? list.appendChild(newLine(number));
    const [, cells, drop] = line.children;
    line.classList.toggle("dropped", Boolean(row.dropped));
    line.classList.toggle("blank", isBlank(row));
    const action = row.dropped ? gettext("Put back row %(row)s") : gettext("Drop row %(row)s");
    drop.setAttribute("aria-label", interpolate(action, { row: number + 1 }, true));
    row.cells.forEach((text, place) => {
      const cell = cells.children[place] ?? cells.appendChild(newCell(number, place, text));
      const box = /** @type {HTMLTextAreaElement} */ (cell.lastElementChild);
      if (cell.firstElementChild?.getAttribute("aria-label") !== shown(text)) cell.firstElementChild?.replaceWith(faceOf(text));
      cell.classList.toggle("blank", !text.trim());
      cell.classList.toggle("naming", grid.labelled && place === 0);
      cell.classList.toggle("wrong", wrong[number][place]);
      box.setAttribute("aria-invalid", String(wrong[number][place]));
      box.disabled = Boolean(row.dropped);
    });
  });
}

/** @param {number} number */
function newLine(number) {
  const line = document.createElement("li");
  const [label, cells] = [document.createElement("span"), document.createElement("div")];
  label.className = "grid-number";
  label.textContent = String(number + 1);
  cells.className = "grid-cells";
  line.dataset.row = String(number);
  line.append(label, cells, dropButton.content.cloneNode(true));
  return line;
}

/**
 * @param {number} number
 * @param {number} place
 * @param {string} text
 */
function newCell(number, place, text) {
  const [cell, box] = [document.createElement("span"), document.createElement("textarea")];
  cell.className = "grid-cell";
  Object.assign(box, { value: text, dir: "auto", autocapitalize: "off", spellcheck: false, enterKeyHint: "next" });
  box.dataset.place = String(place);
  box.setAttribute("aria-label", interpolate(gettext("Row %(row)s, card %(card)s"), { row: number + 1, card: place + 1 }, true));
  cell.append(faceOf(text), box);
  return cell;
}

/** @param {string} text */
const shown = (text) => text.trim() || "+";

/** @param {string} text */
function faceOf(text) {
  const face = frontFace({ text: shown(text) });
  face.setAttribute("aria-hidden", "true"); // Its text box says the same.
  return face;
}
