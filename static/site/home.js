// Keeps the home page's lists live: the lobby socket says when they change, and htmx fetches them.

import "./live.js";

const HEARTBEAT_MS = 25_000;
const REFRESH_GAP_MS = 1000;
const OWN_TABLES_MS = 5000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;

let retryMs = FIRST_RETRY_MS;
let resting = false;
let outOfDate = false;

/** Refreshes at once, but on a busy site no more often than once a gap. */
function refresh() {
  outOfDate = resting;
  if (resting) return;
  resting = true;
  document.body.dispatchEvent(new CustomEvent("tables-changed"));
  setTimeout(() => {
    resting = false;
    if (outOfDate) refresh();
  }, REFRESH_GAP_MS);
}

function connect() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/v1/lobby`);
  let heard = true;

  const heartbeat = setInterval(() => {
    if (!heard || socket.readyState !== WebSocket.OPEN) return startOver();
    heard = false;
    socket.send(JSON.stringify({ type: "ping" }));
  }, HEARTBEAT_MS);

  function startOver() {
    clearInterval(heartbeat);
    socket.onclose = socket.onmessage = null;
    socket.close();
    refresh(); // No change is announced until there is a socket again.
    setTimeout(connect, retryMs * (0.5 + Math.random()));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  socket.onclose = startOver;
  socket.onmessage = ({ data }) => {
    heard = true;
    retryMs = FIRST_RETRY_MS;
    if (JSON.parse(data).type === "changed") refresh();
  };
}

// Htmx listens from this event on, so no change is announced before it can hear.
document.addEventListener("DOMContentLoaded", connect);

// Private tables of one's own, quick matches among them, are not announced.
setInterval(() => {
  if (!document.hidden && !document.getElementById("own-tables")?.hidden) refresh();
}, OWN_TABLES_MS);

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) refresh();
});
