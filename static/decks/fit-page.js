/** Fits the fronts that the server drew, and any that arrive later. */

import { fitTexts } from "./fitting.js";

function fitNew() {
  const texts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".front-text:not([data-wrap])")]);
  const card = texts[0]?.parentElement;
  if (card) fitTexts(texts, parseFloat(getComputedStyle(card).fontSize));
}

fitNew();
new MutationObserver(fitNew).observe(document.body, { childList: true, subtree: true });
