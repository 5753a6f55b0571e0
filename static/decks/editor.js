// The page that makes a deck: it has lists read, takes what is typed, and saves. The tab keeps a draft until then.

import { drawGrid } from "./grid-drawing.js";
import { MAX_ROWS, MIN_ROWS, counts, makeRoom, takeList, toSend } from "./grid.js";

const MAX_BYTES = 1024 * 1024;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const [editor, rows, list, name, labelled, file] = ["editor", "rows", "list", "name", "labelled", "file"].map(byId);
const [listProblem, saveProblem, save] = ["list-problem", "save-problem", "save"].map(byId);
const draftKey = `deck-draft:${editor.dataset.original}`;

const first = JSON.parse(byId("first-grid").textContent ?? "");
const draft = inStorage(() => JSON.parse(sessionStorage[draftKey]));

/** @type {import("./grid.js").Grid} */
const grid = draft?.grid ?? { ...first, rows: first.rows.map((/** @type {string[]} */ cells) => ({ cells })) };
/** The pasted text whose cards are in the grid. */
let shownText = draft?.shownText ?? "";
/** @type {Blob | null} The list that was read last. It is read again when the meaning of its first column changes. */
let lastList = shownText ? new Blob([shownText]) : null;
let readings = 0;
let saveTo = location.pathname;

/**
 * @template T
 * @param {() => T} use
 */
function inStorage(use) {
  try {
    return use();
  } catch {
    return undefined; // There is no draft, or storage is blocked or full.
  }
}

function draw() {
  makeRoom(grid);
  drawGrid(rows, grid);
  byId("red-cards").hidden = !rows.querySelector(".wrong");
  const count = grid.rows.filter(counts).length;
  let words = ngettext("%(count)s row", "%(count)s rows", count);
  if (count < MIN_ROWS) words = gettext("Rows: %(count)s of %(least)s");
  if (count > MAX_ROWS) words = gettext("Too many rows: %(count)s");
  const said = interpolate(words, { count, least: MIN_ROWS }, true);
  if (byId("count").textContent !== said) byId("count").textContent = said;
}

function keepDraft() {
  inStorage(() => (sessionStorage[draftKey] = JSON.stringify({ grid, text: list.value, shownText })));
}

function changed() {
  saveProblem.replaceChildren();
  draw();
  keepDraft();
}

/**
 * @param {HTMLElement} place
 * @param {string} text
 */
function showProblem(place, text) {
  place.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: text }));
  place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} address
 * @param {Blob} body
 * @returns {Promise<any>} The server's answer, or else one with a `problem`.
 */
async function send(address, body) {
  if (body.size > MAX_BYTES) return { problem: gettext("That is larger than 1 MB. Copy only the rows that you need, and paste them.") };
  const token = /** @type {HTMLInputElement} */ (editor.querySelector("[name=csrfmiddlewaretoken]")).value;
  try {
    const headers = { "X-CSRFToken": token, "Content-Type": "application/octet-stream" };
    const response = await fetch(address, { method: "POST", headers, body });
    if (response.status === 403) return { problem: gettext("Somebody logged in or out. Reload this page: what you typed will stay.") };
    if (response.ok) return await response.json();
  } catch {
    // The network is down, which is told like any other failure.
  }
  return { problem: gettext("The site did not answer. Check your connection and try again.") };
}

/**
 * @param {Blob} source
 * @param {string} text What the paste box holds, if that is the source.
 */
async function read(source, text = shownText) {
  const reading = ++readings;
  const query = new URLSearchParams({ named: grid.name }) + (grid.labelled ? "&labelled" : "");
  const answer = await send(`${editor.dataset.read}?${query}`, source);
  if (reading !== readings) return;
  lastList = source;
  listProblem.replaceChildren();
  if (answer.problem) {
    byId("from-a-list").setAttribute("open", "");
    return showProblem(listProblem, answer.problem);
  }
  shownText = text;
  name.value = grid.name ||= answer.name ?? "";
  takeList(grid, answer.rows, source instanceof File ? "file" : "paste");
  rows.replaceChildren();
  showLeftOut(answer.left_out);
  changed();
  byId("cards").focus({ preventScroll: true });
  byId("cards").scrollIntoView();
}

