import "./django.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { loadDeck } from "../../static/table/state/decks.js";
import { adviceFor, cheerFor, isForLittleOnes } from "../../static/table/state/little-ones.js";
import { aResult, aView } from "./views.js";

const setOf = (text, picture) => ({ label: text, fronts: [{ text, picture }] });
const DECKS = {
  animals: { learning: false, sets: [setOf("owl", "animals.svg#owl"), setOf("cat", "animals.svg#cat")] },
  words: { learning: false, sets: [setOf("owl"), setOf("cat")] },
};
globalThis.fetch = async (address) => Response.json(DECKS[address.match(/decks\/(\w+)/)[1]]);
const [animals, words] = Object.keys(DECKS).map((code) => ({ deck: { code, version: 1 } }));
await Promise.all([animals, words].map(loadDeck));

const [OWLS, CATS] = [["7H", "7S", "7D", "7C"], ["KH", "KS", "KD", "KC"]];
const fronts = Object.fromEntries([OWLS, CATS].flatMap((cards, set) => cards.map((card) => [card, [set, 0]])));
const little = (changes) => aView({ ...animals, passing: "together", turn_seconds: 0, fronts, ...changes });
const holding = (hand, changes) => ({ hand, mayPass: true, chosen: null, hasCalled: false, ...changes });

test("only a table of pictures with gentle rules is for little ones", () => {
  assert.ok(isForLittleOnes(little()));
  const others = [words, { deck: undefined }, { turn_seconds: 5 }, { ending: "knockout" }, { reserved: true }];
  for (const change of others) assert.ok(!isForLittleOnes(little(change)), JSON.stringify(change));
});

test("the advice is the odd card, then the button, and nothing while others choose", () => {
  const hand = ["7H", "KS", "7D", "7C"];
  assert.deepEqual(adviceFor(little(), holding(hand)), { card: "KS", words: "Tap this card: cat." });
  assert.equal(adviceFor(little(), holding(hand, { chosen: "KS" })), null);
  assert.equal(adviceFor(little(), holding(OWLS)).card, null);
  assert.equal(adviceFor(little({ phase: "race" }), holding(hand)).card, null);
  assert.equal(adviceFor(little({ phase: "race" }), holding(hand, { hasCalled: true })), null);
  assert.equal(adviceFor(little({ you: null, hand: [] }), holding([])), null);
});

test("a result names your own four before the first caller's", () => {
  const ended = (hands) => little({ phase: "result", opener: 1, result: aResult({ hands }) });
  assert.equal(cheerFor(ended([OWLS, CATS, []])), "Four the same: owl!");
  assert.equal(cheerFor(ended([["7H"], CATS, []])), "Four the same: cat!");
});
