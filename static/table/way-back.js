/** A reserved table's page leads back to whatever gave out its seats, once play there is over. */

import { find } from "./draw/dom.js";

/** Time to see the podium, and still be early for a next table that is seated at once. */
const LINGER_MS = 5000;

const stage = find(document, ".stage");
/** It does not linger, because a table's finish would show the whole room who came last. */
const isWall = document.body.classList.contains("big-screen");
let hadSeat = false;
const watcher = new MutationObserver(leaveIfDone);
watcher.observe(stage, { attributeFilter: ["data-phase", "class"] });
leaveIfDone();

/** Somebody who has lost their seat goes at once, and is told why on that page. */
function leaveIfDone() {
  const isSeated = Boolean(stage.dataset.phase) && !stage.classList.contains("watching");
  const wasRemoved = hadSeat && !isSeated;
  hadSeat = isSeated;
  if (stage.dataset.phase !== "over" && !wasRemoved) return;
  watcher.disconnect();
  const address = find(stage, ".way-back").getAttribute("href") ?? "";
  setTimeout(() => location.replace(address), wasRemoved || isWall ? 0 : LINGER_MS);
}
