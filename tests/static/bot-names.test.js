import assert from "node:assert/strict";
import { test } from "node:test";

import { BOT_NAMES, labelOf } from "../../static/table/state/bot-names.js";

BOT_NAMES.Fox = "Volpe";

test("a bot's name is translated, and a person's is not", () => {
  assert.equal(labelOf({ name: "Fox", label: "Fox", bot: "expert" }), "Volpe");
  assert.equal(labelOf({ name: "Fox", label: "Fox (2)", bot: null }), "Fox (2)");
});

test("a bot from a later version keeps the name that it came with", () => {
  assert.equal(labelOf({ name: "Yak", label: "Yak", bot: "easy" }), "Yak");
});
