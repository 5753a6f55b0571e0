/** Pass, the call button and the line by the hand that says what to do. */

import { drawing, fill, find, mark, write } from "./dom.js";
import { gameOf } from "../state/games.js";
import { oneTap } from "../state/preferences.js";
import { ownSeat, shownPhase } from "../state/view.js";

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
  pass.hidden = oneTap(view);
  write(pass, raised && !mayPass ? gettext("Pass next") : gettext("Pass"));
  pass.setAttribute("aria-disabled", String(!raised || queued || !online));

  const { emblem, call } = gameOf(view);
  const button = find(root, ".sleep-button");
  fill(button, call, () => [drawing(emblem, emblem), call]);
  button.setAttribute("aria-disabled", String(!mayCall || !online));

  const prompt = find(root, ".prompt");
  write(prompt, promptFor(view, player));
  mark(prompt, { hint: Boolean(hint) || !online, hurried: warns(view, player) });
  mark(root, {
    "your-turn": mayPass,
    "one-tap": oneTap(view),
    asleep: Boolean(ownSeat(view)?.asleep),
  });
}

/**
 * Whether the seconds of a turn are counted down at the seat. Several clocks at once would be
 * noise, and one that stopped would give a quiet race away.
 * @param {View} view
 */
export const showsClock = (view) => view.passing === "turns" && view.signal === "loud";

/**
 * @param {View} view
 * @param {Player} player
 */
const warns = (view, player) => player.hurried && !showsClock(view);

/**
 * @param {View} view
 * @param {Player} player
 */
function promptFor(view, player) {
  const { raised, queued, chosen, mayPass, online, hint } = player;
  const phase = shownPhase(view);
  if (!online) return gettext("Waiting for the connection…");
  if (hint) return hint.text;
  if (phase !== "passing" && phase !== "race") return "";
  if (player.hasCalled) return gameOf(view).you_called;
  if (phase === "race") return gameOf(view).hurry;
  if (chosen) return gettext("Waiting for the others to choose…");
  if (queued) {
    return view.passing === "turns"
      ? gettext("It goes as soon as your turn comes.")
      : gettext("It goes as soon as a card comes.");
  }
  if (!mayPass) return gettext("Collect four of a kind.");
  if (warns(view, player)) return gettext("Quick, pass a card!");
  if (oneTap(view)) return gettext("Tap a card to pass it.");
  return raised ? gettext("Press Pass, or drag it up.") : gettext("Your turn: choose a card.");
}
