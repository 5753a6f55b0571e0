/** One line on what to do, during a player's first round of each game. */

import { find, write } from "./dom.js";
import { gameOf } from "../state/games.js";
import { choose, preference } from "../state/preferences.js";
import { dealtIn } from "../state/view.js";

/** @import { View } from "../state/view.js" */

/**
 * @param {HTMLElement} notice
 * @param {View} view
 */
export function drawFirstHint(notice, view) {
  const dismiss = () => {
    choose(`hint-${view.game}`, false);
    notice.hidden = true;
  };
  notice.hidden = !dealtIn(view) || view.phase === "over" || !preference(`hint-${view.game}`);
  if (notice.hidden) return;
  if (view.result || view.forfeit) return dismiss();
  const warning = view.false_call !== "free" ? ` ${gettext("Not too soon!")}` : "";
  write(find(notice, "p"), gameOf(view).look_out + warning);
  find(notice, "button").onclick = dismiss;
}
