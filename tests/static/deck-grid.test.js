import assert from "node:assert/strict";
import { test } from "node:test";

import { makeRoom, mistakes, takeList, toSend } from "../../static/decks/grid.js";

const gridOf = (rows, labelled = false) => ({ name: "", labelled, rows: rows.map((cells) => ({ cells })) });

test("there is room to type until a row or the deck is full", () => {
  const grid = gridOf([["a", "b"], [..."abcdefghijkl"]]);
  makeRoom(grid);
  assert.deepEqual(grid.rows.map((row) => row.cells.length), [3, 12, 2, 2, 2, 2]);
  const full = gridOf(Array.from({ length: 100 }, (_, number) => [String(number)]));
  makeRoom(full);
  assert.equal(full.rows.length, 100);
});

test("reading a list again keeps what was typed, changed or dropped", () => {
  const grid = gridOf([["typed"]]);
  takeList(grid, [["a", "1"], ["b", "2"], ["c", "3"]], "paste");
  makeRoom(grid);
  grid.rows[1].cells[1] = "one";
  grid.rows[2].dropped = true;
  takeList(grid, [["a", "1"], ["b", "2"], ["c", "three"]], "paste");
  assert.deepEqual(toSend(grid).rows, [["typed", ""], ["a", "one", ""], [], ["c", "three"]]);
});

test("a paste adds to a file's rows, and a mended file replaces only its own", () => {
  const grid = gridOf([]);
  takeList(grid, [["a"], ["b"]], "file");
  takeList(grid, [["b"], ["c"]], "paste");
  assert.deepEqual(toSend(grid).rows, [["a"], ["b"], ["c"]]);
  takeList(grid, [["z"]], "file");
  assert.deepEqual(toSend(grid).rows, [["b"], ["c"], ["z"]]);
});

test("a card is a mistake if it is too long, or in another row too", () => {
  const rows = [["a", "a", "🍎".repeat(40)], ["b", " c"], ["c", "x".repeat(41)]];
  assert.deepEqual(mistakes(gridOf(rows)), [[false, false, false], [false, true], [true, true]]);
  assert.deepEqual(mistakes(gridOf(rows, true))[1], [false, false]);
});
