// The setup form follows the deck that is chosen. A learning deck has a game and rules of its own.

/** @type {WeakSet<HTMLFormElement>} Forms whose game was chosen by hand. */
const settled = new WeakSet();

document.addEventListener("change", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  const form = field.form;
  const choice = /** @type {HTMLElement | null | undefined} */ (form?.querySelector(".deck-choice"));
  if (!form || !choice) return;
  if (field.name === "game") settled.add(form);
  if (field.name !== "deck") return;

  const { learning = "", game } = choice.dataset;
  const isLearning = learning.split(" ").includes(field.value);
  choice.querySelector(".learning-note")?.toggleAttribute("hidden", !isLearning);
  const offered = /** @type {HTMLInputElement} */ (form.querySelector(`[name=game][value=${game}]`));
  if (isLearning && !settled.has(form)) offered.checked = true;
  for (const list of form.querySelectorAll("[data-with-learning]")) {
    const { usually = "", withLearning = "" } = /** @type {HTMLElement} */ (list).dataset;
    /** @type {HTMLSelectElement} */ (list).options[0].text = isLearning ? withLearning : usually;
  }
});
