import assert from "node:assert/strict";
import { test } from "node:test";

import { isRemoved, isRenamed } from "../../static/table/state/view.js";
import { aSeat, aView } from "./views.js";

const named = (you, ...names) => aView({ you, seats: names.map((name) => aSeat({ name })) });

test("only a new name on one's own seat is news", () => {
  assert.ok(isRenamed(named(0, "Meanie", "Bo"), named(0, "Vega 42", "Bo")));
  assert.ok(!isRenamed(named(1, "Meanie", "Bo"), named(1, "Vega 42", "Bo")));
  assert.ok(!isRenamed(named(null, "Meanie", "Bo"), named(0, "Ada", "Bo")));
  assert.ok(!isRenamed(null, named(0, "Ada", "Bo")));
});

test("only one's own seat losing its player is a removal", () => {
  assert.ok(isRemoved(named(0, "Ada", "Bo"), named(null, "", "Bo")));
  assert.ok(!isRemoved(named(0, "Ada", "Bo"), named(null, "Ada’s phone", "Bo")));
  assert.ok(!isRemoved(named(1, "Ada", "Bo"), named(1, "", "Bo")));
  assert.ok(!isRemoved(named(null, "Ada", "Bo"), named(null, "", "Bo")));
});
