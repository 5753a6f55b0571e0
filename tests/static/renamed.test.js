import assert from "node:assert/strict";
import { test } from "node:test";

import { isRenamed } from "../../static/table/state/view.js";
import { aSeat, aView } from "./views.js";

const named = (you, ...names) => aView({ you, seats: names.map((name) => aSeat({ name })) });

test("only a new name on one's own seat is news", () => {
  assert.ok(isRenamed(named(0, "Meanie", "Bo"), named(0, "Vega 42", "Bo")));
  assert.ok(!isRenamed(named(1, "Meanie", "Bo"), named(1, "Vega 42", "Bo")));
  assert.ok(!isRenamed(named(null, "Meanie", "Bo"), named(0, "Ada", "Bo")));
  assert.ok(!isRenamed(null, named(0, "Ada", "Bo")));
});
