// The clients of `benchmarks.crowd`: node crowd.mjs home|tables PORT FILE COUNT
// Each line on stdin asks for a report, which is one line of JSON once everybody has what is awaited.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import WebSocket from 'ws';

import { Connection } from '../../static/table/state/socket.js';

const PATIENCE_MS = 90_000;
const [mode, port, file, count] = process.argv.slice(2);
const origin = `http://127.0.0.1:${port}`;
const crowd = JSON.parse(readFileSync(file)).slice(0, Number(count));

async function until(isDone) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!isDone() && performance.now() < deadline) await pause(20);
}

/** Seats, each with the table page's own Connection, in as much of a browser as that needs. */
function atTables() {
  let [tries, firstOpened, lastBack] = [0, null, 0];
  const back = new Set();
  Object.assign(globalThis, {
    location: { origin },
    addEventListener() {},
    document: { addEventListener() {} },
    WebSocket: class extends WebSocket {
      constructor(url) {
        const [, seat, path] = /#(\d+)#(.*)/.exec(url);
        super(`ws://127.0.0.1:${port}${path}`, { origin, headers: { cookie: crowd[seat].cookie } });
        this.on('error', () => {});
        this.on('open', () => {
          tries += 1;
          firstOpened ??= performance.now();
        });
      }
    },
  });
  for (const [seat, { code }] of crowd.entries()) {
    new Connection(`#${seat}#/ws/v1/tables/${code}`, {
      view({ you }) {
        if (you === null || back.has(seat)) return;
        back.add(seat);
        lastBack = performance.now();
      },
      state: (state) => state === 'connected' || back.delete(seat),
      refused() {},
      roundTrip() {},
    });
  }
  return async (wanted) => {
    await until(() => back.size === (wanted === 'gone' ? 0 : crowd.length));
    const report = { back: back.size, seconds: (lastBack - firstOpened) / 1000, tries };
    [tries, firstOpened] = [0, null];
    return report;
  };
}

/** Visitors: half of them guests, and half of each kind Italian. */
function atHome() {
  const heardAt = crowd.map(() => []);
  for (const [number, { cookie }] of crowd.entries()) {
    const address = `ws://127.0.0.1:${port}/ws/home?language=${number % 4 < 2 ? 'en' : 'it'}`;
    const socket = new WebSocket(address, { origin, headers: number % 2 ? { cookie } : {}, skipUTF8Validation: true });
    socket.on('message', () => heardAt[number].push(Date.now() / 1000));
  }
  // How long the first list after each of these moments took to reach the median visitor.
  return async (moments) => {
    const times = JSON.parse(moments);
    await until(() => heardAt.every((heard) => heard.at(-1) > times.at(-1)));
    const waits = times.map((time) => heardAt.map((heard) => heard.find((at) => at > time) - time));
    const sorted = waits.flat().sort((a, b) => a - b);
    return { missed: sorted.filter(Number.isNaN).length, seconds: sorted[sorted.length >> 1] };
  };
}

const report = mode === 'home' ? atHome() : atTables();
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await report(line)));
}
process.exit();
