/** What a class game's pages add: the names to tap, and who is missing. */

import { nameOf, say } from "./draw.js";
import { element, fill, find, write } from "../table/draw/dom.js";

/** @import { Sheet } from "./state.js" */

const MOST_PICKED = 2;

const picker = document.querySelector(".name-picker");
/** @type {Map<number, HTMLElement>} */
const tiles = new Map();
/** @type {HTMLInputElement[]} In the order in which they were tapped. */
let picked = [];
let isAnyFree = true;

picker?.addEventListener("change", ({ target }) => {
  picked = [...picked.filter((box) => box !== target), /** @type {HTMLInputElement} */ (target)];
  drawPicked();
});

/** @param {Sheet} sheet */
export function drawNameList({ free = [], missing, standings }) {
  if (picker) drawFree(find(picker, ".free-names"), free);
  if (!missing || !document.querySelector(".missing")) return;
  const away = standings.filter(({ state }) => state === "away").map(({ label }) => label);
  const names = [...missing, ...away];
  write(find(document, "#missing-heading"), say("missing", { count: names.length }));
  fill(find(document, ".missing"), names, () => names.flatMap((name) => [", ", nameOf(name)]).slice(1));
}

/**
 * @param {HTMLElement} list
 * @param {{id: number, name: string}[]} free
 */
function drawFree(list, free) {
  const byName = [...free].sort((one, other) => one.name.localeCompare(other.name));
  for (const { id } of byName.filter((each) => !tiles.has(each.id))) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", name: "pupils" });
    box.value = String(id);
    tiles.set(id, list.appendChild(element("label", "", box, nameOf(""))));
  }
  for (const [id, tile] of tiles) {
    const name = free.find((each) => each.id === id)?.name;
    tile.classList.toggle("taken", !name);
    write(find(tile, "bdi"), name ?? "");
  }
  isAnyFree = free.length > 0;
  drawPicked();
}

function drawPicked() {
  if (!picker) return;
  picked = picked.filter((box) => box.checked && !box.closest(".taken")).slice(-MOST_PICKED);
  for (const box of picker.querySelectorAll("input[type=checkbox]")) {
    Object.assign(box, { checked: picked.some((each) => each === box) });
  }
  const names = picked.map((box) => box.parentElement?.textContent).join(" & ");
  const button = find(picker, "button");
  button.toggleAttribute("disabled", !names);
  write(button, names ? say("playAs", { names }) : say(isAnyFree ? "noName" : "noneFree"));
}
