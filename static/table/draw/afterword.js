/** What the record adds under the podium, such as the viewer's new rating. */

import { fetchOrGiveUp } from "../state/fetching.js";
import { find } from "./dom.js";
import { afterword } from "../state/afterword.js";

/** @import { View } from "../state/view.js" */

const SETTLE_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {View | null} previous
 * @param {View} view
 */
export async function drawAfterword(root, previous, view) {
  const hasJustEnded = view.phase === "over" && previous?.phase !== "over";
  if (!hasJustEnded || view.you === null) return;
  const words = find(root, ".afterword");
  words.innerHTML = await afterword(
    () => fetchOrGiveUp(words.dataset.address ?? ""),
    (pause) => new Promise((resolve) => setTimeout(resolve, pause)),
  );
  const [actions, waysOn] = [find(root, ".finish-actions"), words.querySelectorAll(".way-on")];
  actions.prepend(...waysOn);
  // They push the other buttons aside, perhaps under a finger.
  if (waysOn.length) actions.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
  find(root, ".finish-extras").replaceChildren(...words.querySelectorAll(".extras > *"));
}
