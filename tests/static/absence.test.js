import assert from "node:assert/strict";
import { test } from "node:test";

import { claimableSeats, HostWatch, standingOf } from "../../static/table/state/absence.js";
import { aSeat, aView } from "./views.js";

function watch(t, ...views) {
  const clock = { now: 0 };
  t.mock.method(performance, "now", () => clock.now);
  const host = new HostWatch();
  for (const view of views) host.receive(aView(view));
  return { host, clock };
}

test("a watcher may ask for a guest's seat that is offline or away, until the match is over", () => {
  const seats = [
    aSeat({ guest: true, online: true }),
    aSeat({ guest: true, online: false }),
    aSeat({ guest: true, online: true, away: true }),
    aSeat({ guest: false, online: false }),
    null,
  ];
  assert.deepEqual(claimableSeats(aView({ seats, you: null, phase: "lobby" })), [1, 2]);
  assert.deepEqual(claimableSeats(aView({ seats, you: null, phase: "over" })), []);
  assert.deepEqual(claimableSeats(aView({ seats, you: 0 })), []);
  assert.deepEqual(claimableSeats(aView({ seats, you: null, quick: true })), []);
});

const claims = [{ id: 7, seat: 0, name: "Ada" }];
for (const [view, standing] of [
  [{ claims, decider: 0 }, "asked"],
  [{ claims, decider: null, host_ms: 0 }, "awaiting host"],
  [{ claims, decider: null }, "nobody there"],
  [{ claim_news: [{ id: 7, outcome: "refused" }] }, "refused"],
  [{ claim_news: [{ id: 7, outcome: "unseated" }] }, "unseated"],
]) {
  test(`"${standing}" is told to whom it concerns, and to nobody else`, () => {
    assert.equal(standingOf(aView({ you: null, ...view }), 7), standing);
    assert.equal(standingOf(aView({ you: null, ...view }), 8), null);
  });
}

test("the wait for a host counts down, after long enough for a reload", (t) => {
  const { host, clock } = watch(t, { paused: "host", host_ms: 30_000 });
  assert.equal(host.secondsLeft, null);
  clock.now = 2500;
  assert.equal(host.secondsLeft, 28);
  host.receive(aView({ paused: "host" }));
  assert.deepEqual([host.secondsLeft, host.isRunning], [null, false]);
});

for (const [where, view, seconds] of [
  ["a waiting room", { phase: "lobby" }, 20],
  ["a request that nobody else can answer", { claims, decider: null }, 20],
  ["a match that goes on", {}, null],
  ["a quick match's room", { phase: "lobby", quick: true }, null],
]) {
  test(`${where} ${seconds ? "shows" : "needs no"} countdown for its host`, (t) => {
    const { host, clock } = watch(t, { host_ms: 30_000, ...view });
    clock.now = 10_000;
    assert.equal(host.secondsLeft, seconds);
  });
}

test("a new host is told of for a while, where a host can do anything", (t) => {
  const { host, clock } = watch(t, { host: 0 }, { host: 1 });
  assert.equal(host.isNew, true);
  clock.now = 8000;
  assert.equal(host.isNew, false);
  host.receive(aView({ host: 0, quick: true }));
  assert.equal(host.isNew, false);
});
