/** The menus in the top bar: reactions, the host's controls and the way out. */

import { hidesMatches } from "../state/decks.js";
import { element, find, write } from "./dom.js";
import { alwaysOneTap, oneTap, preference } from "../state/preferences.js";
import { announce } from "./signals.js";
import { alarmRaised, inPlay, isHost, shownPhase } from "../state/view.js";
import { seatName, sentence } from "./words.js";

/** @import { Stage } from "./stage.js" */
/** @import { View } from "../state/view.js" */

/** As long as the server makes a player wait between two reactions. */
const REACTION_MS = 2000;

/** @param {Stage} stage */
export function listenToMenus({ root, player }) {
  for (const button of root.querySelectorAll("button[data-send]")) {
    const { send: type = "", name } = /** @type {HTMLElement} */ (button).dataset;
    button.addEventListener("click", () => {
      player.request({ type, name });
      closeMenus(root);
    });
  }
  addEventListener("pointerdown", ({ target }) => closeMenus(root, target));
  addEventListener("focusin", ({ target }) => closeMenus(root, target));
  addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(root));
  for (const button of root.querySelectorAll("[data-dismiss]")) {
    button.addEventListener("click", () => button.parentElement?.remove());
  }
}

/**
 * @param {Stage} stage
 * @param {View | null} previous
 * @param {View} view
 */
export function drawMenus(stage, previous, view) {
  const { root } = stage;
  const seated = view.you !== null;
  const hosting = isHost(view) && inPlay(view) && !view.rated && !view.quick;
  const amongBots = view.seats.every((seat, number) => seat?.bot || number === view.you);
  const shown = {
    seated,
    "may-group": seated && !hidesMatches(view),
    playing: seated && inPlay(view),
    "among-bots": amongBots,
    "among-people": !amongBots,
    hosting,
    "not-hosting": !hosting,
    "may-choose-taps": seated && !alwaysOneTap(view),
    "one-tap-of-four": !stage.isShared && view.passing === "together",
    "one-tap-of-five": !stage.isShared && oneTap(view) && view.passing !== "together",
    "two-steps": !oneTap(view),
    pausable: hosting && view.paused !== "host",
  };
  for (const [condition, holds] of Object.entries(shown)) {
    for (const part of root.querySelectorAll(`[data-when=${condition}]`)) {
      part.toggleAttribute("hidden", !holds);
    }
  }
  const count = view.watchers;
  const watchers = ngettext(
    "%(count)s person is watching.",
    "%(count)s people are watching.",
    count,
  );
  write(find(root, ".watchers"), count ? sentence(watchers, { count }) : "");

  if (alarmRaised(previous, view)) closeMenus(root);
  if (previous && view.emote && view.emote.serial !== previous.emote?.serial) {
    showReaction(stage, view, view.emote);
  }
}

/**
 * @param {Stage} stage
 * @param {View} view
 * @param {NonNullable<View["emote"]>} emote
 */
function showReaction({ root, board }, view, { seat, name }) {
  const source = root.querySelector(`[data-send=react][data-name="${CSS.escape(name)}"]`);
  if (!source || !preference("reactions")) return;
  // The photo finish covers the ring, and has a row for each seat.
  const row = root.querySelector(`.finish:not([hidden]) > :not([hidden]) [data-seat="${seat}"]`);
  const bubble = element("span", "place-emote", source.textContent ?? "");
  bubble.setAttribute("aria-hidden", "true");
  (row ?? board.place(seat)).append(bubble);
  setTimeout(() => bubble.remove(), REACTION_MS);
  if (shownPhase(view) === "race") return;
  const values = { name: seatName(view, seat), reaction: source.getAttribute("aria-label") ?? "" };
  announce(root, sentence(gettext("%(name)s reacts: %(reaction)s"), values));
}

/**
 * @param {HTMLElement} root
 * @param {EventTarget | null} spared A menu that holds this stays open.
 */
function closeMenus(root, spared = null) {
  for (const menu of root.querySelectorAll(".menu[open]")) {
    if (spared instanceof Node && menu.contains(spared)) continue;
    const hadFocus = menu.contains(document.activeElement);
    for (const each of [menu, ...menu.querySelectorAll("details")]) each.removeAttribute("open");
    if (hadFocus && !spared) find(menu, "summary").focus();
  }
}
