/** Draws a tournament's news on templates/tournaments/live.html. */

import {
  conditions,
  grid,
  isByLot,
  ownLine,
  shownOrder,
  shownScore,
  title,
  whatComesNext,
} from "./state.js";
import { element, fill, find, mark, write } from "../table/draw/dom.js";
import { faceOf } from "../table/draw/faces.js";

/** @import { Line, Sheet, Viewer } from "./state.js" */

/** @type {Record<string, string>} */
const WORDS = JSON.parse(find(document, "#words").textContent ?? "");
const MOST_WITH_FACES = 39;

/**
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function say(name, values = {}) {
  return WORDS[name].replace(/%\((\w+)\)s/g, (_, key) => String(values[key]));
}

/** @param {Line} line */
export const labelOf = (line) => line.label || say("former");

/**
 * @param {Sheet} sheet
 * @param {string} code
 */
export function tableName({ tables }, code) {
  return say("table", { number: tables.findIndex((table) => table.code === code) + 1 });
}

/**
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 * @param {Viewer} viewer
 */
export function draw(root, sheet, viewer) {
  const { heat, heats, standings } = sheet;
  const values = { heat, heats, next: heat + 1, tables: sheet.in_play.length };
  const focused = document.activeElement;
  root.dataset.status = sheet.status;
  write(find(root, "h1"), say(title(sheet), values));
  write(find(root, ".next"), say(whatComesNext(sheet, viewer), values));
  write(find(root, ".count"), say("players", { count: standings.length }));
  for (const [condition, holds] of Object.entries(conditions(sheet, viewer))) {
    for (const part of document.querySelectorAll(`[data-when=${condition}]`)) {
      part.toggleAttribute("hidden", !holds);
    }
  }
  drawOwn(root, sheet);
  drawRanking(find(root, ".ranking"), sheet, viewer);
  drawTables(root, sheet);
  // A button that has done its work goes, and must not take the focus with it.
  if (focused?.closest("[hidden]") || focused?.isConnected === false) {
    const heir = focused.closest("form")?.querySelector("button:not([hidden])");
    const usable = heir instanceof HTMLElement && !heir.closest("[hidden]");
    (usable ? heir : find(root, "h1")).focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 */
function drawOwn(root, sheet) {
  const [card, own] = [root.querySelector(".own"), ownLine(sheet)];
  if (!card || !own) return;
  const figures = [
    say("place", { place: own.place, count: sheet.standings.length }),
    say("figures", { score: shownScore(own), points: own.points }),
  ];
  fill(find(card, ".own-face"), own.face, () => [face(own)]);
  write(find(card, ".own-name bdi"), own.label);
  write(
    find(card, ".own-standing"),
    ...(sheet.heat ? figures : []).map((text) => element("span", "", text)),
  );
}

/** @type {Map<number, HTMLElement>} */
const rows = new Map();

/**
 * Each entrant keeps their row, so that one arrival does not draw the whole class again.
 * @param {HTMLElement} list
 * @param {Sheet} sheet
 * @param {Viewer} viewer
 */
function drawRanking(list, sheet, { screen }) {
  for (const [name, count] of Object.entries(grid(sheet.standings.length))) {
    list.style.setProperty(`--${name}`, String(count));
  }
  const playing = sheet.tables.filter(({ code }) => sheet.in_play.includes(code));
  const started = sheet.heat > 0;
  mark(list, { crowded: started && sheet.standings.length > MOST_WITH_FACES });
  const items = shownOrder(sheet).map((line) => {
    const row = rows.get(line.id) ?? element("li", "");
    const table = playing.find(({ entrants }) => entrants.includes(line.id));
    const at = table ? sheet.tables.indexOf(table) + 1 : 0;
    const byLot = isByLot(sheet, line);
    rows.set(line.id, row);
    mark(row, { you: line.id === sheet.you && !screen, absent: line.state !== "present" });
    fill(row, started ? [line, at, byLot] : [line.label, line.face], () => {
      const who = [face(line), nameOf(line)];
      if (!started) return who;
      const score = element("b", "score", shownScore(line));
      const place = element("span", "place", String(line.place));
      return [place, ...who, remark(line, at, byLot), score];
    });
    return row;
  });
  for (const [index, row] of items.entries()) {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  }
  while (list.children.length > items.length) list.lastElementChild?.remove();
}

/**
 * @param {Line} line
 * @param {number} table The number of the table at which they are playing, or 0.
 * @param {boolean} byLot
 */
function remark({ state }, table, byLot) {
  if (!table && state !== "present") return element("small", "", say(state));
  if (!table) return byLot ? element("small", "by-lot", say("byLot")) : "";
  const badge = element("small", "at-table", String(table));
  badge.setAttribute("role", "img");
  badge.setAttribute("aria-label", say("table", { number: table }));
  return badge;
}

/**
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 */
function drawTables(root, sheet) {
  const lines = new Map(sheet.standings.map((line) => [line.id, line]));
  const tables = sheet.tables.map(({ code, entrants }) => ({
    code,
    names: entrants.flatMap((id) => lines.get(id)?.label ?? []).filter(Boolean),
    inPlay: sheet.in_play.includes(code),
  }));
  fill(find(root, ".heat-tables"), tables, () =>
    tables.map(({ code, names, inPlay }) => {
      const state = element("small", "", say(inPlay ? "watch" : "done"));
      const head = element(inPlay ? "a" : "span", "", element("b", "", tableName(sheet, code)), state);
      if (inPlay) head.setAttribute("href", (root.dataset.watch ?? "").replace("CODE", code));
      const people = element("p", "", ...names.flatMap((name) => [", ", element("bdi", "", name)]).slice(1));
      people.translate = false;
      return element("li", "", head, people);
    }),
  );
}

/** @param {Line} line */
function face(line) {
  return faceOf({ face: line.face, bot: null }, 0, line.state === "present" ? "awake" : "asleep");
}

/** @param {Line} line */
function nameOf(line) {
  const name = Object.assign(element("bdi", "", labelOf(line)), { translate: false });
  name.style.setProperty("--letters", String(labelOf(line).length));
  return name;
}
