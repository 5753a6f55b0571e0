import assert from "node:assert/strict";
import { test } from "node:test";

import { afterword } from "../../static/table/state/afterword.js";

const atOnce = async () => {};

/** Each is a status, or null for a lost request. The last one repeats. */
function server(...statuses) {
  const ask = async () => {
    const status = statuses[Math.min(ask.asked++, statuses.length - 1)];
    if (status === null) throw new TypeError("Failed to fetch");
    return new Response(status === 204 ? null : `answer ${status}`, { status });
  };
  return Object.assign(ask, { asked: 0 });
}

test("it asks again until the match is recorded, through a lost request and an outage", async () => {
  assert.equal(await afterword(server(202, null, 503, 200), atOnce), "answer 200");
});

test("a match that did not count is asked about once", async () => {
  const ask = server(204);
  assert.deepEqual([await afterword(ask, atOnce), ask.asked], ["", 1]);
});

test("it gives up in the end, and never shows an error page", async () => {
  assert.equal(await afterword(server(500), atOnce), "");
});

test("it outlasts a network that is away for long", async () => {
  assert.equal(await afterword(server(...Array(20).fill(null), 200), atOnce), "answer 200");
});
