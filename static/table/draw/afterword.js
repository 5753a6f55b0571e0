/** What the record adds under the podium, such as the viewer's new rating. */

import { find } from "./dom.js";
import { afterword } from "../state/afterword.js";

/** @import { View } from "../state/view.js" */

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
    () => fetch(words.dataset.address ?? ""),
    (pause) => new Promise((resolve) => setTimeout(resolve, pause)),
  );
  find(root, ".finish-actions").prepend(...words.querySelectorAll(".way-on"));
  find(root, ".finish-extras").replaceChildren(...words.querySelectorAll(".extras > *"));
}
