/** Draws a tournament's news on templates/tournaments/live.html. */

import { fitText } from "./fit.js";
import {
  clocks,
  conditions,
  fewest,
  isByLot,
  ownLine,
  shownLines,
  shownScore,
  shownTables,
  title,
  whatComesNext,
} from "./state.js";
import { minutesAndSeconds } from "../site/minutes.js";
import { element, fill, find, mark, write } from "../table/draw/dom.js";
import { faceOf } from "../table/draw/faces.js";

/** @import { Line, Sheet, Viewer } from "./state.js" */

/** @type {Record<string, string>} */
const WORDS = JSON.parse(find(document, "#words").textContent ?? "");

/** @type {HTMLElement | null} Only the wall has it. */
const fitted = document.querySelector(".fitted");
const refit = () => fitted && fitText(fitted);
addEventListener("resize", refit);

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
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 * @param {Viewer} viewer
 */
export function draw(root, sheet, viewer) {
  const { heat, heats, standings } = sheet;
  const values = { heat, heats, next: heat + 1, tables: sheet.in_play.length, fewest: fewest(sheet) };
  const focused = document.activeElement;
  root.dataset.status = sheet.status;
  write(find(root, "h1"), say(title(sheet), values));
  write(find(root, ".next"), say(whatComesNext(sheet, viewer), values));
  write(find(root, ".count"), say(heat ? "leaders" : "players", { count: standings.length }));
  for (const [condition, holds] of Object.entries(conditions(sheet, viewer))) {
    for (const part of document.querySelectorAll(`[data-when=${condition}]`)) {
      part.toggleAttribute("hidden", !holds);
    }
  }
  drawOwn(root, sheet, viewer);
  drawRanking(find(root, ".ranking"), sheet, viewer);
  drawTables(root, sheet);
  refit();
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
 * @param {number} now On the server's clock.
 */
export function drawClocks(root, sheet, now) {
  const { interval, heat, all } = clocks(sheet, now);
  const seconds = interval === null ? "" : String(Math.ceil(interval / 1000));
  const inAll = all === null ? "" : say("timeLeft", { minutes: Math.ceil(all / 60_000) });
  showIfAny(find(root, ".countdown"), heat === null ? seconds : minutesAndSeconds(heat));
  showIfAny(find(root, ".time-left"), heat === 0 ? say("lastRound") : inAll);
}

/**
 * @param {HTMLElement} part
 * @param {string} text
 */
function showIfAny(part, text) {
  const wasHidden = part.hidden;
  part.hidden = !text;
  write(part, text);
  if (part.hidden !== wasHidden) refit();
}

/**
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 * @param {Viewer} viewer
 */
function drawOwn(root, sheet, { nameList }) {
  const [card, own] = [root.querySelector(".own"), ownLine(sheet)];
  if (!card || !own) return;
  const hasStanding = sheet.leaders > 0 && !sheet.table && !nameList; // No pupil is shown as last.
  const figures = [
    say("place", { place: own.place, count: sheet.standings.length }),
    say("figures", { score: shownScore(own), points: own.points }),
  ];
  fill(find(card, ".own-face"), own.face, () => [face(own)]);
  write(find(card, ".own-name bdi"), own.label);
  write(
    find(card, ".own-standing"),
    ...(hasStanding ? figures : []).map((text) => element("span", "", text)),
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
  const started = sheet.heat > 0;
  const items = shownLines(sheet).map((line) => {
    const row = rows.get(line.id) ?? element("li", "");
    const byLot = isByLot(sheet, line);
    rows.set(line.id, row);
    mark(row, { you: line.id === sheet.you && !screen, absent: line.state !== "present" });
    fill(row, started ? [line, byLot] : [line.label, line.face], () => {
      const who = [face(line), nameOf(labelOf(line))];
      if (!started) return who;
      const score = element("b", "score", shownScore(line));
      const place = element("span", "place", String(line.place));
      return [place, ...who, remark(line, byLot), score];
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
 * @param {boolean} byLot
 */
function remark({ state }, byLot) {
  if (state !== "present") return element("small", "", say(state));
  return byLot ? element("small", "by-lot", say("byLot")) : "";
}

/**
 * Each table keeps its link, so that a round ending elsewhere takes nobody's focus or press.
 * @param {HTMLElement} root
 * @param {Sheet} sheet
 */
function drawTables(root, sheet) {
  const [list, tables, { rounds }] = [find(root, ".heat-tables"), shownTables(sheet), sheet];
  const lasting = tables.map(({ code, number, names, inPlay }) => ({ code, number, names, inPlay }));
  fill(list, lasting, () =>
    lasting.map(({ code, number, names, inPlay }) => {
      const head = element(inPlay ? "a" : "b", "", say("table", { number }));
      if (inPlay) head.setAttribute("href", (root.dataset.watch ?? "").replace("CODE", code));
      const bar = Object.assign(document.createElement("progress"), { max: rounds ?? 1 });
      bar.hidden = rounds === null;
      bar.setAttribute("aria-hidden", "true"); // The words beside it say the same.
      const people = element("p", "", ...names.flatMap((name) => [", ", nameOf(name)]).slice(1));
      return element("li", inPlay ? "" : "done", head, element("span", "round"), bar, people);
    }),
  );
  for (const [index, { inPlay, round, played }] of tables.entries()) {
    const card = list.children[index];
    const progress = rounds ? say("round", { round, rounds }) : say("timedRound", { round });
    write(find(card, ".round"), inPlay ? progress : say("done"));
    find(card, "progress").setAttribute("value", String(played));
  }
}

/** @param {Line} line */
function face(line) {
  return faceOf({ face: line.face, bot: null }, 0, line.state === "present" ? "awake" : "asleep");
}

/** @param {string} name */
export function nameOf(name) {
  return Object.assign(element("bdi", "", name), { translate: false });
}
