/** The few things that every module does to the page. Nothing here ever parses HTML. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * An element that the template promises.
 * @param {ParentNode} root
 * @param {string} selector
 */
export function find(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * One of the symbols in board_art.html.
 * @param {string} id
 * @param {string} className
 */
export function drawing(id, className) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${id}`);
  return svg;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Replace an element's children, but only when `facts` have changed. What was drawn is remembered
 * rather than read back, because a browser's translator rewrites the page's text.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => (Node | string)[]} build
 */
export function fill(parent, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  parent.replaceChildren(...build());
}

/**
 * @param {Element} parent
 * @param {(Node | string)[]} parts
 */
export function write(parent, ...parts) {
  const text = parts.map((part) => (typeof part === "string" ? part : part.textContent));
  fill(parent, text, () => parts);
}

/**
 * Switch several classes on or off.
 * @param {Element} target
 * @param {Record<string, boolean>} states
 */
export function mark(target, states) {
  for (const [name, on] of Object.entries(states)) target.classList.toggle(name, on);
}

/**
 * However often the returned function is called, `draw` runs once, in the next frame.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      draw();
    });
  };
}

/**
 * Called while drawing a frame, it runs `act` once the browser has laid that frame out and painted.
 * @param {() => void} act
 */
export function afterPaint(act) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = act;
  port2.postMessage(0);
}
