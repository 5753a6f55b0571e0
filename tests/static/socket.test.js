import assert from "node:assert/strict";
import { test } from "node:test";

import { Connection } from "../../static/table/state/socket.js";
import { aView } from "./views.js";

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];
  closed = false;

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.closed = true;
  }

  opens() {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
  }

  delivers(message) {
    if (this.readyState !== FakeSocket.OPEN) this.opens();
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  closes(code = 1006) {
    this.onclose?.({ code });
  }
}

/** A Connection in a page of its own, on a fake clock. A `random` of 0.5 leaves waits as they are. */
function open(t, { origin = "http://sleep.test", random = 0.5, options } = {}) {
  let now = 0;
  const sockets = [];
  const window = new EventTarget();
  const document = new EventTarget();
  Object.assign(globalThis, {
    document,
    location: { origin },
    addEventListener: window.addEventListener.bind(window),
    WebSocket: class extends FakeSocket {
      constructor(url) {
        super();
        this.url = url;
        sockets.push(this);
      }
    },
  });
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => now);
  t.mock.method(Math, "random", () => random);

  const heard = { views: [], refusals: [], states: [], reasons: [], roundTrips: [] };
  const connection = new Connection("/ws/v1/tables/ABCD", {
    view: (view) => heard.views.push(view),
    refused: (refusal) => heard.refusals.push(refusal),
    state: (state, reason) => heard.states.push(state) && heard.reasons.push(reason),
    roundTrip: (milliseconds) => heard.roundTrips.push(milliseconds),
  }, options);

  function wait(milliseconds) {
    for (const end = now + milliseconds; now < end; ) {
      now += 1;
      t.mock.timers.tick(1);
    }
  }

  function timeUntil(condition) {
    const start = now;
    while (!condition() && now - start < 60_000) wait(1);
    return condition() ? now - start : Infinity;
  }

  return {
    connection,
    sockets,
    heard,
    wait,
    timeUntil,
    timeUntilNextTry(tries = sockets.length) {
      return timeUntil(() => sockets.length > tries);
    },
    get socket() {
      return sockets.at(-1);
    },
    findNetwork: () => window.dispatchEvent(new Event("online")),
    setHidden(hidden) {
      document.hidden = hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
}

function connected(t, options) {
  const page = open(t, options);
  page.socket.delivers(aView());
  return page;
}

const PING = { type: "ping", steady: true };
const PONG = { type: "pong" };
const refusal = (code, message = "No.") => ({ type: "refused", code, message });

for (const [origin, address] of [
  ["http://192.168.1.7:8000", "ws://192.168.1.7:8000"],
  ["https://http.test", "wss://http.test"],
]) {
  test(`a page at ${origin} connects to ${address}`, (t) => {
    assert.equal(open(t, { origin }).socket.url, `${address}/ws/v1/tables/ABCD`);
  });
}

test("it is connected from the first view on, and hands on views and refusals", (t) => {
  const { socket, heard } = open(t);
  assert.deepEqual(heard.states, []);
  socket.delivers(aView());
  socket.delivers(refusal("not_your_turn"));
  socket.delivers(aView({ passes: 1 }));
  assert.deepEqual(heard.states, ["connected"]);
  assert.deepEqual(heard.views, [aView(), aView({ passes: 1 })]);
  assert.deepEqual(heard.refusals, [refusal("not_your_turn")]);
});

test("changes are handed on as whole views, and leave the earlier ones as they were", (t) => {
  const { socket, heard } = connected(t);
  socket.delivers({ type: "changes", passes: 1, turn: null, seats: { 1: { cards: 3 } } });
  socket.delivers({ type: "changes", stock: 7, seats: {} });
  const second = aView();
  Object.assign(second, { passes: 1, turn: null });
  second.seats[1].cards = 3;
  assert.deepEqual(heard.views, [aView(), second, { ...second, stock: 7 }]);
});

test("a move made without a line is not kept for later", (t) => {
  const page = connected(t);
  page.socket.closes();
  page.connection.send({ type: "pass", card: "KD" });
  page.timeUntilNextTry();
  page.connection.send({ type: "pass", card: "2C" });
  page.socket.delivers(aView());
  page.connection.send({ type: "call" });
  const sent = page.sockets.map((socket) => socket.sent);
  assert.deepEqual(sent, [[PING], [PING, { type: "call" }]]);
});

test("a pong gives the round trip, and the next ping follows it", (t) => {
  const { socket, heard, wait, timeUntil } = connected(t);
  wait(40);
  socket.delivers(PONG);
  socket.delivers(PONG);
  assert.deepEqual(heard.roundTrips, [40]);
  const pause = timeUntil(() => socket.sent.length > 1);
  assert.equal(pause, 1500);
  assert.deepEqual(socket.sent, [PING, PING]);
});

test("a dead line shows within five seconds, and what it delivers late is ignored", (t) => {
  const { socket, heard, timeUntil } = connected(t);
  socket.delivers(PONG);
  assert.ok(timeUntil(() => socket.closed) <= 5000);
  socket.delivers(aView({ passes: 1 }));
  socket.closes(4404);
  assert.deepEqual(heard.states, ["connected", "reconnecting"]);
  assert.deepEqual(heard.views, [aView()]);
});

test("a ping refused as too fast does not count as a dead line", (t) => {
  const { socket, heard, wait } = connected(t);
  socket.delivers(refusal("rate_limited"));
  wait(4000);
  assert.deepEqual(socket.sent, [PING, PING]);
  assert.deepEqual(heard.states, ["connected"]);
});

test("a socket that does not open is given up after five seconds, and tried less often", (t) => {
  const page = open(t);
  const goUnanswered = () => {
    const { socket } = page;
    return [page.timeUntil(() => socket.closed), page.timeUntilNextTry()];
  };
  const tries = Array.from({ length: 4 }, goUnanswered);
  assert.deepEqual(tries.flat(), [5000, 1000, 5000, 2000, 5000, 4000, 5000, 4000]);
  page.socket.delivers(aView());
  page.socket.closes();
  page.timeUntilNextTry();
  assert.deepEqual(goUnanswered(), [5000, 1000]);
});

test("a socket that has opened keeps its place in the server's queue for 15 seconds", (t) => {
  const page = open(t);
  page.wait(4000);
  page.socket.opens();
  const patience = page.timeUntil(() => page.sockets[0].closed);
  assert.equal(patience, 15_000);
});

test("turned away before any view, it asks the proxy for another server until it has one", (t) => {
  const page = connected(t);
  const next = (code) => (page.socket.closes(code), page.timeUntilNextTry(), page.socket.url);
  const usual = "ws://sleep.test/ws/v1/tables/ABCD";
  assert.deepEqual([4503, 1006].map(next), [usual, usual]);
  assert.deepEqual([4503, 1006].map(next), [`${usual}?elsewhere`, `${usual}?elsewhere`]);
  page.socket.delivers(aView());
  assert.equal(next(1006), usual);
});

test("tries slow down in a long outage, and are quick again in the next", (t) => {
  const page = connected(t);
  const failOnce = () => (page.socket.closes(), page.timeUntilNextTry());
  const waits = Array.from({ length: 37 }, failOnce);
  assert.deepEqual(waits.slice(0, 4), [100, 250, 500, 1000]);
  assert.deepEqual(waits.slice(-5), [1000, 2000, 3000, 3000, 3000]);
  page.socket.delivers(aView());
  assert.equal(failOnce(), 100);
});

for (const [random, wait] of [
  [0, 50],
  [1, 150],
]) {
  test(`players do not all come back at once: a draw of ${random} waits ${wait} ms`, (t) => {
    const page = connected(t, { random });
    page.socket.closes();
    assert.equal(page.timeUntilNextTry(), wait);
  });
}

test("a crowded server's reason is told, and it is left alone for ten seconds", (t) => {
  const page = open(t);
  page.socket.delivers(refusal("too_many_sockets", "Too many watchers."));
  page.socket.closes(4429);
  assert.deepEqual(page.heard.states, ["crowded"]);
  assert.deepEqual(page.heard.reasons, ["Too many watchers."]);
  assert.deepEqual(page.heard.refusals, []);
  assert.equal(page.timeUntilNextTry(), 10_000);
});

test("a table that is gone is never tried again", (t) => {
  const page = connected(t);
  page.socket.closes(4404);
  page.findNetwork();
  page.setHidden(false);
  page.wait(60_000);
  assert.deepEqual(page.heard.states, ["connected", "gone"]);
  assert.equal(page.sockets.length, 1);
});

test("a banned player is told, and not brought back as a watcher", (t) => {
  const page = connected(t);
  page.socket.closes(4403);
  page.findNetwork();
  page.wait(60_000);
  assert.deepEqual(page.heard.states, ["connected", "banned"]);
  assert.equal(page.sockets.length, 1);
});

test("finding a network cuts a wait short, and opens only one socket", (t) => {
  const page = connected(t);
  page.socket.closes();
  page.findNetwork();
  assert.equal(page.sockets.length, 2);
  page.findNetwork();
  page.wait(1000);
  assert.equal(page.sockets.length, 2);
});

test("unlocking the phone tests the line at once, and locking it does not", (t) => {
  const page = connected(t);
  page.socket.delivers(PONG);
  page.setHidden(true);
  assert.deepEqual(page.socket.sent, [PING]);
  page.setHidden(false);
  assert.deepEqual(page.socket.sent, [PING, PING]);
});

test("sockets that never open are called blocked after five seconds, and still tried", (t) => {
  const page = open(t);
  page.socket.closes();
  assert.deepEqual(page.heard.states, ["reconnecting"]);
  page.timeUntil(() => page.heard.states.length > 1);
  assert.equal(page.timeUntilNextTry(), 1000);
  page.socket.delivers(aView());
  assert.deepEqual(page.heard.states, ["reconnecting", "blocked", "connected"]);
});

test("an outage is not blamed on a proxy once a socket has opened", (t) => {
  const page = open(t);
  page.socket.opens();
  page.socket.closes(4503);
  page.wait(20_000);
  assert.deepEqual([...new Set(page.heard.states)], ["reconnecting"]);
});

test("a page in no hurry pings and tries again at its own pace", (t) => {
  const page = open(t, { options: { news: "list", pingEveryMs: 25_000, retryMs: [1000] } });
  page.socket.delivers({ type: "list" });
  page.socket.delivers({ type: "pong" });
  assert.deepEqual(page.heard.views, [{ type: "list" }]);
  assert.equal(
    page.timeUntil(() => page.socket.sent.length === 2),
    25_000,
  );

  page.connection.restart();
  assert.ok(page.socket.closed);
  assert.equal(page.timeUntilNextTry(), 1000);
});
