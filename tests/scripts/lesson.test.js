import "./django.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { Lesson } from "../../static/table/state/lesson.js";
import { Player } from "../../static/table/state/player.js";
import { fourOfAKind } from "../../static/table/state/view.js";

const GAMES = [
  ["sleep", "turns", "loud", "free", "limit", 3],
  ["pig", "together", "quiet", "caught", "knockout", 3],
  ["spoons", "flow", "quiet", "caught", "knockout", 1],
  ["donkey", "together", "loud", "free", "tiebreak", 6],
].map(([game, passing, signal, false_call, ending, limit]) => {
  return { game, passing, signal, false_call, ending, limit };
});
const [, PIG, SPOONS, DONKEY] = GAMES;
const TICK_MS = 100;

/** A lesson and the page's own Player, on a fake clock. */
function classroom(t, rules) {
  const room = { now: 1, said: [], views: [], over: false };
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => room.now);
  const player = (room.player = new Player((message) => lesson.send(message)));
  const pupil = {
    view(view) {
      room.views.push(view);
      player.receive(view);
      if (view.phase === "race") player.raceShownAt ??= room.now;
    },
    refused: (refusal) => player.refuse(refusal),
    coach: (words) => room.said.push(words),
  };
  const lesson = new Lesson(pupil, rules);
  lesson.run().then(() => (room.over = true));

  room.wait = async (ms) => {
    for (let left = ms; left > 0; left -= TICK_MS) {
      room.now += TICK_MS;
      t.mock.timers.tick(TICK_MS);
      await new Promise(setImmediate);
    }
  };
  /** Do as told, taking `thinkMs` over each move. */
  room.obey = async (thinkMs, done = () => room.over) => {
    const limit = room.now + 180_000;
    while (!done()) {
      assert.ok(room.now < limit, `Stuck at: ${room.said.at(-1)}`);
      const { phase } = player.view;
      if (rightMove(room)) {
        const decided = room.now + thinkMs;
        const unchanged = () => player.view.phase === phase;
        while (room.now < decided && unchanged()) await room.wait(TICK_MS);
        if (unchanged()) rightMove(room)?.();
      }
      await room.wait(TICK_MS);
    }
  };
  return room;
}

function rightMove({ player, now }) {
  const { view, hand } = player;
  if (view.result) return () => player.ready();
  if (player.mayCall && (view.phase === "race" || fourOfAKind(hand))) return () => player.call(now);
  return player.mayPass ? () => player.tap(hand.findLast(([rank]) => rank !== "K")) : null;
}

function seeded(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

for (const rules of GAMES) {
  test(`${rules.game} takes under a minute at two seconds a move`, async (t) => {
    const room = classroom(t, rules);
    await room.obey(2000);
    assert.ok(room.now < 60_000, `${room.now} ms`);
  });

  test(`${rules.game} tells a quick pupil that they are safe, and a slow one not`, async (t) => {
    for (const [thinkMs, words] of [
      [400, /^Safe again!/],
      [5000, /^Caught, this time!/],
    ]) {
      const room = classroom(t, rules);
      await room.obey(thinkMs);
      assert.match(room.said.at(-1), words);
    }
  });

  test(`${rules.game} can be finished after any presses`, async (t) => {
    for (let seed = 1; seed <= 12; seed++) {
      const room = classroom(t, rules);
      const { player } = room;
      const below = seeded(seed);
      const presses = [
        () => player.tap(player.hand[below(player.hand.length)]),
        () => player.tap(player.hand[below(player.hand.length)]),
        () => player.raise(player.hand[below(player.hand.length)]),
        () => player.call(room.now),
        () => player.ready(),
      ];
      for (let count = seed * 20; count > 0 && !room.over; count--) {
        presses[below(presses.length)]();
        await room.wait(below(3) * TICK_MS);
      }
      await room.obey(500);
      for (const { hand, seats, stock } of room.views) {
        assert.equal(new Set(hand).size, seats[0].cards);
        assert.ok(stock >= 0);
      }
    }
  });
}

test("a quiet sign is left for the pupil to notice, and cards can still be passed", async (t) => {
  for (const rules of [PIG, SPOONS]) {
    const room = classroom(t, rules);
    const { player, said } = room;
    await room.obey(500, () => said.at(-1).includes("but watch"));
    while (player.view.phase !== "race") await room.wait(TICK_MS);
    player.tap(player.hand[0]);
    await room.wait(1500);
    assert.equal(player.view.seats[0].passes, 1);
    assert.match(said.at(-1), /but watch/);
    await room.wait(500);
    assert.match(said.at(-1), /Press (Nose|Spoon)!$/);
  }
});

test("a false call is explained, and costs the pupil nothing", async (t) => {
  const room = classroom(t, SPOONS);
  await room.wait(1500);
  room.player.call(room.now);
  await room.wait(TICK_MS);
  assert.match(room.player.hint.text, /would be caught/);
  assert.ok(room.player.mayCall);
});

test("in Pig, Koala spells the word, one letter of it for a false call", async (t) => {
  const room = classroom(t, PIG);
  await room.obey(500);
  const results = new Map(room.views.map(({ round, result }) => [round, result?.reason]));
  assert.deepEqual([...results.values()], ["slowest", "false_call", "slowest"]);
  assert.ok(room.player.view.seats[3].out);
  assert.match(room.said.at(-1), /Spell PIG and you are out/);
});

test("in Spoons one catch closes the ring, and a pile waits for a pupil who reads", async (t) => {
  const room = classroom(t, SPOONS);
  await room.wait(60_000);
  assert.equal(room.player.view.seats[0].pile, 5);
  await room.obey(500);
  assert.deepEqual(room.player.view.ring, [1, 2, 0]);
});

test("letters are spoken of only where the word has the limit's length", async (t) => {
  for (const [limit, spelt] of [
    [6, true],
    [5, false],
  ]) {
    const room = classroom(t, { ...DONKEY, limit });
    await room.obey(500);
    assert.equal(/letter/.test(room.said.join()), spelt);
  }
});
