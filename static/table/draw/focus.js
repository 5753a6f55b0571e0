/** Keeps the focus somewhere useful as parts of the stage come and go. */

import { find } from "./dom.js";
import { sameDeal } from "../state/view.js";

/** @import { Stage } from "./stage.js" */
/** @import { View } from "../state/view.js" */

/**
 * @param {Stage} stage
 * @param {Element | null} before What had the focus before this draw.
 * @param {View | null} previous
 * @param {View} view
 */
export function keepFocus({ root, hand, playing }, before, previous, view) {
  if (view.phase === "over") {
    if (previous?.phase !== "over") find(root, ".cheer h2, .outcome").focus();
    return;
  }
  const focused = document.activeElement;
  const dealt = previous !== null && !sameDeal(previous, view);
  const wasOnBody = !before || before === document.body;
  const onBody = !focused || focused === document.body;
  const lost = !wasOnBody && (onBody || focused.getClientRects().length === 0);
  // Left there, Enter would be a false call.
  const onCostlyCall = dealt && view.false_call === "caught" && focused?.matches(".sleep-button");

  if (playing && (lost || onCostlyCall)) hand.focusFirst();
  else if (lost || (onBody && dealt)) find(root, ".round").focus({ preventScroll: true });
}
