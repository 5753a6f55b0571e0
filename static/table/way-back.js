/** When a reserved table's match is over, its page leads back to whatever gave out the seats. */

import { find } from "./draw/dom.js";

/** Time to see the podium, and still be early for a next table that is seated at once. */
const LINGER_MS = 5000;

const stage = find(document, ".stage");
const watcher = new MutationObserver(leaveIfOver);
watcher.observe(stage, { attributeFilter: ["data-phase"] });
leaveIfOver();

function leaveIfOver() {
  if (stage.dataset.phase !== "over") return;
  watcher.disconnect();
  const address = find(stage, ".way-back").getAttribute("href") ?? "";
  setTimeout(() => location.replace(address), LINGER_MS);
}
