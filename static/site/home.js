// Keeps the home page's lists live. Its socket brings the public list ready drawn, with a mark that
// changes when the visitor's own tables do. Only then does htmx fetch anything.

import { showPushed } from "./live.js";

const HEARTBEAT_MS = 25_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
/** Until then a server may be restarting, and could do without everybody's fetch. */
const FETCH_FROM_RETRY_MS = 8000;

let retryMs = FIRST_RETRY_MS;
let mark = document.getElementById("own-tables")?.dataset.mark;

/** Logging in or out changes it, in whichever tab. */
const csrfToken = () => /(?:^|; )sleep_csrf=(\w+)/.exec(document.cookie)?.[1] ?? "";

function refresh() {
  document.body.dispatchEvent(new CustomEvent("tables-changed"));
}

function connect() {
  const path = `/ws/home?language=${document.documentElement.lang}`;
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  const token = csrfToken();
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
    document.removeEventListener("visibilitychange", wake);
    if (retryMs >= FETCH_FROM_RETRY_MS) refresh();
    setTimeout(connect, retryMs * (0.5 + Math.random()));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  /** The socket still speaks for whoever was logged in when it opened. */
  function wake() {
    if (csrfToken() !== token) startOver();
  }

  document.addEventListener("visibilitychange", wake);
  socket.onclose = startOver;
  socket.onmessage = ({ data }) => {
    heard = true;
    retryMs = FIRST_RETRY_MS;
    if (csrfToken() !== token) return startOver();
    const { type, html, own } = JSON.parse(data);
    if (type !== "list") return;
    showPushed("public-tables", html, token);
    if (own !== mark) refresh();
    mark = own;
  };
}

// Htmx listens from this event on, so no change is announced before it can hear.
document.addEventListener("DOMContentLoaded", connect);

// A phone that was locked may have lost its socket without knowing.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) refresh();
});
