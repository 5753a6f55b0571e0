import "./django.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { GAMES, lettersOf } from "../../static/table/state/games.js";
import { movesBetween, owes, passesMade } from "../../static/table/state/passing.js";
import { spotOf } from "../../static/table/state/seating.js";
import { flow, SIGN, together } from "./tables.js";
import { aView } from "./views.js";

const TURN = 2 * Math.PI;

const moves = (previous, view) =>
  movesBetween(previous, view).map(({ from, to }) => `${from}>${to}`);
const owing = (view) => [0, 1, 2].filter((seat) => owes(view, seat));

test("no card moves until the last choice, and then all do", () => {
  assert.deepEqual(moves(together(), together({ counts: [1, 1, 0] })), []);
  assert.deepEqual(moves(together({ counts: [1, 1, 0] }), together({ counts: [1, 1, 1] })), [
    "stock>0",
    "0>1",
    "1>2",
    "2>discards",
  ]);
});

test("cards go past a seat that is out", () => {
  const turns = { ring: [2, 0], dealer: 0 };
  assert.deepEqual(moves(aView(turns), aView({ ...turns, passes: 2 })), [
    "2>0",
    "0>discards",
    "stock>2",
  ]);
  const ring = [0, 2];
  assert.deepEqual(moves(flow({ ring }), flow({ ring, counts: [1, 0, 0] })), ["0>2", "stock>0"]);
});

test("a quiet call does not change who is seen to be choosing", () => {
  for (const counts of [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 0, 1]]) {
    assert.deepEqual(owing(together({ ...SIGN, counts })), owing(together({ counts })));
  }
});

test("the last choice of a quiet race is no beat", () => {
  const before = together({ counts: [3, 4, 4] });
  const after = together({ ...SIGN, counts: [4, 4, 4], waiting_for: [] });
  assert.deepEqual([moves(before, after), owing(after), passesMade(after)], [[], [], 3]);
});

test("catches are letters only where the word has the limit's length", () => {
  Object.assign(GAMES, { sleep: { letters: "" }, pig: { letters: "PIG" }, donkey: { letters: "DONKEY" } });
  const letters = (changes) => lettersOf(aView(changes))?.join("") ?? null;
  assert.equal(letters({ game: "pig", limit: 3 }), "PIG");
  assert.equal(letters({ game: "donkey", limit: 6 }), "DONKEY");
  assert.equal(letters({ game: "pig", limit: 4 }), null);
  assert.equal(letters({ game: "pig", limit: 3, ending: "points" }), null);
  assert.equal(letters({ game: "sleep", limit: 5 }), null);
});

test("at any size you sit at the bottom and the others follow clockwise", () => {
  for (let count = 2; count <= 8; count++) {
    const spots = Array.from({ length: count }, (_, n) => spotOf((n + 1) % count, count, 1));
    const angles = spots.map(({ x, y }) => (Math.atan2(0.5 - x, y - 0.5) + TURN) % TURN);
    assert.deepEqual(spots[0], { x: 0.5, y: 1 });
    assert.ok(angles.every((angle, n) => n === 0 || angle > angles[n - 1]), `${count} seats`);
  }
});
