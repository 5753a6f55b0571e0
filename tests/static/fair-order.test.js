import assert from "node:assert/strict";
import { test } from "node:test";

import { FairOrder, callForLater } from "../../static/table/state/fair-order.js";
import { aView } from "./views.js";

test("calls go in the order of their instants, and by lot within one", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const lots = [0.1, 0.9, 0.2, 0.5];
  mock.method(Math, "random", () => lots.shift());
  const [order, sent] = [new FairOrder(), []];
  for (const [name, at] of [["late", 103], ["a", 100.2], ["b", 100.1], ["c", 99.9]]) {
    order.add(at, () => sent.push(name));
  }
  mock.timers.tick(16);
  assert.deepEqual(sent, ["b"]);
  for (let more = 0; more < 3; more++) mock.timers.tick(8);
  assert.deepEqual(sent, ["b", "c", "a", "late"]);
});

test("of four who press at one instant, each is sent last about equally often", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  let state = 1;
  mock.method(Math, "random", () => (state = (state * 48271) % 2147483647) / 2147483647);
  const timesLast = [0, 0, 0, 0];
  for (let race = 0; race < 1000; race++) {
    const order = new FairOrder();
    let last;
    for (const edge of timesLast.keys()) order.add(100 + edge / 10, () => (last = edge));
    for (let step = 0; step < 4; step++) mock.timers.tick(16);
    timesLast[last]++;
  }
  assert.ok(timesLast.every((count) => Math.abs(count - 250) < 45), String(timesLast));
});

test("a press is timed from the owner's frame, and dropped if a new deal overtakes it", ({ mock }) => {
  const owner = { view: aView({ phase: "race" }), raceShownAt: 5000 };
  const outcomes = [owner.view, aView({ round: 2, deal: 2 })].map((view) => {
    const player = { view, raceShownAt: null, call: mock.fn() };
    callForLater(player, owner, 5300, false)();
    return [player.raceShownAt, player.call.mock.callCount()];
  });
  assert.deepEqual(outcomes, [[5000, 1], [null, 0]]);
});
