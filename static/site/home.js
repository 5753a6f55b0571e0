// Keeps the home page's lists live. Its socket brings the public list ready drawn, with a mark that
// changes when the visitor's own tables do. Only then does htmx fetch anything.

import { csrfToken } from "./csrf.js";
import { showPushed } from "./live.js";
import { Connection } from "../table/state/socket.js";

/** A home page is in no hurry, and a server may have thousands of them. */
const UNHURRIED = {
  pingEveryMs: 25_000,
  pongWithinMs: 25_000,
  retryMs: [1000, 2000, 4000, 8000, 15_000],
};
/** Until then a server may only be restarting, and could do without everybody's fetch. */
const FAILURES_BEFORE_FETCHING = 4;

let mark = document.getElementById("own-tables")?.dataset.mark;

function refresh() {
  document.body.dispatchEvent(new CustomEvent("tables-changed"));
}

function connect() {
  let [token, failures] = [csrfToken(), 0];
  const connection = new Connection(
    `/ws/home?language=${document.documentElement.lang}`,
    {
      view({ html, own }) {
        if (restartIfLoginChanged()) return;
        showPushed("public-tables", html);
        if (own !== mark) refresh();
        mark = own;
      },
      state(state) {
        failures = state === "connected" ? 0 : failures + 1;
        if (failures >= FAILURES_BEFORE_FETCHING) refresh();
      },
      roundTrip: restartIfLoginChanged,
    },
    { news: "list", ...UNHURRIED },
  );

  /** The socket still speaks for whoever was logged in when it opened. */
  function restartIfLoginChanged() {
    if (csrfToken() === token) return false;
    token = csrfToken();
    connection.restart();
    return true;
  }
}

// Htmx listens from this event on, so no change is announced before it can hear.
document.addEventListener("DOMContentLoaded", connect);

// A phone that was locked may have lost its socket without knowing.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) refresh();
});
