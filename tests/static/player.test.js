import "./django.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { Player } from "../../static/table/state/player.js";
import { flow, SIGN, together } from "./tables.js";
import { aResult, aSeat, aView } from "./views.js";

const FOUR = ["7H", "7S", "7D", "7C"];
const FOURTH_IS_NEXT = { hand: ["7H", "7S", "7D", "2C", "3C"], upcoming: "7C" };

/** A player who was dealt `view` five seconds ago, on a clock that only `wait` moves. */
function seat(t, view) {
  let now = 10_000;
  t.mock.method(performance, "now", () => now);
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const player = new Player((message) => sent.push(message));
  const wait = (ms) => (now += ms);
  player.receive(view);
  wait(5000);
  return { player, sent, wait, press: (...rest) => player.call(now, ...rest) };
}

const passes = (sent) => sent.map(({ card, passes }) => [card, passes]);

test("in flow the next card is in hand at once, and can be passed ahead of the view", (t) => {
  const { player, sent } = seat(t, flow());
  player.tap("3C");
  assert.deepEqual(player.hand, ["7H", "7S", "KD", "2C", "9D"]);
  player.tap("9D");
  assert.deepEqual(passes(sent), [["3C", 0], ["9D", 1]]);
  assert.equal(player.mayPass, false);

  player.receive(flow({ counts: [1, 0, 0], hand: ["7H", "7S", "KD", "2C", "9D"], upcoming: "4S" }));
  assert.deepEqual(player.hand, ["7H", "7S", "KD", "2C", "4S"]);
  player.tap("KD");
  assert.deepEqual(sent[2], { type: "pass", round: 1, deal: 1, passes: 2, card: "KD", id: 3 });
});

test("another seat's pass does not bring back a card that is on its way", (t) => {
  const { player } = seat(t, flow());
  player.tap("3C");
  player.receive(flow({ counts: [0, 1, 0], passes: 1 }));
  assert.equal(player.hand.includes("3C"), false);
});

test("a refused pass takes back those that were sent after it", (t) => {
  const { player, sent } = seat(t, flow());
  player.tap("3C");
  player.tap("9D");
  player.refuse({ id: sent[0].id, code: "paused", message: "Paused." });
  assert.deepEqual(player.hand, flow().hand);
});

test("with an empty pile a tapped card waits for the next, and stays if that matches", (t) => {
  const hand = ["7H", "7S", "KD", "2C"];
  const empty = { hand, upcoming: null, waiting_for: [] };
  const { player, sent } = seat(t, flow(empty));
  player.tap("KD");
  player.receive(flow({ hand: [...hand, "KS"], upcoming: null }));
  assert.deepEqual(sent, []);
  player.receive(flow({ ...empty, deal: 2 }));
  player.tap("KD");
  player.receive(flow({ hand: [...hand, "5S"], deal: 2 }));
  assert.deepEqual(passes(sent), [["KD", 0]]);
});

test("together a choice is final, stays in the hand, and queues nothing", (t) => {
  const { player, sent } = seat(t, together());
  player.tap("KD");
  player.tap("2C");
  assert.deepEqual([player.chosen, player.hand.length], ["KD", 4]);
  player.receive(together({ counts: [1, 0, 0], chosen: "KD" }));
  player.tap("2C");
  player.receive(together({ counts: [1, 1, 1], hand: ["7H", "7S", "2C", "AS"] }));
  assert.deepEqual([passes(sent), player.chosen, player.mayPass], [[["KD", 0]], null, true]);
});

test("passing goes on in a quiet race, with the raised card and the clock's warning", (t) => {
  const { player, sent } = seat(t, together({ clock_ms: 6000 }));
  player.raise("KD");
  player.receive(together(SIGN));
  assert.deepEqual([player.raised, player.hurried], ["KD", true]);
  player.pass();
  assert.deepEqual(passes(sent), [["KD", 0]]);
});

test("cards stop in a race that opened by itself, and for a seat that has called", (t) => {
  const { player, sent, press } = seat(t, together({ phase: "race" }));
  player.tap("KD");
  player.receive(together({ ...SIGN, deal: 2 }));
  press();
  player.tap("KD");
  assert.deepEqual(sent.map(({ type }) => type), ["call"]);
});

