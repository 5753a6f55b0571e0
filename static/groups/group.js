// Keeps a group's page live. The server sends the board whole, and the parts that differ replace ours.

import { beforeControlsMove } from "../site/stray-presses.js";
import { Connection } from "../table/state/socket.js";

/** @typedef {{path: string, owner: number | null, html: string}} Board */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const root = byId("group");
const offline = byId("group-offline");
/** What the server last drew, by the part's id. */
const drawn = new Map([...root.children].map((part) => [part.id, part.outerHTML]));
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** Where the socket is never let in, as behind a wrong proxy, reloading must not go on for ever. */
let mayReload = arrival?.type !== "reload";

function markOwnLines() {
  for (const line of root.querySelectorAll(`[data-player="${root.dataset.you}"]`)) {
    line.setAttribute("aria-current", "true");
  }
}

/** @param {Element} fresh */
function replacePart(fresh) {
  const part = byId(fresh.id);
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : null;
  drawn.set(fresh.id, fresh.outerHTML);
  part.replaceWith(fresh);
  if (focused) (byId(focused) ?? fresh).focus({ preventScroll: true });
}

/** @param {Board} board */
function draw(board) {
  mayReload = true;
  if (board.path !== location.pathname) return location.replace(board.path);
  beforeControlsMove();
  const template = document.createElement("template");
  template.innerHTML = board.html;
  for (const fresh of [...template.content.children]) {
    if (drawn.get(fresh.id) !== fresh.outerHTML) replacePart(fresh);
  }
  markOwnLines();
  byId("manage-group").hidden = String(board.owner) !== root.dataset.you;
  const news = [...root.querySelectorAll("[data-news]")].map((each) => each.textContent).join(". ");
  if (byId("group-news").textContent !== news) byId("group-news").textContent = news;
}

markOwnLines();
new Connection(`/ws/groups/${root.dataset.id}`, {
  view: draw,
  state(state, reason) {
    if (state === "gone" && mayReload) return location.reload(); // The page says why.
    offline.hidden = state === "connected" || state === "gone";
    offline.textContent = (state === "crowded" ? reason : offline.dataset.words) ?? "";
  },
});
