/** Makes the wall's text as large as will fit, so that no name has to be cut. */

const SMALLEST_PX = 12;
/** The largest size is the box's height divided by this. */
const FEWEST_LINES = 13;

/**
 * Sets `--fit`, of which the styles make a font size.
 * @param {HTMLElement} box
 */
export function fitText(box) {
  const overflows = () => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  for (let size = box.clientHeight / FEWEST_LINES; ; size *= 0.96) {
    box.style.setProperty("--fit", `${Math.max(size, SMALLEST_PX)}px`);
    if (size <= SMALLEST_PX || !overflows()) return;
  }
}
