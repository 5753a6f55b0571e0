/** Switches that are on until turned off, and remembered by the browser where it allows that. */

/** @typedef {"sound" | "reactions" | "shortcuts"} Preference */

/** @type {Map<Preference, boolean>} */
const chosen = new Map();

/** @param {Preference} name */
export function preference(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`sleep.${name}`) !== "off";
  } catch {
    return true;
  }
}

/**
 * @param {Preference} name
 * @param {boolean} on
 */
function choose(name, on) {
  chosen.set(name, on);
  try {
    localStorage.setItem(`sleep.${name}`, on ? "on" : "off");
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

/**
 * Make a switch of every button marked `data-preference`.
 * @param {HTMLElement} root
 */
export function listenToPreferences(root) {
  for (const button of root.querySelectorAll("[data-preference]")) {
    const name = /** @type {Preference} */ (button.getAttribute("data-preference"));
    const show = () => {
      button.setAttribute("aria-pressed", String(preference(name)));
      root.classList.toggle(`${name}-off`, !preference(name));
    };
    button.addEventListener("click", () => {
      choose(name, !preference(name));
      show();
    });
    show();
  }
}
