// Sleep itself, through its public interface. Start it with SLEEP_RATE_LIMITS=off and use --pids.
// The driver expects one endless round that seat 0 starts, so seats are counted from each round's
// first player, and the race at the 200th pass is played out here, inside that pass's latency.
import { once } from 'node:events';
import WebSocket from 'ws';
import { withChanges } from '../../../static/table/state/changes.js';

const PASSES_PER_ROUND = 200;

async function post(address, path, token, body = {}) {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const answer = await fetch(`http://${address}/api/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${path} answered ${answer.status}`);
  return answer.json();
}

export async function openTable({ address, addresses, seats, onView }) {
  const tokens = [];
  for (let seat = 0; seat < seats; seat++) {
    tokens.push((await post(address, 'guests', null, { name: `Seat ${seat}` })).token);
  }
  const { code } = await post(address, 'tables', tokens[0], { seats, limit: 10, turn_seconds: 60 });
  for (const token of tokens.slice(1)) await post(address, `tables/${code}/join`, token);

  let onTurn = null;
  for (const [seat, token] of tokens.entries()) {
    const socket = new WebSocket(`ws://${addresses[seat % addresses.length]}/ws/v1/tables/${code}?changes`, {
      perMessageDeflate: false,
      headers: { authorization: `Bearer ${token}` },
    });
    const send = (message) => socket.send(JSON.stringify(message));
    let view;
    socket.on('message', (data) => {
      // As the page does. A server that knows nothing of changes just sends views.
      const message = JSON.parse(data);
      if (message.type === 'changes') view = withChanges(view, message);
      else if (message.type === 'view') view = message;
      else return;
      const { phase, round, you, turn, dealer, hand, passes } = view;
      // The dealer calls last, so the catches go round the table and the match outlasts the run.
      const awake = view.seats.filter((each) => !each?.asleep).length;
      if (phase === 'race' && !view.seats[you].asleep && (you !== dealer || awake === 1)) send({ type: 'call', round });
      if (phase === 'result') send({ type: 'ready', round });
      if (phase !== 'passing') return;
      if (turn === you) onTurn = (card) => send({ type: 'pass', round, passes, card });
      const place = (each) => (each - dealer - 1 + seats) % seats;
      onView(place(you), { hand, turn: place(turn), passes: (round - 1) * PASSES_PER_ROUND + passes });
    });
    await once(socket, 'open');
  }
  await post(address, `tables/${code}/start`, tokens[0]);
  return (_seat, card) => onTurn(card);
}
