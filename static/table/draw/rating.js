/** The viewer's new rating, under the podium of a rated match. */

import { find } from "./dom.js";
import { ratingChange } from "../state/rating.js";

/** @import { View } from "../state/view.js" */

/**
 * @param {HTMLElement} root
 * @param {View | null} previous
 * @param {View} view
 */
export async function drawRating(root, previous, view) {
  const hasJustEnded = view.phase === "over" && previous?.phase !== "over";
  if (!hasJustEnded || !view.rated || view.you === null) return;
  const line = find(root, ".rating-change");
  line.innerHTML = await ratingChange(
    () => fetch(line.dataset.address ?? ""),
    (pause) => new Promise((resolve) => setTimeout(resolve, pause)),
  );
}
