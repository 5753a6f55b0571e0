import assert from "node:assert/strict";
import { test } from "node:test";

import {
  clocks,
  conditions,
  isByLot,
  shownLines,
  shownScore,
  shownTables,
  title,
  whatComesNext,
} from "../../static/tournament/state.js";

const PHONE = { organiser: false, screen: false };
const WALL = { organiser: true, screen: true };

function aSheet(changes = {}, states = {}) {
  const standings = [7, 6, 5, 4, 3, 2, 1].map((id) => ({ id, state: states[id] ?? "present" }));
  const usual = { status: "interval", heat: 1, heats: 2, attended: true, you: 2, table: null };
  return { ...usual, final: true, locked: false, held: false, standings, ...changes };
}

test("a phone always says what comes next", () => {
  const lobby = { status: "lobby", heat: 0 };
  const cases = [
    ["tooFew", aSheet({ ...lobby, standings: [] })],
    ["awaitStart", aSheet(lobby)],
    ["anybodyMayStart", aSheet({ ...lobby, attended: false })],
    ["toTable", aSheet({ status: "playing", table: "K7QX2M" })],
    ["othersPlay", aSheet({ status: "playing" })],
    ["othersPlayBeforeFinal", aSheet({ status: "playing", heat: 2 })],
    ["nextHeat", aSheet()],
    ["held", aSheet({ held: true })],
    ["anybodyMayGoOn", aSheet({ held: true, attended: false })],
    ["awaitPlayers", aSheet({ held: true, standings: [{ id: 2, state: "present" }] })],
    ["youAreAway", aSheet({}, { 2: "away" })],
    ["youLeft", aSheet({}, { 2: "left" })],
    ["nextFinal", aSheet({ heat: 2 })],
    ["youInFinal", aSheet({ heat: 2 }, { 7: "left" })],
    ["finalInPlay", aSheet({ status: "playing", heat: 3 })],
  ];
  for (const [words, sheet] of cases) assert.equal(whatComesNext(sheet, PHONE), words);
});

test("the wall speaks to the room, even if the organiser plays", () => {
  assert.equal(whatComesNext(aSheet({ status: "playing", table: "K7QX2M" }), WALL), "othersPlay");
});

test("the way in is shown until the last heat is seated or the door is locked", () => {
  const sheets = [aSheet(), aSheet({ heat: 2 }), aSheet({ locked: true })];
  assert.deepEqual(
    sheets.map((sheet) => conditions(sheet, WALL).open),
    [true, false, false],
  );
});

test("an entrant can end a break only while the organiser is away", () => {
  const may = (attended) => conditions(aSheet({ held: true, attended }), PHONE).mayRelease;
  assert.deepEqual([may(true), may(false)], [false, true]);
});

test("a score is a whole number, and a half goes up", () => {
  const scores = [0.75, 0.125, 2 / 3, 2.125].map((score) => shownScore({ score }));
  assert.deepEqual(scores, ["75", "13", "67", "213"]);
});

test("between heats, those level on score and points are marked as placed by lot", () => {
  const standings = [9, 8, 8].map((points, id) => ({ id, score: 1, points }));
  const marked = (status) => standings.map((line) => isByLot({ status, standings }, line));
  assert.deepEqual(marked("interval"), [false, true, true]);
  assert.deepEqual(marked("playing"), [false, false, false]);
});

test("the lobby shows everybody in order of arrival, and later only the leaders are shown", () => {
  const ids = (changes) => shownLines(aSheet(changes)).map(({ id }) => id);
  assert.deepEqual(ids({ status: "lobby", leaders: 0 }), [1, 2, 3, 4, 5, 6, 7]);
  assert.deepEqual(ids({ leaders: 4 }), [7, 6, 5, 4]);
});

test("during a heat the wall has no standings, and a phone has none until somebody leads", () => {
  const has = (leaders, viewer) => conditions(aSheet({ status: "playing", leaders }), viewer).names;
  assert.deepEqual([has(3, WALL), has(3, PHONE), has(0, PHONE)], [false, true, false]);
});

test("tables show their progress, in an order that does not follow the standings", () => {
  const standings = ["Zoe", "Ada", "Cy", "Bo"].map((label, id) => ({ id, label }));
  const tables = [
    { code: "ZZ", entrants: [0, 1] },
    { code: "AA", entrants: [2, 3] },
  ];
  const progress = { in_play: ["ZZ"], rounds: 8, rounds_played: { ZZ: 3, AA: 8 } };
  assert.deepEqual(shownTables({ standings, tables, ...progress }), [
    { code: "AA", number: 1, names: ["Bo", "Cy"], inPlay: false, round: 8, played: 8 },
    { code: "ZZ", number: 2, names: ["Ada", "Zoe"], inPlay: true, round: 4, played: 3 },
  ]);
});

test("the title says when the final is next, and when it is being played", () => {
  const sheets = [aSheet(), aSheet({ heat: 2 }), aSheet({ status: "playing", heat: 3 })];
  assert.deepEqual(sheets.map(title), ["afterHeat", "beforeFinal", "final"]);
});

test("without a final, two can start and the last heat leads to the result", () => {
  const lobby = aSheet({ final: false, status: "lobby", heat: 0, standings: [{}, {}] });
  const last = aSheet({ final: false, status: "playing", heat: 2 });
  assert.equal(conditions(lobby, WALL).mayStart, true);
  assert.equal(whatComesNext(last, WALL), "othersPlayLast");
  assert.equal(conditions(last, WALL).mayHold, false);
});

test("the clocks stop at zero, and the last match has only its own", () => {
  const timed = { status: "playing", next_at: null, heat_ends_at: 5000, ends_at: 9000 };
  assert.deepEqual(clocks(aSheet(timed), 6000), { interval: null, heat: 0, all: 3000 });
  assert.equal(clocks(aSheet({ ...timed, heat: 3 }), 1000).all, null);
});
