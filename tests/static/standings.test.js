import assert from "node:assert/strict";
import { test } from "node:test";

import {
  awards,
  finalists,
  knockedOut,
  podium,
  standings,
  wonOnFours,
} from "../../static/table/state/standings.js";
import { aResult, aSeat, aView } from "./views.js";

const FRESH = { place: null, out: false, points: 0, fours: 0, quickest_ms: null };

function over(seats, changes = {}) {
  return aView({
    phase: "over",
    round: 5,
    seats: seats.map((seat) => aSeat({ ...FRESH, ...seat })),
    winners: [...seats.keys()].filter((number) => seats[number].place === 1),
    ...changes,
  });
}

const placed = (...places) => over(places.map((place) => ({ place })));
const numbers = (seats) => seats.map(({ number }) => number);
const steps = (view) => podium(view).map(({ place, seats }) => [place, numbers(seats)]);

test("the standings go by place, whatever the catches", () => {
  const view = over([{ place: 3, caught: 0 }, { place: 1, caught: 2 }, { place: 2, caught: 1 }]);
  assert.deepEqual(numbers(standings(view)), [1, 2, 0]);
});

test("an abandoned match has no podium or awards, and those who were out come last", () => {
  const seats = [{ place: 3, out: true, fours: 2 }, { caught: 2 }, { caught: 1 }];
  const view = over(seats, { winners: null });
  assert.deepEqual([numbers(standings(view)), podium(view), awards(view)], [[2, 1, 0], [], []]);
});

test("the winner stands in the middle of the first three", () => {
  assert.deepEqual(steps(placed(4, 1, 3, 2)), [[2, [3]], [1, [1]], [3, [2]]]);
});

test("level seats share a step, and the place that they skip has none", () => {
  assert.deepEqual(steps(placed(1, 3, 1)), [[1, [0, 2]], [3, [1]]]);
  assert.deepEqual(steps(placed(4, 1, 1, 1)), [[1, [1, 2, 3]]]);
});

test("the last two of more are finalists until the match is over", () => {
  const left = (outs, phase = "result") => finalists(over(outs.map((out) => ({ out })), { phase }));
  assert.deepEqual(left([true, false, true, false]), [1, 3]);
  assert.deepEqual(left([true, false, false, false]), []);
  assert.deepEqual(left([false, false]), []);
  assert.deepEqual(left([true, false, false], "over"), []);
});

test("a round knocks out only the seat that it caught", () => {
  const caught = (seat) => over([{ out: true }, {}, {}], { result: aResult({ caught: seat }) });
  assert.deepEqual([knockedOut(caught(0)), knockedOut(caught(1))], [true, false]);
});

test("fours are said to decide only where catches were level", () => {
  const second = (seat) => over([{ place: 1, caught: 1 }, seat], { ending: "tiebreak" });
  assert.equal(wonOnFours(second({ place: 2, caught: 1 })), true);
  assert.equal(wonOnFours(second({ place: 2, caught: 2 })), false);
  assert.equal(wonOnFours(second({ place: 1, caught: 1 })), false);
});

test("awards come from the match's own figures, two at most", () => {
  const view = over([
    { place: 1, fours: 1, quickest_ms: 410 },
    { place: 2, caught: 1, fours: 3 },
    { place: 3, caught: 3, fours: 3, quickest_ms: 288 },
  ]);
  assert.deepEqual(awards(view), [
    { name: "quickest", figure: 288, seats: [2] },
    { name: "fours", figure: 3, seats: [1, 2] },
  ]);
});

test("an award that nobody earned, or that three would share, gives way to the next", () => {
  const seats = [0, 1, 3].map((caught, seat) => ({ place: seat + 1, caught, fours: 1 }));
  assert.deepEqual(awards(over(seats)), [{ name: "uncaught", figure: 5, seats: [0] }]);
  assert.deepEqual(awards(over(seats, { ending: "knockout", limit: 1 })), []);
  assert.deepEqual(awards(over([{ place: 1 }, { place: 2, caught: 1 }], { round: 1 })), []);
});
