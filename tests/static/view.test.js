import assert from "node:assert/strict";
import { test } from "node:test";

import {
  fourOfAKind,
  inPlay,
  onTurn,
  ownSeat,
  raceOpened,
  roundEnded,
  sameDeal,
  turnCame,
} from "../../static/table/state/view.js";
import { aResult, aView } from "./views.js";

const race = (changes) => aView({ phase: "race", turn: null, passes: 9, ...changes });
const result = (changes) => race({ phase: "result", result: aResult(), ...changes });

test("a match is in play between the lobby and its end", () => {
  const phases = ["lobby", "passing", "race", "result", "over"];
  const playing = phases.filter((phase) => inPlay(aView({ phase })));
  assert.deepEqual(playing, ["passing", "race", "result"]);
});

test("the first seat has a seat and a turn like any other", () => {
  assert.equal(ownSeat(aView({ you: 0 })).label, "Ada");
  assert.equal(ownSeat(aView({ you: 2 })).label, "Cy");
  assert.equal(onTurn(aView({ you: 0, turn: 0 })), true);
  assert.equal(onTurn(aView({ you: 0, turn: 1 })), false);
});

test("a watcher has no seat, and no turn even when nobody has one", () => {
  assert.equal(ownSeat(aView({ you: null })), null);
  assert.equal(onTurn(aView({ you: null, turn: null })), false);
});

test("four of a kind is found wherever the fifth card lies", () => {
  const four = ["7H", "7S", "7D", "7C"];
  assert.equal(fourOfAKind(four), "7");
  for (let slot = 0; slot <= four.length; slot++) {
    assert.equal(fourOfAKind(four.toSpliced(slot, 0, "KD")), "7");
  }
});

test("a full house, a flush and an empty hand are not four of a kind", () => {
  assert.equal(fourOfAKind(["7H", "7S", "7D", "KC", "KD"]), null);
  assert.equal(fourOfAKind(["2H", "3H", "4H", "5H"]), null);
  assert.equal(fourOfAKind([]), null);
});

test("a deal goes on through its passes, its race and its result", () => {
  const views = [aView(), aView(), aView({ passes: 9 }), race(), result()];
  for (let step = 1; step < views.length; step++) {
    assert.equal(sameDeal(views[step - 1], views[step]), true, `step ${step}`);
  }
});

for (const [what, previous, next] of [
  ["the first view", null, aView()],
  ["the next round", aView(), aView({ round: 2 })],
  ["a round dealt again", aView(), aView({ redealt: "restart" })],
  ["a view with fewer passes", aView({ passes: 5 }), aView({ passes: 4 })],
  ["passing after a race", race({ passes: 0 }), aView()],
]) {
  test(`${what} is a new deal`, () => assert.equal(sameDeal(previous, next), false));
}

test("a turn comes once, however often its view is repeated", () => {
  const yours = aView({ turn: 0, passes: 2 });
  assert.equal(turnCame(aView({ turn: 2, passes: 1 }), yours), true);
  assert.equal(turnCame(yours, { ...yours, watchers: 1 }), false);
  assert.equal(turnCame(yours, aView({ turn: 1, passes: 3 })), false);
});

test("a turn comes again after a reload, a lap that was missed or a new deal", () => {
  const yours = aView({ turn: 0 });
  assert.equal(turnCame(null, yours), true);
  assert.equal(turnCame(yours, { ...yours, passes: 3 }), true);
  assert.equal(turnCame(yours, { ...yours, redealt: "outage" }), true);
});

test("a race opens once in each deal", () => {
  assert.equal(raceOpened(aView(), race()), true);
  assert.equal(raceOpened(null, race()), true);
  assert.equal(raceOpened(race(), race({ round: 2 })), true);
  assert.equal(raceOpened(race(), race({ called: [1] })), false);
  assert.equal(raceOpened(race(), result()), false);
});

test("a round ends once, also when its race was missed", () => {
  assert.equal(roundEnded(race(), result()), true);
  assert.equal(roundEnded(aView(), result()), true);
  assert.equal(roundEnded(result(), result({ round: 2 })), true);
  assert.equal(roundEnded(result(), result({ phase: "over" })), false);
  assert.equal(roundEnded(aView(), race()), false);
});
