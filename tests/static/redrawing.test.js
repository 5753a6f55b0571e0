import assert from "node:assert/strict";
import { test } from "node:test";

import { withChanges } from "../../static/table/state/changes.js";
import { seatsToRedraw } from "../../static/table/state/redrawing.js";
import { aView } from "./views.js";

const view = { ...aView(), turn: 0 };
const everybody = [...view.seats.keys()];
const after = (changes) => seatsToRedraw(view, withChanges(view, { seats: {}, ...changes }));

test("a pass redraws the seats whose cards or turn it changes, and no other", () => {
  assert.deepEqual(after({ passes: 9, stock: 3, seats: { 2: { cards: 5 } } }), [2]);
  assert.deepEqual(after({ turn: 1 }), [0, 1]);
});

test("anything else redraws them all", () => {
  assert.deepEqual(after({ dealer: view.dealer + 1 }), everybody);
  assert.deepEqual(seatsToRedraw(view, structuredClone(view)), everybody);
  assert.deepEqual(seatsToRedraw(null, view), everybody);
});
