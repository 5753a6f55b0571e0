// Sends the day's result. On the finish screen its button comes after the page has loaded.

import { copy, offerShareSheet } from "../site/sharing.js";

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-share-result]"))) return;
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("result-text"));
  const status = /** @type {HTMLElement} */ (document.getElementById("result-status"));
  if (await offerShareSheet({ text: field.value })) return;
  const outcome = await copy(field);
  status.textContent = status.dataset[outcome] ?? "";
  field.hidden = outcome === "copied";
  if (field.hidden) /** @type {HTMLElement} */ (target.closest("button")).focus();
});
