/** Fits the fronts that the server drew, and any that arrive later. */

import { fitTexts } from "./fitting.js";

function fitNew() {
  fitTexts([.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".front-text:not([data-wrap])"))]);
}

fitNew();
new MutationObserver(fitNew).observe(document.body, { childList: true, subtree: true });
