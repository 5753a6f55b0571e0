/** The page of a tournament, and its big screen: it shows the news, and goes where the play is. */

import { draw, drawClocks, say } from "./draw.js";
import { drawNameList } from "./name-list.js";
import { drawChoices, listenToOrders } from "./orders.js";
import { isFinal, isOver } from "./state.js";
import { beforeControlsMove } from "../site/stray-presses.js";
import { keepScreenOn } from "../table/draw/awake.js";
import { find, write } from "../table/draw/dom.js";
import { Connection } from "../table/state/socket.js";

/** @import { Sheet } from "./state.js" */

const TICK_MS = 250;

const root = find(document, ".tournament");
const { socket = "", address = "", you = "", table = "", watch = "" } = root.dataset;
const viewer = {
  organiser: "organiser" in root.dataset,
  nameList: "nameList" in root.dataset,
  screen: document.body.classList.contains("wall"),
};
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const spentLoading = visit ? performance.now() - visit.responseStart : 0;
/** A phone's own clock may be minutes out. */
const serverAhead = Number(root.dataset.now) + spentLoading - Date.now();

/** @type {Sheet | null} */
let latest = null;
let isLeaving = false;

new Connection(
  socket,
  {
    view: receive,
    state: (state, reason) => {
      const trouble = state === "connected" ? "" : state === "crowded" ? reason : say(state);
      write(find(root, ".trouble p"), trouble);
    },
  },
  { news: "tournament" },
);
listenToOrders();
warmUp();
setInterval(drawCountdown, TICK_MS);
addEventListener("pageshow", () => (isLeaving = false));

/** @param {Sheet} sheet */
function receive(sheet) {
  // The server draws the result, and what a visitor may do once they are in or out.
  if (isOver(sheet) || String(sheet.you ?? "") !== you) return go(address);
  keepScreenOn(viewer.screen || viewer.organiser || sheet.you !== null);
  latest = sheet;
  beforeControlsMove();
  draw(root, sheet, viewer);
  drawChoices(sheet);
  drawNameList(sheet);
  drawCountdown();
  if (sheet.table && !viewer.screen) go(table.replace("CODE", sheet.table));
  else if (isFinal(sheet) && sheet.in_play.length) watchFinal(sheet.in_play[0]);
}

/**
 * Once only, so that whoever comes back from it can stay here.
 * @param {string} code
 */
function watchFinal(code) {
  try {
    if (sessionStorage.getItem("final") === code) return;
    sessionStorage.setItem("final", code);
  } catch {
    return; // Storage is blocked, and the link is there.
  }
  go(watch.replace("CODE", code));
}

/** @param {string} where */
function go(where) {
  if (!isLeaving) location.replace(where);
  isLeaving = true;
}

/** Fetches a table's files while waiting, so that a class does not ask for them all at the start. */
async function warmUp() {
  for (const link of document.querySelector("template")?.content.querySelectorAll("link") ?? []) {
    // If this fails, the table asks for the file again.
    await fetch(link.getAttribute("href") ?? "").then((file) => file.text()).catch(() => {});
  }
}

function drawCountdown() {
  if (latest) drawClocks(root, latest, Date.now() + serverAhead);
}
