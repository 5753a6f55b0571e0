import assert from "node:assert/strict";
import { test } from "node:test";

import { characterOf } from "../../static/table/input/keys.js";

test("on a keyboard with another script, a key counts by its place", () => {
  const pressed = [["ы", "KeyS"], ["б", "Comma"], ["ю", "Period"], ["é", "Digit2"], ["A", "KeyQ"]];
  assert.equal(pressed.map(([key, code]) => characterOf({ key, code })).join(""), "s,.2a");
});
