/**
 * Makes a front's text as large as its card allows.
 *
 * Only the browser knows its fonts, and where each script may break, so the text is tried on a hidden card.
 * Sizes are in the card's own em, so one trial serves for cards of any size.
 */

/** @typedef {{wrap: string, size: number}} Fit */

const SMALLEST_WORD_PX = 9; // A word that would be smaller is broken over two lines instead.
const PHONE_CARD_PX = 11.3; // The font size of a card in a hand, on a screen 320 px wide.
const HALVINGS = 6;
const SLACK = 0.97; // Small letters are not quite in proportion to large ones.

/** @type {Map<string, Fit>} */
const fits = new Map();

/**
 * @param {HTMLElement[]} texts Elements of the class `front-text`. They need not be in the page.
 * @param {number} cardPx The font size of the smallest card that they must be read on.
 */
export function fitTexts(texts, cardPx = PHONE_CARD_PX) {
  measure([...new Set(texts.map(textOf))].filter((text) => !fits.has(text)), cardPx);
  for (const element of texts) {
    const fit = fits.get(textOf(element));
    if (fit) apply(element, fit);
  }
}

/**
 * Each way of wrapping in front.css, best first, with the sizes at which it is used.
 * @param {number} cardPx
 */
function waysToWrap(cardPx) {
  return [
    { wrap: "never", least: 0.85, most: 3.4, suits: /^\P{L}*\d\P{L}*$/u }, // A sum reads best on one line.
    { wrap: "words", least: SMALLEST_WORD_PX / cardPx, most: 3.4, suits: /./su },
    { wrap: "anywhere", least: 0.1, most: 1.2, suits: /./su },
  ];
}

/**
 * @param {string[]} texts
 * @param {number} cardPx
 */
function measure(texts, cardPx) {
  if (!texts.length) return;
  const bench = document.body.appendChild(document.createElement("div"));
  bench.className = "front-trials";
  for (const { wrap, least, most, suits } of waysToWrap(cardPx)) {
    const waiting = texts.filter((text) => !fits.has(text) && suits.test(text));
    const trials = waiting.map((text) => ({ text, element: trialCard(bench, text), fitting: 0, tooLarge: most }));
    // All are resized and then all are read, so that a page of cards is laid out no more often than one card.
    for (let step = 0; step <= HALVINGS; step++) {
      const going = step ? trials.filter((trial) => trial.fitting) : trials;
      const sizes = going.map((trial) => (step ? (trial.fitting + trial.tooLarge) / 2 : least));
      going.forEach(({ element }, index) => apply(element, { wrap, size: sizes[index] }));
      going.forEach((trial, index) => (trial[overflows(trial.element) ? "tooLarge" : "fitting"] = sizes[index]));
    }
    for (const { text, fitting } of trials) if (fitting) fits.set(text, { wrap, size: fitting * SLACK });
  }
  bench.remove();
}

/**
 * @param {HTMLElement} bench
 * @param {string} text
 */
function trialCard(bench, text) {
  const element = bench.appendChild(document.createElement("div")).appendChild(document.createElement("bdi"));
  element.className = "front-text";
  element.textContent = text;
  return element;
}

/** @param {HTMLElement} element */
function overflows(element) {
  const room = /** @type {HTMLElement} */ (element.parentElement);
  return element.scrollWidth > room.clientWidth || element.offsetHeight > room.clientHeight;
}

/**
 * @param {HTMLElement} element
 * @param {Fit} fit
 */
function apply(element, { wrap, size }) {
  element.dataset.wrap = wrap;
  element.style.fontSize = `${size.toFixed(3)}em`;
}

/** @param {HTMLElement} element */
function textOf(element) {
  return element.textContent ?? "";
}
