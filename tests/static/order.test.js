import assert from "node:assert/strict";
import { test } from "node:test";

import { dealtOrder, grouped, inPlace } from "../../static/table/state/order.js";

/** "7H - KD" is a seven, an empty slot and a king. Frozen, since the callers keep what they pass. */
const cards = (text) => Object.freeze(text.split(" ").map((card) => (card === "-" ? null : card)));

test("a dealt hand has its largest group first", () => {
  assert.deepEqual(dealtOrder(cards("KD 7H 2C 7S")), cards("7H 7S KD 2C"));
  assert.deepEqual(dealtOrder(cards("KD 7H KC 7S 7D")), cards("7H 7S 7D KD KC"));
});

test("two dealt pairs are not left mixed", () => {
  assert.deepEqual(dealtOrder(cards("KD 7H KC 7S")), cards("KD KC 7H 7S"));
});

test("a dealt hand without a pair stays as it came", () => {
  assert.deepEqual(dealtOrder(cards("KD 2C 9H 4S")), cards("KD 2C 9H 4S"));
  assert.deepEqual(dealtOrder([]), []);
});

test("grouping puts a new card after those of its rank, or else last", () => {
  const order = cards("KD 7H 7S 2C");
  assert.deepEqual(grouped(order, cards("2C 7S 7H KD KC")), cards("KD KC 7H 7S 2C"));
  assert.deepEqual(grouped(order, cards("2C 7S 7H KD 9C")), cards("KD 7H 7S 2C 9C"));
});

test("grouping closes the gap of a card that has left, and moves no group ahead", () => {
  assert.deepEqual(grouped(cards("KD 2C 7H 7S 7D"), cards("7D 7S 7H KD")), cards("KD 7H 7S 7D"));
});

test("in place, a card that leaves moves no other", () => {
  assert.deepEqual(inPlace(cards("7H KD 2C 9S 7S"), cards("7S 9S 2C 7H")), cards("7H - 2C 9S 7S"));
});

test("in place, a new card takes the empty slot, or else a new one", () => {
  const hand = cards("7H 2C 9S 7S 7D");
  assert.deepEqual(inPlace(cards("7H - 2C 9S 7S"), hand), cards("7H 7D 2C 9S 7S"));
  assert.deepEqual(inPlace(cards("7H 2C 9S 7S"), hand), hand);
});

test("in place, cards that come and go between two views swap slots", () => {
  assert.deepEqual(inPlace(cards("7H KD 2C 9S"), cards("7H 9S 7D 7C")), cards("7H 7D 7C 9S"));
});
