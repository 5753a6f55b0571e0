import "./django.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { awaitsDeck, frontOf, hasFronts, hidesMatches, loadDeck, partnerOf } from "../../static/table/state/decks.js";
import { Player } from "../../static/table/state/player.js";
import { flow, together } from "./tables.js";
import { aView } from "./views.js";

const WORDS = { learning: true, sets: [{ label: "dog", fronts: [{ text: "dog" }, { text: "cane" }] }] };
const PICTURES = { learning: false, sets: [{ label: "owl", fronts: [{ text: "owl" }] }] };
const [FOUR, NONE] = [["7H", "7S", "7D", "7C"], ["7H", "8S", "9D", "TC"]];

let version = 0;

/** The part of a view that names a deck which the page has fetched. */
async function fetched(t, contents) {
  const named = { deck: { code: "words", version: ++version } };
  t.mock.method(globalThis, "fetch", async () => Response.json(contents));
  await loadDeck(named);
  return named;
}

/** What a press sends and shows, this long after the deal. */
function press(t, view, wait) {
  let now = 10_000;
  t.mock.method(performance, "now", () => now);
  const sent = [];
  const player = new Player((message) => sent.push(message));
  player.receive(view);
  now += wait;
  player.call(now);
  return { sent, hint: player.hint, hasCalled: player.hasCalled, player };
}

test("a deck is asked for until it comes, and matches stay hidden meanwhile", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const answers = [() => Promise.reject(new TypeError()), () => new Response("", { status: 503 }), () => Response.json(PICTURES)];
  const fetch = t.mock.method(globalThis, "fetch", async () => answers.shift()());
  const view = aView({ deck: { code: "animals", version: 1 }, fronts: { "7H": [0, 0] } });
  const loading = loadDeck(view);
  while (answers.length) {
    assert.ok(awaitsDeck(view) && hasFronts(view) && hidesMatches(view));
    await new Promise(setImmediate);
    t.mock.timers.tick(4000);
  }
  await Promise.all([loading, loadDeck(view)]);
  assert.equal(fetch.mock.callCount(), 3);
  assert.deepEqual([frontOf(view, "7H"), hidesMatches(view)], [{ text: "owl" }, false]);
});

test("a deleted deck leaves the ordinary cards", async (t) => {
  t.mock.method(globalThis, "fetch", async () => new Response("", { status: 404 }));
  const view = aView({ deck: { code: "gone", version: 1 } });
  await loadDeck(view);
  assert.equal(hasFronts(view), false);
});

test("a card is never said to go with itself", async (t) => {
  const view = aView({ ...(await fetched(t, WORDS)), fronts: { "7H": [0, 0], "7S": [0, 1] } });
  assert.deepEqual([partnerOf(view, "7H"), partnerOf(view, "7S")], ["cane", "dog"]);
});

test("with a learning deck a press does the same whatever the hand holds", async (t) => {
  const deck = await fetched(t, WORDS);
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const false_call of ["free", "caught", "forfeit"]) {
    for (const wait of [100, 5000]) {
      const [four, none] = [FOUR, NONE].map((hand) => press(t, together({ ...deck, false_call, hand }), wait));
      assert.deepEqual([four.sent, four.hint, four.hasCalled], [none.sent, none.hint, none.hasCalled]);
      assert.equal(four.sent.length, false_call === "free" || wait > 1000 ? 1 : 0);
    }
  }
});

test("a queued card is held back for a match of pictures, but not in a learning deck", async (t) => {
  const decks = [[await fetched(t, PICTURES), []], [await fetched(t, WORDS), ["7H"]]];
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const [deck, passed] of decks) {
    const sent = [];
    const player = new Player((message) => sent.push(message.card));
    player.receive(flow({ ...deck, hand: NONE, upcoming: null, waiting_for: [] }));
    player.tap("7H");
    player.receive(flow({ ...deck, hand: [...NONE, "7S"], upcoming: null }));
    assert.deepEqual(sent, passed);
  }
});

test("after a forfeit one passes on, and four of a kind makes no call", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { player } = press(t, together({ false_call: "forfeit", hand: NONE }), 5000);
  assert.equal(player.mayPass, false);
  player.receive(together({ false_call: "forfeit", hand: FOUR, forfeit: { card: "TC" } }));
  player.call(performance.now());
  assert.deepEqual([player.mayPass, player.hasCalled], [true, false]);
});
