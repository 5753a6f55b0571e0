// Runs the pass relay against one target and ends with one JSON line. Linux only (reads /proc).
//
// An adapter exports `openTable({ address, id, seats, onView })`, which connects a client for each
// seat, calls `onView(seat, { hand, turn, passes })` for every view, and resolves to a function
// that sends a pass. Unless --pids names a running server, it also exports `server`, a file to run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const HOST = '127.0.0.1';
const SEATS = 4;
const TICK_US = 10_000; // /proc counts CPU time in 1/100 s
const MAX_PASSES = 5_000_000;
const PASSES_PER_ROUND = 200; // Sleep's limit. The peers never end a round.
const REST_MS = 50; // work that a server has put off still counts towards its CPU
const MODES = {
  paced: { tables: 100, seconds: 10 },
  saturated: { tables: 50, seconds: 8 },
  idle: { tables: 500, seconds: 2 },
};

const text = { type: 'string' };
const { values: flags, positionals: [target, mode] } = parseArgs({
  allowPositionals: true,
  options: {
    port: text, pids: text, core: text, tables: text, seconds: text, warmup: text, pace: text,
    turns: { type: 'boolean' }, // play a second at a time, each on a line from standard input
  },
});
if (!MODES[mode]) fail('usage: node driver.mjs <adapter> paced|saturated|idle [options]');
const ports = (flags.port ?? '7200').split(',').map(Number); // seats are dealt round them
const [port] = ports;
const paceMs = Number(flags.pace ?? 500);
const tableCount = Number(flags.tables ?? MODES[mode].tables);
const seconds = Number(flags.seconds ?? MODES[mode].seconds);
const warmup = Number(flags.warmup ?? 3);

process.env.NODE_ENV = 'production'; // for client libraries and spawned servers alike
const adapter = await import(`./adapters/${target}.mjs`);

let flatOut = false; // pass again as soon as the turn arrives
let latencies = [];
let views = 0;
let sent = 0;

class Table {
  seen = Array(SEATS).fill(-1); // the latest pass count each seat was shown
  holder = null; // the seat that may pass, with its hand
  inFlight = null;
  headStart = 0; // passes to make before the others set off

  async open(id) {
    const onView = (seat, view) => this.onView(seat, view);
    const addresses = ports.map((each) => `${HOST}:${each}`);
    this.send = await adapter.openTable({ address: addresses[0], addresses, id, seats: SEATS, onView });
    return this;
  }

  onView(seat, { hand, turn, passes }) {
    if (passes <= this.seen[seat]) return; // some clients notify twice
    this.seen[seat] = passes;
    views++;
    if (turn !== passes % SEATS || hand.length !== (turn === seat ? 5 : 4)) fail('wrong view');
    if (turn !== seat) return;
    if (this.inFlight) {
      latencies.push(performance.now() - this.inFlight.at);
      if (seat > 0 && !hand.includes(this.inFlight.card)) fail('the passed card did not arrive');
      this.inFlight = null;
    }
    this.holder = { seat, hand };
    if (flatOut || passes < this.headStart) queueMicrotask(() => this.pass());
  }

  pass() {
    if (!this.holder) return;
    if (++sent > MAX_PASSES) fail('pass limit reached');
    const { seat, hand } = this.holder;
    const card = hand[Math.floor(Math.random() * hand.length)];
    this.holder = null;
    this.inFlight = { card, at: performance.now() };
    this.send(seat, card);
  }

  get settled() {
    return this.holder && this.seen.every((passes) => passes === this.seen[0]);
  }
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function until(what, check, patience = 20) {
  for (let tries = 0; !(await check()); tries++) {
    if (tries > patience * 20) fail(`timed out waiting for ${what}`);
    await sleep(50);
  }
}

async function listening() {
  const socket = connect(port, HOST);
  const up = await once(socket, 'connect').then(() => true, () => false);
  socket.destroy();
  return up;
}

// With --pids the server is already running; otherwise start the adapter's own.
async function startServer() {
  if (flags.pids) return flags.pids.split(',');
  if (await listening()) fail(`port ${port} is in use`);
  const file = fileURLToPath(new URL(`servers/${adapter.server}`, import.meta.url));
  const pin = flags.core ? ['taskset', '-c', flags.core] : [];
  const [command, ...args] = [...pin, process.execPath, file, port];
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  process.on('exit', () => child.kill('SIGKILL'));
  return [child.pid];
}

function cpuUs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ');
  return (Number(fields[11]) + Number(fields[12])) * TICK_US; // utime + stime
}

function machineCpuUs() {
  const [user, nice, system, , , irq, softirq, steal] =
    readFileSync('/proc/stat', 'utf8').split(/\s+/).slice(1, 9).map(Number);
  return (user + nice + system + irq + softirq + steal) * TICK_US;
}