test("a holder of four who presses before the race is shown reports 0", (t) => {
  const { sent, press } = seat(t, aView({ hand: FOUR }));
  press();
  assert.deepEqual(sent, [{ type: "call", round: 1, deal: 1, reaction_ms: 0, id: 1 }]);
});

for (const [stamp, reaction] of [[14_990, 290], [0, 300], [1.7e12, 300], [500, 300], [NaN, 300]]) {
  test(`a press stamped ${stamp} at 15000 is timed at ${reaction} ms`, (t) => {
    const { player, sent } = seat(t, together(SIGN));
    player.raceShownAt = 14_700;
    player.call(stamp);
    assert.equal(sent[0].reaction_ms, reaction);
  });
}

test("a false call that would be caught is dropped when it looks like a slip", (t) => {
  const { player, sent, wait, press } = seat(t, together());
  press(true);
  player.tap("KD");
  wait(300);
  press();
  player.receive(together({ deal: 2 }));
  wait(900);
  press();
  assert.deepEqual(sent.map(({ type }) => type), ["pass"]);
  wait(200);
  press();
  assert.deepEqual(sent[1], { type: "call", round: 1, deal: 2, id: 2 });
});

test("a call is never dropped for being quick when it is right", (t) => {
  const { player, sent, press } = seat(t, flow(FOURTH_IS_NEXT));
  player.tap("3C");
  press(true);
  player.receive(flow({ ...SIGN, deal: 2 }));
  player.tap("3C");
  press();
  assert.deepEqual(sent.map(({ type }) => type), ["pass", "call", "pass", "call"]);
});

test("a call never overtakes the put-off pass that drew its fourth card", (t) => {
  const { player, sent, press } = seat(t, flow(FOURTH_IS_NEXT));
  player.tap("3C");
  player.refuse({ id: 1, code: "unavailable", message: "Busy." });
  press();
  t.mock.timers.tick(1000);
  assert.deepEqual(sent.map(({ type }) => type), ["pass", "pass", "call"]);
});

test("somebody who is out cannot call", (t) => {
  const { sent, press } = seat(t, together({ ...SIGN, ring: [1, 2], hand: [] }));
  press();
  assert.deepEqual(sent, []);
});

const RACE = { phase: "race", opener: 1, called: [1] };
const LOST = { ...RACE, phase: "result", result: aResult({ caught: 0 }) };
const withOwn = (changes, view = {}) => aView({ seats: [aSeat(changes), aSeat(), aSeat()], ...view });

/** A player who has been looking at a race for 900 ms when `ending` comes. */
function overtaken(t, ending) {
  const table = seat(t, aView(RACE));
  table.player.raceShownAt = performance.now();
  table.wait(900);
  table.player.receive(ending);
  return table;
}

for (const phase of ["result", "over"]) {
  test(`a press just after the ${phase} view is sent once, with its time and no complaint`, (t) => {
    const { player, sent, wait, press } = overtaken(t, aView({ ...LOST, phase }));
    wait(400);
    press();
    press();
    assert.deepEqual(sent, [{ type: "call", round: 1, deal: 1, reaction_ms: 1300, id: 1 }]);
    player.refuse({ id: 1, code: "wrong_phase", message: "Not now." });
    assert.deepEqual([player.hint, player.hasCalled], [null, false]);
  });
}

test("a press two seconds after the result is no call, whatever views came since", (t) => {
  const { player, sent, wait, press } = overtaken(t, aView(LOST));
  wait(1999);
  player.receive(aView(LOST));
  wait(1);
  press();
  assert.deepEqual(sent, []);
});

test("nobody who has called is late", (t) => {
  assert.equal(overtaken(t, withOwn({ asleep: true }, LOST)).player.late.timeLeft, 0);
});

test("catches are missed only across a break, and not after a call of your own", (t) => {
  const { player } = seat(t, aView());
  player.receive(withOwn({ caught: 1, asleep: true }, RACE));
  player.disconnect();
  player.receive(withOwn({ caught: 2 }, { round: 3 }));
  assert.equal(player.missed, 0);
  player.disconnect();
  player.receive(withOwn({ caught: 4 }, { round: 6 }));
  assert.equal(player.missed, 2);
});
