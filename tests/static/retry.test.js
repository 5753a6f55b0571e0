import assert from "node:assert/strict";
import { test } from "node:test";

let pages = 0;

/** A page of its own, on a fake clock. `tell` is htmx reporting on a request. */
async function open(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(Math, "random", () => 0.5);
  const notice = { textContent: "", dataset: { words: "Trying again", unsent: "Not sent" } };
  const document = Object.assign(new EventTarget(), { getElementById: () => notice });
  const window = Object.assign(new EventTarget(), { setTimeout });
  Object.assign(globalThis, { document, window });
  await import(`../../static/site/retry.js?${++pages}`);
  const elt = new EventTarget();
  const retried = t.mock.fn();
  elt.addEventListener("retry", retried);
  const tell = (name, { verb = "get", ...rest } = {}) => {
    const detail = { requestConfig: { verb, elt }, verb, ...rest };
    document.dispatchEvent(new CustomEvent(`htmx:${name}`, { detail }));
    return detail;
  };
  return { notice, window, tell, retries: () => retried.mock.callCount() };
}

for (const failure of ["sendError", "responseError", "timeout"]) {
  test(`after a ${failure} it says so and tries again, until that works`, async (t) => {
    const { notice, tell, retries } = await open(t);
    for (const [count, wait] of [1000, 2000, 4000, 8000, 15_000, 15_000].entries()) {
      tell(failure);
      tell("afterRequest");
      t.mock.timers.tick(wait - 1);
      assert.deepEqual([notice.textContent, retries()], ["Trying again", count]);
      t.mock.timers.tick(1);
    }
    tell(failure);
    tell("afterRequest", { successful: true });
    t.mock.timers.tick(60_000);
    assert.deepEqual([notice.textContent, retries()], ["", 6]);
  });
}

test("it tries at once when the network is back", async (t) => {
  const { window, tell, retries } = await open(t);
  tell("sendError");
  window.dispatchEvent(new Event("online"));
  assert.equal(retries(), 1);
});

test("a refresh has a time limit, and a press that fails is told, not repeated", async (t) => {
  const { notice, tell, retries } = await open(t);
  assert.equal(tell("configRequest").timeout, 10_000);
  assert.equal(tell("configRequest", { verb: "post" }).timeout, undefined);
  tell("sendError", { verb: "post" });
  t.mock.timers.tick(60_000);
  assert.deepEqual([notice.textContent, retries()], ["Not sent", 0]);
});
