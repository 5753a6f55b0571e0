/** Pass, Sleep and the line above the hand that says what to do. */

import { find, mark, write } from "./dom.js";
import { ownSeat } from "../state/view.js";

/** @import { Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

/**
 * The buttons are never `disabled`, which would take the focus away from them.
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Player} player
 */
export function drawControls(root, view, player) {
  const { raised, queued, mayPass, mayCall, online, hint } = player;
  const pass = find(root, ".pass-button");
  write(pass, raised && !mayPass ? gettext("Pass next") : gettext("Pass"));
  pass.setAttribute("aria-disabled", String(!raised || queued || !online));
  find(root, ".sleep-button").setAttribute("aria-disabled", String(!mayCall || !online));

  const prompt = find(root, ".prompt");
  write(prompt, promptFor(view, player));
  mark(prompt, { hint: Boolean(hint) || !online });
  mark(root, { "your-turn": mayPass, asleep: Boolean(ownSeat(view)?.asleep) });
}

/**
 * @param {View} view
 * @param {Player} player
 */
function promptFor(view, { raised, queued, mayPass, online, hint }) {
  if (!online) return gettext("Waiting for the connection…");
  if (hint) return hint.text;
  if (view.phase === "race") {
    return ownSeat(view)?.asleep ? gettext("You are asleep.") : gettext("Press Sleep, now!");
  }
  if (view.phase !== "passing") return "";
  if (queued) return gettext("It goes as soon as your turn comes.");
  if (mayPass) {
    return raised ? gettext("Press Pass, or drag it up.") : gettext("Your turn: choose a card.");
  }
  return gettext("Collect four of a kind.");
}