const rssKb = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const round = (number, digits = 0) => Number(number.toFixed(digits));
const settle = (tables) => until('every seat to be up to date', () => tables.every((t) => t.settled));

async function openTables(count) {
  const run = Date.now().toString(36);
  const tables = [];
  // Opening a thousand takes longer than a turn clock runs.
  const playing = setInterval(() => mode !== 'idle' && tables.forEach((t) => t.pass()), 30_000);
  for (let i = 0; i < count; i++) tables.push(await new Table().open(`${run}-${i}`));
  await settle(tables);
  if (mode !== 'idle') await stagger(tables);
  clearInterval(playing);
  await settle(tables);
  return tables;
}

// In step, the tables would all end a round within one run, or none would. This way each run has its share.
async function stagger(tables) {
  for (const [place, table] of tables.entries()) {
    table.headStart = Math.floor((place * PASSES_PER_ROUND) / tables.length);
    table.pass();
  }
  await until('the head starts', () => tables.every((t) => t.seen[0] >= t.headStart), 30 + tables.length / 5);
}

async function measureIdle(pids) {
  await openTables(1); // lazy imports are not a per-connection cost
  await sleep(500);
  const before = sum(pids.map(rssKb));
  await openTables(tableCount);
  await sleep(seconds * 1000);
  const growth = sum(pids.map(rssKb)) - before;
  return { baseRssMb: round(before / 1024), rssKbPerConnection: round(growth / tableCount / SEATS, 1) };
}

async function takeTurn(tables, pids, turnSeconds) {
  const before = pids.map(cpuUs);
  const machineBefore = machineCpuUs();
  const passesBefore = latencies.length;
  const start = performance.now();
  const timers = [];
  flatOut = mode === 'saturated';
  for (const table of tables) {
    const keepPace = () => {
      table.pass();
      timers.push(setInterval(() => table.pass(), paceMs));
    };
    if (flatOut) table.pass();
    else timers.push(setTimeout(keepPace, Math.random() * paceMs));
  }
  await sleep(turnSeconds * 1000);
  const wallUs = (performance.now() - start) * 1000;
  const passesInTime = latencies.length - passesBefore;

  flatOut = false;
  timers.forEach(clearTimeout);
  await settle(tables); // a lost pass or view leaves a table unsettled, and fails the run
  await sleep(REST_MS);
  const usedUs = pids.map((pid, i) => cpuUs(pid) - before[i]);
  return { wallUs, passesInTime, usedUs, machineUs: machineCpuUs() - machineBefore };
}

async function measureRelay(pids) {
  const tables = await openTables(tableCount);

  // Both modes warm up flat out, so that JIT compilers are hot before the clock starts.
  flatOut = true;
  tables.forEach((table) => table.pass());
  await sleep(warmup * 1000);
  flatOut = false;
  await settle(tables);
  await sleep(1000);

  latencies = [];
  views = 0;
  const turnSeconds = flags.turns ? 1 : seconds;
  const cues = flags.turns && createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const turns = [];
  while (turns.length * turnSeconds < seconds) {
    console.log('measuring');
    if (cues && (await cues.next()).done) fail('no cue came');
    turns.push(await takeTurn(tables, [process.pid, ...pids], turnSeconds));
  }

  const total = (figure) => sum(turns.map(figure));
  const wallUs = total((turn) => turn.wallUs);
  const [driverUs, ...serverUs] = turns[0].usedUs.map((_, i) => total((turn) => turn.usedUs[i]));
  const otherUs = total((turn) => turn.machineUs) - driverUs - sum(serverUs);
  const sorted = Float64Array.from(latencies).sort();
  const passes = sorted.length;

  return {
    passes,
    passesPerSecond: round((total((turn) => turn.passesInTime) / wallUs) * 1e6),
    p50Ms: round(sorted[Math.floor(passes * 0.5)], 2),
    p99Ms: round(sorted[Math.floor(passes * 0.99)], 2),
    cpuUsPerPass: round(sum(serverUs) / passes),
    cpuUsPerPassByPid: serverUs.map((us) => round(us / passes)),
    serverCores: round(sum(serverUs) / wallUs, 2),
    driverCores: round(driverUs / wallUs, 2),
    otherCores: round(Math.max(0, otherUs) / wallUs, 2),
    viewsPerPass: round(views / passes, 2),
  };
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => fail('interrupted'));
setTimeout(() => fail('the run took too long'), (warmup + 3 * seconds + 180 + tableCount / 2.5) * 1000);

const pids = await startServer();
await until('the server', listening);
const figures = await (mode === 'idle' ? measureIdle : measureRelay)(pids);
console.log(JSON.stringify({ target, mode, tables: tableCount, ...figures }));
process.exit(0);
