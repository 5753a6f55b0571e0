import "./django.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { catchesMissed, followers, stragglers, whyCaught } from "../../static/table/state/reasons.js";
import { aResult, aSeat, aView } from "./views.js";

/** Four seats, of which the first opened the race and the last is caught. */
function ended(reactions, { starts = [], result = {}, ...changes } = {}) {
  const view = aView({
    phase: "result",
    ring: [2, 3, 0, 1],
    opener: 0,
    called: [0, ...[...reactions.keys()].filter((seat) => reactions[seat] !== null)],
    seats: reactions.map((_, seat) => aSeat({ head_start_ms: starts[seat] ?? 0 })),
    result: aResult({ caught: 3, reactions, reason: "slowest", ...result }),
    ...changes,
  });
  return [view, view.result];
}

test("the slowest is measured against the last seat to be safe", () => {
  assert.deepEqual(whyCaught(...ended([null, 597, 312, 640])), {
    kind: "slowest",
    rival: 1,
    gap: 43,
    headStarts: false,
  });
});

test("head starts change the order, the rival and the gap", () => {
  const round = ended([null, 900, 380, 400], { starts: [0, 700, 0, 0] });
  assert.deepEqual(followers(...round), [1, 2, 3]);
  assert.deepEqual(whyCaught(...round), { kind: "slowest", rival: 2, gap: 20, headStarts: false });
  const closer = ended([null, 900, 380, 400], { starts: [0, 510, 0, 0] });
  assert.deepEqual(whyCaught(...closer), { kind: "slowest", rival: 1, gap: 10, headStarts: true });
});

test("a head start may take a time below zero", () => {
  const round = ended([null, 300, 200, 400], { starts: [0, 1500, 1500, 1000] });
  assert.equal(whyCaught(...round).gap, 600);
});

test("of level times the first to arrive is safe", () => {
  const round = ended([null, 300, 900, 500], { starts: [0, 0, 400, 0] });
  assert.deepEqual(whyCaught(...round), { kind: "level", rival: 2, gap: 0, headStarts: true });
});

test("a seat may be caught without a time", () => {
  const kindOf = (...how) => whyCaught(...ended(...how)).kind;
  const nobody = [null, null, null, null];
  assert.equal(kindOf([null, 300, 400, null]), "no_call");
  assert.equal(kindOf(nobody, { result: { by_lot: true, reason: "lot" } }), "lot");
  assert.equal(kindOf(nobody, { opener: null, result: { reason: "false_call" } }), "false_call");
});

test("in a final the opener catches the other, but a race that opened by itself is run", () => {
  const beaten = whyCaught(...ended([null, null, null, null], { ring: [3, 0] }));
  assert.deepEqual([beaten.kind, beaten.rival], ["beaten", 0]);
  const run = ended([300, null, null, 390], { ring: [3, 0], opener: null, called: [0, 3] });
  assert.equal(whyCaught(...run).gap, 90);
});

test("seats that are out are not among those who never called", () => {
  assert.deepEqual(stragglers({ ring: [4, 0, 2], called: [2] }), [0, 4]);
});

test("a late call takes its place in the order, and is measured like any other", () => {
  const round = ended([null, 300, 400, null], { result: { late: [null, null, null, 1250] } });
  assert.deepEqual(followers(...round), [1, 2, 3]);
  assert.deepEqual(whyCaught(...round), { kind: "slowest", rival: 2, gap: 850, headStarts: false });
});

test("no gap is measured against a penalty", () => {
  const { kind, rival, gap } = whyCaught(...ended([null, 1000, 312, 1100], { result: { penalised: [1] } }));
  assert.deepEqual([kind, rival, gap], ["behind_masher", 1, 0]);
});

test("whoever opened a race was safe in it, so a catch since then was missed", () => {
  const before = aView({ phase: "race", opener: 0, called: [0], seats: [aSeat({ asleep: true }), aSeat()] });
  assert.equal(catchesMissed(before, aView({ round: 3, seats: [aSeat({ caught: 1 }), aSeat()] })), 1);
});