const readPasted = () => read(new Blob([list.value]), list.value);

/** @param {{row: number, why: string}[]} leftOut */
function showLeftOut(leftOut) {
  if (!leftOut.length) return byId("left-out").replaceChildren();
  const notice = Object.assign(document.createElement("div"), { className: "notice warning" });
  const reasons = document.createElement("ul");
  for (const each of leftOut) {
    reasons.appendChild(document.createElement("li")).textContent = interpolate(gettext("Line %(row)s: %(why)s"), each, true);
  }
  notice.append(Object.assign(document.createElement("b"), { textContent: gettext("Left out of your list") }), reasons);
  byId("left-out").replaceChildren(notice);
}

async function saveDeck() {
  // Nothing is saved that has not been shown as cards.
  if (list.value.trim() && list.value !== shownText && !listProblem.hasChildNodes()) return readPasted();
  save.disabled = true;
  const answer = await send(saveTo, new Blob([JSON.stringify(toSend(grid))]));
  if (answer.next) {
    inStorage(() => sessionStorage.removeItem(draftKey));
    return location.replace(answer.next);
  }
  save.disabled = false;
  save.focus({ preventScroll: true });
  if (answer.save_as_new) {
    saveTo = editor.dataset.new ?? "";
    save.textContent = gettext("Save as a new deck");
  }
  showProblem(saveProblem, answer.problem);
  rows.querySelector(".wrong")?.scrollIntoView({ block: "center" });
}

/** @param {Event} event */
function cellOf({ target }) {
  const box = /** @type {HTMLTextAreaElement} */ (target);
  const line = /** @type {HTMLElement} */ (box.closest("li"));
  return { box, line, row: grid.rows[Number(line.dataset.row)], place: Number(box.dataset.place) };
}

/**
 * Enter leads to the next card, and from an empty card to the next row.
 * @param {InputEvent} event
 */
function moveOnEnter(event) {
  if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
  event.preventDefault();
  const { box, line } = cellOf(event);
  const boxes = /** @type {HTMLElement[]} */ ([...rows.querySelectorAll("textarea:enabled")]);
  boxes.slice(boxes.indexOf(box) + 1).find((each) => box.value.trim() || !line.contains(each))?.focus();
}

/**
 * A whole list that is pasted onto a card is read like any other.
 * @param {ClipboardEvent} event
 */
function pasteOntoCard(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\t\n\r]/.test(text.trim())) return;
  event.preventDefault();
  list.value = list.value.trim() ? `${list.value.trimEnd()}\n${text}` : text;
  keepDraft();
  readPasted();
}

rows.addEventListener("input", (event) => {
  const { box, row, place } = cellOf(event);
  row.cells[place] = box.value;
  changed();
});
rows.addEventListener("click", (event) => {
  if (!(/** @type {Element} */ (event.target).closest(".grid-drop"))) return;
  const { row } = cellOf(event);
  row.dropped = !row.dropped;
  changed();
});
rows.addEventListener("beforeinput", moveOnEnter);
rows.addEventListener("paste", pasteOntoCard);
list.addEventListener("input", (event) => {
  listProblem.replaceChildren();
  keepDraft();
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") readPasted();
});
byId("show").addEventListener("click", readPasted);
byId("choose").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  if (file.files?.length) await read(file.files[0], list.value);
  file.value = ""; // So that the same file, once mended, can be chosen again.
});
labelled.addEventListener("change", () => {
  grid.labelled = labelled.checked;
  changed();
  if (lastList) read(lastList);
});
name.addEventListener("input", () => {
  grid.name = name.value;
  changed();
});
save.addEventListener("click", saveDeck);
byId("start-again").addEventListener("click", () => {
  if (!confirm(gettext("Throw away what you typed?"))) return;
  inStorage(() => sessionStorage.removeItem(draftKey));
  location.reload();
});

name.value = grid.name;
labelled.checked = grid.labelled;
list.value = draft?.text ?? "";
byId("kept").hidden = !draft;
draw();
