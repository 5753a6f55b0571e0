/** Switches that the browser remembers for each person who uses it, where it allows that. */

import { sharesScreen } from "./screens.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {"sound" | "reactions" | "shortcuts" | "grouped" | "one-tap"} Switch
 * @typedef {Switch | `hint-${View["game"]}`} Preference
 */

/** The others are on until turned off. */
const OFF_AT_FIRST = ["one-tap"];

/** @type {Map<Preference, boolean>} */
const chosen = new Map();

/** What follows a switch's name in storage. A visitor who is not yet a player has nothing there. */
let owner = "";

/** @param {Preference} name */
export function preference(name) {
  return chosen.get(name) ?? stored(name) ?? !OFF_AT_FIRST.includes(name);
}

/** @param {Preference} name */
function stored(name) {
  try {
    const [own, visitors] = [`sleep.${name}${owner}`, `sleep.${name}`];
    const value = localStorage.getItem(own) ?? localStorage.getItem(visitors);
    if (owner && value) {
      // What they chose before they had a name is now theirs, and so not the next person's.
      localStorage.setItem(own, value);
      localStorage.removeItem(visitors);
    }
    return value === null ? null : value !== "off";
  } catch {
    return null;
  }
}

/**
 * Two steps are too slow where all pass at once, Pass would be too near a call that costs, and an
 * edge of a shared screen has no room for it.
 * @param {View} view
 */
export const alwaysOneTap = (view) => view.passing !== "turns" || view.false_call !== "free" || sharesScreen(view);

/** @param {View | null} view */
export const oneTap = (view) => view !== null && (alwaysOneTap(view) || preference("one-tap"));

/**
 * @param {Preference} name
 * @param {boolean} on
 */
export function choose(name, on) {
  chosen.set(name, on);
  try {
    localStorage.setItem(`sleep.${name}${owner}`, on ? "on" : "off");
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

/**
 * Make a switch of every button marked `data-preference`.
 * @param {HTMLElement} root
 * @param {() => void} onChange
 */
export function listenToPreferences(root, onChange) {
  owner = root.dataset.player ? `.${root.dataset.player}` : "";
  for (const button of root.querySelectorAll("[data-preference]")) {
    const name = /** @type {Preference} */ (button.getAttribute("data-preference"));
    const show = () => {
      button.setAttribute("aria-pressed", String(preference(name)));
      root.classList.toggle(`${name}-off`, !preference(name));
    };
    button.addEventListener("click", () => {
      choose(name, !preference(name));
      show();
      onChange();
    });
    show();
  }
}
